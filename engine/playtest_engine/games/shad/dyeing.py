"""Which pieces are dyed, and in what colors."""

from typing import Annotated

from playtest_engine.games.shad.options import Mixing, Rules
from playtest_engine.games.shad.pieces import (
    BLUE,
    BROWN,
    CELLS,
    GREEN,
    MAX_HEIGHT,
    MAX_PATTERNS,
    MAX_WIDTH,
    NO_SPOT,
    ORANGE,
    PURPLE,
    RAINBOW,
    RED,
    STEPS,
    UP,
    YELLOW,
    Board,
    cell_at,
)
from playtest_engine.kit.records import Record

MAX_GROUPS = MAX_WIDTH * MAX_PATTERNS
MAX_DYED = MAX_WIDTH * MAX_HEIGHT * MAX_PATTERNS
MIXES = (
    (RED, ORANGE, PURPLE, RED, BROWN, RED, BROWN),
    (ORANGE, YELLOW, GREEN, YELLOW, YELLOW, BROWN, BROWN),
    (PURPLE, GREEN, BLUE, BROWN, BLUE, BLUE, BROWN),
    (RED, YELLOW, BROWN, ORANGE, BROWN, BROWN, BROWN),
    (BROWN, YELLOW, BLUE, BROWN, GREEN, BROWN, BROWN),
    (RED, BROWN, BLUE, BROWN, BROWN, PURPLE, BROWN),
    (BROWN, BROWN, BROWN, BROWN, BROWN, BROWN, BROWN),
)


class Dye(Record):
    """The dyed groups, by leftmost spot and then by pattern. One record serves any number of boards."""

    groups: int
    pattern: Annotated[list[int], MAX_GROUPS]
    """The pattern's bit."""
    start: Annotated[list[int], MAX_GROUPS + 1]
    """Group g is entries `start[g]` up to `start[g + 1]` of `cell` and `color`."""
    cell: Annotated[list[int], MAX_DYED]
    color: Annotated[list[int], MAX_DYED]
    top: int
    """The last cell that any walk reached, if only over rainbows."""
    walk: int
    reached: Annotated[list[int], CELLS]
    """The last walk to reach each cell. Numbering the walks saves clearing this."""
    found: Annotated[list[int], MAX_WIDTH]
    """For each spot, the patterns whose group has been found."""
    part: Annotated[list[int], MAX_WIDTH]


def find_dye(board: Board, r: Rules, dye: Dye) -> None:
    dye.groups = dye.top = 0
    for x in range(board.width):
        dye.found[x] = 0
    for x in range(board.width):
        if board.spots[x] == NO_SPOT:
            continue
        patterns = board.cells[cell_at(x, 0)] & RAINBOW & ~dye.found[x]
        while patterns:
            pattern = patterns & -patterns
            patterns -= pattern
            _add_group(board, r, dye, x, pattern)


def size_of(dye: Dye, group: int) -> int:
    return dye.start[group + 1] - dye.start[group]


def _add_group(board: Board, r: Rules, dye: Dye, x: int, pattern: int) -> None:
    start = dye.start[dye.groups]
    dye.walk += 1
    _reach(dye, start, cell_at(x, 0), board.spots[x])
    end = _spread(board, dye, pattern, start, start + 1)
    spots, shared = 0, RAINBOW
    for entry in range(start, end):
        cell = dye.cell[entry]
        shared &= board.cells[cell]
        dye.top = max(dye.top, cell)
        if cell < 2 * UP and board.spots[cell - UP] != NO_SPOT:
            dye.found[cell - UP] |= pattern
            spots |= 1 << (cell - UP)
    if shared == RAINBOW:
        return
    if spots != 1 << x:
        _mix_parts(board, r, dye, pattern, start, spots)
    dye.pattern[dye.groups] = pattern
    dye.groups += 1
    dye.start[dye.groups] = end


def _mix_parts(board: Board, r: Rules, dye: Dye, pattern: int, start: int, spots: int) -> None:
    """Walk the group again from all its spots at once. The leftmost goes first, and so wins each tie."""
    dye.walk += 1
    end = start
    for x in range(board.width):
        dye.part[x] = 0
        if spots >> x & 1:
            _reach(dye, end, cell_at(x, 0), x)
            end += 1
    end = _spread(board, dye, pattern, start, end)
    for entry in range(start, end):
        dye.part[dye.color[entry]] += 1
    largest = 0
    for x in range(board.width):
        if dye.part[x] > dye.part[largest]:
            largest = x
    kept = whole = board.spots[largest]
    for x in range(board.width):
        if spots >> x & 1 and x != largest:
            whole = MIXES[whole][board.spots[x]]
    for entry in range(start, end):
        own = board.spots[dye.color[entry]]
        dye.color[entry] = whole if r.mixing == Mixing.WHOLE_GROUP else MIXES[kept][own]


def _spread(board: Board, dye: Dye, pattern: int, entry: int, end: int) -> int:
    """Add the rest of the group, nearest first. Each piece takes the color of the one that reached it."""
    cells, reached, walk = board.cells, dye.reached, dye.walk
    while entry < end:
        for step in STEPS:
            cell = dye.cell[entry] + step
            if cells[cell] & pattern and reached[cell] != walk:
                _reach(dye, end, cell, dye.color[entry])
                end += 1
        entry += 1
    return end


def _reach(dye: Dye, entry: int, cell: int, color: int) -> None:
    dye.cell[entry], dye.color[entry], dye.reached[cell] = cell, color, dye.walk
