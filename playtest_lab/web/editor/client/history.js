// Undo and redo. Each step is one person's own edit, so undoing it keeps what teammates did since.

const MOST_STEPS = 200;
const TYPING_PAUSE = 1500;

/** The host, with every `apply` recorded. Edits that name the same `run`, close in time, undo as one. */
export function withHistory(host) {
  const [done, undone] = [[], []];

  function apply(after, before = host.text(), run = "") {
    if (after === before || !host.editable()) return;
    const [last, at] = [done.at(-1), Date.now()];
    if (run && last?.run === run && last.after === before && at - last.at < TYPING_PAUSE)
      Object.assign(last, { after, at });
    else done.push({ before, after, run, at });
    done.splice(0, done.length - MOST_STEPS);
    undone.length = 0;
    host.apply(after, before);
  }

  /** Gives the first line that changed, or 0 if there was nothing to do. */
  function step(from, to, isUndo) {
    const edit = from.pop();
    if (!edit) return 0;
    to.push({ ...edit, run: "" });
    const [now, next] = isUndo ? [edit.after, edit.before] : [edit.before, edit.after];
    host.apply(next, now);
    const old = now.split("\n");
    return next.split("\n").findIndex((line, at) => line !== old[at]) + 1 || 1;
  }

  return {
    ...host,
    apply,
    undo: () => step(done, undone, true),
    redo: () => step(undone, done, false),
    canUndo: () => done.length > 0,
    canRedo: () => undone.length > 0,
  };
}
