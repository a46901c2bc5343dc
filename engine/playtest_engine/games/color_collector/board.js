// The board of Color Collector: the seats, the box or the trading mat, the viewer's loops and the history.

import { h, plural } from "../../boards/dom.js";
import { createFelt, ending, feltButton, otherSeats, seatPanel, seatRow, tag } from "../../boards/felt.js";
import { createBox } from "./box.js";
import { ASK, PARTNER, createDraft } from "./draft.js";
import { askedFor, follow, history, turnSummary } from "./history.js";
import { UNSEEN, colorName, described, fromCounts, goalCard, handful, loop } from "./loops.js";
import { mat } from "./mat.js";
import { myGoal, myLoops } from "./own.js";

const ASKS_SHOWN = 4;

export function createBoard(root, table) {
  const felt = createFelt(root, table, "color-collector", draw);
  let frame;
  let acting = false; // While a frame's events are acted out, the frame before it stays on the table.
  let stamp = "";
  let turns = [];
  let followed = -1;
  let winningGoals = {};
  let draft;
  let draftFor = "";
  let drawBox;
  let grabbingForMe = false;
  let goalCovered = false;
  let historyOf = null;

  const choosing = () => !acting && felt.mayMove(frame);
  const may = (action) => choosing() && frame.actions.some(({ id }) => id === action);
  const send = (move) => felt.send(frame, move);
  const handPlace = (seat) => (seat === frame.seat ? "hand" : `seat-${seat}`);
  const changing = (change) => (value) => {
    change(value);
    draw();
  };

  const cover = changing(() => (goalCovered = !goalCovered));
  const controls = () => ({ table, frame, draft, choosing: choosing(), send, edit });

  function edit(change) {
    const wasWhole = !draft.whyNotSend();
    change();
    draw();
    table.announce(
      `Giving ${described(draft.giving()) || "nothing"}${draft.ask.length ? ` for ${described(draft.ask)}` : ""}. ${draft.whyNotSend()}`,
    );
    const typing = root.querySelector(":focus-visible");
    if (typing && !wasWhole && !draft.whyNotSend())
      root.querySelector("[data-first]")?.focus({ preventScroll: true });
  }

  function grabForMe() {
    const { phase, box, players } = frame.view;
    if (phase !== "scramble") grabbingForMe = false;
    if (!grabbingForMe || !choosing()) return;
    const { goal } = players[frame.seat];
    const loops = fromCounts(box);
    send([ASK + (box[goal] ? goal : loops[Math.floor(Math.random() * loops.length)])]);
  }

  function role(seat) {
    const { phase, active, partner } = frame.view;
    // A stopped game keeps the phase that it was in.
    if (frame.outcome) return null;
    if (phase === "scramble") return !frame.due.includes(seat) && tag("Picked");
    return (seat === active && tag("Their turn", "good")) || (seat === partner && tag("Partner", "good"));
  }

  function secretHand(seat) {
    const { loops } = frame.view.players[seat];
    if (frame.view.phase === "scramble")
      return loops ? handful(Array(loops).fill(UNSEEN)) : h("span.caption", frame.outcome ? "No loops" : "No loops yet");
    const asked = askedFor(turns, seat).slice(0, ASKS_SHOWN);
    if (!asked.length) return h("span.caption", plural(loops, "loop"));
    return h(
      "span.known",
      h("span.caption", "Asked for"),
      h("span.handful", { role: "img", "aria-label": asked.map(colorName).join(", ") }, asked.map(loop)),
    );
  }

  const goalOf = (seat) => frame.view.players[seat].goal ?? winningGoals[seat] ?? null;

  function opponent(seat, at) {
    const player = frame.view.players[seat];
    const hasGoal = goalOf(seat) !== null || (frame.view.phase !== "scramble" && !frame.outcome);
    return seatPanel(
      table,
      frame,
      seat,
      h(
        ".holding",
        { class: [!hasGoal && frame.view.phase === "scramble" && "scrambling", may(PARTNER + seat) && "choosable"] },
        hasGoal && goalCard(goalOf(seat)),
        player.hand ? handful(fromCounts(player.hand)) : secretHand(seat),
      ),
      h(
        ".role",
        may(PARTNER + seat)
          ? feltButton("Trade", () => send([PARTNER + seat]), {
              primary: true,
              first: at === 0,
              spoken: `Trade with ${table.name(seat)}`,
            })
          : role(seat),
      ),
    );
  }

  function scramble() {
    const { box, colors, players, picks_made: made } = frame.view;
    drawBox ??= createBox(colors.length, players.length);
    const start = changing(() => {
      grabbingForMe = !grabbingForMe;
      grabForMe();
    });
    return h(
      ".scramble",
      drawBox(
        box,
        choosing() && !grabbingForMe ? (color) => send([ASK + color]) : undefined,
        players[frame.seat]?.named,
      ),
      h(
        ".ask",
        h(".cue", `Grab ${made + 1} of ${colors.length}`),
        table.interactive &&
          frame.seat >= 0 &&
          feltButton(grabbingForMe ? "Let me grab" : "Grab for me", start, { key: "auto" }),
      ),
    );
  }

  function middle() {
    const { phase, active, turn } = frame.view;
    if (frame.outcome) {
      const collected = frame.outcome.winners.map((seat) => colorName(winningGoals[seat])).join(" and ");
      const secrets = phase !== "scramble" && frame.view.players.some((_, seat) => goalOf(seat) === null);
      return [
        ending(table, frame, `Collected ${collected} ${turn ? `on turn ${turn}` : "before the first turn"}`),
        secrets && h(".caption", "To see every goal, choose “Everything shown” in the replay."),
      ];
    }
    if (phase === "scramble") return scramble();
    if (phase !== "partner") return mat({ ...controls(), stamp });
    const last = turns.findLast(({ end }) => end);
    return h(
      ".mat",
      { key: "mat-partner" },
      h("b.mat-title", `Turn ${turn}`),
      h(
        ".cue",
        active === frame.seat
          ? "Choose a player to trade with"
          : [h("bdi", table.name(active)), " is choosing a partner"],
      ),
      last &&
        turnSummary(table, { ...last, offers: last.offers.filter(({ answer }) => answer === "accept") }),
    );
  }

  function draw() {
    felt.draw(
      seatRow(otherSeats(frame, frame.view.players.length).map(opponent)),
      middle(),
      frame.seat >= 0 && h(".my-side", myLoops(controls()), myGoal(table, frame, goalCovered, cover)),
      history(
        table,
        turns,
        historyOf,
        changing((seat) => (historyOf = seat)),
      ),
    );
  }

  async function stamped(word, milliseconds) {
    stamp = word;
    draw();
    await table.pause(milliseconds);
    stamp = "";
  }

  // Onlookers see loops change hands, but their colors only when the agreed ones are sure to be given.
  async function exchange() {
    const turn = turns.at(-1);
    const offer = turn.offers.at(-1);
    const certain = turn.end === "objection" || frame.view.handover === "refereed";
    const flights = [
      [turn.active, turn.partner],
      [turn.partner, turn.active],
    ].flatMap(([giver, taker]) => {
      const agreed = turn.end === "swap" ? [UNSEEN] : giver === offer.by ? offer.give : offer.ask;
      const loops = turn.received[taker] ?? agreed.map((color) => (certain ? color : UNSEEN));
      const from = felt.find(`tray-${giver}`) ? `tray-${giver}` : handPlace(giver);
      return loops.map((color, at) => felt.fly(loop(color), from, handPlace(taker), at * 110));
    });
    await Promise.all(flights);
  }

  const acts = {
    grab: ({ seat, numbers: [got, wanted] }) =>
      seat === frame.seat
        ? felt.fly(loop(got), "box", "hand").then(() => got === wanted || table.pause(900))
        : null,
    accept: () => stamped("Accepted", 600),
    decline: () => stamped("Declined", 600),
    must_swap: () => table.pause(600),
    trade: ({ numbers: [, objected] }) => (objected ? table.pause(1100).then(exchange) : exchange()),
    swap: exchange,
  };

  function remember(events) {
    events.reduce(follow, turns);
    for (const { kind, seat, numbers } of events) if (kind === "win") winningGoals[seat] = numbers[0];
  }

  return {
    recall(frames) {
      felt.reset();
      [turns, winningGoals, followed] = [[], {}, frames.at(-1).n];
      [grabbingForMe, drawBox] = [false, undefined];
      remember(frames.flatMap(({ events }) => events));
    },
    async show(next, { animate }) {
      const events = next.n === followed ? [] : next.events;
      followed = next.n;
      remember(events);
      acting = true;
      try {
        for (const event of animate && frame ? events.filter(({ kind }) => acts[kind]) : []) {
          table.narrate(event);
          await acts[event.kind](event);
        }
      } finally {
        acting = false;
      }
      frame = next;
      // A draft outlives the partner's simultaneous move, and a dropped connection.
      const moment = JSON.stringify([
        frame.seat,
        frame.turn,
        frame.view.phase,
        frame.view.players[frame.seat]?.hand,
      ]);
      if (moment !== draftFor) [draft, draftFor] = [createDraft(frame), moment];
      draw();
      grabForMe();
      if (!animate) return;
      const happened = (kind) => events.some((event) => event.kind === kind);
      if (happened("goal"))
        felt
          .find("goal")
          ?.animate(
            { scale: ["0 2.2", "2.2", "2.2", "1"], translate: ["0 -5em", "0 -5em", "0 -5em", "0 0"] },
            1500,
          );
      if (frame.outcome?.winners.includes(frame.seat)) felt.celebrate();
      if (happened("goal") && frame.seat >= 0) await table.pause(1500);
      // Leave time to read an offer before its answer.
      if (happened("offer") && !frame.due.includes(frame.seat)) await table.pause(500);
    },
  };
}
