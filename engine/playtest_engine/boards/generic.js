import { h, patch } from "./dom.js";

export function createBoard(root, table) {
  const press = (id) => table.submit([id]).catch(() => {});
  return {
    show(frame) {
      patch(
        root,
        h("pre", JSON.stringify(frame.view)),
        table.interactive && frame.actions.map(({ id, label }) => h("button.stage-button", { onclick: () => press(id) }, label)),
      );
    },
  };
}
