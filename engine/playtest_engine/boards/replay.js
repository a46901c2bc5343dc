// A stored game on the stage: step, scrub, play, and choose whose eyes to see it through.

import { h, patch, s, wait } from "./dom.js";
import { createStage } from "./stage.js";

const BEAT_MILLISECONDS = 650;
const MOVES_AHEAD = 100; // The next part is fetched this early, so that playback does not pause.
const ICONS = {
  first: "M5 5h3v14H5zM20 5v14L9 12z",
  back: "M15.5 4 17.6 6.1 11.7 12 17.6 17.9 15.5 20 7.5 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M8.5 4 6.4 6.1 12.3 12 6.4 17.9 8.5 20 16.5 12z",
  last: "M16 5h3v14h-3zM4 5v14l11-7z",
};

/** What `viewer` sees after each step. The twin of `recording.frames`. */
export function framesOf(steps, viewer) {
  let frame = { n: -1 };
  return steps.map((step) => {
    for (const [path, value] of step.changes[viewer]) frame = changed(frame, path, value);
    const events = step.events
      .filter((event) => event.viewers.includes(viewer))
      .map(({ viewers, ...event }) => event);
    return (frame = { ...frame, n: frame.n + 1, seat: viewer, events });
  });
}

/** The frames that `steps` make after `frame`. */
export function framesAfter(frame, steps) {
  const resumed = { changes: { [frame.seat]: [[[], { ...frame, n: frame.n - 1 }]] }, events: [] };
  return framesOf([resumed, ...steps], frame.seat).slice(1);
}

function changed(whole, [key, ...rest], value) {
  if (key === undefined) return value;
  const part = changed(whole[key], rest, value);
  return Array.isArray(whole)
    ? whole.map((each, at) => (at === key ? part : each))
    : { ...whole, [key]: part };
}

/**
 * `viewers` are the seats on offer, with -1 for the public view and -2 for everything; the first is shown.
 * Give all `steps`, or their `count` and `loadSteps(viewer, first)`, which promises some from `first` on.
 */
export function createReplay(root, options) {
  const { board, css, steps = [], count = steps.length, loadSteps, viewers, players, at = 0, onMove } = options;
  const stage = createStage(root, { board, css });
  const last = count - 1;
  let viewer = viewers[0];
  let frames = framesOf(steps, viewer);
  let now = within(at);
  let run = null; // A token for the playback under way.
  let loading = null; // The frames that are being added to.
  let gone = false;

  function within(move) {
    return Math.max(0, Math.min(last, Math.trunc(Number(move)) || 0));
  }

  function go(move) {
    const before = now;
    now = within(move);
    if (now === before) return undefined;
    drawControls();
    onMove?.(now);
    load();
    return now === before + 1 && frames[now] ? stage.show(frames[now]) : jump();
  }

  const jump = () => frames[now] && stage.jump(frames.slice(0, now + 1));

  async function load() {
    if (loading === frames) return;
    const mine = (loading = frames);
    try {
      while (!gone && mine === frames && mine.length <= Math.min(last, now + MOVES_AHEAD)) {
        const part = await loadSteps(viewer, mine.length);
        if (gone || mine !== frames || !part.length) break;
        const waiting = !mine[now];
        mine.push(...(mine.length ? framesAfter(mine.at(-1), part) : framesOf(part, viewer)));
        stage.notice("");
        if (waiting) jump();
        drawControls();
      }
    } catch (refusal) {
      run = null;
      stage.notice(refusal.message);
    }
    if (loading === mine) loading = null;
  }

  function step(move) {
    run = null;
    // Someone stepping quickly should not wait for the animations behind them.
    if (within(move) === now + 1) jump();
    go(move);
    drawControls();
  }

  async function togglePlay() {
    const mine = (run = run ? null : {});
    if (mine && now === last) go(0);
    drawControls();
    while (mine && run === mine && now < last) {
      const next = frames[now + 1];
      const beat = wait(next?.events.some((event) => event.text) ? BEAT_MILLISECONDS : 150);
      await Promise.all([next ? go(now + 1) : load(), beat]);
    }
    if (run === mine) run = null;
    drawControls();
  }

  function choose(event) {
    viewer = Number(event.target.value);
    frames = framesOf(steps, viewer);
    jump();
    drawControls();
    load();
  }

  const viewerName = (each) =>
    ({ "-1": "A spectator", "-2": "Everything shown" })[each] ?? players[each]?.name ?? `Seat ${each + 1}`;

  const button = (key, icon, label, onclick, off = false) =>
    h(
      "button.stage-button",
      { key, type: "button", "aria-label": label, title: label, "aria-disabled": off, onclick },
      s("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: ICONS[icon] })),
    );

  const controls = h(".replay", { role: "group", "aria-label": "Replay" });
  stage.toolbar.append(controls);

  function drawControls() {
    patch(
      controls,
      h(
        ".replay-buttons",
        button("first", "first", "First move", () => step(0), now === 0),
        button("back", "back", "Previous move", () => step(now - 1), now === 0),
        button("play", run ? "pause" : "play", run ? "Pause" : "Play", togglePlay),
        button("next", "next", "Next move", () => step(now + 1), now === last),
        button("last", "last", "Last move", () => step(last), now === last),
      ),
      h(
        "span.replay-count",
        frames[now] ? `Move ${now} of ${last}` : `Loading… ${Math.floor((100 * frames.length) / (now + 1))}%`,
      ),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        "aria-label": "Move",
        oninput: (event) => step(event.target.value),
      }),
      viewers.length > 1 &&
        h(
          "label",
          "Seen as ",
          h(
            "select",
            { onchange: choose },
            viewers.map((each) => h("option", { value: each }, viewerName(each))),
          ),
        ),
    );
    controls.querySelector("input").value = now;
  }

  stage.setPlayers(players);
  jump();
  drawControls();
  load();
  return {
    toolbar: stage.toolbar,
    side: stage.side,
    notice: stage.notice,
    rulebook: stage.rulebook,
    destroy() {
      [run, gone] = [null, true];
      stage.destroy();
    },
  };
}
