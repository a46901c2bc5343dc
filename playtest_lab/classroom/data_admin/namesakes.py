"""Which uses of an erased student's name belong to somebody else who has the same name.

Frozen reports and imported journals hold names as text, so each use is traced to the row behind it.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import Session, aliased

from playtest_lab.classroom.schema.journal import Entry, Journal, Revision
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.schema.teaching import HandIn, Signer

_REVIEW_PARTS = ("understood", "confused", "enjoyed", "pace", "suggestion")


@dataclass
class InReport:
    """What namesakes did in one handed-in report."""

    members: int = 0
    """How many of its authors are namesakes."""
    contributors: int = 0
    own_counts: dict[str, int] | None = None
    """The erased student's contributions, if they were part of the hand-in."""
    own_group: bool = False
    """The erased student handed it in alone, so the group bears their name."""
    numbered: set[str] = field(default_factory=set)
    """Their bugs and patches, as headings begin: `Bug 3`."""
    texts: set[tuple[str, ...]] = field(default_factory=set)
    """The kind and text of each of their notes and reviews, unless the erased student typed the same."""
    players: Counter[str] = field(default_factory=Counter)
    """By a playtest's number, how many of them played."""

    def wrote_under(self, heading: str) -> bool:
        return heading.partition(":")[0] in self.numbered

    def wrote(self, kind: str, *texts: str) -> bool:
        return _typed(kind, *texts) in self.texts


class Namesakes:
    def __init__(self, db: Session, person: Person, names: Collection[str]) -> None:
        self.db, self.person, self.names = db, person, names
        signed_so = select(Signer.person_id).where(Signer.name.in_(names))
        others = select(Person.id, Person.group_id).where(Person.id != person.id)
        self.groups = dict(db.execute(others.where(Person.name.in_(names) | Person.id.in_(signed_so))).all())
        self.ids = set(self.groups)
        begun = select(Journal.title, Journal.author_id).where(Journal.author_id.in_([person.id, *self.ids]))
        self.titles = db.execute(begun).all()

    def wrote_original(self, table: Any) -> ColumnElement[bool]:
        """For imported rows, which keep the time of the row that they were copied from."""
        original = aliased(table)
        return exists().where(original.created_at == table.created_at, original.author_id.in_(self.ids))

    def sat_in_original(self) -> ColumnElement[bool]:
        """For the seats of imported games."""
        copy, original, seat = aliased(Table), aliased(Table), aliased(Seat)
        return exists().where(
            copy.id == Seat.table_id,
            original.created_at == copy.created_at,
            seat.table_id == original.id,
            seat.seat == Seat.seat,
            seat.person_id.in_(self.ids),
        )

    def played_in(self, playtest: Entry) -> int:
        """How many of them played in this game, or in the one that it was imported from."""
        same = select(Entry.fields).where(Entry.kind == "playtest", Entry.created_at == playtest.created_at)
        return len(self.ids & {each for fields in self.db.scalars(same) for each in fields["player_ids"]})

    def made_game_in(self, text: str) -> bool:
        """For a credit, or a review's subject: only a namesake began a journal of the title in it."""
        authors = {author_id for title, author_id in self.titles if title in text}
        return bool(authors) and self.person.id not in authors

    def in_report(self, hand_in: HandIn) -> InReport:
        """Call it once imported journals are done, when any signature left with the name is a namesake's."""
        db = self.db
        signers = select(Signer.person_id, Signer.contributions).filter_by(hand_in_id=hand_in.id)
        signed = dict(db.execute(signers).all())
        found = InReport(own_counts=signed.get(self.person.id))
        found.own_group = db.get_one(Group, hand_in.group_id).founder_id == self.person.id
        if not self.ids:
            return found
        members = self.ids & signed.keys()
        if self.person.id not in signed and self.person.group_id != hand_in.group_id:
            members |= {each for each, group_id in self.groups.items() if group_id == hand_in.group_id}
        found.members, contributors = len(members), set(members)
        own_texts = set()
        shown = (Entry.journal_id == hand_in.journal_id) | (
            (Entry.from_group_id == hand_in.group_id) & (Entry.kind == "review")
        )
        for entry in db.scalars(select(Entry).where(shown, Entry.created_at <= hand_in.created_at)).all():
            if entry.kind == "playtest":
                found.players[str(entry.number)] = self.played_in(entry)
            elif entry.author_id == self.person.id:
                own_texts |= self._texts(entry)
            elif entry.author_id in self.ids or entry.signed in self.names:
                if not entry.outside or entry.journal_id != hand_in.journal_id:
                    contributors.add(entry.author_id or entry.signed)
                found.numbered.add(f"{entry.kind.capitalize()} {entry.number}")
                found.texts |= self._texts(entry)
        found.contributors, found.texts = len(contributors), found.texts - own_texts
        return found

    def _texts(self, entry: Entry) -> set[tuple[str, ...]]:
        """In every revision, since it may have been edited after the hand-in."""
        revisions = [entry.fields, *self.db.scalars(select(Revision.fields).filter_by(entry_id=entry.id))]
        return {
            _typed(entry.kind, *(each.get(part, "") for part in ("text", *_REVIEW_PARTS)))
            for each in revisions
        }


def _typed(kind: str, *texts: str) -> tuple[str, ...]:
    return (kind, *sorted(text.strip() for text in texts if text.strip()))
