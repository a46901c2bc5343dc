// The second half of a double tap would land on whatever the first half brought up: a card under
// "show my hand" or under a dialog's button, or the next player's "show my hand" over a card.

const DOUBLE_TAP_MILLISECONDS = 600;
const DOUBLE_TAP_PIXELS = 40;

export function ignoreDoubleTaps(root) {
  let first = null;
  const partOf = (event) => event.target.closest(".stage-board") ?? event.target.closest("button");

  // Phones do not count taps in `event.detail`, so this goes by time and place.
  const isSecondHalf = (event) =>
    first !== null &&
    partOf(event) !== first.part &&
    event.timeStamp - first.at < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(event.clientX - first.x, event.clientY - first.y) < DOUBLE_TAP_PIXELS;

  const guard = (event) => {
    // Of the keys, only Enter on "show my hand" counts, since the focus then goes to a card.
    const byKey = event.type === "click" && !event.detail;
    if (byKey && !event.target.closest(".table-cover") && !first?.byKey) return;
    if (isSecondHalf(event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.type === "click") {
      const part = partOf(event);
      const counts = part && (!byKey || part.closest(".table-cover"));
      first = counts ? { part, byKey, at: event.timeStamp, x: event.clientX, y: event.clientY } : null;
    }
  };
  for (const type of ["pointerdown", "pointerup", "click"]) root.addEventListener(type, guard, true);
  // A key between two taps shows that they are not one double tap.
  root.addEventListener("keydown", () => (first = first?.byKey ? first : null), true);
}
