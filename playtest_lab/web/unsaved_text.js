// Shows the draft of a field that left the page though nobody here left it, such as when a teammate
// deletes the entry or a classmate unpublishes the game. `drafts.js` stores the drafts.
if (!window.playtestLabUnsavedText) {
  window.playtestLabUnsavedText = true;
  const CHECK_MILLISECONDS = 500;
  const CHECKS_BEFORE_SHOWING = 3;
  const LEAVING = 'a, summary, [role="tab"], [role="option"], button[data-variant], [data-testid="stPopover"] button';
  const LEAVING_BUTTON = '[data-testid="stButton"] button:not([kind="primary"], [data-variant="primary"])';

  const PREFIX = "playtest-lab-draft:";
  const tab = (window.playtestLabDrafts ??= { forgotten: new Set(), selectors: new Map() });

  /** The page says who is here and which drafts it has saved, in an element that `drafts.py` draws. */
  function hearFromPage() {
    const { person, saved } = document.querySelector("[data-person][data-saved]")?.dataset ?? {};
    tab.person = person ?? tab.person;
    // A saved draft must go even if no field follows it, or it would show here as unsaved.
    for (const [token, name] of JSON.parse(saved ?? "[]")) {
      if (!tab.forgotten.has(token)) localStorage.removeItem(PREFIX + name);
      tab.forgotten.add(token);
    }
  }

  const read = (stored) => JSON.parse(localStorage.getItem(stored));
  const isThere = (stored) => document.querySelector(tab.selectors.get(stored) ?? ":not(*)") !== null;

  function watchForLostFields() {
    const watched = new Map();
    const panel = Object.assign(document.createElement("aside"), { className: "unsaved-text", role: "alert" });
    const here = () => ({ page: location.pathname, missing: 0 });
    // After a reload, a draft that was typed at this very address should find its field again.
    for (const stored of Object.keys(localStorage)) {
      if (stored.startsWith(PREFIX) && read(stored)?.address === location.href) watched.set(stored, here());
    }
    hearFromPage();
    let leftAt = -Infinity;
    const noteLeaving = () => (leftAt = performance.now());
    addEventListener("popstate", noteLeaving);
    document.addEventListener(
      "click",
      ({ target }) => target.closest?.(`${LEAVING}, ${LEAVING_BUTTON}`) && noteLeaving(),
      true,
    );
    document.addEventListener("input", () => (leftAt = -Infinity), true);

    let idleChecks = 0;
    setInterval(() => {
      hearFromPage();
      if (!tab.person) return;
      const idle = document.querySelector('[data-test-script-state="notRunning"]');
      idleChecks = idle ? idleChecks + 1 : 0;
      for (const stored of tab.selectors.keys()) {
        if (!isThere(stored)) continue;
        watched.get(stored)?.card?.remove();
        watched.set(stored, here());
      }
      for (const [stored, field] of watched) {
        if (isThere(stored)) continue;
        const draft = read(stored);
        const wasLeft = leftAt > -Infinity || field.page !== location.pathname;
        if (!draft?.text?.trim() || draft.person !== tab.person || (wasLeft && !field.missing)) {
          field.card?.remove();
          watched.delete(stored);
          tab.selectors.delete(stored);
        } else if (!field.card && (field.missing += 1) >= CHECKS_BEFORE_SHOWING && idle) {
          field.card = panel.appendChild(cardFor(stored, draft));
        }
      }
      // A tap explains a field that goes only until the page has settled after it.
      if (idleChecks >= CHECKS_BEFORE_SHOWING && performance.now() - leftAt > 2000) leftAt = -Infinity;
      if (!panel.childElementCount) return panel.remove();
      const { color, backgroundColor, fontFamily } = getComputedStyle(document.querySelector(".stApp"));
      Object.assign(panel.style, { color, backgroundColor, fontFamily });
      if (!panel.isConnected) document.body.append(panel);
    }, CHECK_MILLISECONDS);
  }

  function cardFor(stored, { text, label }) {
    const make = (name, properties) => Object.assign(document.createElement(name), properties);
    const box = make("textarea", { value: text, readOnly: true, rows: 3 });
    box.setAttribute("aria-label", "Your unsaved text");
    const copy = ({ target }) =>
      navigator.clipboard.writeText(text).then(() => (target.textContent = "Copied"), () => box.select());
    const card = make("section");
    card.append(
      make("strong", { textContent: "This text is not saved" }),
      make("p", { textContent: `The page changed while you were writing in “${label}”. Copy it to use it elsewhere.` }),
      box,
      make("button", { textContent: "Copy", onclick: copy }),
      make("button", { textContent: "Discard", onclick: () => localStorage.removeItem(stored) }),
    );
    return card;
  }

  try {
    watchForLostFields();
  } catch {
    // Storage is switched off, so there are no drafts.
  }
}
