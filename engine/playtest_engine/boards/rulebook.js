// A rulebook beside the board, with the sentence being played marked.

import { h, patch } from "./dom.js";

const MAX_INDENT = 4;

/** `rules` are `{line, depth, text}`. Those whose line is in `marked` stand out. */
export const ruleList = (rules, marked) =>
  h(
    "ul.rule-list",
    rules.map(({ line, depth, text }) =>
      h(
        "li",
        {
          "data-line": line,
          "aria-current": (line > 0 && marked.includes(line)) || null,
          class: !depth && text.endsWith(":") && "heading",
          style: { "--depth": Math.min(depth, MAX_INDENT) },
        },
        text,
      ),
    ),
  );

/** Scrolls `box`, and not the page, to its marked sentence. */
export function showMarked(box) {
  const [outer, inner] = [box, box.querySelector("[aria-current]")].map((each) => each?.getBoundingClientRect());
  if (inner && (inner.top < outer.top || inner.bottom > outer.bottom))
    box.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
}

export function createRulebook() {
  const box = h(".stage-rules-text", { tabindex: 0, role: "group", "aria-label": "Rules" });
  const element = h(".stage-rules", { hidden: true }, h(".stage-heading", "Rules"), box);
  let rules = [];
  let marked = [];
  new ResizeObserver(() => showMarked(box)).observe(box);

  return {
    element,
    rules: () => rules,
    marked: () => marked,
    textOf: (line) => (line > 0 && rules.find((rule) => rule.line === line)?.text) || "",
    use(given) {
      rules = given;
      element.hidden = !rules.length;
    },
    mark(lines) {
      marked = lines;
      patch(box, ruleList(rules, marked));
      showMarked(box);
    },
  };
}
