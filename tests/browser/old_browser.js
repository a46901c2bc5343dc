// Removes what iOS 17.0, Chrome 112 or Firefox 116 lacks, by MDN's browser compatibility data (8.1.9).
{
  const remove = (owner, names) => names.split(" ").forEach((name) => owner && delete owner[name]);
  remove(Iterator.prototype, "drop every filter find flatMap forEach includes join map reduce some take toArray");
  remove(Object, "groupBy");
  remove(Map, "groupBy");
  remove(Map.prototype, "getOrInsert getOrInsertComputed");
  remove(WeakMap.prototype, "getOrInsert getOrInsertComputed");
  remove(Promise, "withResolvers try");
  remove(Array, "fromAsync");
  remove(Set.prototype, "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union");
  remove(String.prototype, "isWellFormed toWellFormed");
  remove(ArrayBuffer.prototype, "resize transfer transferToFixedLength");
  remove(Uint8Array, "fromBase64 fromHex");
  remove(Uint8Array.prototype, "toBase64 toHex");
  remove(Error, "captureStackTrace isError");
  remove(RegExp, "escape");
  remove(Math, "f16round sumPrecise");
  remove(Intl, "DurationFormat Segmenter");
  remove(URL, "canParse parse");
  remove(AbortSignal, "any");
  remove(Element.prototype, "checkVisibility setHTML setHTMLUnsafe moveBefore");
  remove(HTMLElement.prototype, "popover showPopover hidePopover togglePopover");
  remove(Document.prototype, "startViewTransition");
  remove(window, "Iterator Temporal Float16Array DisposableStack AsyncDisposableStack URLPattern ClipboardItem");
  remove(window, "navigation scheduler cookieStore requestIdleCallback cancelIdleCallback");
  // As on plain HTTP.
  remove(Navigator.prototype, "clipboard");
  remove(Crypto.prototype, "randomUUID subtle");

  for (const owner of [Element.prototype, Document.prototype, DocumentFragment.prototype])
    for (const name of ["matches", "closest", "querySelector", "querySelectorAll"].filter((name) => owner[name])) {
      const real = owner[name];
      owner[name] = function (selector) {
        if (/:has\(/.test(selector)) throw new DOMException(`${selector} is not valid`, "SyntaxError");
        return real.call(this, selector);
      };
    }
}
