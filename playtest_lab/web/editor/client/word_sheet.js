// What a tap on a word opens: a number to step, a name to type, other words and phrases, and parts to add or drop.

import { h } from "../../play/boards/dom.js";
import { icon } from "./icons.js";
import { difference, withMark } from "./sentence.js";
import { failure, form, group, waiting, whenTyped } from "./sheet.js";

const PARTS = "parts";
const short = (words) => (words.length > 26 ? `${words.slice(0, 24).trimEnd()}…` : words);

export function openWordSheet(editor, row, column) {
  const { text } = row;
  const ask = (operation, args) => editor.host.ask(operation, { line: row.line, column, ...args }, text);
  const screen = editor.sheet.open({ title: "Change this", anchor: editor.book.anchor(row.line) });
  const accept = (choice) => screen.isOpen() && editor.accept(choice, text, row);
  let [first, menu, parts, error, tab] = [null, null, null, null, null];
  let [page, query, naming, turn] = [0, "", null, 0];

  const onError = (fault) => ((error = fault), draw());
  async function load(work) {
    const mine = ++turn;
    error = null;
    draw();
    try {
      const adopt = await work();
      if (mine === turn) adopt();
    } catch (fault) {
      error = fault;
    }
    draw();
  }

  const show = (wanted) =>
    load(async () => {
      const answer = await (wanted === PARTS ? ask("word_parts") : ask("word_menu", { scope: wanted }));
      return () => {
        if (wanted === PARTS) parts = answer;
        else [first, menu, tab] = [first ?? answer, answer, answer.scope];
      };
    });

  function choose(wanted) {
    [tab, menu, page, query] = [wanted, null, 0, ""];
    show(wanted);
  }

  const more = () =>
    load(async () => {
      const answer = await ask("word_menu", { scope: tab, page: page + 1, query });
      const known = new Set([...menu.swaps, ...menu.choices].map((each) => each.sentence));
      const fresh = answer.choices.filter((each) => !known.has(each.sentence));
      return () => ([page, menu] = [page + 1, { ...menu, more: answer.more, choices: [...menu.choices, ...fresh] }]);
    });

  const search = whenTyped(
    (words) => ask("word_menu", { scope: tab, query: words }),
    (words, answer, fault) => {
      if (tab === PARTS) return;
      [query, page, error] = [words, 0, fault];
      if (answer) menu = answer;
      if (words) draw();
      else show(tab);
    },
  );

  const chip = (choice) =>
    h("button.ed-chip", { type: "button", key: choice.sentence, onclick: () => accept(choice) }, choice.label);
  const part = (choice) =>
    h(
      "button.ed-choice",
      { type: "button", key: choice.sentence, "aria-label": choice.sentence, onclick: () => accept(choice) },
      h("span.ed-sentence", difference(row.words, choice.sentence)),
    );
  const tabButton = (value, words) =>
    h("button.ed-scope", { type: "button", "aria-pressed": tab === value, onclick: () => choose(value) }, words);
  const link = (words, onclick) => h("button.ed-link", { type: "button", key: words, onclick }, words);

  function stepper({ value }) {
    const step = (by) => (event) => {
      const box = event.currentTarget.form.elements.number;
      box.value = (Number.parseInt(box.value, 10) || 0) + by;
    };
    const onsubmit = (event) => {
      event.preventDefault();
      const words = String(event.target.elements.number.valueAsNumber);
      ask("reword", { words }).then(accept, onError);
    };
    const limits = { min: -1e9, max: 1e9, step: 1, required: true };
    return h(
      "form.ed-form.stepper",
      { key: "stepper", onsubmit },
      h("button.ed-round", { type: "button", "aria-label": "One less", onclick: step(-1) }, icon("minus")),
      h("input.ed-field", { name: "number", type: "number", "aria-label": "Number", value, ...limits }),
      h("button.ed-round", { type: "button", "aria-label": "One more", onclick: step(1) }, icon("plus")),
      h("button.ed-button.primary", "Set"),
    );
  }

  function renameForm({ name, kind }) {
    const onSubmit = async (words) => {
      if (words === name) return editor.sheet.close();
      const answer = await editor.host.ask("rename", { old: name, new: words, kind }, text);
      if (screen.isOpen()) editor.change({ ...answer, line: row.line }, text, `Renamed to ${words}.`, answer.note);
    };
    return form({ label: "New name", value: name, button: "Rename", onSubmit, onError });
  }

  const wordForm = (label, value, placeholder, isNew) =>
    form({
      label,
      value,
      placeholder,
      button: isNew ? "Add it" : "Set",
      onSubmit: async (words) => accept(await ask("reword", { words, new: isNew })),
      onError,
    });

  function box() {
    const { field, rename, new: fresh } = first;
    if (naming === "new") return wordForm(fresh.label, "", `Its name, such as “${fresh.example}”`, true);
    if (naming === "rename") return renameForm(rename);
    if (tab !== first.scope || !field) return null;
    if (field.kind === "number") return stepper(field);
    if (field.declares && rename) return renameForm(rename);
    return (field.declares || !rename) && wordForm("Words", field.value, "", false);
  }

  function name(what) {
    naming = what;
    draw();
    screen.focus("form input", true);
  }

  function phrases() {
    const choices = [...(query ? [] : menu.swaps), ...menu.choices];
    const hasSearch = menu.scopes.length > 0;
    const properties = { type: "search", "aria-label": "Search, or type other words", maxlength: 200 };
    const oninput = (event) => search(event.target.value);
    return [
      choices.length > 0 && h(".ed-chips", { key: "chips", role: "group", "aria-label": "Choices" }, choices.map(chip)),
      !choices.length && (query || !first.field) && h("p.ed-hint", { key: "none" }, nothing()),
      menu.more && link("More choices", more),
      hasSearch && h("input.ed-field", { key: `search ${tab}`, ...properties, placeholder: properties["aria-label"], oninput }),
    ];
  }

  const nothing = () => (query ? "Nothing like that fits here." : "No other word fits here. Try a longer part, above.");

  function optionalParts() {
    if (!parts.add.length && !parts.drop.length) return h("p.ed-hint", "Nothing can be added or dropped at this word.");
    return [
      parts.drop.length > 0 && group("Drop", parts.drop.map(part)),
      parts.add.length > 0 && group("Add", parts.add.map(part)),
    ];
  }

  function draw() {
    const [problem] = editor.notes.of(row).problems;
    const isReady = tab === PARTS ? parts : menu;
    const scopes = first?.scopes.length ? first.scopes : ["This word"];
    screen.draw(
      h("p.ed-quote", { key: "quote" }, withMark(row.source, tab === PARTS ? null : (menu ?? first)?.span)),
      problem && h("p.ed-failure", { key: "problem" }, problem.text),
      first &&
        h(
          ".ed-scopes",
          { key: "scopes", role: "group", "aria-label": "Which part to change" },
          tabButton(PARTS, [icon("plus"), "Add or drop a part"]),
          scopes.map((words, at) => at >= first.scope && tabButton(at, short(words))),
        ),
      first && box(),
      failure(error),
      isReady ? (tab === PARTS ? optionalParts() : phrases()) : !error && waiting(),
      h(
        ".ed-links",
        { key: "links" },
        first?.new && link(`${first.new.label}…`, () => name("new")),
        first?.rename && !first.field?.declares && link(`Rename “${first.rename.name}” everywhere`, () => name("rename")),
        link("Move, replace or delete the line", () => editor.lineMenu(row)),
      ),
      first?.help && h("details.ed-help", { key: "help" }, h("summary", "What does this mean?"), h("p", first.help)),
    );
  }

  show(null).then(() => screen.focus("form input", first?.field?.declares));
}
