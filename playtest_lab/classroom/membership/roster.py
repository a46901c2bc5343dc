"""Saves a roster as places for students to claim. Importing again updates them and removes nobody."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, check_line, require_staff
from playtest_lab.classroom.limits import CLASS_SIZE, IDENTIFIER_LENGTH
from playtest_lab.classroom.membership.transfers import move_person
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.sheets.roster import Student
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class RosterChanges:
    new: tuple[str, ...]
    """The names of those who are added."""
    namesakes: tuple[str, ...]
    """Those of them whose name someone in the class has already."""
    matched: int
    """Rows for students who were already in the class."""
    moved: tuple[str, ...]
    """Those of them whom the roster puts into another group than the one that they share now."""
    renamed: tuple[tuple[str, str], ...]
    """Old and new names."""
    unlisted: tuple[str, ...]
    """Students of the class who are not on this roster. They stay."""
    unplaced: tuple[str, ...]
    """Bare names that fit several students, so that the row's group is given to none of them."""

    @property
    def added(self) -> int:
        return len(self.new)


@dataclass(frozen=True)
class _Row:
    name: str
    id: str
    email: str
    group: str
    login: str


def text_key(text: str) -> str:
    # Text copied from one of our pages may hold invisible word joiners.
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u2060", "").casefold().split())


def id_key(student_id: str) -> str:
    """Spreadsheets drop an id's leading zeros."""
    return text_key(student_id).lstrip("0") or text_key(student_id)


def is_nameless(person: Person) -> bool:
    return person.name in (person.student_id, person.email, person.login)


def has_only_a_name(person: Person) -> bool:
    return not (person.student_id or person.email or person.login)


def import_roster(
    store: Store,
    actor: Actor,
    class_id: str,
    students: Sequence[Student],
    *,
    regroup: bool = True,
    trial: bool = False,
) -> RosterChanges:
    """Without `regroup`, those who are in a group stay there. A `trial` saves nothing."""
    require_staff(actor, class_id)
    rows = [_tidy(student) for student in students]
    with store.reading() if trial else store.writing() as db:
        course = class_row(db, class_id)
        known = list(
            db.scalars(select(Person).where(Person.class_id == class_id).order_by(Person.created_at))
        )
        shared = list(db.scalars(select(Group).where(Group.class_id == class_id, ~Group.personal)))
        present = {group.id: text_key(group.name) for group in shared}
        matches = _match(rows, known, present)
        if len(known) + len(rows) - len(matches) > CLASS_SIZE:
            raise LabError(f"That would take the class past its limit of {CLASS_SIZE:,} students.")
        times = Counter(text_key(person.name) for person in known)
        unplaced = [
            at
            for at, person in sorted(matches.items())
            if _is_bare(rows[at]) and not has_only_a_name(person) and times[text_key(person.name)] > 1
            if rows[at].group and present.get(person.group_id) != text_key(rows[at].group)
        ]
        for at in unplaced:
            rows[at] = replace(rows[at], group="")
        new = tuple(_shown_name(row) for at, row in enumerate(rows) if at not in matches)
        astray = [
            at
            for at, person in matches.items()
            if rows[at].group and present.get(person.group_id) not in (None, text_key(rows[at].group))
        ]
        listed = {person.id for person in matches.values()}
        changes = RosterChanges(
            new=new,
            namesakes=tuple(name for name in new if times[text_key(name)]),
            matched=len(matches),
            moved=tuple(matches[at].name for at in sorted(astray)),
            renamed=tuple(
                (p.name, rows[at].name) for at, p in sorted(matches.items()) if _renames(rows[at], p)
            ),
            unlisted=tuple(person.name for person in known if person.id not in listed),
            unplaced=tuple(rows[at].name for at in unplaced),
        )
        if trial:
            return changes
        if rows and not any(person.student_id or person.email or not person.joined_at for person in known):
            course.roster_only = True
        for at in [] if regroup else astray:
            rows[at] = replace(rows[at], group="")
        _save(db, class_id, rows, matches, shared)
        return changes


def _renames(row: _Row, person: Person) -> bool:
    """A row with no name has its address or id as one, which replaces nothing."""
    return row.name not in ("", person.name, row.id, row.email, row.login)


def _tidy(student: Student) -> _Row:
    cells = (student.name, student.id, student.email, student.group, student.login)
    row = _Row(
        *(check_line(cell or "", "A cell of the roster", IDENTIFIER_LENGTH, required=False) for cell in cells)
    )
    if not (row.name or row.id or row.email or row.login):
        raise LabError("Every student on a roster needs a name, an id or an e-mail address.")
    return row


def _is_bare(row: _Row) -> bool:
    return not (row.id or row.email or row.login)


def _shown_name(row: _Row) -> str:
    return row.name or row.email or row.id or row.login


def _match(rows: list[_Row], known: list[Person], groups: dict[str, str]) -> dict[int, Person]:
    """Which rows are people already here: by id, then by address, then by username, then by name."""
    matches: dict[int, Person] = {}
    # Those who have joined come first, so that the namesake left over is a place that can be removed.
    waiting = {person.id: person for person in sorted(known, key=lambda each: each.joined_at is None)}

    def pair(
        row_field: str,
        person_field: str,
        key: Callable[[str], str] = text_key,
        fits: Callable[[_Row, Person], bool] = lambda *_: True,
    ) -> None:
        holders: dict[str, list[Person]] = {}
        for person in waiting.values():
            holders.setdefault(key(getattr(person, person_field)), []).append(person)
        for at, row in enumerate(rows):
            if at not in matches and (value := key(getattr(row, row_field))):
                found = (each for each in holders.get(value, []) if each.id in waiting and fits(row, each))
                if first := next(found, None):
                    matches[at] = waiting.pop(first.id)

    pair("id", "student_id")
    pair("id", "student_id", id_key)
    pair("email", "email")
    pair("login", "login")
    listed = Counter(text_key(row.name) for at, row in enumerate(rows) if at not in matches)
    here = Counter(text_key(person.name) for person in waiting.values())

    def may_be(row: _Row, person: Person) -> bool:
        if (row.id and person.student_id) or (row.email and person.email) or (row.login and person.login):
            return False
        # A bare row changes nobody's id, and bare unclaimed places are all alike. Any other guess between
        # namesakes could send one student's grade to the other.
        blank = has_only_a_name(person) and person.joined_at is None and person.code_hash is None
        return _is_bare(row) or blank or listed[text_key(row.name)] == here[text_key(row.name)] == 1

    def in_its_group(row: _Row, person: Person) -> bool:
        return may_be(row, person) and groups.get(person.group_id) == text_key(row.group)

    pair("name", "name", fits=in_its_group)
    pair("name", "name", fits=lambda row, person: _is_bare(row) and has_only_a_name(person))
    pair("name", "name", fits=may_be)
    return matches


def _save(
    db: Session, class_id: str, rows: list[_Row], matches: dict[int, Person], shared: list[Group]
) -> None:
    groups = {text_key(group.name): group for group in shared}
    for at, row in enumerate(rows):
        if row.group and text_key(row.group) not in groups:
            groups[text_key(row.group)] = identity.add_group(db, row.group, class_id)
        group, person = groups.get(text_key(row.group)), matches.get(at)
        if person is None:
            person = identity.add_person(db, _shown_name(row), "student", class_id, group)
        elif _renames(row, person):
            identity.set_name(db, person, row.name)
        person.student_id, person.email = row.id or person.student_id or "", row.email or person.email or ""
        person.login = row.login or person.login or ""
        if group and group.id != person.group_id:
            move_person(db, person, group)
