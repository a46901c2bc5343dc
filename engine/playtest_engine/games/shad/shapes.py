"""The group that the planner sets out to build: a heap on one spot, or a bridge between two."""

from typing import Annotated

from playtest_engine.games.shad.aims import Aims
from playtest_engine.games.shad.dyeing import MIXES
from playtest_engine.games.shad.options import Mixing, Rules
from playtest_engine.games.shad.pieces import (
    CELLS,
    MAX_PATTERNS,
    NO_SPOT,
    PRIMARIES,
    STEPS,
    UP,
    Board,
    cell_at,
    column_of,
    row_of,
)
from playtest_engine.games.shad.scoring import plain_points, size_halves
from playtest_engine.kit.records import Record


class Shape(Record):
    pattern: int
    """The pattern's bit."""
    home: int
    """The column of the larger part's spot."""
    away: int
    """The column of the smaller part's spot; `home` again for a heap."""
    size: int
    wanted: Annotated[list[int], CELLS]


class Gaps(Record):
    """Room to list the columns and rows of pieces outside the shape."""

    x: Annotated[list[int], CELLS]
    y: Annotated[list[int], CELLS]


def choose_shape(shape: Shape, board: Board, r: Rules, aims: Aims, to_beat: float) -> bool:
    """Pick the group that is worth most once its moves are paid for, if any is worth more than `to_beat`."""
    shape.size = 0
    for pattern in range(MAX_PATTERNS):
        pieces = aims.pieces[pattern]
        for home in range(board.width if pieces else 0):
            color = board.spots[home]
            if color == NO_SPOT:
                continue
            steps = _distance(board, 1 << pattern, home) / pieces
            for away in range(board.width):
                other = board.spots[away]
                if away != home and not (color < PRIMARIES and 0 <= other < PRIMARIES and other != color):
                    continue
                span = _bridge_length(board, home, away)
                useful = board.orders[color] + (board.orders[MIXES[color][other]] if away != home else 0)
                for size in (pieces, max(span, min(pieces, useful))):
                    if span <= size <= pieces:
                        moves = size * max(0.0, steps - 1 - size / 6)
                        worth = _worth(board, r, aims, home, away, size) - moves * aims.move_cost
                        worth -= size * aims.saved_worth if aims.saved == 1 << pattern else 0.0
                        if worth > to_beat:
                            to_beat = worth
                            shape.pattern, shape.home, shape.away, shape.size = 1 << pattern, home, away, size
    return shape.size > 0


def lay_out(shape: Shape, board: Board) -> None:
    """Mark the cells to fill: the bridge, then each part outward from its spot."""
    for cell in range(CELLS):
        shape.wanted[cell] = 0
    left, right = min(shape.home, shape.away), max(shape.home, shape.away)
    row = 1 if _bridge_length(board, left, right) > right - left + 1 else 0
    for x in range(left, right + 1):
        shape.wanted[cell_at(x, row)] = 1
    shape.wanted[cell_at(left, 0)] = shape.wanted[cell_at(right, 0)] = 1
    smaller = _smaller_part(board, shape.home, shape.away, shape.size)
    for spot, size in ((shape.home, shape.size - smaller), (shape.away, smaller)):
        for cell in range(CELLS):
            size -= shape.wanted[cell] == 1 and _nearer_spot(shape, column_of(cell)) == spot
        for _ in range(size):
            _grow(shape, board, spot)


def nearness(shape: Shape, board: Board, gaps: Gaps) -> float:
    """Higher as the shape's cells fill, and as loose pieces come closer to those still open."""
    loose = 0
    for y in range(board.height):
        for x in range(board.width):
            cell = (y + 1) * UP + x
            if board.cells[cell] & shape.pattern and not shape.wanted[cell]:
                gaps.x[loose], gaps.y[loose] = x, y
                loose += 1
    apart = 0
    for y in range(board.height):
        for x in range(board.width):
            cell = (y + 1) * UP + x
            if shape.wanted[cell] and not board.cells[cell] & shape.pattern:
                nearest = CELLS
                for i in range(loose):
                    nearest = min(nearest, abs(gaps.x[i] - x) + abs(gaps.y[i] - y))
                apart += CELLS + nearest
    return -float(apart)


def _worth(board: Board, r: Rules, aims: Aims, home: int, away: int, size: int) -> float:
    mixed = MIXES[board.spots[home]][board.spots[away]]
    smaller = _smaller_part(board, home, away, size)
    if smaller and r.mixing == Mixing.WHOLE_GROUP:
        smaller = size
    worth, filled = aims.leaving_worth * size, 0
    for color, pieces in ((board.spots[home], size - smaller), (mixed, smaller)):
        used = min(pieces, board.orders[color])
        worth += used * (plain_points(color, r) * size_halves(size, r) / 2 + aims.order_worth[color])
        filled += used
    return worth - (size - filled) * r.waste_cost + (aims.progress_worth if filled else 0.0)


def _smaller_part(board: Board, home: int, away: int, size: int) -> int:
    if home == away:
        return 0
    ordered = board.orders[MIXES[board.spots[home]][board.spots[away]]]
    return max(_bridge_length(board, home, away) // 2, min(ordered, (size - 1) // 2))


def _bridge_length(board: Board, home: int, away: int) -> int:
    """Along the bottom row, or along the next if another spot lies between."""
    for x in range(min(home, away) + 1, max(home, away)):
        if board.spots[x] != NO_SPOT:
            return abs(home - away) + 3
    return abs(home - away) + 1


def _distance(board: Board, pattern: int, home: int) -> int:
    steps = 0
    for cell in range(cell_at(0, 0), cell_at(0, board.height)):
        if board.cells[cell] & pattern:
            steps += abs(column_of(cell) - home) + row_of(cell)
    return steps


def _nearer_spot(shape: Shape, x: int) -> int:
    left, right = min(shape.home, shape.away), max(shape.home, shape.away)
    return left if 2 * x <= left + right else right


def _grow(shape: Shape, board: Board, spot: int) -> None:
    """Add the cell nearest to `spot`, counting one that already holds the pattern as nearer."""
    best, least = 0, CELLS
    for y in range(board.height):
        for x in range(board.width):
            cell = cell_at(x, y)
            steps = abs(x - spot) + y - (4 if board.cells[cell] & shape.pattern else 0)
            if steps >= least or shape.wanted[cell] or _nearer_spot(shape, x) != spot:
                continue
            if y > 0 or board.spots[x] == NO_SPOT:
                for step in STEPS:
                    if shape.wanted[cell + step]:
                        best, least = cell, steps
    if best:
        shape.wanted[best] = 1
