// After each edit, bots play the new rules. This asks for that run, and shares its result with all who watch.

import { openGapReplay } from "./gap_replay.js";

export { marginSummary } from "./margin_summary.js";

const ASK_AFTER = 150;
const CLOSER_AFTER = 1200;
const RETRY_AFTER = 2000;

const margins = new WeakMap();

/**
 * `onResult` gets `{status, text, message, lines, gaps}`, and the totals once the status is "played". Otherwise it
 * is "waiting", "errors", "no-bots", "preparing" or "offline". Returns a function that ends the watching.
 */
export function watchMargin(host, onResult) {
  return marginOf(host).watch(onResult);
}

export function marginOf(host) {
  if (!margins.has(host)) margins.set(host, createMargin(host));
  return margins.get(host);
}

function createMargin(host) {
  const watchers = new Set();
  let [text, bot, result] = [null, "random", null];
  let timer, running, unsubscribe;

  function publish(answer) {
    const about = { text, bot };
    const gaps = (answer.gaps ?? []).map((gap) => ({
      ...gap,
      watch: (near) => openGapReplay(host, near ?? margin.element, about, gap),
    }));
    const lines = {};
    for (const [line, count] of Object.entries(answer.lines ?? {}))
      lines[line] = { ...count, label: labelOf(count), gaps: [] };
    for (const gap of gaps) (lines[gap.line] ??= { runs: null, never: false, label: "", gaps: [] }).gaps.push(gap);
    result = { message: "", ...answer, ...about, lines, gaps };
    for (const watcher of [...watchers]) watcher(result);
  }

  function plan(milliseconds, closer = false) {
    clearTimeout(timer);
    running?.abort();
    timer = setTimeout(ask, milliseconds, closer);
  }

  async function ask(closer) {
    const { signal } = (running = new AbortController());
    let answer;
    try {
      answer = await host.post("check", { text, bot, closer }, signal);
    } catch (error) {
      answer = error.offline ? { status: "offline" } : { status: "errors", message: error.message };
    }
    if (signal.aborted || (closer && answer.status !== "played")) return;
    // The same person's other tab asked too.
    if (answer.status === "cancelled") return plan(RETRY_AFTER * Math.random());
    publish(answer);
    if (["offline", "preparing"].includes(answer.status)) plan(RETRY_AFTER);
    else if (answer.could_look_closer) plan(CLOSER_AFTER, true);
  }

  function start(milliseconds = ASK_AFTER) {
    text = host.text();
    publish({ status: "waiting" });
    plan(milliseconds);
  }

  const margin = {
    element: null, // Replays open in the same part of the page, which has the app's colors.
    useBot: (name) => ((bot = name), start(0)),
    watch(watcher) {
      if (!watchers.size) {
        let version = host.version();
        unsubscribe = host.subscribe(() => {
          if (host.text() !== text || host.version() !== version) start();
          version = host.version();
        });
        start(0);
      }
      watchers.add(watcher);
      watcher(result);
      return () => {
        watchers.delete(watcher);
        if (watchers.size) return;
        unsubscribe();
        clearTimeout(timer);
        running?.abort();
      };
    },
  };
  host.whenClosed(() => (clearTimeout(timer), running?.abort()));
  return margin;
}

function labelOf({ runs, never }) {
  if (!runs) return never ? "never ran" : "";
  if (never) return "a part never ran";
  if (runs < 0.2) return `1 in ${Number((1 / runs).toPrecision(2)).toLocaleString("en")} games`;
  return `${Number(runs.toPrecision(2)).toLocaleString("en")}× a game`;
}
