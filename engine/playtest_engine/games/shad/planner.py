"""The planner: for each drop it uses its tools, builds one chosen group, then tidies up around it."""

from typing import Annotated

from playtest_engine.games.shad.aims import Aims, drop_worth, set_aims
from playtest_engine.games.shad.bots import drop_or_rotate
from playtest_engine.games.shad.options import Rules
from playtest_engine.games.shad.pieces import (
    ANTICLOCKWISE,
    CELLS,
    CLOCKWISE,
    CORNERS,
    CUT,
    DROP,
    KINDS,
    UP,
    Board,
    cell_at,
    column_of,
    pin_cells,
    rotate,
    row_of,
    use_tool,
)
from playtest_engine.games.shad.rules import Knowledge
from playtest_engine.games.shad.scoring import PERFECT, Drop, appraise
from playtest_engine.games.shad.shapes import Gaps, Shape, choose_shape, lay_out, nearness
from playtest_engine.kit.records import Record, copy_into
from playtest_engine.kit.state import Actions, BotState
from playtest_engine.options import option

PARAMETERS = {
    "group": option(PERFECT, 0, 144, help="The size of group to save up for. Under 13, it saves nothing."),
    "depth": option(3, 1, 5, help="How many rotations it looks ahead."),
    "haste": option(0.0, 0, 20, help="Points that it would give up to save one move."),
}
BEAM = 24
"""How many lines of play are followed one rotation further."""
ACTION_BITS = 12
"""A line of play is one number, with its first action in the lowest bits."""
ACTION_MASK = (1 << ACTION_BITS) - 1
CHOOSING, BUILDING, TIDYING = range(3)


class Plan(BotState):
    group: int
    depth: int
    haste: float
    stage: int
    line: int
    """The rotations still to make."""
    expected: Board
    """If the board is any other, the plan no longer holds."""
    aims: Aims
    shape: Shape


class _Beam(Record):
    """The best lines so far, best first."""

    size: int
    lines: Annotated[list[int], BEAM + 1]
    worths: Annotated[list[float], BEAM + 1]


def planner(k: Knowledge, r: Rules, legal: Actions, bot_state: Plan) -> int:
    """Saves up one pattern for a huge group, bridges spots to mix colors, and looks several moves ahead."""
    board, drop = bot_state.expected, Drop()
    if not _is_same(board, k.board):
        copy_into(board, k.board)
        bot_state.stage, bot_state.line = CHOOSING, 0
    if bot_state.stage == CHOOSING:
        bot_state.aims.move_cost = 1 / r.moves_per_point + bot_state.haste
        set_aims(bot_state.aims, board, r, bot_state.group, r.max_actions - k.length)
        appraise(board, r, drop)
        worth = drop_worth(bot_state.aims, board, drop)
        tool = _best_tool(board, r, legal, bot_state.aims, drop, worth)
        if tool:
            return tool
        bot_state.stage = TIDYING
        # A hint should not pull down what a player has built, unless for a clear gain.
        loyalty = abs(worth) * min(1.0, board.moves / 100) / 2 + board.moves
        if choose_shape(bot_state.shape, board, r, bot_state.aims, worth + loyalty):
            lay_out(bot_state.shape, board)
            bot_state.stage = BUILDING
    while bot_state.line == 0 and bot_state.stage <= TIDYING:
        bot_state.line = _best_line(board, r, bot_state, drop)
        bot_state.stage += bot_state.line == 0
    if bot_state.line == 0:
        bot_state.stage = CHOOSING
        return drop_or_rotate(board, legal, bot_state)
    action = bot_state.line & ACTION_MASK
    bot_state.line >>= ACTION_BITS
    rotate(board, action // KINDS, action % KINDS)
    board.moves += 1
    return action


def _best_tool(board: Board, r: Rules, legal: Actions, aims: Aims, drop: Drop, now: float) -> int:
    """The cut or pin that helps most, or 0. Tools come first, since falling pieces would wreck a shape."""
    best, most, after = 0, now + aims.move_cost, Board()
    for i in range(legal.size):
        block, kind = divmod(legal.ids[i], KINDS)
        if legal.ids[i] == DROP or kind < CUT:
            continue
        copy_into(after, board)
        use_tool(after, block, kind)
        appraise(after, r, drop)
        worth = drop_worth(aims, after, drop)
        if kind == CUT:
            for corner in CORNERS:
                saved = board.cells[block + corner] & aims.saved
                worth += aims.leaving_worth - (aims.saved_worth if saved else 0.0)
        else:
            _, opposite, neighbor = pin_cells(block, kind)
            saved = (board.cells[opposite] | board.cells[neighbor]) & aims.saved
            worth += 2 * aims.leaving_worth + max(0, r.hybrid_points - r.piece_points) * (5 if saved else 1)
        if worth > most:
            best, most = legal.ids[i], worth
    return best


def _best_line(start: Board, r: Rules, bot_state: Plan, drop: Drop) -> int:
    """The rotations that gain most beyond their cost, or 0. Each one overlaps the one before."""
    board, gaps, beam, longer = Board(), Gaps(), _Beam(), _Beam()
    best, most = 0, _worth(start, r, bot_state, drop, gaps)
    # A chosen shape is worth any number of moves that bring it nearer.
    cost = bot_state.aims.move_cost if bot_state.stage == TIDYING else 0.1
    beam.size = 1 if bot_state.stage == TIDYING or most < 0 else 0
    for depth in range(bot_state.depth):
        longer.size = 0
        for i in range(beam.size):
            copy_into(board, start)
            last = _play_line(board, beam.lines[i])
            x, y, reach = column_of(last // KINDS), row_of(last // KINDS), 1 if last else CELLS
            for row in range(max(0, y - reach), min(board.height - 1, y + reach + 1)):
                for column in range(max(0, x - reach), min(board.width - 1, x + reach + 1)):
                    block = cell_at(column, row)
                    for kind in (CLOCKWISE, ANTICLOCKWISE):
                        if block * KINDS + 1 - kind == last or not _matters(board, bot_state, block):
                            continue
                        rotate(board, block, kind)
                        line = beam.lines[i] | (block * KINDS + kind) << (ACTION_BITS * depth)
                        _offer(longer, line, _worth(board, r, bot_state, drop, gaps) - cost * (depth + 1))
                        rotate(board, block, 1 - kind)
        copy_into(beam, longer)
        if beam.size and beam.worths[0] > most:
            best, most = beam.lines[0], beam.worths[0]
    return best


def _worth(board: Board, r: Rules, bot_state: Plan, drop: Drop, gaps: Gaps) -> float:
    if bot_state.stage == BUILDING:
        return nearness(bot_state.shape, board, gaps)
    appraise(board, r, drop)
    return drop_worth(bot_state.aims, board, drop)


def _matters(board: Board, bot_state: Plan, block: int) -> bool:
    cells = board.cells
    a, b, c, d = cells[block], cells[block + 1], cells[block + UP], cells[block + UP + 1]
    differing = (a | b | c | d) & ~(a & b & c & d)
    return differing & bot_state.shape.pattern != 0 if bot_state.stage == BUILDING else differing != 0


def _play_line(board: Board, line: int) -> int:
    """Gives the line's last action, or 0."""
    action = 0
    while line:
        action = line & ACTION_MASK
        line >>= ACTION_BITS
        rotate(board, action // KINDS, action % KINDS)
    return action


def _offer(beam: _Beam, line: int, worth: float) -> None:
    place = beam.size
    while place > 0 and beam.worths[place - 1] < worth:
        beam.lines[place], beam.worths[place] = beam.lines[place - 1], beam.worths[place - 1]
        place -= 1
    beam.lines[place], beam.worths[place] = line, worth
    beam.size = min(BEAM, beam.size + 1)


def _is_same(one: Board, other: Board) -> bool:
    for cell in range(CELLS):
        if one.cells[cell] != other.cells[cell]:
            return False
    return one.moves == other.moves
