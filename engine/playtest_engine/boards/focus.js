// A played card leaves the page, and would take the keyboard's place in it along.

const DISABLED = '[disabled], [aria-disabled="true"]';

/**
 * When the focused control in `surface` goes or is disabled, focus waits on the surface, and moves to the
 * control marked `data-first` once `ready()`. Focus that the person has taken elsewhere is left there.
 */
export function keepFocusIn(surface, ready) {
  const focused = () => surface.getRootNode().activeElement;
  let held = null;

  function restore() {
    if (!held || !(surface.contains(focused()) || document.activeElement === document.body)) return;
    const usable = held !== surface && held.isConnected && !held.matches(DISABLED);
    const first = ready() && surface.querySelector(`[data-first]:not(${DISABLED})`);
    const next = usable ? held : first || surface;
    if (next !== focused()) next.focus({ preventScroll: true });
  }

  surface.addEventListener("focusin", (event) => (held = event.target));
  // The observer runs first if the control was removed, and has by then put focus back.
  surface.addEventListener("focusout", () => setTimeout(() => surface.contains(focused()) || (held = null)));
  const observer = new MutationObserver(restore);
  observer.observe(surface, {
    childList: true,
    subtree: true,
    attributeFilter: ["aria-disabled", "disabled"],
  });
  return { restore, stop: () => observer.disconnect() };
}
