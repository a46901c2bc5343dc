// One control for each kind of field in form_fields.py. lab_editor.py joins these three files into one module.

function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

const button = (text, id, onclick, more = {}) => make("button", { type: "button", id, onclick, ...more }, text);
const option = ([value, label]) => make("option", { value }, label);

/** A stored value that is not on offer stays in the list, so that opening a lab changes nothing. */
function menu(choices, value, properties) {
  const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  return Object.assign(make("select", properties, ...all.map(option)), { value });
}

function textBox(tag, { id, values, field, typed }, more = {}) {
  const oninput = ({ target }) => typed(() => (values[field.name] = target.value));
  return make(tag, { id, value: values[field.name] ?? "", oninput, ...more });
}

function area(context, least, more) {
  const lines = (context.values[context.field.name] ?? "").split("\n");
  const rows = lines.reduce((sum, line) => sum + 1 + Math.floor(line.length / (innerWidth < 600 ? 36 : 100)), 0);
  return textBox("textarea", context, { rows: Math.min(14, Math.max(least, rows)), ...more });
}

const offered = ({ field, game }) => [...field.choices, ...(game[field.from_game] ?? [])];

const isOnOffer = (games, { game }) => games.some(({ choices }) => choices.some(([each]) => each === game));

const CONTROLS = {
  line: (context) => textBox("input", context),
  number: (context) => textBox("input", context, { inputMode: "decimal", className: "number" }),
  passage: (context) => area(context, 3),
  lines: (context) => area(context, 3),
  rules: (context) => area(context, 8, { className: "rules", spellcheck: false, wrap: "off" }),

  switch({ id, values, field, changed }) {
    const onchange = ({ target }) => changed(() => (values[field.name] = target.checked ? "yes" : ""));
    return make("input", { id, type: "checkbox", checked: Boolean(values[field.name]), onchange });
  },

  choice(context) {
    const { id, values, field, changed } = context;
    const choices = offered(context);
    if (choices.length < 2 && !values[field.name]) return null;
    const onchange = ({ target }) => changed(() => (values[field.name] = target.value));
    return menu(choices, values[field.name] ?? "", { id, onchange });
  },

  picks(context) {
    const { id, values, field, changed } = context;
    const [choices, picked] = [offered(context), values[field.name]];
    if (!choices.length && !picked.length) return null;
    const chips = picked.map((value, at) => {
      const label = choices.find(([each]) => each === value)?.[1] ?? value;
      const remove = () => changed(() => picked.splice(at, 1), id);
      return button(`${label} ✕`, `${id}-${at}`, remove, { className: "chip", "aria-label": `Remove ${label}` });
    });
    // Two seats may have the same bot.
    const left = choices.filter(([each]) => field.from_game === "bots" || !picked.includes(each));
    const onchange = ({ target }) => changed(() => picked.push(target.value));
    return make("div", { className: "row" }, ...chips, menu([["", "Add…"], ...left], "", { id, onchange }));
  },

  options(context) {
    const { id, values, field, game, changed } = context;
    const [choices, set] = [offered(context), values[field.name]];
    if (!choices.length && !Object.keys(set).length) return null;
    const rows = Object.keys(set).map((name) => {
      const label = choices.find(([each]) => each === name)?.[1] ?? name;
      const { choices: words = [], hint } = game.values?.[name] ?? {};
      const inner = { ...context, id: `${id}-${name}`, values: set, field: { name, choices: words.map((w) => [w, w]) } };
      const remove = () => changed(() => delete set[name], id);
      return make(
        "div",
        { className: "row option" },
        make("label", { htmlFor: inner.id }, label),
        CONTROLS[words.length ? "choice" : "number"](inner),
        button("✕", `${inner.id}-remove`, remove, { "aria-label": `Remove ${label}` }),
        hint && make("small", {}, hint),
      );
    });
    const onchange = ({ target: { value } }) => changed(() => (set[value] = game.values[value].usual), `${id}-${value}`);
    const left = choices.filter(([each]) => !(each in set));
    return make("div", {}, ...rows, menu([["", "Set an option…"], ...left], "", { id, onchange }));
  },

  game({ id, values, game, games, chooseGame, uploadRules }) {
    const own = values.rulebook ? `${game.title ?? "A game"} (the rulebook below)` : !isOnOffer(games, values) && values.game;
    const groups = games.map(({ label, choices }) => make("optgroup", { label }, ...choices.map(option)));
    const onchange = ({ target }) => target.value && chooseGame(target.value);
    const select = make("select", { id, onchange }, own && option(["", own]), ...groups);
    select.value = own ? "" : values.game;
    return make("div", { className: "row" }, select, button("Upload a .rules file", `${id}-upload`, uploadRules));
  },
};

/** The control with its label, hint and fault. Nothing, where the game leaves nothing to choose. */
function drawField(context, fault) {
  const { id, field, values, game, games } = context;
  // It stays while it is emptied, for whoever is about to paste another text.
  if (field.kind === "rules" && !values.rulebook && isOnOffer(games, values)) return null;
  const control = CONTROLS[field.kind](context);
  if (!control) return null;
  const label = make("label", { htmlFor: id }, field.label);
  const hint = [field.hint, field.name === "targets" && game.measures].filter(Boolean).join(" ");
  const told = make(
    "div",
    { id: `${id}-told` },
    fault && make("p", { className: "fault" }, `⚠ ${fault}`),
    hint && make("small", {}, hint),
    ...(field.kind === "rules" ? game.notes.map((note) => make("p", { className: "note" }, note)) : []),
  );
  const parts = field.kind === "switch" ? [make("div", { className: "tick" }, control, label)] : [label, control];
  const whole = make("div", { className: "field" }, ...parts, told);
  const input = whole.querySelector(`[id="${id}"]`);
  input.setAttribute("aria-describedby", told.id);
  if (fault) input.setAttribute("aria-invalid", "true");
  return whole;
}
