// The stage for a `LocalTable`, which answers each move with all the frames up to the person's next one.

import { h, wait } from "./dom.js";
import { createStage } from "./stage.js";

const SLOW_MILLISECONDS = 8000;

/** `ask(request)` resolves to what `LocalTable.answer` returns. `pace` is a bot's thinking time in milliseconds. */
export async function createLocalTable(root, { board, css, ask, pace = 500 }) {
  let requests = Promise.resolve();
  let showing = Promise.resolve();
  let game = 0;
  let stage = null;

  function request(message) {
    const answer = requests.then(() => ask(message));
    // A busy kernel still makes the move in the end, so this waits rather than giving up.
    const slow = setTimeout(
      () => stage?.notice("Waiting for Python. Is another cell still running?"),
      SLOW_MILLISECONDS,
    );
    requests = answer.catch(() => {}).then(() => clearTimeout(slow));
    return answer.then((reply) => (reply.error ? Promise.reject(new Error(reply.error)) : reply));
  }

  function showInTurn(frames) {
    const mine = game;
    frames.forEach((frame, at) => {
      showing = showing.then(async () => {
        if (at && mine === game && frames[at - 1].events.some((event) => event.text)) await wait(pace);
        if (mine === game) await stage.show(frame);
      });
    });
  }

  // At a free table the person changes seats, and the whole game is then sent as the new seat sees it.
  const showReply = (reply) => (reply.players ? begin(reply) : showInTurn(reply.frames));

  function begin({ players, frames }) {
    game += 1;
    stage.setPlayers(players);
    return stage.jump(frames);
  }

  const opening = await request({ type: "open" });
  const seated = opening.frames[0].seat >= 0;
  stage = createStage(root, {
    board,
    css,
    submit: seated ? async (move) => showReply(await request({ type: "play", move })) : undefined,
    hint: seated && opening.has_bots ? async () => (await request({ type: "hint" })).move : undefined,
    load: opening.has_positions
      ? async (position) => begin(await request({ type: "load", position }))
      : undefined,
  });
  const again = () => request({ type: "again" }).then(begin, (refusal) => stage.notice(refusal.message));
  stage.toolbar.append(h("button.stage-button", { type: "button", onclick: again }, "New game"));
  await begin(opening);
  return {
    destroy() {
      game += 1;
      stage.destroy();
    },
  };
}
