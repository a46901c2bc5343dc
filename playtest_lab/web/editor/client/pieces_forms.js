// The small forms that add a piece, and the one that renames it.

import { choice, field, form, numberInput, textInput } from "./pieces_fields.js";

const name = (placeholder, required = false) => [required ? "Name" : "Name (optional)", textInput("", { placeholder, required })];
const owned = (first) => [null, choice("Whose is it?", [["yes", "Each player's"], ["", "The table's"]], first)];
const SIGHTS = [["up", "Everyone"], ["down", "Nobody"], ["owner", "Only its owner"]];

// For each kind: its button, and its fields by the name of their value.
export const KINDS = {
  "standard deck": ["Standard deck", (found) => ({ ...(found.has_deck && { name: name("extras", true) }), jokers: ["Jokers", numberInput(0, 0, 20)] })],
  hand: ["Hands"],
  pile: ["Pile", () => ({ name: name("discard", true), owned: owned(""), sight: [null, choice("Who sees its cards?", SIGHTS, "up")] })],
  dice: [
    "Dice",
    () => ({
      count: ["How many", numberInput(1, 1, 100)],
      sides: ["Sides", numberInput(6, 2, 1000)],
      faces: ["Or your own faces, with commas between them", textInput("", { placeholder: "sun, sun, rain", maxlength: 400 })],
      name: name("weather"),
      owned: owned(""),
    }),
  ],
  counter: ["Counter", () => ({ name: name("gold", true), start: ["It starts at", numberInput(0)], owned: owned("yes") })],
  pawns: ["Pawns", () => ({ count: ["How many", numberInput(1, 1, 500)], name: name("ship"), owned: owned("yes") })],
  track: [
    "Track",
    (found) => ({
      size: ["Spaces", numberInput(24, 2, 900)],
      loop: [null, choice("Shape", [["", "A line with an end"], ["yes", "A loop"]], "")],
      ...(found.boards.some(({ shape }) => shape !== "grid") && { name: name("river", true) }),
    }),
  ],
  grid: ["Grid", () => ({ rows: ["Rows", numberInput(6, 1, 30)], columns: ["Columns", numberInput(6, 1, 30)] })],
};

/** `added` is called once the piece is in the text. */
export function pieceForm(panel, kind, added) {
  const [title, make] = KINDS[kind];
  const fields = Object.entries(make(panel.found()));
  async function submit() {
    const values = Object.fromEntries(fields.map(([key, [, input]]) => [key, input.value]));
    values.faces = values.faces?.split(/[,，、]/).map((each) => each.trim()).filter(Boolean);
    added(await panel.change("add_piece", { kind, values }));
  }
  const parts = fields.map(([, [label, input]]) => (label ? field(label, input) : input));
  return form(`Add: ${title.toLowerCase()}`, parts, { add: "Add" }, submit, panel.close);
}

export function renameForm(panel, old) {
  const input = textInput(old, { required: true, onfocus: () => input.select() });
  const submit = async () => panel.done(await panel.change("rename", { old, new: input.value, kind: "name" }), "Renamed in every rule.");
  return form(`Rename “${old}”`, field("New name", input), { rename: "Rename everywhere" }, submit, panel.close);
}
