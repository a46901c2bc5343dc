// The strip that says what just happened, and which sentence made it happen.

import { h } from "../dom.js";

const BOOKKEEPING = ["counter", "mark"];

/** Each deed with the bookkeeping that followed it, so that "The led suit: clubs" never hides who led. */
function deedsIn(events) {
  const deeds = [];
  for (const event of events) {
    if (BOOKKEEPING.includes(event.kind) && deeds.at(-1)?.[0].move === event.move) deeds.at(-1).push(event);
    else deeds.push([event]);
  }
  return deeds;
}

/** `recent` are events, the newest last, each with the number of its `move`. */
export function recapOf(table, recent, openSheet) {
  const [last, before] = deedsIn(recent).reverse();
  const told = (deed) => deed.map(({ text }) => table.words(text)).join(" ");
  const rule = last && table.rulebook.textOf(last[0].numbers[0]);
  const more = () => openSheet({ title: "What just happened, newest first", events: [...recent].reverse() });
  return h(
    "button.recap",
    { key: "recap", type: "button", tabindex: -1, onclick: last && more },
    h("span.before", before ? told(before) : ""),
    h("b", last ? told(last) : "Nothing has happened yet."),
    // A heading such as "Choose one:" explains nothing without the lines under it.
    h("span.why", rule && !rule.endsWith(":") ? `Rule: ${rule}` : ""),
  );
}
