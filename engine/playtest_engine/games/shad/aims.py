"""What the planner wants from its next drop.

A group's multiplier grows with every piece, so an order is worth most when one huge group fills it.
The planner therefore saves its most common pattern, and its biggest orders, while it drops the rest.
The weights are rough guesses; benchmarks/shad.py shows what a change to one does.
"""

from typing import Annotated

from playtest_engine.games.shad.options import Rules
from playtest_engine.games.shad.pieces import COLORS, MAX_PATTERNS, NO_SPOT, RAINBOW, Board, cell_at
from playtest_engine.games.shad.scoring import PERFECT, Drop, plain_points, size_halves
from playtest_engine.kit.records import Record

NO_DROP = -1e6
BIG_ORDER = 9
SPARE_ACTIONS = 600
"""With fewer actions left than this, saving up would risk not finishing."""


class Aims(Record):
    """Each worth is in points, and adds to a drop's own score."""

    pieces: Annotated[list[int], MAX_PATTERNS]
    """How many pieces on the board carry each pattern."""
    saved: int
    """The bit of the pattern being saved up, or 0."""
    saved_worth: float
    """Lost for each saved piece that leaves."""
    leaving_worth: float
    """Gained for each piece that leaves, since the next may be of the saved pattern."""
    order_worth: Annotated[list[float], COLORS]
    """Gained for each place filled. Negative for an order kept for a big group."""
    progress_worth: float
    """Gained once if any place is filled."""
    move_cost: float


def set_aims(aims: Aims, board: Board, r: Rules, goal: int, actions_left: int) -> None:
    """`goal` is the size of group to save up for."""
    _count_patterns(aims, board)
    goal = min(goal, board.width * board.height * 3 // 4)
    saving = size_halves(goal, r) > 2 and actions_left > SPARE_ACTIONS
    # One more saved piece multiplies an order's earnings once more, but a piece of each pattern must go.
    price = 1.2 * r.patterns * (r.waste_cost + 1)
    kept, least, outlets = 0, NO_SPOT, 0
    for color in range(COLORS):
        points = plain_points(color, r)
        if not _has_spot(board, color):
            aims.order_worth[color] = 2.0 * (r.waste_cost + 1)
        elif saving and board.orders[color] * points > price and board.orders[color] >= BIG_ORDER:
            aims.order_worth[color] = -0.6 * points * size_halves(min(goal, PERFECT + 4), r)
            kept += 1
            if least == NO_SPOT or board.orders[color] < board.orders[least]:
                least = color
        else:
            aims.order_worth[color] = 0.5 * r.waste_cost + 1
            outlets += 1
    if outlets == 0 and kept > 1:
        aims.order_worth[least] = 0.0
        kept -= 1
    first = _commonest(aims, -1)
    if aims.pieces[first] >= goal:
        first, kept = _commonest(aims, first), kept - 1
    aims.saved = 1 << first if kept > 0 else 0
    aims.leaving_worth = 1.3 * (r.waste_cost + 1) if kept > 0 else 0.0
    aims.saved_worth = r.patterns * aims.leaving_worth
    aims.progress_worth = 0.0 if kept > 0 else 2.0 * board.width * (r.waste_cost + 1)


def drop_worth(aims: Aims, board: Board, drop: Drop) -> float:
    if drop.dye.groups == 0:
        return NO_DROP
    leaving = drop.dye.start[drop.dye.groups]
    worth = drop.score + drop.move_cost + aims.leaving_worth * leaving
    for entry in range(leaving if aims.saved else 0):
        if board.cells[drop.dye.cell[entry]] & aims.saved:
            worth -= aims.saved_worth
    for color in range(COLORS):
        worth += aims.order_worth[color] * (board.orders[color] - drop.orders[color])
    return worth + aims.progress_worth if drop.filled else worth


def _count_patterns(aims: Aims, board: Board) -> None:
    for pattern in range(MAX_PATTERNS):
        carrying = cloth = 0
        for cell in range(cell_at(0, 0), cell_at(0, board.height)):
            if board.cells[cell] >> pattern & 1:
                carrying += 1
                cloth += board.cells[cell] != RAINBOW
        aims.pieces[pattern] = carrying if cloth else 0


def _commonest(aims: Aims, besides: int) -> int:
    best = 1 if besides == 0 else 0
    for pattern in range(MAX_PATTERNS):
        if pattern != besides and aims.pieces[pattern] > aims.pieces[best]:
            best = pattern
    return best


def _has_spot(board: Board, color: int) -> bool:
    for x in range(board.width):
        if board.spots[x] == color:
            return True
    return False
