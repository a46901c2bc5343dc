// What a tap between lines opens: sentences that suit the place, a search in any words, and the whole manual.

import { h } from "../../play/boards/dom.js";
import { foundSentences, openCookbook, openWholeTurns } from "./finder.js";
import { ancestors, isHeading, outline } from "./outline.js";
import { failure, form, group, sentenceButton, waiting, whenTyped } from "./sheet.js";

const FIRST_FEW = 5;
const short = (words) => (words.length > 24 ? `${words.slice(0, 22).trimEnd()}…` : words.replace(/[.:]$/, ""));

/**
 * `place` is `{line, under}`: after that line, in the block of the line `under`. Without `under`, in its place.
 * These are lines of `text`.
 */
export function openAddSheet(editor, place, typed = "", text = editor.host.text()) {
  const tree = outline(text);
  const isReplacing = place.under === undefined;
  const ask = (operation, args) => editor.host.ask(operation, { ...place, ...args }, text);
  const reopen = () => openAddSheet(editor, place, typed, text);
  const chooseTurn = () => openWholeTurns(editor, reopen);
  const needsTurn = Boolean(editor.notes.page().unused) && /^on your turn/i.test(tree.at(place.under)?.words ?? "");
  const title = isReplacing ? "Replace this line" : "Add a sentence";
  const screen = editor.sheet.open({ title, anchor: editor.book.anchor(place.line), isTall: true });
  const opened = new Set();
  let [menu, found, error, isStale] = [null, null, null, false];

  function pick(choice) {
    if (choice.pattern) return askForName(choice);
    editor.accept(choice, text);
    const { line } = choice.edit;
    const row = outline(editor.host.text()).at(line);
    if (row && isHeading(row) && !row.children.length) editor.add(line, line);
  }

  function askForName({ name, sentence, pattern, example }) {
    const naming = editor.sheet.open({ title: name, back: reopen });
    const onSubmit = async (words) => {
      const choice = await ask("named_sentence", { pattern, name: words });
      if (naming.isOpen()) pick(choice);
    };
    const placeholder = `Such as “${example}”`;
    const draw = (fault) =>
      naming.draw(
        h("p.ed-quote", { key: "quote" }, sentence.split("___").map((part, at) => [at > 0 && h("mark", "name"), part])),
        form({ label: "Name", placeholder, button: "Add", onSubmit, onError: draw }),
        failure(fault),
      );
    draw();
    naming.focus("input", true);
  }

  function showChapters() {
    const list = editor.sheet.open({ title: "All kinds of sentence", back: reopen, isTall: true });
    const chip = (name) => h("button.ed-chip", { type: "button", onclick: () => showChapter(name) }, name);
    list.draw(h(".ed-chips", menu.chapters.map(chip)));
  }

  function showChapter(chapter) {
    const list = editor.sheet.open({ title: chapter, back: showChapters, isTall: true });
    const none = h("p.ed-hint", "None of these fits this game's pieces yet.");
    list.draw(waiting());
    ask("chapter_menu", { chapter }).then(
      ({ choices }) => list.draw(choices.length ? h(".ed-group", choices.map((each) => sentenceButton(each, pick))) : none),
      (fault) => list.draw(failure(fault)),
    );
  }

  const find = whenTyped(
    (words) => ask("find_sentences", { words }),
    (words, answer, fault) => {
      [typed, found, error, isStale] = [words, answer, fault, false];
      draw();
    },
  );

  // Where several blocks end at this line, the sentence can go in any of them.
  function depths() {
    const last = tree.at(place.line);
    if (isReplacing || !last || (last.line === place.under && isHeading(last))) return null;
    const all = [...ancestors(last), tree.root];
    const open = all.slice(0, all.findIndex((each) => each.end > place.line) + 1 || all.length);
    const blocks = open.filter((each) => !each.isOff && !each.label && (each.line === place.under || !editor.book.isHidden(each) || !each.line));
    const chip = (each) =>
      h(
        "button.ed-scope",
        { type: "button", "aria-pressed": each.line === place.under, onclick: () => editor.add(place.line, each.line, "", text) },
        each.line ? `In “${short(each.words)}”` : "As a rule of its own",
      );
    return blocks.length > 1 && h(".ed-scopes", { key: "depths", role: "group", "aria-label": "Where it goes" }, blocks.map(chip));
  }

  function suggestions({ title: name, choices }) {
    const isWhole = opened.has(name) || choices.length <= FIRST_FEW + 1 || menu.groups.length === 1;
    const more = { type: "button", key: "more", onclick: () => (opened.add(name), draw()) };
    return group(
      name,
      (isWhole ? choices : choices.slice(0, FIRST_FEW)).map((each) => sentenceButton(each, pick)),
      !isWhole && h("button.ed-link", { ...more, "aria-label": `More: ${name}` }, `${choices.length - FIRST_FEW} more`),
    );
  }

  function draw() {
    const oninput = (event) => ((isStale = true), find(event.target.value), draw());
    const onsubmit = (event) => (event.preventDefault(), find(event.target.elements.words.value, true));
    const label = "Type it in your own words";
    const box = { name: "words", "aria-label": label, placeholder: label, value: typed, maxlength: 600, oninput };
    const link = (words, onclick) => h("button.ed-link", { type: "button", onclick }, words);
    screen.draw(
      isReplacing && h("p.ed-quote", { key: "quote" }, tree.at(place.line).words),
      depths(),
      needsTurn && h("button.ed-button", { key: "turns", type: "button", onclick: chooseTurn }, "Start from a ready-made turn"),
      h("form", { key: "find", onsubmit }, h("input.ed-field", { ...box, autocomplete: "off", enterkeyhint: "search" })),
      failure(error),
      h(
        ".ed-results",
        { key: found ? "found" : "menu", inert: isStale },
        found ? foundSentences(found, pick) : menu ? menu.groups.map(suggestions) : !error && waiting(),
      ),
      menu &&
        h(
          ".ed-links",
          { key: "links" },
          link("All kinds of sentence", showChapters),
          !isReplacing && link("Ideas for rules", () => openCookbook(editor, reopen)),
          !isReplacing && !needsTurn && link("Ready-made turns", chooseTurn),
        ),
    );
  }

  draw();
  screen.focus("input", Boolean(typed));
  if (typed) find(typed, true);
  ask("sentence_menu").then((answer) => (menu = answer), (fault) => (error = fault)).then(draw);
}
