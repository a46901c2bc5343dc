// A live table: joins the connection to the stage, and draws what surrounds the board.

import { h, patch, reducedMotion } from "../boards/dom.js";
import { framesAfter, framesOf } from "../boards/replay.js";
import { createStage } from "../boards/stage.js";
import { isFreeMove } from "../boards/tabletop/free_wire.js";
import { createBugForm } from "./bugs.js";
import { connect } from "./connection.js";
import { alerts, banners, coverScreen, offers, seatList, settings, tools, waitingRoom } from "./panels.js";
import { createRules } from "./rules.js";
import { createTalk } from "./talk.js";

const PUBLIC = -1;
const DOUBLE_TAP_MILLISECONDS = 600;
const BLIP_MILLISECONDS = 1200;

export function createLiveTable(root, { page, board, css }) {
  const { data } = page;
  const state = {
    table: null, // The server's latest description.
    heardAt: 0,
    newest: null, // The latest frame received; `shown` lags behind it during animations.
    shown: null,
    link: "up",
    trouble: "",
    passingTo: null,
    confirming: false,
    projector: data.watch,
    surveyed: data.survey,
    outside: data.outside,
  };
  let players = "";
  let lastSubmit = { at: -Infinity };
  let lastFreeMove = {};
  let blip;
  let arriving; // The first parts of a long game, until its last one comes.

  const observedBoard = {
    createBoard(surface, table) {
      const real = board.createBoard(surface, table);
      const show = real.show.bind(real);
      real.show = (frame, options) => show((state.shown = frame), options);
      return real;
    },
  };
  const plays = data.seated && !data.watch;
  const stage = createStage(root, {
    board: observedBoard,
    css,
    submit: plays ? submit : undefined,
    hint: plays && data.hints ? () => connection.request("hint") : undefined,
    load: plays && data.positions ? (text) => moveTo("load", { text }) : undefined,
    worded: data.worded,
    reactions: {
      isPassing: () => Boolean(state.table?.passing.includes(state.shown.seat)),
      pass: (on) => act.request("pass_reactions", { seat: state.shown.seat, on }),
    },
  });
  const element = root.querySelector(".stage");
  const parts = ["above", "over", "below", "instead", "tools", "seats", "settings"];
  const [above, over, below, instead, buttons, seats, options] = parts.map((part) => h(`.table-${part}`));
  const rules = createRules(data.rulebook, stage.rulebook);
  const bugs = createBugForm(page, () => state.shown?.n ?? 0, stage.rulebook);
  const talk = createTalk(data.talk_length, (text) => connection.request("say", { text }));
  element.querySelector(".stage-top").before(above, instead);
  element.querySelector(".stage-main").append(h(".table-overlay", over, talk.bubble), below);
  element.append(bugs.dialog, rules.dialog);
  stage.toolbar.append(plays ? bugs.button : "", rules.button, buttons);
  stage.side.append(talk.element, seats, options);
  above.before(bugs.receipt);

  const connection = connect({
    name: `${data.person}:${data.table}${data.watch ? ":watch" : ""}`,
    address() {
      const query = new URLSearchParams({
        viewer: state.newest?.seat ?? PUBLIC,
        have: (state.newest?.n ?? -1) + 1,
      });
      if (data.watch) query.set("watch", 1);
      return `${location.origin.replace(/^http/, "ws")}${data.base}/lab/tables/${data.table}/socket?${query}`;
    },
    onMessage(message) {
      if (message.type === "table") hearTable(message);
      if (message.type === "steps") hearPart(message);
      if (message.type === "talk") talk.add(message.lines, message.fresh);
    },
    onLink(link, reason = "") {
      Object.assign(state, { link, trouble: reason });
      // The request to show the next seat is not kept while the connection is down.
      if (link === "up" && state.newest && !("busy" in element.dataset)) passTheDevice();
      if (link !== "down" || reason) draw();
      else blip ??= setTimeout(() => draw((blip = null)), BLIP_MILLISECONDS);
    },
    onLostRefusal: (refusal) => stage.notice(refusal.message),
  });

  function submit(move) {
    const { seat } = state.shown;
    const queued = connection.outbox().filter((request) => request.type === "move" && request.seat === seat);
    if (state.table.players.length === 1 || isFreeMove(move)) {
      // Alone, or in free moves, a player may run ahead of the server.
      const turn = Math.max(state.newest.turn, (queued.at(-1)?.turn ?? -1) + 1);
      const answer = connection.request("move", { seat, turn, move });
      lastFreeMove = { seat, turn };
      answer.catch(() => (lastFreeMove = {}));
      return answer;
    }
    // A move answers the position on the screen, so a second tap on it is the same move.
    // It comes after this player's own free moves, which the screen may not show yet.
    const turn = Math.max(state.shown.turn, lastFreeMove.seat === seat ? lastFreeMove.turn + 1 : 0);
    if (lastSubmit.seat === seat && lastSubmit.turn === turn) return lastSubmit.answer;
    const answer = connection.request("move", { seat, turn, move });
    lastSubmit = { seat, turn, answer, at: performance.now() };
    answer.catch(() => (lastSubmit = { at: -Infinity }));
    return answer;
  }

  // A double click on the board would otherwise also make the next move, if bots answer at once.
  element
    .querySelector(".stage-board")
    .addEventListener(
      "click",
      (event) =>
        event.detail > 1 &&
        performance.now() - lastSubmit.at < DOUBLE_TAP_MILLISECONDS &&
        event.stopPropagation(),
      true,
    );

  function hearTable(table) {
    if (table.status !== state.table?.status) state.confirming = false;
    if (String(table.passing) !== String(state.table?.passing)) stage.refresh();
    Object.assign(state, { table, heardAt: performance.now() });
    const shares = (seat) => table.seats.length > 1 && table.seats.includes(seat);
    const now = table.players.map(({ name, bot, away }, seat) => ({ name, bot, away, sharesDevice: shares(seat) }));
    if (JSON.stringify(now) !== players) stage.setPlayers(now);
    players = JSON.stringify(now);
    talk.setPlayers(
      table.players.map((player) => player.own_name),
      table.seats,
    );
    draw();
    if (!state.newest || state.shown === state.newest || state.shown?.n === state.newest.n) syncPage();
  }

  // The page draws the invitation and the survey, so it runs again when the table's status changes.
  function syncPage() {
    const { table } = state;
    const ending = ["over", "failed"].includes(table.status) && !state.newest?.outcome;
    const inStep = () =>
      page.data.status === state.table.status &&
      (data.watch || page.data.seated === state.table.seats.length > 0);
    if (!ending && !inStep()) page.ask({ refresh: table.status }, inStep);
  }

  function hearPart(part) {
    const follows = arriving?.viewer === part.viewer && arriving.first + arriving.steps.length === part.first;
    if (follows) arriving.steps.push(...part.steps);
    else arriving = part;
    if (part.more) return;
    hearSteps(arriving);
    arriving = undefined;
  }

  async function hearSteps({ viewer, first, steps }) {
    const frames = first ? framesAfter(state.newest, steps) : framesOf(steps, viewer);
    const newest = (state.newest = frames.at(-1));
    await (first ? Promise.all(frames.map(stage.show)) : stage.jump(frames));
    if (newest !== state.newest || page.gone) return;
    passTheDevice();
    draw();
    syncPage();
  }

  // One device, several players: when the turn passes to another of them, the hand leaves this browser.
  function passTheDevice() {
    const { table, newest } = state;
    if (table.seats.length < 2) return;
    const isPlayedFor = (seat) => table.players[seat].covered || table.about_to_pass.includes(seat);
    const due = table.seats.filter((seat) => newest.due.includes(seat) && !isPlayedFor(seat));
    const next = due.includes(state.passingTo)
      ? state.passingTo
      : (due.find((seat) => seat > newest.seat) ?? due[0]);
    state.passingTo = due.includes(newest.seat) ? null : (next ?? null);
    if (state.passingTo !== null && newest.view.setting?.all_open) {
      // With nothing to hide, there is no need for a cover between turns.
      act.request("look", { seat: state.passingTo });
      state.passingTo = null;
    } else if (state.passingTo !== null && newest.seat !== PUBLIC)
      connection.request("look", { seat: PUBLIC }).catch(() => {});
  }

  const moveTo = async (type, fields) => page.go("play", { table: await connection.request(type, fields) });

  function refuse(refusal) {
    if (element.dataset.screen === "board") return stage.notice(refusal.message);
    state.trouble = refusal.message;
    return draw();
  }

  const act = {
    request: (type, fields) => connection.request(type, fields).catch(refuse),
    rematch: () => moveTo("rematch").catch(refuse),
    replay: () => page.go("replay", { table: data.table }),
    survey: () =>
      document
        .querySelector(".st-key-afterwards")
        ?.scrollIntoView({ behavior: reducedMotion() ? "auto" : "smooth", block: "center" }),
    lobby: () => page.go("tables", {}),
    confirm(confirming) {
      draw((state.confirming = confirming));
      instead.querySelector("button")?.focus({ preventScroll: true });
    },
    fullScreen: () =>
      (document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen()).catch(refuse),
  };

  function draw() {
    const { table } = state;
    const waiting = !state.newest || state.link === "ended";
    const screen = waiting ? "waiting" : state.passingTo === null ? "board" : "cover";
    const covering = screen === "cover" && element.dataset.screen !== "cover";
    Object.assign(element.dataset, { screen, link: state.link, status: table?.status ?? "" });
    // What can appear in mid-game goes over or below the board, so that nothing moves under a finger.
    patch(above, banners(state, act), screen !== "board" && alerts(state));
    patch(over, screen === "board" && alerts(state));
    patch(below, offers(state, act));
    below.classList.toggle("in-sight", !state.newest?.due.includes(state.newest.seat));
    patch(
      instead,
      screen === "waiting" && waitingRoom(state, act),
      screen === "cover" && coverScreen(state, act),
    );
    if (covering) instead.querySelector("button").focus({ preventScroll: true });
    if (!table) return;
    talk.element.hidden = !table.shared;
    patch(buttons, tools(state, act));
    patch(seats, seatList(state, act));
    patch(options, settings(state, act));
    const pace = options.querySelector("select");
    if (pace && element.getRootNode().activeElement !== pace) pace.value = table.pace;
  }

  const clock = setInterval(() => Object.keys(state.table?.clocks ?? {}).length && draw(), 1000);
  draw();

  return {
    destroy() {
      clearInterval(clock);
      clearTimeout(blip);
      connection.close();
      bugs.destroy();
      stage.destroy();
    },
  };
}
