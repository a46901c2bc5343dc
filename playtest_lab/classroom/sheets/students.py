"""The rows of a class list as students, and the reason for each row that is not one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, shorten

from .names import EMAIL, given_first, is_team_name, split_address
from .reader import Spreadsheet
from .roster_titles import IDENTIFYING, TITLES, system_of
from .rows import Row, Skipped, words
from .titles import is_summary, may_be_summary
from .worksheet import find_worksheet

MAX_FIELD = 200

_NUMBER_IN_NAME = re.compile(r"^\d{5,20} | \(?\d{5,20}\)?$")
_NOBODY = "no name, id or e-mail address"
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+", re.IGNORECASE)
_ABSENT = {"-", "–", "—", "n/a", "#n/a", "null", "none", "#ref!", "#value!", "anonymous"}
_NO_GROUP = {"no group", "no groups", "default group", "not a member of any group", "unassigned"}
_STAFF = re.compile(
    r"teacher|instructor|professor|lecturer|assistant|\bta\b|observer|designer|manager|grader"
)
_GONE = {"dropped", "withdrawn", "withdrew", "unenrolled", "deleted"}
_NOT_PEOPLE = {"points possible", "points", "date", "max points", "due date"}


@dataclass(frozen=True)
class Student:
    """None means that the file does not say. `login` helps to find the student in a gradebook."""

    name: str
    id: str | None = None
    email: str | None = None
    group: str | None = None
    login: str | None = None


def list_students(
    table: Spreadsheet, columns: Mapping[str, int], warnings: list[str]
) -> tuple[list[tuple[Row, Student]], list[Skipped]]:
    """Each student with their row, repeats included, and the rows that are not students."""
    rows, skipped = table.body()
    titles = table.titles
    system = "Moodle" if find_worksheet(table) else system_of(titles)
    titled = TITLES.candidates(titles)
    listed = []
    heading = ""
    numbered = sum(bool(re.search(r"\d", split_address(row.cell(columns.get("name")))[0])) for row in rows)
    for row in rows:
        fields = {role: " ".join(row.cell(column).split()) for role, column in columns.items()}
        filled = [cell for cell in row.cells if cell]
        reason = _why_not_a_student(row, fields, system)
        after_total = bool(skipped) and skipped[-1].reason == "a total" and skipped[-1].row == row.number - 1
        if not reason and _is_statistic(filled, fields, after_total):
            reason = "a total"
        if len(filled) == 1 and "group" not in columns and is_team_name(filled[0]):
            heading, reason = " ".join(filled[0].split()).rstrip(" :"), "the group of the students below it"
        elif len(filled) == 1 and not reason and _is_note(filled[0], fields, numbered * 2 <= len(rows)):
            reason = "a heading or a note"
        if reason:
            skipped.append(Skipped(row.number, row.text, reason))
            continue
        _check_row(table, row, columns, titles)
        _check_not_shifted(table, row, titled)
        student = _student({"group": heading} | fields, system)
        if not student.name:
            skipped.append(Skipped(row.number, row.text, _NOBODY))
            continue
        if len(student.name) > MAX_FIELD:
            raise LabError(f"{table.place(row)} has a name longer than {MAX_FIELD} characters.")
        if (address := _given(fields.get("email", ""))) and not student.email:
            warnings.append(
                f"{table.place(row)}: {curly_quoted(address)} is not an address and was left out."
            )
        listed.append((row, student))
    return listed, skipped


def _why_not_a_student(row: Row, fields: dict[str, str], system: str | None) -> str | None:
    first = next(cell for cell in row.cells if cell)
    if not any(_given(fields.get(role, "")) for role in IDENTIFYING):
        return _NOBODY
    # Sum and Mean are also people's names.
    halves = [fields.get("first_name", ""), fields.get("last_name", "")]
    personal = (
        "@" in fields.get("email", "")
        or re.fullmatch(r"\S*\d{4}\S*", fields.get("id", ""))
        or all(half and not re.search(r"[\d:]", half) for half in halves)
    )
    labels = [first, *(fields[role] for role in ("name", "first_name", "last_name") if fields.get(role))]
    if any(words(label) in _NOT_PEOPLE for label in labels) and not personal:
        return "describes the assignments"
    if any(map(is_summary, labels)) and not personal:
        return "a total"
    name = words(fields.get("name") or f"{fields.get('last_name')} {fields.get('first_name')}")
    if name in ("student test", "test student") and not fields.get("id") and system == "Canvas":
        return "Canvas's test student"
    if fields.get("login", "").endswith("_previewuser"):
        return "Blackboard's preview user"
    if _STAFF.search(role := words(fields.get("role", ""))) and "student" not in role:
        return f"has the role {shorten(fields['role'], 40)}"
    if words(fields.get("status", "")) in _GONE:
        return f"has the status {shorten(fields['status'], 40)}"
    return None


def _is_statistic(filled: list[str], fields: dict[str, str], after_total: bool) -> bool:
    """Whether “Max” heads a row of figures, and is not a student."""
    keys = [fields[role] for role in ("id", "email", "login") if role in fields]
    figures = len(filled) > 1 and all(re.fullmatch(r"[-\d.,% ]+", cell) for cell in filled[1:])
    alone = " " not in filled[0] and may_be_summary(filled[0])
    return alone and figures and not any(keys) and (after_total or bool(keys))


def _is_note(text: str, fields: dict[str, str], digits_are_rare: bool) -> bool:
    """Whether a row's only cell is a title or a remark, and not someone's name."""
    if EMAIL.search(text):
        return False
    if text.endswith(":") or text.startswith("# ") or not re.search(r"\w", text):
        return True
    name = _NUMBER_IN_NAME.sub("", split_address(text)[0])
    return " " in name and bool(fields.get("id") or (digits_are_rare and re.search(r"[\d:]", name)))


def _check_row(table: Spreadsheet, row: Row, columns: Mapping[str, int], titles: Sequence[str]) -> None:
    for role, column in columns.items():
        cell, where = row.cell(column), f"{table.place(row)}, column {curly_quoted(titles[column])},"
        if role == "id" and _SCIENTIFIC.fullmatch(cell):
            raise LabError(
                f"{where} holds {shorten(cell, 40)}, an id rounded into scientific notation; "
                "export again without saving through Excel."
            )
        if table.source and "\n" in cell and table.delimiter in cell:
            raise LabError(f"{where} runs on into the next line; look for a stray quotation mark.")
        if len(cell) > MAX_FIELD and role != "group":
            raise LabError(f"{where} is longer than {MAX_FIELD} characters.")


def _check_not_shifted(table: Spreadsheet, row: Row, titled: Mapping[str, list[int]]) -> None:
    """A comma in a name with no quotes around it pushes the address or the id one column on."""
    if not table.header or len(row.cells) <= len(table.header.cells):
        return
    if any(
        role in titled and not any(re.search(sign, row.cell(column)) for column in titled[role])
        for role, sign in (("email", "@"), ("id", r"\d"))
    ):
        raise LabError(
            f"{table.place(row)} has more cells than the header; put quotes around a name's comma."
        )


def _given(cell: str) -> str:
    return "" if cell.casefold() in _ABSENT else cell


def _student(fields: dict[str, str], system: str | None) -> Student:
    name, address = split_address(fields.get("name", ""))
    name = "" if name.casefold() == "anonymous" else name
    if "id" not in fields and (beside := _NUMBER_IN_NAME.search(name)):
        name, fields["id"] = _NUMBER_IN_NAME.sub("", name).strip(" ,-–"), beside[0].strip(" ()")
    # Moodle's full name is already in the order that the site chose.
    name = name if system == "Moodle" else given_first(name)
    name = name or " ".join(filter(None, (fields.get("first_name"), fields.get("last_name"))))
    number, login = (_given(fields.get(role, "")).lstrip("#'") for role in ("id", "login"))
    number = re.sub(r"^(\d+)[.,]0+$", r"\1", number)
    written = EMAIL.search(fields.get("email", "")) or EMAIL.fullmatch(login)
    email = (written[0] if written else address).lower()
    group = _given(fields.get("group", ""))
    group = "" if words(group) in _NO_GROUP else group
    return Student(
        name or email or login or number, number or None, email or None, group or None, login or None
    )
