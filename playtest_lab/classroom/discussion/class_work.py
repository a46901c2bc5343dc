"""Every group's current work, by game. A journal is read again only when it has changed."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from string import ascii_uppercase
from typing import TypeVar

from cachetools import TTLCache
from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_lab.classroom.access import Actor, require_staff
from playtest_lab.classroom.discussion.findings import Findings, FoundBug, Rated, TriedPatch, findings_of
from playtest_lab.classroom.discussion.masks import Mask
from playtest_lab.classroom.journal.assembly import assemble
from playtest_lab.classroom.journal.reader import load_record
from playtest_lab.classroom.journal.rules import RulesVersion, available_game, is_own_game
from playtest_lab.classroom.schema.journal import Entry, Journal
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import class_assignments
from playtest_lab.classroom.teaching.lab import MeetTargets

OWN_GAMES = "own"
Found = TypeVar("Found", FoundBug, TriedPatch, Rated)

# The time limit is for what leaves a journal's mark alone, such as the erasure of a student.
_read: TTLCache[str, tuple[datetime, Findings]] = TTLCache(1000, ttl=600)
_lock = threading.Lock()


@dataclass(frozen=True)
class GroupWork:
    """One journal of one group."""

    letter: str
    name: str
    """`Group C` while names are hidden."""
    title: str
    """The game's. A group's own title would give the group away, so it is hidden with the names."""
    found: Findings


@dataclass(frozen=True)
class Topic:
    """One game, or all the games that groups made themselves."""

    id: str
    title: str
    works: list[GroupWork]
    targets: MeetTargets | None


@dataclass(frozen=True)
class ClassWork:
    class_id: str
    topics: list[Topic]
    """The one that most groups work on comes first."""
    mask: Mask
    """For every text that a student typed."""

    def rulebook(self, version: RulesVersion) -> str:
        """A built-in game's own text is left whole, though a student may be called Jack."""
        if version.game and not version.has_sentences:
            text = version.rulebook
            for rule in version.house_rules:
                text = text.replace(rule, self.mask(rule))
            return text
        return self.mask(version.rulebook)


def class_work(store: Store, actor: Actor, class_id: str, names: bool = False) -> ClassWork:
    """Published or not. With `names`, groups go by their names and typed text is left as it is."""
    require_staff(actor, class_id)
    with store.reading() as db:
        groups = dict(db.execute(select(Group.id, Group.name).filter_by(class_id=class_id)).all())
        rows = db.execute(
            select(Journal.id, Journal.group_id, Journal.changed_at, Journal.deleted_at)
            .where(Journal.group_id.in_(groups))
            .order_by(Journal.created_at, Journal.id)
        ).all()
        live = [(row.group_id, _findings(db, row.id, row.changed_at)) for row in rows if not row.deleted_at]
        labs = [each.lab for each in class_assignments(db, actor, [class_id]) if each.is_open]
    # In the order that they began, so that no letter follows a name, or moves when another group begins.
    letters = {group_id: _letter(n) for n, group_id in enumerate(dict.fromkeys(row.group_id for row in rows))}
    by_topic: dict[str, list[GroupWork]] = defaultdict(list)
    for group_id, found in _each_once(live):
        is_own, letter = is_own_game(found.current.game_id), letters[group_id]
        title = found.title if names else "Their own game" if is_own else _game_title(found)
        work = GroupWork(letter, groups[group_id] if names else f"Group {letter}", title, found)
        by_topic[OWN_GAMES if is_own else found.current.game_id or ""].append(work)
    targets = {
        lab.game_id or OWN_GAMES: step.task
        for lab in reversed(labs)
        for step in lab.steps
        if isinstance(step.task, MeetTargets)
    }
    topics = [
        Topic(
            topic,
            "The groups' own games" if topic == OWN_GAMES else _game_title(works[0].found),
            sorted(works, key=lambda each: (len(each.letter), each.letter)),
            targets.get(topic),
        )
        for topic, works in by_topic.items()
    ]
    topics.sort(key=lambda topic: -len({each.letter for each in topic.works}))
    return ClassWork(class_id, topics, Mask() if names else class_mask(store, actor, class_id))


def class_mask(store: Store, actor: Actor, class_id: str) -> Mask:
    require_staff(actor, class_id)
    with store.reading() as db:
        students = db.scalars(select(Person.name).filter_by(class_id=class_id, role="student")).all()
        return Mask(students, db.scalars(select(Group.name).filter_by(class_id=class_id)).all())


def _findings(db: Session, journal_id: str, changed_at: datetime) -> Findings:
    with _lock:
        known = _read.get(journal_id)
    if known and known[0] == changed_at:
        return known[1]
    journal = db.get_one(Journal, journal_id)
    copied = select(Entry.id).filter_by(journal_id=journal_id, imported=True)
    not_theirs = set(db.scalars(copied)) if journal.origin == "copy" else set()
    found = findings_of(assemble(load_record(db, journal, light=True)), not_theirs)
    with _lock:
        _read[journal_id] = changed_at, found
    return found


def _each_once(journals: Iterable[tuple[str, Findings]]) -> Iterator[tuple[str, Findings]]:
    """A group that imports its own archive has every entry twice. Such a copy keeps only what is new."""
    seen: set[tuple[str, type, datetime | None]] = set()

    def new(group_id: str, entries: list[Found]) -> list[Found]:
        fresh = [each for each in entries if (group_id, type(each), each.at) not in seen]
        seen.update((group_id, type(each), each.at) for each in fresh)
        return fresh

    for group_id, found in journals:
        bugs, patches = new(group_id, found.bugs), new(group_id, found.patches)
        yield group_id, replace(found, bugs=bugs, patches=patches, surveys=new(group_id, found.surveys))


def _game_title(found: Findings) -> str:
    """Not the journal's title, which its group may have changed."""
    first = next(each for each in found.versions.values() if each.game_id == found.current.game_id)
    game = available_game(first.game)
    return game.about.title if game else found.current.game_id or ""


def _letter(place: int) -> str:
    """A to Z, then AA."""
    rounds, last = divmod(place, len(ascii_uppercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_uppercase[last]
