// The players: each one's zones, counters and marks, and the counters of the table.

import { h } from "../dom.js";
import { namePlate, seatPanel, tag } from "../felt.js";
import { withSuit } from "./choices.js";
import { titled, zonesOf } from "./zones.js";

/** The counters of one seat, or with -1 those of the table. */
export function countersOf(kit, seat) {
  const { setting, counters } = kit.scene;
  const drawn = setting.counters.map(({ name, shared, secret }, counter) => {
    if (shared !== seat < 0) return null;
    const value = counters[counter][Math.max(seat, 0)];
    const offer = kit.offer({ counter, seat });
    const text = value === null ? "secret" : value === "" ? "–" : withSuit(kit.table.words(String(value)));
    const pressed = offer && { type: "button", onclick: offer.press, "aria-label": `${offer.label}: ${text}` };
    return h(
      offer ? "button.counter" : "span.counter",
      { key: counter, "data-place": `counter-${counter}-${seat}`, class: [offer && !offer.quiet && "glows", offer?.chosen && "picked"], ...pressed },
      h("span", titled(name), secret && seat === kit.frame.seat && " (secret)"),
      " ",
      h("b", { class: typeof value !== "number" && "words" }, text),
    );
  });
  return drawn.filter(Boolean);
}

function marksOf(kit, seat) {
  const { setting, marks } = kit.scene;
  const team = setting.teams.length > 0 && new Set(setting.teams).size > 1 && [...new Set(setting.teams)].indexOf(setting.teams[seat]) + 1;
  return [team && tag(`Team ${team}`), marks[seat].map((mark) => tag(titled(mark), mark === "out" ? "bad" : "good"))];
}

/** Covers a player's place while players are being chosen. */
function cover(kit, seat) {
  const offer = kit.offer({ seat });
  if (!offer && !kit.isChoosing("player")) return null;
  return h("button.cover", {
    key: "cover",
    type: "button",
    class: [offer && !offer.quiet && "glows", kit.isPicked({ seat }) && "picked"],
    "data-first": kit.isFirst(offer),
    "aria-disabled": !offer,
    "aria-label": offer?.label ?? kit.table.name(seat),
    onclick: offer?.press ?? (() => kit.examine({ seat })),
  });
}

export const opponent = (kit, frame, seat) =>
  seatPanel(kit.table, frame, seat, h(".holding", zonesOf(kit, seat).rest), h(".tags", countersOf(kit, seat), marksOf(kit, seat)), cover(kit, seat));

export function ownPlace(kit, frame) {
  const { seat } = frame;
  const { hands, rest } = zonesOf(kit, seat);
  const who = h(".who", { "data-place": `seat-${seat}` }, namePlate(kit.table, frame, seat), countersOf(kit, seat), marksOf(kit, seat), cover(kit, seat));
  return { hands, rest: [who, rest] };
}
