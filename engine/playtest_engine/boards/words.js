// Wording that depends on who is looking.

import { listed } from "./dom.js";

const IRREGULAR = { is: "are", was: "were", has: "have", does: "do", undoes: "undo", goes: "go", ties: "tie", dies: "die" };
const NOT_VERBS = /^(as|always|its|his|this|thus|plus|versus|perhaps|sometimes)$|ss$/;

/** An event's text with its seats named. The viewer is "you", and the verb that follows agrees. */
export function withNames(text, names, viewer) {
  return text.replace(/\{seat:(\d+)\}(['’]s\b| [a-z]+\b)?/g, (_, seat, tail = "", at) => {
    if (Number(seat) !== viewer) return (names[seat] ?? `Seat ${Number(seat) + 1}`) + tail;
    const before = text.slice(0, at);
    const you = /(^|[.!?] )$/.test(before) ? "You" : "you";
    if (/^['’]/.test(tail)) return `${you}r`;
    const isSubject = /(^|[.!?:;,] |\b(so|but|and|because|then|when|as) )$/.test(before);
    return you + (tail && isSubject ? ` ${afterYou(tail.trim())}` : tail);
  });
}

function afterYou(word) {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word];
  if (NOT_VERBS.test(word)) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|sh|ch|x)es$/, "$1")
    .replace(/([^s])s$/, "$1");
}

/** The status line of a frame: its `mood` (for styling), a `headline` and a `detail`. */
export function statusOf(frame, players, interactive) {
  const { outcome, due, seat } = frame;
  const name = (each) => players[each]?.name ?? `Seat ${each + 1}`;
  if (outcome) {
    const detail = outcome.score == null ? "" : `Score: ${outcome.score}`;
    // On a device that is passed around, "You" would not say who.
    const isYou = (each) => each === seat && !players[each]?.sharesDevice;
    const winners = outcome.winners.map((each) => (isYou(each) ? "You" : name(each)));
    winners.sort((a, b) => (b === "You") - (a === "You"));
    const mood = outcome.winners.includes(seat) ? "won" : "over";
    if (outcome.stopped)
      return { mood, headline: "Stopped early", detail: detail || "The game counts as unfinished." };
    if (!outcome.finished)
      return { mood, headline: "Unfinished", detail: detail || "The game reached its limit with no winner." };
    if (!winners.length) return { mood, headline: "Game over", detail: detail || "Nobody wins." };
    if (players.length === 1) return { mood, headline: "Finished!", detail };
    if (winners.length > 1) return { mood, headline: `${listed(winners)} share the win`, detail };
    return { mood, headline: isYou(outcome.winners[0]) ? "You win!" : `${winners[0]} wins`, detail };
  }
  if (due.includes(seat)) {
    const headline = players[seat]?.sharesDevice ? `Your move, ${name(seat)}` : "Your move";
    return { mood: interactive ? "yours" : "waiting", headline, detail: frame.prompt };
  }
  if (frame.view?.free?.is_table && frame.view.free.marker !== null)
    return { mood: "waiting", headline: `${name(frame.view.free.marker)} has the turn`, detail: "" };
  const awaited = listed(due.map((each) => name(each) + (players[each]?.away ? " (away)" : "")));
  return {
    mood: "waiting",
    headline: interactive ? `Waiting for ${awaited}` : `${awaited} to move`,
    detail: "",
  };
}
