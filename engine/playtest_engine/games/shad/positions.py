"""Positions as text, for bug reports and `shad-drop`."""

import re
import unicodedata

from playtest_engine.errors import LabError
from playtest_engine.games.shad.options import Rules
from playtest_engine.games.shad.pieces import (
    BLANK,
    MAX_HEIGHT,
    MAX_LENGTH,
    MAX_ORDER,
    MAX_WIDTH,
    MIN_SIDE,
    NO_SPOT,
    PIN,
    RAINBOW,
    SCISSORS,
    Board,
    cell_at,
    orders_left,
)
from playtest_engine.games.shad.rules import PLAYER, Knowledge, State
from playtest_engine.kit.records import copy_into
from playtest_engine.kit.state import only
from playtest_engine.wording import either, quoted

MAX_CHARACTERS = 20_000
MAX_TOOLS = 20
"""More would offer more actions than a list of them holds. Play never brings more than eight."""
PATTERN_LETTERS = "abcdefgh"
COLOR_LETTERS = "RYBOGV"
_SPECIALS = {"*": RAINBOW, ".": BLANK, "X": SCISSORS, "P": PIN}
_SYMBOLS = {piece: symbol for symbol, piece in _SPECIALS.items()}
_SPOTS = {letter: color for color, letter in enumerate(COLOR_LETTERS)} | dict.fromkeys("-–—−", NO_SPOT)


def piece_text(piece: int) -> str:
    return _SYMBOLS.get(piece) or "".join(
        each for bit, each in enumerate(PATTERN_LETTERS) if piece >> bit & 1
    )


def rows_text(board: Board) -> list[str]:
    """Top row first."""
    return [
        " ".join(map(piece_text, board.cells[cell_at(0, y) : cell_at(board.width, y)]))
        for y in reversed(range(board.height))
    ]


def write_position(k: Knowledge) -> str:
    board = k.board
    spots = " ".join("-" if spot == NO_SPOT else COLOR_LETTERS[spot] for spot in board.spots[: board.width])
    orders = " ".join(f"{letter}={left}" for letter, left in zip(COLOR_LETTERS, board.orders, strict=True))
    return "\n".join([*rows_text(board), f"spots: {spots}", f"orders: {orders}", f"moves: {board.moves}"])


def load_position(s: State, r: Rules, text: str) -> None:
    board = read_position(text)
    if orders_left(board) == 0:
        raise LabError("Every order in this position is filled, so there is nothing left to play.")
    tools = board.cells.count(SCISSORS) + board.cells.count(PIN)
    if tools > MAX_TOOLS:
        raise LabError(f"A position to play from holds at most {MAX_TOOLS} scissors and pins, not {tools}.")
    copy_into(s.board, board)
    s.due = only(PLAYER)


def read_position(text: str) -> Board:
    """The board that `text` describes. A refusal names the line and the cause."""
    if len(text) > MAX_CHARACTERS:
        raise LabError(f"This is too long to be a position: the limit is {MAX_CHARACTERS:,} characters.")
    rows: list[list[int]] = []
    named: dict[str, tuple[int, str]] = {}
    lines = _lines(text)
    if not lines:
        raise LabError("Line 1: the position is empty; it needs the board's rows, spots: and orders:.")
    last_row = lines[0][0]
    for number, line in lines:
        name, colon, rest = line.partition(":")
        name = name.strip().lower()
        if not colon and line.split()[0].lower() not in _READERS:
            rows.append(_read_row(number, line, rows))
            last_row = number
        elif not colon:
            raise _refusal(number, f"{line.split()[0]} needs a colon after it")
        elif name not in _READERS:
            raise _refusal(number, f"{quoted(name)} is not one of {either(list(_READERS))}")
        elif name in named:
            raise _refusal(number, f"{name}: was already given on line {named[name][0]}")
        else:
            named[name] = number, rest
    if len(rows) < MIN_SIDE:
        raise _refusal(last_row, f"a board has {MIN_SIDE} to {MAX_HEIGHT} rows, but this has {len(rows)}")
    board = Board()
    board.width, board.height = len(rows[0]), len(rows)
    for y, row in enumerate(reversed(rows)):
        board.cells[cell_at(0, y) : cell_at(board.width, y)] = row
    for name, read in _READERS.items():
        if name in named:
            read(board, *named[name])
        elif name != "moves":
            raise _refusal(lines[-1][0], f"the position ends without its {name}: line")
    return board


def _lines(text: str) -> list[tuple[int, str]]:
    """The lines that say something, without the invisible marks and code fences that pasting brings."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    lines = enumerate((line.strip() for line in re.split(r"\r*\n|[\r\v\x85\u2028\u2029]", visible)), start=1)
    return [(number, line) for number, line in lines if line and not re.fullmatch(r"```\w*", line)]


def _read_row(number: int, line: str, above: list[list[int]]) -> list[int]:
    row = [_read_piece(number, word) for word in line.split()]
    if len(above) == MAX_HEIGHT:
        raise _refusal(number, f"a board has at most {MAX_HEIGHT} rows")
    if above and len(row) != len(above[0]):
        raise _refusal(number, f"the first row has {len(above[0])} pieces, but this one has {len(row)}")
    if not MIN_SIDE <= len(row) <= MAX_WIDTH:
        raise _refusal(number, f"a row has {MIN_SIDE} to {MAX_WIDTH} pieces, but this one has {len(row)}")
    return row


def _read_piece(number: int, word: str) -> int:
    if word in _SPECIALS:
        return _SPECIALS[word]
    if len(word) > 2 or len(set(word)) < len(word) or not set(word) <= set(PATTERN_LETTERS):
        raise _refusal(
            number, f"{quoted(word)} is not a piece; write a to h, two different ones of those, *, ., X or P"
        )
    return sum(1 << PATTERN_LETTERS.index(letter) for letter in word)


def _read_spots(board: Board, number: int, text: str) -> None:
    words = text.split()
    for word in words:
        if word.upper() not in _SPOTS:
            raise _refusal(number, f"{quoted(word)} is not a spot; write R, Y, B, O, G, V (purple) or -")
    if len(words) != board.width:
        raise _refusal(number, f"the board has {board.width} columns, but spots: lists {len(words)}")
    board.spots[: board.width] = [_SPOTS[word.upper()] for word in words]


def _read_orders(board: Board, number: int, text: str) -> None:
    orders: dict[str, int] = {}
    for word in "=".join(part.strip() for part in text.split("=")).split():
        letter, equals, count = word.upper().partition("=")
        if not equals or letter not in tuple(COLOR_LETTERS):
            raise _refusal(number, f"{quoted(word)} is not an order; write R, Y, B, O, G or V, as in R=24")
        if letter in orders:
            raise _refusal(number, f"the order for {letter} is given twice")
        orders[letter] = _read_count(number, count, f"the order for {letter}", MAX_ORDER)
    if missing := [letter for letter in COLOR_LETTERS if letter not in orders]:
        raise _refusal(number, f"there is no order for {either(missing)}")
    board.orders[:] = [orders[letter] for letter in COLOR_LETTERS]


def _read_moves(board: Board, number: int, text: str) -> None:
    # A loaded position can gain a whole game's moves, and must still load when it is copied again.
    board.moves = _read_count(number, text.strip(), "moves", 50 * MAX_LENGTH)


def _read_count(number: int, word: str, what: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) > most:
        raise _refusal(number, f"{what} must be a whole number from 0 to {most}, not {quoted(word)}")
    return int(word)


def _refusal(number: int, cause: str) -> LabError:
    printable = "".join(each if each.isprintable() else "�" for each in cause)
    return LabError(f"Line {number}: {printable}.")


_READERS = {"spots": _read_spots, "orders": _read_orders, "moves": _read_moves}
