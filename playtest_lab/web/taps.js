// One tap does one thing: it sends a form once, and leaves one step for Back.
if (!window.playtestLabTaps) {
  window.playtestLabTaps = true;
  const DOUBLE_TAP_MS = 400;
  const PATIENCE_MS = 8000;
  // A form whose fields depend on each other cannot be Streamlit's, so its button has a key that ends in "-save".
  const SUBMIT = '[data-testid="stFormSubmitButton"] button, [class*="st-key-"]:is([class*="-save "], [class$="-save"]) button';
  let sent = null;
  let tapped = null;
  let acted = false;

  // A second tap would be taken for the emptied form, and answered with an error over work that was saved.
  const noteAction = (event) => {
    acted = true;
    // Outside a form, a second tap would do the button's work twice.
    const plain = event.type === "click" && event.target.closest?.('[data-testid="stButton"] button');
    if (plain && plain === tapped?.button && event.timeStamp - tapped.at < DOUBLE_TAP_MS) return event.stopPropagation();
    if (plain) tapped = { button: plain, at: event.timeStamp };
    const button = event.target.closest?.(SUBMIT);
    if (button !== sent?.button) sent = null;
    if (!button || event.type !== "click") return;
    if (sent && event.timeStamp - sent.at < (sent.answered ? DOUBLE_TAP_MS : PATIENCE_MS)) {
      event.stopPropagation();
    } else {
      sent = { button, at: event.timeStamp, answered: false };
    }
  };
  for (const type of ["click", "keydown", "input"]) document.addEventListener(type, noteAction, true);

  const NOTICE = '[data-testid="stAlert"]';
  const isNotice = (node) => node.matches?.(NOTICE) || node.querySelector?.(NOTICE);
  new MutationObserver((changes) => {
    for (const { addedNodes, target, type } of changes) {
      if (!sent) return;
      if (type === "attributes") sent.answered ||= target.dataset.testScriptState === "notRunning";
      // A notice may ask for another tap.
      else if ([...addedNodes].some(isNotice)) sent = null;
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-test-script-state"] });

  // Streamlit makes a step of every change to the address, even where a page only completes its own.
  const push = history.pushState.bind(history);
  history.pushState = (...address) => {
    if (acted) push(...address);
    else history.replaceState(...address);
    acted = false;
  };
  addEventListener("popstate", () => (acted = false));
}
