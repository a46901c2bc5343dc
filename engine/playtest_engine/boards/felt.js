// The card table that the multiplayer boards share: seats, hands, piles, and things that fly between them.

import { cardBack, cardFace, cardName } from "./cards.js";
import { h, patch, plural, range, s } from "./dom.js";
import { statusOf } from "./words.js";

const FLIGHT_MILLISECONDS = 420;
const STOP_MILLISECONDS = 90;
const CONFETTI = ["#ffd166", "#ef6f6c", "#7bdff2", "#fff", "#b8f2a0"];
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** `redraw` draws the board again after a move has been sent or refused. */
export function createFelt(root, table, kind, redraw) {
  const surface = h(".felt-surface", { onkeydown: moveFocus });
  const air = h(".felt-air", { "aria-hidden": true });
  root.append(h(".felt", { class: kind }, surface, air));
  let sentAtTurn = null;

  const find = (place) => surface.querySelector(`[data-place="${place}"]`);
  const mayMove = (frame) => table.interactive && frame.due.includes(frame.seat) && sentAtTurn !== frame.turn;

  return {
    draw: (...children) => patch(surface, children),
    /** The element marked `data-place`. */
    find,
    /** False from the moment a move is sent, so that a double tap makes one move. */
    mayMove,
    reset() {
      sentAtTurn = null;
      air.replaceChildren();
    },
    send(frame, move) {
      if (!mayMove(frame)) return;
      sentAtTurn = frame.turn;
      table.submit(move).catch(() => {
        sentAtTurn = null;
        redraw();
      });
      redraw();
    },
    /** Carry `thing` from one place to another, by way of any in `via`. Resolves as it lands. */
    async fly(thing, from, to, delay = 0, via = []) {
      const stops = [from, ...via, to].map((place) => find(place)?.getBoundingClientRect());
      if (!stops.every(Boolean)) return;
      const duration = FLIGHT_MILLISECONDS + via.length * STOP_MILLISECONDS;
      const frame = air.getBoundingClientRect();
      const at = (box) => `${box.x + box.width / 2 - frame.x}px ${box.y + box.height / 2 - frame.y}px`;
      const flier = h(".flier", thing);
      air.append(flier);
      const timing = { duration, delay, easing: "ease-in-out", fill: "both" };
      flier.animate({ translate: stops.map(at), rotate: ["-8deg", "4deg"] }, timing);
      await table.pause(duration + delay);
      flier.remove();
    },
    celebrate() {
      for (const at of range(48)) {
        const scrap = h("i.confetti", {
          style: { left: `${(at * 37) % 100}%`, background: CONFETTI[at % CONFETTI.length] },
        });
        air.append(scrap);
        const fall = { top: ["-4%", "104%"], rotate: ["0deg", `${(at % 2 ? 1 : -1) * (360 + at * 9)}deg`] };
        scrap.animate(fall, { duration: 1500 + ((at * 131) % 1100), delay: (at * 53) % 600 }).onfinish = () =>
          scrap.remove();
      }
    },
  };
}

// Arrow keys, Home and End move between the things that can be pressed.
function moveFocus(event) {
  const controls = [
    ...event.currentTarget.querySelectorAll('button:not([aria-disabled="true"], [tabindex="-1"])'),
  ];
  if (!event.target.matches("button") || !controls.length || event.altKey || event.metaKey || event.ctrlKey)
    return;
  const at =
    event.key in ARROWS
      ? controls.indexOf(event.target) + ARROWS[event.key]
      : { Home: 0, End: -1 }[event.key];
  if (at === undefined) return;
  event.preventDefault();
  controls.at(at % controls.length).focus();
}

/** The seats to draw across the table, clockwise from the viewer's left. */
export const otherSeats = (frame, count) =>
  frame.seat < 0 ? range(count) : range(count - 1).map((at) => (frame.seat + 1 + at) % count);

const crown = () =>
  s(
    "svg.crown",
    { viewBox: "0 0 24 20", role: "img", "aria-label": "Winner" },
    s("path", { d: "M3 19 1 4l6 5 5-8 5 8 6-5-2 15z" }),
  );

export const seatBadge = (seat) => h("span.badge", { "data-seat": seat % 8, "aria-hidden": true }, seat + 1);

export function namePlate(table, frame, seat) {
  // The badge gives the seat, so a bot's name need not wrap to give it again.
  const name = table.players[seat]?.bot ? table.name(seat).replace(/ bot \d+$/, " bot") : table.name(seat);
  return h(
    "span.plate",
    seatBadge(seat),
    h("bdi", { title: table.players[seat]?.name }, name),
    name !== table.name(seat) && h("span.sr-only", ` ${seat + 1}`),
    frame.outcome?.winners.includes(seat) && crown(),
    table.players[seat]?.away && h("small", "away"),
  );
}

/** A player's place. It is outlined, and says so, while the table waits for them. */
export function seatPanel(table, frame, seat, ...children) {
  const due = frame.due.includes(seat);
  return h(
    ".seat",
    {
      key: seat,
      class: [due && "due", frame.outcome?.winners.includes(seat) && "winner"],
      "data-place": `seat-${seat}`,
    },
    namePlate(table, frame, seat),
    due && h("span.thinking", { role: "img", "aria-label": "to move" }, h("i"), h("i"), h("i")),
    children,
  );
}

export const seatRow = (seats) => h(".seats", { "data-count": seats.length }, seats);

export const tag = (text, tone) => h("span.tag", { key: text, class: tone }, text);

/** Another player's hand, face down. */
export function fan(count, place) {
  const shown = Math.min(count, 12);
  return h(
    "span.fan",
    { "data-place": place, role: "img", "aria-label": plural(count, "card"), style: { "--count": shown } },
    range(shown).map((at) => h("span", { style: { "--at": at } }, cardBack())),
    h("b.count", count),
  );
}

/** Another player's hand, when everything is shown. */
export const openHand = (cards, place) =>
  h(
    "span.open-hand",
    { "data-place": place },
    cards.length ? cards.map((card) => cardFace(card, { small: true })) : "No cards",
  );

/** The deck, or with `top` a face-up pile. A `count` of null is not shown. */
export function pile(place, label, count, top) {
  const card = count !== 0 && (top ? cardFace(top) : cardBack());
  return h(
    ".pile",
    { key: place },
    h("span.spot", { "data-place": place, class: count > 1 && "stacked" }, card),
    h("span.caption", label, count != null && [" ", h("b", count)]),
  );
}

/**
 * The viewer's hand. Each card is `{card, press, refuse, note}`: it can be played if it has `press`,
 * and otherwise a tap calls `refuse`, which says why not. `choosing` dims the cards that cannot be played.
 * Empty spots follow the cards, up to `places`.
 */
export function hand(cards, choosing, { label = "Your hand", first: takesFocus = true, places = 0 } = {}) {
  const seen = {};
  const first = takesFocus && cards.find(({ press }) => press);
  return h(
    ".hand",
    {
      "data-place": "hand",
      role: "group",
      "aria-label": label,
      class: choosing && "choosing",
      style: { "--count": Math.max(cards.length, places) },
    },
    cards.map((each) => {
      const { card, press, refuse, note } = each;
      seen[card] = (seen[card] ?? 0) + 1;
      return h(
        "button.held",
        {
          key: `${card}-${seen[card]}`,
          type: "button",
          "data-first": each === first,
          "aria-disabled": !press,
          "aria-label": cardName(card) + (note ? `, ${note}` : ""),
          tabindex: press ? 0 : -1,
          onclick: press ?? refuse,
        },
        cardFace(card),
        note && h("span.note", note),
      );
    }),
    range(Math.max(0, places - cards.length)).map(() => h("span.spot")),
  );
}

export const feltButton = (
  label,
  onclick,
  { primary = false, first = false, off = false, key = label, spoken } = {},
) =>
  h(
    "button.felt-button",
    {
      key,
      type: "button",
      "aria-label": spoken,
      class: primary && "primary",
      "data-first": first,
      "aria-disabled": off,
      onclick: off ? null : onclick,
    },
    label,
  );

/** How the game ended, across the table. */
export function ending(table, frame, why) {
  if (!frame.outcome) return null;
  const { headline, detail } = statusOf(frame, table.players, table.interactive);
  return h(
    ".ending",
    { key: "ending" },
    frame.outcome.winners.length > 0 && crown(),
    h("strong", headline),
    h("span", (frame.outcome.finished && why) || detail),
  );
}
