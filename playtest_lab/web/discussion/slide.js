// Shows a slide that the server wrote, and says which of its buttons was tapped.

export default function ({ parentElement, data, setTriggerValue }) {
  let root = parentElement.querySelector(".slide");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "slide";
  }
  root.onclick = ({ target }) => {
    const button = target.closest("[data-open]");
    if (button) setTriggerValue("open", button.dataset.open);
  };
  if (root.shown === data.html) return;

  // The class goes on working, and that must not close the row that is being read, or move the focus.
  const nameOf = (element) => element.dataset.open ?? element.firstChild?.textContent;
  const open = new Set([...root.querySelectorAll("details[open] > summary")].map(nameOf));
  const active = root.getRootNode().activeElement;
  const focused = active && root.contains(active) && nameOf(active);
  root.innerHTML = root.shown = data.html;
  for (const each of root.querySelectorAll("summary")) each.parentElement.open = open.has(nameOf(each));
  const controls = [...root.querySelectorAll("summary, button")];
  if (focused) controls.find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
}
