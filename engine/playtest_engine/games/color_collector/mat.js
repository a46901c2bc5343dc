// The middle of the table during a turn: what each of the two partners gives, and what the viewer can do about it.

import { h, range } from "../../boards/dom.js";
import { feltButton } from "../../boards/felt.js";
import { ACCEPT, ASK, DECLINE, OBJECT, TAKE } from "./draft.js";
import { UNSEEN, colorName, described, fromCounts, handful, loopButton } from "./loops.js";

/**
 * `choosing` says whether the viewer may move, `send(move)` moves, `edit(change)` changes the draft and
 * redraws, and `stamp` is a word to print across the deal.
 */
export function mat({ table, frame, draft, choosing, send, edit, stamp }) {
  const { view, seat: viewer } = frame;
  const { phase, players } = view;
  const [near, far] = view.partner === viewer ? [view.partner, view.active] : [view.active, view.partner];
  const mine = table.interactive && frame.due.includes(viewer);
  const gives = (seat) => [h("bdi", table.name(seat)), seat === viewer ? " give" : " gives"];
  const owed = (seat) => fromCounts(players[seat].owes);
  const given = (seat, count) =>
    players[seat].giving
      ? fromCounts(players[seat].giving)
      : Array(frame.due.includes(seat) && phase !== "inspect" ? 0 : count).fill(UNSEEN);
  const tray = (seat, title, contents) =>
    h(".side", h("span.caption", title), h(".tray", { "data-place": `tray-${seat}` }, contents));
  const deal = (...sides) =>
    h(
      ".deal",
      sides[0],
      h("span.arrows", { "aria-hidden": true }, "⇄"),
      sides[1],
      stamp && h("strong.stamp", stamp),
    );
  const bothGive = (loopsOf) =>
    deal(...[near, far].map((seat) => tray(seat, gives(seat), handful(loopsOf(seat)))));
  const button = (label, move, options) =>
    feltButton(label, () => send(move), {
      ...options,
      off: !choosing || options?.off,
      first: choosing && options?.first,
    });
  const note = (...text) => h(".caption.hint", text);

  const takeBack = (list, colorOf) =>
    list.map((each, at) =>
      loopButton(colorOf(each), {
        key: `${each}-${at}`,
        verb: "Take back",
        press: choosing ? () => edit(() => list.splice(at, 1)) : undefined,
      }),
    );
  const myTray = (title) =>
    tray(
      viewer,
      title,
      takeBack(draft.give, (at) => fromCounts(players[viewer].hand)[at]),
    );

  function palette(verb, pick, whyNot, takesFocus) {
    const free = range(view.colors.length).filter((color) => choosing && !whyNot(color));
    const first = takesFocus && (free.includes(players[viewer].goal) ? players[viewer].goal : free[0]);
    return h(
      ".palette",
      { role: "group", "aria-label": "Colors to ask for" },
      view.colors.map((_, color) =>
        loopButton(color, {
          key: color,
          verb,
          mood: !free.includes(color) && "barred",
          first: color === first,
          press: free.includes(color) ? () => pick(color) : undefined,
          refuse: () => choosing && table.notice(whyNot(color)),
        }),
      ),
    );
  }

  const offerCount = () =>
    `Offer ${view.declined + 1} of ${view.max_offers}${view.declined + 1 === view.max_offers ? ", the last before a forced swap" : ""}`;

  const phases = {
    offer() {
      if (!mine)
        return [
          offerCount(),
          bothGive(() => []),
          note(h("bdi", table.name(view.offerer)), " to make an offer"),
        ];
      const problem = draft.whyNotSend();
      return [
        offerCount(),
        deal(
          myTray("You give"),
          tray(
            far,
            gives(far),
            takeBack(draft.ask, (color) => color),
          ),
        ),
        palette(
          "Ask for",
          (color) => edit(() => draft.ask.push(color)),
          draft.whyNotAsk,
          draft.ask.length < draft.give.length,
        ),
        h(
          ".ask",
          problem && h(".cue", problem),
          button("Send offer", draft.move(), { primary: true, off: Boolean(problem), first: !problem }),
        ),
      ];
    },
    answer() {
      const holds = frame.actions.some(({ id }) => id === ACCEPT);
      const lacking = () =>
        fromCounts(
          players[viewer].owes.map((count, color) => Math.max(0, count - players[viewer].hand[color])),
        );
      return [
        offerCount(),
        bothGive(owed),
        !mine && note("Offered by ", h("bdi", table.name(view.offerer))),
        mine && !holds && note(`You are short of ${described(lacking())}. A decline does not tell them so.`),
        mine &&
          h(
            ".buttons",
            button("Accept", [ACCEPT], { primary: holds, off: !holds, first: holds }),
            button("Decline", [DECLINE], { primary: !holds, first: !holds }),
          ),
      ];
    },
    handover() {
      const agreed = h(
        ".agreed",
        h("span.caption", "Agreed:"),
        handful(owed(near)),
        "for",
        handful(owed(far)),
      );
      if (!mine) return ["Handover", bothGive((seat) => given(seat, owed(seat).length)), agreed];
      const problem = draft.whyNotSend();
      return [
        "Handover",
        deal(myTray("You put forward"), tray(far, gives(far), handful(given(far, owed(far).length)))),
        agreed,
        h(
          ".buttons",
          button(draft.isSwitch() ? "Hand over the switch" : "Hand over", draft.move(), {
            key: "hand-over",
            primary: true,
            off: Boolean(problem),
            first: !problem,
          }),
        ),
        note(problem || "To try a switch, tap another loop in your hand."),
      ];
    },
    // The two trays are drawn alike whatever they hold: noticing a switch is the player's job.
    inspect() {
      const checked = near === viewer ? [far] : [near, far];
      const row = (seat) =>
        h(
          ".deal.compared",
          h(
            ".side",
            h("span.caption", h("bdi", table.name(seat)), " agreed to give"),
            h(".tray", handful(owed(seat))),
          ),
          tray(seat, "and put forward", handful(given(seat, owed(seat).length))),
        );
      return [
        "Check the loops",
        checked.map(row),
        near === viewer &&
          h(
            ".agreed",
            { "data-place": `tray-${near}` },
            h("span.caption", "You put forward"),
            handful(given(near, 0)),
          ),
        mine &&
          h(
            ".buttons",
            button("Take the loops", [TAKE], { primary: true, first: true }),
            button("Object", [OBJECT]),
          ),
        mine && note("If either of you objects, the agreed loops are exchanged."),
      ];
    },
    name: () => [
      "Forced swap",
      mine
        ? [
            h(".cue", "Name the color that you want"),
            palette(
              "Name",
              (color) => send([ASK + color]),
              () => "",
              true,
            ),
          ]
        : [bothGive(() => []), note("Each names a color.")],
    ],
    swap: () => [
      "Forced swap",
      bothGive((seat) => given(seat, 1)),
      [near, far]
        .filter((seat) => players[seat].named !== null)
        .map((seat) => note(h("bdi", table.name(seat)), ` named ${colorName(players[seat].named)}.`)),
      mine && h(".cue", "Tap the loop that you give"),
    ],
  };

  const [title, ...parts] = phases[phase]();
  return h(".mat", { key: `mat-${phase}` }, h("b.mat-title", title), parts);
}
