// Building and updating elements. Strings always become text nodes, so nobody's name can be markup.

const handlers = new WeakMap();

/** An HTML element: `h("button.a.b", {key, onclick, "aria-label": "…", style: {"--x": 1}}, ...children)`. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag || "div"), selector, rest);

/** An SVG element, written like `h`. */
export const s = (selector, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  const own = {};
  for (const [name, value] of Object.entries(properties)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element[name] = own[name] = value;
    else if (name === "key") element.dataset.key = value;
    else if (name === "class") classes.push(...[value].flat().filter(Boolean));
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  handlers.set(element, own);
  element.append(...nodes(rest));
  return element;
}

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/**
 * Make `parent` hold `children`, keeping the elements already there (matched by `key`, else in order),
 * so that focus, scroll positions and running animations survive.
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = nodes(children).map((fresh) => {
    const at = spare.findIndex(
      (old) => old.nodeName === fresh.nodeName && old.dataset?.key === fresh.dataset?.key,
    );
    return at < 0 ? fresh : update(spare.splice(at, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  if (old === fresh) return old;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of Object.keys(handlers.get(old) ?? {})) old[name] = null;
  Object.assign(old, handlers.get(fresh));
  handlers.set(old, handlers.get(fresh));
  patch(old, [...fresh.childNodes]);
  return old;
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `plural(1, "card")` is "1 card". */
export const plural = (count, noun, nouns = `${noun}s`) => `${count} ${count === 1 ? noun : nouns}`;

/** "Ana, Ben and Cy". */
export const listed = (words) =>
  [words.slice(0, -1).join(", "), ...words.slice(-1)].filter(Boolean).join(" and ");

export const range = (count) => Array.from({ length: count }, (_, index) => index);
