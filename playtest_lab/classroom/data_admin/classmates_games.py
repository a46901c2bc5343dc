"""Saves the games that other people played on rules whose journal is about to be erased."""

from collections import defaultdict

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Seat, Table


def return_games(db: Session, erased: ColumnElement[bool]) -> None:
    """`erased` chooses rows of `groups`. Each finished game goes to the first other group that sat at it."""
    leaving = select(Group.id).where(erased).correlate(None)
    seated = func.coalesce(Seat.former_group_id, Person.group_id)
    found = db.execute(
        select(Table, Version.journal_id, seated)
        .join(Version, Version.id == Table.version_id)
        .join(Journal, Journal.id == Version.journal_id)
        .join(Seat, Seat.table_id == Table.id)
        .outerjoin(Person, Person.id == Seat.person_id)
        .where(Journal.group_id.in_(leaving), Table.ended_at.is_not(None), seated.not_in(leaving))
        .where(~Table.outside)
        .order_by(Table.created_at, Seat.seat.desc())
    )
    heirs = {table: (journal_id, group_id) for table, journal_id, group_id in found}
    tables: dict[tuple[str, str], list[Table]] = defaultdict(list)
    for table, heir in heirs.items():
        tables[heir].append(table)
    for (journal_id, group_id), theirs in tables.items():
        _move_to_new_journal(db, db.get_one(Journal, journal_id), group_id, theirs)


def _move_to_new_journal(db: Session, source: Journal, group_id: str, tables: list[Table]) -> None:
    """It holds only the rules that were played. It starts out deleted, so that no lab opens it."""
    title = f"{source.title[:90]}, by a former member"
    journal = Journal(group_id=group_id, title=title, origin="copy", deleted_at=now())
    db.add(journal)
    db.flush()
    # A lab may ask for a game on patched rules, so those need a parent.
    first = Version(
        journal_id=journal.id, number=1, rulebook="The other rules were erased with their author."
    )
    db.add(first)
    db.flush()
    table_ids = [table.id for table in tables]
    theirs = (Entry.from_group_id == group_id) | (
        (Entry.kind == "playtest") & Entry.fields["table_id"].as_string().in_(table_ids)
    )
    for number, version_id in enumerate(dict.fromkeys(table.version_id for table in tables), 2):
        played = db.get_one(Version, version_id)
        copy = Version(
            journal_id=journal.id,
            parent_id=first.id if played.parent_id else None,
            number=number,
            game=played.game,
            settings=played.settings,
            rulebook=played.rulebook,
            house_rules=played.house_rules,
        )
        db.add(copy)
        db.flush()
        journal.current_number = number
        db.execute(
            update(Table)
            .where(Table.version_id == version_id, Table.id.in_(table_ids))
            .values(version_id=copy.id)
        )
        db.execute(
            update(Entry)
            .where(Entry.version_id == version_id, theirs)
            .values(journal_id=journal.id, version_id=copy.id)
        )
    db.flush()
