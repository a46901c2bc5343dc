"""The queries behind `facts`. They are built once, since every page of a student with a lab runs them.

Their parameters are `scope` (a group's id, or a class's), `assignment`, `since`, `journals` and `games`.
"""

from typing import Any

from sqlalchemy import bindparam, exists, func, select, union
from sqlalchemy.orm import aliased

from playtest_lab.classroom.journal.rules import OWN_GAME
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import IS_CURRENT, Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.schema.teaching import Answer, ChosenJournal, HandIn, TargetResult

_SCOPE = bindparam("scope", type_=Group.id.type)
_JOURNALS = bindparam("journals", expanding=True, type_=Journal.id.type)
_WRITTEN = (Entry.deleted_at.is_(None), ~Entry.imported, Entry.created_at >= bindparam("since"))
_IN_JOURNALS = (Entry.journal_id.in_(_JOURNALS), *_WRITTEN)

# How much of its own the group has written in each, which no import or review changes.
SIZES = select(Entry.journal_id, func.count()).where(*_IN_JOURNALS, ~Entry.outside).group_by(Entry.journal_id)
_SORTED = (
    select(
        Entry.journal_id,
        Entry.kind,
        *(Entry.fields[name].as_string().label(f"its_{name}") for name in ("kind", "verdict")),
    )
    .where(*_IN_JOURNALS, (Entry.kind == "bug") | (Entry.kind == "patch"), ~Entry.outside)
    .subquery()
)
BUGS_AND_PATCHES = select(*_SORTED.c, func.count()).group_by(*_SORTED.c)
_PARENT = aliased(Version)
_PATCH, _EARLIER = aliased(Entry), aliased(Version)
# A group's own game has drafts, which have parents too, before its first patch.
_IS_PATCHED = Version.parent_id.is_not(None) & (
    (Version.game_id.is_not(None) & ~Version.game_id.startswith(OWN_GAME))
    | exists()
    .where(_PATCH.journal_id == Version.journal_id, _PATCH.kind == "patch", _PATCH.version_id == _EARLIER.id)
    .where(_EARLIER.number <= Version.number)
)
SENTENCE_PATCHES = (
    select(Entry.journal_id, Entry.fields["verdict"].as_string())
    .join_from(Entry, Version, Version.id == Entry.version_id)
    .join(_PARENT, _PARENT.id == Version.parent_id)
    .where(*_IN_JOURNALS, Entry.kind == "patch", Version.game_source != _PARENT.game_source)
)
PAPER_RESULTS = (
    select(Entry.journal_id, Entry.fields, _IS_PATCHED)
    .join_from(Entry, Version, Version.id == Entry.version_id)
    .where(*_IN_JOURNALS, Entry.kind == "results")
)
EXPERIMENTS = select(Experiment.journal_id, Experiment.request["kind"].as_string()).where(
    Experiment.journal_id.in_(_JOURNALS),
    Experiment.status == "done",
    Experiment.deleted_at.is_(None),
    Experiment.fingerprint.is_not(None),
    Experiment.created_at >= bindparam("since"),
)
# A game that is not in the gallery is reviewed in the reviewers' own journal.
OWN_REVIEWS = select(Entry.journal_id).where(*_IN_JOURNALS, Entry.kind == "review", ~Entry.outside)
PUBLISHED = select(Version.journal_id).where(
    Version.journal_id.in_(_JOURNALS), Version.published_at.is_not(None)
)


class OfGroups:
    """The queries that start from a set of groups."""

    def __init__(self, groups: Any) -> None:
        def ours(table: Any) -> tuple[Any, ...]:
            return table.assignment_id == bindparam("assignment"), table.group_id.in_(groups)

        self.chosen_journals = select(ChosenJournal.journal_id).where(*ours(ChosenJournal))
        self.journals = (
            select(Journal.id, Journal.group_id, Version.game_id, Journal.changed_at)
            .join_from(Journal, Version, IS_CURRENT)
            .where(Journal.group_id.in_(groups), Journal.deleted_at.is_(None))
            .order_by(Journal.origin == "copy", Journal.changed_at.desc())
        )
        self.tables = _tables(groups)
        self.reviews_sent = (
            select(Entry.from_group_id, Entry.journal_id, Version.game_id)
            .join_from(Entry, Version, Version.id == Entry.version_id)
            .where(Entry.from_group_id.in_(groups), Entry.kind == "review", Entry.outside, *_WRITTEN)
            .distinct()
        )
        answers = select(Answer.group_id, Answer.step_id, Answer.text != "", Answer.created_at)
        self.answers = answers.where(*ours(Answer))
        self.targets = select(
            TargetResult.group_id, TargetResult.step_id, TargetResult.met, TargetResult.created_at
        ).where(*ours(TargetResult))
        hand_ins = select(HandIn.group_id, HandIn.created_at, HandIn.steps_done)
        self.hand_ins = hand_ins.where(*ours(HandIn)).order_by(HandIn.number)


def _tables(groups: Any) -> Any:
    """A game counts for its host's group and for the group of everyone who sat at it, then and now."""
    hosted = select(Table.id, Table.group_id).where(Table.group_id.in_(groups))
    seated = select(Seat.table_id, Person.group_id).join_from(Seat, Person, Person.id == Seat.person_id)
    left = select(Seat.table_id, Seat.former_group_id).where(Seat.former_group_id.in_(groups))
    # Starting from the groups keeps one group's page quick, however many tables its class has.
    pairs = union(hosted, seated.where(Person.group_id.in_(groups)), left).subquery()
    return (
        select(
            pairs.c.group_id,
            Table.game_id,
            Table.settings,
            Table.outcome,
            _IS_PATCHED,
            Version.game_language,
        )
        .select_from(pairs)
        .join(Table, Table.id == pairs.c.id)
        .join(Version, Version.id == Table.version_id)
        .where(Table.game_id.in_(bindparam("games", expanding=True)), Table.ended_at >= bindparam("since"))
        .where(~Table.imported)
        .where(Table.outcome.is_not(None), Table.status != "failed", Table.branch_move.is_(None))
    )


ONE_GROUP = OfGroups([_SCOPE])
WHOLE_CLASS = OfGroups(select(Group.id).where(Group.class_id == _SCOPE))
