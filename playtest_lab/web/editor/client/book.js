// The rulebook as a page: rows of words to tap, with what is folded away, wrong or found by bots beside them.

import { h, patch, plural, reducedMotion } from "../../play/boards/dom.js";
import { icon } from "./icons.js";
import * as lines from "./outline.js";
import { rowNotes } from "./row_notes.js";
import { sentenceWords } from "./sentence.js";

const LABELS = { by: "By", goal: "Goal", note: "Note", ruling: "Ruling", "in words": "In words" };
const MORE = { card: "Add cards", option: "Add an option" };
const KEYS =
  "Arrow keys move between words and lines. Enter changes a word. Plus adds a sentence below. " +
  "Delete removes the line. Alt with an arrow key moves it.";

function scrollerOf(node) {
  const outer = node.parentElement ?? node.getRootNode().host;
  return outer && (/auto|scroll/.test(getComputedStyle(outer).overflowY) ? outer : scrollerOf(outer));
}

/** `editor` has the `host`, the `notes` and what a tap does. */
export function createBook(editor) {
  const { host, notes } = editor;
  const element = h(".ed-book", { role: "group", "aria-label": "Rulebook", "aria-description": KEYS, onkeydown });
  const unfolded = new Set();
  const base = new Set(editor.baseText.split("\n").map((line) => line.trim()));
  let [showsAll, lit, cursor, hidden] = [false, null, { line: 0, at: 0 }, 0];
  let askedFor = null;
  let tree = lines.outline("");

  const isNew = (row) => !base.has(row.words);
  const isWanted = (row) =>
    row.key === lit || notes.of(row).problems.length > 0 || row.children.some(isWanted);
  const hasNews = (row) => isNew(row) || row.children.some(hasNews);

  function item(row) {
    const note = notes.of(row);
    const isFolded = note.folded && !unfolded.has(row.words) && !row.children.some(isWanted);
    if (!showsAll && (note.idle || note.small) && !isWanted(row) && !hasNews(row)) {
      hidden += row.end - row.line + 1;
      return [];
    }
    if (!showsAll && note.settled && !note.idle && !isNew(row) && row.key !== lit && !note.problems.length) {
      hidden += 1;
      return row.children.map(item);
    }
    const isBlock = lines.isHeading(row) && !row.isOff && !note.idle;
    const isTop = row.parent === tree.root;
    const wantsMore = isBlock && (isTop || !row.children.length || note.holds in MORE) && !row.children.some(lines.isPlaceholder);
    const under = [row.children.map(item), wantsMore && host.editable() && addButton(row)];
    return h(
      "li",
      { key: row.key, class: [isTop && row.children.length > 0 && "ed-section", isFolded && "folded"] },
      rowOf(row, note, isFolded),
      rowNotes(editor, row),
      !isFolded && (row.children.length > 0 || wantsMore) && h("ul", under),
    );
  }

  function addButton(row) {
    const name = row.words.replace(/:.*$/, "");
    const words = row.parent === tree.root && name.length < 24 ? `Add to ${name}` : (MORE[notes.of(row).holds] ?? "Add here");
    const properties = { type: "button", "data-stop": true, onclick: () => editor.add(row.end, row.line) };
    return h("li.ed-row", { key: "add" }, h("button.ed-add", properties, icon("plus"), words));
  }

  function rowOf(row, note, isFolded) {
    const found = notes.played(row);
    const isOff = lines.isSwitchedOff(row) || note.off;
    const tag = lines.isSwitchedOff(row) && !row.parent.isOff ? "off" : note.idle && !row.children.length && "not in force";
    const classes = [
      row.label === "game" && "title",
      row.label && "free",
      (isOff || note.idle) && "idle",
      row.isOff && "off",
      note.drawing && "plain",
      row.isComment && "remark",
      isNew(row) && "new",
      row.key === lit && "lit",
    ];
    const stop = (selector, label, onclick, shape) =>
      host.editable() && h(selector, { type: "button", "aria-label": label, "data-stop": true, onclick }, icon(shape));
    const words = lines.shownWords(row);
    return h(
      ".ed-row",
      { "data-line": row.line, class: classes },
      h(
        "p.ed-words",
        note.folded ? foldButton(row, isFolded) : wordsOf(row, note),
        tag && h("span.ed-tag", tag),
        note.table && row.parent.line > 0 && !notes.of(row.parent).table && tableButton(row),
      ),
      found?.label && h("span.ed-count", { class: found.never && "never" }, found.label),
      stop("button.ed-handle", `Move or change the line: ${words}`, () => editor.lineMenu(row), "more"),
      !row.isOff && !note.drawing && stop("button.ed-gap", `Add a sentence after: ${words}`, () => addAfter(row, isFolded), "plus"),
    );
  }

  function wordsOf(row, note) {
    const whole = (selector, onclick, ...words) =>
      host.editable() ? h(selector, { type: "button", "data-stop": true, onclick }, words) : h("span", words);
    if (row.isOff) return whole("button.ed-phrase", () => editor.lineMenu(row), lines.shownWords(row));
    if (row.label || row.parent.label || row.isComment || (note.drawing && !note.marks?.length)) {
      const label = LABELS[row.label] && h("span.ed-label", LABELS[row.label]);
      return [label, " ", whole("button.ed-phrase", () => editor.type(row), (row.isComment ? row.words.replace(/^#\s*/, "") : lines.freeWords(row)) || "…")];
    }
    if (!host.editable()) return row.words;
    if (lines.isPlaceholder(row))
      return [h("span.ed-nothing", row.words), whole("button.ed-add.first", () => editor.add(row.line, row.parent.line), icon("plus"), "Add what happens")];
    const onTap = (column, blank) => editor.word(row, column, blank);
    return sentenceWords(row, { ...note, blanks: notes.blanks(row), onTap });
  }

  function foldButton(row, isFolded) {
    const onclick = () => {
      if (isFolded) unfolded.add(row.words);
      else [lit] = [null, unfolded.delete(row.words)];
      draw();
    };
    const properties = { type: "button", "aria-expanded": !isFolded, "data-stop": true, onclick };
    const count = isFolded && h("span.ed-tag", plural(row.children.length, "line"));
    return h("button.ed-fold", properties, icon("fold"), row.words.replace(/:$/, ""), count);
  }

  function tableButton(row) {
    const words = /\b(deck|cards?)\b/i.test(row.words) ? "Open the table of cards" : "Paint it";
    return h("button.ed-link", { type: "button", "data-stop": true, onclick: () => editor.showPieces(row.line) }, words);
  }

  function addAfter(row, isFolded) {
    if (lines.isHeading(row) && !isFolded) editor.add(row.line, row.line);
    else editor.add(row.end, row.parent.line);
  }

  function draw() {
    tree = lines.outline(host.text());
    hidden = 0;
    const items = tree.root.children.map(item);
    const toggle = { key: "all", type: "button", "aria-expanded": showsAll, onclick: () => ((showsAll = !showsAll), draw()) };
    const add = { key: "add", type: "button", onclick: () => editor.add(tree.root.end, 0) };
    const isTypingAbove = editor.element.querySelector(".ed-own:focus-within");
    const held = element.querySelector(":focus")?.closest(".ed-row") ?? (isTypingAbove ? null : element.querySelector(".lit"));
    const top = held?.getBoundingClientRect().top;
    const errorOfLit = () => element.querySelector(".lit + .ed-note.bad");
    const hadError = errorOfLit();
    element.classList.toggle("waiting", notes.result().status === "waiting");
    patch(
      element,
      h("ul", items),
      host.editable() && h("button.ed-add.last", add, icon("plus"), "Add a rule or a new part"),
      (hidden > 0 || showsAll) &&
        h("button.ed-link", toggle, showsAll ? "Show only the rules in force" : `Show ${plural(hidden, "more line")}, for other settings`),
    );
    // Notes come and go as bots play. The line being worked on must not move from under a finger.
    if (held?.isConnected && top > 0 && top < innerHeight) scrollerOf(element)?.scrollBy(0, held.getBoundingClientRect().top - top);
    // The line that was just written may be the last in sight, with its error below the screen.
    if (!hadError && top > 0 && top < innerHeight) errorOfLit()?.scrollIntoView({ block: "nearest" });
    const current = stopAt(cursor);
    for (const each of element.querySelectorAll("[data-stop]")) each.tabIndex = each === current ? 0 : -1;
  }

  const rowElements = () => [...element.querySelectorAll(".ed-row")];
  const stopsIn = (row) => [...(row?.querySelectorAll("[data-stop]") ?? [])];
  const elementOf = (line) => rowElements().findLast((each) => Number(each.dataset.line) <= line) ?? rowElements()[0];

  function stopAt({ line, at }) {
    const stops = stopsIn(elementOf(line));
    return stops[Math.min(at, stops.length - 1)];
  }

  element.addEventListener("focusin", ({ target }) => {
    if (!target.matches("[data-stop]")) return;
    const row = target.closest(".ed-row");
    if (row.dataset.line) cursor = { line: Number(row.dataset.line), at: stopsIn(row).indexOf(target) };
    for (const each of element.querySelectorAll('[data-stop][tabindex="0"]')) each.tabIndex = -1;
    target.tabIndex = 0;
  });

  function onkeydown(event) {
    const here = event.target.closest(".ed-row");
    if (!here || event.ctrlKey || event.metaKey) return;
    const [row, rows, all] = [tree.at(Number(here.dataset.line)), rowElements(), stopsIn(element)];
    const focusRow = (step) => stopsIn(rows[rows.indexOf(here) + step])[0]?.focus();
    const moves = { ArrowUp: "up", ArrowDown: "down", ArrowRight: "nest", ArrowLeft: "unnest" };
    const actions = {
      ArrowUp: () => focusRow(-1),
      ArrowDown: () => focusRow(1),
      ArrowLeft: () => all[all.indexOf(event.target) - 1]?.focus(),
      ArrowRight: () => all[all.indexOf(event.target) + 1]?.focus(),
      Home: () => stopsIn(here)[0].focus(),
      End: () => stopsIn(here).at(-1).focus(),
      Delete: () => row && editor.act(row, "remove"),
      Backspace: () => row && editor.act(row, "remove"),
      "+": () => here.querySelector(".ed-gap")?.click(),
    };
    const action = event.altKey ? moves[event.key] && (() => row && editor.act(row, moves[event.key])) : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return {
    element,
    draw,
    isNew,
    isAskedFor: (row) => row.key === askedFor,
    anchor: (line) => elementOf(line),
    isHidden: (row) => !element.querySelector(`[data-line="${row.line}"]`),
    showAll: () => (showsAll = true),

    /** Brings a line into sight, also out of a fold, and puts the keyboard on it. */
    show(line, { focus = true, block = "nearest" } = {}) {
      const { rows } = lines.outline(host.text());
      const row = rows.findLast((each) => each.line <= line) ?? rows[0];
      if (!row) return;
      [lit, askedFor] = [row.key, block === "center" ? row.key : null];
      for (const each of [row, ...lines.ancestors(row)]) unfolded.add(each.words);
      cursor = { line: row.line, at: row.line === cursor.line ? cursor.at : 0 };
      draw();
      const shown = elementOf(row.line);
      if (focus) (shown.querySelector(".blank") ?? stopAt(cursor))?.focus({ preventScroll: true });
      shown.scrollIntoView({ block, behavior: reducedMotion() || block !== "nearest" ? "auto" : "smooth" });
    },
  };
}
