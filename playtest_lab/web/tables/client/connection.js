// The socket to a table. It reconnects by itself, and its outbox keeps moves and talk until they are answered.

import { newKey, shelf } from "./storage.js";

const SILENCE_MILLISECONDS = 13000; // The server speaks at least every five seconds.
const FIRST_WORD_MILLISECONDS = 30000;
const MAX_PAUSE_MILLISECONDS = 3000;
const MESSAGE_BYTES = 16000;
const SIGNED_OUT = 4401;
const OUTBOX_TYPES = ["move", "say"];

/** `address()` is asked at each attempt. `onLink(state, reason)` hears "up", "down" or "ended". */
export function connect({ name, address, onMessage, onLink, onLostRefusal }) {
  const stored = shelf("sessionStorage", `outbox:${name}`);
  const waiting = new Map((stored.read() ?? []).map((request) => [request.id, { request }]));
  let socket, silence, retry;
  let up = false;
  let ended = false;
  let failures = 0;

  const inOutbox = ({ request }) => OUTBOX_TYPES.includes(request.type);
  const outbox = () => [...waiting.values()].filter(inOutbox).map(({ request }) => request);
  const save = () => stored.write(outbox().length ? outbox() : null);

  function open() {
    clearTimeout(retry);
    if (ended || socket) return;
    const mine = (socket = new WebSocket(address()));
    expectWithin(FIRST_WORD_MILLISECONDS);
    mine.onmessage = (event) => mine === socket && receive(JSON.parse(event.data));
    mine.onclose = ({ code }) => {
      if (mine !== socket) return;
      if (code === SIGNED_OUT) end("You are no longer signed in here; reload the page.");
      else drop();
    };
  }

  function expectWithin(milliseconds) {
    clearTimeout(silence);
    silence = setTimeout(drop, milliseconds);
  }

  function receive(message) {
    expectWithin(SILENCE_MILLISECONDS);
    if (message.type === "closed")
      return message.retry ? drop(message.reason, MAX_PAUSE_MILLISECONDS) : end(message.reason);
    if (!up) {
      [up, failures] = [true, 0];
      for (const request of outbox()) socket.send(JSON.stringify(request));
      onLink("up");
    }
    if (message.type === "done" || message.type === "refused") return settle(message);
    return onMessage(message);
  }

  function settle({ type, id, result, reason }) {
    const entry = waiting.get(id);
    if (!entry) return;
    waiting.delete(id);
    if (type === "done") entry.resolve?.(result);
    else {
      (entry.reject ?? onLostRefusal)(new Error(reason));
      // Moves made on top of a refused one are void too.
      if (entry.request.type === "move") abandon(({ request }) => request.type === "move", reason);
    }
    save();
  }

  function abandon(chosen, reason) {
    for (const entry of [...waiting.values()].filter(chosen)) {
      waiting.delete(entry.request.id);
      entry.reject?.(new Error(reason));
    }
  }

  function hangUp() {
    clearTimeout(silence);
    clearTimeout(retry);
    const old = socket;
    [socket, up] = [null, false];
    old?.close();
  }

  function drop(reason, pause = Math.min(MAX_PAUSE_MILLISECONDS, 250 * 2 ** failures)) {
    hangUp();
    failures += 1;
    abandon((entry) => !inOutbox(entry), reason ?? "The connection dropped; try again in a moment.");
    onLink("down", reason);
    // Spread out, so that a whole class does not return in the same instant.
    retry = setTimeout(open, pause * (0.5 + Math.random() / 2));
  }

  function end(reason) {
    ended = true;
    hangUp();
    abandon(() => true, reason);
    save();
    onLink("ended", reason);
  }

  const wake = () => document.hidden || open();
  const offline = () => ended || drop();
  const listeners = [
    [window, "online", wake],
    [document, "visibilitychange", wake],
    [window, "offline", offline],
  ];
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  open();

  return {
    outbox,
    /** Resolves with the answer, or rejects with the refusal. */
    request(type, fields = {}) {
      const entry = { request: { type, id: newKey(), ...fields } };
      const text = JSON.stringify(entry.request);
      if (new Blob([text]).size > MESSAGE_BYTES)
        return Promise.reject(new Error("That is too long to send."));
      if (ended || (!up && !inOutbox(entry)))
        return Promise.reject(new Error("There is no connection to the table."));
      return new Promise((resolve, reject) => {
        waiting.set(entry.request.id, Object.assign(entry, { resolve, reject }));
        save();
        if (up) socket.send(text);
      });
    },
    close() {
      ended = true;
      hangUp();
      for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
    },
  };
}
