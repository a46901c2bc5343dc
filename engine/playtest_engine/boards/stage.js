// What every game shares: the status line, the log, announcements, focus, and the queue of frames.

import { h, patch, reducedMotion, wait } from "./dom.js";
import { keepFocusIn } from "./focus.js";
import { createRulebook } from "./rulebook.js";
import { dated } from "./tabletop/free_wire.js";
import { statusOf, withNames } from "./words.js";

const LOG_LINES = 300;
// With more frames than this waiting, the board catches up without animating.
const BACKLOG = 12;
const NOTICE_MILLISECONDS = 7000;

/**
 * `board` is a game's module, and `css` the text of stage.css followed by the board's own.
 * Without `submit`, the board can only be watched. `reactions` is `{isPassing(), pass(on)}`, where a server
 * passes on reactions for this seat. `worded` are rules in words that the game itself does not hold.
 */
export function createStage(root, { board: module, css = "", submit, hint, load, reactions, worded = [] }) {
  const status = h(".stage-status");
  const toolbar = h(".stage-toolbar");
  const noticeBox = h(".stage-notice", { role: "alert" });
  const surface = h(".stage-board", { tabindex: -1, role: "group", "aria-label": "Game board" });
  const lines = h("ol");
  const log = h(
    ".stage-log",
    { tabindex: 0, role: "group", "aria-label": "What happened, newest first", onkeydown: stepThroughLog },
    lines,
  );
  const rulebook = createRulebook();
  const side = h(".stage-extras");
  const live = h(".sr-only", { "aria-live": "polite" });
  const element = h(
    ".stage",
    h("style", css),
    h(".stage-top", status, toolbar),
    h(
      ".stage-body",
      h(".stage-main", surface, noticeBox),
      h(".stage-side", h(".stage-history", h(".stage-heading", "What happened"), log), rulebook.element, side),
    ),
    live,
  );
  root.append(element);

  let frame = null;
  let queue = Promise.resolve();
  let waiting = 0;
  let era = 0; // A jump starts a new era, and frames queued before it are dropped.
  let hurried = false;
  const pauses = new Set();
  let told = new Set();
  let noticeTimer;
  let lastStatus = "";

  const table = {
    players: [],
    interactive: Boolean(submit),
    submit: (move) => reported(() => submit(dated(frame, move))),
    hint: hint && (() => reported(hint)),
    load: load && ((text) => load(text)),
    reactions,
    worded,
    rulebook,
    announce,
    notice,
    /** A seat's name, or "You". */
    name: (seat) => (seat === frame?.seat ? "You" : (table.players[seat]?.name ?? `Seat ${seat + 1}`)),
    /** An event's text with its seats named. */
    words: (text) =>
      withNames(
        text,
        table.players.map((player) => player.name),
        frame?.seat,
      ),
    /** Tell one of this frame's events now, in step with its animation, rather than afterwards. */
    narrate(event) {
      if (!event.text) return;
      tell(frame.events.slice(0, frame.events.indexOf(event) + 1));
      if (lineOf(event)) rulebook.mark([lineOf(event)]);
      drawStatus({ mood: "telling", headline: "", detail: table.words(event.text) });
    },
    /** A beat of an animation. A tap on the board, Escape or a jump cuts it short. */
    pause: (milliseconds) =>
      new Promise((end) => {
        if (hurried) return end();
        pauses.add(end);
        return wait(milliseconds).then(() => (pauses.delete(end), end()));
      }),
  };
  const board = module.createBoard(surface, table);
  const focus = keepFocusIn(surface, () => !("busy" in element.dataset) && frame?.due.includes(frame.seat));

  // Streamlit and Jupyter both have one-key shortcuts.
  for (const type of ["keydown", "keyup", "keypress"])
    element.addEventListener(type, (event) => event.stopPropagation());
  // Not on pointerdown: the same tap would then land on a card that has just become playable.
  surface.addEventListener("click", hurry);
  surface.addEventListener("keydown", (event) => event.key === "Escape" && hurry());

  function hurry() {
    hurried = true;
    for (const end of pauses) end();
  }

  async function reported(request) {
    notice("");
    try {
      return await request();
    } catch (refusal) {
      notice(refusal?.message ?? String(refusal));
      throw refusal;
    }
  }

  function notice(text) {
    clearTimeout(noticeTimer);
    noticeBox.textContent = text;
    if (text) noticeTimer = setTimeout(notice, NOTICE_MILLISECONDS, "");
  }

  function announce(text) {
    live.append(h("p", text));
    while (live.childElementCount > 12) live.firstChild.remove();
  }

  function useRules() {
    rulebook.use(board.rulesOf?.(frame) ?? []);
    element.querySelector(".stage-body").classList.toggle("with-rules", !rulebook.element.hidden);
  }

  // In a game with a rulebook, an event's first number is the line of the sentence behind it.
  const lineOf = (event) => (rulebook.textOf(event.numbers[0]) ? event.numbers[0] : 0);

  function logLine(event, n) {
    const mine = event.seat >= 0 && event.seat === frame.seat;
    const [text, line] = [table.words(event.text), lineOf(event)];
    const link = { type: "button", tabindex: -1, title: "Show the rule", onclick: () => showRule(line) };
    return h("li", { class: mine && "mine", "data-move": n }, line ? h("button", link, text) : text);
  }

  function showRule(line) {
    rulebook.mark([line]);
    rulebook.element.scrollIntoView({ block: "nearest" });
    announce(`The rule: ${rulebook.textOf(line)}`);
  }

  // The log is one stop for the Tab key, and the arrows lead through its lines.
  function stepThroughLog(event) {
    const links = [...lines.querySelectorAll("button")];
    const next = links[links.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  function tell(events) {
    for (const event of events) {
      if (!event.text || told.has(event)) continue;
      told.add(event);
      lines.prepend(logLine(event, frame.n));
      announce(table.words(event.text));
    }
    while (lines.childElementCount > LOG_LINES) lines.lastChild.remove();
  }

  function drawStatus({ mood, headline, detail }) {
    status.dataset.mood = mood;
    patch(status, headline && h("strong", headline), " ", detail && h("span", detail));
  }

  function settleStatus() {
    const now = statusOf({ ...frame, prompt: table.words(frame.prompt) }, table.players, table.interactive);
    drawStatus(now);
    const spoken = `${now.headline}. ${now.detail}`;
    if (now.mood !== "waiting" && spoken !== lastStatus) announce(spoken);
    lastStatus = spoken;
  }

  async function present(next, animate) {
    [frame, hurried] = [next, !animate];
    element.dataset.busy = "";
    useRules();
    try {
      await board.show(next, { animate });
    } catch (fault) {
      notice("The board could not draw this position. The log still follows the game.");
      reportError(fault);
    }
    tell(next.events);
    settleStatus();
    element.dataset.move = next.n;
    delete element.dataset.busy;
    focus.restore();
  }

  function enqueue(job) {
    const mine = era;
    waiting += 1;
    queue = queue.then(() => {
      waiting -= 1;
      return mine === era ? job() : undefined;
    });
    return queue;
  }

  /** Draw the same frame again, after something beside it has changed. */
  const refresh = () => enqueue(() => frame && present({ ...frame, events: [] }, false));

  return {
    toolbar,
    side,
    notice,
    rulebook,
    refresh,
    setPlayers(players) {
      table.players = players;
      refresh();
    },
    /** Resolves once the frame has been shown. */
    show(next) {
      if (waiting > BACKLOG) hurry();
      return enqueue(() => {
        told = new Set();
        return present(next, waiting <= BACKLOG && !document.hidden && !reducedMotion());
      });
    },
    /** Go straight to the last of `frames`, and write the log from all of them. */
    jump(frames) {
      era += 1;
      hurry();
      return enqueue(() => {
        if (!frames.length) return undefined;
        frame = frames.at(-1);
        useRules();
        const history = frames.flatMap(({ events, n }) =>
          events.filter(({ text }) => text).map((event) => [event, n]),
        );
        lines.replaceChildren(
          ...history
            .slice(-LOG_LINES)
            .reverse()
            .map((pair) => logLine(...pair)),
        );
        told = new Set(frame.events);
        live.replaceChildren();
        board.recall?.(frames);
        return present(frame, false);
      });
    },
    destroy() {
      era += 1;
      hurry();
      clearTimeout(noticeTimer);
      focus.stop();
      board.destroy?.();
      element.remove();
    },
  };
}
