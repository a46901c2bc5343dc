// A board inside the editor. It has a shadow root of its own, so that their styles stay apart.

const fromPlay = (path) => new URL(`../../play/${path}`, import.meta.url);
const styles = new Map();

async function styleAt(path) {
  if (!styles.has(path)) {
    const response = await fetch(fromPlay(path));
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    styles.set(path, await response.text());
  }
  return styles.get(path);
}

/** `{board, css}` for the stage, from the paths that the server gave. */
export async function loadBoard({ board: path, styles: paths }) {
  try {
    const [board, ...css] = await Promise.all([import(fromPlay(path)), ...paths.map(styleAt)]);
    return { board, css: css.join("\n") };
  } catch {
    throw new Error("The board could not be loaded. Check your connection and try again.");
  }
}

export const boardRoot = (element) => element.attachShadow({ mode: "open" });
