// The rulebook in a dialog, for screens too narrow to have it beside the board.

import { h } from "../boards/dom.js";
import { ruleList, showMarked } from "../boards/rulebook.js";
import { button } from "./panels.js";

/** `lines` are the kinds and texts that `read_rulebook` gives. A game with a live `rulebook` shows that. */
export function createRules(lines, rulebook) {
  const blocks = [];
  for (const [kind, text] of lines) {
    const list = { step: "OL", bullet: "UL" }[kind];
    if (list && blocks.at(-1)?.tagName !== list) blocks.push(h(list.toLowerCase()));
    if (list) blocks.at(-1).append(h("li", text));
    else blocks.push(h(kind === "heading" ? "h3" : "p", text));
  }
  const text = h(".table-rules", { tabindex: 0 });
  const dialog = h(
    "dialog.table-dialog",
    { "aria-label": "Rules" },
    text,
    button("Back to the game", () => dialog.close()),
  );

  function open() {
    const live = rulebook.rules();
    text.replaceChildren(...(live.length ? [ruleList(live, rulebook.marked())] : blocks));
    dialog.showModal();
    showMarked(text);
  }

  return { dialog, button: button("Rules", open, { class: "table-narrow-only" }) };
}
