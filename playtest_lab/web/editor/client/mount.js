// Streamlit calls `mount` again whenever the page's data or theme changes. The editor is built only once.

import { h } from "../../play/boards/dom.js";
import { connect } from "./sync.js";

export async function mount(component) {
  const { parentElement: parent, data } = component;
  if (parent.editor) return;
  const host = (parent.editor = connect(data));
  const box = h("textarea", { "aria-label": "Rulebook text", rows: 20, style: { width: "100%" } });
  box.value = host.text();
  box.oninput = () => host.apply(box.value);
  box.onkeydown = (event) => event.stopPropagation();
  box.onchange = () => setTimeout(() => component.setTriggerValue("saved", Date.now()), 1000);
  parent.append(box);
}
