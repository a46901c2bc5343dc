// Streamlit calls `mount` again whenever the page's data or theme changes. The board is built only once.

import { h } from "../boards/dom.js";
import { dismissConnectionDialog } from "./connection_dialog.js";
import { ignoreDoubleTaps } from "./double_taps.js";
import { createLiveTable } from "./live.js";
import { createReplayer } from "./replayer.js";

const REPEAT_MILLISECONDS = 2500;
const LOAD_TRIES = 5;

export async function mount(component) {
  const { parentElement: parent, data } = component;
  if (parent.playtest?.data.name === data.name && !parent.playtest.gone) {
    Object.assign(parent.playtest, { data, tell: component.setTriggerValue });
    return;
  }
  parent.playtest?.destroy();
  const root = h(".table-root");
  parent.append(root);
  ignoreDoubleTaps(root);
  const allowConnectionDialog = dismissConnectionDialog();
  let view, wanted;

  // The page around the board. Its own connection may be down, so a wish is repeated until it is granted.
  const page = {
    data,
    tell: component.setTriggerValue,
    gone: false,
    go: (name, params) => page.ask({ page: name, params }, () => false),
    ask(wish, granted = () => true) {
      wanted = { wish, granted };
      page.tell("wish", wish);
    },
    destroy() {
      page.gone = true;
      clearInterval(timer);
      allowConnectionDialog();
      view?.destroy();
      root.remove();
    },
  };
  parent.playtest = page;
  // Streamlit's clean-up call also comes for runs that were merely overtaken, so it cannot be trusted.
  let asked = 0;
  const timer = setInterval(() => {
    if (!root.isConnected) return page.destroy();
    if (!wanted || wanted.granted()) return void ([wanted, asked] = [null, 0]);
    asked += 250;
    if (asked % REPEAT_MILLISECONDS === 0) page.tell("wish", wanted.wish);
  }, 250);

  try {
    const [board, ...styles] = await Promise.all([import(`../${data.board}`), ...data.styles.map(textOf)]);
    if (page.gone) return;
    view = (data.replay ? createReplayer : createLiveTable)(root, { page, board, css: styles.join("\n") });
  } catch (fault) {
    root.append(
      h("p", { role: "alert" }, "The board could not be loaded. Check your connection and reload the page."),
    );
    reportError(fault);
  }
  (parent.host ?? parent).closest(".st-key-board")?.setAttribute("data-drawn", "");
}

async function textOf(path, tries = LOAD_TRIES) {
  try {
    const response = await fetch(new URL(`../${path}`, import.meta.url));
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return await response.text();
  } catch (fault) {
    if (tries === 1) throw fault;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return textOf(path, tries - 1);
  }
}
