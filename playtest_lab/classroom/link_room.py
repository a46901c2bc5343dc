"""Whether a playtest link works, and how much may come through it. Anyone may hold a link."""

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.links import PlaytestLink, Visitor
from playtest_lab.classroom.schema.people import Class, Group
from playtest_lab.classroom.schema.tables import Step, Table

OUTSIDE = "outside, by link"
"""Stands where another group's name would, on whatever a visitor wrote or played."""
CLOSED = "This playtest link does not work now. Ask the person who sent it for a new one."

LINKS_IN_A_JOURNAL = 20
VISITORS = 60
TABLES = 150
ENTRIES = 300
TABLES_OF_A_VISITOR = 30
ENTRIES_OF_A_VISITOR = 40
GAME_BYTES = 20_000_000
MOVES_BETWEEN_MEASURING = 50

WORKING_LINKS = (
    select(PlaytestLink.id, PlaytestLink.version_id, Group.class_id)
    .join_from(PlaytestLink, Version)
    .join(Journal, Journal.id == Version.journal_id)
    .join(Group, Group.id == Journal.group_id)
    .outerjoin(Class, Class.id == Group.class_id)
    .where(PlaytestLink.revoked_at.is_(None), Journal.deleted_at.is_(None))
    .where(Class.id.is_(None) | Class.outside_links)
)
_OF_VISITOR = WORKING_LINKS.join(Visitor, Visitor.link_id == PlaytestLink.id).where(
    Visitor.person_id == bindparam("person"), Visitor.removed_at.is_(None)
)


def shared_with(db: Session, visitor: Actor) -> tuple[str, str | None]:
    """The version that a visitor's link shares, and its class. Refused once the link has stopped working."""
    link = db.execute(_OF_VISITOR, {"person": visitor.person_id}).first()
    if link is None:
        raise Refused(CLOSED)
    return link.version_id, link.class_id


def fault_for(actor: Actor, fault: str) -> str:
    """A fault in a student's Python game names its file, which may bear the student's name."""
    return "The game's own code failed." if fault and actor.link_id else fault


def require_room_for_visitor(db: Session, link_id: str) -> None:
    _require_under(db, Visitor.link_id == link_id, VISITORS, "This link has had {} playtesters")


def require_room_for_entry(db: Session, visitor: Actor, kind: str) -> None:
    """Deleted entries count, since they are still stored."""
    if kind not in ("bug", "survey"):
        raise Refused("A playtest link takes only bugs and surveys.")
    shared_with(db, visitor)
    of_link = Entry.author_id.in_(select(Visitor.person_id).where(Visitor.link_id == visitor.link_id))
    _require_under(db, of_link, ENTRIES, "This link has taken {} bugs and surveys")
    theirs = Entry.author_id == visitor.person_id
    _require_under(db, theirs, ENTRIES_OF_A_VISITOR, "You have sent {} bugs and surveys")


def require_room_for_table(db: Session, visitor: Actor) -> None:
    require_room_for_moves(db, visitor)
    _require_under(db, Table.link_id == visitor.link_id, TABLES, "This link has started {} games")
    _require_under(db, Table.host_id == visitor.person_id, TABLES_OF_A_VISITOR, "You have started {} games")


def require_room_for_moves(db: Session, visitor: Actor) -> None:
    """A free table never ends by itself, so counting games is not enough."""
    stored = select(func.sum(func.length(Step.data))).join(Table).where(Table.link_id == visitor.link_id)
    if (db.scalar(stored) or 0) >= GAME_BYTES:
        raise _full(f"The games of this link take up {GAME_BYTES // 10**6} MB")


def _require_under(db: Session, rows: ColumnElement[bool], limit: int, reached: str) -> None:
    if (db.scalar(select(func.count()).where(rows)) or 0) >= limit:
        raise _full(reached.format(limit))


def _full(reached: str) -> LabError:
    return LabError(f"{reached}, which is the limit. Ask the person who sent the link for a new one.")
