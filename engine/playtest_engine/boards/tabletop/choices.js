// What the viewer may do: which piece makes which move, why another does not, and buttons for the rest.

import { h } from "../dom.js";
import { feltButton } from "../felt.js";

const MAX_BUTTONS = 24;
const PUT_BACK = -3; // As in language/match.py.
const SUITS = { diamonds: "♦", clubs: "♣", hearts: "♥", spades: "♠" };
const LEADS_TO = { dice: /^(re-?)?roll\b/i, deck: /^(draw|turn up)\b/i };

const keyOf = ({ zone, place, seat }) =>
  zone === undefined ? `seat-${seat}` : place === undefined ? `z${zone}` : `z${zone}-${place}`;

export const withSuit = (words) => (Object.hasOwn(SUITS, words.toLowerCase()) ? `${SUITS[words.toLowerCase()]} ${words}` : words);

export const NO_CHOICES = {
  choice: null,
  zones: new Set(),
  offer: () => undefined,
  refusal: () => undefined,
  isPicked: () => false,
  buttons: () => null,
};

/** The dice and the deck that a move such as "Roll again" or "Draw a card" can be made by touching. */
function shortcutZones({ setting, zones }, seat) {
  const zoneOf = (pile) => pile.zones[pile.shared ? 0 : seat];
  const holding = setting.piles.filter((pile) => zones[zoneOf(pile)].length);
  const decks = holding.filter(({ name }) => /\bdeck$/.test(name));
  return {
    dice: holding.filter(({ shape }) => shape === "dice").map(zoneOf).at(0),
    deck: decks.length === 1 ? zoneOf(decks[0]) : undefined,
  };
}

/** The choices of `frame`, whose viewer is due. `send(move, label)` makes a move, and `explain` says why not. */
export function choicesOf(frame, table, { send, explain, lastLabel }) {
  const { choice, setting } = frame.view;
  const actions = frame.actions.map(({ id, label }, at) => ({
    label: table.words(at === choice.decline && choice.reaction ? "Pass" : label),
    press: () => send([id], label),
    target: choice.targets[at],
    examples: choice.examples?.[at] ?? [],
    declines: at === choice.decline,
    wasLast: label === lastLabel,
  }));
  const offers = new Map(actions.filter(({ target }) => target).map((action) => [keyOf(action.target), action]));
  let loose = actions.filter(({ target, examples }) => !target && !examples.length);

  // A rank or a color is chosen by touching any card that has it.
  for (const action of actions) for (const card of action.examples) offers.set(keyOf(card), action);

  // A disc is dropped by touching any space of its column.
  for (const action of choice.drops ? actions.filter(({ target }) => target) : []) {
    const column = Math.max(...setting.grid.map((row) => row.indexOf(action.target.zone)));
    for (const row of setting.grid)
      if (row[column] !== action.target.zone) offers.set(`z${row[column]}`, { ...action, quiet: true });
  }
  for (const [what, zone] of Object.entries(shortcutZones(frame.view, frame.seat))) {
    const fitting = loose.filter(({ label }) => LEADS_TO[what].test(choice.first_step || label));
    if (zone === undefined || fitting.length !== 1) continue;
    // A turn with no choice in it needs no button beside its die.
    offers.set(`z${zone}`, { ...fitting[0], hasButton: !choice.first_step, cue: what === "dice" ? "Tap to roll" : "Tap to draw" });
    if (choice.first_step) loose = [];
  }

  const picked = new Set(choice.picked.map(keyOf));
  const putBacks = new Map(
    (choice.may_put_back ? choice.picked : []).map((target, at) => [keyOf(target), { label: "Put it back", quiet: true, press: () => send([PUT_BACK, at]) }]),
  );
  const forbidden = new Map(choice.forbidden.map(({ target, lines }) => [keyOf(target), lines]));

  function buttons() {
    const numbers = choice.kind === "number" ? loose.filter(({ declines }) => !declines) : [];
    const rest = numbers.length > MAX_BUTTONS ? loose.filter(({ declines }) => declines) : loose;
    const hasPieces = [...offers.values()].some(({ hasButton }) => !hasButton);
    const first = !hasPieces && (rest.find(({ wasLast }) => wasLast) ?? rest[0]);
    const drawn = rest.map((action, at) =>
      feltButton(withSuit(action.label), action.press, {
        key: `${at}-${action.label}`,
        primary: !action.declines,
        first: action === first,
        spoken: action.label,
      }),
    );
    for (const { label, at, lines } of choice.closed) {
      const why = { key: label, type: "button", "aria-disabled": true, onclick: () => explain({ title: `You cannot choose “${label}” now.`, lines }) };
      drawn.splice(at, 0, h("button.felt-button", why, label));
    }
    return [numbers.length > MAX_BUTTONS && numberPicker(numbers), drawn];
  }

  return {
    choice,
    /** Where the choice is made. A piece elsewhere is not dimmed, since nobody would try it. */
    zones: new Set([
      ...[...choice.targets, ...choice.forbidden.map(({ target }) => target)].map((target) => target?.zone),
      ...setting.piles.filter(({ name }) => name === "hand" && !choice.targets.some(Boolean)).map(({ zones }) => zones[frame.seat]),
    ]),
    offer: (target) => putBacks.get(keyOf(target)) ?? offers.get(keyOf(target)),
    isPicked: (target) => picked.has(keyOf(target)),
    /** The lines of the sentences that rule `target` out. */
    refusal(target) {
      const lines = forbidden.get(keyOf(target));
      return lines ? { lines, isUnsure: lines.length > 1 } : { lines: [choice.line, ...choice.defined] };
    },
    buttons,
  };
}

function numberPicker(numbers) {
  const choose = (event) => numbers[event.target.previousElementSibling.selectedIndex].press();
  return [
    h("select.felt-button", { key: numbers[0].label + numbers.length, "aria-label": "Number", "data-first": true }, numbers.map(({ label }) => h("option", label))),
    feltButton("Choose", choose, { primary: true }),
  ];
}
