// Streamlit's "Connection error" dialog would cover the board, which has its own notice and keeps moves.

/** Closes that dialog whenever it opens. Gives the function that stops doing so. */
export function dismissConnectionDialog() {
  const dismiss = () => {
    for (const dialog of document.querySelectorAll('[data-testid="stDialog"]'))
      if (dialog.textContent.includes("Connection error")) dialog.querySelector('[aria-label="Close"]')?.click();
  };
  const observer = new MutationObserver(dismiss);
  observer.observe(document.body, { childList: true, subtree: true });
  dismiss();
  return () => observer.disconnect();
}
