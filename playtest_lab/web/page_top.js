// Streamlit keeps one scrolling element for all pages, so a new page would open as far down as the last.
if (!window.playtestLabPageTop) {
  window.playtestLabPageTop = true;
  const toTop = () => document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  const page = () => `${location.pathname} ${new URLSearchParams(location.search).get("table")}`;
  let shown = page();
  const follow = () => {
    if (shown !== page()) toTop();
    shown = page();
  };
  for (const name of ["pushState", "replaceState"]) {
    const change = history[name].bind(history);
    history[name] = (...address) => {
      change(...address);
      follow();
    };
  }
  addEventListener("popstate", follow);

  // A link may lead to another view of the same page.
  const LINKS = '[data-testid="stPageLink-NavLink"], [data-testid="stSidebarNavLink"]';
  document.addEventListener("click", (event) => {
    if (event.target.closest?.(LINKS) && !event.ctrlKey && !event.metaKey) toTop();
  }, true);
}
