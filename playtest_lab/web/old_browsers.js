// Streamlit needs the RegExp "v" flag, which no script can supply. Without it the page would stay blank.
// This file keeps to the oldest JavaScript, so that every browser runs it.
try {
  new RegExp("", "v");
} catch (tooOld) {
  document.addEventListener("DOMContentLoaded", function () {
    document.title = "Playtest Lab";
    document.body.innerHTML =
      '<div role="alert" style="max-width: 32em; margin: auto; padding: 1em; font: 18px/1.4 sans-serif">' +
      "<h1>This browser is too old for Playtest Lab</h1>" +
      "<p><b>On an iPhone or iPad,</b> update to iOS 17 or newer: open Settings, then General, then Software Update.</p>" +
      "<p><b>On other devices,</b> update your browser. You need Chrome 112, Firefox 116, Safari 17, or newer.</p>" +
      "<p>If you cannot update, use another device, or share one with a classmate.</p></div>";
  });
}
