"""How much guests may store on a server that others can reach. Anyone can be a guest, many times over."""

import threading
from datetime import timedelta

from cachetools import TTLCache, cached
from sqlalchemy import JSON, ColumnElement, LargeBinary, Text, cast, func, literal, select, union_all
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.limits import (
    ALL_GUESTS_BYTES,
    ALL_GUESTS_TABLES_AN_HOUR,
    GUEST_BYTES,
    JOIN_FOR_MORE,
)
from playtest_lab.classroom.ownership import hanging_from
from playtest_lab.classroom.schema.base import Base, now
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Table

ROW_BYTES = 200
"""Counted for each row, on top of its text and data."""


def require_guest_room(db: Session, actor: Actor, adding: int = 0) -> None:
    """Call it before storing something new. What is stored can always be read and exported."""
    if not actor.is_limited:
        return
    if bytes_of_guest(db, actor.group_id) + adding > GUEST_BYTES:
        raise LabError(f"A guest can store {GUEST_BYTES // 10**6} MB on this server. {JOIN_FOR_MORE}")
    if bytes_of_all_guests(db) + adding > ALL_GUESTS_BYTES:
        raise LabError(f"This server has no more room for the work of guests. {JOIN_FOR_MORE}")


def require_guest_table(db: Session, actor: Actor) -> None:
    require_guest_room(db, actor)
    by_guests = select(func.count(Table.id)).join(Person, Person.id == Table.host_id).filter_by(role="guest")
    lately = by_guests.where(Table.created_at > now() - timedelta(hours=1))
    if actor.is_limited and (db.scalar(lately) or 0) >= ALL_GUESTS_TABLES_AN_HOUR:
        raise LabError("Guests have started many games here in the last hour. Please try again later.")


@cached(TTLCache(1_000, 5), key=lambda db, group_id: group_id, lock=threading.Lock())
def bytes_of_guest(db: Session, group_id: str) -> int:
    return _bytes_under(db, Group.id == group_id)


@cached(TTLCache(1, 60), key=lambda db: db.get_bind(), lock=threading.Lock())
def bytes_of_all_guests(db: Session) -> int:
    return _bytes_under(db, Group.id.in_(select(Person.group_id).filter_by(role="guest").correlate(None)))


def _bytes_under(db: Session, groups: ColumnElement[bool]) -> int:
    """It follows foreign keys, so a new table is counted without being named here."""
    owned, sums = hanging_from({"groups": groups}), []
    for table in Base.metadata.sorted_tables:
        size: ColumnElement[int] = literal(ROW_BYTES)
        for column in table.columns:
            if isinstance(column.type, JSON | LargeBinary | Text):
                stored = cast(column, Text) if isinstance(column.type, JSON) else column
                size += func.coalesce(func.length(stored), 0)
        sums.append(select(func.sum(size)).select_from(table).where(owned[table.name]))
    return int(sum(filter(None, db.scalars(union_all(*sums)))))
