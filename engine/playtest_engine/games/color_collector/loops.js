// Loops and goal cards. A color is its number, and has a symbol of its own. A handful is a list of colors.

import { h, listed, range, s } from "../../boards/dom.js";

const COLORS = [
  ["red", "#f0443e", "M0 8C-3 5-8.5 1.5-8.5-3A4.4 4.4 0 0 1 0-4A4.4 4.4 0 0 1 8.5-3C8.5 1.5 3 5 0 8z"], // heart
  ["orange", "#ff9324", "M0-9.5 9 6H-9z"], // triangle
  ["yellow", "#ffe03d", "M0-10.5 2.7-3.6 10-3.2 4.3 1.4 6.2 8.5 0 4.5-6.2 8.5-4.3 1.4-10-3.2-2.7-3.6z"], // star
  ["green", "#4cc94f", "M-2.6-9H2.6V-2.6H9V2.6H2.6V9H-2.6V2.6H-9V-2.6H-2.6z"], // plus
  ["blue", "#3f8dff", "M0-6.5A6.5 6.5 0 1 1 0 6.5A6.5 6.5 0 1 1 0-6.5z"], // dot
  ["purple", "#a866f5", "M0-10.5 6.5 0 0 10.5-6.5 0z"], // diamond
  ["pink", "#ffa3d1", "M3-9A9.2 9.2 0 1 0 8 5A8.2 8.2 0 0 1 3-9z"], // moon
  ["teal", "#25d5cb", "M-7-7H7V7H-7zM-3.5-3.5V3.5H3.5V-3.5z"], // square
  ["brown", "#ad7648", "M-8-6H8V-1.8H-8zM-8 1.8H8V6H-8z"], // bars
].map(([name, paint, path]) => ({ name, paint, path }));
const UNSEEN_LOOK = { name: "unseen", paint: "#7d8494" };

/** Stands for the color of a loop that the viewer cannot see. */
export const UNSEEN = -1;

export const colorName = (color) => (COLORS[color] ?? UNSEEN_LOOK).name;

/** From a view's count for each color. */
export const fromCounts = (counts) => (counts ?? []).flatMap((count, color) => Array(count).fill(color));

/** From an event's number, which has four bits for each color: too many for JavaScript's shifts. */
export const fromPacked = (packed) =>
  fromCounts(range(COLORS.length).map((color) => Math.floor(packed / 16 ** color) % 16));

export const countOf = (loops, color) => loops.filter((each) => each === color).length;

/** "2 red and 1 blue". */
export const described = (loops) =>
  listed([...new Set(loops)].map((color) => `${countOf(loops, color)} ${colorName(color)}`));

function ring(color) {
  const { paint, path } = COLORS[color] ?? UNSEEN_LOOK;
  return [
    s("circle", { r: 18.5, cy: 1.5, fill: "none", stroke: "#0007", "stroke-width": 9.5 }),
    s("circle", { r: 18.5, fill: "#171322", stroke: paint, "stroke-width": 9.5 }),
    s("path", {
      d: "M-17.5-8A19.3 19.3 0 0 1-2-19.2",
      fill: "none",
      stroke: "#fff9",
      "stroke-width": 2.4,
      "stroke-linecap": "round",
    }),
    s("path", {
      d: "M20.5 5A21 21 0 0 1-5 20.5",
      fill: "none",
      stroke: "#0003",
      "stroke-width": 3.5,
      "stroke-linecap": "round",
    }),
    path
      ? s("path", { d: path, fill: "#fff" })
      : s("text", { y: 8, fill: "#fff", "font-size": 22, "font-weight": 700, "text-anchor": "middle" }, "?"),
  ];
}

export const loop = (color) =>
  s("svg.loop", { viewBox: "-24 -24 48 49", "aria-hidden": true }, s("title", colorName(color)), ring(color));

/** Loops to look at, in the order of their colors. */
export const handful = (loops) =>
  h(
    "span.handful",
    loops.length > 0 && { role: "img", "aria-label": described(loops) },
    [...loops].sort().map(loop),
  );

/** A loop with its color's name under it. Without `press` it is disabled, and a tap calls `refuse`. */
export const loopButton = (color, { key, verb, press, refuse, first = false, mood }) =>
  h(
    "button.loop-button",
    {
      key,
      type: "button",
      class: mood,
      "aria-label": `${verb} ${colorName(color)}`.trim(),
      "aria-disabled": !press,
      "data-first": first,
      tabindex: press ? 0 : -1,
      onclick: press ?? refuse,
    },
    loop(color),
    h("small", colorName(color)),
  );

/** A goal card, face down if `color` is null. */
export function goalCard(color) {
  const known = color !== null;
  return s(
    "svg.card",
    {
      key: `goal-${color}`,
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": known ? `Goal: ${colorName(color)}` : "Secret goal",
    },
    s("rect", { width: 100, height: 140, rx: 8, fill: "#fffdf8" }),
    s("rect", {
      x: 6,
      y: 6,
      width: 88,
      height: 128,
      rx: 5,
      fill: known ? "#241d36" : "#54418a",
      stroke: known && COLORS[color].paint,
      "stroke-width": 4,
    }),
    s("g", { transform: "translate(50 58) scale(1.5)" }, ring(known ? color : UNSEEN)),
    s("text", { x: 50, y: 121, fill: "#fff", "font-size": 23 }, known ? colorName(color) : "goal"),
  );
}
