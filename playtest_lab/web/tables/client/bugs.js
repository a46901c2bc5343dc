// Logging a bug without leaving the board. The text stays in this browser until the server says it has it.

import { h, patch } from "../boards/dom.js";
import { newKey, shelf } from "./storage.js";
import { button } from "./panels.js";

const RETRY_MILLISECONDS = 2000;
const ANSWER_MILLISECONDS = 15000;
const FIELDS = ["happened", "expected", "kind", "severity", "metric"];

const placeOf = (move) => (move ? `at move ${move}` : "at the start");

/** `moveNow()` is the move on the screen, and `rulebook` is the stage's. */
export function createBugForm(page, moveNow, rulebook) {
  const { base, person, bug_about: about, bug_form: choices, outside } = page.data;
  const draft = shelf("localStorage", `bug-draft:${person}:${Object.values(about).join(":")}`);
  // Not by table, so that a bug still goes out after its writer has moved on to another game.
  const unsent = shelf("localStorage", `bugs-unsent:${person}`);
  let queue = unsent.read() ?? [];
  let move = 0;
  let retry;
  let sending = false;

  const text = (name, label, extra) =>
    h("label", label, h("textarea", { name, rows: 3, maxlength: choices.length, ...extra }));
  const pick = (name, label, words, usual) =>
    h(
      "label",
      label,
      h(
        "select",
        { name },
        words.map((word) =>
          h("option", { value: word, selected: word === usual }, word[0].toUpperCase() + word.slice(1)),
        ),
      ),
    );
  const usualMetric = choices.suggested[choices.kinds[0]];
  const metric = h(
    "select",
    { name: "metric" },
    choices.metrics.map(([value, name]) => h("option", { value, selected: value === usualMetric }, name)),
  );
  const noteInput = ({ target }) => {
    if (target.name === "kind") metric.value = choices.suggested[target.value];
    draft.write(written());
  };
  const sentences = h("select", { name: "line" });
  const sentenceField = h("label", "Which rule is it about?", sentences);
  const title = h("h2", { id: "bug-title" });
  const problem = h("p.table-problem", { role: "alert" });
  const earlier = h(".table-row.table-earlier");
  const form = h(
    "form",
    { onsubmit: submit, oninput: noteInput },
    title,
    earlier,
    h("p.table-note", "The rules version and this move are kept with it, and it opens later as a replay."),
    text("happened", "What happened?", { required: true, autofocus: true }),
    sentenceField,
    text("expected", "What did you expect? (optional)", { rows: 2 }),
    h(
      ".table-row",
      pick("kind", "Kind", choices.kinds),
      pick("severity", "Severity", choices.severities, "major"),
    ),
    h("label", { hidden: outside }, "What should bots measure?", metric),
    problem,
    h(
      ".table-row",
      h("button.stage-button.primary", "Save the bug"),
      button("Back to the game", () => dialog.close()),
    ),
  );
  const dialog = h("dialog.table-dialog", { "aria-labelledby": "bug-title" }, form);
  const receipt = h(".table-receipt", { role: "status" });

  const written = () => ({
    ...Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value])),
    move,
    line: Number(sentences.value),
    sentence: rulebook.textOf(Number(sentences.value)).slice(0, choices.length),
  });

  function offerSentences(chosen) {
    const rules = rulebook.rules().filter(({ line }) => line > 0);
    const options = [{ line: 0, text: "No one rule" }, ...rules];
    sentences.replaceChildren(...options.map(({ line, text }) => h("option", { value: line }, text)));
    sentences.value = rulebook.textOf(chosen) ? chosen : 0;
    sentenceField.hidden = !rules.length;
  }

  // An old draft's text comes back, but the move is the one on the screen unless its writer says otherwise.
  function open(refused, reason = "") {
    const stored = draft.read() ?? (form.elements.happened.value ? written() : null);
    const resumed = stored && (stored.happened || stored.expected) ? stored : null;
    const shown = refused ?? resumed;
    if (shown) for (const name of FIELDS) form.elements[name].value = shown[name] ?? usualMetric;
    if (refused && resumed)
      for (const name of ["happened", "expected"])
        form.elements[name].value = [refused[name], resumed[name]].filter(Boolean).join("\n\n");
    const thisGame = !refused || Object.entries(about).every(([name, value]) => refused[name] === value);
    setMove(refused && thisGame ? refused.move : moveNow());
    offerSentences(thisGame && shown?.move === move ? shown.line : rulebook.marked()[0]);
    if (resumed && !refused && resumed.move !== move)
      patch(
        earlier,
        h("span", `You began this text ${placeOf(resumed.move)}.`),
        button(`Log it ${placeOf(resumed.move)}`, () => (setMove(resumed.move), offerSentences(resumed.line), draft.write(written()))),
        button("Start a new bug", () => (form.reset(), draft.write(null), setMove(move), offerSentences(rulebook.marked()[0]))),
      );
    problem.textContent = reason;
    if (refused) draft.write(written());
    if (!dialog.open) dialog.showModal();
  }

  function setMove(number) {
    move = number;
    title.textContent = `Log a bug ${placeOf(move)}`;
    patch(earlier);
  }

  function submit(event) {
    event.preventDefault();
    if (!form.elements.happened.value.trim())
      return void (problem.textContent = "Say what happened, so that the bug can be found again.");
    change((bugs) => [...bugs, { ...about, ...written(), key: newKey() }]);
    draft.write(null);
    form.reset();
    dialog.close();
    tell("Saving the bug…");
    send();
  }

  // Another window may have added to the list meanwhile.
  function change(changed) {
    const known = new Map([...queue, ...(unsent.read() ?? [])].map((bug) => [bug.key, bug]));
    queue = changed([...known.values()]);
    unsent.write(queue.length ? queue : null);
  }

  function tell(words, ...more) {
    patch(
      receipt,
      h(
        ".table-banner",
        h("span", words),
        h(".table-banner-buttons", more, button("✕", () => patch(receipt), { "aria-label": "Dismiss" })),
      ),
    );
  }

  async function send() {
    clearTimeout(retry);
    if (sending || !queue.length || page.gone) return;
    sending = true;
    const bug = queue[0];
    const answer = await post(bug);
    sending = false;
    if (answer.later) {
      tell(
        `${answer.reason ?? "No connection."} Your bug is kept on this device, and is sent as soon as it can be.`,
      );
      retry = setTimeout(send, RETRY_MILLISECONDS);
      return;
    }
    change((bugs) => bugs.filter(({ key }) => key !== bug.key));
    if (answer.entry && answer.version) {
      const patchIt = () => page.go("patch", { version: answer.version, bug: answer.entry });
      tell(
        `Bug logged at move ${bug.move}.`,
        button(bug.sentence ? "Patch this bug" : "Patch it", patchIt),
        button("Open", () => page.go("journal", { entry: answer.entry }), {
          "aria-label": "Open in the journal",
        }),
      );
    } else if (answer.entry) {
      tell(
        `Bug logged at move ${bug.move}, and sent to the game’s designers.`,
        !outside && button("Open", () => page.go("journal", { sent: 1 }), { "aria-label": "Open in the journal" }),
      );
    } else {
      patch(receipt);
      open(bug, answer.reason);
    }
    send();
  }

  async function post(bug) {
    try {
      const body = JSON.stringify(bug, (_, value) => value?.toWellFormed?.() ?? value);
      const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
      const response = await fetch(`${base}/lab/bugs`, {
        ...options,
        signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
      });
      return { ...(await response.json()), later: response.status >= 500 };
    } catch {
      return { later: true };
    }
  }

  send();
  return { dialog, receipt, button: button("Log a bug", () => open()), destroy: () => clearTimeout(retry) };
}
