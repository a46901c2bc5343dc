// The editor's frame: its tabs, undo, what is saved, and the one way in which a tap changes the text.

import { h, patch, plural } from "../../play/boards/dom.js";
import { openAddSheet } from "./add_sheet.js";
import { createBook } from "./book.js";
import { conflictsPanel } from "./conflicts.js";
import { openWholeTurns, ownWordsBox } from "./finder.js";
import { withGoalInStep } from "./goal.js";
import { icon } from "./icons.js";
import { lineActions, openLineSheet, openTypeSheet } from "./line_sheet.js";
import { marginSummary } from "./margin.js";
import { createNotes } from "./notes.js";
import { edited, freeWords } from "./outline.js";
import { createSheet } from "./sheet.js";
import { createTextTab } from "./text_tab.js";
import { tryItPanel } from "./try_it.js";
import { openWordSheet } from "./word_sheet.js";

const TABS = { rules: "Rules", pieces: "Pieces", text: "Text", try: "Try it" };
const STATES = { saved: "Draft saved", saving: "Saving…", offline: "No connection. Your changes are kept on this device." };
const NOTICE_MILLISECONDS = 7000;

export function createEditor(host, baseText) {
  const [bar, status, panels] = [h(".ed-bar"), h(".ed-status"), h(".ed-panels")];
  const [spoken, notice] = [h("p.sr-only", { role: "status" }), h("p.ed-notice", { role: "alert" })];
  const element = h(".ed", { onkeydown });
  let [tab, noticeTimer, isBuilt, pieces] = ["rules", null, false, null];
  let isFixing = false;

  const editor = {
    host,
    element,
    baseText,
    sheet: createSheet(),
    announce: (words) => patch(spoken, words),
    warn(error) {
      patch(notice, error.message);
      clearTimeout(noticeTimer);
      noticeTimer = setTimeout(() => patch(notice), NOTICE_MILLISECONDS);
    },

    /** `before` is the text from which the new one was made, so that teammates' edits since then are kept. */
    change({ text, line }, before, said, remark) {
      editor.sheet.close();
      const inStep = withGoalInStep(before, text);
      host.apply(inStep, before);
      editor.announce(said);
      if (remark || inStep !== text) editor.warn({ message: remark || "The goal now says the new number too." });
      editor.book.show(line);
    },

    /** Takes one of the server's choices. Blanks that `row` still had stay blanks. */
    accept(choice, before, row) {
      const blanks = [...(choice.blanks ?? []), ...(row ? editor.notes.blanks(row) : [])];
      for (const line of choice.sentence.split("\n")) editor.notes.setBlanks(line, blanks);
      editor.change(edited(before, choice.edit), before, `${choice.removes ? "Removed" : "Written"}: ${choice.sentence}`);
    },

    fix(line, sentence) {
      // A second tap while the first is on its way must not add it twice.
      if (isFixing) return;
      isFixing = true;
      const text = host.text();
      host
        .ask("apply_fix", { line, sentence }, text)
        .then((choice) => editor.accept(choice, text), editor.warn)
        .finally(() => (isFixing = false));
    },

    word(row, column, blank) {
      const { notes } = editor;
      notes.setBlanks(row.words, notes.blanks(row).filter((each) => each !== blank));
      openWordSheet(editor, row, column);
      draw();
    },
    add: (line, under, typed, text) => openAddSheet(editor, { line, under }, typed, text),
    replace(row) {
      const isUnread = row.label || editor.notes.of(row).problems.length > 0;
      openAddSheet(editor, { line: row.line }, isUnread ? freeWords(row) : "", row.text);
    },
    type: (row) => openTypeSheet(editor, row),
    lineMenu: (row) => openLineSheet(editor, row),
    act: (row, name) => lineActions(editor, row)[name].run?.(),
    async showPieces(line) {
      choose("pieces");
      (await pieces)?.show?.(line);
      element.scrollIntoView({ block: "start" });
    },
    showLine(line, block = "center") {
      // On a wide page the rules stay in sight beside the table.
      if (!editor.book.element.checkVisibility?.()) choose("rules");
      editor.book.show(line, { block });
    },
  };
  editor.notes = createNotes(host, () => isBuilt && draw());
  editor.book = createBook(editor);

  const textTab = createTextTab(editor);
  const piecesPlace = h("div");
  const nextStep = h(".ed-next", { role: "status" });
  const ownWords = ownWordsBox(editor);
  const conflicts = conflictsPanel(host);
  const onLine = (line) => editor.showLine(line);
  const summary = marginSummary(host, { onLine, onFix: (gap, sentence) => (choose("rules"), editor.fix(gap.line, sentence)) });
  const panel = (name, ...children) =>
    h(".ed-panel", { id: `ed-${name}`, class: name, role: "tabpanel", "aria-labelledby": `ed-tab-${name}` }, children);
  panels.append(
    panel("rules", ownWords, conflicts, editor.book.element),
    panel("pieces", piecesPlace),
    panel("text", textTab.element),
    panel("try", tryItPanel(host, { onLine }), h(".ed-summary", h("h2", "What bots found"), summary)),
  );
  element.append(h(".ed-top", bar, status, notice), nextStep, panels, editor.sheet.element, spoken);

  function choose(name) {
    // The new panel would otherwise open as far down as the old one was read.
    if (name !== tab && element.getBoundingClientRect().top < 0) element.scrollIntoView({ block: "start" });
    tab = name;
    // Most patches never open this panel, so it is fetched when first wanted.
    if (name === "pieces")
      pieces ??= import("./pieces.js").then(
        ({ piecesPanel }) => piecesPlace.appendChild(piecesPanel(host)),
        () => editor.warn(new Error("The pieces could not be loaded. Check your connection and reload the page.")),
      );
    draw();
  }

  function step(name) {
    const line = host[name]();
    if (!line) return;
    editor.announce(name === "undo" ? "Undone." : "Done again.");
    if (tab === "rules") editor.book.show(line, { focus: !bar.matches(":focus-within") });
  }

  function onkeydown(event) {
    // Streamlit has keys of its own, and "r" would run the page again.
    event.stopPropagation();
    const [key, isTyping] = [event.key?.toLowerCase(), event.target.matches("input, textarea:not(.ed-text)")];
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping || editor.sheet.element.open) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  function tabButton([name, words]) {
    const names = Object.keys(TABS);
    const onkeydown = ({ key }) => {
      const by = { ArrowRight: 1, ArrowLeft: names.length - 1 }[key];
      if (!by) return;
      choose(names[(names.indexOf(tab) + by) % names.length]);
      bar.querySelector('[aria-selected="true"]').focus();
    };
    const aria = { role: "tab", "aria-selected": tab === name, "aria-controls": `ed-${name}`, tabindex: tab === name ? 0 : -1 };
    return h("button", { type: "button", id: `ed-tab-${name}`, ...aria, onkeydown, onclick: () => choose(name) }, words);
  }

  /** One line on how the rules are doing. A tap leads to the first thing to mend, or to the numbers. */
  function verdict() {
    const { problems, unfinished } = editor.notes.page();
    const { status: now, gaps = [], games } = editor.notes.result();
    const button = (kind, words, onclick) => h("button.ed-verdict", { type: "button", class: kind, onclick }, kind && icon(kind), words);
    if (!conflicts.hidden) return button("alert", "Choose between two wordings", () => (choose("rules"), conflicts.scrollIntoView({ block: "center" })));
    if (problems.length) return button("alert", `${plural(problems.length, "error")} to fix`, () => onLine(problems[0].line));
    if (unfinished) return h("span", "Only words so far. Add pieces to play online.");
    if (now === "played" && gaps.length) return button("gap", `Bots found ${plural(gaps.length, "gap")}`, () => onLine(gaps[0].line));
    if (now === "played") return button("", `No gaps in ${games.toLocaleString("en")} games`, () => (choose("try"), summary.scrollIntoView({ block: "nearest" })));
    return h("span", { waiting: "Bots are playing…", preparing: "Bots are getting ready…", "no-bots": "Bots cannot play this yet" }[now]);
  }

  function draw() {
    const state = host.state();
    const historyButton = (name, label, isAllowed) =>
      h("button.ed-round", { type: "button", "aria-label": label, title: label, "aria-disabled": !isAllowed, onclick: () => step(name) }, icon(name));
    element.dataset.tab = tab;
    element.dataset.state = editor.notes.isCurrent() ? state : "reading";
    const { unused } = editor.notes.page();
    const chooseTurn = { type: "button", onclick: () => openWholeTurns(editor) };
    const isNeeded = unused && host.editable() && tab !== "text";
    patch(nextStep, isNeeded && [h("p", `No rule uses the ${unused} yet.`), h("button.ed-button.primary", chooseTurn, "Choose how a turn goes")]);
    ownWords.hidden = !host.editable();
    patch(
      bar,
      h(".ed-tabs", { role: "tablist", "aria-label": "Views of the rulebook" }, Object.entries(TABS).map(tabButton)),
      host.editable() && [historyButton("undo", "Undo", host.canUndo()), historyButton("redo", "Redo", host.canRedo())],
    );
    const saved = host.editable() ? (STATES[state] ?? state) : "You can read this draft, but not change it.";
    const isTrouble = !["saved", "saving"].includes(state);
    patch(status, verdict(), h("span.ed-saved", { class: isTrouble && "trouble", role: isTrouble && "alert" }, saved));
    if (tab === "text") textTab.draw();
    if (["rules", "try"].includes(tab)) editor.book.draw();
  }

  host.subscribe(draw);
  isBuilt = true;
  draw();
  return editor;
}
