// Keeps what is typed or chosen in a Streamlit form in this browser's storage, keystroke by keystroke,
// and puts it back after a refresh, a restart or a lost connection.

const PREFIX = "playtest-lab-draft:";
const MAX_AGE_DAYS = 14;
// Shared with unsaved_text.js.
const tab = (window.playtestLabDrafts ??= { forgotten: new Set(), selectors: new Map() });

// Storage can be full or switched off, and typing must still work.
function quietly(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const read = (name) => quietly(() => JSON.parse(localStorage.getItem(name)));
const drop = (name) => quietly(() => localStorage.removeItem(name));

function sweep() {
  tab.swept = true;
  for (const name of quietly(() => Object.keys(localStorage)) ?? []) {
    if (name.startsWith(PREFIX) && !(Date.now() - read(name)?.at < MAX_AGE_DAYS * 864e5)) drop(name);
  }
}

// React notices only a value set through the element's own setter, and Streamlit sends it on leaving.
function type(field, text) {
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, text);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(() => field.dispatchEvent(new FocusEvent("focusout", { bubbles: true })));
}

function trackText({ name, selector, base, collision, label }) {
  const stored = PREFIX + name;
  tab.selectors.set(stored, selector);
  const save = ({ target }) => {
    if (!target.matches(selector)) return;
    const person = document.querySelector("[data-saved]")?.dataset.person;
    const where = { label, person, address: location.href };
    const draft = JSON.stringify({ text: target.value, base, at: Date.now(), ...where });
    if (target.value === base) drop(stored);
    else quietly(() => localStorage.setItem(stored, draft));
  };
  const restore = () => {
    const field = document.querySelector(selector);
    if (!field || field.disabled) return;
    clearInterval(waiting);
    const isNew = !("draftTracked" in field.dataset);
    field.dataset.draftTracked = "";
    // Typing may have begun before this script arrived. Later, this could bring back a draft that was sent.
    if (field.value !== base) return isNew && save({ target: field });
    const draft = read(stored);
    if (typeof draft?.text !== "string") return;
    if (draft.text.trim() === base.trim()) return drop(stored);
    // Someone saved other text since this draft began: show both, rather than write over theirs.
    const both = base && draft.base !== base && !draft.text.includes(base);
    type(field, both ? `${base}\n\n${collision} ${draft.text}` : draft.text);
  };
  const waiting = setInterval(restore, 50);
  document.addEventListener("input", save, true);
  return () => {
    clearInterval(waiting);
    document.removeEventListener("input", save, true);
  };
}

function trackNumber({ name, selector, base }) {
  const stored = PREFIX + name;
  const number = (text) => (text === "" ? null : Number(text));
  const find = () => document.querySelector(`${selector} input`);
  const save = () => {
    const field = find();
    if (!field?.draft || field.value === field.draft.text) return;
    field.draft.text = field.value;
    field.draft.note?.remove();
    if (number(field.value) === base) drop(stored);
    else quietly(() => localStorage.setItem(stored, JSON.stringify({ text: field.value, base, at: Date.now() })));
  };
  // The step buttons, the arrow keys and clearing change the value without an input event.
  const events = ["input", "click", "keydown", "focusout"];
  const touched = ({ target }) => {
    if (!target.closest?.(selector)) return;
    save();
    setTimeout(save);
  };
  const waiting = setInterval(() => {
    const field = find();
    if (!field || field.disabled) return;
    clearInterval(waiting);
    // A field that stays on the page while a colleague saves holds an old value, which is no draft.
    if (field.draft) return;
    field.dataset.draftTracked = "";
    const typed = number(field.value) !== base;
    field.draft = { text: typed ? null : field.value };
    if (typed) return save();
    const draft = read(stored);
    if (typeof draft?.text !== "string") return;
    if (draft.text === "" || number(draft.text) === base) return drop(stored);
    if (draft.base === base) return type(field, draft.text);
    // Two numbers cannot be joined as two texts can, so the saved one stands and the draft is told.
    field.draft.note = document.createElement("small");
    field.draft.note.textContent = `This has changed since you typed. Your unsaved draft was ${draft.text}.`;
    field.closest(selector).append(field.draft.note);
  }, 50);
  for (const event of events) document.addEventListener(event, touched, true);
  return () => {
    clearInterval(waiting);
    for (const event of events) document.removeEventListener(event, touched, true);
  };
}

function trackChoice({ name, selector, base }) {
  const stored = PREFIX + name;
  const label = (button) => button?.textContent.trim() ?? "";
  const chosen = () => label(document.querySelector(`${selector}[data-selected]`));
  const save = () => {
    if (!document.querySelector(selector)) return;
    if (chosen() === base) drop(stored);
    else quietly(() => localStorage.setItem(stored, JSON.stringify({ text: chosen(), at: Date.now() })));
  };
  const observer = new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.matches(selector))) save();
  });
  const waiting = setInterval(() => {
    const buttons = [...document.querySelectorAll(selector)];
    if (!buttons.length || buttons[0].disabled) return;
    clearInterval(waiting);
    observer.observe(document.body, { subtree: true, attributeFilter: ["data-selected"] });
    // The choice may have been made before this script arrived.
    if (chosen() !== base) return save();
    const draft = read(stored)?.text;
    // Pressing the chosen one again is how a rating is cleared.
    if (typeof draft === "string" && draft !== base) buttons.find((each) => label(each) === (draft || base))?.click();
  }, 50);
  return () => {
    clearInterval(waiting);
    observer.disconnect();
  };
}

const TRACKERS = { text: trackText, number: trackNumber, choice: trackChoice };

export default function ({ data, parentElement }) {
  if (!tab.swept) sweep();
  for (const [token, name] of data.saved) {
    if (!tab.forgotten.has(token)) drop(PREFIX + name);
    tab.forgotten.add(token);
  }
  if (data.place && data.place !== tab.place) {
    if (tab.place) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
    tab.place = data.place;
  }
  parentElement.stopTracking?.();
  const stops = data.fields.map((field) => TRACKERS[field.kind](field));
  parentElement.stopTracking = () => stops.forEach((stop) => stop());
  return () => parentElement.stopTracking?.();
}
