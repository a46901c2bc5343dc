"""Entries that someone wrote into another group's journal. They stay readable to their writers."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, select

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class SentEntry:
    id: str
    kind: str
    fields: dict[str, Any]
    revision: int
    game: str
    group: str
    """The group that it was sent to."""
    author: str
    table_id: str
    move: int
    deleted: bool
    changeable: bool
    """False once its writer has left the group that sent it."""


def count_sent(store: Store, actor: Actor) -> int:
    with store.reading() as db:
        return db.scalar(select(func.count()).select_from(Entry).join(Journal).where(_sent_by(actor))) or 0


def sent_entries(store: Store, actor: Actor) -> list[SentEntry]:
    """The actor's and their group's, the newest first. A survey shows only to whoever answered it."""
    query = (
        select(Entry, Journal.title, Version.number, Group.name, Person.name)
        .join(Journal, Journal.id == Entry.journal_id)
        .join(Version, Version.id == Entry.version_id)
        .join(Group, Group.id == Journal.group_id)
        .outerjoin(Person, Person.id == Entry.author_id)
        .where(_sent_by(actor))
        .order_by(Entry.created_at.desc())
    )
    found = []
    with store.reading() as db:
        for entry, title, version, group, author in db.execute(query):
            moment = next((link for link in entry.evidence if link["kind"] == "moment"), entry.fields)
            found.append(
                SentEntry(
                    id=entry.id,
                    kind=entry.kind,
                    fields=entry.fields,
                    revision=entry.revision,
                    game=f"{title} v{version}",
                    group=group,
                    author=author or "",
                    table_id=moment.get("table_id", ""),
                    move=moment.get("move", 0),
                    deleted=entry.deleted_at is not None,
                    changeable=entry.from_group_id == actor.group_id,
                )
            )
    return found


def _sent_by(actor: Actor) -> ColumnElement[bool]:
    ours = (Entry.from_group_id == actor.group_id) & (Entry.kind != "survey")
    mine = Entry.outside & (Entry.author_id == actor.person_id)
    return (ours | mine) & (Journal.group_id != actor.group_id)
