// The one dialog in which choices are made: a sheet from the bottom on a phone, and a box near the line otherwise.

import { h, patch } from "../../play/boards/dom.js";
import { icon } from "./icons.js";

const WIDTH = 480;
const isTouch = () => matchMedia("(pointer: coarse)").matches;

export function createSheet() {
  const [head, body] = [h("header"), h(".ed-sheet-body")];
  const element = h("dialog.ed-sheet", head, body);
  let [screen, isPressed] = [null, false];
  // A drag that selects text may end outside, and must not close it.
  element.addEventListener("pointerdown", (event) => (isPressed = event.target === element));
  element.addEventListener("click", (event) => isPressed && event.target === element && element.close());
  element.addEventListener("close", () => element.open || (screen = null));

  // A phone's keyboard covers the bottom of the page, so the sheet rides above it.
  function lift() {
    const { height, offsetTop } = visualViewport;
    element.style.setProperty("--lift", `${Math.max(0, innerHeight - height - offsetTop)}px`);
    element.style.setProperty("--seen", `${height}px`);
  }
  element.addEventListener("close", () => element.open || (visualViewport.onresize = visualViewport.onscroll = null));

  function place(anchor) {
    const box = anchor?.getBoundingClientRect() ?? { left: (innerWidth - WIDTH) / 2, top: 80, bottom: 80 };
    const [below, above] = [innerHeight - box.bottom - 16, box.top - 16];
    const isBelow = below >= 420 || below >= above;
    const room = Math.min(Math.max(isBelow ? below : above, 380), innerHeight - 16, 620);
    const edge = Math.max(8, Math.min(isBelow ? box.bottom + 4 : innerHeight - box.top + 4, innerHeight - room - 8));
    element.style.setProperty("--left", `${Math.max(8, Math.min(box.left + 24, innerWidth - WIDTH - 8))}px`);
    element.style.setProperty("--top", isBelow ? `${edge}px` : "auto");
    element.style.setProperty("--bottom", isBelow ? "auto" : `${edge}px`);
    element.style.setProperty("--room", `${room}px`);
  }

  /** Starts a screen. Its `draw` does nothing once another has taken its place, so late answers are harmless. */
  function open({ title, anchor, back, isTall = false }) {
    const mine = (screen = {});
    const button = (name, label, onclick) =>
      h("button.ed-round", { key: name, type: "button", "aria-label": label, onclick }, icon(name));
    element.setAttribute("aria-label", title);
    element.classList.toggle("tall", isTall);
    const heading = h("h2", { tabindex: -1 }, title);
    head.replaceChildren(...[back && button("back", "Back", back), heading].filter(Boolean));
    head.append(button("close", "Close", () => element.close()));
    body.replaceChildren();
    if (!element.open) {
      place(anchor);
      lift();
      visualViewport.onresize = visualViewport.onscroll = lift;
      element.showModal();
    }
    heading.focus({ preventScroll: true });
    return {
      isOpen: () => screen === mine,
      draw(...children) {
        if (screen !== mine) return;
        patch(body, ...children);
        if (!element.matches(":focus-within")) heading.focus({ preventScroll: true });
      },
      /** A phone's keyboard would cover the choices, so there only a box that must be typed in gets it. */
      focus(selector, always = false) {
        const found = screen === mine && (always || !isTouch()) && body.querySelector(selector);
        found?.focus?.({ preventScroll: true });
        found?.select?.();
      },
    };
  }

  return { element, open, close: () => element.close() };
}

export const waiting = (words = "Finding what fits here…") => h("p.ed-waiting", { key: "waiting", role: "status" }, words);
export const failure = (error) => error && h("p.ed-failure", { key: "failure", role: "alert" }, error.message);
export const group = (title, ...children) => h("section.ed-group", { key: title }, h("h3", title), ...children);

/** A whole sentence to accept, exactly as it will be written, with where it goes and what comes with it. */
export function sentenceButton(choice, onPick) {
  const { name, why, where, also = [], blanks = [], removes } = choice;
  const shown = choice.sentence.replace(/:\n\s*Do nothing\.$/, ": …");
  const escaped = blanks.map((words) => words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const parts = escaped.length ? shown.split(new RegExp(`(?<!\\w)(${escaped.join("|")})(?!\\w)`)) : [shown];
  const words = parts.map((part, at) => (at % 2 ? h("span.blank", part) : part));
  const remark = [why, where, also.length && `Also adds: ${also.join(" ")}`].filter(Boolean).join(" · ");
  return h(
    "button.ed-choice",
    { type: "button", key: `${name} ${choice.sentence}`, onclick: () => onPick(choice) },
    name && h("b", name),
    h(removes ? "del.ed-sentence" : "span.ed-sentence", words),
    remark && h("small", remark),
  );
}

/** A box and its button. `onSubmit(value)` may throw an Error for the student, and the box then keeps its words. */
export function form({ label, value = "", placeholder, button, onSubmit, onError, isLong = false, length = 200 }) {
  const properties = { name: "words", "aria-label": label, placeholder, maxlength: length, autocomplete: "off" };
  const onkeydown = (event) =>
    event.key === "Enter" && !event.isComposing && (event.preventDefault(), event.target.form.requestSubmit());
  const box = isLong
    ? h("textarea.ed-field", { ...properties, rows: 3, onkeydown }, value)
    : h("input.ed-field", { ...properties, value, autocapitalize: "off", enterkeyhint: "done" });
  async function onsubmit(event) {
    event.preventDefault();
    const { target } = event;
    if (target.isBusy) return;
    target.isBusy = true;
    await (async () => onSubmit(target.elements.words.value.replace(/\s+/g, " ").trim()))().catch(onError);
    target.isBusy = false;
  }
  return h("form.ed-form", { key: label, class: isLong && "long", onsubmit }, box, h("button.ed-button.primary", button));
}

/** Calls `ask(words)` when typing pauses, one call at a time, and then `onAnswer(words, answer, error)`. */
export function whenTyped(ask, onAnswer, pause = 350) {
  let [wanted, timer, isAsking] = ["", null, false];
  async function run() {
    if (isAsking) return;
    const words = wanted;
    isAsking = true;
    const found = words ? await ask(words).then((answer) => [answer], (error) => [null, error]) : [null];
    isAsking = false;
    if (words === wanted) onAnswer(words, ...found);
    else run();
  }
  return (words, now = false) => {
    wanted = words.trim();
    clearTimeout(timer);
    timer = setTimeout(run, now || !wanted ? 0 : pause);
  };
}
