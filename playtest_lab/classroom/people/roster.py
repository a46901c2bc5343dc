"""Saves a roster as places for students to claim. Importing again updates them and removes nobody."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, check_line, require_staff
from playtest_lab.classroom.limits import CLASS_SIZE, IDENTIFIER_LENGTH
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.people.moving import move_person
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.sheets.roster import Student
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class RosterChanges:
    added: int
    matched: int
    """Rows for students who were already in the class."""
    moved: tuple[str, ...]
    """Those of them whom the roster puts into another group than the one that they share now."""
    renamed: tuple[tuple[str, str], ...]
    """Old and new names."""
    unlisted: tuple[str, ...]
    """Students of the class who are not on this roster. They stay."""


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
        matches = _match(rows, known)
        if len(known) + len(rows) - len(matches) > CLASS_SIZE:
            raise LabError(f"That would take the class past its limit of {CLASS_SIZE:,} students.")
        shared = list(db.scalars(select(Group).where(Group.class_id == class_id, ~Group.personal)))
        present = {group.id: text_key(group.name) for group in shared}
        astray = [
            at
            for at, person in matches.items()
            if rows[at].group and present.get(person.group_id) not in (None, text_key(rows[at].group))
        ]
        listed = {person.id for person in matches.values()}
        changes = RosterChanges(
            added=len(rows) - len(matches),
            matched=len(matches),
            moved=tuple(matches[at].name for at in sorted(astray)),
            renamed=tuple(
                (p.name, rows[at].name) for at, p in sorted(matches.items()) if _renames(rows[at], p)
            ),
            unlisted=tuple(person.name for person in known if person.id not in listed),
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


def _match(rows: list[_Row], known: list[Person]) -> dict[int, Person]:
    """Which rows are people already here: by id, then by address, then by a name that is beyond doubt."""
    matches: dict[int, Person] = {}
    waiting = {person.id: person for person in known}
    for row_field, person_field, key in (
        ("id", "student_id", text_key),
        ("id", "student_id", id_key),
        ("email", "email", text_key),
        ("login", "login", text_key),
        ("name", "name", text_key),
    ):
        holders: dict[str, list[Person]] = {}
        for person in waiting.values():
            holders.setdefault(key(getattr(person, person_field)), []).append(person)
        keys = {at: key(getattr(row, row_field)) for at, row in enumerate(rows) if at not in matches}
        times = Counter(keys.values())
        for at, value in keys.items():
            found = [each for each in holders.get(value, []) if value and each.id in waiting]
            if row_field == "name":
                alone = times[value] == len(found) == 1
                found = [each for each in found if _same_by_name(rows[at], each, alone)]
            if found:
                matches[at] = waiting.pop(found[0].id)
    return matches


def _same_by_name(row: _Row, person: Person, alone: bool) -> bool:
    if (row.id and person.student_id) or (row.email and person.email) or (row.login and person.login):
        return False
    # Namesakes on a list of bare names cannot be told apart, so any pairing of them is right.
    return alone or not (row.id or row.email or person.student_id or person.email)


def _save(
    db: Session, class_id: str, rows: list[_Row], matches: dict[int, Person], shared: list[Group]
) -> None:
    groups = {text_key(group.name): group for group in shared}
    for at, row in enumerate(rows):
        if row.group and text_key(row.group) not in groups:
            groups[text_key(row.group)] = identity.add_group(db, row.group, class_id)
        group, person = groups.get(text_key(row.group)), matches.get(at)
        if person is None:
            name = row.name or row.email or row.id or row.login
            person = identity.add_person(db, name, "student", class_id, group)
        elif _renames(row, person):
            identity.set_name(db, person, row.name)
        person.student_id, person.email = row.id or person.student_id or "", row.email or person.email or ""
        person.login = row.login or person.login or ""
        if group and group.id != person.group_id:
            move_person(db, person, group)
