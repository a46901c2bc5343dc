// Action numbers, as pieces.py defines them. Here rows count from the top, and a block goes by its top-left piece.

const [ROW, KINDS] = [17, 11];
export const DROP = 0;
export const [RIGHT, LEFT, CUT] = [0, 1, 2];
const FIRST_PIN = 3;

/** A block's cells, clockwise from the top left. */
export const cornersOf = ({ x, y }) => [{ x, y }, { x: x + 1, y }, { x: x + 1, y: y + 1 }, { x, y: y + 1 }];

export const actionAt = ({ x, y }, kind, height) => ((height - 1 - y) * ROW + x) * KINDS + kind;

/** What an action does: `name` is "drop", "left", "right", "cut" or "pin". */
export function readAction(id, height) {
  if (id === DROP) return { id, name: "drop" };
  const [cell, kind] = [Math.floor(id / KINDS), id % KINDS];
  const block = { x: cell % ROW, y: height - 1 - Math.floor(cell / ROW) };
  const corners = cornersOf(block);
  if (kind < CUT) return { id, name: kind === RIGHT ? "right" : "left", block };
  if (kind === CUT) return { id, name: "cut", block, leaving: corners };
  const pin = (kind - FIRST_PIN) >> 1;
  const neighbor = corners[(pin + ((kind - FIRST_PIN) % 2 ? 3 : 1)) % 4];
  return { id, name: "pin", block, leaving: [corners[pin], neighbor], neighbor, opposite: corners[(pin + 2) % 4] };
}

/** The view's rows of `{piece, dyes: [{pattern, color, wasted}]}`. */
export function cellsOf(view) {
  return view.rows.map((row, y) => {
    const marks = view.dye[y].split(" ");
    return row.split(" ").map((piece, x) => ({
      piece,
      dyes: [...marks[x].matchAll(/([a-h])([A-Z])(!?)/g)].map(([, pattern, color, wasted]) => ({
        pattern,
        color,
        wasted: Boolean(wasted),
      })),
    }));
  });
}

export function turn(cells, { block, name }) {
  const corners = cornersOf(block);
  const before = corners.map(({ x, y }) => cells[y][x]);
  corners.forEach(({ x, y }, at) => (cells[y][x] = before[(at + (name === "right" ? 3 : 1)) % 4]));
}

/** "B3", as in the actions' labels. */
export const placeName = ({ x, y }) => `${String.fromCharCode(65 + x)}${y + 1}`;
