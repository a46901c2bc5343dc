// What the bots found in the draft as a whole: gaps, sentences that never ran, and totals beside the version before.

import { h, patch, plural } from "../../play/boards/dom.js";
import { marginOf } from "./margin.js";

const MESSAGES = {
  waiting: "Bots are playing these rules…",
  errors: "Bots will play when the rulebook has no errors.",
  preparing:
    "The bots are getting ready. This takes about a minute, and only happens after Playtest Lab is installed. " +
    "You can go on editing, and Try it works now.",
  offline: "There is no connection. Bots will play when it is back.",
};
const CHANGES = {
  up: "▲ higher",
  down: "▼ lower",
  none: "the same",
  unclear: "no clear change",
  "too-few": "too few games",
};
const BOTS = { random: "choose at random", sensible: "try to win" };
const FEW_GAMES = 100;

const number = (value) => value.toLocaleString("en");

function shown({ share }, value) {
  if (value === undefined) return "–";
  if (!share) return value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 });
  return value > 0 && value < 0.005 ? "<1%" : value < 1 && value >= 0.995 ? ">99%" : `${Math.round(100 * value)}%`;
}

/** `onLine(line)` shows a line of the text. `onFix(gap, sentence)` adds a sentence that would close a gap. */
export function marginSummary(host, { onLine, onFix } = {}) {
  const margin = marginOf(host);
  const status = h("p.margin-status", { role: "status" });
  const body = h(".margin-body");
  const choice = h(
    "select.ed-field",
    { onchange: () => margin.useBot(choice.value) },
    Object.entries(BOTS).map(([value, words]) => h("option", { value }, words)),
  );
  const bots = h("label.margin-bots", "Bots ", choice);
  const element = (margin.element = h("section.margin-summary", { "aria-label": "What bots found" }));
  element.append(status, body, bots);

  const lineLink = (line) => onLine && h("button.margin-line", { type: "button", onclick: () => onLine(line) }, "Show the line");

  const gapItem = (gap) =>
    h(
      "li.margin-gap",
      { key: `${gap.line} ${gap.what}` },
      h("p", gap.text, " ", lineLink(gap.line)),
      h("button.ed-button", { type: "button", onclick: () => gap.watch(element) }, "Watch it happen"),
      gap.suggestions.length > 0 && h("p.margin-note", onFix ? "Add one of these to close it:" : "To close it:"),
      gap.suggestions.map((sentence) =>
        onFix
          ? h("button.ed-button.margin-fix", { type: "button", onclick: () => onFix(gap, sentence) }, sentence)
          : h("p.margin-fix", sentence),
      ),
    );

  function draw(result) {
    const { status: now, message, line } = result;
    element.dataset.status = now;
    // The last result stays, dimmed, so that the page does not jump with every edit.
    body.inert = now === "waiting";
    if (now === "waiting" && body.childElementCount) return;
    bots.hidden = now !== "played";
    if (now !== "played") {
      patch(status, MESSAGES[now] ?? message);
      const detail = line ? [message, " ", lineLink(line)] : message;
      return patch(body, now === "errors" && h("p.margin-note", detail));
    }
    const { games, gaps, worded } = result;
    const idle = Object.entries(result.lines).filter(([, each]) => each.never);
    const found = gaps.length ? `They found ${plural(gaps.length, "gap")} in the rules.` : "They found no gaps.";
    patch(status, `Bots played ${games === 1 ? "1 game" : `${number(games)} games`}. `, h("b", found));
    patch(
      body,
      worded.length > 0 &&
        h(
          ".margin-worded",
          { key: "worded" },
          h("p", h("b", `Bots played without ${plural(worded.length, "rule")} in words.`), " Only people follow:"),
          h(
            "ul",
            worded.map((rule) => h("li", rule)),
          ),
        ),
      table(result),
      h("p.margin-note", { key: "note" }, note(result)),
      gaps.length > 0 && h("ul.margin-list", { key: "gaps", "aria-label": "Gaps" }, gaps.map(gapItem)),
      idle.length > 0 && h("p", { key: "never" }, h("b", `Never ran in ${number(games)} games`)),
      idle.length > 0 &&
        h(
          "ul.margin-list",
          { key: "idle" },
          idle.map(([at, { sentence }]) => h("li", sentence, " ", lineLink(Number(at)))),
        ),
    );
  }

  margin.watch(draw);
  return element;
}

function table({ rows, before, compared_games: compared }) {
  const heads = compared ? ["", before, "Now", "Change"] : ["", "Now"];
  return h(
    "table.margin-table",
    h(
      "tr",
      heads.map((head) => (head ? h("th", { scope: "col" }, head) : h("td"))),
    ),
    rows.map((row) =>
      h(
        "tr",
        { class: ["up", "down"].includes(row.change) && "margin-changed" },
        h("th", { scope: "row" }, row.label),
        compared > 0 && h("td", shown(row, row.before)),
        h("td", shown(row, row.now)),
        compared > 0 && h("td", CHANGES[row.change] ?? ""),
      ),
    ),
  );
}

function note({ rows, games, bot, before, seats, seats_before: seatsBefore, ...result }) {
  const counted = result.compared_games || games;
  const unfinished = rows.find((row) => row.label === "Did not finish")?.now ?? 0;
  return [
    result.is_changed && !result.compared_games && `Bots cannot play ${before}, so there is nothing to compare with.`,
    result.compared_games > 0 && `This compares ${plural(counted, "game")} of each.`.replace(counted, number(counted)),
    seatsBefore && seatsBefore !== seats && `${before} has ${plural(seatsBefore, "player")}, and this has ${seats}.`,
    // The widest that a 95% range of a share can be.
    counted < FEW_GAMES
      ? "That is few games, so these numbers are rough."
      : `Luck alone can move a percentage by about ${Math.ceil(98 / Math.sqrt(counted))} points.`,
    bot === "random" && unfinished > 0.1 && "Bots that try to win may finish more games.",
    "Bots cannot tell you whether it is fun.",
  ]
    .filter(Boolean)
    .join(" ");
}
