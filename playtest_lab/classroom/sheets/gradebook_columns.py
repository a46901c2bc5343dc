"""Where each learning system keeps grades in the file that it hands out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from playtest_engine.wording import curly_quoted

from .layout import Layout, mostly
from .reader import Spreadsheet
from .roster_titles import by_titles
from .rows import Row, words
from .values import Unreadable, is_absent, read_number
from .worksheet import find_worksheet

# Canvas's importer discards any column whose title contains one of these, in this case.
_CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_GRADE_TITLE = {
    "Canvas": re.compile(r".*\(\d+\)"),
    "Moodle": re.compile(r"(?!.*\btotal \(Real\)).*\(Real\)", re.IGNORECASE),
    "Blackboard": re.compile(r"(?!(Weighted Total|Total|Overall Grade) \[).*\|\d+", re.IGNORECASE),
    "Brightspace": re.compile(r".* Points Grade( <.*>)?", re.IGNORECASE),
}
_MAXIMUM_IN_TITLE = re.compile(
    r"(?:\[Total Pts: (?:up to )?|MaxPoints:|\bout of |\bmax\.?:? ?|[ (]/ ?)(\d[\d.,]*)"
    r"|\((\d[\d.,]*) ?(?:pts|points)\)",
    re.IGNORECASE,
)
_NOT_POINTS = re.compile(r" (Percentage|Letter|Complete/Incomplete)\]")
_FEEDBACK_TITLES = ("feedback comments", "feedback to learner")
_FEEDBACK_WORD = re.compile(r"feedback|[ck]omm?enta|retroaliment|retroaction")
_MAXIMUM_ROWS = ("points possible", "points", "max points")
_OTHER_TITLES = re.compile(r"notes|last downloaded .*|.* id|(grading|feedback) .*|.*\btotal\b.*")


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    out_of: float | None
    warning: str = ""


def grade_columns(layout: Layout, system: str | None) -> list[GradeColumn]:
    """The columns that may take grades. Those that identify a student never do."""
    table, titles = layout.table, layout.table.titles
    if worksheet := find_worksheet(table):
        maxima = table.values(worksheet.maximum) if worksheet.maximum is not None else []
        return [GradeColumn(worksheet.grade, titles[worksheet.grade], _maximum("".join(maxima[:1])))]
    columns: list[GradeColumn] = []
    for index, title in enumerate(titles):
        stated = _stated_maximum(table, index, title)
        if not layout.is_free(index) or "read only" in stated.casefold():
            continue
        if (system and _GRADE_TITLE[system].fullmatch(title[:500])) or (
            _may_be_added_by_hand(titles, index, system, bool(columns)) and _holds_grades(table, index)
        ):
            columns.append(GradeColumn(index, title, _maximum(stated), title_warning(system, title)))
    return columns


def _may_be_added_by_hand(titles: Sequence[str], index: int, system: str | None, after_grades: bool) -> bool:
    title = titles[index]
    if by_titles([title]) or _FEEDBACK_WORD.search(words(title)):
        return False
    if system is None:
        return True
    if _OTHER_TITLES.fullmatch(words(title)) or title == f"Column {index + 1}":
        return False
    if system == "Canvas":
        return words(title) not in ("section", "id", "root account") and not _CANVAS_TOTAL.search(
            title.title()
        )
    # Brightspace imports only the titles that it would write itself.
    return system != "Brightspace" and after_grades and not re.search(r"[)\]]$|\|\d+$", title)


def _holds_grades(table: Spreadsheet, index: int) -> bool:
    values = [value for value in table.values(index) if not is_absent(value)]
    return not values or mostly(values, lambda cell: len(cell) <= 3 or re.fullmatch(r"[-\d.,% ]+", cell))


def shows_points(column: GradeColumn) -> bool:
    """Blackboard reads an upload in the way that the column is shown."""
    return not _NOT_POINTS.search(column.title)


def title_warning(system: str | None, title: str) -> str:
    if system == "Canvas" and (total := _CANVAS_TOTAL.search(title)):
        return (
            f"Canvas will silently drop the column {curly_quoted(title)}, because “{total[0]}” is the "
            "title of one of its totals; rename the assignment before you upload."
        )
    return ""


def points_possible_row(table: Spreadsheet) -> Row | None:
    return next((row for row in table.rows[:5] if words(row.text.split(",")[0]) in _MAXIMUM_ROWS), None)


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
    is_worksheet = find_worksheet(table) is not None
    item = table.titles[grades].rpartition(" (")[0]
    for index, title in enumerate(table.titles[grades + 1 :], grades + 1):
        # Moodle's gradebook has “Lab 1 (Real)” and “Lab 1 (Feedback)”.
        of_item, _, kind = title.rpartition(" (")
        about = title if is_worksheet else kind if item and of_item == item else ""
        if words(title) in _FEEDBACK_TITLES or _FEEDBACK_WORD.search(words(about)):
            return index
        if _GRADE_TITLE["Blackboard"].fullmatch(title[:500]):
            break
    return None


def _stated_maximum(table: Spreadsheet, index: int, title: str) -> str:
    if (row := points_possible_row(table)) and row.cell(index):
        return row.cell(index)
    found = _MAXIMUM_IN_TITLE.search(title)
    return (found[1] or found[2]) if found else ""


def _maximum(cell: str) -> float | None:
    try:
        return max(0, read_number(cell, ".")) or None
    except Unreadable:
        return None
