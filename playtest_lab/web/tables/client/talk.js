// Table talk. Without `send` it can only be read, as in a replay.

import { h } from "../boards/dom.js";

const BUBBLE_MILLISECONDS = 4500;

export function createTalk(length, send) {
  const lines = new Map();
  const list = h("ol");
  const scroller = h(".table-lines", { role: "log", tabindex: 0, "aria-label": "Table talk" }, list);
  const input = h("input", {
    maxlength: length,
    placeholder: "Say something",
    "aria-label": "Say something to the table",
    enterkeyhint: "send",
  });
  const problem = h("p.table-note", { role: "alert" });
  const form = h(
    "form.table-row",
    { onsubmit: submit, hidden: true },
    input,
    h("button.stage-button", "Send"),
  );
  const element = h(
    ".table-panel.table-talk",
    { hidden: true },
    h(".stage-heading", "Table talk"),
    scroller,
    form,
    problem,
  );
  // On a phone the talk is out of sight, so a new line also shows over the board for a moment.
  const bubble = h(".table-bubble", { "aria-hidden": true });
  let fading;
  let names = [];
  let own = [];
  let until = Infinity;

  async function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    [input.value, problem.textContent] = ["", ""];
    try {
      await send(text);
    } catch (refusal) {
      input.value ||= text;
      problem.textContent = refusal.message;
    }
  }

  const words = ({ seat, text }) => [h("strong", `${names[seat] ?? `Seat ${seat + 1}`}: `), h("bdi", text)];

  function draw() {
    const wanted = [...lines.values()].filter((line) => line.n <= until);
    // Only new lines are added, so that a screen reader reads each once.
    while (list.childElementCount > wanted.length) list.lastChild.remove();
    for (const line of wanted.slice(list.childElementCount)) list.append(h("li", words(line)));
    scroller.scrollTop = scroller.scrollHeight;
  }

  return {
    element,
    bubble,
    add(added, fresh = false) {
      if (fresh && !own.includes(added[0].seat)) {
        bubble.replaceChildren(...words(added[0]));
        clearTimeout(fading);
        fading = setTimeout(() => bubble.replaceChildren(), BUBBLE_MILLISECONDS);
      }
      for (const line of added) lines.set(line.number, line);
      draw();
    },
    setPlayers(now, ownSeats = []) {
      own = ownSeats;
      form.hidden = !own.length;
      if (JSON.stringify(now) === JSON.stringify(names)) return;
      names = now;
      list.replaceChildren();
      draw();
    },
    /** Show only what had been said by this move. */
    upTo(move) {
      until = move;
      draw();
    },
  };
}
