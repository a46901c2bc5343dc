// What the browser holds until the server has it. Storage may be full or forbidden; then it lasts until a reload.

export function shelf(storageName, name) {
  const key = `playtest-lab:${name}`;
  return {
    read() {
      try {
        return JSON.parse(window[storageName].getItem(key));
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        if (value === null) window[storageName].removeItem(key);
        else window[storageName].setItem(key, JSON.stringify(value));
      } catch {
        // See above.
      }
    },
  };
}

// Not crypto.randomUUID, which pages served over plain HTTP do not have.
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
