// Edits that the server does not have yet. They outlast a refresh or a closed tab: the person's next editor sends them.

const stored = {
  names() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },
  read(name) {
    try {
      return JSON.parse(localStorage.getItem(name)) ?? [];
    } catch {
      return [];
    }
  },
  write(name, edits) {
    try {
      if (edits.length) localStorage.setItem(name, JSON.stringify(edits));
      else localStorage.removeItem(name);
    } catch {
      // Storage is full or forbidden, so the edits last only until a reload.
    }
  },
};

export function createOutbox(person) {
  const prefix = `playtest-lab:rulebook-edits:${person}:`;
  // It starts with the time, since a later tab's edits build on an earlier one's, and storage keeps no order.
  const tab = [Date.now(), ...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  let edits = stored
    .names()
    .filter((name) => name.startsWith(prefix))
    .sort()
    .flatMap(stored.read);
  let number = 0;
  // The server may have this edit although no answer came, so nothing more is folded into it.
  let sent = null;

  const keep = () =>
    stored.write(
      prefix + tab,
      edits.filter((each) => each.tab === tab),
    );
  const skip = (edit) => void (edits = edits.filter((each) => each !== edit));

  function add(edit) {
    const last = edits.at(-1);
    const continues = last && last !== sent && last.after === edit.before && last.version === edit.version;
    if (continues && last.tab === tab && last.saves === edit.saves) edit = { ...edit, before: edits.pop().before };
    edits.push({ ...edit, tab, number: ++number });
  }

  return {
    tab,
    skip,
    waiting: () => edits.length,
    newestOf: ({ version, saves }) => edits.findLast((each) => each.version === version && each.saves === saves),
    next: () => (sent = edits[0]),
    add: (edit) => (add(edit), keep()),

    // The edits after it are folded into it, since they may take out what was refused.
    refused() {
      sent = null;
      for (const edit of edits.splice(0)) {
        if (edit.tab === tab) add(edit);
        else edits.push(edit);
      }
      keep();
    },

    done(edit) {
      skip(edit);
      const name = prefix + edit.tab;
      stored.write(
        name,
        stored.read(name).filter((each) => each.number > edit.number),
      );
    },
  };
}
