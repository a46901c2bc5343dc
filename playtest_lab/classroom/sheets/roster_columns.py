"""Which column of a class list holds what."""

import re
from collections.abc import Callable
from dataclasses import replace

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted

from .layout import Layout, mostly
from .names import EMAIL, is_team_name, name_key
from .pasted_lists import by_content
from .reader import Corrections, Spreadsheet
from .roster_titles import IDENTIFYING, TITLES, system_of
from .rows import words
from .values import is_absent, is_moment, yes_or_no
from .worksheet import find_worksheet

ROLES = ("name", "first_name", "last_name", "id", "email", "group", "login", "role", "status")
NAMES = ("name", "first_name", "last_name")

_HOLDS = {
    "name": "names",
    "first_name": "first names",
    "last_name": "last names",
    "id": "student ids",
    "email": "e-mail addresses",
    "group": "groups",
    "login": "usernames",
}
_NOBODY = re.compile(
    r"(anonym\w*|anonim\w*|hidden)( \w+)?( ?\d+)?|(participant\w*|teilnehmer( in)?|deelnemer|respondent) ?\d+"
)
# Titles that any program gives to its own numbers.
_BARE_IDS = ("id", "identifier", "student")


def _is_nobody(cell: str) -> bool:
    return bool(_NOBODY.fullmatch(words(cell)))


def _is_name(cell: str) -> bool:
    is_code = re.fullmatch(r"#?[A-Za-z]{0,4}[\d.,/+E-]{4,}[A-Za-z]?", cell)
    return bool(re.search(r"[^\W\d]", cell)) and not (is_code or is_moment(cell) or _is_nobody(cell))


def _is_id(cell: str) -> bool:
    return (" " not in cell or bool(re.search(r"\d\d", cell))) and not (is_moment(cell) or _is_nobody(cell))


def _reads_as_full_name(cell: str) -> bool:
    """A stricter test, for a column whose title does not say."""
    parts = name_key(cell).split()
    uncased = cell.lower() == cell.upper()
    capitals = not (cell[0].islower() or cell.split()[-1].islower())
    return not re.search(r"[\d@?!:]", cell) and (2 <= len(parts) <= 6 or uncased) and capitals


_AGREES: dict[str, Callable[[str], object]] = dict.fromkeys(NAMES, _is_name) | {
    "id": _is_id,
    "email": lambda cell: EMAIL.search(cell),
    "group": lambda cell: not (EMAIL.fullmatch(cell) or is_moment(cell) or words(cell) in ("yes", "no")),
    "login": lambda cell: " " not in cell and not _is_nobody(cell),
    "role": bool,
    "status": bool,
}


def roster_columns(table: Spreadsheet) -> Layout:
    layout = Layout(table)
    if not table.header:
        _guess_without_titles(layout)
        return layout
    candidates = TITLES.candidates(table.titles)
    if find_worksheet(table):
        # Moodle's “Participant 12” is neither a name nor an id.
        candidates = {role: [c for c in columns if c] for role, columns in candidates.items()}
    if system_of(table.titles) == "Canvas":
        # Canvas's own ID is a number that no student knows.
        candidates["id"] = [c for c in candidates["id"] if words(table.titles[c]) not in _BARE_IDS]
    for role in ("email", *(role for role in ROLES if role != "email")):
        _take(layout, role, candidates.get(role, []))
    _pair_halves(layout)
    _ask_about_the_rest(layout, candidates)
    return layout


def chosen_columns(layout: Layout, changes: Corrections | None) -> Layout:
    """The layout with a person's corrections. A file that names nobody is refused."""
    layout, given = layout.corrected(changes, ROLES), changes or {}
    found = layout.columns
    if given.get("name") is not None:
        found = {role: c for role, c in found.items() if role in given or not role.endswith("_name")}
    elif given and {"first_name", "last_name"} <= found.keys():
        found.pop("name", None)
    table = layout.table
    if not table.rows:
        raise LabError("The list has no students in it.")
    if found.keys() & IDENTIFYING:
        return replace(layout, columns=found)
    if find_worksheet(table) or any(mostly(table.values(c), _is_nobody) for c in range(len(table.titles))):
        raise LabError(
            "The file names nobody, because it is anonymous. Download it again with the names shown; "
            "in Moodle, use Reveal student identities first."
        )
    cause = "The file names nobody: no column holds names, ids or e-mail addresses."
    raise LabError(" ".join([cause, *layout.doubts()[:2], "If one does, choose it."]))


def is_form(table: Spreadsheet) -> bool:
    """Whether the rows are answers to a form, which stamps each with the time."""
    if {"timestamp", "completion time"} & set(map(words, table.titles)):
        return True
    stamped = any(mostly(table.values(column), is_moment) for column in range(len(table.titles)))
    return stamped and system_of(table.titles) is None


def with_unknown_header(table: Spreadsheet) -> Spreadsheet:
    """A first row with words where the others have numbers or addresses is a header in unknown words."""
    if table.header or len(table.rows) < 2 or len(table.titles) < 2:
        return table
    first, *rest = table.rows
    headed = replace(table, header=first, rows=rest)
    if any(re.search(r"\d{3}|@", cell) for cell in first.cells):
        return table
    for column, cell in enumerate(first.cells):
        values = headed.values(column)
        coded = values and all(re.search(r"[\d@]", value) and not is_team_name(value) for value in values)
        if cell and not is_absent(cell) and not re.search(r"\d", cell) and coded:
            return headed
    return headed if any(TITLES.mentions(cell, "name") for cell in first.cells) else table


def _values(layout: Layout, column: int) -> list[str]:
    # Na is also a name, so a column of nothing else is still judged by it.
    values = layout.table.values(column)
    return [value for value in values if not is_absent(value) or value.isalpha()]


def _agrees(layout: Layout, role: str, column: int) -> bool:
    values, title = _values(layout, column), words(layout.table.titles[column])
    if role == "name" and title == "identifier":
        return mostly(values, _reads_as_full_name) and mostly(values, _is_name)
    if role == "id" and title in _BARE_IDS and _is_serial(layout.table, values):
        return False
    return mostly(values, _AGREES[role])


def _is_serial(table: Spreadsheet, values: list[str]) -> bool:
    """Whether these numbers only count the rows, of which some may have been deleted or sorted."""
    coded = [value for value in values if re.fullmatch(r"\S*\d\S*", value)]  # A footer has no say.
    if not coded or not all(re.fullmatch(r"[1-9]\d{0,3}([.,]0+)?", value) for value in coded):
        return False
    numbers = {int(re.split("[.,]", value)[0]) for value in coded}
    return is_form(table) or (len(numbers) > 1 and max(numbers) <= 2 * len(numbers) + 5)


def _take(layout: Layout, role: str, columns: list[int]) -> None:
    agreeing = [c for c in columns if layout.is_free(c) and _agrees(layout, role, c)]
    if role in ("name", "email") and agreeing:
        # A form or GitHub has a column of its own for these, which only some rows fill.
        filled = {c: sum(bool(_AGREES[role](value)) for value in _values(layout, c)) for c in agreeing}
        agreeing = [c for c in agreeing if filled[c] >= 0.8 * max(filled.values())]
    if agreeing:
        layout.columns[role] = agreeing[0]


def _pair_halves(layout: Layout) -> None:
    found = layout.columns
    halves = {"first_name", "last_name"} - found.keys()
    if "name" in found and len(halves) == 1 and words(layout.table.titles[found["name"]]) in ("name", "naam"):
        found[halves.pop()] = found.pop("name")  # "Name, Vorname" and "Name, Surname"
    elif "name" in found and not halves:
        del found["name"]


def _ask_about_the_rest(layout: Layout, candidates: dict[str, list[int]]) -> None:
    """Columns where only the title or only the values speak for a role that is still open."""
    table, found = layout.table, layout.columns
    worksheet = find_worksheet(table)
    system = "worksheet" if worksheet else system_of(table.titles)
    titled = {column for columns in candidates.values() for column in columns}
    # After its first four columns, a worksheet has only words about the hand-in.
    spare = [
        column
        for column in (range(1, 4) if worksheet else range(len(table.titles)))
        if column < len(table.titles) and _values(layout, column)
        if not TITLES.is_foreign(table.titles[column]) and (column not in titled or layout.is_free(column))
    ]
    for role in ("email", "first_name", "last_name", "name", "id", "group"):
        if not _is_open(layout, role):
            continue
        for column in filter(layout.is_free, spare):
            if _suggests(layout, role, column, column in titled, system):
                # Nobody can be listed without a name or an address, so those are tried. The others wait.
                if role in ("email", *NAMES) or not titled:
                    found[role] = column
                    layout.ask(column, role, f"is read as {_HOLDS[role]}, which is a guess; check it")
                else:
                    layout.ask(column, role, f"may hold {_HOLDS[role]}, and is left out unless you choose it")
                break
    for role, columns in candidates.items():
        for column in columns if role in _HOLDS and _is_open(layout, role) else ():
            values = _values(layout, column)
            if not layout.is_free(column) or not values or mostly(values, _is_nobody):
                continue
            if role == "id" and _is_serial(table, values):
                if not is_form(table):
                    layout.ask(column, role, "seems only to number the rows, and is not used as student ids")
            elif not _agrees(layout, role, column):
                sample = curly_quoted(next((v for v in values if not _AGREES[role](v)), values[0]))
                layout.ask(column, role, f"has values such as {sample}, so it is not read as {_HOLDS[role]}")


def _is_open(layout: Layout, role: str) -> bool:
    found = layout.columns
    if role == "email" and "login" in found and mostly(layout.table.values(found["login"]), EMAIL.fullmatch):
        return False
    if role == "name":
        return not found.keys() & NAMES
    return role not in found and not (role in NAMES and "name" in found)


def _suggests(layout: Layout, role: str, column: int, titled: bool, system: str | None) -> bool:
    values, title = _values(layout, column), layout.table.titles[column]
    varied = len(set(values)) * 2 > len(values)
    mentioned = not titled and TITLES.mentions(title, role) and _agrees(layout, role, column)
    if role == "email":
        return varied and mostly(values, EMAIL.fullmatch)
    if role == "name":
        # A worksheet has the name just before the address, and none if it is anonymous.
        if system == "worksheet" and not (column == 1 and (mentioned or layout.columns.get("email") == 2)):
            return False
        by_values = mostly(values, _reads_as_full_name) and mostly(values, _is_name)
        is_state = any(TITLES.mentions(title, other) for other in ("status", "role", "group"))
        return varied and not is_state and (mentioned or by_values) and not mostly(values, is_team_name)
    if role == "id":
        numbered = mostly(values, re.compile(r"#?[A-Za-z]{0,4}\d{5,12}").fullmatch) and not titled
        return (
            varied
            and not system
            and (numbered or (mentioned and mostly(values, re.compile(r"\d{4}").search)))
        )
    if role == "group":
        return mentioned or (not titled and mostly(values, is_team_name))
    return mentioned and not TITLES.mentions(title, "first_name" if role == "last_name" else "last_name")


def _guess_without_titles(layout: Layout) -> None:
    table = layout.table
    for role, column in by_content(table.rows).items():
        values = table.values(column)
        if role in NAMES and (
            mostly(values, _is_nobody) or all(yes_or_no(value) is not None for value in values)
        ):
            continue
        layout.columns[role] = column
        if len(table.titles) > 1:
            layout.ask(column, role, f"has no title, and is read as {_HOLDS[role]}; check it")
