// The same rulebook as plain text, for those who type faster than they tap.

import { h, patch } from "../../play/boards/dom.js";

export function createTextTab(editor) {
  const { host, notes } = editor;
  let shown = "";
  const box = h("textarea.ed-field.ed-text", {
    "aria-label": "The rulebook as text",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    wrap: "off",
    oninput: typed,
    onkeydown,
  });
  const problems = h("ul.ed-problems", { "aria-label": "Errors" });

  function typed() {
    const before = shown;
    shown = box.value;
    host.apply(shown, before, "typing");
  }

  // A new line starts at the margin of the one above, or further in after a colon.
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || box.readOnly) return;
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
    const margin = line.match(/^\s*/)[0] + (line.trimEnd().endsWith(":") ? "  " : "");
    event.preventDefault();
    box.setRangeText(`\n${margin}`, box.selectionStart, box.selectionEnd, "end");
    typed();
  }

  function adopt(text) {
    let same = 0;
    while (same < text.length && text[same] === shown[same]) same++;
    const follow = (at) => (at <= same ? at : Math.max(same, at + text.length - shown.length));
    const [start, end] = [follow(box.selectionStart), follow(box.selectionEnd)];
    box.value = shown = text;
    if (box.matches(":focus")) box.setSelectionRange(start, end);
  }

  function point({ line, column }) {
    const above = shown.split("\n").slice(0, line - 1);
    const at = above.reduce((sum, each) => sum + each.length + 1, 0) + column - 1;
    box.focus();
    box.setSelectionRange(at, at + (shown.slice(at).match(/^\S*/)?.[0].length ?? 0));
    box.scrollTop = (box.scrollHeight * (line - 4)) / shown.split("\n").length;
  }

  function draw() {
    if (host.text() !== shown) adopt(host.text());
    box.readOnly = !host.editable();
    const item = (problem) =>
      h("li.ed-note.bad", h("p", h("button.ed-link", { type: "button", onclick: () => point(problem) }, `Line ${problem.line}`), " ", problem.text));
    patch(problems, notes.page().problems.map(item));
  }

  return { element: h("div", box, problems), draw };
}
