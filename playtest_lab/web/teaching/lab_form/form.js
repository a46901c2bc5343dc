// The form itself: the lab's details, its steps and its rubric, and the bar that saves them.

const MAX_RULES_BYTES = 400_000;
const EMPTY = { picks: () => [], options: () => ({}) };

class Form {
  constructor(parent, data) {
    this.draft = new Draft(data);
    this.opened = new Set();
    this.body = make("div");
    this.status = make("p", { role: "status" });
    this.actions = make("div", { className: "row" });
    this.picker = make("input", { type: "file", hidden: true, onchange: () => this.upload() });
    const bar = make("div", { className: "bar" }, this.actions, this.status);
    this.root = make("div", { className: "form" }, this.body, this.picker, bar);
    // Streamlit takes single keys as its own shortcuts.
    for (const name of ["keydown", "keyup", "keypress"]) this.root.addEventListener(name, (e) => e.stopPropagation());
    // Assign and the preview are outside the form, and need what was just typed.
    this.root.addEventListener("focusout", (e) => this.root.contains(e.relatedTarget) || this.draft.flush());
    parent.append(this.root);
  }

  hear(data) {
    const { draft } = this;
    const [before, wasEdited] = [draft.form, draft.edit];
    const answered = draft.hear(data);
    const { fault, rulebook } = data.answers;
    const isNewFault = fault && fault.edit === draft.edit && fault.number !== this.lastFault;
    if (answered && rulebook) this.setGame(rulebook.name, rulebook.text);
    // On a slow connection, more may have been typed before the answer came.
    else if (fault && (answered || isNewFault)) this.showFault(fault);
    else if (!draft.edit && (answered || wasEdited)) {
      Object.assign(this, { fault: null, undo: null, said: "Saved. See it under “As a student”." });
    }
    // Drawing again would close an open list, so it waits for something new to show.
    const shown = JSON.stringify([data.game, data.games, data.copies]);
    if (shown !== this.shown || draft.form !== before || answered) this.draw();
    this.shown = shown;
    this.drawBar();
  }

  showFault(fault) {
    const { edit } = this.draft;
    // Steps may have moved since, and the focus stays with whoever is typing.
    const { part, at, name } = (fault.edit === edit && fault.place) || {};
    const values = part === "about" ? this.draft.form.about : this.draft.form[part]?.[at];
    this.fault = { ...fault, edit, values, name };
    this.lastFault = fault.number;
    if (values?.id) this.opened.add(`${part}-${values.id}`);
    const id = `${part}-${values?.id ?? "lab"}`;
    this.draw(`${id}-${name}`, `${id}-head`);
    // The form's tab may only now be coming into view.
    setTimeout(() => this.root.querySelector(".fault")?.scrollIntoView({ block: "center" }), 100);
  }

  typed(action) {
    this.draft.change(action);
    this.said = this.undo = null;
    for (const each of this.root.querySelectorAll("[data-live]")) each.textContent = each.live();
    this.drawBar();
  }

  changed(action, focus) {
    this.typed(action);
    this.draw(focus);
  }

  /** For a change that takes something away. */
  undoable(said, action, focus) {
    const before = this.draft.copy();
    this.changed(action, focus);
    Object.assign(this, { undo: before, said });
    this.drawBar();
  }

  setGame(game, rulebook) {
    const { about } = this.draft.form;
    const isSame = game === about.game;
    const values = { game, rulebook, ...(isSame ? {} : { preset: "", options: {} }) };
    this.fault = null;
    this.undoable("The game is changed. Not saved yet.", () => Object.assign(about, values));
    this.draft.send();
  }

  ask(request) {
    this.fault = this.said = null;
    this.draft.ask(request);
    this.drawBar();
  }

  upload() {
    const [file] = this.picker.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => this.ask({ file: file.name, content: reader.result.split(",")[1] ?? "" });
    // The server refuses a file that is too long, and needs only this much to know.
    reader.readAsDataURL(file.slice(0, MAX_RULES_BYTES + 100));
    this.picker.value = "";
  }

  fields(part, values, fields) {
    const { game, games } = this.draft.data;
    const shared = {
      values,
      game,
      games,
      typed: (action) => this.typed(action),
      changed: (action, focus) => this.changed(action, focus),
      chooseGame: (value) => (value.includes(":") ? this.ask({ source: value }) : this.setGame(value, "")),
      uploadRules: () => this.picker.click(),
    };
    const fault = this.fault?.values === values ? this.fault : null;
    const drawn = fields.map((field) => {
      const id = `${part}-${values.id ?? "lab"}-${field.name}`;
      return drawField({ ...shared, field, id }, fault?.name === field.name && fault.cause);
    });
    const isOfWhole = fault && part !== "about" && !fields.some(({ name }) => name === fault.name);
    return [isOfWhole && make("p", { className: "fault" }, `⚠ ${fault.cause}`), ...drawn];
  }

  live(tag, text) {
    return make(tag, { "data-live": "", live: text }, text());
  }

  /** A step or a criterion. */
  item(part, values, at, { noun, title, detail, fields }) {
    const list = this.draft.form[part];
    const id = `${part}-${values.id}`;
    const isOpen = this.opened.has(id);
    const toggle = () => {
      this.opened[isOpen ? "delete" : "add"](id);
      this.draw();
    };
    const head = button("", `${id}-head`, toggle, { className: "head", "aria-expanded": String(isOpen) });
    head.append(this.live("b", () => `${at + 1}. ${title() || "No title yet"}`), this.live("small", detail));
    const mover = (sign, by, way) => {
      const move = () => this.changed(() => list.splice(at + by, 0, ...list.splice(at, 1)));
      const isLocked = !list[at + by] || (by > 0 ? list[at + by] : values).do === "hand in";
      return button(sign, `${id}-${way}`, move, { disabled: isLocked, "aria-label": `Move ${noun} ${at + 1} ${way}` });
    };
    const remove = () => this.undoable(`Removed “${title()}”. Not saved yet.`, () => list.splice(at, 1), `add-${part}`);
    const inside = () => [...this.fields(part, values, fields), button(`Remove this ${noun}`, `${id}-remove`, remove)];
    return make(
      "li",
      {},
      make("div", { className: "top" }, head, mover("↑", -1, "up"), mover("↓", 1, "down")),
      isOpen && make("div", { className: "inside" }, ...inside()),
    );
  }

  /** Its id is new, so that it never takes over the work or the marks of one that was removed. */
  add(part, fields, given) {
    const list = this.draft.form[part];
    const usual = fields.map(({ name, kind, usual }) => [name, EMPTY[kind]?.() ?? usual]);
    const values = { ...Object.fromEntries(usual), ...given, id: `${given.do?.replace(" ", "-") ?? "mark"}-${token()}` };
    const at = list.length - (list.at(-1)?.do === "hand in");
    this.opened.add(`${part}-${values.id}`);
    this.changed(() => list.splice(at, 0, values), `${part}-${values.id}-${fields[0].name}`);
  }

  steps() {
    const { steps } = this.draft.form;
    const { steps: kinds, most } = this.draft.data.layout;
    const items = steps.map((step, at) => {
      const { name, fields } = kinds[step.do];
      const detail = () => name + (step.minutes ? ` · ${step.minutes} min` : "");
      return this.item("steps", step, at, { noun: "step", title: () => step.title, detail, fields });
    });
    const left = Object.keys(kinds).filter((kind) => kind !== "hand in" || steps.every((each) => each.do !== kind));
    const onchange = ({ target: { value } }) => this.add("steps", kinds[value].fields, { do: value, title: kinds[value].name });
    const adding = { id: "add-steps", onchange, "aria-label": "Add a step", disabled: steps.length >= most.steps };
    const hasHandIn = steps.some((each) => each.do === "hand in");
    return [
      make("h3", {}, "Steps"),
      make("small", {}, "Open a step to edit it. Groups keep their work on a step when you reword or move it."),
      make("ol", {}, ...items),
      !hasHandIn && make("p", { className: "note" }, "With no Hand in step, students cannot hand in a report."),
      menu([["", "Add a step…"], ...left.map((kind) => [kind, kinds[kind].name])], "", adding),
    ];
  }

  rubric() {
    const { rubric } = this.draft.form;
    const { criterion: fields, most } = this.draft.data.layout;
    const total = () => Number(rubric.reduce((sum, each) => sum + (Number(each.points) || 0), 0).toFixed(2));
    const items = rubric.map((each, at) => {
      const words = { title: () => each.name, detail: () => `Points: ${each.points}` };
      return this.item("rubric", each, at, { noun: "criterion", fields, ...words });
    });
    const add = () => this.add("rubric", fields, { points: "5" });
    return [
      this.live("h3", () => `Rubric · ${total()} points`),
      make("ol", {}, ...items),
      button("Add a criterion", "add-rubric", add, { disabled: rubric.length >= most.rubric }),
    ];
  }

  copies() {
    const { draft } = this;
    return draft.data.copies.map((copy) => {
      const onchange = ({ target }) => this.typed(() => (draft.ticks[copy.id] = target.checked));
      const box = make("input", { type: "checkbox", id: `copy-${copy.id}`, checked: draft.isTicked(copy), onchange });
      return make("label", { className: "tick" }, box, copy.label);
    });
  }

  /** The focus goes to the first of `wanted` that exists, or else stays where it is. */
  draw(...wanted) {
    const { form, data } = this.draft;
    const active = this.root.getRootNode().activeElement;
    const { selectionStart, selectionEnd, scrollTop } = active ?? {};
    const about = this.fields("about", form.about, data.layout.about);
    if ((data.assigned || data.copies.length) && form.about.game !== data.form.about.game) {
      const text = "This lab is assigned. Games, bugs and patches on its old game stay in journals, but stop ticking steps.";
      about.splice(3, 0, make("p", { className: "note" }, text));
    }
    const parts = [this.copies(), about, this.steps(), this.rubric(), this.fields("about", form.about, [data.layout.notes])];
    const sections = parts.filter((each) => each.length).map((each) => make("section", {}, ...each));
    this.body.replaceChildren(...sections);
    const find = (id) => id && this.root.querySelector(`[id="${CSS.escape(id)}"]:not(:disabled)`);
    const fallback = active?.id.replace(/-(up|down)$/, "-head");
    const focus = [...wanted, active?.id, fallback].map(find).find(Boolean);
    const isSame = focus && focus.id === active?.id;
    focus?.focus({ preventScroll: isSame && focus.tagName !== "BUTTON" });
    if (isSame && typeof selectionStart === "number") {
      focus.setSelectionRange(selectionStart, selectionEnd);
      focus.scrollTop = scrollTop;
    }
  }

  drawBar() {
    const { draft } = this;
    if (!this.actions.childElementCount) {
      const discard = () => {
        Object.assign(this, { undo: draft.copy(), said: "Your changes are discarded.", fault: null });
        draft.reset();
        draft.send();
        this.draw();
        this.drawBar();
      };
      const undo = () => this.changed(() => Object.assign(draft, this.undo), "save");
      this.actions.append(
        button("Save", "save", () => this.ask({}), { className: "primary" }),
        button("Undo", "undo", undo),
        button("Discard changes", "discard", discard),
      );
    }
    const [, undo, discard] = this.actions.children;
    undo.hidden = !this.undo;
    discard.hidden = !draft.edit || Boolean(this.undo);
    const isOffline = !document.querySelector('[data-test-connection-state="CONNECTED"]');
    const count = draft.data.copies.filter((each) => draft.isTicked(each)).length;
    const reach = count ? ` Saving also changes ${count} assigned ${count > 1 ? "copies" : "copy"}.` : "";
    const waiting = isOffline ? "No connection. Your changes are kept here, and are sent when it is back." : "Working…";
    const unsaved = draft.edit ? `Not saved yet.${reach}` : "";
    const fault = this.fault && (this.fault.edit === draft.edit) && `Not saved. ${this.fault.text}`;
    const text = draft.request ? waiting : fault || this.said || unsaved;
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.className = fault && !draft.request ? "refused" : "";
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const isNew = !parentElement.labForm;
  const form = (parentElement.labForm ??= new Form(parentElement, data));
  form.draft.post = setStateValue;
  form.hear(data);
  if (isNew && form.draft.edit !== data.heard) form.draft.send();
  clearInterval(form.watch);
  form.watch = setInterval(() => {
    form.draft.retry();
    form.drawBar();
  }, 1000);
  return () => clearInterval(form.watch);
}
