// Shad's board. A rotation shows at once, before the table confirms it; the dye follows with the table's answer.

import { h, patch, reducedMotion } from "../../boards/dom.js";
import { DROP, LEFT, RIGHT, actionAt, cellsOf, cornersOf, placeName, readAction, turn } from "./actions.js";
import { COLORS, pieceWords } from "./cloth.js";
import { buttons, listen } from "./controls.js";
import { LEAVING_MILLISECONDS, createGrid } from "./grid.js";
import { celebrate, createPositionBox, ending, howToPlay, nextDrop, orderCounters, pastDrops, scoreboard } from "./panels.js";

const KEY_HELP = "Cloth. Arrow keys move the cursor, Z and X rotate, C cuts, P pins, D drops, H gives a hint.";
const HINTS = {
  left: "rotate the marked block left",
  right: "rotate the marked block right",
  cut: "cut the marked block",
  pin: "pin in the marked block",
  drop: "drop now",
};
const NO_TOOL = {
  cut: "There are no scissors on the board.",
  pin: "A pin needs two different plain pieces in its block: one diagonally opposite, and one beside it.",
};
const isRotation = ({ name }) => name === "left" || name === "right";
const clamp = (value, most) => Math.max(0, Math.min(most, value));

export function createBoard(root, table) {
  const grid = createGrid();
  const position = createPositionBox(table);
  const [figures, orders] = [h(".shad-figures"), h("ul.shad-orders", { "aria-label": "Orders" })];
  const [calls, over] = [h(".shad-calls", { "aria-hidden": true }), h(".shad-over")];
  const [controls, cue] = [h(".shad-controls"), h("p.shad-cue")];
  const next = h(".shad-next", { tabindex: 0, role: "group", "aria-label": "Next drop" });
  const past = h(".shad-past", { tabindex: 0, role: "group", "aria-label": "Past drops" });
  const play = h(".shad-play", grid.element, table.interactive && [controls, cue]);
  grid.element.append(over, calls);
  grid.field.setAttribute("role", table.interactive ? "application" : "img");
  grid.field.setAttribute("aria-label", table.interactive ? KEY_HELP : "The cloth. The position below lists every piece.");
  if (table.interactive) grid.field.tabIndex = 0;
  root.append(
    h(".shad", h(".shad-head", figures, orders), play, h(".shad-bills", next, past)),
    h(".shad-extras", table.interactive && howToPlay(), position.element),
  );

  let frame = null;
  let cells = [];
  let drops = [];
  let unconfirmed = []; // Actions sent, whose frames have not been shown yet.
  let cursor = { x: 2, y: 2 };
  let [aim, hint, remark] = [null, null, ""];
  let [thinking, falling] = [false, false];
  let wanted = null; // A command that waits for the table to catch up.

  const read = (id) => readAction(id, cells.length);
  const toolMoves = () => frame.actions.map(({ id }) => read(id)).filter((action) => action.leaving);
  const playing = () => table.interactive && frame?.due.includes(frame.seat);
  // Until new pieces have landed, a move would be made blind.
  const ready = () =>
    playing() && !falling && !wanted && unconfirmed.every(isRotation) && unconfirmed.length < frame.view.actions_left;
  const whenCaughtUp = (command) => () => ready() && (unconfirmed.length ? (wanted = command) : command());

  const commands = {
    left: () => rotate(LEFT),
    right: () => rotate(RIGHT),
    cut: whenCaughtUp(() => useTool("cut")),
    pin: whenCaughtUp(() => useTool("pin")),
    drop: whenCaughtUp(() => aim || (frame.view.drop ? send(read(DROP)) : say("Nothing is dyed, so there is nothing to drop."))),
    hint: whenCaughtUp(() => (hint ? send(hint) : askForHint())),
    cancel() {
      [aim, hint, wanted] = [null, null, null];
      drawControls();
    },
    press: (back) => (!aim ? rotate(back ? LEFT : RIGHT) : back ? commands.cancel() : ready() && send(aim)),
    // A finger cannot hover, so its first tap only aims. A tool cannot be undone, so it waits for its button.
    tap: (at) => commands.point(at) || rotate(RIGHT),
    step(dx, dy) {
      if (!playing()) return;
      if (aim) {
        const choices = toolMoves().filter(({ name }) => name === aim.name);
        aimAt(choices.at((choices.findIndex(({ id }) => id === aim.id) + dx - dy) % choices.length));
      } else {
        cursor = onBoard(cursor.x + dx, cursor.y + dy);
        table.announce(blockWords());
      }
      drawControls();
    },
    /** True if the cursor, or the tool's aim, has moved. */
    point(at) {
      if (!playing()) return false;
      const before = JSON.stringify([cursor, aim?.id]);
      if (aim) aim = nearestUse(aim.name, at);
      cursor = aim?.block ?? onBoard(Math.round(at.x) - 1, Math.round(at.y) - 1);
      const moved = before !== JSON.stringify([cursor, aim?.id]);
      if (moved) drawControls();
      return moved;
    },
  };
  if (table.interactive) listen(play, grid, commands);

  const onBoard = (x, y) => ({ x: clamp(x, cells[0].length - 2), y: clamp(y, cells.length - 2) });

  function blockWords() {
    const pieces = cornersOf(cursor).map(({ x, y }) => pieceWords(cells[y][x]));
    const spots = frame.view.spots.slice(cursor.x, cursor.x + 2).map((color) => COLORS[color] ?? "no spot");
    return `${placeName(cursor)}, clockwise: ${pieces.join(", ")}.${cursor.y === cells.length - 2 ? ` Over ${spots.join(" and ")}.` : ""}`;
  }

  function say(text) {
    remark = text;
    table.announce(text);
    drawControls();
  }

  function rotate(kind) {
    if (ready() && !aim) send(read(actionAt(cursor, kind, cells.length)));
  }

  function send(action) {
    [aim, hint, remark] = [null, null, ""];
    cursor = action.block ?? cursor;
    unconfirmed.push(action);
    draw();
    if (isRotation(action) && !reducedMotion()) grid.swing(action);
    table.submit([action.id]).catch(() => {
      // The stage shows the refusal.
      [unconfirmed, wanted] = [unconfirmed.filter((each) => each !== action), null];
      draw();
    });
  }

  /** The first press picks the tool up, and the second uses it. */
  function useTool(name) {
    if (aim?.name === name) return send(aim);
    const nearest = hint?.name === name ? hint : nearestUse(name, { x: cursor.x + 1, y: cursor.y + 1 });
    if (!nearest) return say(NO_TOOL[name]);
    aimAt(nearest);
    return drawControls();
  }

  function nearestUse(name, at) {
    // A pin's choices in one block differ by the two pieces that would fuse.
    const distance = ({ opposite, neighbor, leaving }) =>
      (opposite ? [opposite, neighbor, ...leaving] : leaving).reduce(
        (sum, { x, y }) => sum + (x + 0.5 - at.x) ** 2 + (y + 0.5 - at.y) ** 2,
        0,
      );
    return toolMoves().filter((action) => action.name === name).sort((a, b) => distance(a) - distance(b))[0];
  }

  function aimAt(action) {
    [aim, cursor, hint, remark] = [action, action.block, null, ""];
    const fusing = aim.opposite && [aim.opposite, aim.neighbor].map(({ x, y }) => pieceWords(cells[y][x]));
    table.announce(`${fusing ? `Pin ${fusing.join(" and ")} in ${placeName(cursor)}.` : `Cut ${blockWords()}`} Enter to confirm.`);
  }

  async function askForHint() {
    if (!table.hint || thinking || aim) return;
    const asked = frame;
    thinking = true;
    drawControls();
    const move = await table.hint().catch(() => null);
    thinking = false;
    if (move && asked.n === frame.n && asked.position === frame.position && !unconfirmed.length) {
      [hint, aim, remark] = [read(move[0]), null, ""];
      cursor = hint.block ?? cursor;
      table.announce(`Hint: ${HINTS[hint.name]}${hint.block ? `, at ${placeName(cursor)}` : ""}. Press H again to do it.`);
    }
    drawControls();
  }

  function cueText() {
    if (!playing()) return "";
    const touch = matchMedia("(hover: none)").matches;
    if (aim && touch) return `Tap a place, then the ${aim.name} button again.`;
    if (aim) return `Click where to ${aim.name}. The darkened pieces leave.`;
    if (hint) return `Hint: ${HINTS[hint.name]}.`;
    if (remark) return remark;
    if (frame.length > 2) return "";
    return touch ? "Tap to move the cursor. Tap it again to rotate." : "Click to rotate right, right-click to rotate left.";
  }

  function drawControls() {
    const shown = playing() || (!table.interactive && frame.length > 0 && !frame.outcome);
    grid.mark({ cursor: shown && cursor, aim: aim ?? (hint?.leaving && hint), hint, cells });
    if (!table.interactive) return;
    const tools = new Set(toolMoves().map(({ name }) => name));
    const state = { playing: playing(), drop: !frame.outcome && frame.view.drop, tools, aim, hint, thinking, offersHint: table.hint };
    patch(controls, buttons(state, commands));
    patch(cue, h("span", cueText()));
  }

  function draw() {
    if (falling) return;
    const { view } = frame;
    cells = cellsOf(view);
    if (frame.outcome?.finished) for (const cell of cells.flat()) cell.dyes = [];
    for (const action of unconfirmed.filter(isRotation)) turn(cells, action);
    cursor = onBoard(cursor.x, cursor.y);
    grid.draw(cells, view);
    patch(figures, scoreboard(view));
    patch(orders, orderCounters(frame.outcome ? { ...view, drop: null } : view));
    patch(next, nextDrop(view));
    next.hidden = Boolean(frame.outcome);
    patch(over, ending(frame));
    position.show(frame.position);
    drawControls();
  }

  function actionOf({ events, view }) {
    const event = events.find(({ kind }) => ["rotate", "cut", "pin", "drop"].includes(kind));
    return event && readAction(event.kind === "drop" ? DROP : event.numbers[0], view.rows.length);
  }

  async function show(now, { animate }) {
    const before = frame;
    const action = before?.n === now.n - 1 && actionOf(now);
    const mine = action && unconfirmed[0]?.id === action.id && unconfirmed.shift();
    const dropped = action?.name === "drop" && before.view.drop;
    if (before?.n !== now.n) [aim, hint] = [null, null];
    if (!mine) cursor = action?.block ?? cursor;
    if (dropped) celebrate(calls, dropped, animate);

    const dyed = () => cells.flatMap((row, y) => row.flatMap(({ dyes }, x) => (dyes.length ? { x, y } : [])));
    const leaving = animate && action && (dropped ? dyed() : action.leaving);
    if (leaving) {
      falling = true;
      const restore = grid.dismiss(leaving);
      await table.pause(LEAVING_MILLISECONDS);
      restore();
      falling = false;
    }
    frame = now;
    if (dropped) drops.push(dropped);
    if (dropped || !before) past.replaceChildren(...pastDrops(drops));
    draw();
    if (leaving) grid.settle(leaving);
    else if (animate && action && !mine) grid.swing(action);

    if (mine && isRotation(action) && !unconfirmed.length) {
      table.announce(`${blockWords()} ${now.view.drop ? `A drop scores ${now.view.drop.score}.` : "Nothing is dyed."}`);
    }
    if (wanted && !unconfirmed.length) {
      const command = wanted;
      wanted = null;
      if (ready()) command();
    }
  }

  return {
    show,
    recall(frames) {
      [frame, unconfirmed, wanted] = [null, [], null];
      const actions = frames.map(actionOf);
      drops = frames.flatMap((each, at) => (actions[at + 1]?.name === "drop" ? each.view.drop : []));
      cursor = actions.findLast((action) => action?.block)?.block ?? cursor;
      calls.replaceChildren();
    },
  };
}
