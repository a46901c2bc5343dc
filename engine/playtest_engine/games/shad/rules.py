"""The rules of Shad. pieces.py has the moves, dyeing.py the colors, and scoring.py the points."""

from playtest_engine.games.shad.counters import Counts, Happening
from playtest_engine.games.shad.dyeing import Dye, find_dye, size_of
from playtest_engine.games.shad.options import Rules
from playtest_engine.games.shad.pieces import (
    ANTICLOCKWISE,
    BLANK,
    BROWN,
    CLOCKWISE,
    COLORS,
    CORNERS,
    CUT,
    DROP,
    EMPTY,
    FIRST_PIN,
    KINDS,
    NO_SPOT,
    PIN,
    PRIMARIES,
    RAINBOW,
    SCISSORS,
    Board,
    cell_at,
    column_of,
    fall,
    may_pin,
    orders_left,
    pin_cells,
    rotate,
    row_of,
    use_tool,
)
from playtest_engine.games.shad.scoring import WASTED, Drop, appraise, groups_halves, size_halves
from playtest_engine.kit.dice import Dice, roll
from playtest_engine.kit.records import copy_into
from playtest_engine.kit.state import Actions, BaseKnowledge, GameState, allow, emit, only

PLAYER = 0
MAX_OF_A_KIND = 4


class State(GameState):
    counts: Counts
    board: Board


class Knowledge(BaseKnowledge):
    """Nothing is hidden but the pieces to come."""

    board: Board


def setup(s: State, r: Rules) -> None:
    board = s.board
    board.width, board.height = r.width, r.height
    for color in range(COLORS):
        board.orders[color] = r.primary_order if color < PRIMARIES else r.secondary_order
    lay_spots(board, r, s.dice)
    refill(board, r, s.dice)
    s.due = only(PLAYER)


def list_actions(s: State, r: Rules, seat: int, legal: Actions) -> None:
    """Rotations first, then tools, then the drop."""
    board = s.board
    for y in range(board.height - 1):
        for block in range(cell_at(0, y), cell_at(board.width - 1, y)):
            allow(legal, block * KINDS + CLOCKWISE)
            allow(legal, block * KINDS + ANTICLOCKWISE)
    for y in range(board.height - 1):
        for block in range(cell_at(0, y), cell_at(board.width - 1, y)):
            held = 0
            for corner in CORNERS:
                held |= board.cells[block + corner]
            if held & SCISSORS:
                allow(legal, block * KINDS + CUT)
            if held & PIN:
                for kind in range(FIRST_PIN, KINDS):
                    if may_pin(board, block, kind):
                        allow(legal, block * KINDS + kind)
    if may_drop(board, r):
        allow(legal, DROP)


def apply(s: State, r: Rules, seat: int, action: int) -> None:
    board = s.board
    block, kind = divmod(action, KINDS)
    if action == DROP:
        make_drop(s, r)
    elif kind < CUT:
        emit(s, Happening.ROTATE, PLAYER, action)
        rotate(board, block, kind)
    else:
        if kind == CUT:
            emit(s, Happening.CUT, PLAYER, action)
        else:
            _, opposite, neighbor = pin_cells(block, kind)
            emit(s, Happening.PIN, PLAYER, action, board.cells[opposite] | board.cells[neighbor])
        use_tool(board, block, kind)
    if action == DROP or kind >= CUT:
        refill(board, r, s.dice)
    board.moves = 0 if action == DROP else board.moves + 1
    s.length += 1
    if orders_left(board) == 0:
        s.winners = only(PLAYER)
    if s.winners != 0 or s.length >= r.max_actions:
        s.due = 0


def observe(s: State, r: Rules, k: Knowledge) -> None:
    copy_into(k.board, s.board)


def redeal(s: State, r: Rules, k: Knowledge) -> None:
    copy_into(s.board, k.board)


def components(s: State, r: Rules) -> object:
    """The board stays full, and its spots stay put."""
    return sum(piece != EMPTY for piece in s.board.cells), tuple(s.board.spots)


def lay_spots(board: Board, r: Rules, dice: Dice) -> None:
    spots = board.spots
    for x in range(board.width):
        spots[x] = x if x < COLORS else NO_SPOT
    _shuffle_spots(board, PRIMARIES, COLORS, dice)
    present = PRIMARIES + r.secondary_spots
    for x in range(present, board.width):
        spots[x] = spots[roll(dice, present)] if r.repeat_spots else NO_SPOT
    _shuffle_spots(board, 0, board.width, dice)


def _shuffle_spots(board: Board, first: int, end: int, dice: Dice) -> None:
    for x in range(first, end - 1):
        other = x + roll(dice, end - x)
        board.spots[x], board.spots[other] = board.spots[other], board.spots[x]


def refill(board: Board, r: Rules, dice: Dice) -> None:
    """Fill the gaps row by row from the bottom, and from left to right."""
    for y in range(board.height):
        for cell in range(cell_at(0, y), cell_at(board.width, y)):
            if board.cells[cell] == EMPTY:
                board.cells[cell] = new_piece(board, r, dice)


def new_piece(board: Board, r: Rules, dice: Dice) -> int:
    chance = roll(dice, 100)
    for special, percent in (
        (BLANK, r.blank_percent),
        (SCISSORS, r.scissors_percent),
        (PIN, r.pin_percent),
        (RAINBOW, r.rainbow_percent),
    ):
        if 0 <= chance < percent:
            held = 0
            for cell in range(cell_at(0, board.height)):
                held += board.cells[cell] == special
            if held < MAX_OF_A_KIND:
                return special
        chance -= percent
    return 1 << roll(dice, r.patterns)


def may_drop(board: Board, r: Rules) -> bool:
    for x in range(board.width):
        if board.spots[x] != NO_SPOT and board.cells[cell_at(x, 0)] < RAINBOW:
            return True
    # A rainbow on a spot may still lead to cloth.
    dye = Dye()
    find_dye(board, r, dye)
    return dye.groups > 0


def make_drop(s: State, r: Rules) -> None:
    board, drop = s.board, Drop()
    appraise(board, r, drop)
    _tell_drop(s, r, drop)
    s.score += drop.score
    for color in range(COLORS):
        if drop.orders[color] == 0 and board.orders[color] > 0:
            emit(s, Happening.FILLED, PLAYER, color)
        board.orders[color] = drop.orders[color]
    for entry in range(drop.dye.start[drop.dye.groups]):
        board.cells[drop.dye.cell[entry]] = EMPTY
    for x in range(board.width):
        fall(board, x)


def _tell_drop(s: State, r: Rules, drop: Drop) -> None:
    dye = drop.dye
    primary = secondary = hybrid = rainbow = browns = mixed = 0
    for place in range(dye.groups):
        group = drop.ranked[place]
        if size_halves(size_of(dye, group), r) > 2:
            emit(s, Happening.SIZE_CALL, PLAYER, size_of(dye, group))
        mixed += _is_mixed(s.board, dye, group)
        for entry in range(dye.start[group], dye.start[group + 1]):
            piece, points = s.board.cells[dye.cell[entry]], max(0, drop.points[entry])
            browns += drop.points[entry] == WASTED and dye.color[entry] == BROWN
            if piece == RAINBOW:
                rainbow += points
            elif piece != dye.pattern[group]:
                hybrid += points
            elif dye.color[entry] < PRIMARIES:
                primary += points
            else:
                secondary += points
    if groups_halves(drop.big_groups, r) > 2:
        emit(s, Happening.GROUPS_CALL, PLAYER, drop.big_groups)
    sized = (drop.sized_halves + 1) // 2
    emit(s, Happening.PIECES, PLAYER, primary, secondary, hybrid, rainbow)
    emit(s, Happening.BONUSES, PLAYER, sized - drop.earned, drop.multiplied - sized)
    emit(s, Happening.WASTE, PLAYER, browns, drop.wasted - browns, r.waste_cost)
    emit(s, Happening.MIXED, PLAYER, mixed)
    emit(s, Happening.DROP, PLAYER, drop.score, drop.filled, drop.wasted, drop.move_cost)


def _is_mixed(board: Board, dye: Dye, group: int) -> bool:
    colors = 0
    for entry in range(dye.start[group], dye.start[group + 1]):
        spot = board.spots[column_of(dye.cell[entry])]
        if row_of(dye.cell[entry]) == 0 and spot != NO_SPOT:
            colors |= 1 << spot
    return colors & (colors - 1) != 0
