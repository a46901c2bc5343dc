// What pieces look like. A face is `Face.as_json()` with its `kind`; a piece is `{face, shows, tags}`, or null.

import { cardBack, cardFace, cardName, die } from "../cards.js";
import { h, s } from "../dom.js";

// For cards whose author chose no color, so that different cards still look different.
const TINTS = ["#27508f", "#a8382b", "#256d47", "#6b3fa0", "#8a5a10", "#14697a", "#9c2f6b", "#47536b"];
// In the order of TINTS. Fire must not come out blue.
const NATURAL = [/\b(blue|water|sea|ice)\b/i, /\b(red|fire|lava|blood)\b/i, /\b(green|grass|forest|leaf)\b/i, /\bpurple\b/i, /\b(brown|earth|wood|gold)\b/i, /\b(air|wind)\b/i, /\bpink\b/i, /\b(gr[ae]y|black|stone|rock)\b/i];
const SEAT_COLORS = ["#9fd8ff", "#ffb3a7", "#c9f0a0", "#dcc2ff", "#ffdf8e", "#9cf0df", "#ffc2e2", "#e2e5ea"];
const PAWN_SHAPES = [
  "M2 19.5a18 18 0 1 0 36 0a18 18 0 1 0-36 0z",
  "M3 2.5h34v34H3z",
  "M20 1 37 10v19L20 38 3 29V10z",
  "M3 2h34v20Q36 32 20 38Q4 32 3 22z",
];
const missingPhotos = new Set();

const naturalTint = (name) => TINTS[NATURAL.findIndex((words) => words.test(name))];
const tintOf = (name) => naturalTint(name) ?? TINTS[[...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0) % TINTS.length];

/** Cards of one family share a tint: "fire 3" and "fire 8", or all that have only a number. */
const familyOf = ({ name, properties = [] }) =>
  properties.find(([, value]) => typeof value === "string")?.[1] ?? name.replace(/-?\d+/, "");

export const icon = (path) =>
  path && s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: path }));

// Only the app serves photos. In a notebook this module has no address, and the card is drawn without.
function photo(name) {
  if (!name || missingPhotos.has(name) || !import.meta.url.includes("/lab/")) return null;
  return h("img.photo", {
    alt: "",
    draggable: "false",
    src: `${import.meta.url.slice(0, import.meta.url.lastIndexOf("/lab/"))}/lab/card-photos/${encodeURIComponent(name)}`,
    onerror: (event) => (missingPhotos.add(name), event.target.remove()),
  });
}

const said = ([name, value]) => (typeof value === "number" ? `${name} ${value}` : value);

/** A card of the author's own, as wide as the CSS variable `--card`. It needs faces.css. */
export function customCard(face, tint = tintOf(familyOf(face))) {
  const properties = face.properties ?? [];
  const numbers = properties.filter(([, value]) => typeof value === "number");
  const corner = numbers.find(([name]) => name === "value") ?? (numbers.length === 1 ? numbers[0] : undefined);
  const isNumbered = /^-?\d+$/.test(face.name);
  const name = face.name === "Card" && properties.length ? "" : face.name;
  const rest = properties
    .filter((each) => (each !== corner || each[0] !== "value") && !name.split(" ").includes(each[1]))
    .map(said);
  const picture = [icon(face.icon_path), photo(face.photo)].filter(Boolean);
  const mark = isNumbered ? face.name : String(corner?.[1] ?? [...(name || rest[0] || "?")][0].toUpperCase());
  const title = (name || rest.shift() || "").replace(/^./, (letter) => letter.toUpperCase());
  const longest = Math.max(...title.split(" ").map((word) => word.length));
  return h(
    "span.card.custom",
    {
      key: JSON.stringify(face),
      role: "img",
      "aria-label": spokenCard(face),
      style: {
        "--tint": face.color || tint,
        "--ink": face.ink || "#fff",
        "--letters": Math.max(longest, title.length / 2, 6),
      },
    },
    h("span.title", { class: [isNumbered && "number", longest > 10 && "long"] }, title),
    h("span.art", !face.icon_path && h("b", { class: mark.length > 2 && "long" }, mark), picture, corner && picture.length > 0 && h("i", String(corner[1]))),
    (rest.length > 0 || face.text) && h("span.body", rest.length > 0 && h("b", rest.join(" · ")), face.text && h("span", face.text)),
  );
}

function spokenCard({ name, standard, properties = [], text }) {
  const told = properties.filter(([, value]) => String(value) !== name).map(said);
  return [standard ? cardName(name) : name, ...told, text].filter(Boolean).join(", ");
}

/** A pawn, with its owner's number. Pawns of several sorts differ in shape, and have their `initial`. */
function pawn({ name, seat }, sort, initial) {
  const text = (initial || seat < 0 ? [...name][0].toUpperCase() : "") + (seat < 0 ? "" : seat + 1);
  const [d, ink] = [PAWN_SHAPES[sort % PAWN_SHAPES.length], seat < 0 ? "#fff" : "#1d2330"];
  return s(
    "svg.pawn",
    { viewBox: "0 0 40 40", "aria-hidden": true, fill: seat < 0 ? "#232a38" : SEAT_COLORS[seat % 8] },
    s("path", { d, fill: "#0007", transform: "translate(0 2)" }),
    s("path", { d, stroke: ink, "stroke-width": 1.6, "stroke-linejoin": "round" }),
    s("path", { d, fill: "none", stroke: ink, opacity: 0.25, transform: "translate(4 3.9) scale(.8)" }),
    s("text", { x: 20, y: 26, "font-size": text.length > 1 ? 16 : 19, fill: ink }, text),
  );
}

function dieOf({ sides, count }, shows) {
  const hasPips = count === 6 && sides.every((side) => side >= 1 && side <= 6);
  // A die with other faces shows figures. The space keeps them from being drawn as pips.
  const drawn = (side) => (hasPips && side >= 1 && side <= 6 ? Number(side) : `${side} `);
  const isBlank = shows === "0" && !sides.includes(0);
  return die(shows === null ? "?" : isBlank ? "" : drawn(shows), shows === null ? [] : sides.map(drawn));
}

/** Gives each of these faces its tint, so that families look different. */
export function tintsFor(faces) {
  const families = [...new Set(faces.map(familyOf))];
  const plain = families.filter((family) => !naturalTint(family));
  const unused = TINTS.filter((tint) => !families.some((family) => naturalTint(family) === tint));
  const tintFor = (family) => naturalTint(family) ?? unused.at(plain.indexOf(family) % unused.length);
  return (face) => tintFor(familyOf(face));
}

/** Draws and names the pieces of one game. */
export function createPieces(faces, table) {
  const sorts = [...new Set(faces.filter(({ kind }) => kind === "pawn").map(({ name }) => name))];
  const tintFor = tintsFor(faces.filter(({ kind, standard }) => kind === "card" && !standard));
  const card = (face, small) =>
    face.standard && face.name !== "Joker"
      ? cardFace(face.name, { small })
      : customCard(face, tintFor(face));
  const faceOf = (piece) => piece && faces[piece.face];

  function spoken(piece) {
    const face = faceOf(piece);
    if (!face) return "a face-down card";
    if (face.kind === "card") return spokenCard(face);
    if (face.kind === "pawn") return table.words(face.seat < 0 ? `the ${face.name}` : `{seat:${face.seat}}'s ${face.name}`);
    const isBlank = piece.shows === "0" && !face.sides.includes(0);
    return `${face.name} ${piece.shows === null ? "that is hidden" : isBlank ? "not rolled yet" : `showing ${piece.shows}`}`;
  }

  return {
    kindOf: (piece) => faceOf(piece)?.kind ?? "card",
    faceOf,
    spoken: (piece) => [spoken(piece), ...(piece?.tags ?? [])].join(", "),
    /** `small` is for a thumbnail. */
    draw(piece, small = false) {
      const face = faceOf(piece);
      if (!face) return cardBack();
      const worth = face.standard ? (face.properties ?? []).slice(0, 1).map(([, value]) => value) : [];
      const notes = [...(small ? [] : worth), ...(piece.tags ?? [])];
      const drawn = face.kind === "card" ? card(face, small) : face.kind === "pawn" ? pawn(face, sorts.indexOf(face.name), sorts.length > 1) : dieOf(face, piece.shows);
      return [drawn, notes.length > 0 && h("span.note", small || face.kind === "pawn" ? "★" : notes.join(", "))];
    },
  };
}
