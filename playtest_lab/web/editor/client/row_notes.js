// Under a row: what is wrong with it, or the gap that bots met in it, each with sentences that mend it in one tap.

import { h } from "../../play/boards/dom.js";
import { icon } from "./icons.js";
import { ancestors, isHeading, isPlaceholder, outline } from "./outline.js";

const MOST_FIXES = 3;
const opened = new Set();

export function rowNotes(editor, row) {
  const { notes, host } = editor;
  const button = (words, onclick) => host.editable() && h("button.ed-fix", { type: "button", onclick }, words);
  const link = (words, onclick) => h("button.ed-link", { type: "button", onclick }, words);
  const fixes = ({ suggestions }) =>
    suggestions.slice(0, MOST_FIXES).map((sentence) => button(sentence, () => editor.fix(row.line, sentence)));

  function problemNote(problem) {
    // The button under an empty heading already says what to do.
    if (isHeading(row) && !row.children.length && problem.column > row.source.length - 1) return null;
    const text = host.text();
    const nearest = problem.suggestions.length ? [] : notes.nearest(row);
    const offered = [...fixes(problem), ...nearest.map((each) => button(each.sentence, () => editor.accept(each, text)))];
    return h(
      ".ed-note.bad",
      { role: "note", key: problem.text },
      h("p", icon("alert"), h("b", "Error. "), problem.text),
      offered.length > 0 && host.editable() && [h("p.ed-hint", "Did you mean:"), offered],
      host.editable() && link("Write this line again", () => editor.replace(row)),
    );
  }

  // Short at first, since a game that is half written has many.
  function gapNote(gap) {
    const [key, all] = [`${row.key} ${gap.what}`, fixes(gap)];
    const isWhole = opened.has(key) || all.length < 2;
    return h(
      ".ed-note.gap",
      { role: "note", key: gap.what },
      h("p", icon("gap"), h("b", "Gap. "), gap.text, all.some(Boolean) && " Tap to close it:"),
      isWhole ? all : all[0],
      h(
        ".ed-links",
        !isWhole && link("Other ways", () => (opened.add(key), editor.book.draw())),
        link("Watch it happen", () => gap.watch(editor.element)),
      ),
    );
  }

  function looseNote({ text, words, ...choice }) {
    const before = host.text();
    const end = outline(before).root.end;
    // Its edit is for the text that the server read.
    const mend = () => (words ? editor.add(end, 0, words) : notes.isCurrent() && editor.accept(choice, before));
    return h(".ed-note.loose", { role: "note", key: "loose" }, h("p", icon("gap"), text), button(choice.sentence ?? "Say what happens there", mend));
  }

  // While a block still waits for its lines, its gaps would only push them out of sight.
  const isOpen = (each) => (isPlaceholder(each) && editor.book.isNew(each.parent)) || each.children.some(isOpen);
  const gaps = notes.played(row)?.gaps ?? [];
  const isWaiting = gaps.length > 0 && !editor.book.isAskedFor(row) && isOpen(ancestors(row).at(-1) ?? row);
  const { problems, loose } = notes.of(row);
  return [problems.map(problemNote), loose && looseNote(loose), !isWaiting && gaps.map(gapNote)];
}
