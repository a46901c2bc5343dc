// The cloth on its rack: the pieces, the spots under them, the cursor, and how they move.

import { h, patch, range } from "../../boards/dom.js";
import { cornersOf } from "./actions.js";
import { COLORS, chip, icon, kindOf, pieceFace, swatch } from "./cloth.js";

const TURN = { duration: 140, easing: "ease-out" };
export const LEAVING_MILLISECONDS = 380;
const SIDES = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

export function createGrid() {
  const pieces = h(".shad-pieces");
  const marks = h(".shad-marks");
  const field = h(".shad-field", { "data-first": true }, pieces, marks);
  const spots = h(".shad-spots", { role: "img" });
  const element = h(".shad-rack", field, spots);
  let [width, height] = [0, 0];
  let drawn = [];
  const at = ({ x, y }) => pieces.children[y * width + x];
  const placed = ({ x, y }) => ({ "--x": x, "--y": y });

  function draw(cells, view) {
    if (width !== cells[0].length || height !== cells.length) {
      [width, height, drawn] = [cells[0].length, cells.length, []];
      pieces.replaceChildren(...range(width * height).map(() => h(".shad-cell", h(".shad-piece"))));
      element.style.setProperty("--columns", width);
      element.style.setProperty("--rows", height);
    }
    cells.forEach((row, y) => row.forEach((cell, x) => drawPiece(cells, cell, x, y)));
    drawSpots(view);
  }

  function drawPiece(cells, cell, x, y) {
    const joins = (other) => other?.dyes.some((dye) => cell.dyes.some((own) => own.pattern === dye.pattern));
    const seams = Object.keys(SIDES).filter((side) => joins(cells[y + SIDES[side][1]]?.[x + SIDES[side][0]]));
    const look = JSON.stringify([cell, seams]);
    if (drawn[y * width + x] === look) return;
    drawn[y * width + x] = look;
    const piece = at({ x, y }).firstChild;
    piece.className = ["shad-piece", kindOf(cell.piece), ...seams].join(" ");
    piece.dataset.piece = cell.piece;
    patch(piece, pieceFace(cell));
  }

  function drawSpots({ spots: colors, orders }) {
    const names = colors.flatMap((color, x) => (color ? `${COLORS[color]} under column ${String.fromCharCode(65 + x)}` : []));
    spots.setAttribute("aria-label", `Spots: ${names.join(", ") || "none"}`);
    patch(
      spots,
      colors.map((color) =>
        h(".shad-spot", { "data-color": color, class: color && !orders[color] && "filled" }, color && chip(color)),
      ),
    );
  }

  /** The cursor, what an armed tool would do, and a hinted move. */
  function mark({ cursor, aim, hint, cells }) {
    const halves = aim?.opposite && [aim.opposite, aim.neighbor].map(({ x, y }) => cells[y][x].piece).sort();
    patch(
      marks,
      aim?.leaving.map((cell) => h(".shad-going", { style: placed(cell) }, icon("cancel"))),
      halves && h(".shad-coming", { style: placed(aim.opposite) }, h(".shad-piece.hybrid", halves.map((each) => swatch(each)))),
      hint?.block && h(".shad-hinted", { key: "hint", style: placed(hint.block) }, h("span", icon(hint.name))),
      cursor && h(".shad-cursor", { key: "cursor", class: aim && "armed", style: placed(cursor) }),
    );
  }

  /** Swing pieces that are already drawn in their new places, keeping each upright. */
  function swing({ block, name }) {
    const from = name === "right" ? -90 : 90;
    for (const corner of cornersOf(block)) {
      const transformOrigin = `${corner.x === block.x ? 100 : 0}% ${corner.y === block.y ? 100 : 0}%`;
      const frames = (degrees, more) => [degrees, 0].map((angle) => ({ transform: `rotate(${angle}deg)`, ...more }));
      at(corner).animate(frames(from, { transformOrigin, zIndex: 2 }), TURN);
      at(corner).firstChild.animate(frames(-from), TURN);
    }
  }

  /** Start pieces on their way out. Call the result once the next board is ready to draw. */
  function dismiss(leaving) {
    const frames = [
      { transform: "scale(1)", filter: "brightness(1)" },
      { transform: "scale(1.12)", filter: "brightness(1.5)", offset: 0.3 },
      { transform: "translateY(45%) scale(0.1) rotate(25deg)", filter: "brightness(1.5)", opacity: 0 },
    ];
    const running = leaving.map((cell) => at(cell).animate(frames, { duration: LEAVING_MILLISECONDS, fill: "forwards" }));
    return () => running.forEach((animation) => animation.cancel());
  }

  /** Let the pieces drawn now fall from where they were before `left` went. */
  function settle(left) {
    for (const x of new Set(left.map((cell) => cell.x))) {
      const stayed = range(height).filter((y) => !left.some((cell) => cell.x === x && cell.y === y));
      const fresh = height - stayed.length;
      for (const y of range(height)) {
        const rows = y < fresh ? fresh : y - stayed[y - fresh];
        if (!rows) continue;
        const frames = [
          { transform: `translateY(${-100 * rows}%)`, easing: "cubic-bezier(.5, 0, 1, .7)" },
          { transform: "translateY(0)", offset: 0.78, easing: "ease-out" },
          { transform: "translateY(-7%)", offset: 0.89, easing: "ease-in" },
          { transform: "translateY(0)" },
        ];
        at({ x, y }).animate(frames, 190 + 110 * Math.sqrt(rows));
      }
    }
  }

  /** Where a pointer is, in cells from the top left. */
  function pointOf({ clientX, clientY }) {
    const box = pieces.getBoundingClientRect();
    return { x: ((clientX - box.left) / box.width) * width, y: ((clientY - box.top) / box.height) * height };
  }

  return { element, field, draw, mark, swing, dismiss, settle, pointOf };
}
