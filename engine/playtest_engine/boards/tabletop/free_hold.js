// What a player has picked up for a free move, and where it may go.
//
// A hold is {zone, place, count}: one piece, or with TOP so many from the top, where a count of 0 is all.

export const [TOP, ALL] = [-1, 0];

export const pileOf = (view, zone) => view.setting.piles.find(({ zones }) => zones.includes(zone));
export const faceOf = (view, piece) => piece && view.setting.faces[piece.face];
const kindOf = (view, piece) => faceOf(view, piece)?.kind ?? "card";

/** The pieces held, the top one last. */
export function piecesOf(view, { zone, place, count }) {
  return place === TOP ? view.zones[zone].slice(-count) : [view.zones[zone][place]];
}

export const kindHeld = (view, hold) => kindOf(view, piecesOf(view, hold).at(-1));

/** The same pieces after someone's move, or null if they are gone or cannot be told apart. */
export function followed(hold, before, after) {
  const [old, now] = [before, after].map(({ zones }) => zones[hold.zone].map((piece) => JSON.stringify(piece)));
  if (String(old) === String(now)) return hold;
  if (hold.place === TOP) {
    const isBlind = [before, after].every((view) => piecesOf(view, hold).every((piece) => !piece));
    return hold.count && now.length && isBlind ? hold : null;
  }
  const place = old[hold.place] === "null" ? -1 : now.lastIndexOf(old[hold.place]);
  return place < 0 ? null : { ...hold, place };
}

/** Whether the board shows this zone as a place for what is held. */
export function mayGo({ view, seat }, hold, zone) {
  const kind = kindHeld(view, hold);
  const pile = pileOf(view, zone);
  if (zone === hold.zone) return false;
  if (!pile) return kind !== "die";
  if (!view.free.piles[kind]?.includes(zone)) return false;
  if (kind === "die") return pile.shared || pile.zones[seat] === zone;
  const owner = kind === "pawn" && faceOf(view, piecesOf(view, hold).at(-1)).seat;
  return kind === "card" || (pile.shared ? owner < 0 : pile.zones[owner] === zone);
}

/** Where touching another player gives what is held, if there is just one such place. */
export function zoneOfSeat({ view, seat: mine }, hold, seat) {
  const kind = kindHeld(view, hold);
  const theirs = view.setting.piles.filter(({ shared, zones }) => !shared && view.free.piles[kind]?.includes(zones[seat]));
  const zone = seat !== mine && kind !== "pawn" && theirs.length === 1 && theirs[0].zones[seat];
  return zone && zone !== hold.zone ? zone : undefined;
}

/** Whether its pieces are drawn one by one, each as a button of its own. */
export function isSpread({ view, seat }, zone) {
  const pile = pileOf(view, zone);
  return Boolean(pile && ["hand", "row"].includes(pile.shape) && (pile.shared || pile.zones[seat] === zone));
}
