// How pieces look and what they are called. Every pattern differs in shape and in shade, and every dye has a letter.

import { h, range, s } from "../../boards/dom.js";

export const COLORS = { R: "red", Y: "yellow", B: "blue", O: "orange", G: "green", V: "purple", N: "brown" };

const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const diamond = (x, y, r) => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
const repeated = (count, draw) => range(count).map(draw).join("");
const quarters = (draw) => repeated(4, (i) => draw(10 + 20 * (i % 2), 10 + 20 * (i >> 1)));
const STAR = "M20 6l4 9.6 10.3 .8-7.9 6.7 2.4 10.1-8.8-5.4-8.8 5.4 2.4-10.1-7.9-6.7 10.3-.8z";

export const PATTERNS = {
  a: { name: "stripes", fill: repeated(4, (i) => `M${3 + 10 * i} 0h4v40h-4z`) },
  b: { name: "dots", fill: quarters((x, y) => dot(x, y, 4.2)) },
  c: { name: "checks", fill: "M0 0h20v20h20v20h-20v-20h-20z" },
  d: { name: "waves", line: repeated(3, (i) => `M0 ${6.7 + 13.3 * i}q5-6 10 0t10 0t10 0t10 0`) },
  e: { name: "diamonds", fill: diamond(20, 20, 15) },
  f: { name: "plaid", line: "M0 0l40 40M40 0l-40 40M20 0l20 20-20 20-20-20z" },
  g: { name: "stars", fill: STAR },
  h: { name: "rings", line: dot(20, 20, 13) + dot(20, 20, 5) },
};

const ICONS = {
  cut: `${dot(13, 30, 4.5)}${dot(27, 30, 4.5)}M15.5 26L28 6M24.5 26L12 6`,
  pin: `M9 32L24 16${dot(27, 13, 4.5)}${dot(27, 13, 1.5)}`,
  right: "M30 14A12 12 0 1 0 32 22M31 5v10H21",
  left: "M10 14A12 12 0 1 1 8 22M9 5v10h10",
  drop: "M20 6v20M11 18l9 9 9-9M8 34h24",
  hint: "M15 28c0-5-5-6-5-13a10 10 0 0 1 20 0c0 7-5 8-5 13zM16 34h8",
  cancel: "M11 11l18 18M29 11L11 29",
};
const SPECIALS = { "*": "rainbow", ".": "blank", X: "scissors", P: "pin" };
const drawing = (selector, ...parts) => s(`svg.${selector}`, { viewBox: "0 0 40 40", "aria-hidden": true }, ...parts);

export const icon = (name) => drawing("shad-icon", s("path", { d: ICONS[name] }));

/** A square of one pattern, in a dye or plain. */
export function swatch(pattern, color) {
  const { fill, line } = PATTERNS[pattern];
  const motif = s(`path.${fill ? "solid" : "thread"}`, { d: fill ?? line });
  const picture = drawing("motif", motif);
  picture.setAttribute("preserveAspectRatio", "none");
  return h("span.shad-swatch", { "data-pattern": pattern, "data-color": color }, picture);
}

export const chip = (color) => h("span.shad-chip", { "data-color": color, "aria-hidden": true }, color === "N" ? "Br" : color);

/** What goes inside a cell. */
export function pieceFace({ piece, dyes }) {
  if (piece === "X" || piece === "P") return icon(piece === "X" ? "cut" : "pin");
  if (piece === ".") return null;
  const colorOf = (pattern) => dyes.find((dye) => dye.pattern === pattern)?.color;
  // A rainbow scores only in its first group.
  const marked = piece === "*" ? dyes.slice(0, 1) : dyes;
  return [
    piece === "*"
      ? h("span.shad-rainbow", { "data-color": dyes[0]?.color })
      : [...piece].map((pattern) => swatch(pattern, colorOf(pattern))),
    marked.map(({ pattern, color, wasted }) =>
      h("span.shad-tag", { class: [wasted && "wasted", piece[1] === pattern && "second"] }, wasted ? "✕" : color),
    ),
  ];
}

export const kindOf = (piece) => SPECIALS[piece] ?? (piece.length > 1 ? "hybrid" : "plain");

export function pieceWords({ piece, dyes }) {
  const name = SPECIALS[piece] ?? [...piece].map((pattern) => PATTERNS[pattern].name).join(" and ");
  const colors = dyes.map(({ color, wasted }) => COLORS[color] + (wasted && color !== "N" ? " extra" : ""));
  return [...new Set(colors), name].join(" ");
}
