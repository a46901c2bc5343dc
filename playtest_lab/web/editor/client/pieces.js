// The editor's panel of pieces. It holds nothing of its own: each change is asked of the text, and read back from it.

import { h, patch } from "../../play/boards/dom.js";
import { boardSection, painter } from "./pieces_board.js";
import { cardForm, deckSection } from "./pieces_cards.js";
import { button, row } from "./pieces_fields.js";
import { KINDS, pieceForm, renameForm } from "./pieces_forms.js";

const STYLES = ["../../play/boards/tabletop/faces.css", "./pieces.css"].map((path) => new URL(path, import.meta.url));

export function piecesPanel(host) {
  const status = h("p.pc-status", { role: "status" });
  const [list, page] = [h("div.pc-list", "Reading the pieces…"), h("div")];
  const element = h("div.pc", STYLES.map((href) => h("link", { rel: "stylesheet", href })), status, list, page);
  let found, foundIn, opener;

  const panel = {
    host,
    found: () => found,

    async change(operation, args) {
      const before = host.text();
      const answer = await host.ask(operation, args, before);
      host.apply(answer.text, before);
      await refresh();
      return answer;
    },

    open(view, message = "") {
      if (!list.hidden) opener = list.querySelector(":focus");
      [list.hidden, status.textContent] = [true, message];
      page.replaceChildren(view);
      element.scrollIntoView({ block: "start" });
      // A card's form opens on its preview, which a phone's keyboard would cover.
      const first = view.querySelector("input[type=text][required]");
      (first && !first.value ? first : view.querySelector("h3")).focus({ preventScroll: true });
    },

    close() {
      page.replaceChildren();
      [list.hidden, status.textContent] = [false, ""];
      if (opener?.isConnected) opener.focus({ preventScroll: true });
      // The list may be shorter than the form was, and what to do next is said above it.
      element.closest(".ed").scrollIntoView({ block: "start" });
    },

    done(answer, message) {
      panel.close();
      status.textContent = [message, answer.note].filter(Boolean).join(" ");
      if (answer.note) status.scrollIntoView({ block: "nearest" });
    },

    pieceButtons: (at, names) => [
      names.map((name) => button(names.length > 1 ? `Rename ${name}` : "Rename", () => panel.open(renameForm(panel, name)), { "aria-label": `Rename ${name}` })),
      button("Remove", () => act("remove_piece", { at }, "Removed. Undo brings it back."), { "aria-label": `Remove: ${at.text}` }),
    ],
  };

  const act = (operation, args, message) =>
    panel.change(operation, args).then(
      (answer) => panel.done(answer, message),
      (error) => (status.textContent = error.message),
    );

  function add(kind) {
    if (kind === "hand") return act("add_piece", { kind, values: {} }, "Each player now has a hand.");
    const added = (answer) => {
      const board = (kind === "track" || kind === "grid") && found.boards.findLast(({ shape }) => (shape === "grid") === (kind === "grid"));
      board ? panel.open(painter(panel, board)) : panel.done(answer, "Added.");
    };
    panel.open(pieceForm(panel, kind, added));
  }

  function draw() {
    const { decks, boards, others } = found;
    const has = { hand: found.has_hand, grid: boards.some(({ shape }) => shape === "grid") };
    const other = ({ at, names }) => h("li", h("span", { dir: "auto" }, `${at.text}.`), row(panel.pieceButtons(at, names)));
    patch(
      list,
      decks.map((deck) => deckSection(panel, deck)),
      boards.map((board) => boardSection(panel, board)),
      h(
        "section.pc-piece",
        { key: "add" },
        h("h3", "Add a piece"),
        row(
          button("Deck of your own cards", () => panel.open(cardForm(panel)), { class: !decks.length && "primary" }),
          Object.entries(KINDS).map(([kind, [label]]) => !has[kind] && button(label, () => add(kind))),
        ),
      ),
      others.length > 0 && h("section.pc-piece", { key: "others" }, h("h3", "Other pieces"), h("ul", others.map(other))),
    );
    list.inert = !host.editable();
    page.firstChild?.follow?.();
  }

  let reading = Promise.resolve();
  const refresh = () => (reading = reading.then(read));
  async function read() {
    const text = host.text();
    if (text === foundIn) return;
    try {
      panel.palette ??= await host.ask("palette", {}, "");
      [found, foundIn] = [await host.ask("pieces", {}, text), text];
      draw();
    } catch (error) {
      foundIn = undefined;
      patch(list, h("p.pc-problem", error.message), button("Try again", refresh));
    }
  }

  // The text is read only while the panel shows.
  const refreshIfShown = () => element.offsetWidth > 0 && refresh();
  new ResizeObserver(refreshIfShown).observe(page);
  host.subscribe(refreshIfShown);

  /** Goes to the deck or board that this line of the text belongs to. */
  element.show = async (line) => {
    await refresh();
    if (!found) return;
    panel.close();
    const board = found.boards.find(({ at, spaces }) => at.line === line && spaces.length);
    const deck = found.decks.findLastIndex(({ at }) => at.line <= line);
    const card = found.decks[deck]?.cards.find(({ at }) => at.line === line);
    if (board) panel.open(painter(panel, board));
    else if (card) panel.open(cardForm(panel, found.decks[deck], card));
    else list.children[Math.max(deck, 0)].scrollIntoView({ block: "start" });
  };
  return element;
}
