// What Streamlit calls without checking, and some of a class's browsers lack. It runs before Streamlit.
{
  // Missing before iOS 18.4, Chrome 122 and Firefox 131.
  const iterator = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterator.toArray) {
    const value = function toArray() {
      return Array.from(this);
    };
    Object.defineProperty(iterator, "toArray", { value, writable: true, configurable: true });
  }

  // Missing on plain HTTP, as under --lan. The older way to copy still works there, if something is selected.
  const writeText = async (text) => {
    const holder = Object.assign(document.createElement("span"), { textContent: "." });
    holder.style.cssText = "position: fixed; opacity: 0; -webkit-user-select: text; user-select: text";
    let copied = false;
    const fill = (event) => {
      event.stopImmediatePropagation();
      event.preventDefault();
      event.clipboardData.setData("text/plain", text);
      copied = true;
    };
    document.body.append(holder);
    getSelection().selectAllChildren(holder);
    addEventListener("copy", fill, true);
    document.execCommand("copy");
    removeEventListener("copy", fill, true);
    holder.remove();
    if (!copied) throw new DOMException("The browser did not copy the text.", "NotAllowedError");
  };
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}
