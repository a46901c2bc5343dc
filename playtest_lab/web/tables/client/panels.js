// What surrounds the board at a live table. Each function turns the table's state into elements.

import { h, plural } from "../boards/dom.js";

const PACES = { instant: "Instant", normal: "Normal", slow: "Slow" };

export const button = (label, onclick, extra = {}) =>
  h("button.stage-button", { type: "button", key: label, onclick, ...extra }, label);
const primary = (label, onclick) => button(label, onclick, { class: "primary" });
const banner = (key, text, ...more) =>
  h(".table-banner", { key, class: key, role: "status" }, h("span", text), more);

function secondsLeft({ table, heardAt }, seat) {
  const left = table.clocks[seat];
  return left === undefined ? null : Math.max(0, Math.ceil(left - (performance.now() - heardAt) / 1000));
}

export function banners({ table, link, trouble }, act) {
  if (link === "ended")
    return banner(
      "fault",
      trouble,
      button("Reload", () => location.reload()),
    );
  if (!table) return null;
  return [
    link === "up" && trouble && banner("fault", trouble),
    table.failure && banner("fault", `${table.failure} This game cannot go on, but its replay is kept.`),
    table.seats.some((seat) => table.players[seat].covered) &&
      banner(
        "covered",
        "A bot is playing your seat.",
        primary("Take my seat back", () => act.request("take_back")),
      ),
    table.status === "playing" &&
      table.may_sit &&
      banner(
        "seat",
        table.has_bots ? "A bot is keeping a seat free." : "A seat is still free.",
        primary("Take the seat", () => act.request("sit")),
      ),
  ];
}

export function alerts(state) {
  const { table, link, trouble } = state;
  if (link === "down")
    return banner("offline", `${trouble || "No connection."} Reconnecting… Your moves are kept.`);
  const hurried = table?.seats
    .map((seat) => secondsLeft(state, seat))
    .find((left) => left !== null && left <= 10);
  return (
    hurried !== undefined &&
    h(".table-banner", { key: "clock" }, `A bot takes over in ${plural(hurried, "second")}.`)
  );
}

/** For each player who is holding up the game, the way to go on without them. */
export function offers({ table, newest, link }, act) {
  if (link !== "up" || !table || !newest) return null;
  const stalled = ({ away, overdue }, seat) =>
    (away || overdue) && newest.due.includes(seat) && !table.seats.includes(seat);
  return table.may_cover
    .filter((seat) => stalled(table.players[seat], seat))
    .map((seat) => {
      const { own_name: name, away } = table.players[seat];
      const words = away ? `${name} is away.` : `${name} has not moved for a while.`;
      return banner(
        `away-${seat}`,
        words,
        button("Let a bot play for them", () => act.request("cover", { seat })),
      );
    });
}

export function waitingRoom({ table, link, projector, confirming, outside }, act) {
  if (link === "ended") return null;
  if (table?.status === "cancelled")
    return h(
      ".table-card",
      h("h2", "This table was closed"),
      !projector && primary("Find another table", act.lobby),
    );
  if (table?.status !== "waiting") return h(".table-card", { role: "status" }, "Setting the table…");
  if (confirming && table.leads)
    return h(
      ".table-card",
      { key: "closing", role: "alertdialog", "aria-label": "Close this table?" },
      h("h2", "Close this table?"),
      h("p", "Everyone who is waiting here loses their seat, and the code stops working."),
      h(
        ".table-row",
        primary("Keep waiting", () => act.confirm(false)),
        button("Yes, close it", () => act.request("stop"), { class: "danger" }),
      ),
    );
  const open = table.players.filter((player) => player.open).length;
  return h(
    ".table-card",
    h("h2", { "aria-live": "polite" }, `Waiting for ${plural(open, "more player")}`),
    outside
      ? h("p", "They scan the QR code below. Or they open the same link as you, and type this code:")
      : h("p", "They open ", h("strong", "Play"), ", then ", h("strong", "Join a table"), ", and type this code:"),
    h(".table-code", table.code),
    h(
      "ol.table-places",
      table.players.map((player, seat) =>
        h(
          "li",
          { class: player.open && "open" },
          player.open ? "Free seat" : player.own_name,
          table.seats.includes(seat) && " (you)",
          !player.open && player.bot && " (bot)",
        ),
      ),
    ),
    h(
      ".table-row",
      table.may_sit && primary("Take a seat", () => act.request("sit")),
      table.leads && primary(table.has_bots ? "Start now with bots" : "Start now", () => act.request("start")),
      table.seats.length > 0 && button("Give up my seat", () => act.request("leave")),
      table.leads && button("Close the table", () => act.confirm(true)),
    ),
    h(
      "p.table-note",
      "The game starts when the last seat is taken. ",
      table.has_bots ? "Latecomers can take over from a bot." : "Bots cannot play at a free table.",
    ),
  );
}

export function coverScreen({ table, passingTo }, act) {
  const name = table.players[passingTo].own_name;
  return h(
    ".table-card.table-cover",
    h("h2", `Pass the device to ${name}`),
    h("p", "Everyone else, look away."),
    primary(`I am ${name}: show my hand`, () => act.request("look", { seat: passingTo })),
  );
}

export function tools({ table, confirming, projector, shown, surveyed }, act) {
  if (projector) return document.fullscreenEnabled && button("Full screen", act.fullScreen);
  if (table.status === "playing" || !shown?.outcome) {
    if (!table.leads || table.status !== "playing") return null;
    if (!confirming)
      return button("Stop", () => act.confirm(true), { key: "stop", "aria-label": "Stop the game" });
    return [
      button("Keep playing", () => act.confirm(false), { key: "stop" }),
      button("Stop as unfinished", () => act.request("stop"), { class: "danger" }),
    ];
  }
  const again = !table.shared ? "Play again" : table.rematch ? "Join the rematch" : "Rematch";
  const played = table.seats.length > 0;
  return [
    played && surveyed && table.status === "over" && button("Rate this game", act.survey),
    played && primary(again, act.rematch),
    button("Replay", act.replay),
  ];
}

export function seatList(state, act) {
  const { table, newest } = state;
  if (!table.shared && !table.players.some((player) => player.warming)) return null;
  const row = (player, seat) => {
    const left = secondsLeft(state, seat);
    const mine = table.seats.includes(seat);
    const notes = [
      mine && "you",
      player.covered ? "bot playing" : player.bot && !/\bbot\b/i.test(player.own_name) && "bot",
      player.warming && "a simpler bot plays while this one compiles",
      player.away && "away",
      newest?.due.includes(seat) && (left === null ? "to move" : `${left} s to move`),
    ].filter(Boolean);
    const label = `Let a bot play for ${mine ? "me" : player.own_name}`;
    return h(
      "li",
      { key: seat },
      h("span", h("strong", player.own_name), notes.length > 0 && h("small", notes.join(" · "))),
      table.may_cover.includes(seat) &&
        button("Bot", () => act.request("cover", { seat }), { "aria-label": label, title: label }),
    );
  };
  const invitation = table.code && table.players.some((player) => player.open) ? ` · code ${table.code}` : "";
  return h(".table-panel", h(".stage-heading", `Players${invitation}`), h("ul", table.players.map(row)));
}

export function settings({ table, outside }, act) {
  const choice = ([pace, label]) => h("option", { value: pace }, label);
  return [
    table.leads &&
      table.status === "playing" &&
      table.players.some((player) => player.bot) &&
      h(
        "label.table-field",
        "Bots’ speed",
        h(
          "select",
          { onchange: (event) => act.request("pace", { text: event.target.value }) },
          Object.entries(PACES).map(choice),
        ),
      ),
    table.seed !== null &&
      !outside &&
      h(
        "p.table-note",
        "Seed ",
        h("strong.table-seed", table.seed),
        ". With the same rules, it gives a classmate the same start.",
      ),
  ];
}
