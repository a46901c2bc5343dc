"""A class list from a learning system, a spreadsheet or pasted text."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, shorten

from .layout import Layout
from .pasted_lists import as_list
from .reader import Corrections, read_spreadsheet
from .repeats import one_spelling_per_group, without_repeats
from .roster_columns import ROLES, chosen_columns, roster_columns, with_unknown_header
from .roster_titles import by_titles
from .rows import Skipped, words
from .students import MAX_FIELD, Student, list_students

__all__ = ["ROLES", "Roster", "Student", "read_roster", "roster_layout"]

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
    layout = chosen_columns(
        roster_layout(data, encoding=encoding, sheet=sheet, header_row=header_row), columns
    )
    table, found = layout.table, layout.columns
    warnings = [*table.warnings, *layout.doubts()]
    listed, skipped = list_students(table, found, warnings)
    students = without_repeats(table, listed, skipped, warnings)
    if not students:
        raise LabError("The list has no students in it.")
    if len(students) > MAX_STUDENTS:
        raise LabError(f"The list has more than {MAX_STUDENTS:,} students, which is the limit.")
    choices: tuple[str, ...] = ()
    if "group" in found and words(table.titles[found["group"]]) in ("groups", "groupes", "gruppen", "grupos"):
        students, choices = _one_group_each(students, teams, warnings)
    students = one_spelling_per_group(students, warnings)
    warnings += _doubts(students)
    skipped.sort(key=lambda row: row.row)
    return Roster(students, warnings, skipped, table.titles, found, choices, table.sheets)


def roster_layout(
    data: bytes | str, *, encoding: str | None = None, sheet: str | None = None, header_row: int | None = None
) -> Layout:
    """What each column seems to hold, also when `read_roster` refuses the rows."""
    table = read_spreadsheet(data, by_titles, encoding=encoding, sheet=sheet, header_row=header_row)
    if not table.header:
        table = as_list(table)
    return roster_columns(with_unknown_header(table) if header_row is None else table)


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
