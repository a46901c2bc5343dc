// Fetches a replay's steps from the server, a part at a time.

const RETRY_MILLISECONDS = 2000;
const ANSWER_MILLISECONDS = 60000;

/** What `viewer` sees of the part that starts at step `first`. It waits out a lost connection. */
export async function fetchSteps(page, viewer, first, onTrouble) {
  const { base, parts } = page.data;
  const address = `${base}${parts.path}/${Math.floor(first / parts.steps)}?viewer=${viewer}&unnamed=${parts.unnamed ?? ""}`;
  while (!page.gone) {
    let refusal;
    try {
      const response = await fetch(address, { signal: AbortSignal.timeout(ANSWER_MILLISECONDS) });
      if (response.ok) return (await response.json()).slice(first % parts.steps);
      if (response.status < 500) refusal = await response.text();
    } catch {
      // No connection.
    }
    if (refusal !== undefined) throw new Error(refusal);
    onTrouble("The rest of this game has not arrived yet. Trying again…");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
  return [];
}
