// A deck as a table, the form for one sort of card, and pasting cards from a spreadsheet.

import { h, patch, plural } from "../../play/boards/dom.js";
import { customCard, tintsFor } from "../../play/boards/tabletop/faces.js";
import { button, colorsOf, field, fileButton, form, lookFields, row, textInput, upload } from "./pieces_fields.js";

const isNumber = (value) => /^-?\d+$/.test(value);
const total = (cards) => cards.reduce((sum, { count }) => sum + Number(count), 0);
export const deckTitle = ({ name }) => (name === "deck" ? "The deck" : `Cards of “${name}”`);

function faceOf(palette, card) {
  const filled = card.properties.filter(([name, value]) => name && value !== "");
  const [color, ink] = colorsOf(palette, card.color || filled.find(([name]) => name === "color")?.[1]);
  return {
    name: card.name.trim() || "Card",
    text: card.text || card.effect,
    color,
    ink,
    icon_path: palette.icons[card.icon],
    photo: card.photo,
    properties: filled.map(([name, value]) => [name, isNumber(value) ? Number(value) : value]),
  };
}

/** Among the other cards of its deck, so that it has the tint that it will have on the table. */
function drawn(palette, card, cards) {
  const face = faceOf(palette, card);
  return customCard(face, tintsFor(cards.map((each) => faceOf(palette, each)))(face));
}

/** With `open`, a row's name is a button. */
function table(palette, cards, open) {
  const faces = cards.map((card) => faceOf(palette, card));
  const tintOf = tintsFor(faces);
  const about = (card) => [
    h("b", { dir: "auto" }, card.name || "No name"),
    h("small", [card.each && `for each ${card.each}`, ...card.properties.map((each) => each.join(" "))].filter(Boolean).join(" · ")),
    h("small", { dir: "auto" }, card.text || card.effect),
  ];
  return h(
    "table.pc-cards",
    h("thead", h("tr", ["Face", "Card", "Count"].map((title) => h("th", { scope: "col" }, title)))),
    h(
      "tbody",
      cards.map((card, at) =>
        h(
          "tr",
          { onclick: open && (() => open(card)) },
          h("td", { "aria-hidden": true }, customCard(faces[at], tintOf(faces[at]))),
          h("td", open ? h("button", { type: "button", "aria-label": `Edit ${card.name || "these cards"}` }, about(card)) : about(card)),
          h("td", String(card.count)),
        ),
      ),
    ),
  );
}

export function deckSection(panel, deck) {
  const count = deck.cards.some((card) => card.each) ? NaN : total(deck.cards);
  return h(
    "section.pc-piece",
    { key: `deck ${deck.name}` },
    h("h3", deckTitle(deck), count >= 0 && h("small", plural(count, "card"))),
    table(panel.palette, deck.cards, (card) => panel.open(cardForm(panel, deck, card))),
    row(
      button("Add a card", () => panel.open(cardForm(panel, deck))),
      button("Paste cards", () => panel.open(pasteForm(panel, deck))),
      panel.pieceButtons(deck.at, deck.names),
    ),
  );
}

// A deck that does not exist yet is made with its first cards.
function deckFields(panel, deck) {
  const name = textInput("", { required: true, placeholder: "event" });
  const asks = !deck && panel.found().has_deck;
  return { part: asks && field("Name of the new deck", name), args: () => (deck ? { deck: deck.at } : { deck_name: name.value }) };
}

export function cardForm(panel, deck, card) {
  const where = deckFields(panel, deck);
  const name = textInput(card?.name, { required: !card || Boolean(card.name), placeholder: "Shark" });
  const count = textInput(String(card?.count ?? 1), { inputmode: "numeric", required: true, maxlength: 100, onfocus: () => count.select() });
  const preview = h("div.pc-preview");
  const look = lookFields(panel, card ?? {}, redraw);
  const pairs = [];
  const properties = h("div.pc-properties");

  function addProperty(title = "", value = "") {
    const pair = [
      textInput(title, { "aria-label": "Property", placeholder: "cost" }),
      textInput(value, { "aria-label": title ? `Its ${title}` : "Its value", placeholder: "number or word" }),
    ];
    pairs.push(pair);
    properties.append(...pair);
    return pair[0];
  }

  const typed = () => ({ name: name.value, count: count.value, properties: pairs.map((pair) => pair.map(({ value }) => value.trim())) });
  function redraw() {
    const [now, others] = [{ ...card, ...typed(), ...look.now() }, deck?.cards ?? []];
    patch(preview, drawn(panel.palette, now, card ? others.map((each) => (each === card ? now : each)) : [...others, now]));
  }

  async function submit(action) {
    if (action === "remove") return panel.done(await panel.change("remove_card", { at: card.at }), `Removed ${card.name || "the cards"}.`);
    const newest = panel.found().decks.flatMap(({ cards }) => cards).find(({ at }) => at.text === card?.at.text);
    const values = { ...typed(), ...(await look.value(newest)) };
    const answer = await (card ? panel.change("save_card", { at: card.at, card: values }) : panel.change("add_cards", { cards: [values], ...where.args() }));
    const { decks } = panel.found();
    const said = `${card ? "Saved" : "Added"} ${values.name || "the cards"}.`;
    if (action !== "another") return panel.done(answer, said);
    panel.open(cardForm(panel, decks.find((each) => each.at.text === deck?.at.text) ?? decks.at(-1)), said);
  }

  // The deck's other properties are offered too, since cards mostly share them.
  const own = new Map(card?.properties);
  const titles = new Set([...own.keys(), ...(deck?.cards ?? []).flatMap((each) => each.properties.map(([title]) => title))]);
  for (const title of titles.size ? titles : ["value"]) addProperty(title, own.get(title));
  redraw();
  const element = form(
    card ? "Edit this card" : "Add a card",
    [
      !deck && button("Paste from a spreadsheet instead", () => panel.open(pasteForm(panel))),
      where.part,
      h("div.pc-top", preview, h("div", field("Name", name), field("How many", count))),
      card?.each && h("p.pc-hint", `There are this many for each ${card.each}.`),
      h("fieldset.pc-choice", h("legend", "Properties that rules can use"), properties),
      row(button("Add a property", () => addProperty().focus())),
      look.parts,
      h("p.pc-hint", card?.effect ? `When it is played: ${card.effect}` : "The text is for players to read. Bots follow only the rules."),
    ],
    card ? { save: "Save", remove: "Remove" } : { save: "Add", another: "Add and next" },
    submit,
    panel.close,
  );
  element.addEventListener("input", redraw);
  return element;
}

export function pasteForm(panel, deck) {
  const where = deckFields(panel, deck);
  const box = h("textarea.ed-field", { rows: 5, wrap: "off", placeholder: "Name\tCount\tValue\tText\nCoin\t20\t1\nShark\t8\t0\tLose your net." });
  const result = h("div", { "aria-live": "polite" });
  let reading = Promise.resolve({ fault: new Error("Paste some cards first, or choose a file.") });
  let timer;

  function read(body) {
    clearTimeout(timer);
    timer = null;
    const mine = (reading = upload(panel.host, "cards", body).catch((fault) => ({ fault })));
    return mine.then(({ cards, notes, fault }) => {
      if (mine !== reading) return;
      if (fault) return patch(result, h("p.pc-problem", fault.message));
      const summary = h("p", h("b", `${plural(total(cards), "card")} in ${plural(cards.length, "row")}.`));
      patch(result, summary, notes.map((note) => h("p.pc-hint", note)), table(panel.palette, cards));
    });
  }

  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => read(box.value), 400);
  };

  async function submit(action) {
    if (timer || ((await reading).fault && box.value)) read(box.value);
    const { cards, fault } = await reading;
    if (fault) throw (patch(result), fault);
    const answer = await panel.change("add_cards", { cards, replace: action === "replace", ...where.args() });
    panel.done(answer, `${action === "replace" ? "The deck now has" : "Added"} ${plural(total(cards), "card")}.`);
  }

  return form(
    "Paste cards from a spreadsheet",
    [
      where.part,
      field("Copy the rows with their titles, such as Name, Count, Text, Color and Icon. Any other column is a property.", box),
      row(fileButton("Or choose a file", ".xlsx,.csv,.tsv,.txt", (file) => ((box.value = ""), read(file)))),
      result,
    ],
    deck ? { add: "Add to the deck", replace: "Replace the deck" } : { add: "Add the deck" },
    submit,
    panel.close,
  );
}
