"""What groups have really done for an assignment. One group or four hundred take the same few queries."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select, true, union
from sqlalchemy.orm import InstrumentedAttribute, Session

from playtest_engine.catalog import built_in_games
from playtest_engine.options import Settings
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.schema.teaching import Answer, ChosenJournal, HandIn, TargetResult
from playtest_lab.classroom.teaching.assignments import AssignmentInfo
from playtest_lab.classroom.teaching.lab import ANY_GAME, PAPER, Lab

SHORTEST_STOPPED_GAME = 5
"""A game that its players stopped counts as played if it had lasted this many turns or rounds."""


@dataclass(frozen=True)
class Played:
    settings: Settings | None
    """None for games at a real table."""
    patched: bool
    games: int = 1


@dataclass
class Facts:
    journal_id: str | None = None
    """The journal that steps open and that is handed in."""
    game_id: str | None = None
    active_at: datetime | None = None
    played: list[Played] = field(default_factory=list)
    bugs: Counter[str] = field(default_factory=Counter)
    patches: int = 0
    decided: int = 0
    experiments: Counter[str] = field(default_factory=Counter)
    reviews: int = 0
    published: bool = False
    read: set[str] = field(default_factory=set)
    answered: set[str] = field(default_factory=set)
    met: set[str] = field(default_factory=set)
    handed_in_at: datetime | None = None

    def note(self, moment: datetime) -> None:
        self.active_at = max(moment, self.active_at or moment)


def suits(lab: Lab, game_id: str | None) -> bool:
    """Whether a journal about this game can be the one for this lab."""
    if lab.header.game == ANY_GAME:
        return game_id is not None
    return game_id == (None if lab.header.game == PAPER else lab.game_id)


def gather(db: Session, info: AssignmentInfo, group_id: str | None = None) -> dict[str, Facts]:
    """By group, for one or for the class. Imported and copied work has no author here, and never counts."""
    reader = _Reader(db, info, group_id)
    reader.journals()
    reader.entries()
    reader.tables()
    reader.experiments()
    reader.sharing()
    reader.lab_work()
    return reader.facts


class _Reader:
    def __init__(self, db: Session, info: AssignmentInfo, group_id: str | None) -> None:
        self.db, self.info = db, info
        self.groups = [group_id] if group_id else select(Group.id).where(Group.class_id == info.class_id)
        self.facts: dict[str, Facts] = defaultdict(Facts)
        self.counted: dict[str, Facts] = {}
        """The journals whose work counts, each with its group's facts."""

    def since(self, column: InstrumentedAttribute[Any]) -> ColumnElement[bool]:
        return true() if self.info.earlier_work_counts else column >= self.info.opened_at

    def ours(self, table: Any) -> tuple[ColumnElement[bool], ...]:
        return table.assignment_id == self.info.id, table.group_id.in_(self.groups)

    def journals(self) -> None:
        lab = self.info.lab
        picks = select(ChosenJournal.journal_id).where(*self.ours(ChosenJournal))
        chosen = set(self.db.scalars(picks))
        found: dict[str, list[Row[str, str, str | None, datetime]]] = defaultdict(list)
        query = select(Journal.id, Journal.group_id, Journal.game_id, Journal.changed_at)
        query = query.where(Journal.group_id.in_(self.groups), Journal.deleted_at.is_(None))
        for row in self.db.execute(query.order_by(Journal.origin == "copy", Journal.changed_at.desc())):
            self.facts[row.group_id].note(row.changed_at)
            # Work on a shipped game is not taken for a group's own game unless they say so.
            usual = lab.game_id is not None or row.game_id not in built_in_games()
            if suits(lab, row.game_id) and (usual or row.id in chosen):
                found[row.group_id].append(row)
        rivals = [row.id for rows in found.values() if len(rows) > 1 for row in rows]
        sizes = self.sizes(rivals) if rivals and lab.game_id else {}
        for group_id, rows in found.items():
            facts = self.facts[group_id]
            first = max(rows, key=lambda row: (row.id in chosen, sizes.get(row.id, 0)))
            facts.journal_id, facts.game_id = first.id, first.game_id
            # Those who worked alone before they formed a group each bring a journal of the lab's game.
            for row in rows if lab.game_id else [first]:
                self.counted[row.id] = facts

    def sizes(self, journal_ids: list[str]) -> dict[str, int]:
        """How much of its own the group has written in each, which no import or review changes."""
        query = select(Entry.journal_id, func.count()).where(Entry.journal_id.in_(journal_ids))
        query = query.where(*self.written(), ~Entry.outside).group_by(Entry.journal_id)
        return dict(self.db.execute(query).all())

    def written(self) -> tuple[ColumnElement[bool], ...]:
        return Entry.deleted_at.is_(None), Entry.author_id.is_not(None), self.since(Entry.created_at)

    def entries(self) -> None:
        own = (Entry.journal_id.in_(self.counted), *self.written())
        sorts = [Entry.fields[name].as_string().label(f"its_{name}") for name in ("kind", "verdict")]
        each = select(Entry.journal_id, Entry.kind, *sorts)
        listed = each.where(*own, Entry.kind.in_(["bug", "patch"]), ~Entry.outside).subquery()
        totals = select(
            listed.c.journal_id, listed.c.kind, listed.c.its_kind, listed.c.its_verdict, func.count()
        )
        for journal_id, kind, bug_kind, verdict, count in self.db.execute(totals.group_by(*listed.c)):
            facts = self.counted[journal_id]
            if kind == "bug":
                facts.bugs[bug_kind] += count
            else:
                facts.patches += count
                facts.decided += count if verdict else 0
        results = select(Entry.journal_id, Entry.fields, Version.parent_id).select_from(Entry)
        results = results.join(Version, Version.id == Entry.version_id).where(*own, Entry.kind == "results")
        for journal_id, fields, parent_id in self.db.execute(results):
            self.counted[journal_id].played.append(Played(None, parent_id is not None, len(fields["games"])))

    def tables(self) -> None:
        """A game counts for its host's group and for the group of everyone who sat at it."""
        games = {facts.game_id for facts in self.counted.values()} | {self.info.lab.game_id}
        if games == {None}:
            return
        hosted = select(Table.id, Table.group_id).where(Table.group_id.in_(self.groups))
        seated = (
            select(Seat.table_id, Person.group_id).select_from(Seat).join(Person, Person.id == Seat.person_id)
        )
        # Starting from the groups keeps one group's page quick, however many tables its class has.
        pairs = union(hosted, seated.where(Person.group_id.in_(self.groups))).subquery()
        # An imported game has no host and nobody in its seats. An erased host leaves the others in theirs.
        somebody = select(Seat.seat).where(Seat.table_id == Table.id, Seat.person_id.is_not(None))
        played_here = Table.host_id.is_not(None) | somebody.exists()
        query = (
            select(pairs.c.group_id, Table.game_id, Table.settings, Table.outcome, Version.parent_id)
            .select_from(pairs)
            .join(Table, Table.id == pairs.c.id)
            .join(Version, Version.id == Table.version_id)
            .where(Table.game_id.in_(games - {None}), played_here, self.since(Table.ended_at))
            .where(Table.outcome.is_not(None), Table.status != "failed", Table.branch_move.is_(None))
        )
        for group_id, game_id, settings, outcome, parent_id in self.db.execute(query):
            facts = self.facts[group_id]
            real = outcome and (outcome["finished"] or outcome["length"] >= SHORTEST_STOPPED_GAME)
            if real and game_id == (self.info.lab.game_id or facts.game_id):
                facts.played.append(Played(settings, parent_id is not None))

    def experiments(self) -> None:
        query = select(Experiment.journal_id, Experiment.request["kind"].as_string()).where(
            Experiment.journal_id.in_(self.counted),
            Experiment.status == "done",
            Experiment.deleted_at.is_(None),
            Experiment.fingerprint.is_not(None),
            self.since(Experiment.created_at),
        )
        for journal_id, kind in self.db.execute(query):
            self.counted[journal_id].experiments[kind] += 1

    def sharing(self) -> None:
        lab = self.info.lab
        if not any(step.task.do == "review" for step in lab.steps):
            return
        reviews = select(Entry.from_group_id, Entry.journal_id, Journal.game_id).select_from(Entry)
        reviews = reviews.join(Journal, Journal.id == Entry.journal_id).distinct()
        sent = reviews.where(Entry.from_group_id.in_(self.groups), Entry.kind == "review", *self.written())
        for group_id, _, game_id in self.db.execute(sent.where(Entry.outside)):
            # In a lab on the groups' own games, last month's review of a shipped one is not this one's.
            facts = self.facts[str(group_id)]
            if suits(lab, game_id) and (game_id not in built_in_games() or facts.game_id in built_in_games()):
                facts.reviews += 1
        # A game that is not in the gallery is reviewed in the reviewers' own journal.
        kept = select(Entry.journal_id).where(Entry.journal_id.in_(self.counted), Entry.kind == "review")
        for journal_id in self.db.scalars(kept.where(~Entry.outside, *self.written())):
            self.counted[journal_id].reviews += 1
        shown = select(Version.journal_id).where(Version.journal_id.in_(self.counted))
        for journal_id in self.db.scalars(shown.where(Version.published_at.is_not(None))):
            self.counted[journal_id].published = True

    def lab_work(self) -> None:
        answers = select(Answer.group_id, Answer.step_id, Answer.text != "", Answer.created_at)
        for group_id, step_id, has_text, moment in self.db.execute(answers.where(*self.ours(Answer))):
            facts = self.facts[group_id]
            (facts.answered if has_text else facts.read).add(step_id)
            facts.note(moment)
        checks = select(
            TargetResult.group_id, TargetResult.step_id, TargetResult.met, TargetResult.created_at
        )
        for group_id, step_id, met, moment in self.db.execute(checks.where(*self.ours(TargetResult))):
            self.facts[group_id].met |= {step_id} if met else set()
            self.facts[group_id].note(moment)
        last = select(HandIn.group_id, func.max(HandIn.created_at)).where(*self.ours(HandIn))
        for group_id, moment in self.db.execute(last.group_by(HandIn.group_id)):
            self.facts[group_id].handed_in_at = moment
            self.facts[group_id].note(moment)
