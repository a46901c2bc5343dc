// The form's values. Each keystroke is kept in this browser, and the server is told until it has heard.

const QUIET_MILLISECONDS = 700;
const RETRY_MILLISECONDS = 3000;
const token = () => [...crypto.getRandomValues(new Uint8Array(5))].map((n) => n.toString(36)).join("");
// For a browser whose storage is full or switched off.
const inThisTab = (window.playtestLabForms ??= new Map());

class Draft {
  constructor(data) {
    // drafts.js removes old entries with this prefix.
    this.name = `playtest-lab-draft:lab ${data.name}`;
    this.data = data;
    this.ticks = {};
    this.request = null;
    let kept = inThisTab.get(this.name);
    try {
      const stored = JSON.parse(localStorage.getItem(this.name));
      this.stored = stored?.edit;
      kept ??= stored;
    } catch {}
    if (kept?.form) Object.assign(this, { form: kept.form, edit: kept.edit, revision: kept.revision, ticks: kept.ticks });
    else this.reset();
  }

  /** Back to the lab as it is stored. */
  reset() {
    const { stored } = this;
    Object.assign(this, { form: structuredClone(this.data.form), edit: "", revision: this.data.revision });
    inThisTab.delete(this.name);
    try {
      // What is kept may be another tab's.
      if (JSON.parse(localStorage.getItem(this.name))?.edit === stored) localStorage.removeItem(this.name);
    } catch {}
  }

  /** For Undo. Without its revision, an old form would replace a colleague's save with no warning. */
  copy() {
    return structuredClone({ form: this.form, revision: this.revision });
  }

  change(action) {
    action();
    this.edit = token();
    const kept = { form: this.form, edit: this.edit, revision: this.revision, ticks: this.ticks, at: Date.now() };
    try {
      localStorage.setItem(this.name, JSON.stringify(kept));
      this.stored = this.edit;
      inThisTab.delete(this.name);
    } catch {
      inThisTab.set(this.name, kept);
    }
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => this.send(), QUIET_MILLISECONDS);
  }

  isTicked(copy) {
    return this.ticks[copy.id] ?? copy.ticked;
  }

  ask(request) {
    this.request = { token: token(), ...request };
    this.send();
  }

  send() {
    clearTimeout(this.waiting);
    this.waiting = null;
    this.sentAt = Date.now();
    const { edit, revision, request, sentAt } = this;
    const copies = this.data.copies.filter((each) => this.isTicked(each)).map(({ id }) => id);
    this.post("sent", structuredClone({ form: edit ? this.form : null, edit, revision, copies, request, sentAt }));
  }

  flush() {
    if (this.waiting) this.send();
  }

  /** A message is lost with the connection, and a server that restarts has heard nothing. */
  retry() {
    const isDue = !this.waiting && !(Date.now() - this.sentAt < RETRY_MILLISECONDS);
    const isIdle = document.querySelector('[data-test-script-state="notRunning"]');
    if (isDue && isIdle && (this.request || this.data.heard !== this.edit)) this.send();
  }

  /** Gives the request that `data` answers, if any. */
  hear(data) {
    this.data = data;
    const isSaved = this.edit && data.answers.saved === this.edit;
    if (isSaved || (!this.edit && data.revision !== this.revision)) this.reset();
    const { request } = this;
    if (!request || data.answers.answered !== request.token) return null;
    this.request = null;
    // Streamlit repeats the last message to a new session, which would carry the request out again.
    this.send();
    return request;
  }
}
