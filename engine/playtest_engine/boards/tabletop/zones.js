// Hands, rows, piles, dice and supplies. `kit` is the board's: see board.js.

import { cardBack } from "../cards.js";
import { h, listed, plural } from "../dom.js";
import { fan } from "../felt.js";

const MAX_THUMBNAILS = 8;
const MAX_IN_ROW = 13;
// In pixels. The strip of a card that shows must stay wide enough for a finger.
const [NARROWEST_CARD, HAND_MARGIN] = [28, 76];

export const titled = (name) => name.replace(/^./, (letter) => letter.toUpperCase());

/** A zone's pieces as `{piece, target, count}`, with those that are alike in every way taken as one. */
export function groupsIn(kit, zone, { sorted = false, apart = false } = {}) {
  const groups = new Map();
  kit.scene.zones[zone].forEach((piece, place) => {
    const target = { zone, place };
    const offer = kit.offer(target);
    const key = JSON.stringify([piece, Boolean(offer), kit.isPicked(target), apart && place]);
    // The last of a kind stands for them all, since that is the top one.
    groups.set(key, { piece, target, offer, count: (groups.get(key)?.count ?? 0) + 1 });
  });
  const found = [...groups.values()];
  return sorted ? found.sort((a, b) => (a.piece?.face ?? 1e9) - (b.piece?.face ?? 1e9)) : found;
}

/** One piece, to touch. If it makes no move, touching it says why. */
function pieceButton(kit, { piece, target, offer, count }, key) {
  const isPicked = kit.isPicked(target);
  const isDimmed = !offer && !isPicked && kit.isInPlay(target.zone) && kit.isChoosing(kit.pieces.kindOf(piece));
  return h(
    "button.piece",
    {
      key,
      type: "button",
      "data-place": `z${target.zone}-${target.place}`,
      "data-first": kit.isFirst(offer),
      class: [offer && !offer.quiet && "glows", isPicked && "picked", isDimmed && "dimmed"],
      "aria-disabled": !offer,
      "aria-label": [kit.pieces.spoken(piece), count > 1 && `${count} of them`, isPicked && "picked"].filter(Boolean).join(", "),
      onclick: offer?.press ?? (() => kit.examine(target)),
    },
    kit.pieces.draw(piece),
    count > 1 && h("b.times", `×${count}`),
    isPicked && h("b.tick", "✓"),
  );
}

export function pieceButtons(kit, groups) {
  const seen = {};
  return groups.map((group) => {
    const face = kit.pieces.kindOf(group.piece) === "die" ? "die" : (group.piece?.face ?? "back");
    return pieceButton(kit, group, `${face}-${(seen[face] = (seen[face] ?? 0) + 1)}`);
  });
}

/** A whole zone, to touch. It makes its only move, or else opens to show its pieces. */
export function zoneButton(kit, zone, { name, look, style, stop = true, spoken }, ...children) {
  const groups = groupsIn(kit, zone);
  const own = kit.offer({ zone });
  const offers = [own, ...groups.map(({ offer }) => offer)].filter(Boolean);
  const glowing = offers.find(({ quiet }) => !quiet);
  const only = offers.length === 1 || own?.cue ? offers[0] : undefined;
  const isPicked = [{ zone }, ...groups.map(({ target }) => target)].some(kit.isPicked);
  return h(
    "button.zone",
    {
      key: zone,
      type: "button",
      style,
      "data-place": `z${zone}`,
      "data-first": kit.isFirst(glowing),
      class: [look, glowing && "glows", isPicked && "picked", offers.length > 0 && "live"].flat(),
      tabindex: (glowing && !own?.hasButton) || stop || (kit.isFree && offers.length > 0) ? 0 : -1,
      "aria-label": `${glowing && only?.label && only.label !== name ? `${only.label}. ` : ""}${name}: ${spoken ?? contents(kit, groups)}`,
      onclick: only?.press ?? (() => kit.open(zone, name)),
    },
    children,
  );
}

function contents(kit, groups) {
  const words = groups.map(({ piece, count }) =>
    piece ? kit.pieces.spoken(piece) + (count > 1 ? ` (${count})` : "") : plural(count, "face-down card"),
  );
  return words.length > MAX_IN_ROW ? plural(groups.reduce((sum, { count }) => sum + count, 0), "card") : listed(words) || "empty";
}

const captioned = (zone, caption, body) => h(".pile", { key: zone }, body, caption && h("span.caption", { "aria-hidden": true }, caption));

/** An empty place. A player's row keeps a faint picture of its last card, so that a trick can be looked back on. */
function emptySpot(kit, pile, zone, small) {
  const last = pile.shape === "row" && !pile.shared ? kit.lastIn(zone) : [];
  return h("span.spot", last.length === 1 && h("span.ghost", { "aria-hidden": true }, kit.pieces.draw(last[0], small), h("small", "last")));
}

function stack(kit, pile, zone, name, small) {
  const pieces = kit.scene.zones[zone];
  const isUncounted = pile.uncounted && kit.frame.seat !== -2;
  const top = pieces.length ? kit.pieces.draw(pieces.at(-1), small) : isUncounted && cardBack();
  const count = isUncounted ? "?" : pieces.length;
  const onTop = pieces.at(-1) ? `, ${kit.pieces.spoken(pieces.at(-1))} on top` : "";
  const spoken = isUncounted ? "a hidden number of cards" : plural(count, "card") + onTop;
  const spot = h("span.spot", { class: pieces.length > 1 && "stacked" }, top);
  const caption = kit.offer({ zone })?.cue ?? [titled(pile.name), " ", h("b", String(count))];
  return captioned(zone, caption, zoneButton(kit, zone, { name, spoken }, spot));
}

/** Another player's cards, small. Touching them shows them large. */
function thumbnails(kit, pile, zone, name) {
  const groups = groupsIn(kit, zone, { sorted: pile.shape === "hand" });
  const known = groups.filter(({ piece }) => piece);
  const hidden = kit.scene.zones[zone].filter((piece) => !piece).length;
  const isUncounted = pile.uncounted && kit.frame.seat !== -2;
  const most = kit.frame.seat < 0 && pile.shape === "hand" ? MAX_IN_ROW : MAX_THUMBNAILS;
  const body = zoneButton(
    kit,
    zone,
    { name, look: ["thumbnails", known.length === 1 && !hidden && "single"], spoken: isUncounted ? "a hidden number of cards" : undefined },
    isUncounted ? h("span.piece", cardBack(), h("b.times", "?")) : hidden > 0 && fan(hidden),
    known.slice(-most).map(({ piece, count }) => h("span.piece", kit.pieces.draw(piece, true), count > 1 && h("b.times", `×${count}`))),
    known.length > most && h("b.more", `+${known.length - most}`),
    !groups.length && !isUncounted && emptySpot(kit, pile, zone, true),
  );
  return captioned(zone, (pile.name !== "hand" || !groups.length) && titled(pile.name), body);
}

/** Cards side by side, each to be touched. `look` is "hand" for a fan. */
function spread(kit, pile, zone, name, look) {
  const groups = groupsIn(kit, zone, { sorted: pile.shape === "hand" });
  const own = kit.offer({ zone });
  if (!groups.length) return captioned(zone, titled(pile.name), zoneButton(kit, zone, { name, look: look === "hand" && "empty-hand" }, emptySpot(kit, pile, zone, true)));
  const cards = pieceButtons(kit, groups);
  // A hand too long for the table is dealt into even rows.
  const most = look === "hand" ? Math.max(5, Math.floor((kit.width - HAND_MARGIN) / NARROWEST_CARD)) : Infinity;
  const across = Math.ceil(groups.length / Math.max(1, Math.ceil(groups.length / most)));
  cards.forEach((card, at) => card.style.setProperty("--at", at % across));
  const body = h(`.${look}`, { "data-place": `z${zone}`, role: "group", "aria-label": name, style: { "--count": across } }, cards);
  const label = { key: "whole", type: "button", class: !own?.quiet && "glows", "data-first": kit.isFirst(own), onclick: own?.press };
  return h(
    ".pile",
    { key: zone, class: look === "hand" && "held-cards" },
    body,
    own ? h("button.chip", label, name) : (look !== "hand" || pile.name !== "hand") && h("span.caption", { "aria-hidden": true }, titled(pile.name)),
  );
}

function dice(kit, zone, name, small) {
  const groups = groupsIn(kit, zone, { apart: true });
  const own = kit.offer({ zone });
  const look = ["dice", groups.length > 3 && "many"];
  if (!own && !small && groups.some(({ offer, target }) => offer || kit.isPicked(target)))
    return captioned(zone, "", h(".row", { class: look, "data-place": `z${zone}`, role: "group", "aria-label": name }, pieceButtons(kit, groups)));
  const drawn = groups.map(({ piece, target }) => h("span.piece", { "data-place": `z${zone}-${target.place}` }, kit.pieces.draw(piece)));
  return captioned(zone, own?.cue ?? (!groups.length && "Dice"), zoneButton(kit, zone, { name, look }, drawn.length ? drawn : h("span.spot")));
}

function supply(kit, zone, name) {
  const groups = groupsIn(kit, zone);
  const drawn = groups.map(({ piece, count }) => h("span.spare", kit.pieces.draw(piece, true), h("b", `×${count}`)));
  return captioned(zone, !groups.length && "Supply", zoneButton(kit, zone, { name, look: "supply" }, drawn.length ? drawn : h("span.spot")));
}

/** The pile that each player holds as a fan. */
export const mainHand = ({ piles }) =>
  piles.find(({ name, shared }) => name === "hand" && !shared) ?? piles.find(({ shape, shared }) => shape === "hand" && !shared);

/** The zones of one seat, or with -1 those of the table. The viewer's own hands come apart from the rest. */
export function zonesOf(kit, seat) {
  const isSmall = seat >= 0 && seat !== kit.frame.seat;
  const found = { hands: [], rest: [] };
  for (const pile of kit.scene.setting.piles.filter(({ shared }) => shared === seat < 0)) {
    const zone = pile.zones[Math.max(seat, 0)];
    const name = seat < 0 ? titled(pile.name) : kit.table.words(`{seat:${seat}}'s ${pile.name}`);
    const pieces = kit.scene.zones[zone];
    const kinds = groupsIn(kit, zone);
    const isLong = kinds.length > MAX_IN_ROW && !kinds.some(({ offer }) => offer) && !kit.frame.view.free;
    if (pile.shape === "dice" || pile.shape === "supply") {
      const sort = pile.shape === "dice" ? "die" : "pawn";
      const isPlace = kit.offer({ zone }) && kit.scene.setting.faces.some(({ kind }) => kind === sort);
      if (pieces.length || isPlace) found.rest.push(sort === "die" ? dice(kit, zone, name, isSmall) : supply(kit, zone, name));
    } else if (pile.shape === "stack" || (isLong && pile.shape === "row")) found.rest.push(stack(kit, pile, zone, name, isSmall));
    else if (isSmall) found.rest.push(thumbnails(kit, pile, zone, name));
    else if (pile === mainHand(kit.scene.setting)) found.hands.push(spread(kit, pile, zone, name, "hand"));
    else found.rest.push(spread(kit, pile, zone, name, "row"));
  }
  return found;
}
