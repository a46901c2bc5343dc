"""A class list from a learning system, a spreadsheet or pasted text."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, shorten

from .reader import Corrections, Spreadsheet, read_spreadsheet
from .roster_columns import IDENTIFYING, ROLES, as_list, by_content, by_titles
from .rows import Row, Skipped, words
from .students import MAX_FIELD, Student, list_students

__all__ = ["ROLES", "Roster", "Student", "read_roster", "roster_header"]

MAX_STUDENTS = 5_000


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
    if not found.keys() & IDENTIFYING:
        raise LabError("No column holds names, ids or e-mail addresses; title one “Name” or choose it.")
    warnings = list(table.warnings)
    if len(table.titles) > 1 and not columns and not (table.header and by_titles(table.header.cells)):
        titles = f" under “{table.header.text}”" if table.header else ""
        warnings.append(f"No titles were recognised, so the columns{titles} are a guess; check them.")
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
) -> Spreadsheet:
    table = read_spreadsheet(data, by_titles, encoding=encoding, sheet=sheet, header_row=header_row)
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


def _detect(table: Spreadsheet) -> dict[str, int]:
    found = by_titles(table.header.cells, table.rows) if table.header else {}
    if found.keys() & {"name", "first_name", "last_name"}:
        return found
    guessed = {role: c for role, c in by_content(table.rows).items() if c not in found.values()}
    return {role: c for role, c in guessed.items() if not found or role == "name"} | found


def _without_repeats(
    table: Spreadsheet, listed: list[tuple[Row, Student]], skipped: list[Skipped]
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
        aside = f" ({curly_quoted(everyone[0])} holds everyone)" if everyone else ""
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
