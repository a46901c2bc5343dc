// Painting a track or a grid. A space is a list of paints: {kind}, {hole} or {pawn, seat}.

import { h, patch, plural, range } from "../../play/boards/dom.js";
import { icon } from "../../play/boards/tabletop/faces.js";
import { button, choice, colorsOf, field, form, lookFields, numberInput, row, textInput } from "./pieces_fields.js";

const TRACK_COLUMNS = 6;
const MAX_SPACES = 900;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const startName = ({ pawn, seat }) => `Start: ${pawn}${seat ? ` of seat ${seat}` : ""}`;
const paintName = (paint) => paint.kind ?? (paint.hole ? "No space" : startName(paint));

function boardTitle({ shape, name, spaces, columns }) {
  const size = shape === "grid" ? `${spaces.length / columns} by ${columns}` : plural(spaces.length, "space");
  return [name ? `The ${shape} “${name}”` : `The ${shape}`, spaces.length > 0 && h("small", size)];
}

/** How a space with these paints looks: a style, and what is drawn on it. */
function looks(panel, paints) {
  const name = paints.findLast((paint) => paint.kind)?.kind;
  const kind = name && (panel.found().kinds.find((each) => each.name.toLowerCase() === name.toLowerCase()) ?? { name });
  const [background, color] = kind ? colorsOf(panel.palette, kind.color ?? "gray") : [];
  const starts = paints.filter((paint) => paint.pawn);
  return {
    style: kind ? { background, color } : {},
    class: paints.some((paint) => paint.hole) && "hole",
    parts: [
      kind && (icon(panel.palette.icons[kind.icon]) || h("b", [...kind.name].slice(0, 2).join(""))),
      starts.length > 0 && h("i", starts.map(({ seat }) => seat || "▶").join("")),
    ],
  };
}

export function boardSection(panel, board) {
  const columns = board.columns ?? 10;
  const small = (paints) => {
    const { parts, ...look } = looks(panel, paints);
    return h("span.pc-space", look, parts);
  };
  return h(
    "section.pc-piece",
    { key: `board ${board.name} ${board.shape}` },
    h("h3", boardTitle(board)),
    board.spaces.length
      ? h("div.pc-board.small", { "aria-hidden": true, style: { "--columns": columns } }, board.spaces.map(small))
      : h("p.pc-hint", "Its size comes from a setting, so change it in the rules."),
    row(
      board.spaces.length > 0 && button(`Paint the ${board.shape}`, () => panel.open(painter(panel, board))),
      panel.pieceButtons(board.at, board.name ? [board.name] : []),
    ),
  );
}

function brushesFor(panel, board) {
  const { kinds, pawns, seats } = panel.found();
  const isGrid = board.shape === "grid";
  const starts = (board.takes_starts ? pawns : []).flatMap(({ name, owned, count }) =>
    (isGrid && owned ? range(seats).map((seat) => seat + 1) : [0]).map((seat) => ({ paint: { pawn: name, seat }, most: isGrid ? count : 1 })),
  );
  return [...kinds.map(({ name }) => ({ paint: { kind: name } })), ...starts, ...(isGrid ? [{ paint: { hole: true } }] : []), {}];
}

export function painter(panel, first, chosenKind) {
  const isGrid = first.shape === "grid";
  const find = () => panel.found().boards.find((each) => each.name === first.name && (each.shape === "grid") === isGrid);
  let [board, saved] = [structuredClone(first), first];
  let [cursor, stroke, isSaving, isChanged] = [0, null, false, false];
  const brushes = brushesFor(panel, board);
  const problem = h("div.pc-problem", { role: "alert" });
  const spaces = h("div.pc-board", { role: "group", "aria-label": "Spaces. Move with the arrow keys, and paint with Space." });
  const width = () => board.columns ?? TRACK_COLUMNS;

  const options = brushes.map(({ paint }, n) => {
    const { parts, ...look } = looks(panel, paint ? [paint] : []);
    const name = paint ? paintName(paint) : "Erase";
    return [String(n), name, [h("span.pc-space", look, parts), name]];
  });
  const brush = choice("Choose, then tap or drag over the spaces", options, String(Math.max(0, brushes.findIndex(({ paint }) => chosenKind && paint?.kind === chosenKind))), "brushes");
  const sizes = isGrid ? [numberInput(board.spaces.length / width(), 1, 30), numberInput(width(), 1, 30)] : [numberInput(board.spaces.length, 1, MAX_SPACES)];
  const editKind = button("Edit this kind", () => leave(() => kindForm(panel, find, brushes[brush.value].paint.kind)));

  function draw() {
    editKind.hidden = !brushes[brush.value].paint?.kind;
    spaces.style.setProperty("--columns", width());
    const cells = board.spaces.map((paints, at) => {
      const { parts, ...look } = looks(panel, paints);
      const place = isGrid ? `Row ${Math.floor(at / width()) + 1}, column ${(at % width()) + 1}` : `Space ${at + 1}`;
      const label = [place, ...paints.map(paintName)].join(": ");
      return h("button.pc-space", { ...look, type: "button", "data-at": at, tabindex: at === cursor ? 0 : -1, "aria-label": label }, !isGrid && h("small", String(at + 1)), parts);
    });
    patch(spaces, cells);
  }

  // A stroke that starts on its own paint takes it off instead.
  const begin = (at) => ({ erases: board.spaces[at].some((each) => same(each, brushes[brush.value].paint)) });

  function paintAt(at, { erases }) {
    const { paint, most } = brushes[brush.value];
    const before = board.spaces[at];
    const without = (paints) => paints.filter((each) => !same(each, paint));
    let after = !paint ? [] : erases ? without(before) : before;
    if (paint && !erases && !before.some((each) => same(each, paint))) {
      const kinds = paint.kind ? [paint] : before.filter((each) => each.kind);
      after = paint.hole ? [paint] : [...kinds, ...before.filter((each) => each.pawn), ...(paint.pawn ? [paint] : [])];
      // When every such piece has a start already, one of them moves here.
      const holders = range(board.spaces.length).filter((n) => board.spaces[n].some((each) => same(each, paint)));
      if (holders.length >= most) board.spaces[holders[0]] = without(board.spaces[holders[0]]);
    }
    isChanged ||= !same(before, after);
    [board.spaces[at], cursor] = [after, at];
    draw();
  }

  let saving = Promise.resolve();
  const save = () => (saving = saving.then(send));
  async function send() {
    if (!isChanged) return;
    [isChanged, isSaving] = [false, true];
    const [mine, newest] = [structuredClone(board), find() ?? board];
    // A teammate may have painted other spaces during the stroke, or while there was no connection.
    const fits = [saved, newest].every(({ spaces, columns }) => spaces.length === mine.spaces.length && columns === mine.columns);
    const painted = mine.spaces.map((paints, at) => (fits && same(paints, saved.spaces[at]) ? newest.spaces[at] : paints));
    try {
      await panel.change("paint_board", { at: newest.at, spaces: painted, columns: mine.columns });
      saved = mine;
      patch(problem);
    } catch (error) {
      isChanged ||= Boolean(error.offline);
      patch(problem, error.message, error.offline && button("Try again", save));
    }
    isSaving = false;
    follow();
  }

  // Shows the text's board, which a teammate or an undo may have changed, unless there is paint on its way.
  function follow() {
    if (stroke || isSaving || isChanged) return;
    if (!find()) return panel.close();
    [board, saved] = [structuredClone(find()), find()];
    cursor = Math.min(cursor, board.spaces.length - 1);
    const shown = isGrid ? [board.spaces.length / width(), width()] : [board.spaces.length];
    sizes.forEach((input, n) => input.matches(":focus") || (input.value = shown[n]));
    draw();
  }

  function resize() {
    if (!sizes.every((input) => input.reportValidity())) return;
    const [length, columns = 1] = sizes.map((input) => Number(input.value));
    const old = isGrid ? width() : 1;
    const kept = (at) => (at % columns < old && board.spaces[Math.floor(at / columns) * old + (at % columns)]) || [];
    board = { ...board, spaces: range(length * columns).map(kept), columns: isGrid ? columns : undefined };
    [isChanged, cursor] = [true, 0];
    draw();
    save();
  }

  async function leave(next) {
    await save();
    if (!isChanged) next ? panel.open(next()) : panel.close();
  }

  const spaceAt = (x, y) => spaces.getRootNode().elementFromPoint(x, y)?.closest("[data-at]")?.dataset.at;
  spaces.onpointerdown = (event) => {
    const at = spaceAt(event.clientX, event.clientY);
    if (at === undefined || event.button || stroke) return;
    spaces.setPointerCapture(event.pointerId);
    stroke = { ...begin(Number(at)), x: event.clientX, y: event.clientY };
    paintAt(Number(at), stroke);
  };
  spaces.onpointermove = ({ clientX: x, clientY: y }) => {
    if (!stroke) return;
    // A quick finger skips spaces between two events.
    const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / 8);
    for (const step of range(steps)) {
      const at = spaceAt(stroke.x + ((x - stroke.x) * (step + 1)) / steps, stroke.y + ((y - stroke.y) * (step + 1)) / steps);
      if (at !== undefined && Number(at) !== cursor) paintAt(Number(at), stroke);
    }
    Object.assign(stroke, { x, y });
  };
  spaces.onpointerup = spaces.onpointercancel = () => ((stroke = null), save());
  // Keys and screen readers click without a pointer.
  spaces.onclick = (event) => {
    const at = event.target.closest("[data-at]")?.dataset.at;
    if (at !== undefined && event.detail === 0) paintAt(Number(at), begin(Number(at))), save();
  };
  spaces.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width(), ArrowDown: width() }[event.key];
    if (!step) return;
    event.preventDefault();
    if (!board.spaces[cursor + step]) return;
    cursor += step;
    if (event.shiftKey) paintAt(cursor, { erases: false }), save();
    draw();
    spaces.children[cursor].focus();
  };
  brush.onchange = draw;
  for (const input of sizes) input.onchange = resize;
  draw();

  const element = h(
    "div.pc-form",
    h("h3", { tabindex: -1 }, `Paint the ${first.shape}`),
    row(sizes.map((input, n) => field(isGrid ? ["Rows", "Columns"][n] : "Spaces", input))),
    brush,
    row(button("New kind of space", () => leave(() => kindForm(panel, find))), editKind),
    spaces,
    !panel.found().pawns.length && h("p.pc-hint", "Add pawns to the game, and you can paint where they start."),
    h("div.pc-actions", problem, row(button("Done", () => leave(), { class: "primary" }))),
  );
  return Object.assign(element, { follow });
}

function kindForm(panel, find, old = "") {
  const { kinds } = panel.found();
  const unused = Object.keys(panel.palette.colors).find((color) => kinds.every((each) => each.color !== color));
  const kind = kinds.find((each) => each.name === old) ?? { color: unused };
  const name = textInput(old, { required: true, placeholder: "trap" });
  const look = lookFields(panel, kind, () => {});
  const back = (chosen, note) => (find() ? panel.open(painter(panel, find(), chosen), note) : panel.close());
  return form(
    old ? "Edit this kind of space" : "New kind of space",
    [field("Name", name), look.parts, h("p.pc-hint", "A rule can then say what happens when a pawn lands on this kind of space.")],
    { save: "Save" },
    async () => {
      const newest = panel.found().kinds.find((each) => each.name === old);
      const answer = await panel.change("save_kind", { old, kind: { name: name.value, ...(await look.value(newest)) } });
      back(name.value.trim(), answer.note);
    },
    () => back(old),
  );
}
