"""Which rows of a sheet of results are games, and which are totals, remarks or still unused."""

import re
import statistics
from collections.abc import Callable, Mapping, Sequence

from .reader import Spreadsheet
from .rows import Row, Skipped
from .titles import is_summary, may_be_summary
from .values import Unreadable, is_absent, read_number, yes_or_no

MEASURES = {"length", "minutes", "winners", "finished", "score"}

_LAST_ROWS = 15
"""How far from the end a row may be, to be checked against the figures above it."""
_Statistic = Callable[[list[float]], float]
_NEW_FIGURES: tuple[_Statistic, ...] = (sum, statistics.fmean, statistics.stdev, statistics.pstdev)
_FIGURES: tuple[_Statistic, ...] = (
    *_NEW_FIGURES,
    min,
    max,
    len,
    statistics.median,
    statistics.mode,
    statistics.variance,
)


def game_rows(
    table: Spreadsheet, found: Mapping[str, int], may_have_header: bool
) -> tuple[list[Row], list[Skipped]]:
    body, skipped = table.body()
    measures = [c for role, c in found.items() if role in (*MEASURES, "span") or role.startswith("win_")]
    # A sheet made ahead of time ends in unticked boxes, and in formulas that give zero.
    used = len(body)
    while len(measures) > 1 and used and _is_unused(body[used - 1], found, measures):
        used -= 1
    totals = _Totals(body, found)
    rows: list[Row] = []
    for at, row in enumerate(body):
        filled = [cell for cell in row.cells if cell]
        wordy = not any(re.search(r"\d", cell) for cell in filled)
        remark = (
            len(filled) == 1 and len(found) > 1 and re.search(r"^#|^\W+$|:( |$)|\w+ \w+ \w", filled[0][:200])
        )
        only_a_box = len(measures) > 1 and _is_unused(row, found, measures) and _has_only_boxes(row, found)
        if totals.include(row, rows, near_end=at >= used - _LAST_ROWS):
            reason = "a total"
        elif at == 0 and wordy and may_have_header and not table.header:
            reason = "a header"
        elif remark or at >= used or only_a_box or all(is_absent(row.cell(column)) for column in measures):
            reason = "no result"
        else:
            rows.append(row)
            continue
        skipped.append(Skipped(row.number, row.text, reason))
    return rows, sorted(skipped, key=lambda row: row.row)


def _is_unticked(cell: str) -> bool:
    return yes_or_no(cell) is False and cell.casefold() not in ("no", "n", "unfinished", "abandoned", "dnf")


def _is_unused(row: Row, found: Mapping[str, int], measures: Sequence[int]) -> bool:
    if row.cell(found.get("note")):
        return False
    cells = [row.cell(column) for column in measures]
    if all(is_absent(cell) or _is_unticked(cell) or re.fullmatch("[0:]+", cell) for cell in cells):
        return True
    # A typed “no” is a game that was given up, if the row says anything else about it.
    others = [row.cell(column) for role, column in found.items() if role != "finished"]
    return not any(others) and yes_or_no(row.cell(found.get("finished"))) is False


def _has_only_boxes(row: Row, found: Mapping[str, int]) -> bool:
    return not any(row.cell(c) for role, c in found.items() if not re.match("(un)?finished|win_", role))


class _Totals:
    """Knows a row of statistics by its label and by its figures, since Max may also be who played."""

    def __init__(self, body: Sequence[Row], found: Mapping[str, int]) -> None:
        self._found = found
        self._figures = [found[role] for role in ("length", "minutes", "score", "span") if role in found]
        self._prose = {c for role, c in found.items() if re.match("note|winners|players|name_", role)}
        self._body = body
        self._wordy: dict[int, bool] = {}

    def include(self, row: Row, games: Sequence[Row], near_end: bool) -> bool:
        labels = {c: cell for c, cell in enumerate(row.cells) if _is_label(cell)}
        first = next(c for c, cell in enumerate(row.cells) if cell)
        for column, label in labels.items():
            if column != self._found.get("note") and may_be_summary(label):
                if not self._holds_words(column) or (
                    column == first and is_summary(label) and column not in self._prose
                ):
                    return True
                if (
                    column == first
                    and near_end
                    and not self._is_whole(row, games)
                    and self._agree(row, games, _FIGURES)
                ):
                    return True
        if not near_end or len(games) < 2:
            return False
        if any(may_be_summary(label) and c not in self._prose for c, label in labels.items()):
            return self._agree(row, games, _FIGURES) > 0
        if first in labels and not any(_is_label(game.cell(first)) for game in games):
            return first not in self._prose and self._agree(row, games, _FIGURES) > 0
        # With no telling label, only figures that no game would have by chance.
        length = _number(row.cell(self._found.get("length")))
        if length and not length.is_integer():
            return self._agree(row, games, _NEW_FIGURES) > 0
        if first not in labels and first not in self._found.values():
            return False  # It has a game's number.
        sums = self._agree(row, games, (sum,))
        return sums > 1 or (sums > 0 and not self._is_whole(row, games) and len(games) > 2)

    def _holds_words(self, column: int) -> bool:
        if column not in self._wordy:
            cells = (row.cell(column) for row in self._body)
            self._wordy[column] = any(_is_label(cell) and not may_be_summary(cell) for cell in cells)
            # In a column of people, everyone may be called Max.
            self._wordy[column] |= column in self._prose and not any(
                _number(row.cell(column)) is not None for row in self._body
            )
        return self._wordy[column]

    def _is_whole(self, row: Row, games: Sequence[Row]) -> bool:
        """Whether the row fills every column that all the games do."""
        width = len(games[0].cells) if games else 0
        return all(row.cell(c) or not all(game.cell(c) for game in games) for c in range(width))

    def _agree(self, row: Row, games: Sequence[Row], kinds: Sequence[_Statistic]) -> int:
        """How many figures the row has, if all are one same statistic of the games above."""
        pairs = []
        for column in self._figures:
            above = [number for game in games if (number := _number(game.cell(column))) is not None]
            if (shown := _number(row.cell(column))) is not None and len(above) > 1:
                decimals = len(re.split("[.,]", row.cell(column) + ".")[1])
                pairs.append((shown, above, 0.51 * 10.0**-decimals))
        matched = any(
            all(abs(kind(above) - shown) <= slack for shown, above, slack in pairs) for kind in kinds
        )
        return len(pairs) if matched else 0


def _is_label(cell: str) -> bool:
    return bool(cell) and cell[0].isalpha() and not is_absent(cell) and (yes_or_no(cell) is None)


def _number(cell: str) -> float | None:
    try:
        return read_number(cell, "," if "," in cell else ".")
    except Unreadable:
        return None
