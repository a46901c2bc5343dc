// A rulebook as rows, nested by their indents, and the changes that only move whole lines. These need no server.

export const NOTHING_YET = "Do nothing.";
const STEP = "  ";
const OFF = "# off: ";
const FREE = /^(game|by|goal|note|ruling|in words)\s*:\s*/i;
const HOUSE_RULE = /^(\s*house rule\s+["“].*["”])(\s*,?\s*off)?(\s*:.*)$/i;

/**
 * Each row has its `line`, counted from 1, and the `end` of its block. The root is line 0.
 * Change a row in its own `text`: in the newest, a teammate may have put another row at that line.
 */
export function outline(text) {
  const root = { line: 0, end: 0, width: -1, margin: "", children: [], parent: null, words: "" };
  const [rows, open, seen] = [[], [root], new Map()];
  text.split("\n").forEach((source, at) => {
    if (!source.trim()) return;
    const margin = source.match(/^\s*/)[0];
    const [words, width] = [source.trim(), margin.replaceAll("\t", "    ").length];
    const isOff = words.startsWith(OFF);
    const isComment = !isOff && words.startsWith("#");
    const parent = open.findLast((each) => each.width < width);
    seen.set(source, (seen.get(source) ?? 0) + 1);
    const row = { text, line: at + 1, end: at + 1, source, margin, width, words, isOff, isComment, parent, children: [] };
    // What the server said of a row stays with it while lines come and go around it.
    row.key = `${seen.get(source)} ${source}`;
    row.label = words.match(FREE)?.[1].toLowerCase() ?? "";
    rows.push(row);
    parent.children.push(row);
    for (let each = parent; each; each = each.parent) each.end = row.line;
    // A comment may stand at any margin, and ends no block.
    if (!isComment) open.splice(open.indexOf(parent) + 1, Infinity, row);
  });
  return { root, rows, at: (line) => rows.find((row) => row.line === line) };
}

export const shownWords = (row) => (row.isOff ? row.words.slice(OFF.length) : row.words);
export const freeWords = (row) => row.words.replace(FREE, "");
export const isHeading = (row) => !row.label && !row.isComment && /:\s*(#[^"]*)?$/.test(row.words);
export const isHouseRule = (row) => HOUSE_RULE.test(row.source) && !row.isOff;
export const isSwitchedOff = (row) => row.isOff || Boolean(row.source.match(HOUSE_RULE)?.[2]);
export const ancestors = (row) => (row.parent?.line ? [row.parent, ...ancestors(row.parent)] : []);
export const neighbor = (row, step) => row.parent.children[row.parent.children.indexOf(row) + step];

const played = (parent) => parent.children.filter((each) => !each.isOff && !each.isComment);
export const isPlaceholder = (row) => row.words === NOTHING_YET && row.parent.line > 0 && played(row.parent).length === 1;

const block = (lines, row) => lines.slice(row.line - 1, row.end);
const shifted = (lines, from, to) => lines.map((line) => (line.startsWith(from) ? to + line.slice(from.length) : line));

/** Changes are `[start, end, lines]`, counted from 0. Each operation gives `{text, line}`, with the line to show. */
function spliced(text, line, ...changes) {
  const lines = text.split("\n");
  for (const [start, end, written] of changes.sort((a, b) => b[0] - a[0] || b[1] - a[1]))
    lines.splice(start, end - start, ...written);
  return { text: lines.join("\n"), line };
}

/** An edit as the server's operations give it. */
export const edited = (text, { start, remove, insert, line }) => spliced(text, line, [start, start + remove, insert]);

export const retyped = (text, row, words) => spliced(text, row.line, [row.line - 1, row.line, [row.margin + words]]);

export function moved(text, row, step) {
  const lines = text.split("\n");
  const [first, second] = step < 0 ? [neighbor(row, -1), row] : [row, neighbor(row, 1)];
  const swapped = [...block(lines, second), ...lines.slice(first.end, second.line - 1), ...block(lines, first)];
  const line = step < 0 ? first.line : second.end - (row.end - row.line);
  return spliced(text, line, [first.line - 1, second.end, swapped]);
}

export function copied(text, row) {
  return spliced(text, row.end + 1, [row.end, row.end, block(text.split("\n"), row)]);
}

/** Under the row above it, as the last of that row's lines. */
export function nested(text, row) {
  const above = neighbor(row, -1);
  const written = shifted(block(text.split("\n"), row), row.margin, played(above)[0]?.margin ?? above.margin + STEP);
  const start = above.end - (above.children.length && isPlaceholder(above.children.at(-1)) ? 1 : 0);
  const heading = isHeading(above) || above.children.length ? above.source : above.source.replace(/\.?\s*$/, ":");
  return spliced(text, start + 1, [start, row.end, written], [above.line - 1, above.line, [heading]]);
}

// A block cannot be empty. One of sentences then does nothing, and any other goes with its last line.
const isLast = (row) => row.parent.line > 0 && !row.parent.label && played(row.parent).every((each) => each === row);
const filler = (row, holds) => (isLast(row) && holds(row.parent) === "sentence" ? [row.margin + NOTHING_YET] : []);
const withEmptied = (row, holds) =>
  !row.isOff && !row.isComment && isLast(row) && (holds(row.parent) !== "sentence" || row.words === NOTHING_YET)
    ? withEmptied(row.parent, holds)
    : row;

/** Out of its block, to stand after it. `holds(row)` says what sort of lines stand under a row. */
export function unnested(text, row, holds) {
  const { parent } = row;
  const written = shifted(block(text.split("\n"), row), row.margin, parent.margin);
  const left = filler(row, holds);
  if (isLast(row) && !left.length) return spliced(text, parent.line, [parent.line - 1, parent.end, written]);
  const line = parent.end - written.length + left.length + 1;
  return spliced(text, line, [row.line - 1, row.end, left], [parent.end, parent.end, written]);
}

export function removed(text, row, holds) {
  const gone = withEmptied(row, holds);
  const lines = text.split("\n");
  const hasGaps = gone.line > 1 && !lines[gone.line - 2].trim() && !lines[gone.end]?.trim();
  const left = gone.isOff || gone.isComment ? [] : filler(gone, holds);
  return spliced(text, Math.max(1, gone.line - (left.length ? 0 : 1)), [gone.line - 1 - hasGaps, gone.end, left]);
}

/** A house rule has a switch of its own. Any other line becomes a comment, which the editor still shows. */
export function switched(text, row, holds) {
  const lines = text.split("\n");
  if (row.isOff) {
    const top = [row, ...ancestors(row)].findLast((each) => each.isOff);
    const stand = played(top.parent).filter(isPlaceholder);
    const on = block(lines, top).map((line) => line.replace(/^(\s*)# off: /, "$1"));
    const line = row.line - stand.filter((each) => each.line < row.line).length;
    return spliced(text, line, [top.line - 1, top.end, on], ...stand.map((each) => [each.line - 1, each.line, []]));
  }
  const rule = [row, ...ancestors(row)].find(isHouseRule);
  const target = rule && (rule === row || (row.parent === rule && isLast(row))) ? rule : withEmptied(row, holds);
  if (target === rule) {
    const [, name, off, rest] = rule.source.match(HOUSE_RULE);
    return spliced(text, rule.line, [rule.line - 1, rule.line, [name + (off ? "" : ", off") + rest]]);
  }
  const off = block(lines, target).map((line) => line.replace(/^(\s*)(?=\S)/, `$1${OFF}`));
  return spliced(text, row.line, [target.line - 1, target.end, [...off, ...filler(target, holds)]]);
}
