"""A class list from a learning system, a spreadsheet or pasted text."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from playtest_engine.errors import LabError

from .names import EMAIL, given_first, split_address
from .reader import Corrections, Table, read_table
from .roster_columns import ROLES, as_list, by_content, by_titles, system_of
from .rows import Row, Skipped, shorten, words
from .titles import is_summary

MAX_STUDENTS = 5_000
MAX_FIELD = 200

_SCIENTIFIC = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+", re.IGNORECASE)
_ABSENT = {"-", "–", "—", "n/a", "#n/a", "null", "none", "#ref!", "#value!"}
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


@dataclass(frozen=True)
class Roster:
    """Exactly what would be saved. `columns` gives each role found its index in `header`."""

    students: list[Student]
    warnings: list[str]
    skipped: list[Skipped]
    header: tuple[str, ...]
    columns: dict[str, int]
    group_choices: tuple[str, ...] = ()  # Filled when students are listed in several groups each.
    sheets: tuple[str, ...] = ()


def read_roster(
    data: bytes | str,
    columns: Corrections | None = None,
    *,
    teams: Collection[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Roster:
    """Read a roster. `columns` corrects any of ROLES, and `teams` picks among `group_choices`."""
    table = _roster_table(data, encoding, sheet, header_row)
    found = table.correct(_detect(table), columns, ROLES)
    if columns and columns.get("name") is not None:
        found = {role: c for role, c in found.items() if role in columns or not role.endswith("_name")}
    elif columns and {"first_name", "last_name"} <= found.keys():
        found.pop("name", None)
    if not found.keys() & {"name", "first_name", "last_name", "email", "id", "login"}:
        raise LabError("No column holds names, ids or e-mail addresses; title one “Name” or choose it.")
    warnings = list(table.warnings)
    if len(table.titles) > 1 and not columns and not (table.header and by_titles(table.header.cells)):
        warnings.append("No column titles were recognised, so the columns are a guess; check them.")
    listed, skipped = list_students(table, found, warnings)
    students = _without_repeats(table, listed, skipped)
    if not students:
        raise LabError("The list has no students in it.")
    if len(students) > MAX_STUDENTS:
        raise LabError(f"The list has more than {MAX_STUDENTS:,} students, which is the limit.")
    choices: tuple[str, ...] = ()
    if "group" in found and words(table.titles[found["group"]]) in ("groups", "groupes", "gruppen", "grupos"):
        students, choices = _one_group_each(students, teams, warnings)
    warnings += _doubts(students)
    skipped.sort(key=lambda row: row.row)
    return Roster(students, warnings, skipped, table.titles, found, choices, table.sheets)


def roster_header(
    data: bytes | str, *, encoding: str | None = None, sheet: str | None = None, header_row: int | None = None
) -> tuple[tuple[str, ...], dict[str, int]]:
    """The titles and the columns found, for offering corrections when `read_roster` refuses the rows."""
    table = _roster_table(data, encoding, sheet, header_row)
    return table.titles, _detect(table)


def _roster_table(
    data: bytes | str, encoding: str | None, sheet: str | None, header_row: int | None
) -> Table:
    table = read_table(data, by_titles, encoding=encoding, sheet=sheet, header_row=header_row)
    if table.header:
        return table
    table = as_list(table)
    if header_row is None and len(table.rows) > 2:
        # A first row with words where the others have addresses or ids is a header in unknown words.
        first, *rest = table.rows
        keys = [first.cell(c) for role, c in by_content(rest).items() if role in ("id", "email")]
        if keys and all(key and not re.search(r"[\d@]", key) for key in keys):
            return replace(table, header=first, rows=rest)
    return table


def _detect(table: Table) -> dict[str, int]:
    found = by_titles(table.header.cells, table.rows) if table.header else {}
    if found.keys() & {"name", "first_name", "last_name"}:
        return found
    guessed = {role: c for role, c in by_content(table.rows).items() if c not in found.values()}
    return {role: c for role, c in guessed.items() if not found or role == "name"} | found


def list_students(
    table: Table, columns: Mapping[str, int], warnings: list[str]
) -> tuple[list[tuple[Row, Student]], list[Skipped]]:
    """Each student with their row, repeats included, and the rows that are not students."""
    rows, skipped = table.body()
    titles = table.titles
    system = system_of(titles)
    listed = []
    for row in rows:
        fields = {role: " ".join(row.cell(column).split()) for role, column in columns.items()}
        if reason := _why_not_a_student(table, row, fields, system):
            skipped.append(Skipped(row.number, row.text, reason))
            continue
        _check_row(table, row, columns, titles)
        student = _student(fields, system)
        if (address := _given(fields.get("email", ""))) and not student.email:
            warnings.append(f"{table.place(row)}: “{shorten(address)}” is not an address and was left out.")
        listed.append((row, student))
    return listed, skipped


def _why_not_a_student(table: Table, row: Row, fields: dict[str, str], system: str | None) -> str | None:
    first = next(cell for cell in row.cells if cell)
    keyed = any(
        re.search(r"[\d@]", fields.get(role, "")) and fields[role] != first for role in ("id", "email")
    )
    if not any(
        _given(fields.get(role, "")) for role in ("name", "first_name", "last_name", "id", "email", "login")
    ):
        return "no name, id or e-mail address"
    if words(first) in _NOT_PEOPLE and not keyed:
        return "describes the assignments"
    if is_summary(first) and not (keyed and "@" in fields.get("email", "")):
        return "a total"
    name = words(fields.get("name") or f"{fields.get('last_name')} {fields.get('first_name')}")
    if name in ("student test", "test student") and not fields.get("id") and system == "Canvas":
        return "Canvas's test student"
    if fields.get("login", "").endswith("_previewuser"):
        return "Blackboard's preview user"
    if _STAFF.search(role := words(fields.get("role", ""))) and "student" not in role:
        return f"has the role {shorten(fields['role'])}"
    if words(fields.get("status", "")) in _GONE:
        return f"has the status {shorten(fields['status'])}"
    alone = sum(map(bool, row.cells)) == 1 and not EMAIL.search(first)
    if alone and (first.endswith(":") or first.startswith("# ") or not re.search(r"\w", first)):
        return "a heading or a note"
    if alone and len(fields) > 1 and " " in first and (re.search(r"[\d:]", first) or fields.get("id")):
        return "a heading or a note"
    return None


def _check_row(table: Table, row: Row, columns: Mapping[str, int], titles: Sequence[str]) -> None:
    for role, column in columns.items():
        cell, where = row.cell(column), f"{table.place(row)}, column “{shorten(titles[column])}”,"
        if role == "id" and _SCIENTIFIC.fullmatch(cell):
            raise LabError(
                f"{where} holds {shorten(cell)}, an id rounded into scientific notation; "
                "export again without saving through Excel."
            )
        if table.source and "\n" in cell and table.delimiter in cell:
            raise LabError(f"{where} runs on into the next line; look for a stray quotation mark.")
        if len(cell) > MAX_FIELD and role != "group":
            raise LabError(f"{where} is longer than {MAX_FIELD} characters.")
    shifted = not EMAIL.search(row.cell(columns.get("email"))) and "email" in columns
    if table.header and shifted and len(row.cells) > len(table.header.cells):
        raise LabError(
            f"{table.place(row)} has more cells than the header; put quotes around a name's comma."
        )


def _given(cell: str) -> str:
    return "" if cell.casefold() in _ABSENT else cell


def _student(fields: dict[str, str], system: str | None) -> Student:
    name, address = split_address(fields.get("name", ""))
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


def _without_repeats(
    table: Table, listed: list[tuple[Row, Student]], skipped: list[Skipped]
) -> list[Student]:
    # Whoever answers a form twice means the later answer.
    is_form = bool({"timestamp", "completion time"} & set(map(words, table.titles)))
    seen: dict[tuple[str, str], tuple[Row, Student]] = {}
    kept = []
    for row, student in reversed(listed) if is_form else listed:
        keys = [(what, key.casefold()) for what, key in (("id", student.id), ("email", student.email)) if key]
        if (shared := next((key for key in keys if key in seen), None)) is None:
            seen |= dict.fromkeys(keys, (row, student))
            kept.append(student)
            continue
        other_row, other = seen[shared]
        differing = [
            what
            for what, ours, theirs in (
                ("emails", student.email, other.email),
                ("ids", student.id, other.id),
                ("names", student.name, other.name),
            )
            if ours and words(ours) != words(theirs or "")
        ]
        if differing and not (is_form and student.email and student.email == other.email):
            first, second = sorted((row.number, other_row.number))
            raise LabError(
                f"The {shared[0]} {getattr(student, shared[0])} is on {table.unit}s {first} and {second}, "
                f"but the {differing[0]} differ; correct one of them."
            )
        skipped.append(Skipped(row.number, row.text, f"the same student as {table.unit} {other_row.number}"))
    return kept[::-1] if is_form else kept


def _one_group_each(
    students: list[Student], teams: Collection[str] | None, warnings: list[str]
) -> tuple[list[Student], tuple[str, ...]]:
    """Moodle lists all of a student's groups in one cell. A team is smaller than a section."""
    lists = [[name.strip() for name in (s.group or "").split(",") if name.strip()] for s in students]
    if all(len(names) < 2 for names in lists):
        return students, ()
    sizes = Counter(name for names in lists for name in names)
    everyone = [name for name, size in sizes.items() if size == len(students)]
    if teams is None:
        teams = sizes.keys() - everyone
        aside = f" (“{shorten(everyone[0])}” holds everyone)" if everyone else ""
        warnings.append(
            "The Groups column lists several groups per student, so each was put in their smallest; "
            f"choose which groups are the teams if that is wrong{aside}."
        )
    chosen = [min((n for n in names if n in teams), key=sizes.__getitem__, default=None) for names in lists]
    return [replace(s, group=group) for s, group in zip(students, chosen, strict=True)], tuple(sorted(sizes))


def _doubts(students: list[Student]) -> list[str]:
    doubts = []
    if any(len(student.group or "") > MAX_FIELD for student in students):
        raise LabError(f"A group's name is longer than {MAX_FIELD} characters.")
    unkeyed = [student for student in students if not student.id and not student.email]
    for name, count in Counter(student.name for student in unkeyed).items():
        if count > 1:
            doubts.append(f"{count} students are called {name} and nothing tells them apart; all are kept.")
    if unkeyed and (len(unkeyed) < len(students) or unkeyed[0].login):
        names = shorten(", ".join(student.name for student in unkeyed), 120)
        doubts.append(f"No id or e-mail address is given for {names}; a username can be chosen as the id.")
    ids = [student.id for student in students if student.id and student.id.isdigit()]
    lengths = set(map(len, ids))
    if len(lengths) > 1 and max(lengths) > 4 and not any(number.startswith("0") for number in ids):
        doubts.append("The ids differ in length, so a spreadsheet may have dropped their leading zeros.")
    return doubts
