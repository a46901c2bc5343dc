// A replay, with what the lab adds to it: the talk, logging a bug, and "What if".

import { h } from "../boards/dom.js";
import { createReplay } from "../boards/replay.js";
import { createBugForm } from "./bugs.js";
import { button } from "./panels.js";
import { fetchSteps } from "./parts.js";
import { createRules } from "./rules.js";
import { newKey } from "./storage.js";
import { createTalk } from "./talk.js";

// Safari refuses an address that changes ten times a second.
const ADDRESS_MILLISECONDS = 200;

export function createReplayer(root, { page, board, css }) {
  const { replay: game, talk: lines, why_no_branch: whyNoBranch, own_seats: own, bug_about: about } = page.data;
  const last = game.count - 1;
  const { rulebook } = page.data;
  const talk = createTalk(0);
  const seat = h(
    "select",
    game.players.map(({ name }, at) => h("option", { value: at, selected: at === own[0] }, name)),
  );
  // With the key, asking twice for one move and seat makes one game.
  const key = newKey();
  const whatIf = button("What if?", () => page.ask({ move, seat: Number(seat.value), key }), { class: "primary" });
  const explanation = h("p.table-note");
  const { pathname } = location;
  let move, addressTimer;

  /** So that a reload, or a copied link, opens at this move. */
  function putMoveInAddress() {
    const address = new URL(location);
    address.searchParams.set("move", move);
    if (address.pathname === pathname) history.replaceState(history.state, "", address);
  }

  function onMove(now) {
    clearTimeout(addressTimer);
    if (move !== undefined) addressTimer = setTimeout(putMoveInAddress, ADDRESS_MILLISECONDS);
    move = now;
    talk.upTo(now);
    whatIf.disabled = now === last;
    explanation.textContent =
      now === last
        ? "Step back to try something else."
        : `Play on from move ${now}${game.players.length > 1 && game.has_bots ? " against bots" : ""}. It is marked as a branch.`;
  }

  const loadSteps = (viewer, first) => fetchSteps(page, viewer, first, (words) => replay.notice(words));
  const replay = createReplay(root, { board, css, ...game, loadSteps, onMove });
  const rules = createRules(rulebook, replay.rulebook);
  const bugs = about && createBugForm(page, () => move, replay.rulebook);
  const element = root.querySelector(".stage");
  onMove(Math.max(0, Math.min(last, game.at)));
  talk.setPlayers(game.players.map(({ name }) => name));
  talk.add(lines);
  talk.element.hidden = !lines.length;
  replay.side.append(talk.element);
  const row = h(".table-row.table-replay-tools", bugs && bugs.button, rulebook.length > 0 && rules.button);
  element.append(rules.dialog);
  if (whyNoBranch) row.append(h("p.table-note", whyNoBranch));
  else row.append(whatIf, game.players.length > 1 ? h("label.table-field", "as", seat) : "", explanation);
  element.querySelector(".stage-main").append(row);
  if (bugs) {
    row.after(bugs.receipt);
    element.append(bugs.dialog);
  }

  return {
    destroy() {
      clearTimeout(addressTimer);
      bugs?.destroy();
      replay.destroy();
    },
  };
}
