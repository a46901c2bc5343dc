// A table on the unsaved draft. Its moves are kept only here, so it leaves nothing in the journal.

import { h, patch, range, wait } from "../../play/boards/dom.js";
import { framesAfter, framesOf } from "../../play/boards/replay.js";
import { createStage } from "../../play/boards/stage.js";
import { boardRoot, loadBoard } from "./draft_board.js";

const BOT_PACE = 500;
const RETRY_AFTER = 2000;
const RESTART_AFTER = 700;

/** The game starts when the panel first comes into sight. `onLine(line)` shows a line of the text. */
export function tryItPanel(host, { onLine } = {}) {
  const wanted = { with_bots: true, players: null };
  const [controls, news, place] = [h(".try-controls"), h(".try-news", { role: "status" }), h(".try-board")];
  const element = h("section.try-it", { "aria-label": "Try it" }, controls, news, place);
  const root = boardRoot(place);
  let game = null;
  let [tried, problem, attempt, inSight] = [null, null, 0, false];
  let timer;

  async function start() {
    const mine = ++attempt;
    const trial = { ...wanted, text: host.text(), seed: crypto.getRandomValues(new Uint32Array(1))[0] };
    tried = trial.text;
    try {
      const opening = await host.post("try", trial);
      if (opening.problem) throw Object.assign(new Error(opening.problem), { line: opening.line });
      const drawn = await loadBoard(opening);
      if (mine !== attempt) return;
      game?.end();
      [game, problem] = [createGame(host, root, trial, opening, drawn, draw), null];
    } catch (error) {
      if (mine !== attempt) return;
      problem = error;
    }
    draw();
  }

  function choose(label, value, options, onchange) {
    const items = options.map(([each, words]) => h("option", { value: each, selected: each === value }, words));
    const key = `${label} ${options.length}`;
    return h("select.ed-field", { key, "aria-label": label, "data-value": value, onchange }, items);
  }

  const restartWith = (name, read) => (event) => ((wanted[name] = read(event.target.value)), start());

  function draw() {
    const { seats, fewest, most, has_bots: hasBots, worded = [] } = game?.opening ?? {};
    const stale = game && game.text !== host.text() && !(problem && tried === host.text());
    const who = [
      ["bots", "Against bots"],
      ["mine", "All seats are mine"],
    ];
    const counts = game ? range(most - fewest + 1).map((n) => [fewest + n, `${fewest + n} players`]) : [];
    patch(
      controls,
      hasBots &&
        seats > 1 &&
        choose("Who plays", game.withBots ? "bots" : "mine", who, restartWith("with_bots", (it) => it === "bots")),
      counts.length > 1 && choose("Players", seats, counts, restartWith("players", Number)),
      game?.mine.length > 1 &&
        choose(
          "Whose cards to show",
          game.viewer,
          game.mine.map((seat) => [seat, `As seat ${seat + 1}`]),
          (event) => game.look(Number(event.target.value)),
        ),
      h(
        "button.ed-button",
        { key: "start", type: "button", class: stale && "primary", onclick: start },
        stale ? "Restart with the new rules" : game ? "New game" : "Start",
      ),
    );
    for (const select of controls.querySelectorAll("select")) select.value = select.dataset.value;
    patch(
      news,
      problem &&
        h(
          "p.try-problem",
          problem.line ? "These rules cannot be played yet. " : "",
          problem.message,
          problem.line &&
            onLine && [" ", h("button.margin-line", { onclick: () => onLine(problem.line) }, "Show the line")],
        ),
      game && game.text !== host.text() && h("p.margin-note", "This game still uses the rules from before the edit."),
      !game && !problem && h("p.margin-note", "Setting the table…"),
      worded.length > 0 && h("p.margin-note", "Bots and the table do not follow the rules in words."),
    );
  }

  // A game in which nobody has moved is not worth keeping.
  function follow() {
    clearTimeout(timer);
    if (inSight && tried !== host.text() && !game?.isBegun) timer = setTimeout(start, tried ? RESTART_AFTER : 0);
    draw();
  }

  const sight = new IntersectionObserver((entries) => follow((inSight = entries.at(-1).isIntersecting)));
  sight.observe(element);
  host.subscribe(follow);
  host.whenClosed(() => (sight.disconnect(), clearTimeout(timer), (attempt += 1), game?.end()));
  draw();
  return element;
}

function createGame(host, root, trial, opening, drawn, onChange) {
  const [steps, moves] = [[...opening.steps], []];
  const withBots = trial.with_bots && opening.has_bots;
  const mine = withBots ? [0] : range(opening.seats);
  const stage = createStage(root, { ...drawn, submit });
  let [shown, botDue, sending, ended] = [1, opening.bot_due, false, false];
  let showing = Promise.resolve();
  let newest;

  const game = {
    text: trial.text,
    opening,
    withBots,
    mine,
    viewer: 0,
    isBegun: false,
    look(seat) {
      const frames = framesOf(steps, seat);
      [game.viewer, shown, newest] = [seat, steps.length, frames.at(-1)];
      stage.jump(frames);
      onChange();
    },
    end: () => ((ended = true), stage.destroy()),
  };

  // The same moves give the same answer, so asking again after a lost connection is safe.
  async function exchange(move) {
    const answer = await host.post("try", { ...trial, moves, move });
    steps.push(...answer.steps);
    moves.push(...answer.moves);
    botDue = answer.bot_due;
  }

  async function submit(move) {
    if (sending || shown < steps.length) throw new Error("Wait for the last move to finish.");
    sending = true;
    try {
      await exchange([game.viewer, move]);
    } finally {
      sending = false;
    }
    game.isBegun = true;
    showing = showing.then(showNewSteps);
  }

  async function showNewSteps() {
    for (let pause = 0; !ended && (shown < steps.length || botDue); ) {
      if (shown === steps.length) {
        await askBots();
        continue;
      }
      await wait(pause);
      if (ended || shown === steps.length) continue;
      [newest] = framesAfter(newest, [steps[shown++]]);
      pause = withBots && newest.events.some((event) => event.text) ? BOT_PACE : 0;
      const drawing = stage.show(newest);
      if (shown < steps.length || botDue || !newest.due.includes(game.viewer)) await drawing;
    }
    const due = mine.filter((seat) => newest.due.includes(seat));
    if (ended || !due.length || due.includes(game.viewer)) return;
    await wait(BOT_PACE);
    if (!ended) game.look(due.find((seat) => seat > game.viewer) ?? due[0]);
  }

  async function askBots() {
    sending = true;
    try {
      await exchange(null);
      stage.notice("");
    } catch (error) {
      stage.notice(error.message);
      if (error.offline) await wait(RETRY_AFTER);
      else botDue = false;
    }
    sending = false;
  }

  const name = (seat) => (mine.includes(seat) ? `Seat ${seat + 1}` : `Bot ${seat + 1}`);
  stage.setPlayers(
    range(opening.seats).map((seat) => ({ name: name(seat), bot: !mine.includes(seat), sharesDevice: !withBots })),
  );
  newest = framesOf(steps, 0).at(-1);
  stage.jump([newest]);
  showing = showing.then(showNewSteps);
  return game;
}
