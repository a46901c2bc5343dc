// The parts that the forms of the pieces panel are built from.

import { h } from "../../play/boards/dom.js";
import { icon } from "../../play/boards/tabletop/faces.js";

export const button = (label, onclick, more = {}) => h("button.ed-button", { type: "button", onclick, ...more }, label);
export const row = (...children) => h("div.pc-row", children);
export const field = (label, input) => h("label.pc-field", h("span", label), input);

export const textInput = (value = "", more = {}) =>
  h("input.ed-field", { type: "text", value, maxlength: 40, dir: "auto", autocomplete: "off", ...more });
export const numberInput = (value, min, max) => h("input.ed-field", { type: "number", value, min, max, required: true });

/** One choice of several. An option is [value, name, what to show]. Read `.value` from the element. */
export function choice(legend, options, chosen, className = "") {
  const group = `pc-${Math.random()}`;
  const element = h(
    "fieldset.pc-choice",
    { class: className },
    h("legend", legend),
    h(
      "div",
      options.map(([value, name, shown]) =>
        h(
          "label",
          { title: name },
          h("input", { type: "radio", name: group, value, checked: value === chosen, "aria-label": name }),
          h("span", shown ?? name),
        ),
      ),
    ),
  );
  return Object.defineProperty(element, "value", { get: () => element.querySelector(":checked")?.value ?? "" });
}

/** A form that stays as it was typed when `submit` fails, and says why. `submit` gets the button's value. */
export function form(title, parts, actions, submit, cancel) {
  const problem = h("p.pc-problem", { role: "alert" });
  let busy = false;
  const element = h(
    "form.pc-form",
    {
      async onsubmit(event) {
        event.preventDefault();
        if (busy) return;
        [busy, problem.textContent] = [true, ""];
        element.setAttribute("aria-busy", true);
        try {
          await submit(event.submitter?.value);
        } catch (error) {
          problem.textContent = error.message;
          problem.scrollIntoView({ block: "nearest" });
        }
        busy = false;
        element.removeAttribute("aria-busy");
      },
    },
    h("h3", { tabindex: -1 }, title),
    parts,
    h(
      "div.pc-actions",
      problem,
      row(
        Object.entries(actions).map(([value, label], n) =>
          h("button.ed-button", { value, class: !n && "primary", formnovalidate: value === "remove" }, label),
        ),
        button("Cancel", cancel),
      ),
    ),
  );
  return element;
}

/** Sends a file or pasted text to one of the draft's addresses. */
export async function upload(host, part, body) {
  let response, answer;
  try {
    response = await fetch(new URL(`../drafts/${host.version()}/${part}`, import.meta.url), { method: "POST", body });
    answer = await response.json();
  } catch {
    throw new Error("The server cannot be reached. Check your connection and try again.");
  }
  if (!response.ok) throw new Error(answer.reason);
  return answer;
}

export function fileButton(label, accept, take) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    if (file) take(file).finally(() => (target.value = ""));
  };
  return h("label.ed-button.pc-file", label, h("input", { type: "file", accept, onchange }));
}

/** A color's code, and one for writing on it. */
export function colorsOf(palette, color) {
  if (palette.colors[color]) return palette.colors[color];
  if (!/^#[0-9a-f]{6}$/.test(color ?? "")) return ["", ""];
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);
  return [color, 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "#1b1f24" : "#ffffff"];
}

/** The fields for a text, a color, and an icon or photo. `value()` waits for a photo that is on its way. */
export function lookFields({ host, palette }, look, changed) {
  const text = h("textarea.ed-field", { rows: 2, maxlength: 400, dir: "auto" }, look.text ?? "");
  const colors = [...new Set([...Object.keys(palette.colors), look.color].filter(Boolean))];
  const swatch = (name) => h("i", { style: { background: colorsOf(palette, name)[0] } });
  const color = choice("Color", [["", "None"], ...colors.map((name) => [name, name, swatch(name)])], look.color ?? "", "tiles");
  const icons = Object.entries(palette.icons).map(([name, path]) => [name, name, icon(path)]);
  const picture = choice("Icon", [["", "None"], ...icons], look.icon ?? "", ["tiles", "icons"]);
  const status = h("span.pc-hint", { role: "status" });
  const drop = button("Remove the photo", () => usePhoto(""), { hidden: !look.photo });
  let [photo, sending] = [look.photo ?? "", Promise.resolve()];

  function usePhoto(name) {
    [photo, drop.hidden, status.textContent] = [name, !name, ""];
    changed();
  }

  function send(file) {
    status.textContent = "Sending the photo…";
    return (sending = upload(host, "photo", file).then(
      (answer) => usePhoto(answer.photo),
      (error) => (status.textContent = error.message),
    ));
  }

  const now = () => ({ text: text.value, color: color.value, icon: picture.value, photo });
  // What was not touched here is as in `newest`, since a teammate may have changed it meanwhile.
  async function value(newest = look) {
    await sending;
    return Object.fromEntries(Object.entries(now()).map(([part, words]) => [part, words === (look[part] ?? "") ? (newest[part] ?? "") : words]));
  }
  const add = fileButton("Choose a photo", "image/jpeg,image/png,image/webp", send);
  return { parts: [field("Text", text), color, picture, row(add, drop, status)], now, value };
}
