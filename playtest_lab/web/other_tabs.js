// Other tabs follow a sign-out at once, and a page that Back took from memory is loaded again.
if (!window.playtestLabTabs) {
  window.playtestLabTabs = new BroadcastChannel("playtest-lab");
  window.playtestLabTabs.onmessage = () => { sessionStorage.clear(); location.reload(); };
  addEventListener("pageshow", (event) => {
    if (event.persisted) { document.body.hidden = true; location.reload(); }
  });
}
