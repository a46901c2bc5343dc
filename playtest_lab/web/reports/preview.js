// Shows a report's HTML in a frame that runs no script, and keeps the reader's place when the report changes.
export default function ({ data, parentElement }) {
  let frame = parentElement.querySelector("iframe");
  if (!frame) {
    frame = Object.assign(document.createElement("iframe"), { title: "Preview of the report" });
    frame.sandbox = "allow-same-origin";
    frame.style.cssText = `width: 100%; height: calc(100vh - 9rem); min-height: 24rem; box-sizing: border-box;
      border: 1px solid var(--st-border-color, #8884); border-radius: 0.5rem`;
    parentElement.append(frame);
  }
  // Without a base of its own, a link in the contents would load the app inside the frame.
  const page = data.replace("<head>", '<head><base href="about:srcdoc">');
  if (frame.srcdoc !== page) {
    const place = frame.contentWindow?.scrollY ?? 0;
    frame.onload = () => frame.contentWindow.scrollTo(0, place);
    frame.srcdoc = page;
  }

  const follow = ({ detail: section }) => {
    const top = frame.contentDocument?.getElementById(section)?.offsetTop;
    if (top !== undefined) frame.contentWindow.scrollTo(0, top - 16);
  };
  window.addEventListener("report-section", follow);
  return () => window.removeEventListener("report-section", follow);
}
