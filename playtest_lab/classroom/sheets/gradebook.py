"""Filling in an instructor's own gradebook file. Only the cells that get a grade or a comment change."""

import html
import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from playtest_engine.errors import LabError
from playtest_engine.text_files import TextFile
from playtest_engine.wording import curly_quoted

from .delimited import WrittenRow
from .gradebook_columns import (
    GradeColumn,
    feedback_column,
    grade_columns,
    new_column,
    points_possible_row,
    shows_points,
    title_warning,
)
from .gradebook_rows import match_students, near_matches
from .layout import Layout
from .reader import Corrections, Spreadsheet, read_spreadsheet
from .roster_columns import chosen_columns, roster_columns, with_unknown_header
from .roster_titles import by_titles, system_of
from .rows import Row, tidy, words
from .students import Student, list_students
from .values import decimal_mark, yes_or_no
from .worksheet import find_worksheet
from .writer import inert

_EXCUSED = ("ex", "excused", "exempt")
_NOT_ASSIGNED = (
    "Canvas drops a grade written over N/A. Assign the work to these students there, and download it again"
)


@dataclass(frozen=True)
class Grade:
    """With no points, the student's cell is left as it is."""

    student: Student
    points: float | None
    feedback: str = ""


@dataclass(frozen=True)
class Gradebook:
    system: str | None  # Canvas, Moodle, Blackboard or Brightspace.
    columns: list[GradeColumn]
    students: list[Student]
    can_add_column: bool
    states_new_maximum: bool  # Whether a new column's maximum can be written in the file.
    warnings: list[str]


@dataclass(frozen=True)
class FilledGradebook:
    """`data` is to be saved under the name that the file came with."""

    data: bytes
    filled: int
    unmatched: list[Student]  # Graded, but not found in the file.
    ungraded: list[Student]  # In the file, and left as they were.
    warnings: list[str]
    alike: list[tuple[Student, Student]]  # A graded student, and one in the file with nearly that name.


def gradebook_layout(data: bytes, *, encoding: str | None = None, header_row: int | None = None) -> Layout:
    """Which columns seem to say who each row is."""
    table = read_spreadsheet(data, by_titles, encoding=encoding, header_row=header_row)
    if table.source is None:
        raise LabError("Only a text gradebook can be filled in; download it as CSV and do not save it again.")
    if (table := with_unknown_header(table)).header is None:
        raise LabError("The file has no column of names, ids or e-mail addresses, so it is no gradebook.")
    return roster_columns(table)


def inspect_gradebook(
    data: bytes,
    *,
    columns: Corrections | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
) -> Gradebook:
    """Which system wrote the file, and which of its columns can take grades."""
    return _open(gradebook_layout(data, encoding=encoding, header_row=header_row), columns)[0]


def fill_gradebook(
    data: bytes,
    grades: Sequence[Grade],
    column: int | str | None = None,
    *,
    new_title: str | None = None,
    out_of: float | None = None,
    maximum: float | None = None,
    same: Collection[tuple[Student, Student]] = (),
    columns: Corrections | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
) -> FilledGradebook:
    """Put grades in `column` (an index or a title; needless if there is only one) or a new one.

    Points that are `out_of` a total are scaled to the column's maximum, so `maximum` must give that where the
    file does not. `same` are the pairs of `alike` that someone has confirmed.
    """
    book, table, source, rows = _open(
        gradebook_layout(data, encoding=encoding, header_row=header_row), columns
    )
    numbers = [grade.points for grade in grades if grade.points is not None]
    if not all(map(math.isfinite, numbers)) or not all(
        top is None or 0 < top < math.inf for top in (out_of, maximum)
    ):
        raise LabError("Every grade must be a number, out of a maximum above zero.")
    edit = _Edit(table, source)
    if new_title is None:
        target = _existing_column(book, table, column)
    else:
        target = _added_column(book, table, edit, tidy(new_title), out_of)
    target = _with_scale(target, maximum, out_of)
    warnings = [*book.warnings, *filter(None, [target.warning])]
    scale = target.out_of / out_of if target.out_of and out_of else 1
    if scale != 1:
        warnings.append(f"Grades out of {out_of:g} were scaled to the column's {target.out_of:g} points.")
    comments = feedback_column(table, target.index) if new_title is None else None
    locks = worksheet.can_change if (worksheet := find_worksheet(table)) else None
    ours = [grade.student for grade in grades]
    matches = match_students(ours, book.students)
    alike = []
    for index, at in near_matches(ours, book.students, matches).items():
        if grades[index].points is not None:
            alike.append((ours[index], book.students[at]))
            if alike[-1] in same:
                matches[index] = (at, "confirmed")
    notes: dict[str, list[Student]] = {}
    filled, unmatched = set(), []
    for index, grade in enumerate(grades):
        if grade.points is None:
            continue
        if index not in matches:
            unmatched.append(grade.student)
            continue
        at, key = matches[index]
        row, points = rows[at], round(grade.points * scale, 2)
        old = row.cell(target.index) if new_title is None else ""
        if old.casefold() in _EXCUSED or yes_or_no(row.cell(locks)) is False:
            notes.setdefault("Excused or locked in the file, and left so", []).append(grade.student)
            continue
        if book.system == "Canvas" and old.casefold() == "n/a":
            notes.setdefault(_NOT_ASSIGNED, []).append(grade.student)
            continue
        edit.row(row).put(target.index, edit.number(points))
        if comments is not None and grade.feedback:
            edit.row(row).put(comments, edit.comment(grade.feedback))
        filled.add(at)
        for applies, note in (
            (key == "name", "Matched by name alone, so check"),
            (re.search(r"\d", old) and not _same(old, points), "An earlier grade was replaced for"),
            (not 0 <= points <= (target.out_of or math.inf), "Outside the column's range, so may be refused"),
        ):
            if applies:
                notes.setdefault(note, []).append(grade.student)
    if unmatched:
        notes["Not found in the file, or not told apart from a namesake"] = unmatched
    warnings += [f"{note}: {', '.join(s.name for s in who)}." for note, who in notes.items()]
    if comments is None and any(grade.feedback for grade in grades):
        warnings.append("The file has no column for comments, so only the points were filled in.")
    ungraded = [student for at, student in enumerate(book.students) if at not in filled]
    return FilledGradebook(edit.result(), len(filled), unmatched, ungraded, warnings, alike)


def _open(layout: Layout, columns: Corrections | None) -> tuple[Gradebook, Spreadsheet, TextFile, list[Row]]:
    layout = chosen_columns(layout, columns)
    table, worksheet = layout.table, find_worksheet(layout.table)
    assert table.source
    system = "Moodle" if worksheet else system_of(table.titles)
    listed, _ = list_students(table, layout.columns, [])
    if not listed:
        raise LabError("The gradebook has no students in it.")
    if worksheet and "scale" in map(words, table.titles):
        raise LabError("This Moodle assignment is graded on a scale; set it to points and download it again.")
    warnings = [*table.warnings, *layout.doubts()]
    if system is None:
        warnings.append("The file was not recognised as Canvas's, Moodle's, Blackboard's or Brightspace's.")
    book = Gradebook(
        system,
        grade_columns(layout, system),
        [s for _, s in listed],
        not worksheet,
        points_possible_row(table) is not None,
        warnings,
    )
    return book, table, table.source, [row for row, _ in listed]


def _with_scale(column: GradeColumn, maximum: float | None, out_of: float | None) -> GradeColumn:
    title = curly_quoted(column.title)
    if not shows_points(column):
        raise LabError(f"The column {title} does not show points; set it to Score and download it again.")
    if out_of and not (column.out_of or maximum):
        raise LabError(f"The file does not give the maximum of {title}; say what the column is out of.")
    return replace(column, out_of=column.out_of or maximum)


def _existing_column(book: Gradebook, table: Spreadsheet, choice: int | str | None) -> GradeColumn:
    if choice is None:
        if len(book.columns) != 1:
            raise LabError(f"The file has {len(book.columns)} grade columns; choose one, or add a new one.")
        return book.columns[0]
    index = table.column(choice)
    for column in book.columns:
        if column.index == index:
            return column
    raise LabError(f"The column {curly_quoted(table.titles[index])} does not take grades; choose another.")


def _added_column(
    book: Gradebook, table: Spreadsheet, edit: "_Edit", title: str, out_of: float | None
) -> GradeColumn:
    if not book.can_add_column:
        raise LabError("A Moodle grading worksheet belongs to one assignment; fill in its Grade column.")
    index, full_title = new_column(table, book.system, " ".join(title.split()))
    if not title or words(full_title) in (words(old.partition(" <")[0]) for old in table.titles):
        raise LabError("A new column needs a title that the file does not have yet.")
    maximum = points_possible_row(table)
    for row in table.rows:
        edit.row(row).insert(index, edit.number(out_of) if row is maximum and out_of else "")
    if table.header:
        edit.row(table.header).insert(index, inert(full_title, table.delimiter))
    warning = title_warning(book.system, full_title)
    if book.system == "Blackboard":
        warning = "Blackboard makes a new column a text column worth 0 points; edit it after the upload."
    return GradeColumn(index, full_title, out_of if maximum else None, warning)


def _same(cell: str, points: float) -> bool:
    try:
        return float(cell.replace(",", ".")) == points
    except ValueError:
        return False


class _Edit:
    """Changes to some rows of a file, spliced into its own text."""

    def __init__(self, table: Spreadsheet, source: TextFile) -> None:
        self._source, self._delimiter = source, table.delimiter
        self._rows: dict[tuple[int, int], WrittenRow] = {}
        shown = decimal_mark(cell for row in table.rows[:50] for cell in row.cells)
        self._decimal = shown or ("," if table.delimiter == ";" else ".")

    def row(self, row: Row) -> WrittenRow:
        if row.span not in self._rows:
            self._rows[row.span] = WrittenRow(self._source.text[slice(*row.span)], self._delimiter)
        return self._rows[row.span]

    def number(self, value: float) -> str:
        return f"{value + 0.0:.2f}".rstrip("0").rstrip(".").replace(".", self._decimal)

    def comment(self, text: str) -> str:
        """Moodle and Blackboard show comments as HTML, which can also spell what the encoding cannot."""
        markup = html.escape(tidy(text), quote=False).replace("\n", "<br>")
        encoding = self._source.encoding
        return inert(markup.encode(encoding, "xmlcharrefreplace").decode(encoding), self._delimiter)

    def result(self) -> bytes:
        text, pieces, at = self._source.text, [], 0
        for (start, end), row in sorted(self._rows.items()):
            pieces += [text[at:start], str(row)]
            at = end
        try:
            return ("".join(pieces) + text[at:]).encode(self._source.encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise LabError(f"The file's encoding has no “{letter}”; leave it out of the title.") from None
