"""The board, its pieces, and the moves that rearrange them."""

from typing import Annotated

from playtest_engine.kit.records import Record

MIN_SIDE, MAX_WIDTH, MAX_HEIGHT = 6, 16, 12
MAX_PATTERNS = 8
MAX_ORDER = 99
MAX_LENGTH = 20_000

# A border of empty cells spares every walk over the board a test for its edges.
UP = MAX_WIDTH + 1
CELLS = UP * (MAX_HEIGHT + 2)
STEPS = (1, -1, UP, -UP)
CORNERS = (UP, UP + 1, 1, 0)
"""A block's cells, clockwise from the top left. A block goes by its bottom-left cell."""

# A piece of cloth has bit p set for each pattern p that it carries.
EMPTY, RAINBOW, BLANK, SCISSORS, PIN = 0, 255, 256, 512, 1024

RED, YELLOW, BLUE, ORANGE, GREEN, PURPLE, BROWN = range(7)
PRIMARIES, COLORS = 3, 6
NO_SPOT = -1

# An action is DROP, or block * KINDS + kind. A pin's kind adds twice its corner, and 1 to fuse
# with the corner before it rather than the one after.
DROP = 0
CLOCKWISE, ANTICLOCKWISE, CUT, FIRST_PIN = range(4)
KINDS = FIRST_PIN + 8


class Board(Record):
    width: int
    height: int
    cells: Annotated[list[int], CELLS]
    spots: Annotated[list[int], MAX_WIDTH]
    orders: Annotated[list[int], COLORS]
    moves: int
    """Made since the last drop."""


def cell_at(x: int, y: int) -> int:
    """Columns count from the left, and rows from the bottom."""
    return (y + 1) * UP + x


def column_of(cell: int) -> int:
    return cell % UP


def row_of(cell: int) -> int:
    return cell // UP - 1


def is_plain(piece: int) -> bool:
    return EMPTY < piece < RAINBOW and piece & (piece - 1) == 0


def orders_left(board: Board) -> int:
    left = 0
    for color in range(COLORS):
        left += board.orders[color]
    return left


def pin_cells(block: int, kind: int) -> tuple[int, int, int]:
    """The pin, the piece opposite, and the neighbor that it fuses with."""
    corner, before = divmod(kind - FIRST_PIN, 2)
    neighbor = corner + (3 if before else 1)
    return block + CORNERS[corner], block + CORNERS[(corner + 2) % 4], block + CORNERS[neighbor % 4]


def may_pin(board: Board, block: int, kind: int) -> bool:
    pin, opposite, neighbor = pin_cells(block, kind)
    one, other = board.cells[opposite], board.cells[neighbor]
    return board.cells[pin] == PIN and is_plain(one) and is_plain(other) and one != other


def rotate(board: Board, block: int, kind: int) -> None:
    cells = board.cells
    a, b, c, d = cells[block + UP], cells[block + UP + 1], cells[block + 1], cells[block]
    if kind == CLOCKWISE:
        a, b, c, d = d, a, b, c
    else:
        a, b, c, d = b, c, d, a
    cells[block + UP], cells[block + UP + 1], cells[block + 1], cells[block] = a, b, c, d


def use_tool(board: Board, block: int, kind: int) -> None:
    """Cut or pin, leaving the gaps at the top of the board."""
    if kind == CUT:
        for corner in CORNERS:
            board.cells[block + corner] = EMPTY
    else:
        pin, opposite, neighbor = pin_cells(block, kind)
        board.cells[opposite] |= board.cells[neighbor]
        board.cells[pin] = board.cells[neighbor] = EMPTY
    fall(board, column_of(block))
    fall(board, column_of(block) + 1)


def fall(board: Board, x: int) -> None:
    lowest = cell_at(x, 0)
    for y in range(board.height):
        piece = board.cells[cell_at(x, y)]
        if piece != EMPTY:
            board.cells[cell_at(x, y)] = EMPTY
            board.cells[lowest] = piece
            lowest += UP
