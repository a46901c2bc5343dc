// What can be done with a whole line: move it, nest it, replace it, switch it off or delete it.

import { h } from "../../play/boards/dom.js";
import { icon } from "./icons.js";
import * as lines from "./outline.js";
import { failure, form } from "./sheet.js";

/** By name. One that this row does not allow has no `run`. Keys and the sheet share them. */
export function lineActions(editor, row) {
  const { host, notes, book } = editor;
  const [text, note] = [row.text, notes.of(row)];
  const holds = (each) => notes.of(each).holds ?? "sentence";
  const [above, below] = [lines.neighbor(row, -1), lines.neighbor(row, 1)];
  const canHold = above && !above.isOff && (lines.isHeading(above) || notes.of(above).opens);
  const isOff = lines.isSwitchedOff(row);
  const isSentence = !row.label && !row.isComment && !row.isOff && !note.drawing;

  const change = (said, make, past) => () => {
    // A move past a line that is folded away would seem to do nothing.
    if (past?.line && book.isHidden(past)) book.showAll();
    editor.change(make(), text, `${said}: ${lines.shownWords(row)}`);
  };
  async function openBlock() {
    if (note.opens) return editor.add(row.line, row.line, "", text);
    editor.accept(await host.ask("open_block", { line: row.line }, text), text);
    editor.add(row.line + 1, row.line);
  }
  const action = (label, isAllowed, run) => ({ label, run: isAllowed && host.editable() ? run : null });

  return {
    up: action("Move up", above, change("Moved up", () => lines.moved(text, row, -1), above)),
    down: action("Move down", below, change("Moved down", () => lines.moved(text, row, 1), below)),
    nest: action("Into the block above", canHold, change("Moved in", () => lines.nested(text, row), above)),
    unnest: action("Out of this block", row.parent.line && !row.parent.isOff, change("Moved out", () => lines.unnested(text, row, holds), row.parent)),
    replace: action("Replace", isSentence || row.label === "in words", () => editor.replace(row)),
    type: action("Type it", !row.isOff, () => editor.type(row)),
    under: action("Add a line under it", note.opens || note.inline, () => openBlock().catch(editor.warn)),
    copy: action("Make a copy", row.label !== "game", change("Copied", () => lines.copied(text, row))),
    switch: action(
      isOff ? "Switch on" : "Switch off",
      isSentence || isOff || row.label === "in words",
      change(isOff ? "Switched on" : "Switched off", () => lines.switched(text, row, holds)),
    ),
    remove: action(row.children.length ? "Delete it and its lines" : "Delete", true, change("Deleted", () => lines.removed(text, row, holds))),
  };
}

const MOVES = ["up", "down", "nest", "unnest"];

export function openLineSheet(editor, row) {
  const screen = editor.sheet.open({ title: "Move or change this line", anchor: editor.book.anchor(row.line) });
  const button = ([name, { label, run }]) =>
    (run || MOVES.includes(name)) &&
    h("button.ed-action", { type: "button", class: name, disabled: !run, onclick: run }, icon(name), label);
  screen.draw(h("p.ed-quote", lines.shownWords(row)), h(".ed-actions", Object.entries(lineActions(editor, row)).map(button)));
}

const TITLES = { game: "The game's name", goal: "The goal", by: "Who made it", "in words": "A rule in words" };

export function openTypeSheet(editor, row) {
  const { text } = row;
  const title = TITLES[row.label] ?? "Type this line";
  const screen = editor.sheet.open({ title, anchor: editor.book.anchor(row.line) });
  const value = lines.freeWords(row);
  const label = row.words.slice(0, row.words.length - value.length).trim();

  function onSubmit(words) {
    if (!words) throw new Error("Type something, or delete the line from its menu.");
    if (label && /(^|\s)#(?!\d)/.test(words)) throw new Error("Leave out the # sign. It hides the words after it.");
    const written = label ? `${label} ${words}` : words;
    editor.change(lines.retyped(text, row, written), text, `Changed to: ${words}`);
  }
  const toSentence = { type: "button", key: "find", onclick: () => editor.replace(row) };
  const draw = (error) =>
    screen.draw(
      form({ label: title, value, button: "Done", isLong: row.label !== "game", length: 2000, onSubmit, onError: draw }),
      failure(error),
      row.label === "in words" && h("button.ed-link", toSentence, "Find a sentence that bots can play"),
    );
  draw();
  screen.focus(".ed-field", true);
}
