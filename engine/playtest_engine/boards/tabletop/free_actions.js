// What can be done with a hold, a counter or the table, as lists of actions for free.js to draw.
//
// An action is {label, press} and may be `primary` or `pressed`. One with `menu` opens {title, actions}.

import { plural, range } from "../dom.js";
import { ALL, TOP, faceOf, kindHeld, pileOf, piecesOf } from "./free_hold.js";

export const [AS_IT_LIES, FACE_DOWN, UNDERNEATH] = [0, 1, 2];
const MOST_AT_ONCE = 15;

const submenu = (label, title, actions) => actions.length > 0 && { label: `${label}…`, menu: { title, actions } };
/** As in the middle of a sentence: "your pawn". */
export const whose = (table, seat, thing) => table.words(`of {seat:${seat}}'s`).slice("of ".length) + ` ${thing}`;
const seatsOf = (table) => range(table.players.length);

/** `hand` is `{make(verb, ...numbers), hold(hold)}`. The commonest actions come first. */
export function holdActions(frame, table, hold, hand) {
  const { view, seat } = frame;
  const { zone, place, count, manner } = hold;
  const [all, held, kind] = [view.zones[zone], piecesOf(view, hold), kindHeld(view, hold)];
  const pile = pileOf(view, zone);
  const does = (label, verb, ...more) => ({ label, press: () => hand.make(verb, zone, place, count, ...more) });
  const others = seatsOf(table).filter((each) => each !== seat);
  const show = submenu("Show", "Show to whom?", [
    does("Everyone", "turn_up"),
    ...others.map((each) => does(table.name(each), "show", each)),
  ]);
  const look = held.some((piece) => !piece || piece.shows === null) && does("Look", "look");
  const takeAll = all.length > held.length && {
    label: `All ${all.length}`,
    press: () => hand.hold({ ...hold, place: TOP, count: ALL }),
  };
  const beside = pile ? [] : all.map((_, at) => ({ ...hold, place: at, count: 1 })).filter((other) => other.place !== place);
  const instead = beside.map((other) => ({
    label: `Pick ${holdName(frame, table, other)}`,
    key: other.place,
    press: () => hand.hold(other),
  }));
  if (kind === "pawn") return instead;
  if (kind === "die") {
    const rollAll = takeAll && { label: `Roll all ${all.length}`, press: () => hand.make("roll", zone, TOP, ALL) };
    return [{ ...does("Roll", "roll"), primary: true }, rollAll, look, !pile.shared && show];
  }

  const puts = (label, how) => ({
    label,
    pressed: manner === how,
    press: () => hand.hold({ ...hold, manner: manner === how ? AS_IT_LIES : how }),
  });
  const turn = held.at(-1) ? does("Turn down", "turn_down") : does("Turn up", "turn_up");
  const shuffle = all.length > 1 && { label: "Shuffle", press: () => hand.make("shuffle", zone) };
  const own = view.free.own.card?.[seat];
  const take = own && own !== zone && { ...does(place === TOP && count ? "Draw" : "Take", "move", own, AS_IT_LIES), primary: true };
  const manners = [puts("Face down", FACE_DOWN), puts("Underneath", UNDERNEATH)];
  if (pile?.shape === "hand" && pile.zones[seat] === zone) return [manners[0], show, look, takeAll, manners[1], shuffle];
  const isAllCards = all.every((piece) => !piece || faceOf(view, piece).kind === "card");
  if (pile?.shape !== "stack") return [take, turn, look, ...instead, isAllCards && takeAll, ...manners, show, isAllCards && shuffle];

  const upTo = (most) => range(Math.min(MOST_AT_ONCE, pile.uncounted ? MOST_AT_ONCE : most)).map((at) => at + 1);
  const several = upTo(all.length).map((many) => ({ label: String(many), press: () => hand.hold({ ...hold, place: TOP, count: many }) }));
  const deals = own ? upTo(Math.ceil(all.length / table.players.length)) : [];
  const known = all.flatMap((piece, at) => (piece ? [{ label: faceOf(view, piece).name, press: () => hand.hold({ ...hold, place: at, count: 1 }) }] : []));
  const onTop = (label, how) => all.length > 1 && place !== TOP && does(label, "move", zone, how);
  return [
    take,
    turn,
    shuffle,
    submenu("Deal", "Deal how many cards to each player?", deals.map((many) => ({ label: String(many), press: () => hand.make("deal", zone, many) }))),
    all.length > 1 && submenu("Pick up more", "Pick up how many from the top?", [...several, takeAll].filter(Boolean)),
    all.length > 1 && submenu("Pick a card", "Which card?", known.reverse()),
    look,
    !all.every(Boolean) && { label: "Look through the pile", press: () => hand.make("look", zone, TOP, ALL) },
    show,
    ...manners,
    onTop("Move to the top", AS_IT_LIES),
    all.length > 1 && count !== ALL && does("Move to the bottom", "move", zone, UNDERNEATH),
  ];
}

export function holdName({ view }, table, hold) {
  const held = piecesOf(view, hold);
  const [face, kind] = [faceOf(view, held[0]), kindHeld(view, hold)];
  if (held.length > 1) return plural(held.length, kind, kind === "die" ? "dice" : undefined);
  if (!face) return hold.place === TOP && hold.count ? "the top card" : "a hidden card";
  return face.seat >= 0 ? whose(table, face.seat, face.name) : face.name;
}

/** `hand.change` is like `make`, but the counter stays picked for the next tap. */
export function counterActions({ view }, table, { counter, seat }, hand) {
  const { is_number: isNumber, is_secret: isSecret, values } = view.free.counters[counter];
  const add = (by) => ({ label: by > 0 ? `+${by}` : `−${-by}`, press: () => hand.change("add", counter, seat, by), primary: by === 1 });
  const set = ([value, name]) => ({ label: table.words(name), press: () => hand.make("set", counter, seat, value) });
  return [
    ...(isNumber ? [1, -1, 5, -5, 10, -10, 100, -100].map(add) : [submenu("Change it", "Change it to what?", values.map(set))]),
    isNumber && set([0, "Set to 0"]),
    isSecret && { label: "Show it to everyone", press: () => hand.make("show_counter", counter, seat) },
  ];
}

/** `hand.winners` is the set of seats ticked so far. */
export function tableActions({ view, seat }, table, hand) {
  const { marker, undo } = view.free;
  const seats = seatsOf(table);
  const pass = (each) => ({ label: table.name(each), press: () => hand.make("pass_turn", each) });
  const tick = (each) => ({
    label: table.name(each),
    pressed: hand.winners.has(each),
    stays: true,
    press: () => hand.winners.delete(each) || hand.winners.add(each),
  });
  const end = {
    label: hand.winners.size ? "End the game" : "End it with no winner",
    key: "end",
    apart: true,
    primary: hand.winners.size > 0,
    press: () => hand.make("end", [...hand.winners].reduce((mask, each) => mask | (1 << each), 0)),
  };
  return [
    marker === seat && { label: "End my turn", primary: true, press: hand.endTurn },
    { label: "Undo", off: !undo, press: () => hand.make("undo") },
    marker !== null && submenu("Turn", "Give the turn marker to whom?", seats.filter((each) => each !== marker).map(pass)),
    submenu("Finish", "Who won? This ends the game for everyone.", [...seats.map(tick), end]),
  ];
}
