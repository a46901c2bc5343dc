// Free moves: touch a piece, then the place where it goes, or an action in the bar under the table.

import { h } from "../dom.js";
import { AS_IT_LIES, FACE_DOWN, UNDERNEATH, counterActions, holdActions, holdName, tableActions } from "./free_actions.js";
import { ALL, TOP, followed, isSpread, kindHeld, mayGo, pileOf, zoneOfSeat } from "./free_hold.js";
import { freeMove } from "./free_wire.js";

const IN_THE_BAR = 4;
const MORE = "More…";
const MANNERS = { [FACE_DOWN]: ", face down", [UNDERNEATH]: ", underneath" };

export function createFreeControls({ table, frame, redraw, send }) {
  let isAskedFor = false;
  let hold = null;
  let counter = null;
  let menu = []; // The labels of the menus that are open, each inside the last.
  let known = null; // The frame in which `hold` names its pieces.
  let bar = null;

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

  const picks = (next, label) => ({ label, quiet: true, press: () => (hand.hold(next), (menu = [])) });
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
    const [pile, spread] = [pileOf(now.view, zone), isSpread(now, zone)];
    if (hold && mayGo(now, hold, zone)) {
      // A board would be all glow for a card, which mostly goes to a pile.
      if (place === undefined) return goes(zone, !pile && kindHeld(now.view, hold) !== "pawn");
      return spread ? goes(zone, true) : undefined;
    }
    const isStack = pile?.shape === "stack";
    const isHere = hold?.zone === zone;
    const letGo = { label: "Put it down", quiet: true, chosen: true, press: drop };
    if (place !== undefined) {
      if (isStack) return undefined;
      const isHeld = isHere && (hold.place === TOP || hold.place === place);
      return isHeld ? letGo : picks({ zone, place, count: 1 }, "Pick it up");
    }
    if (!(isStack || spread) || !(now.view.zones[zone].length || pile.uncounted)) return undefined;
    if (isHere && (isStack || hold.place === TOP)) return letGo;
    return picks({ zone, place: TOP, count: isStack ? 1 : ALL }, "Pick it up");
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
    return seat < 0 ? `the ${name}` : table.words(`… {seat:${seat}}'s ${name}`).slice(2);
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
      bar = event.currentTarget.closest(".free");
      if (opens) menu = isOpen ? [] : [...menu.slice(0, depth), label];
      else if (!stays) menu = [];
      press?.();
      redraw();
      if (opens && !isOpen) bar.querySelector(".free-menu .felt-button")?.focus({ preventScroll: true });
      else if (depth && !stays) focusBar();
    }
    const state = { "aria-pressed": pressed, "aria-expanded": opens ? isOpen : undefined, "aria-disabled": Boolean(off) };
    return h("button.felt-button", { key, type: "button", class: [primary && "primary", apart && "apart"], onclick: off ? null : onclick, ...state }, pressed && "✓ ", label);
  }

  const focusBar = () => bar?.querySelector(".free-row button")?.focus({ preventScroll: true });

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

  function escape() {
    if (!(menu.length || hold || counter)) return;
    if (menu.length) (menu = []), focusBar();
    else drop();
    redraw();
  }

  function controls() {
    if (!mayPlay()) return null;
    const { undo } = frame().view.free;
    const chip = (label, press) => h("button.chip", { key: label, type: "button", onclick: () => (press(), redraw()) }, label);
    if (!isOn())
      return h(".free-off", { key: "free" }, chip("Make a free move", () => (isAskedFor = true)), undo && chip("Undo the free move", () => hand.make("undo")));
    const listed = actions();
    return h(
      ".free",
      { key: "free", role: "group", "aria-label": "Free moves" },
      h(".free-cue", h("span", { role: "status" }, cue()), (hold || counter) && chip(hold ? "Cancel" : "Done", drop)),
      h(".free-row", listed.map((each) => button(each, 0))),
      openMenu(listed),
    );
  }

  return { controls, isOn, offer, escape };
}
