// The board of every rulebook game. It draws a scene (language/scene/), and is played by touching its pieces.
//
// A target names something to touch: {zone, place} a piece, {zone} a pile or space, {seat}, or {counter, seat}.
// The modules beside this one draw from a `kit`, which says what touching each target does.

import { h, plural } from "../dom.js";
import { createFelt, ending, otherSeats, seatRow } from "../felt.js";
import { NO_CHOICES, choicesOf } from "./choices.js";
import { createPieces } from "./faces.js";
import { createFit } from "./fit.js";
import { createFreeControls } from "./free.js";
import { goesBeside, middleOf } from "./middle.js";
import { recapOf } from "./recap.js";
import { opponent, ownPlace } from "./seats.js";
import { sheetOf } from "./sheet.js";
import { createTravel } from "./travel.js";
import { mainHand, titled } from "./zones.js";

const RECENT_EVENTS = 24;
const isNews = ({ kind, text }) => text && kind !== "turn" && kind !== "round";

export function createBoard(root, table) {
  const felt = createFelt(root, table, "tabletop", draw);
  let frame, pieces, lastLabel;
  let scene; // The view, or while acting, the last view with the events so far applied to it.
  let acting = false;
  let recent = [];
  let followed = -1;
  let sheet = null;
  let opener = null; // Focus goes back to it when the sheet closes.
  let passing = false;
  let width = root.clientWidth;

  const mayMove = () => !acting && felt.mayMove(frame);
  const free = createFreeControls({ root, table, frame: () => frame, redraw: draw, send });
  const fitting = createFit(root);
  const actOut = createTravel(felt, table, { scene: () => scene, pieces: () => pieces, draw });
  // With no server to pass for this seat, the board does.
  const reactions = table.reactions ?? { isPassing: () => passing, pass: (on) => ((passing = on), passIfAsked()) };
  const resizes = new ResizeObserver(() => {
    if (width === root.clientWidth) return;
    width = root.clientWidth;
    requestAnimationFrame(() => (fitting.reset(), frame && draw()));
  });
  resizes.observe(root);

  function send(move) {
    sheet = null;
    felt.send(frame, move);
  }

  function passIfAsked() {
    const { choice } = frame.view;
    if (passing && choice?.reaction && mayMove()) send([frame.actions[choice.decline].id]);
    else draw();
  }

  function openSheet(content) {
    if (acting) return;
    if (!sheet) opener = root.getRootNode().activeElement;
    sheet = content;
    if (content.lines?.length) table.rulebook.mark(content.lines);
    draw();
    root.querySelector(".sheet-body").focus({ preventScroll: true });
    root.querySelector(".sheet").scrollIntoView({ block: "nearest" });
  }

  function closeSheet() {
    sheet = null;
    draw();
    opener?.focus({ preventScroll: true });
  }

  function kitOf(choices) {
    const isFree = free.isOn();
    // Someone else's move must not swallow a tap, but a piece on its way has no place to be named by.
    const isInFlux = ({ zone, place }) =>
      acting && place !== undefined && JSON.stringify(scene.zones[zone]) !== JSON.stringify(frame.view.zones[zone]);
    const offer = (target) => {
      if (!isFree) return target.counter === undefined ? choices.offer(target) : undefined;
      const found = isInFlux(target) ? undefined : free.offer(target);
      return found && { ...found, press: () => ((sheet = null), found.press(), draw()) };
    };
    const isChoosing = (kind) => !isFree && choices.choice?.kind === kind;
    const refusal = (target) => {
      const { lines, isUnsure } = choices.refusal(target);
      return { lines, lead: isUnsure ? "One of these rules forbids it:" : "The rule says:" };
    };
    let hasFirst = false;
    return {
      table,
      frame,
      scene,
      pieces,
      width,
      offer,
      isFree,
      isChoosing,
      isInPlay: (zone) => choices.zones.has(zone),
      /** The face-up pieces that lately left a zone. */
      lastIn(zone) {
        const left = ({ changes = [] }) => changes.filter((each) => each.zone === zone && each.by < 0 && each.face >= 0);
        return acting ? [] : left(recent.findLast((event) => left(event).length) ?? {}).map(({ face }) => ({ face }));
      },
      isFresh: (zone) => Boolean(recent.findLast(({ changes }) => changes)?.changes.some((each) => each.zone === zone && each.by > 0)),
      isPicked: (target) => (isFree ? Boolean(offer(target)?.chosen) : choices.isPicked(target)),
      isFirst: (found) => Boolean(found && !found.quiet && !found.hasButton && !hasFirst && (hasFirst = true)),
      examine(target) {
        const piece = target.zone === undefined ? undefined : scene.zones[target.zone][target.place];
        const kind = target.zone === undefined ? "player" : pieces.kindOf(piece);
        const name = kind === "player" ? table.name(target.seat) : titled(pieces.spoken(piece)).split(", ")[0];
        if (choices.isPicked(target)) openSheet({ title: `${name} is picked already.`, piece });
        else if (choices.choice && !isFree) openSheet({ title: `${name}: not now`, piece, ...refusal(target) });
        else openSheet({ title: name, piece, lead: table.interactive && !frame.outcome && !isFree && "It is not your move." });
      },
      open(zone, title) {
        const held = scene.zones[zone].map((piece, place) => ({ piece, target: { zone, place } }));
        const isOffered = [{ target: { zone } }, ...held].some(({ target }) => offer(target));
        const wanted = held.findLast(({ piece }) => isChoosing(pieces.kindOf(piece)))?.target;
        const refused = !isOffered && (wanted ?? (isChoosing(zone in scene.spaces ? "space" : "pile") && { zone }));
        const special = scene.setting.tracks.flatMap((track) => track.special[zone] ?? []);
        const about = refused ? refusal(refused) : { lines: special, lead: !held.length && !special.length && "It is empty." };
        openSheet({ title: refused ? `${title}: not now` : title, zone, ...about });
      },
    };
  }

  function chips(choices) {
    const { reactions: hasReactions } = scene.setting;
    const worded = [...new Set([...scene.setting.worded, ...table.worded])];
    const chip = (key, onclick, text, more) => h("button.chip", { key, type: "button", onclick, ...more }, text);
    const hand = frame.seat >= 0 && mainHand(scene.setting)?.zones[frame.seat];
    const hasWords = hand && scene.zones[hand].some((piece) => pieces.faceOf(piece)?.text);
    const isPassing = reactions.isPassing();
    return h(
      ".chips",
      worded.length > 0 &&
        chip("worded", () => openSheet({ title: "Rules that the players enforce", words: worded }), [h("b", `${plural(worded.length, "rule")} in words: `), worded.join(" ")], { class: "worded" }),
      free.chips(),
      hasWords && chip("read", () => openSheet({ title: "Your hand", zone: hand }), "Read my cards"),
      hasReactions &&
        table.interactive &&
        !frame.outcome &&
        chip("passing", () => reactions.pass(!isPassing), isPassing ? "✓ Passing on reactions. Ask me again" : "Pass on all reactions", {
          class: [isPassing && "on", choices.choice?.reaction && "timely"],
        }),
    );
  }

  function draw() {
    const { choice } = frame.view;
    const isAsked = mayMove() && choice && !free.isOn() && !(choice.reaction && reactions.isPassing());
    const choose = (move, label) => ((lastLabel = label), send(move));
    const choices = isAsked ? choicesOf(frame, table, { send: choose, explain: openSheet, lastLabel }) : NO_CHOICES;
    const kit = kitOf(choices);
    const shown = acting ? { ...frame, due: [], outcome: null } : frame;
    const own = frame.seat >= 0 ? ownPlace(kit, shown) : {};
    const others = otherSeats(frame, table.players.length);
    const buttons = h(".buttons", { key: "buttons", role: "group", "aria-label": "Your choices" }, choices.buttons());
    const endedBy = table.rulebook.textOf(scene.ended_by);
    root.querySelector(".felt").classList.toggle("beside", goesBeside(scene.setting, width));
    felt.draw(
      others.length > 0 && seatRow(others.map((seat) => opponent(kit, shown, seat))),
      middleOf(kit),
      // In quotation marks, since a rule's "you" is not the viewer.
      ending(table, shown, endedBy && `By the rule “${endedBy}”`),
      recapOf(table, recent, openSheet),
      h(
        ".mine-area",
        { key: "mine" },
        frame.seat >= 0 && [h(".own", own.rest, table.interactive && buttons), own.hands],
        free.bar(),
        chips(choices),
      ),
      sheet && [h(".veil", { key: "veil", onclick: closeSheet }), sheetOf(kit, sheet, closeSheet)],
    );
    if (!acting && !frame.outcome) fitting.fit();
  }

  function remember(events, move = frame.n) {
    recent = [...recent, ...events.filter(isNews).map((event) => ({ ...event, move }))].slice(-RECENT_EVENTS);
  }

  function flashCounters(before) {
    scene.counters.forEach((values, counter) =>
      values.forEach((value, at) => {
        const seat = scene.setting.counters[counter].shared ? -1 : at;
        if (value !== before.counters[counter][at])
          felt.find(`counter-${counter}-${seat}`)?.animate({ scale: [1.3, 1], boxShadow: ["0 0 0 .25em #ffd166", "0 0 0 0 #ffd16600"] }, 600);
      }),
    );
  }

  return {
    rulesOf: ({ view }) => view.setting.rules,
    recall(frames) {
      felt.reset();
      // On a shared device, focus on the last button pressed would show the next player a secret choice.
      [recent, sheet, lastLabel, followed] = [[], null, undefined, frames.at(-1).n];
      for (const { events, n } of frames) remember(events, n);
    },
    async show(next, { animate }) {
      const events = next.n === followed ? [] : next.events;
      const before = scene;
      // A sheet of rules stays open while others play. One about pieces would go out of date.
      if (events.length && (sheet?.piece || sheet?.zone !== undefined || sheet?.lines)) sheet = null;
      [frame, followed] = [next, next.n];
      pieces = createPieces(frame.view.setting.faces, table);
      if (animate && scene && events.length) {
        [acting, scene] = [true, { ...scene, zones: structuredClone(scene.zones) }];
        draw();
        await actOut(events, frame.view, (event) => remember([event])).finally(() => (acting = false));
      } else remember(events);
      scene = frame.view;
      if (!sheet?.lines) table.rulebook.mark([scene.choice?.line || scene.ended_by || recent.at(-1)?.numbers[0]]);
      passIfAsked();
      if (!animate) return;
      if (before) flashCounters(before);
      if (frame.outcome?.winners.includes(frame.seat)) felt.celebrate();
    },
    destroy: () => resizes.disconnect(),
  };
}
