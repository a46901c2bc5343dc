"""Where each learning system keeps grades in the file that it hands out."""

import re
from dataclasses import dataclass

from playtest_engine.wording import curly_quoted

from .reader import Spreadsheet
from .roster_columns import by_titles
from .rows import Row, words
from .values import Unreadable, read_number

# Canvas's importer discards any column whose title contains one of these, in this case.
_CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_GRADE_TITLE = {
    "Canvas": re.compile(r".*\(\d+\)"),
    "Moodle": re.compile(r"Grade|(?!.*\btotal \(Real\)).*\(Real\)", re.IGNORECASE),
    "Blackboard": re.compile(r"(?!(Weighted Total|Total|Overall Grade) \[).*\|\d+", re.IGNORECASE),
    "Brightspace": re.compile(r".* Points Grade( <.*>)?", re.IGNORECASE),
}
_MAXIMUM_IN_TITLE = re.compile(r"(?:\[Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)", re.IGNORECASE)
_FEEDBACK_TITLES = ("feedback comments", "feedback to learner")


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    out_of: float | None
    warning: str = ""


def grade_columns(table: Spreadsheet, system: str | None) -> list[GradeColumn]:
    """The columns that may take grades. Those that identify a student never do."""
    titles = table.titles
    identity = set(by_titles(titles, table.rows).values())
    columns = []
    for index, title in enumerate(titles):
        if index in identity or (system is None and by_titles([title])):
            continue
        if system is None or _GRADE_TITLE[system].fullmatch(title[:500]):
            if system == "Canvas" and "read only" in _stated_maximum(table, index, title):
                continue
            maximum = _maximum(_stated_maximum(table, index, title))
            columns.append(GradeColumn(index, title, maximum, title_warning(system, title)))
    return columns


def title_warning(system: str | None, title: str) -> str:
    if system == "Blackboard" and re.search(r" (Percentage|Letter|Complete/Incomplete)\]", title):
        return (
            f"The column {curly_quoted(title)} does not show points; set it to Score and download it again."
        )
    if system == "Canvas" and (total := _CANVAS_TOTAL.search(title)):
        return (
            f"Canvas will silently drop the column {curly_quoted(title)}, because “{total[0]}” is the "
            "title of one of its totals; rename the assignment before you upload."
        )
    return ""


def points_possible_row(table: Spreadsheet) -> Row | None:
    return next((row for row in table.rows[:5] if words(row.cell(0)) == "points possible"), None)


def new_column(table: Spreadsheet, system: str | None, title: str) -> tuple[int, str]:
    """Where a new grade column goes, and its title as the system wants it."""
    titles = table.titles
    if system == "Brightspace":
        end = next((n for n, t in enumerate(titles) if words(t) == "end of line indicator"), len(titles))
        return end, f"{title.removesuffix(' Points Grade')} Points Grade"
    totals = [n for n, t in enumerate(titles) if system == "Canvas" and _CANVAS_TOTAL.search(t)]
    return (totals[0] if totals else len(titles)), title


def feedback_column(table: Spreadsheet, grades: int) -> int | None:
    """The comments that belong to a grade column: the next, unless other grades come between."""
    for index, title in enumerate(table.titles[grades + 1 :], grades + 1):
        if words(title) in _FEEDBACK_TITLES:
            return index
        if _GRADE_TITLE["Blackboard"].fullmatch(title[:500]):
            break
    return None


def _stated_maximum(table: Spreadsheet, index: int, title: str) -> str:
    if found := _MAXIMUM_IN_TITLE.search(title):
        return found[1]
    if row := points_possible_row(table):
        return row.cell(index)
    if words(title) == "grade" and table.header and table.rows:
        beside = [n for n, cell in enumerate(table.header.cells) if words(cell) == "maximum grade"]
        return table.rows[0].cell(beside[0]) if beside else ""
    return ""


def _maximum(cell: str) -> float | None:
    try:
        return read_number(cell, ".") or None
    except Unreadable:
        return None
