// Streamlit calls `mount` again whenever the page's data or theme changes. The editor is built only once.

import { h } from "../../play/boards/dom.js";
import { dismissConnectionDialog } from "../../play/client/connection_dialog.js";
import { createEditor } from "./editor.js";
import { withHistory } from "./history.js";
import { connect } from "./sync.js";

const STYLES = ["editor.css", "book.css", "sheet.css", "margin.css"];
const TICK = 250;
const QUIET_TICKS = 2;
const REPEAT_TICKS = 16;
const PAGE_BUTTON = '[data-testid="stButton"] button, [data-testid="stFormSubmitButton"] button';
const IDLE = '[data-test-script-state="notRunning"]';
const UNSAVED = "Your last change has not reached the server yet. Try again when the connection is back.";

export async function mount(component) {
  const { parentElement: parent, data } = component;
  if (parent.editor && !parent.editor.gone) return parent.editor.update(component);
  const host = withHistory(connect(data));
  const editor = createEditor(host, data.base_text);
  const links = STYLES.map((name) => h("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }));
  const loaded = links.map((link) => new Promise((resolve) => (link.onload = link.onerror = resolve)));
  const root = h("div", { hidden: true }, links, editor.element);
  const allowConnectionDialog = dismissConnectionDialog();
  let [page, line, quiet, revision] = [component, data.line, 0, data.revision];
  let ticksToWait = 0;

  // The page's own buttons act on the draft as the server has it, so a tap on one waits for the last edit.
  async function holdButton(event) {
    const button = event.target.closest?.(PAGE_BUTTON);
    if (button) ticksToWait = REPEAT_TICKS;
    if (!button || !["saving", "offline"].includes(host.state()) || button.isReleased) return;
    event.stopImmediatePropagation();
    if (button.isHeld) return;
    button.isHeld = true;
    const isSaved = await host.flush();
    Object.assign(button, { isHeld: false, isReleased: isSaved });
    if (isSaved) button.click();
    else (editor.warn(new Error(UNSAVED)), editor.element.scrollIntoView());
    button.isReleased = false;
  }
  addEventListener("click", holdButton, true);

  // The page shows the draft's diff, so it runs again when edits pause. Its connection may be down, so ask again.
  const timer = setInterval(() => {
    // Streamlit's clean-up call also comes for runs that were merely overtaken, so it cannot be trusted.
    if (!root.isConnected) return destroy();
    // A new run would cut short the one that is saving, before it could open the next page.
    if (ticksToWait-- > 0 || !document.querySelector(IDLE)) return;
    const isBehind = host.moved() || host.revision() !== page.data.revision;
    quiet = isBehind && host.state() === "saved" && revision === host.revision() ? quiet + 1 : 0;
    revision = host.revision();
    if (quiet % REPEAT_TICKS !== QUIET_TICKS * (host.moved() ? 4 : 1)) return;
    page.setTriggerValue("saved", { revision, moved: host.moved()?.version ?? null });
  }, TICK);

  function destroy() {
    parent.editor.gone = true;
    clearInterval(timer);
    removeEventListener("click", holdButton, true);
    allowConnectionDialog();
    host.close();
    root.remove();
  }

  function update(fresh) {
    page = fresh;
    if (fresh.data.line && fresh.data.line !== line) editor.showLine(fresh.data.line);
    line = fresh.data.line;
  }

  parent.editor = { update, gone: false };
  parent.append(root);
  await Promise.all(loaded);
  // Without the server's first reading, all that will be folded would flash by.
  await editor.notes.firstReading;
  root.hidden = false;
  (parent.host ?? parent).closest(".st-key-rulebook-editor")?.setAttribute("data-drawn", "");
  if (line) editor.showLine(line);
}
