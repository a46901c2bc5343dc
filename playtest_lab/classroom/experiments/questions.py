"""What the journal adds to a request: the question that a patch asks, and how fast people play."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from playtest_engine.catalog import all_games
from playtest_engine.experiments import Request
from playtest_engine.experiments.request import MAX_TIMED
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.schema.tables import Seat, Step, Table

MAX_MINUTES = 180
"""A game that took longer was left lying for a while."""


def in_context(db: Session, journal: Journal, request: Request, version_ids: Sequence[str]) -> Request:
    if (
        request.kind == "compare"
        and request.metric == "length"
        and _asks_about_luck(db, journal, version_ids[1:])
    ):
        return request.model_copy(update={"metric": "luck"})
    if request.kind == "explore" and not request.timed:
        return request.model_copy(update={"timed": _timed_games(db, journal, request.game)})
    return request


def _asks_about_luck(db: Session, journal: Journal, version_ids: Sequence[str]) -> bool:
    """Luck alone needs games of its own. Every other answer comes with any comparison."""
    ours = select(Entry.id, Entry.fields).where(Entry.journal_id == journal.id, Entry.deleted_at.is_(None))
    patches = [
        row.fields for row in db.execute(ours.where(Entry.kind == "patch", Entry.version_id.in_(version_ids)))
    ]
    bugs = db.execute(ours.where(Entry.id.in_([bug for patch in patches for bug in patch["bug_ids"]])))
    named = [*(patch.get("forecast") or {} for patch in patches), *(bug.fields for bug in bugs)]
    return any(each.get("metric") == "luck" for each in named)


def _timed_games(db: Session, journal: Journal, game_id: str) -> list[tuple[float, float]]:
    """The length and minutes of the latest games that people finished with no bot at the table.

    An installed game is timed across the class. Other groups' own games may share an id and nothing else.
    """
    whose: ColumnElement[bool] = Journal.id == journal.id
    if game_id in all_games() and (class_id := db.get_one(Group, journal.group_id).class_id):
        whose = Journal.group_id.in_(select(Group.id).where(Group.class_id == class_id))
    versions = (
        select(Version.id)
        .join(Journal, Journal.id == Version.journal_id)
        .where(whose, Journal.deleted_at.is_(None), Version.game_id == game_id)
    )
    has_bot = select(Seat.seat).where(Seat.table_id == Table.id, Seat.kind != "person").exists()
    began = select(func.min(Step.made_at)).where(Step.table_id == Table.id).scalar_subquery()
    tables = (
        select(Table.outcome, Table.ended_at, began)
        .where(Table.version_id.in_(versions), Table.status == "over", Table.branch_move.is_(None))
        .where(~Table.imported, ~has_bot)
        .order_by(Table.ended_at.desc())
    )
    timed = [
        (outcome["length"], (ended - start).total_seconds() / 60)
        for outcome, ended, start in db.execute(tables.limit(MAX_TIMED))
        if outcome and outcome["finished"] and ended and start
    ]
    results = select(Entry.fields).where(
        Entry.kind == "results", Entry.version_id.in_(versions), Entry.deleted_at.is_(None)
    )
    for fields in db.scalars(results.order_by(Entry.created_at.desc()).limit(MAX_TIMED)):
        timed += [(game["length"] or 0, game["minutes"] or 0) for game in fields["games"]]
    kept = [(float(length), round(minutes, 2)) for length, minutes in timed]
    return [(length, minutes) for length, minutes in kept if length >= 1 and 0 < minutes <= MAX_MINUTES][
        :MAX_TIMED
    ]
