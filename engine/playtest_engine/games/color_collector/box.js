// The box of the scramble. Each loop keeps its place, and the one that was tapped is the one that goes.

import { h, range } from "../../boards/dom.js";
import { colorName, loop } from "./loops.js";

// The same jumble on every screen.
const scatter = (number) => (Math.sin(number * 12.9898 + 4.1) * 43758.5453) % 1;

export function createBox(colors, perColor) {
  const jumbled = range(colors * perColor).sort((a, b) => scatter(a) - scatter(b));
  // Each color's places. Loops leave from the end.
  const places = range(colors).map((color) => jumbled.slice(color * perColor, (color + 1) * perColor));
  let tapped = null;

  /** `grab(color)` is given while the viewer may grab; `reaching` is the color that they are waiting for. */
  return function draw(counts, grab, reaching) {
    const focusColor = counts[tapped?.color] ? tapped.color : counts.findIndex(Boolean);
    const loops = places.flatMap((own, color) =>
      own.slice(0, counts[color]).map((place, at) => {
        const press = () => {
          own.splice(counts[color] - 1, 0, ...own.splice(at, 1));
          tapped = { color, place };
          grab(color);
        };
        // The keyboard and screen readers meet each color once.
        const speaks = at === 0;
        return h(
          "button.boxed",
          {
            key: place,
            type: "button",
            class: reaching === color && at === counts[color] - 1 && "reached",
            style: {
              "grid-area": `${1 + Math.floor(place / colors)} / ${1 + (place % colors)}`,
              "--x": scatter(place + 99),
              "--y": scatter(place + 199),
            },
            "aria-label": `Grab ${colorName(color)}, ${counts[color]} left`,
            "aria-hidden": speaks ? null : true,
            "aria-disabled": !grab,
            "data-first": Boolean(grab) && speaks && color === focusColor,
            tabindex: grab && speaks ? 0 : -1,
            onclick: grab && press,
          },
          loop(color),
        );
      }),
    );
    const style = { "--columns": colors, "--rows": perColor };
    return h(".box", { "data-place": "box", role: "group", "aria-label": "The box of loops", style }, loops);
  };
}
