// The buttons, keys and pointer, turned into a few commands.

import { h } from "../../boards/dom.js";
import { icon } from "./cloth.js";
import { signed } from "./panels.js";

const KEYS = { z: "left", x: "right", c: "cut", p: "pin", d: "drop", h: "hint", escape: "cancel" };
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** `commands` has a function for each of KEYS, and step(dx, dy), point(at), press(back) and tap(at). */
export function listen(area, grid, commands) {
  area.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const onField = event.target === grid.field;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[key] && (onField || event.target.matches("button"))) commands.step(...ARROWS[key]);
    else if (KEYS[key]) event.repeat || commands[KEYS[key]]();
    else if (onField && (key === "enter" || key === " ")) event.repeat || commands.press(event.shiftKey);
    else return;
    event.preventDefault();
  });

  let byMouse = true;
  const { field } = grid;
  field.addEventListener("pointermove", (event) => event.pointerType === "mouse" && commands.point(grid.pointOf(event)));
  field.addEventListener("pointerdown", (event) => {
    byMouse = event.pointerType === "mouse";
    if (!byMouse || event.button === 1 || event.button > 2) return;
    commands.point(grid.pointOf(event));
    commands.press(event.button === 2 || event.shiftKey);
  });
  // Waiting for the click leaves a finger free to scroll.
  field.addEventListener("click", (event) => byMouse || commands.tap(grid.pointOf(event)));
  field.addEventListener("contextmenu", (event) => event.preventDefault());
}

export function buttons({ playing, drop, tools, aim, hint, thinking, offersHint }, commands) {
  const button = (name, label, enabled, more = {}) =>
    h(
      `button.shad-button.${name}`,
      {
        type: "button",
        key: name,
        class: [hint?.name === name && "hinted", aim?.name === name && "armed"],
        "aria-disabled": !(playing && enabled),
        "aria-keyshortcuts": keyFor(name),
        onclick: () => commands[name](),
        ...more,
      },
      icon(name),
      h("span", label),
      h("kbd", { "aria-hidden": true }, name === "cancel" ? "Esc" : keyFor(name)),
    );
  const tool = (name, label) => button(name, aim?.name === name ? `${label} here` : label, tools.has(name));
  return [
    button("left", "Left", !aim, { "aria-label": "Rotate left" }),
    button("right", "Right", !aim, { "aria-label": "Rotate right" }),
    tool("cut", "Cut"),
    tool("pin", "Pin"),
    aim ? button("cancel", "Cancel", true) : offersHint && button("hint", thinking ? "…" : hint ? "Do it" : "Hint", !thinking),
    button("drop", ["Drop ", drop && h("b", signed(drop.score))], drop && !aim),
  ];
}

function keyFor(name) {
  const key = Object.keys(KEYS).find((each) => KEYS[each] === name);
  return key[0].toUpperCase() + key.slice(1);
}
