"""Feedback before the grade: a group and its staff discuss a journal entry, a rule or a report section.

Comments are no part of the journal's record, so reports, hand-ins and archives never hold them.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, cast

from sqlalchemy import ColumnElement, Select, bindparam, exists, func, select
from sqlalchemy.orm import Session, aliased

from playtest_engine.errors import LabError
from playtest_engine.printed_rules import read_rulebook
from playtest_lab.classroom import people
from playtest_lab.classroom.access import Actor, Refused, check_text
from playtest_lab.classroom.guest_room import require_guest_room
from playtest_lab.classroom.journal.rights import is_staff, require_journal
from playtest_lab.classroom.outlines import SECTIONS
from playtest_lab.classroom.schema.base import Id, new_id
from playtest_lab.classroom.schema.comments import Comment, CommentRead
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.store import Store

MAX_COMMENT_LENGTH = 2_000
MAX_COMMENTS = 1_000
TopicKind = Literal["entry", "rule", "section"]


@dataclass(frozen=True)
class Topic:
    kind: TopicKind
    subject: str
    """An entry's id, a report section's id, or a rule's words, which hold across versions."""


@dataclass(frozen=True)
class CommentInfo:
    id: str
    author: str
    """Empty once its author has been erased."""
    from_staff: bool
    text: str
    at: datetime
    is_new: bool
    may_delete: bool


@dataclass(frozen=True)
class NewComments:
    journal_id: str
    count: int


def _unread(concerns_me: ColumnElement[bool]) -> Select[str, int]:
    is_read = exists().where(CommentRead.comment_id == Comment.id, CommentRead.person_id == _ME)
    return (
        select(Comment.journal_id, func.count())
        .join(Journal, Journal.id == Comment.journal_id)
        .where(concerns_me, Journal.deleted_at.is_(None), ~is_read)
        .group_by(Comment.journal_id)
        .order_by(func.max(Comment.created_at).desc())
    )


# Asked for every page, so these are built once.
_ME, _MINE = bindparam("person", type_=Id), aliased(Comment)
_IN_MY_GROUP = _unread(Journal.group_id == bindparam("group"))
_WHERE_I_COMMENTED = _unread(
    Comment.journal_id.in_(select(_MINE.journal_id).where(_MINE.author_id == _ME))
    & Journal.group_id.in_(select(Group.id).where(Group.class_id.in_(bindparam("classes", expanding=True))))
)


def rules_of(rulebook: str) -> list[str]:
    """The lines that can be commented on."""
    return list(dict.fromkeys(line.text for line in read_rulebook(rulebook) if line.kind != "heading"))


def add_comment(store: Store, actor: Actor, journal_id: str, topic: Topic, text: str, key: str = "") -> str:
    """Start a conversation, or reply in one. The same `key` again stores nothing more."""
    text = check_text(text, "The comment", MAX_COMMENT_LENGTH, required=True)
    digest = hashlib.sha256(f"{actor.person_id} {journal_id} {key or new_id()}".encode()).hexdigest()
    with store.writing() as db:
        journal = require_journal(db, actor, journal_id)
        if sent := db.scalar(select(Comment.id).filter_by(key=digest)):
            return sent
        require_guest_room(db, actor)
        _require_topic(db, journal_id, topic)
        if _count(db, journal_id) >= MAX_COMMENTS:
            raise LabError(f"A journal can hold {MAX_COMMENTS:,} comments; delete one to make room.")
        row = Comment(journal_id=journal_id, kind=topic.kind, subject=topic.subject, text=text, key=digest)
        row.author_id, row.from_staff = actor.person_id, is_staff(db, actor, journal)
        db.add(row)
        db.flush()
        db.add(CommentRead(comment_id=row.id, person_id=actor.person_id))
        return row.id


def delete_comment(store: Store, actor: Actor, comment_id: str) -> None:
    """By its author, or by the staff."""
    with store.writing() as db:
        if (row := db.get(Comment, comment_id)) is None:
            return
        journal = require_journal(db, actor, row.journal_id)
        if row.author_id != actor.person_id and not is_staff(db, actor, journal):
            raise Refused("Only its author or the staff can delete a comment.")
        db.delete(row)


def conversations(store: Store, actor: Actor, journal_id: str) -> dict[Topic, list[CommentInfo]]:
    """Each in the order of writing. Those with unread comments come first, then the most recent."""
    with store.reading() as db:
        moderates = is_staff(db, actor, require_journal(db, actor, journal_id))
        rows = db.scalars(select(Comment).filter_by(journal_id=journal_id).order_by(Comment.created_at)).all()
        if not rows:
            return {}
        read, names = _read_by(db, actor, journal_id), people.names(db, [row.author_id for row in rows])
    found: dict[Topic, list[CommentInfo]] = {}
    for row in rows:
        author, is_mine = names.get(row.author_id or "", ""), row.author_id == actor.person_id
        found.setdefault(Topic(cast(TopicKind, row.kind), row.subject), []).append(
            CommentInfo(
                row.id,
                author,
                row.from_staff,
                row.text,
                row.created_at,
                row.id not in read,
                is_mine or moderates,
            )
        )
    order = sorted(found, key=lambda topic: (any(c.is_new for c in found[topic]), found[topic][-1].at))
    return {topic: found[topic] for topic in reversed(order)}


def mark_comments_read(store: Store, actor: Actor, journal_id: str, comment_ids: Iterable[str]) -> None:
    with store.writing() as db:
        require_journal(db, actor, journal_id)
        here = set(db.scalars(select(Comment.id).filter_by(journal_id=journal_id)))
        unread = (here & set(comment_ids)) - _read_by(db, actor, journal_id)
        db.add_all(CommentRead(comment_id=each, person_id=actor.person_id) for each in unread)


def count_comments(store: Store, actor: Actor, journal_id: str) -> int:
    """Cheap enough for open pages to poll."""
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        return _count(db, journal_id)


def new_comments(store: Store, actor: Actor) -> list[NewComments]:
    """In a student's own journals, or in those where a member of staff has commented. The latest first."""
    query = _WHERE_I_COMMENTED if actor.is_staff else _IN_MY_GROUP
    values = {"person": actor.person_id, "group": actor.group_id, "classes": list(actor.staff_of)}
    with store.reading() as db:
        return [NewComments(*row) for row in db.connection().execute(query, values)]


def _count(db: Session, journal_id: str) -> int:
    return db.scalar(select(func.count()).where(Comment.journal_id == journal_id)) or 0


def _read_by(db: Session, actor: Actor, journal_id: str) -> set[str]:
    read = select(CommentRead.comment_id).filter_by(person_id=actor.person_id).join(Comment)
    return set(db.scalars(read.where(Comment.journal_id == journal_id)))


def _require_topic(db: Session, journal_id: str, topic: Topic) -> None:
    if topic.kind == "entry":
        # A review that the group wrote shows in its journal, and is stored in the other group's.
        sender = select(Journal.group_id).filter_by(id=journal_id).scalar_subquery()
        shown = select(Entry.id).where((Entry.journal_id == journal_id) | (Entry.from_group_id == sender))
        is_there = topic.subject in db.scalars(shown).all()
    elif topic.kind == "rule":
        rulebooks = db.scalars(select(Version.rulebook).filter_by(journal_id=journal_id)).all()
        is_there = any(topic.subject in rules_of(each) for each in rulebooks)
    else:
        is_there = topic.kind == "section" and topic.subject in SECTIONS
    if not is_there:
        raise LabError(f"This journal has no such {topic.kind} to comment on.")
