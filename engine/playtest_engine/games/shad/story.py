"""Shad in words, and the view that its board draws."""

from collections import Counter

from playtest_engine.game import Json
from playtest_engine.games.shad.counters import Happening
from playtest_engine.games.shad.dyeing import size_of
from playtest_engine.games.shad.options import LEVELS, Rules
from playtest_engine.games.shad.pieces import (
    ANTICLOCKWISE,
    BROWN,
    CLOCKWISE,
    COLORS,
    CUT,
    DROP,
    KINDS,
    MAX_PATTERNS,
    NO_SPOT,
    PRIMARIES,
    Board,
    column_of,
    pin_cells,
    row_of,
)
from playtest_engine.games.shad.positions import COLOR_LETTERS, piece_text, rows_text
from playtest_engine.games.shad.rules import Knowledge, may_drop
from playtest_engine.games.shad.scoring import (
    FIRST_GROUPS_CALL,
    FIRST_SIZE_CALL,
    GROUPS_CALLS,
    MASTERPIECE,
    PERFECT,
    SIZE_CALLS,
    WASTED,
    Drop,
    appraise,
    groups_halves,
    size_halves,
)
from playtest_engine.wording import counted

__all__ = ["Happening", "label", "prompt", "tell", "view"]

COLOR_NAMES = ("red", "yellow", "blue", "orange", "green", "purple", "brown")
PATTERN_NAMES = ("stripes", "dots", "checks", "waves", "diamonds", "plaid", "stars", "rings")
_DYE_LETTERS = COLOR_LETTERS + "N"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def view(k: Knowledge, r: Rules) -> Json:
    """Rows are top first, and written as in a position. `dye` and `drop` are what a drop would do now."""
    board, drop = k.board, Drop()
    appraise(board, r, drop)
    ordered = [r.primary_order if color < PRIMARIES else r.secondary_order for color in range(COLORS)]
    return {
        "rows": rows_text(board),
        "dye": _dye_rows(board, drop),
        "spots": [None if spot == NO_SPOT else COLOR_LETTERS[spot] for spot in board.spots[: board.width]],
        "orders": _by_color(board.orders),
        "ordered": _by_color(list(map(max, ordered, board.orders))),
        "score": k.score,
        "moves": board.moves,
        "free_moves": r.free_moves,
        "actions_left": r.max_actions - k.length,
        "level": _level(r),
        "drop": itemised(drop, r) if drop.dye.groups else None,
    }


def itemised(drop: Drop, r: Rules) -> Json:
    """A drop's score, line by line, and the orders that it leaves."""
    browns = sum(
        drop.points[entry] == WASTED and drop.dye.color[entry] == BROWN
        for entry in range(drop.dye.start[drop.dye.groups])
    )
    halves = groups_halves(drop.big_groups, r)
    return {
        "score": drop.score,
        "orders": _by_color(drop.orders),
        "groups": [_group(drop, r, group) for group in drop.ranked[: drop.dye.groups]],
        "big_groups": drop.big_groups,
        "factor": halves / 2,
        "call": groups_call(drop.big_groups) if halves > 2 else "",
        "earned": drop.multiplied,
        "browns": browns,
        "extras": drop.wasted - browns,
        "waste_cost": r.waste_cost,
        "move_cost": drop.move_cost,
    }


def label(k: Knowledge, r: Rules, action: int) -> str:
    if action == DROP:
        return "Drop"
    block, kind = divmod(action, KINDS)
    corner = _place(k.board, block, 1)
    if kind in (CLOCKWISE, ANTICLOCKWISE):
        return f"Rotate {corner} {'right' if kind == CLOCKWISE else 'left'}"
    if kind == CUT:
        return f"Cut {corner}"
    _, opposite, neighbor = pin_cells(block, kind)
    return f"Pin {_place(k.board, neighbor)} to {_place(k.board, opposite)} in {corner}"


def prompt(k: Knowledge, r: Rules) -> str:
    if may_drop(k.board, r):
        return "Rotate cloth into groups over the spots, then drop."
    return "Nothing is dyed: rotate some cloth onto a spot."


def tell(kind: Happening, seat: int, numbers: tuple[int, ...], r: Rules) -> str | None:
    who = f"{{seat:{seat}}}"
    a, b, c, _ = numbers
    match kind:
        case Happening.ROTATE:
            return ""
        case Happening.CUT:
            return f"{who} cut four pieces away."
        case Happening.PIN:
            return f"{who} pinned {' and '.join(_patterns(b))} into a hybrid."
        case Happening.SIZE_CALL:
            return f"{_sentence(size_call(a))} A group of {a} paid ×{size_halves(a, r) / 2:g}."
        case Happening.GROUPS_CALL:
            return f"{groups_call(a)} {a} groups of six or more paid ×{groups_halves(a, r) / 2:g}."
        case Happening.DROP:
            waste = f", wasting {c}" if c else ""
            return f"{who} dropped {counted(b + c, 'piece')} for {counted(a, 'point')}{waste}."
        case Happening.FILLED:
            return f"The {COLOR_NAMES[a]} order was filled."
    return None


def size_call(size: int) -> str:
    beyond = str(size - PERFECT).translate(_RAISED) if size > PERFECT else ""
    return SIZE_CALLS[min(size, PERFECT) - FIRST_SIZE_CALL] + beyond


def groups_call(big_groups: int) -> str:
    return GROUPS_CALLS[min(big_groups, MASTERPIECE) - FIRST_GROUPS_CALL]


def _group(drop: Drop, r: Rules, group: int) -> Json:
    dye = drop.dye
    entries, size = range(dye.start[group], dye.start[group + 1]), size_of(dye, group)
    halves = size_halves(size, r)
    colors = Counter(_DYE_LETTERS[dye.color[entry]] for entry in entries)
    return {
        "pattern": piece_text(dye.pattern[group]),
        "size": size,
        "colors": [list(pair) for pair in colors.most_common()],
        "points": sum(max(0, drop.points[entry]) for entry in entries),
        "factor": halves / 2,
        "call": size_call(size) if halves > 2 else "",
    }


def _dye_rows(board: Board, drop: Drop) -> list[str]:
    """For each piece "-", or for each group that it is in, the pattern, the color, and "!" if wasted."""
    dye = drop.dye
    rows = [[""] * board.width for _ in range(board.height)]
    for group in drop.ranked[: dye.groups]:
        for entry in range(dye.start[group], dye.start[group + 1]):
            cell, wasted = dye.cell[entry], drop.points[entry] == WASTED
            mark = piece_text(dye.pattern[group]) + _DYE_LETTERS[dye.color[entry]] + "!" * wasted
            rows[row_of(cell)][column_of(cell)] += mark
    return [" ".join(marks or "-" for marks in row) for row in reversed(rows)]


def _by_color(counts: list[int]) -> dict[str, int]:
    return dict(zip(COLOR_LETTERS, counts, strict=True))


def _level(r: Rules) -> int | None:
    for level, options in enumerate(LEVELS.values(), start=1):
        if all(getattr(r, name) == value for name, value in options.items()):
            return level
    return None


def _place(board: Board, cell: int, above: int = 0) -> str:
    """As in a spreadsheet: A1 is the top left. A block goes by its top-left piece."""
    return f"{chr(ord('A') + column_of(cell))}{board.height - row_of(cell) - above}"


def _patterns(piece: int) -> list[str]:
    return [PATTERN_NAMES[bit] for bit in range(MAX_PATTERNS) if piece >> bit & 1]


def _sentence(call: str) -> str:
    return call if "!" in call else f"{call}!"
