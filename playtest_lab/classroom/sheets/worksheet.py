"""Moodle's grading worksheet, known by its shape, since its titles are in the site's language."""

import re
from dataclasses import dataclass

from .reader import SAMPLE_ROWS, Spreadsheet
from .rows import words

_PARTICIPANT = re.compile(r"(\D{2,30}?) ?\d{1,10}")
_MAXIMUM = re.compile(r"\d{1,5}[.,]\d{2,5}")


@dataclass(frozen=True)
class Worksheet:
    """Its columns. One that is graded on a scale has no `maximum`."""

    grade: int
    maximum: int | None
    can_change: int | None


def find_worksheet(table: Spreadsheet) -> Worksheet | None:
    """Every row starts with “Participant 12”, and has a grade, one same maximum, and then a yes or no."""
    titles = [words(title) for title in table.titles]
    if "identifier" in titles and "grade" in titles:
        maximum, can_change = (
            titles.index(title) if title in titles else None
            for title in ("maximum grade", "grade can be changed")
        )
        return Worksheet(titles.index("grade"), maximum, can_change)
    firsts = [row.cell(0) for row in table.rows[:SAMPLE_ROWS] if len(row.cells) > 2]
    labels = {found[1] if (found := _PARTICIPANT.fullmatch(cell)) else "" for cell in firsts}
    if not table.header or len(labels) != 1 or "" in labels:
        return None
    for column in range(2, len(titles) - 1):
        maxima, answers = set(table.values(column)), set(table.values(column + 1))
        is_maximum = len(maxima) == 1 and _MAXIMUM.fullmatch(min(maxima))
        if is_maximum and 1 <= len(answers) <= 2 and not re.search(r"\d", "".join(answers)):
            return Worksheet(column - 1, column, column + 1)
    return None
