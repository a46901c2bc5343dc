// The goal is free words that repeat the rule for winning, and players believe it. So its number follows that rule's.

const NUMBER = /\d+(?:,\d{3})*/g;
const GOAL = /^\s*goal\s*:.*$/im;

const numbersIn = (words) => words.match(NUMBER) ?? [];
const targetsOf = (text) => text.split("\n").filter((line) => /\bwins?\b/.test(line) && !/^\s*(#|(goal|note|ruling|in words)\s*:)/i.test(line));

/** `after`, in whose goal a number is changed if it is the one number that changed in the rules for winning. */
export function withGoalInStep(before, after) {
  const [old, now] = [before, after].map((text) => targetsOf(text).join("\n"));
  if (old.replace(NUMBER, "0") !== now.replace(NUMBER, "0")) return after;
  const changes = numbersIn(old).map((number, at) => [number, numbersIn(now)[at]]).filter(([was, is]) => was !== is);
  if (changes.length !== 1) return after;
  const [[was, is]] = changes;
  const isSaidOnce = (goal) => numbersIn(goal).filter((each) => each === was).length === 1 && !numbersIn(now).includes(was);
  return after.replace(GOAL, (goal) => (isSaidOnce(goal) ? goal.replace(NUMBER, (each) => (each === was ? is : each)) : goal));
}
