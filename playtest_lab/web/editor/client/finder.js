// Finds sentences for a student's own words, and shows the cookbook. Nothing is added until one is tapped.

import { h, patch } from "../../play/boards/dom.js";
import { icon } from "./icons.js";
import { failure, group, sentenceButton, waiting, whenTyped } from "./sheet.js";

const ENOUGH = 3;

export function foundSentences({ offers, manual, in_words: inWords }, onPick, chooseTurn) {
  const buttons = (choices) => choices.map((choice) => sentenceButton(choice, onPick));
  const others = manual.slice(0, offers.length < ENOUGH ? manual.length : ENOUGH);
  const remark = "People read it at the table. Bots play without it.";
  return [
    offers.length > 0 && group("Tap the sentence that you mean", buttons(offers)),
    others.length > 0 && group(offers.length ? "Other sentences with those words" : "Sentences with those words", buttons(others)),
    !offers.length && !others.length && h("p.ed-hint", { key: "none" }, "No sentence says that yet. Try shorter words, or keep yours."),
    !offers.length && chooseTurn && h("button.ed-link", { key: "turns", type: "button", onclick: chooseTurn }, "Is it about the whole turn? Choose a ready-made one"),
    inWords && group("Or keep your own words", buttons([{ ...inWords, where: "", why: remark }])),
  ];
}

export function openCookbook(editor, back) {
  const text = editor.host.text();
  const screen = editor.sheet.open({ title: "Ideas for rules", anchor: editor.element, isTall: true, back });
  const onPick = (choice) => editor.accept(choice, text);
  const purpose = ({ title, choices }) => group(title, choices.map((each) => sentenceButton({ ...each, where: "" }, onPick)));
  screen.draw(waiting("Finding rules that fit your pieces…"));
  editor.host.ask("cookbook", {}, text).then(
    ({ groups }) => screen.draw(groups.length ? groups.map(purpose) : h("p.ed-hint", "Add some pieces and a turn first. Then ideas that fit them show here.")),
    (error) => screen.draw(failure(error)),
  );
}

export function openWholeTurns(editor, back) {
  const text = editor.host.text();
  const screen = editor.sheet.open({ title: "How does a turn go?", anchor: editor.element, isTall: true, back });
  const hint = (words) => h("p.ed-hint", words);
  const onPick = (choice) => (editor.accept(choice, text), editor.showLine(choice.edit.line, "start"));
  const offer = (choice) => {
    const changes = [choice.also.length > 0 && h("p", `Also adds: ${choice.also.join(" ")}`), choice.drops.length > 0 && h("p", `Removes: ${choice.drops.join(" ")}`)];
    return h(
      ".ed-turn",
      { key: choice.name },
      h("button.ed-choice", { type: "button", onclick: () => onPick(choice) }, h("b", choice.name), h("span", choice.why)),
      h("details.ed-help", h("summary", "See its sentences"), h("p.ed-sentence", choice.sentence), changes),
    );
  };
  const none = (hasErrors) =>
    hasErrors ? "Fix the errors in your rules first." : "No ready turn fits this game. They need cards, a track or a grid. Tap + in the rules to write your own.";
  screen.draw(waiting("Finding turns that fit your pieces…"));
  editor.host.ask("whole_turns", {}, text).then(
    ({ choices, has_errors: hasErrors }) =>
      screen.draw(
        hint(choices.length ? "Pick the one that is most like your idea. It replaces “On your turn”, and you can then change every word." : none(hasErrors)),
        choices.map(offer),
      ),
    (error) => screen.draw(failure(error)),
  );
}

/** The box at the top of the rulebook. */
export function ownWordsBox(editor) {
  const results = h(".ed-results");
  const ask = async (words) => {
    const text = editor.host.text();
    return { text, ...(await editor.host.ask("find_sentences", { words }, text)) };
  };
  const find = whenTyped(ask, (words, answer, error) => {
    const onPick = (choice) => {
      box.value = "";
      find("");
      patch(results);
      editor.accept(choice, answer.text);
    };
    results.inert = false;
    patch(results, failure(error), answer && foundSentences(answer, onPick, editor.notes.page().unused && (() => openWholeTurns(editor))));
    // On a phone the offers would be under the keyboard.
    if (answer && box.matches(":focus") && results.getBoundingClientRect().top > visualViewport.height / 2) box.scrollIntoView({ block: "start" });
    if (answer) editor.announce(`Found ${answer.offers.length + answer.manual.length} sentences. They are below the box.`);
  });
  const oninput = () => {
    // What is shown answers older words, and is about to move.
    results.inert = results.childElementCount > 0;
    if (box.value.trim() && !results.childElementCount) patch(results, waiting("Looking for the sentence…"));
    find(box.value);
  };
  const box = h("input.ed-field", {
    id: "ed-own-words",
    placeholder: "Such as: the last player gets an extra turn",
    maxlength: 600,
    autocomplete: "off",
    enterkeyhint: "search",
    oninput,
  });
  const onsubmit = (event) => (event.preventDefault(), find(box.value, true));
  const ideas = h("button.ed-link", { type: "button", onclick: () => openCookbook(editor) }, icon("idea"), "Ideas");
  const label = h("label", { for: box.id }, "Add a rule in your own words");
  return h("form.ed-own", { onsubmit }, h(".ed-own-head", label, ideas), box, results);
}
