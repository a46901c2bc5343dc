// Puts the app's own boards in a notebook cell. Their code arrives from the kernel, so nothing is fetched.

async function loadModules({ modules, entry, board }) {
  const addresses = new Map();
  for (const [path, source] of modules) {
    const linked = source.replace(/from "([^"]+\.js)"/g, (whole, name) =>
      addresses.has(name) ? `from "${addresses.get(name)}"` : whole,
    );
    addresses.set(path, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  try {
    return await Promise.all([entry, board].map((path) => import(addresses.get(path))));
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  }
}

// Replies reach every view of the widget, so each view names its own requests.
function kernelOf(model) {
  const waiting = new Map();
  const view = Math.random().toString(36).slice(2);
  let count = 0;
  const receive = ({ id, reply }) => {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  };
  model.on("msg:custom", receive);
  return {
    close: () => model.off("msg:custom", receive),
    ask: (request) =>
      new Promise((resolve) => {
        const id = `${view}-${(count += 1)}`;
        waiting.set(id, resolve);
        model.send({ id, request });
      }),
  };
}

export default {
  async render({ model, el }) {
    const host = el.appendChild(document.createElement("div"));
    host.dataset.lmSuppressShortcuts = "true";
    host.style.maxWidth = "1100px";
    const root = host.attachShadow({ mode: "open" });
    root.textContent = "Setting the table. It appears once the running cells have finished.";
    const line = model.get("line_id");
    const kernel = line ? kernelOf(await model.widget_manager.get_model(line)) : null;
    const { css, ...bundle } = model.get("bundle");
    const recording = model.get("recording");
    const waitingNote = root.firstChild;
    const mounted = loadModules(bundle)
      .then(([entry, board]) =>
        recording
          ? entry.createReplay(root, { board, css, ...recording })
          : entry.createLocalTable(root, { board, css, ask: kernel.ask, pace: model.get("pace") }),
      )
      .then(
        (shown) => (waitingNote.remove(), shown),
        (fault) => void (waitingNote.data = fault.message),
      );
    return async () => {
      kernel?.close();
      (await mounted)?.destroy();
    };
  },
};
