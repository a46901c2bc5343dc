// A text box that saves itself. Each edit is sent with the text it began from, so the server can merge it
// with a teammate's, and it stays in this browser's storage until the server has taken it.
const PAUSE_MS = 900;
const RETRY_MS = 3000;
const PATIENCE_MS = 10000;
// A box goes on retrying after its page is left, until a new box takes over its draft.
const owners = (globalThis.reportDraftOwners ??= new Map());

export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.editor ??= createEditor(parentElement, data);
  parentElement.editor.update(data.text, () => setTriggerValue("saved", Date.now()));
}

function createEditor(root, { address, draftKey, section, label, hint, text }) {
  const box = root.querySelector("textarea");
  const status = root.querySelector("p");
  // `sent` is an edit that may or may not have arrived. It is sent again, unchanged, before any newer one.
  let { base = text, sent = null, typed = text } = recall(draftKey);
  let latest = text;
  let pageText = text;
  let timer, busy, redrawPage;

  const isSaved = () => sent === null && box.value === base;
  const isInUse = () => box.matches(":focus");
  const isOwner = () => owners.get(draftKey) === box;
  const saveDraft = () => isOwner() && remember(draftKey, isSaved() ? null : { base, sent, typed: box.value });

  function say(words, state) {
    status.textContent = words;
    status.dataset.state = state;
  }

  function fit() {
    box.style.height = "auto";
    if (box.value) box.style.height = `${box.scrollHeight + 2}px`;
  }

  function saveAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  // A teammate's words come in only while nobody is typing here, so the caret never jumps.
  function settle() {
    if (!isSaved() || isInUse()) return;
    box.value = base = latest;
    fit();
  }

  async function save() {
    if (busy || !isOwner()) return;
    if (!isSaved()) {
      busy = true;
      const delivered = await send();
      busy = false;
      saveDraft();
      if (!delivered) return;
      if (!isSaved()) return save();
      const merged = latest !== base.trim();
      say(merged ? "Saved. A teammate wrote here too, and both texts are kept." : "Saved", "saved");
    }
    settle();
    if (box.isConnected && !isInUse() && latest !== pageText) redrawPage();
  }

  async function send() {
    sent ??= box.value;
    saveDraft();
    try {
      const response = await fetch(address, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ base, text: sent }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const answer = await response.json();
      if (response.ok) [base, latest] = [sent, answer.text];
      else say(`Not saved. ${answer.refusal}`, "trouble");
      sent = null;
      if (response.status === 503) saveAfter(RETRY_MS);
      return response.ok;
    } catch {
      say("No connection. Your text is kept on this device, and is saved when the connection returns.", "trouble");
      saveAfter(RETRY_MS);
      return false;
    }
  }

  owners.set(draftKey, box);
  Object.assign(box, { value: typed, placeholder: hint });
  box.setAttribute("aria-label", label);
  box.addEventListener("input", () => {
    saveDraft();
    fit();
    if (status.dataset.state !== "trouble") say("Saving…", "saving");
    saveAfter(PAUSE_MS);
  });
  box.addEventListener("blur", () => saveAfter(0));
  box.addEventListener("focus", () => window.dispatchEvent(new CustomEvent("report-section", { detail: section })));
  // Streamlit cannot see into a component, and would take these for its own shortcuts.
  for (const kind of ["keydown", "keyup", "keypress"]) box.addEventListener(kind, (key) => key.stopPropagation());
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(status);
  if (!isSaved()) saveAfter(0);

  return {
    update(savedText, redraw) {
      redrawPage = redraw;
      if (savedText !== pageText) latest = pageText = savedText;
      settle();
    },
  };
}

// Private windows may refuse storage; the box then still saves while its page is open.
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function remember(key, draft) {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {}
}
