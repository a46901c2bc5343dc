// A game in which bots met a gap, in a dialog over the editor.

import { h } from "../../play/boards/dom.js";
import { createReplay } from "../../play/boards/replay.js";
import { boardRoot, loadBoard } from "./draft_board.js";

export async function openGapReplay(host, near, { text, bot }, gap) {
  const note = h("p.margin-note", { role: "status" }, "Loading the game…");
  const place = h("div");
  const close = h("button.ed-button", { type: "button", onclick: () => dialog.close() }, "Close");
  const dialog = h(
    "dialog.gap-replay",
    { "aria-label": "A game that met this gap", onkeydown: (event) => event.stopPropagation() },
    h("header", h("p", h("b", "Gap. "), gap.text), close),
    note,
    place,
  );
  let replay;
  dialog.onclose = () => (replay?.destroy(), dialog.remove());
  // Inside the editor, for its colors, but not inside `near`, which may be on a tab that is hidden.
  (near.closest(".ed") ?? document.body).append(dialog);
  dialog.showModal();
  try {
    const game = await host.post("replay", { text, bot, game: gap.game, line: gap.line, what: gap.what });
    const drawn = await loadBoard(game);
    if (!dialog.open) return;
    replay = createReplay(boardRoot(place), { ...game, ...drawn });
    note.textContent = `It happens at move ${game.at}.${game.is_part ? " This is only the part of the game around it." : ""}`;
  } catch (error) {
    note.textContent = error.message;
  }
}
