// A playtest link's pages: sends their forms, keeps what is typed until it has arrived, and hosts the board.

import { newKey, shelf } from "./lab/play/client/storage.js";

const ANSWER_MILLISECONDS = 60000;
const NO_ANSWER = "There is no connection. What you wrote is kept on this device, so try again in a moment.";
const { base } = document.body.dataset;
const draftOf = (form) => shelf("localStorage", `visitor:${base}:${form.dataset.draft}`);
const fieldsOf = (form) => ({ ...Object.fromEntries(new FormData(form)), nonce: (form.dataset.nonce ??= newKey()) });

function restoreDrafts(within) {
  for (const form of within.querySelectorAll("form")) {
    const { nonce, ...fields } = draftOf(form).read() ?? {};
    if (!nonce) continue;
    form.dataset.nonce = nonce;
    for (const [name, value] of Object.entries(fields)) {
      const field = form.elements.namedItem(name);
      if (field) field.value = value;
    }
    form.closest("details")?.setAttribute("open", "");
  }
}

async function post(form) {
  const fields = { ...fieldsOf(form), name: document.querySelector("#name")?.value ?? "" };
  try {
    const response = await fetch(`${base}/send/${form.dataset.send}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields, (_, value) => value?.toWellFormed?.() ?? value),
      signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
    });
    return await response.json();
  } catch {
    return { reason: NO_ANSWER };
  }
}

document.addEventListener("input", ({ target: { form } }) => form && draftOf(form).write(fieldsOf(form)));

document.addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  const [button, status] = [form.querySelector("button"), form.querySelector('[role="status"]')];
  button.disabled = true;
  const { reason, table, thanks } = await post(form);
  button.disabled = false;
  status.textContent = reason ?? thanks ?? "";
  status.classList.toggle("refused", Boolean(reason));
  status.scrollIntoView({ block: "nearest" });
  if (reason) return;
  draftOf(form).write(null);
  delete form.dataset.nonce;
  if (!table) form.reset();
  else if (form.closest("#around")) refresh();
  else location.assign(`${base}/tables/${table}`);
});

const board = document.querySelector("#board");
const inside = board?.attachShadow({ mode: "open" });

async function draw(data) {
  const { mount } = await import("./lab/play/client/mount.js");
  await mount({ parentElement: inside, data: JSON.parse(data), setTriggerValue: (_, wish) => grant(wish) });
}

function grant({ page, params }) {
  if (!page) return refresh();
  const path = { play: `/tables/${params.table}`, replay: `/replays/${params.table}` }[page];
  // Otherwise the board would repeat its wish, and start a slow page load again and again.
  inside.playtest.tell = () => {};
  return location.assign(base + (path ?? ""));
}

// If this fails, the board asks again.
async function refresh() {
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (!fresh.querySelector("#board")) return;
  document.querySelector("#around").replaceWith(fresh.querySelector("#around"));
  restoreDrafts(document.querySelector("#around"));
  await draw(fresh.querySelector("#board").dataset.board);
}

restoreDrafts(document);
if (board) draw(board.dataset.board);
