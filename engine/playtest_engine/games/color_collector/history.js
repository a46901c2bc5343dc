// The trade history: every turn as this viewer saw and heard it.

import { h } from "../../boards/dom.js";
import { seatBadge } from "../../boards/felt.js";
import { fromPacked, handful } from "./loops.js";

const TURNS_SHOWN = 60;

/** Add an event to `turns`. Each turn has its `number`, `active`, `partner`, `offers`, and how it ended. */
export function follow(turns, { kind, seat, numbers: [a, b, c] }) {
  if (kind === "partner")
    turns.push({ number: b, active: seat, partner: a, offers: [], received: {}, named: {} });
  const turn = turns.at(-1);
  if (!turn) return turns;
  if (kind === "offer") turn.offers.push({ by: seat, give: fromPacked(b), ask: fromPacked(c) });
  else if ((kind === "accept" || kind === "decline") && turn.offers.length) turn.offers.at(-1).answer = kind;
  else if (kind === "trade") turn.end = b ? "objection" : "trade";
  else if (kind === "swap") turn.end = "swap";
  else if (kind === "name") turn.named[seat] = a;
  else if (kind === "receive") turn.received[seat] = fromPacked(b);
  return turns;
}

/** The colors that `seat` has asked for in front of everyone, the latest first. */
export const askedFor = (turns, seat) => [
  ...new Set(
    turns.flatMap(({ offers }) => offers.filter(({ by }) => by === seat).flatMap(({ ask }) => ask)).reverse(),
  ),
];

const ENDS = {
  trade: "Traded.",
  objection: "Someone objected; the agreed loops changed hands.",
  swap: "Forced swap.",
};

export function turnSummary(table, turn) {
  const who = (seat) => h("bdi", table.name(seat));
  return h(
    ".turn",
    { key: turn.number },
    h(
      ".turn-title",
      h("b", `Turn ${turn.number}`),
      h("span", seatBadge(turn.active), " ", who(turn.active)),
      "with",
      h("span", seatBadge(turn.partner), " ", who(turn.partner)),
    ),
    turn.offers.map(({ by, give, ask, answer }) =>
      h(
        ".turn-line",
        h("span", who(by), " offered"),
        handful(give),
        "for",
        handful(ask),
        answer && h("em", { class: answer }, answer === "accept" ? "✓ accepted" : "✕ declined"),
      ),
    ),
    turn.end &&
      h(
        ".turn-line",
        h("b", ENDS[turn.end]),
        Object.entries(turn.named).map(([seat, color]) =>
          h("span.got", who(Number(seat)), "named", handful([color])),
        ),
        Object.entries(turn.received).map(([seat, loops]) =>
          h("span.got", who(Number(seat)), "got", handful(loops)),
        ),
      ),
  );
}

/** `only` is the seat whose turns are shown, or null for all; `choose` changes it. */
export function history(table, turns, only, choose) {
  if (!turns.length) return null;
  const shown = turns.filter(({ active, partner }) => only === null || only === active || only === partner);
  const chip = (seat, label, spoken) =>
    h(
      "button.filter",
      {
        type: "button",
        "aria-pressed": only === seat,
        "aria-label": spoken,
        title: spoken,
        onclick: () => choose(seat),
      },
      label,
    );
  return h(
    ".history",
    { key: "history" },
    h(
      ".history-top",
      h("b", "Trade history"),
      h(
        "span.filters",
        chip(null, "All", "All trades"),
        table.players.map(({ name }, seat) => chip(seat, seat + 1, `${seat + 1}: trades of ${name}`)),
      ),
    ),
    h(
      ".turns",
      { tabindex: 0, role: "group", "aria-label": "Trades, newest first" },
      shown
        .slice(-TURNS_SHOWN)
        .reverse()
        .map((turn) => turnSummary(table, turn)),
      !shown.length && h("span.caption", "No trades yet."),
      shown.length > TURNS_SHOWN &&
        h("span.caption", `These are the last ${TURNS_SHOWN} turns. The replay has them all.`),
    ),
  );
}
