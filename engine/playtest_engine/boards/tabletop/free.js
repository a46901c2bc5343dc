// Free moves: touch a piece, then the place where it goes, or an action in the bar under the table.

import { h } from "../dom.js";
import { AS_IT_LIES, FACE_DOWN, UNDERNEATH, counterActions, holdActions, holdName, tableActions, whose } from "./free_actions.js";
import { TOP, faceOf, followed, isSpread, kindHeld, mayGo, pileOf, zoneOfSeat } from "./free_hold.js";
import { freeMove } from "./free_wire.js";

const IN_THE_BAR = 4;
const [DOUBLE_TAP_MILLISECONDS, DOUBLE_TAP_PIXELS] = [400, 20];
const MORE = "More…";
const MANNERS = { [FACE_DOWN]: ", face down", [UNDERNEATH]: ", underneath" };

export function createFreeControls({ root, table, frame, redraw, send }) {
  let isAskedFor = false;
  let hold = null;
  let counter = null;
  let menu = []; // The labels of the menus that are open, each inside the last.
  let known = null; // The frame in which `hold` names its pieces.
  let last = {}; // The last press in the bar.

  const hand = {
    winners: new Set(),
    hold: (next) => ([hold, counter] = [{ manner: AS_IT_LIES, ...next }, null]),
    // The stage shows a refusal.
    change: (verb, ...numbers) => table.submit(freeMove(frame(), verb, numbers)).catch(() => {}),
    make: (...move) => (hand.change(...move), drop()),
    endTurn: () => send([frame().actions[0].id]),
  };

  function drop() {
    [hold, counter, menu] = [null, null, []];
    hand.winners.clear();
  }

  const mayPlay = ({ view, seat, outcome } = frame()) => Boolean(view.free && table.interactive && seat >= 0 && !outcome);
  // The rules of a free table may still ask for a choice, as in its set-up.
  const isUsual = ({ view } = frame()) => view.free.is_table && (view.free.marker !== null || !view.choice);

  function isOn() {
    const now = frame();
    if (known !== now) {
      if (known?.seat !== now.seat) (drop(), (isAskedFor = false));
      if (hold && !(hold = followed(hold, known.view, now.view))) menu = [];
      known = now;
    }
    return mayPlay() && (isAskedFor || isUsual());
  }

  const picks = (next) => ({ label: "Pick it up", quiet: true, press: () => (hand.hold(next), (menu = [])) });
  const goes = (zone, quiet) => ({
    label: "Put it here",
    quiet,
    press: () => hand.make("move", hold.zone, hold.place, hold.count, zone, hold.manner),
  });

  function offer(target) {
    const now = frame();
    const { zone, place, seat } = target;
    if (target.counter !== undefined) return counterOffer(target);
    if (zone === undefined) {
      const theirs = hold && zoneOfSeat(now, hold, seat);
      return theirs ? { ...goes(theirs), label: `Give it to ${table.name(seat)}` } : undefined;
    }
    const [pile, pieces] = [pileOf(now.view, zone), now.view.zones[zone]];
    const isWhole = place === undefined;
    if (hold && mayGo(now, hold, zone)) {
      if (isWhole === (isSpread(now, zone) && pieces.length > 0)) return undefined;
      // A board would be all glow for a card, which mostly goes to a pile.
      return goes(zone, !pile && kindHeld(now.view, hold) !== "pawn");
    }
    // A pile or a space is touched as a whole, and the bar then offers its other pieces.
    if (isWhole !== (!pile || pile.shape === "stack") || !(pieces.length || pile?.uncounted)) return undefined;
    if (hold?.zone === zone && (isWhole || hold.place === TOP || hold.place === place))
      return { label: "Put it down", quiet: true, chosen: true, press: drop };
    const ownPawn = pieces.findLastIndex((piece) => faceOf(now.view, piece)?.seat === now.seat);
    return picks({ zone, place: place ?? (pile ? TOP : ownPawn < 0 ? pieces.length - 1 : ownPawn), count: 1 });
  }

  function counterOffer(target) {
    const { view, seat } = frame();
    const { is_number: isNumber, is_secret: isSecret, values } = view.free.counters[target.counter];
    if ((isSecret && target.seat !== seat) || !(isNumber || values.length)) return undefined;
    const chosen = counter?.counter === target.counter && counter.seat === target.seat;
    return { label: `Change ${counterName(target)}`, quiet: true, chosen, press: () => (drop(), (counter = chosen ? null : target)) };
  }

  function counterName({ counter: at, seat }) {
    const { name } = frame().view.setting.counters[at];
    return seat < 0 ? `the ${name}` : whose(table, seat, name);
  }

  function cue() {
    const { view } = frame();
    if (counter) return ["Change ", h("b", counterName(counter))];
    if (hold) return [h("b", holdName(frame(), table, hold)), MANNERS[hold.manner], ": tap where it goes"];
    return view.free.is_table ? "Anyone may move at any time. Tap a piece." : "Tap a piece. Everyone sees it in the log.";
  }

  function actions() {
    const now = frame();
    if (!hold && !counter) {
      const done = !isUsual() && { label: "Back to the game", primary: true, press: () => (isAskedFor = false) };
      return [done, ...tableActions(now, table, hand)].filter(Boolean);
    }
    const all = (hold ? holdActions(now, table, hold, hand) : counterActions(now, table, counter, hand)).filter(Boolean);
    const more = { label: MORE, menu: { title: "What else?", actions: all.slice(IN_THE_BAR - 1) } };
    return all.length > IN_THE_BAR ? [...all.slice(0, IN_THE_BAR - 1), more] : all;
  }

  function button({ label, key = label, press, primary, pressed, off, apart, stays, menu: opens }, depth) {
    const isOpen = Boolean(opens) && menu[depth] === label;
    function onclick(event) {
      // The second half of a double tap must not press the button that has taken this place.
      const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PIXELS;
      if (event.detail && key !== last.key && isNear && event.timeStamp - last.at < DOUBLE_TAP_MILLISECONDS) return;
      last = { key, at: event.timeStamp, x: event.clientX, y: event.clientY };
      if (opens) menu = isOpen ? [] : [...menu.slice(0, depth), label];
      else if (!stays) menu = [];
      press?.();
      redraw();
      if (opens && !isOpen) root.querySelector(".free-menu .felt-button")?.focus({ preventScroll: true });
      else if (depth && !stays) focusBar();
    }
    const state = { "aria-pressed": pressed, "aria-expanded": opens ? isOpen : undefined, "aria-disabled": Boolean(off) };
    return h("button.felt-button", { key, type: "button", class: [primary && "primary", apart && "apart"], onclick: off ? null : onclick, ...state }, pressed && "✓ ", label);
  }

  const focusBar = () => root.querySelector(".free-row button")?.focus({ preventScroll: true });

  function openMenu(listed) {
    let open = { actions: listed };
    for (const label of menu) open = open?.actions.find((each) => each.label === label)?.menu;
    if (!open || !menu.length) return ((menu = []), null);
    const close = () => ((menu = []), hand.winners.clear(), redraw(), focusBar());
    return h(
      ".free-menu",
      { key: String(menu), role: "group", "aria-label": open.title },
      h(".free-cue", h("b", open.title), h("button.chip", { type: "button", onclick: close }, "Close")),
      h(".free-choices", open.actions.map((each) => button(each, menu.length))),
    );
  }

  root.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !(menu.length || hold || counter)) return;
    if (menu.length) ((menu = []), focusBar());
    else drop();
    redraw();
  });

  const chip = (label, press) => h("button.chip", { key: label, type: "button", onclick: () => (press(), redraw()) }, label);

  /** The way in, at a table that enforces its rules. */
  function chips() {
    if (!mayPlay() || isOn()) return null;
    return [chip("Make a free move", () => (isAskedFor = true)), frame().view.free.undo && chip("Undo the free move", () => hand.make("undo"))];
  }

  function bar() {
    if (!isOn()) return null;
    const listed = actions();
    return h(
      ".free",
      { key: "free", role: "group", "aria-label": "Free moves" },
      h(".free-cue", h("span", { role: "status" }, cue()), (hold || counter) && chip(hold ? "Cancel" : "Done", drop)),
      h(".free-row", listed.map((each) => button(each, 0))),
      openMenu(listed),
    );
  }

  return { bar, chips, isOn, offer };
}
