// One row's words, each a button. Columns count characters as the server does, not UTF-16 units.

import { h } from "../../play/boards/dom.js";

const WORD = /["“](?:\\.|[^"“”\\])*["”]|#(?!\d).*|-?\d+(?:,\d{3})*|[\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+(?:[-'’]\p{L}+)*/gu;
const length = (text) => [...text].length;

/** The line's parts in order: `{text, column, kind}`. Those with a `kind` can be tapped. */
function partsOf(source, marks = []) {
  const letters = [...source];
  const found = [];
  for (const match of source.matchAll(WORD)) {
    const column = length(source.slice(0, match.index));
    const end = column + length(match[0]);
    const mark = marks.find(([low, high]) => low <= column && column < high);
    if (match[0].startsWith("#")) break;
    // A name of several words is one button.
    if (mark && found.at(-1)?.mark === mark) found.at(-1).end = end;
    else found.push({ column, end, mark, kind: mark?.[2] ?? (/^-?\d/.test(match[0]) ? "number" : "plain") });
  }
  const parts = [];
  let at = length(source.match(/^\s*/)[0]);
  for (const word of found) {
    parts.push({ text: letters.slice(at, word.column).join("") });
    parts.push({ ...word, text: letters.slice(word.column, word.end).join("") });
    at = word.end;
  }
  return [...parts, { text: letters.slice(at).join("").trimEnd() }];
}

function spanOf(source, words) {
  const escaped = words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const match = source.match(new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "iu"));
  const start = match ? length(source.slice(0, match.index)) : -1;
  return { words, start, end: match ? start + length(words) : -1 };
}

/** `onTap(column, blank)` gets the blank that the word is part of, if any. */
export function sentenceWords(row, { marks, problems, blanks, onTap }) {
  const spans = blanks.map((words) => spanOf(row.source, words));
  const parts = partsOf(row.source, marks);
  const words = parts.filter((part) => part.kind);
  const wrong = problems.map(({ column }) => words.findLast((word) => word.column < column) ?? words[0]);
  const drawn = [];
  for (const part of parts) {
    if (!part.kind) {
      // A comma or a full stop never starts a line.
      const [, tight, rest] = part.text.match(/^(\S*)(.*)$/s);
      drawn.at(-1)?.append?.(tight);
      const [, between, remark] = (drawn.length ? rest : part.text).match(/^([^#]*)#?(.*)$/s);
      drawn.push(between);
      if (remark) drawn.push(h("span.ed-remark", remark));
      continue;
    }
    const blank = spans.find(({ start, end }) => start <= part.column && part.column < end);
    const remark = wrong.includes(part) ? ", has a problem" : blank ? ", an example to change" : "";
    const properties = {
      type: "button",
      class: [part.kind, blank && "blank", wrong.includes(part) && "wrong"],
      "aria-label": remark && part.text + remark,
      "data-stop": true,
      onclick: () => onTap(part.column, blank?.words),
    };
    drawn.push(h("span.ed-token", h("button.ed-word", { ...properties, "aria-label": properties["aria-label"] || null }, part.text)));
  }
  return drawn;
}

/** The sentence with the characters of `span` marked. */
export function withMark(source, span) {
  const letters = [...source];
  const cut = (start, end) => letters.slice(start, end).join("");
  if (!span) return source.trim();
  return [cut(0, span[0]).trimStart(), h("mark", cut(...span)), cut(span[1])];
}

/** `after`, cut down to what differs from `before` and a few words around it. */
export function difference(before, after) {
  const [old, words] = [before, after].map((text) => text.replace(/[.:]$/, "").split(/(?=[ ,])/));
  const same = (a, b) => a?.trim().toLowerCase() === b?.trim().toLowerCase();
  let [head, tail] = [0, 0];
  while (head < words.length && same(old[head], words[head])) head++;
  while (tail < Math.min(old.length, words.length) - head && same(old.at(-1 - tail), words.at(-1 - tail))) tail++;
  const [lead, trail] = [words.slice(0, head), words.slice(words.length - tail)];
  const changed = words.slice(head, words.length - tail).join("");
  return [
    lead.length > 4 ? `…${lead.slice(-3).join("")}` : lead.join(""),
    changed ? h("b", changed) : h("del", old.slice(head, old.length - tail).join("")),
    trail.length > 4 ? `${trail.slice(0, 3).join("")} …` : trail.join(""),
  ];
}
