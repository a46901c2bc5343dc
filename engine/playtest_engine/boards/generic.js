// The board of a game that brings none. It draws whatever the view holds, and a button for each action.
//
// A view maps names to values: scalars, lists, objects, {"$card": "10♥"}, {"$hidden": count}, {"$die": 4},
// {"$seats": [a value for each seat]} and {"$track": last space, "pawns": [the spaces of each seat]}.
// A track starts at space 0, or at its "first". "$numbered" names the grids whose rows and columns are numbered.

import { ROLL_MILLISECONDS, cardFace, die, roll } from "./cards.js";
import { h } from "./dom.js";
import {
  createFelt,
  ending,
  fan,
  feltButton,
  hand,
  namePlate,
  openHand,
  otherSeats,
  seatBadge,
  seatPanel,
  seatRow,
} from "./felt.js";

const has = (value, mark) => value !== null && typeof value === "object" && mark in value;
const isScalar = (value) => value === null || typeof value !== "object";
const isCards = (value) =>
  Array.isArray(value) && value.length > 0 && value.every((each) => has(each, "$card"));
const isWide = (value) => isCards(value) || has(value, "$track");
const isGrid = (value) =>
  value.length > 1 &&
  value.every(
    (row) => Array.isArray(row) && row.length === value[0].length && row.length > 1 && row.every(isScalar),
  );
const title = (name) => name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
// A game keeps `hands`, but each seat shows one of them.
const seatTitle = (name) =>
  title(name.replace(/(^|_)(hand|score|position|bid|goal|role|total|pawn|choice)s$/, "$1$2"));

/** The one action whose label names `card`, if there is exactly one. */
function actionFor(card, actions) {
  const whole = new RegExp(
    `(?<![\\p{L}\\p{N}])${String(card).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}(?![\\p{L}\\p{N}])`,
    "u",
  );
  const naming = actions.filter(({ label }) => whole.test(label));
  return naming.length === 1 ? naming[0] : null;
}

export function createBoard(root, table) {
  const felt = createFelt(root, table, "generic", draw);
  let frame;
  let lastLabel; // Focus returns to the same choice if it is offered again.
  let drawn = new Map(); // What each field held when last drawn.

  const actions = () => (felt.mayMove(frame) ? frame.actions : []);

  function press(id, label) {
    lastLabel = label;
    felt.send(frame, [id]);
  }

  function scalar(value) {
    if (value === null || value === "") return "–";
    if (typeof value === "boolean") return value ? "Yes" : "No";
    return typeof value === "number" ? String(Number(value.toFixed(3))) : table.words(value);
  }

  function cards(names, size) {
    const held = names.map((card) => {
      const action = size !== "small" && actionFor(card, actions());
      return { card, press: action ? () => felt.send(frame, [action.id]) : undefined };
    });
    const choosing = held.some(({ press }) => press);
    if (size === "small" || (names.length > 13 && !choosing && size !== "own")) return openHand(names);
    return hand(held, choosing, { label: "Cards", first: false });
  }

  // A pawn that overshoots either end waits there.
  function track({ $track: last, first = 0, pawns }) {
    const spaces = Array.from({ length: last - first + 1 }, () => []);
    pawns.forEach((places, seat) => {
      for (const place of places) spaces[Math.max(first, Math.min(last, place)) - first].push(seat);
    });
    const spoken = spaces.flatMap((seats, at) =>
      seats.length ? [`${first + at}: ${seats.map((seat) => table.name(seat)).join(", ")}`] : [],
    );
    return h(
      ".track",
      { role: "img", "aria-label": `Spaces ${first} to ${last}. ${spoken.join(". ")}` },
      spaces.map((seats, at) => h(".space", h("small", String(first + at)), seats.map(seatBadge))),
    );
  }

  function grid(rows, isNumbered) {
    const heading = (at, scope) => isNumbered && h("th", { scope }, String(at + 1));
    const cell = (value) => h("td", value === null || value === "" ? "" : scalar(value));
    const columns = rows[0].map((_, at) => heading(at, "col"));
    return h(
      "table.cells",
      isNumbered && h("thead", h("tr", h("td.corner"), columns)),
      h(
        "tbody",
        rows.map((row, at) => h("tr", heading(at, "row"), row.map(cell))),
      ),
    );
  }

  function picture(value, size) {
    if (isScalar(value)) return h("b.value", { class: scalar(value).length > 14 && "long" }, scalar(value));
    if (has(value, "$card"))
      return actionFor(value.$card, actions())
        ? cards([value.$card], size)
        : cardFace(value.$card, { small: size === "small" });
    if (has(value, "$hidden"))
      return value.$hidden == null ? h("span.caption", "Hidden") : fan(value.$hidden);
    if (has(value, "$track")) return track(value);
    if (has(value, "$die")) return die(value.$die);
    if (has(value, "$seats"))
      return h(
        ".fields",
        value.$seats.map((each, seat) => field(table.name(seat), each, "small")),
      );
    if (isCards(value))
      return cards(
        value.map((each) => each.$card),
        size,
      );
    if (!Object.keys(value).length) return h("span.caption", "None");
    if (!Array.isArray(value))
      return h(
        ".fields",
        Object.entries(value).map(([name, each]) => field(title(name), each, size)),
      );
    if (isGrid(value)) return grid(value, false);
    return h(
      ".items",
      value.map((each) => (isScalar(each) ? h("span.chip", scalar(each)) : picture(each, size))),
    );
  }

  const isNumbered = (value) => frame.view.$numbered?.some((name) => frame.view[name] === value);

  const field = (name, value, size, place) =>
    h(
      ".field",
      { key: name, "data-place": place, class: isWide(value) && size !== "small" && "wide" },
      h("span.caption", name),
      isNumbered(value) ? grid(value, true) : picture(value, size),
    );

  // Every top-level field, with the seat it belongs to, or -1.
  const fields = () =>
    Object.entries(frame.view)
      .filter(([name]) => name !== "$numbered")
      .flatMap(([name, value], at) =>
        has(value, "$seats")
          ? value.$seats.map((each, seat) => ({ name, value: each, seat, place: `field-${at}-${seat}` }))
          : [{ name, value, seat: -1, place: `field-${at}` }],
      );

  function draw() {
    const all = fields();
    const of = (owner, size) =>
      all
        .filter(({ seat }) => seat === owner)
        .map(({ name, value, place }) =>
          field(owner < 0 ? title(name) : seatTitle(name), value, size, place),
        );
    const firstAction = Math.max(
      0,
      frame.actions.findIndex(({ label }) => label === lastLabel),
    );
    const others = otherSeats(frame, table.players.length);
    felt.draw(
      others.length > 0 &&
        seatRow(others.map((seat) => seatPanel(table, frame, seat, h(".fields", of(seat, "small"))))),
      h(".fields.shared", of(-1, "table")),
      ending(table, frame),
      frame.seat >= 0 &&
        h(
          ".mine-area",
          namePlate(table, frame, frame.seat),
          h(".fields", of(frame.seat, "own")),
          h(
            ".buttons",
            { role: "group", "aria-label": "Your choices" },
            table.interactive &&
              frame.actions.map(({ id, label }, at) =>
                feltButton(table.words(label), () => press(id, label), {
                  key: `${at}-${label}`,
                  primary: true,
                  first: at === firstAction,
                  off: !felt.mayMove(frame),
                }),
              ),
          ),
        ),
    );
  }

  return {
    recall: felt.reset,
    async show(next, { animate }) {
      frame = next;
      const now = new Map(fields().map(({ place, value }) => [place, JSON.stringify(value)]));
      const changed = [...now.keys()].filter((place) => drawn.get(place) !== now.get(place));
      drawn = now;
      draw();
      if (!animate) return;
      const elements = changed.map(felt.find).filter(Boolean);
      for (const element of elements) element.animate({ backgroundColor: ["#ffd16666", "#ffd16600"] }, 900);
      const dice = elements.flatMap((element) => [...element.querySelectorAll(".die")]);
      dice.forEach(roll);
      if (dice.length) await table.pause(ROLL_MILLISECONDS);
      if (frame.outcome?.winners.includes(frame.seat)) felt.celebrate();
    },
  };
}
