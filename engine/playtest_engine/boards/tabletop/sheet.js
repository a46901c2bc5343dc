// The sheet that opens over the table: why a piece cannot be used, what a pile holds, or what just happened.

import { h } from "../dom.js";
import { feltButton } from "../felt.js";
import { groupsIn, pieceButtons } from "./zones.js";

const quoted = (table, lines) =>
  [...new Set(lines)].map(table.rulebook.textOf).filter(Boolean).map((text) => h("blockquote", text));

function contents(kit, zone) {
  const own = kit.offer({ zone });
  const isHand = kit.scene.setting.piles.some(({ shape, zones }) => shape === "hand" && zones.includes(zone));
  const groups = groupsIn(kit, zone, { sorted: isHand });
  const hasWords = groups.some(({ piece }) => kit.pieces.faceOf(piece)?.text);
  return [
    own && feltButton(own.label ?? "Choose it", own.press, { primary: true }),
    groups.length > 0 && h(".row", { class: hasWords && "large" }, pieceButtons(kit, isHand ? groups : groups.reverse())),
  ];
}

/** `sheet` has a `title`, and any of: a `piece`, a `zone`, `lines` of the rules, `words` and `events`. */
export function sheetOf(kit, sheet, close) {
  const { title, piece, zone, lead, lines = [], words = [], events = [] } = sheet;
  const { table } = kit;
  const text = kit.pieces.faceOf(piece)?.text;
  return h(
    ".sheet",
    { key: "sheet", role: "dialog", "aria-label": title, onkeydown: (event) => event.key === "Escape" && close() },
    h(".sheet-top", h("strong", title), feltButton("Close", close, { key: "close" })),
    h(
      ".sheet-body",
      { tabindex: 0, role: "group", "aria-label": "Details" },
      piece && h("span.piece.large", kit.pieces.draw(piece)),
      h(
        ".sheet-words",
        lead && h("p", lead),
        quoted(table, lines),
        [...words, ...(piece?.tags ?? [])].map((each) => h("p", each)),
        text && h("p", text),
        events.map((event) => [h("p", table.words(event.text)), quoted(table, event.numbers.slice(0, 1))]),
        zone !== undefined && contents(kit, zone),
      ),
    ),
  );
}
