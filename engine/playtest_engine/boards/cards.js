// Playing cards and dice, drawn as SVG. A card is named by its text: "10♥", "A♠".

import { h, range, s } from "./dom.js";

const SUITS = {
  "♦": ["diamonds", "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z"],
  "♥": ["hearts", "M0 9.5C-3 5-9.5 1-9.5-4A4.9 4.9 0 0 1 0-5.2A4.9 4.9 0 0 1 9.5-4C9.5 1 3 5 0 9.5z"],
  "♠": [
    "spades",
    "M0-10C3-5.5 9-2 9 2.3A4.2 4.2 0 0 1 1 4Q1.2 8 3.8 10H-3.8Q-1.2 8-1 4A4.2 4.2 0 0 1-9 2.3C-9-2-3-5.5 0-10z",
  ],
  "♣": [
    "clubs",
    "M-2.8-1.6A4.7 4.7 0 1 1 2.8-1.6A4.7 4.7 0 1 1 1 4.2Q1.2 8 3.8 10H-3.8Q-1.2 8-1 4.2A4.7 4.7 0 1 1-2.8-1.6z",
  ],
};
const RANK_NAMES = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const [RED, BLACK, GOLD, SKIN] = ["#c8202f", "#1b2030", "#e9b23c", "#f9dfc0"];

const pairs = (...rows) =>
  rows.flatMap((y) => [
    [35, y],
    [65, y],
  ]);
const middle = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: middle(34, 106),
  3: middle(34, 70, 106),
  4: pairs(34, 106),
  5: [...pairs(34, 106), ...middle(70)],
  6: pairs(34, 70, 106),
  7: [...pairs(34, 70, 106), ...middle(52)],
  8: [...pairs(34, 70, 106), ...middle(52, 88)],
  9: [...pairs(34, 58, 82, 106), ...middle(70)],
  10: [...pairs(34, 58, 82, 106), ...middle(46, 94)],
};

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** Events name a card by number: rank × 4 + suit, plus 52 for a second deck. */
export const rankOf = (number) => (number % 52) >> 2;
export const cardText = (number) => RANKS[rankOf(number)] + "♦♣♥♠"[number % 4];

function parts(card) {
  const [, rank, suit] = /^(10|[2-9AJQK])([♦♣♥♠])$/.exec(card) ?? [];
  return { rank, suit };
}

/** "Queen of hearts", for screen readers. */
export function cardName(card) {
  const { rank, suit } = parts(card);
  return suit ? `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit][0]}` : String(card);
}

const pip = (suit, x, y, size, flip = false) =>
  s("path", { d: SUITS[suit][1], transform: `translate(${x} ${y}) scale(${size} ${flip ? -size : size})` });

const bothWaysUp = (draw) => [s("g", draw()), s("g", { transform: "rotate(180 50 70)" }, draw())];

const rankText = (rank, x, y, size) =>
  s(
    "text",
    { x, y, "font-size": size, textLength: rank === "10" && size * 0.92, lengthAdjust: "spacingAndGlyphs" },
    rank,
  );

const shape = (d, fill) =>
  s("path", { d, fill, stroke: BLACK, "stroke-width": 0.7, "stroke-linejoin": "round" });

function courtFigure(rank, red) {
  const [robe, trim] = red ? [RED, "#27508f"] : ["#27508f", RED];
  const hair = {
    K: shape("M41 33Q37 46 40 51H60Q63 46 59 33z", "#d9dde3"),
    Q: shape("M42 32Q34 46 37 57H63Q66 46 58 32z", red ? "#a85b1e" : "#3a2b28"),
    J: shape("M42 33Q37 42 39 48H61Q63 42 58 33z", GOLD),
  };
  const hat = {
    K: shape("M41 35 38 22 44.5 27 50 20 55.5 27 62 22 59 35z", GOLD),
    Q: shape("M42 34 40 26 45 29 50 22 55 29 60 26 58 34Q50 31 42 34z", GOLD),
    J: [shape("M54 29Q59 19 68 21Q65 28 57 31z", "#fff"), shape("M39 35Q37 26 50 26Q63 26 61 35z", robe)],
  };
  return [
    hair[rank],
    shape("M29 70V63Q31 54 44 51H56Q69 54 71 63V70z", robe),
    shape("M44 51H56L54 70H46z", trim),
    shape("M38 53 44 51 46 70H41zM62 53 56 51 54 70H59z", GOLD),
    shape("M43 33V43Q44 52 50 52Q56 52 57 43V33z", SKIN),
    rank === "K" && shape("M43 43Q47 47 50 44.5Q53 47 57 43Q57 54 50 58Q43 54 43 43z", "#d9dde3"),
    hat[rank],
    s("path", { d: "M47 39.5v.6M53 39.5v.6", stroke: BLACK, "stroke-width": 1.7, "stroke-linecap": "round" }),
    s("path", {
      d: "M48 47Q50 48.6 52 47",
      fill: "none",
      stroke: RED,
      "stroke-width": 1.1,
      "stroke-linecap": "round",
    }),
  ];
}

function centre(rank, suit, red) {
  if (rank === "A") return pip(suit, 50, 70, 2.4);
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => pip(suit, x, y, rank > 8 ? 0.84 : 0.98, y > 70));
  return [
    s("rect", { x: 28, y: 16, width: 44, height: 108, rx: 3, fill: "#fbf0d5", stroke: GOLD }),
    bothWaysUp(() => courtFigure(rank, red)),
  ];
}

const blank = () =>
  s("rect", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8, fill: "#fffdf8", stroke: "#b9b4a6" });

/** A card's face. `small` draws only its rank and suit, large enough to read at a thumbnail's size. */
export function cardFace(card, { small = false } = {}) {
  const { rank, suit } = parts(card);
  if (!suit) return h("span.card.worded", h("span", String(card)));
  const red = suit === "♦" || suit === "♥";
  return s(
    "svg.card",
    { key: card, viewBox: "0 0 100 140", fill: red ? RED : BLACK, role: "img", "aria-label": cardName(card) },
    blank(),
    small
      ? [rankText(rank, 50, 62, 68), pip(suit, 50, 101, 2.7)]
      : [centre(rank, suit, red), bothWaysUp(() => [rankText(rank, 14.5, 26, 26), pip(suit, 14, 39, 0.76)])],
  );
}

export const cardBack = () =>
  s(
    "svg.card",
    { key: "back", viewBox: "0 0 100 140", "aria-hidden": true },
    blank(),
    s("rect", { x: 6, y: 6, width: 88, height: 128, rx: 5, fill: "#8e2435" }),
    s("path", {
      d: "M12 12H88V128H12zM50 12 88 70 50 128 12 70zM50 32 75 70 50 108 25 70zM12 12 31 41M88 12 69 41M12 128 31 99M88 128 69 99",
      fill: "none",
      stroke: "#e8b9a0",
      "stroke-width": 1.5,
    }),
    s("path", { d: "M50 52 62 70 50 88 38 70z", fill: GOLD }),
  );

const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function dieText(text) {
  const size = text.trim().length < 3 ? 30 : 21;
  const fitted = text.trim().length > 4 && { textLength: 52, lengthAdjust: "spacingAndGlyphs" };
  return s("text", { x: 30, y: 30 + size * 0.36, "font-size": size, ...fitted }, text);
}

const dieFace = (value) =>
  s(
    "svg.die-face",
    { viewBox: "0 0 60 60" },
    SPOTS[value]?.map((at) =>
      s("circle", { cx: 15 + (at % 3) * 15, cy: 15 + Math.floor(at / 3) * 15, r: 5.5 }),
    ) ?? dieText(String(value ?? "")),
  );

/** A cube showing `value`, with the rest of `faces` on its other sides. */
export function die(value, faces = [1, 2, 3, 4, 5, 6]) {
  const front = Math.max(0, faces.indexOf(value));
  const sides = range(6).filter((at) => at !== front && at !== 5 - front);
  const shown = [value, ...[5 - front, ...sides].map((at) => faces[at])];
  return h(
    "span.die",
    { role: "img", "aria-label": `Die showing ${value}` },
    h("span.die-cube", shown.map(dieFace)),
  );
}

export const ROLL_MILLISECONDS = 750;

/** Tumble a die made by `die` until it lands on its value. */
export function roll(element) {
  const timing = { duration: ROLL_MILLISECONDS, easing: "cubic-bezier(.2, .7, .3, 1)" };
  element?.firstChild.animate(
    [{ transform: "rotateX(-560deg) rotateY(-470deg) rotateZ(90deg)", offset: 0 }],
    timing,
  );
  element?.animate(
    { translate: ["-3em -2.5em", "-1em 0", "-.5em -.7em", "0 0"] },
    { duration: ROLL_MILLISECONDS * 0.7 },
  );
}
