// Tracks and grids. Both are squares in rows and columns, so lines can be drawn over them in those units.

import { h, range, s } from "../dom.js";
import { icon } from "./faces.js";
import { groupsIn, titled, zoneButton } from "./zones.js";

const MAX_ON_SPACE = 4;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MARK_TINTS = ["#bfe3f7", "#f7c9bd", "#cfeab4", "#e0cff7", "#f7e3a1", "#b9eee2"];

const tintOf = (name) => MARK_TINTS[[...name].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % MARK_TINTS.length];

function space(kit, zone, [row, column], { name, number, sign, look }) {
  const face = kit.scene.spaces[zone] ?? {};
  const groups = groupsIn(kit, zone);
  const words = [face.name, face.text, ...(face.tags ?? [])].filter(Boolean);
  const color = face.color ?? (face.name && tintOf(face.name));
  const shown = groups.length > MAX_ON_SPACE ? groups.slice(1 - MAX_ON_SPACE) : groups;
  const label = [!face.icon_path && (face.name ?? face.text), ...(face.tags ?? [])].filter(Boolean).join(" ");
  return zoneButton(
    kit,
    zone,
    {
      name: [name, ...words].join(", "),
      look: ["space", look, groups.length > 1 && "crowded", !groups.length && "empty", groups.length > 0 && kit.isFresh(zone) && "fresh"],
      stop: groups.length > 0 && kit.scene.setting.grid.length === 0,
      style: { "grid-area": `${row + 1} / ${column + 1}`, ...(color && { "--paint": color, "--ink": face.ink ?? "#1d2330" }) },
    },
    number && h("small", String(number)),
    icon(face.icon_path) || (!label && sign && h("span.sign", sign)),
    label && h("span.label", { style: { "--letters": Math.min(9, Math.max(4, label.length)) } }, label),
    h(
      "span.standing",
      shown.map(({ piece, count }) => h("span.piece", kit.pieces.draw(piece, true), count > 1 && h("b.times", String(count)))),
      shown !== groups && h("b.more", `+${groups.length - shown.length}`),
    ),
  );
}

const frame = (look, label, rows, columns, children, onkeydown) =>
  h(".spaces", { key: label, class: look, role: "group", "aria-label": label, onkeydown, style: { "--rows": rows, "--columns": columns } }, children);

/** The arrow keys go from square to square, legal or not, so that a screen reader can explore the grid. */
function walk(rows, event) {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || event.ctrlKey) return;
  const zone = Number(event.target.dataset.place.slice(1));
  let down = rows.findIndex((row) => row.includes(zone));
  let across = rows[down].indexOf(zone);
  do [down, across] = [down + step[0], across + step[1]];
  while (rows[down]?.[across] <= 0);
  const next = rows[down]?.[across];
  if (next) event.currentTarget.querySelector(`[data-place="z${next}"]`).focus();
  event.preventDefault();
  event.stopPropagation();
}

function grid(kit, rows) {
  const squares = rows.flatMap((row, down) =>
    row.map((zone, across) => zone > 0 && space(kit, zone, [down, across], { name: `Row ${down + 1}, column ${across + 1}`, look: (down + across) % 2 && "dark" })),
  );
  const numbers = (look, count) => h(".numbers", { class: look, "aria-hidden": true }, range(count).map((at) => h("span", String(at + 1))));
  const edges = [numbers("across", rows[0].length), numbers("down", rows.length)];
  return frame("grid", "Grid", rows.length, rows[0].length, [squares, edges], (event) => walk(rows, event));
}

/** Clockwise round a rectangle, from its top left corner. An odd count leaves the last square empty. */
function ring(count, widest) {
  const half = Math.ceil(count / 2) + 2;
  const columns = Math.min(widest, half - 2, Math.ceil(half * 0.62));
  const rows = half - columns;
  return [
    ...range(columns).map((at) => [0, at]),
    ...range(rows - 1).map((at) => [at + 1, columns - 1]),
    ...range(columns - 1).map((at) => [rows - 1, columns - 2 - at]),
    ...range(rows - 2).map((at) => [rows - 2 - at, 0]),
  ].slice(0, count);
}

/** Back and forth, so that each space touches the next. */
function snake(count, widest) {
  const columns = Math.ceil(count / Math.ceil(count / widest));
  return range(count).map((at) => {
    const row = Math.floor(at / columns);
    return [row, row % 2 ? columns - 1 - (at % columns) : at % columns];
  });
}

function arrow([fromRow, fromColumn], [toRow, toColumn]) {
  const [x, y, dx, dy] = [fromColumn + 0.5, fromRow + 0.5, toColumn - fromColumn, toRow - fromRow];
  const far = Math.hypot(dx, dy);
  const [shaft, degrees] = [far - 0.22, (Math.atan2(dy, dx) * 180) / Math.PI];
  const d = `M.2 0Q${far / 2} ${-0.12 * Math.min(far, 4)} ${shaft} 0m-.13-.16l.13 .16-.19 .08`;
  return s("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, s("path.halo", { d }), s("path", { d }));
}

const isRound = ({ loop, spaces }) => loop && spaces.length >= 6 && spaces.length <= 44;

/** Whether the only board is a ring with space for a few piles in its middle. */
export const hasRoomInside = ({ tracks, grid }) =>
  tracks.length === 1 && !grid.length && isRound(tracks[0]) && tracks[0].spaces.length >= 19;

function track(kit, { name, spaces, loop, links, special }, isWide, isAlone, inside) {
  const widest = Math.max(isWide ? 10 : 8, Math.ceil(Math.sqrt(spaces.length * (isWide ? 2.2 : 1.2))));
  const isRing = isAlone && isRound({ loop, spaces });
  const at = isRing ? ring(spaces.length, isWide ? 16 : 12) : snake(spaces.length, widest);
  const [rows, columns] = [0, 1].map((axis) => Math.max(...at.map((each) => each[axis])) + 1);
  const box = { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": true };
  const road = [...at, ...(isRing ? at.slice(0, 1) : [])].map(([row, column]) => `${column + 0.5},${row + 0.5}`);
  const onward = new Map(links);
  const squares = spaces.map((zone, n) => {
    const isLast = n === spaces.length - 1;
    const away = onward.has(zone) && !spaces.includes(onward.get(zone));
    const isSpecial = special[zone] && (loop || !isLast); // A finish keeps its flag.
    const sign = away ? "↪" : isSpecial && !onward.has(zone) ? "★" : isLast && !isRing && (loop ? "↺" : "⚑");
    const leads = onward.has(zone) ? `, leads to ${spaceName(kit.scene.setting, onward.get(zone))}` : "";
    return space(kit, zone, at[n], {
      name: titled(spaceName(kit.scene.setting, zone)) + leads,
      number: n + 1,
      sign,
      look: isSpecial || onward.has(zone) ? "special" : (n === 0 || (isLast && !loop)) && "end",
    });
  });
  const arrows = links.filter(([, to]) => spaces.includes(to)).map((ends) => arrow(...ends.map((zone) => at[spaces.indexOf(zone)])));
  return [
    !isAlone && h("span.caption", titled(name)),
    frame("track", titled(name), rows, columns, [s("svg.road", box, s("polyline", { points: road.join(" ") })), squares, s("svg.arrows", box, arrows), inside]),
  ];
}

function spaceName({ tracks }, zone) {
  const { name, spaces } = tracks.find((each) => each.spaces.includes(zone));
  return `space ${spaces.indexOf(zone) + 1}${tracks.length > 1 ? ` of the ${name}` : ""}`;
}

export function boardsOf(kit, isWide, inside) {
  const { tracks, grid: rows } = kit.scene.setting;
  const count = tracks.length + (rows.length > 0);
  if (!count) return null;
  return h(
    ".boards",
    { style: { "--boards": count } },
    rows.length > 0 && grid(kit, rows),
    tracks.map((each) => track(kit, each, isWide, count === 1, inside)),
  );
}
