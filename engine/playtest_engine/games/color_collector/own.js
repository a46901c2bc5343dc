// The viewer's own side of the table.

import { h, range } from "../../boards/dom.js";
import { namePlate } from "../../boards/felt.js";
import { GIVE } from "./draft.js";
import { colorName, countOf, fromCounts, goalCard, loop, loopButton } from "./loops.js";

/** The hand. Its arguments are those of `mat`. */
export function myLoops({ table, frame, draft, choosing, send, edit }) {
  const { phase, players, colors } = frame.view;
  const me = players[frame.seat];
  const loops = fromCounts(me.hand);
  const drafting =
    table.interactive && frame.due.includes(frame.seat) && (phase === "offer" || phase === "handover");
  const putForward = frame.outcome ? [] : fromCounts(me.giving);
  const isOut = (at) =>
    drafting ? draft.give.includes(at) : at - loops.indexOf(loops[at]) < countOf(putForward, loops[at]);
  const whyNot = (at) =>
    drafting
      ? draft.whyNotGive(at)
      : frame.actions.some(({ id }) => id === GIVE + loops[at])
        ? ""
        : frame.prompt;
  const giving = choosing && (drafting || phase === "swap");
  const free = range(loops.length).filter((at) => giving && !isOut(at) && !whyNot(at));
  const needsOne =
    !drafting ||
    (draft.whyNotSend() && draft.ask.length >= draft.give.length) ||
    (phase === "handover" && draft.whyNotSend());
  const first = needsOne && (free.find((at) => loops[at] !== me.goal) ?? free[0]);
  return h(
    ".my-loops",
    { "data-place": "hand", role: "group", "aria-label": "Your loops" },
    loops.map((color, at) =>
      loopButton(color, {
        key: `${color}-${at - loops.indexOf(color)}`,
        verb: giving ? "Give" : "",
        mood: isOut(at) ? "out" : giving && !free.includes(at) && "barred",
        first: at === first,
        press: free.includes(at)
          ? () => (drafting ? edit(() => draft.add(at)) : send([GIVE + color]))
          : undefined,
        refuse: () =>
          giving &&
          (isOut(at) ? edit(() => draft.give.splice(draft.give.indexOf(at), 1)) : table.notice(whyNot(at))),
      }),
    ),
    range(colors.length - loops.length).map(() => h("span.no-loop")),
  );
}

/** The goal card, which can be covered from the neighbors' eyes, and the loops collected so far. */
export function myGoal(table, frame, goalCovered, cover) {
  const { players, needed } = frame.view;
  const { goal, hand } = players[frame.seat];
  const noGoal = frame.outcome ? "No goal was drawn" : "Your goal comes after the scramble";
  const open = goal !== null && !goalCovered;
  return h(
    ".my-goal",
    goal === null
      ? h("span.spot")
      : h(
          "button.goal",
          {
            type: "button",
            "data-place": "goal",
            title: "Tap to cover or uncover",
            "aria-pressed": goalCovered,
            onclick: cover,
          },
          goalCard(open ? goal : null),
          h("span.sr-only", "Cover"),
        ),
    h(
      ".progress",
      namePlate(table, frame, frame.seat),
      open &&
        h(
          "span.handful",
          range(needed).map((at) => (at < hand[goal] ? loop(goal) : h("span.no-loop"))),
        ),
      h(
        "span.caption",
        open ? `${hand[goal]} of ${needed} ${colorName(goal)}` : goal === null ? noGoal : "Goal covered",
      ),
    ),
  );
}
