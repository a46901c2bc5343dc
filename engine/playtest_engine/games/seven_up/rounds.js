// What happened in a round, pieced together from its events. A view forgets a round as soon as it ends.

import { cardText } from "../../boards/cards.js";
import { listed } from "../../boards/dom.js";

export const NO_ROUNDS = { now: null, last: null };

/** `rounds` after one more event. Each round has its `number`, its `die` and, by seat, what that player did. */
export function follow(rounds, { kind, seat, numbers }) {
  const { now } = rounds;
  if (kind === "roll") return { last: now, now: { number: numbers[1], die: numbers[0], seats: {} } };
  if (!now || seat < 0) return rounds;
  const part = { dropped: [], drew: 0, ...now.seats[seat] };
  if (kind === "play" || kind === "reveal") part.card = numbers[0];
  else if (kind === "drop") part.dropped = [...part.dropped, numbers[0]];
  else if (kind === "penalty" || kind === "stuck_draw") part.drew += 1;
  else if (["stuck", "highest", "lowest", "out"].includes(kind)) part[kind] = true;
  else return rounds;
  return { ...rounds, now: { ...now, seats: { ...now.seats, [seat]: part } } };
}

/** "Highest: discarded 4♣", or nothing for a card in the middle. */
export function consequence(part) {
  const cause = (part.highest && "Highest") || (part.lowest && "Lowest") || (part.stuck && "Stuck");
  const effect =
    (part.dropped.length && `discarded ${listed(part.dropped.map(cardText))}`) ||
    (part.drew && `drew ${part.drew}`);
  return [cause, effect].filter(Boolean).join(": ");
}
