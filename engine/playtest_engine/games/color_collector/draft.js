// A move that is being put together a loop at a time. Nothing is sent until it is whole.

import { plural } from "../../boards/dom.js";
import { colorName, fromCounts } from "./loops.js";

export const [GIVE, ASK, PARTNER] = [0, 10, 20];
export const [ACCEPT, DECLINE, TAKE, OBJECT] = [30, 31, 32, 33];

/** An offer or a handover for the viewer of `frame`. `give` holds places in their hand, and `ask` colors. */
export function createDraft({ view, seat }) {
  const me = view.players[seat];
  const hand = fromCounts(me?.hand);
  const agreed = view.phase === "handover" ? fromCounts(me?.owes) : [];
  const give = [];
  const ask = [];
  for (const color of agreed) give.push(hand.findIndex((each, at) => each === color && !give.includes(at)));
  const giving = () => give.map((at) => hand[at]);
  const tooMany = `An offer has at most ${plural(view.max_trade, "loop")} a side.`;
  const bothSides = (color) => `You cannot both give and ask for ${colorName(color)}.`;

  return {
    give,
    ask,
    giving,
    /** Each of these gives the reason why not, or nothing. */
    whyNotGive(at) {
      if (agreed.length) return "";
      if (ask.includes(hand[at])) return bothSides(hand[at]);
      return give.length >= view.max_trade ? tooMany : "";
    },
    whyNotAsk(color) {
      if (giving().includes(color)) return bothSides(color);
      return ask.length >= view.max_trade ? tooMany : "";
    },
    whyNotSend() {
      if (agreed.length)
        return give.length < agreed.length
          ? `Put forward ${plural(agreed.length - give.length, "more loop")}.`
          : "";
      if (!give.length) return "Tap a loop in your hand to give.";
      if (ask.length < give.length)
        return ask.length ? `Ask for ${give.length - ask.length} more.` : "Now tap a color to ask for.";
      return give.length < ask.length ? `Give ${ask.length - give.length} more from your hand.` : "";
    },
    add(at) {
      // A handover that is already full makes room, so one tap is a switch.
      if (agreed.length && give.length === agreed.length) give.shift();
      give.push(at);
    },
    isSwitch: () => give.length === agreed.length && String(giving().sort()) !== String(agreed),
    move: () => [...giving().map((color) => GIVE + color), ...ask.map((color) => ASK + color)],
  };
}
