// Where two people changed the same sentence, the draft holds both wordings. This lets anyone choose.

import { h, patch } from "../../play/boards/dom.js";

// As written by merge.py.
const FIRST = "# Two people changed this. One wrote:";
const SECOND = "# The other wrote:";
const END = "# End of the two wordings.";

/** The innermost ones. `start` and `end` are the places of their first and last marks among `lines`. */
function conflictsIn(lines) {
  const found = [];
  let start, middle;
  lines.forEach((line, at) => {
    if (line.trim() === FIRST) [start, middle] = [at, undefined];
    if (line.trim() === SECOND) middle = at;
    if (line.trim() !== END || start === undefined || !(middle > start)) return;
    found.push({ start, end: at, first: lines.slice(start + 1, middle), second: lines.slice(middle + 1, at) });
    start = undefined;
  });
  return found;
}

/** It is hidden while there are none. */
export function conflictsPanel(host) {
  const element = h("section.conflicts", { "aria-label": "Two wordings" });

  function draw() {
    const text = host.text();
    const lines = text.split("\n");
    const conflicts = conflictsIn(lines);
    const keep = ({ start, end }, kept, words, main) =>
      host.editable() &&
      h(
        "button.ed-button",
        {
          type: "button",
          class: main && "primary",
          onclick: () => host.apply([...lines.slice(0, start), ...kept, ...lines.slice(end + 1)].join("\n"), text),
        },
        words,
      );
    const wording = (conflict, kept) =>
      h(
        ".conflict-wording",
        kept.join("").trim() ? h("p", dedented(kept)) : h("p.margin-note", "(The other person removed it.)"),
        keep(conflict, kept, kept.join("").trim() ? "Keep this one" : "Remove it", true),
      );
    element.hidden = !conflicts.length;
    patch(
      element,
      conflicts.map((conflict) =>
        h(
          ".conflict",
          h("p", { role: "alert" }, h("b", "Two people changed the same sentence."), " Which one do you want?"),
          wording(conflict, conflict.first),
          wording(conflict, conflict.second),
          conflict.first.length > 0 &&
            conflict.second.length > 0 &&
            keep(conflict, [...conflict.first, ...conflict.second], "Keep both"),
        ),
      ),
    );
  }

  host.subscribe(draw);
  draw();
  return element;
}

function dedented(lines) {
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(margin)).join("\n");
}
