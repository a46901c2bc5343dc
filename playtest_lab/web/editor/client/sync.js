// Keeps this tab's copy of a shared draft. An edit shows at once, and waits in the browser until the server has it.
// An edit is two texts, before and after. The server merges it into whatever the draft has become.

import { createOutbox } from "./outbox.js";

const SEND_AFTER = 120;
const RETRY_AFTER = 2000;
const LOOK_EVERY = 15000;
const TIME_LIMIT = 40000;
const OFFLINE = "The server cannot be reached. Check your connection and try again.";

const address = (version, part) => new URL(`../drafts/${version}/${part}`, import.meta.url);
const fault = (message, passing) => Object.assign(new Error(message), { offline: passing });

async function post(version, part, body, signal) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIME_LIMIT);
  signal?.addEventListener("abort", () => stop.abort());
  let response, answer;
  try {
    // Half of an emoji is not text that the server can read.
    const whole = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value);
    response = await fetch(address(version, part), {
      method: "POST",
      body: JSON.stringify(body, whole),
      signal: stop.signal,
    });
    answer = await response.json();
  } catch {
    throw fault(OFFLINE, true);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw fault(answer.reason ?? OFFLINE, response.status >= 500);
  return answer;
}

// `config` comes from `sync_config` in connection.py.
export function connect(config) {
  const outbox = createOutbox(config.person);
  const listeners = new Set();
  const endings = [];
  let stored = config;
  let text = outbox.newestOf(config)?.after ?? config.text;
  let [offline, problem, closed, busy, stale] = [false, "", false, false, false];
  let timer, socket, reopening, told;

  // Anything but these three words is a refusal, for the student to read.
  const state = () => (offline ? "offline" : problem || (outbox.waiting() ? "saving" : "saved"));
  // The draft was saved as this version, and editing has gone on to that version's draft.
  const moved = () => (stored.version === config.version ? null : { version: stored.version, name: stored.name });

  function announce() {
    const now = JSON.stringify([text, state(), stored.version, stored.revision]);
    if (now === told) return;
    told = now;
    for (const listener of [...listeners]) listener(text, state());
  }

  function later(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(exchange, milliseconds);
  }

  // One request at a time, so that answers cannot overtake each other.
  async function exchange() {
    if (busy) return;
    busy = true;
    try {
      for (let edit; (edit = outbox.next()); ) await send(edit);
      if (stale && !closed) {
        stale = false;
        adopt(await post(stored.version, "look", { saves: stored.saves }));
      }
      [offline, problem] = [false, ""];
    } catch (error) {
      [offline, problem, stale] = [error.offline, error.offline ? "" : error.message, true];
    }
    busy = false;
    if (!problem && (outbox.waiting() || (stale && !closed))) later(offline ? RETRY_AFTER : 0);
    announce();
  }

  async function send(edit) {
    const { version, ...sent } = edit;
    try {
      const answer = await post(version, "edit", sent);
      outbox.done(edit);
      if (version === stored.version && edit.saves === stored.saves) adopt(answer);
      else stale = true;
    } catch (error) {
      if (error.offline) throw error;
      // What was refused stays in the browser. An earlier tab's edit must not hold up this one's.
      if (edit.tab !== outbox.tab) return outbox.skip(edit);
      outbox.refused();
      throw error;
    }
  }

  // While edits wait, the text stays as it is here. The answer to the last of them has everyone's changes.
  function adopt(answer) {
    if (outbox.waiting()) return void (stale = true);
    const elsewhere = answer.version !== stored.version;
    [stored, text] = [answer, answer.text];
    if (elsewhere) listen();
  }

  function look() {
    stale = true;
    exchange();
  }

  function listen() {
    clearTimeout(reopening);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    if (closed) return;
    socket = new WebSocket(address(stored.version, "socket").href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => data === outbox.tab || look();
    socket.onclose = ({ code }) => {
      look();
      reopening = setTimeout(listen, code >= 4400 ? LOOK_EVERY : RETRY_AFTER);
    };
  }

  // A phone that slept, or changed networks, may hold a socket that is dead without knowing it.
  const wake = () => document.hidden || (look(), listen());
  const pulse = setInterval(() => document.hidden || look(), LOOK_EVERY);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  listen();
  later(0);

  return {
    text: () => text,
    state,
    moved,
    revision: () => stored.revision,
    editable: () => stored.editable,
    version: () => stored.version,

    // `before` is the text that `after` was made from. Give it whenever that may no longer be the newest,
    // as after an `ask` or for an undo, and teammates' edits since then are kept.
    apply(after, before = text) {
      if (after === before || !stored.editable) return;
      outbox.add({ version: stored.version, saves: stored.saves, before, after });
      text = after;
      if (!offline) later(SEND_AFTER);
      announce();
    },

    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    // Rejects with an Error whose message is for the student. `error.offline` says that trying again may work.
    ask: (operation, args = {}, about = text) => post(stored.version, "ask", { operation, args, text: about }),
    post: (part, body, signal) => post(stored.version, part, body, signal),

    // Sends what waits, now. True once the server has every edit, and false if it cannot have them yet.
    async flush() {
      while (busy) await new Promise((resolve) => setTimeout(resolve, 20));
      if (outbox.waiting()) await exchange();
      return !outbox.waiting();
    },

    whenClosed: (ending) => void endings.push(ending),
    // Edits that still wait go on being sent.
    close() {
      closed = true;
      listeners.clear();
      for (const ending of endings.splice(0)) ending();
      clearInterval(pulse);
      removeEventListener("online", wake);
      document.removeEventListener("visibilitychange", wake);
      listen();
    },
  };
}
