"""What a drop would score. Factors are kept in halves, so that all the arithmetic is exact."""

from typing import Annotated

from playtest_engine.games.shad.dyeing import MAX_DYED, MAX_GROUPS, Dye, find_dye, size_of
from playtest_engine.games.shad.options import Rules
from playtest_engine.games.shad.pieces import BROWN, CELLS, COLORS, PRIMARIES, RAINBOW, Board
from playtest_engine.kit.records import Record

BIG_GROUP = 6
FIRST_SIZE_CALL, PERFECT = 13, 20
SIZE_HALVES = (4, 5, 6, 7, 8, 10, 12)
SIZE_CALLS = (
    "Thirteen Piece",
    "Fourteen Piece",
    "Fifteen Piece",
    "Bingo",
    "Donkey",
    "Vegas",
    "Chair me!",
    "Perfect Furnishing!",
)
FIRST_GROUPS_CALL, MASTERPIECE = 4, 15
GROUPS_HALVES = (4, 4, 5, 6, 7, 8, 10, 12, 15, 17, 20, 25)
GROUPS_CALLS = (
    "Four colors!",
    "Five colors!",
    "Six colors!",
    "Rainbow!",
    "Multicolored block!",
    "Blinding colors!",
    "Painted Wonders!",
    "Shiny!",
    "Cut and Hammered!",
    "Artisan!",
    "Perfect Tools!",
    "Masterpiece!",
)
# In place of a piece's points.
WASTED, SCORED_ALREADY = -1, -2


class Drop(Record):
    """A drop, itemised. One record serves any number of boards."""

    dye: Dye
    ranked: Annotated[list[int], MAX_GROUPS]
    """The groups in the order that they score."""
    points: Annotated[list[int], MAX_DYED]
    """For each entry of the dye."""
    orders: Annotated[list[int], COLORS]
    """As the drop would leave them."""
    filled: int
    wasted: int
    big_groups: int
    earned: int
    """Before either multiplier."""
    sized_halves: int
    """After the size multipliers."""
    multiplied: int
    move_cost: int
    score: int
    scored_on: Annotated[list[int], CELLS]
    """Equal to the dye's walk where a rainbow has been scored."""


def size_halves(size: int, r: Rules) -> int:
    if size < FIRST_SIZE_CALL or not r.size_bonus:
        return 2
    return SIZE_HALVES[size - FIRST_SIZE_CALL] if size < PERFECT else 2 * (7 + size - PERFECT)


def groups_halves(big_groups: int, r: Rules) -> int:
    if big_groups < FIRST_GROUPS_CALL or not r.groups_bonus:
        return 2
    return GROUPS_HALVES[min(big_groups, MASTERPIECE) - FIRST_GROUPS_CALL]


def plain_points(color: int, r: Rules) -> int:
    return r.piece_points if color < PRIMARIES else max(r.piece_points, r.secondary_points)


def appraise(board: Board, r: Rules, drop: Drop) -> None:
    """Fill `drop` with what dropping now would do. With nothing dyed there is no drop, and no score."""
    dye = drop.dye
    find_dye(board, r, dye)
    for color in range(COLORS):
        drop.orders[color] = board.orders[color]
    for group in range(dye.groups):
        place = group
        while place > 0 and size_of(dye, drop.ranked[place - 1]) < size_of(dye, group):
            drop.ranked[place] = drop.ranked[place - 1]
            place -= 1
        drop.ranked[place] = group
    drop.filled = drop.wasted = drop.big_groups = drop.earned = drop.sized_halves = 0
    for place in range(dye.groups):
        size = size_of(dye, drop.ranked[place])
        earned = _score_group(board, r, drop, drop.ranked[place])
        drop.earned += earned
        drop.sized_halves += earned * size_halves(size, r)
        drop.big_groups += size >= BIG_GROUP
    drop.multiplied = (drop.sized_halves * groups_halves(drop.big_groups, r) + 3) // 4
    drop.move_cost = max(0, board.moves - r.free_moves) // r.moves_per_point if dye.groups else 0
    drop.score = drop.multiplied - drop.wasted * r.waste_cost - drop.move_cost


def _score_group(board: Board, r: Rules, drop: Drop, group: int) -> int:
    """The group's earnings. Plain pieces score last, since none is worth more than a hybrid or rainbow."""
    dye = drop.dye
    start, end, plain = dye.start[group], dye.start[group + 1], dye.pattern[group]
    earned = carried = 0
    for entry in range(start, end):
        carried |= board.cells[dye.cell[entry]]
    if carried != plain:
        rainbows_first = r.rainbow_points >= r.hybrid_points
        for rainbows in (rainbows_first, not rainbows_first):
            for entry in range(start, end):
                cell = dye.cell[entry]
                if board.cells[cell] == plain or (board.cells[cell] == RAINBOW) != rainbows:
                    continue
                if rainbows and drop.scored_on[cell] == dye.walk:
                    drop.points[entry] = SCORED_ALREADY
                else:
                    drop.scored_on[cell] = dye.walk
                    earned += _score_piece(r, drop, entry, r.rainbow_points if rainbows else r.hybrid_points)
    for entry in range(start, end):
        if board.cells[dye.cell[entry]] == plain:
            earned += _score_piece(r, drop, entry, 0)
    return earned


def _score_piece(r: Rules, drop: Drop, entry: int, special_points: int) -> int:
    color = drop.dye.color[entry]
    if color == BROWN or drop.orders[color] == 0:
        drop.wasted += 1
        drop.points[entry] = WASTED
        return 0
    drop.orders[color] -= 1
    drop.filled += 1
    drop.points[entry] = max(special_points, plain_points(color, r))
    return drop.points[entry]
