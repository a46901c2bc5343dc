// Everything around the cloth: the score, the orders, itemised drops, calls, and the position as text.

import { h, plural, range } from "../../boards/dom.js";
import { COLORS, PATTERNS, chip, swatch } from "./cloth.js";

const FEW_ACTIONS = 100;
const CALL_MILLISECONDS = 2200;
const number = (value) => value.toLocaleString("en").replace("-", "−");
export const signed = (value) => (value > 0 ? "+" : "") + number(value);

export function scoreboard(view) {
  const free = view.free_moves - view.moves;
  const figure = (name, value) => h("div", h("span", name), h("b", value));
  return [
    h(".shad-score", h("span", view.level ? `Level ${view.level} score` : "Score"), h("b", number(view.score))),
    free > 0 ? figure("Free moves", free) : figure("Moves", view.moves),
    view.actions_left <= FEW_ACTIONS && figure("Actions left", view.actions_left),
  ];
}

export function orderCounters({ orders, ordered, drop, spots }) {
  return Object.entries(orders).map(([color, left]) => {
    const coming = drop ? left - drop.orders[color] : 0;
    const share = (count) => `${ordered[color] ? (100 * count) / ordered[color] : 100}%`;
    const mixed = left > 0 && !spots.includes(color);
    const words = `${COLORS[color]}: ${left ? `${left} to go` : "filled"}`;
    return h(
      "li",
      { "data-color": color, class: !left && "filled" },
      h("span.sr-only", words, coming ? `, ${coming} in the next drop` : "", mixed ? ", no spot" : ""),
      chip(color),
      h("b", { "aria-hidden": true }, left || "✓"),
      h("small", { "aria-hidden": true }, coming ? `−${coming}` : mixed ? recipe(color) : ""),
      h("span.shad-bar", { style: { "--done": share(ordered[color] - left), "--soon": share(ordered[color] - left + coming) } }),
    );
  });
}

const recipe = (color) => ({ O: "R+Y", G: "Y+B", V: "R+B" })[color] ?? "";

export function receipt(drop) {
  const line = (what, amount, kind) => h("li", { class: kind }, h("span", what), h("b", amount));
  const cost = (count, noun) => count > 0 && line(plural(count, noun), signed(-count * drop.waste_cost), "cost");
  const groups = drop.groups.map(({ pattern, colors, points, factor, call }) =>
    line(
      [
        swatch(pattern, colors[0][0]),
        h("span.sr-only", `${PATTERNS[pattern].name}: `),
        h("span", colors.map(([color, count]) => `${count} ${COLORS[color]}`).join(", "), call && h("em", ` ${call}`)),
      ],
      factor > 1 ? `${points} × ${factor}` : points,
    ),
  );
  return h(
    "ul.shad-receipt",
    groups,
    drop.call && line(h("span", `${drop.big_groups} groups of 6+ `, h("em", drop.call)), `all × ${drop.factor}`),
    cost(drop.browns, "brown piece"),
    cost(drop.extras, "extra piece"),
    drop.move_cost > 0 && line("Moves", signed(-drop.move_cost), "cost"),
  );
}

export function nextDrop({ drop }) {
  return [
    h(".shad-title", "Next drop", drop && h("b", signed(drop.score))),
    drop ? receipt(drop) : h("p", "Nothing is dyed. Rotate some cloth onto a spot."),
  ];
}

/** The latest first, and open. */
export function pastDrops(drops) {
  const items = drops.map((drop, at) =>
    h("details", { open: at === drops.length - 1 }, h("summary", `Drop ${at + 1}`, h("b", signed(drop.score))), receipt(drop)),
  );
  return items.length ? items.reverse() : [h("p", "Each drop's score is itemised here.")];
}

/** Show a drop's points and calls over the cloth for a moment, with scraps of cloth flying for a call. */
export function celebrate(stage, drop, animate) {
  const calls = [...drop.groups.map((group) => group.call), drop.call].filter(Boolean);
  const scraps = range(animate && calls.length ? Math.min(48, 16 + Math.max(0, drop.score) / 20) : 0).map((at) =>
    h("i", {
      "data-color": "RYBOGV"[at % 6],
      style: { "--angle": `${at * 137.5}deg`, "--reach": `${7 + Math.random() * 10}em` },
    }),
  );
  const banner = h(
    ".shad-call",
    { class: [calls.length && "earned", drop.score < 0 && "loss"] },
    scraps,
    h("div", calls.slice(0, 4).map((call) => h("strong", call)), h("b", signed(drop.score))),
  );
  stage.replaceChildren(banner);
  setTimeout(() => banner.remove(), calls.length ? CALL_MILLISECONDS : CALL_MILLISECONDS / 2);
}

export function ending({ outcome, length }) {
  if (!outcome) return null;
  const headline = outcome.finished ? "Every order filled!" : outcome.stopped ? "Stopped early" : "Out of actions";
  return h("div", h("strong", headline), h("span", `${plural(outcome.score, "point").replace("-", "−")} in ${plural(length, "action")}`));
}

export function createPositionBox(table) {
  const text = h("textarea", { rows: 11, spellcheck: "false", autocapitalize: "off", wrap: "off", readonly: !table.load, "aria-label": "Position" });
  const message = h("p", { role: "status" });
  const button = (label, onclick) => h("button.stage-button", { type: "button", onclick }, label);
  let current = "";
  const reset = () => ([text.value, message.textContent] = [current, ""]);

  async function copy() {
    text.select();
    // Browsers keep the clipboard from pages served without HTTPS, as on a classroom's network.
    const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
    message.textContent = copied || document.execCommand("copy") ? "Copied." : "The text is selected: copy it now.";
  }

  async function load() {
    try {
      await table.load(text.value);
      reset();
      message.textContent = "Loaded. The score starts again from 0.";
    } catch (refusal) {
      message.textContent = refusal?.message ?? String(refusal);
    }
  }

  return {
    element: h(
      "details.shad-more",
      h("summary", table.load ? "Copy or load a position" : "Copy this position"),
      text,
      h("div", button("Copy", copy), table.load && [button("Load and play", load), button("Show the board's", reset)]),
      message,
      h("p", "a to h are patterns, two letters a hybrid, * a rainbow, . a blank, X scissors and P a pin. V is purple."),
    ),
    /** Text that someone has typed or pasted stays. */
    show(position) {
      if (text.value === current) text.value = position;
      current = position;
    },
  };
}

export function howToPlay() {
  const item = (name, ...words) => h("li", h("b", name), " ", words);
  return h(
    "details.shad-more",
    h("summary", "How to play"),
    h(
      "ul",
      item("Dye.", "Matching cloth that joins up with a piece over a spot takes that color. Drop it to fill the orders."),
      item("Score.", "Bigger groups pay far more, from 13 pieces up. A piece marked ✕ is brown or extra, and costs points."),
      item("Mix.", "A group across two spots mixes their colors: R+Y is orange, Y+B green, R+B purple (V)."),
      item("Mouse.", "Click to rotate right; right-click or Shift-click to rotate left."),
      item("Touch.", "Tap where four pieces meet to move the cursor, and tap again to rotate."),
      item("Keys.", "Arrows move, Z and X rotate, D drops, H hints. C and P pick up a tool: arrows choose, Enter uses it, Esc puts it back."),
    ),
  );
}
