// Free moves as numbers. language/free_match.py reads them, and has the same verbs in the same order.

const [FREE_MOVE, DATED] = [-1, -2];
const VERBS = "move deal turn_up turn_down look show shuffle roll add set show_counter pass_turn end undo".split(" ");

export const isFreeMove = (move) => move[0] === FREE_MOVE;

/** It says which frame it answers, so that it cannot move another piece than the one that was tapped. */
export const freeMove = (frame, verb, numbers) => [FREE_MOVE, VERBS.indexOf(verb), frame.n, ...numbers];

/** An ordinary move must say so too, wherever someone's free move could change the choices meanwhile. */
export const dated = (frame, move) => (frame.view.free?.piles && !isFreeMove(move) ? [DATED, frame.n, ...move] : move);
