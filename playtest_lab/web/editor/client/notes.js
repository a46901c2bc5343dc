// What is known about each row besides its text: from the server's reading, from the bots' games, and its blanks.

import { wait } from "../../play/boards/dom.js";
import { watchMargin } from "./margin.js";
import { outline } from "./outline.js";

const FIRST_PATIENCE = 4000;
const READ_AFTER = 60;
const RETRY_AFTER = 2500;
const MENDED_AT_ONCE = 2;
const BY_SETTINGS = ["idle", "off", "settled"];

export function createNotes(host, onChange) {
  let [read, played] = [new Map(), new Map()];
  let [page, result, timer, isAsking] = [{ text: null, problems: [] }, { status: "waiting" }, null, false];
  const [blanks, nearest] = [new Map(), new Map()];

  async function ask() {
    if (isAsking) return;
    const text = host.text();
    let pause = 0;
    isAsking = true;
    try {
      adopt(text, await host.ask("page", {}, text));
    } catch (error) {
      if (error.offline) pause = RETRY_AFTER;
      else adopt(text, { lines: {}, problems: [{ line: 1, column: 1, text: error.message, suggestions: [] }] });
    }
    isAsking = false;
    if (page.text !== host.text()) plan(pause);
    onChange();
  }

  function plan(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(ask, milliseconds);
  }

  function adopt(text, answer) {
    const { rows } = outline(text);
    const known = new Map(rows.map((row) => [row.key, { ...answer.lines[row.line], problems: [] }]));
    for (const problem of answer.problems) {
      const row = rows.findLast((each) => each.line <= problem.line) ?? rows[0];
      known.get(row?.key)?.problems.push(problem);
    }
    // A text with errors has no settings in force, so what was folded stays so.
    for (const [key, note] of answer.problems.length ? known : [])
      for (const name of BY_SETTINGS) note[name] ??= read.get(key)?.[name];
    [read, page] = [known, { ...answer, text }];
  }

  const stopMargin = watchMargin(host, (found) => {
    result = found;
    if (found.status !== "waiting")
      played = new Map(outline(found.text).rows.map((row) => [row.key, found.lines[row.line]]));
    onChange();
  });
  host.subscribe(() => host.text() !== page.text && plan(READ_AFTER));
  host.whenClosed(() => (clearTimeout(timer), stopMargin(), (isAsking = true)));
  const firstReading = Promise.race([ask(), wait(FIRST_PATIENCE)]);

  return {
    firstReading,
    of: (row) => read.get(row.key) ?? { problems: [] },
    played: (row) => played.get(row.key),
    page: () => page,
    result: () => result,
    isCurrent: () => page.text === host.text(),

    /** The nearest sentences to one that cannot be read. They are asked for when first wanted. */
    nearest(row) {
      const { text, problems } = page;
      if (text !== host.text() || !problems.slice(0, MENDED_AT_ONCE).some(({ line }) => line === row.line)) return [];
      if (nearest.get(row.line)?.text !== text) {
        const entry = { text, choices: [] };
        nearest.set(row.line, entry);
        host.ask("find_sentences", { words: row.words, line: row.line }, text).then(
          ({ offers }) => ((entry.choices = offers.slice(0, 3)), onChange()),
          () => nearest.delete(row.line),
        );
      }
      return nearest.get(row.line).choices;
    },

    blanks: (row) => blanks.get(row.words) ?? [],
    setBlanks: (words, parts) => blanks.set(words.trim(), parts),
  };
}
