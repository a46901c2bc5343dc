"""The simple bots, and the standing that `search` climbs."""

from playtest_engine.games.shad.options import Rules
from playtest_engine.games.shad.pieces import (
    CUT,
    DROP,
    KINDS,
    UP,
    Board,
    orders_left,
    rotate,
    use_tool,
)
from playtest_engine.games.shad.rules import Knowledge, State
from playtest_engine.games.shad.scoring import Drop, appraise
from playtest_engine.kit.dice import roll
from playtest_engine.kit.records import copy_into
from playtest_engine.kit.state import Actions, BotState

NO_DROP = -1_000_000
"""The worth of a board with nothing dyed. Any drop is better, since only drops end the game."""


def dropper(k: Knowledge, r: Rules, legal: Actions, bot_state: BotState) -> int:
    """Drops whenever it may, and otherwise rotates at random. It rarely finishes."""
    return drop_or_rotate(k.board, legal, bot_state)


def greedy(k: Knowledge, r: Rules, legal: Actions, bot_state: BotState) -> int:
    """Makes the one move that most improves the next drop, in points and orders, and drops when none does.

    It seldom finishes where a color has no spot: use planner there.
    """
    board, after, drop = Board(), Board(), Drop()
    copy_into(board, k.board)
    appraise(board, r, drop)
    best, most, top = DROP, _worth(drop, r), max(drop.dye.top, UP)
    for i in range(legal.size):
        block, kind = divmod(legal.ids[i], KINDS)
        # A block above the row that borders the dye can change nothing.
        if legal.ids[i] == DROP or block // UP > top // UP + 1:
            continue
        if kind < CUT:
            rotate(board, block, kind)
            appraise(board, r, drop)
            rotate(board, block, 1 - kind)
        else:
            copy_into(after, board)
            use_tool(after, block, kind)
            appraise(after, r, drop)
        if _worth(drop, r) > most:
            best, most = legal.ids[i], _worth(drop, r)
    return best if best != DROP else drop_or_rotate(board, legal, bot_state)


def standing(s: State, r: Rules, seat: int) -> float:
    """The score and the orders filled, with the drop being built counted as made.

    A board straight from a drop adds nothing, or dropping would always look best. Each move counts
    slightly against it, so that a drop beats a move that changes nothing.
    """
    made = s.score - _order_worth(r) * orders_left(s.board)
    if s.board.moves == 0:
        return float(made)
    drop = Drop()
    appraise(s.board, r, drop)
    pending = _worth(drop, r) if drop.dye.groups else -r.waste_cost * s.board.width - 1
    return made + pending - drop.move_cost - 0.01 * s.board.moves


def drop_or_rotate(board: Board, legal: Actions, bot_state: BotState) -> int:
    if legal.ids[legal.size - 1] == DROP:
        return DROP
    return legal.ids[roll(bot_state.dice, 2 * (board.width - 1) * (board.height - 1))]


def _worth(drop: Drop, r: Rules) -> int:
    return drop.score + drop.move_cost + _order_worth(r) * drop.filled if drop.dye.groups else NO_DROP


def _order_worth(r: Rules) -> int:
    """What filling one place in an order is worth beyond its points: enough to put up with some waste."""
    return 2 * r.waste_cost + 1
