"""Reading and writing the rows of a table."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, insert, select, update
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, PUBLIC, Json
from playtest_lab.classroom import journal
from playtest_lab.classroom.runner.jobs import Deal, Moves
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Journal, Version
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.tables import Seat, Step, Table, Talk
from playtest_lab.classroom.tables.model import SeatInfo, TableInfo, outcome_of


def find_tables(db: Session, *conditions: ColumnElement[bool], limit: int | None = None) -> list[TableInfo]:
    """The tables that meet the conditions, newest first."""
    found = db.execute(
        select(Table, Version.number, Version.label, Journal.id, Journal.group_id, Journal.title)
        .join(Version, Version.id == Table.version_id)
        .join(Journal, Journal.id == Version.journal_id)
        .where(*conditions)
        .order_by(Table.created_at.desc())
        .limit(limit)
    ).all()
    seats: dict[str, list[tuple[Seat, str | None]]] = defaultdict(list)
    if found:
        for seat, name in db.execute(
            select(Seat, Person.name)
            .outerjoin(Person, Person.id == Seat.person_id)
            .where(Seat.table_id.in_([row[0].id for row in found]))
            .order_by(Seat.seat)
        ):
            seats[seat.table_id].append((seat, name))
    return [
        TableInfo(
            id=table.id,
            version_id=table.version_id,
            journal_id=journal_id,
            authors_id=authors_id,
            group_id=table.group_id,
            class_id=table.class_id,
            host_id=table.host_id,
            game_id=table.game_id,
            title=title,
            version=version_name(number, label),
            status=table.status,
            shared=table.shared,
            code=table.code,
            pace=table.pace,
            timer=table.timer,
            seats=_described(seats[table.id]),
            branch_move=table.branch_move,
            rematch_id=table.rematch_id,
            outcome=outcome_of(table.outcome) if table.outcome else None,
            failure=table.failure,
            created_at=table.created_at,
            ended_at=table.ended_at,
        )
        for table, number, label, journal_id, authors_id, title in found
    ]


def version_name(number: int, label: str) -> str:
    return f"v{number} {label}".strip()


def bot_name(bots: Sequence[str], seat: int) -> str:
    """A bot is named by its kind, and by its seat too if `bots` has several of that kind."""
    kinds = [bot.partition(":")[0] for bot in bots]
    number = f" {seat + 1}" if kinds.count(kinds[seat]) > 1 else ""
    return f"{kinds[seat].replace('_', ' ').capitalize()} bot{number}"


def _described(seats: Sequence[tuple[Seat, str | None]]) -> tuple[SeatInfo, ...]:
    bots = ["" if seat.kind == "person" else seat.bot for seat, _ in seats]
    names = [
        (seat.label or name or f"Player {at + 1}") if seat.kind == "person" else bot_name(bots, at)
        for at, (seat, name) in enumerate(seats)
    ]
    # Two students may share a name, and the table must still tell them apart.
    names = [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]
    return tuple(
        SeatInfo(seat.kind, name, seat.person_id, seat.bot, seat.covered, seat.label)
        for (seat, _), name in zip(seats, names, strict=True)
    )


def read_table(db: Session, table_id: str) -> TableInfo:
    found = find_tables(db, Table.id == table_id) if table_id.isalnum() and table_id.isascii() else []
    if not found:
        raise LabError("There is no table at this address; it may have been deleted with its journal.")
    return found[0]


def deal_of(table: Table) -> Deal:
    return Deal(
        table.id, table.game_id, table.rules_version, table.settings, table.seed, table.deal, table.position
    )


def read_steps(db: Session, table_id: str, first: int = 0) -> list[Json]:
    query = select(Step.data).where(Step.table_id == table_id, Step.n >= first).order_by(Step.n)
    return [json.loads(zlib.decompress(data)) for data in db.scalars(query)]


def moves_in(steps: Iterable[Json]) -> Moves:
    return [(step["seat"], step["move"]) for step in steps if step["move"] is not None]


def add_steps(db: Session, table_id: str, first: int, steps: Sequence[Json], by_bot: bool = False) -> None:
    rows = [
        {
            "table_id": table_id,
            "n": n,
            "data": zlib.compress(json.dumps(step, separators=(",", ":")).encode(), 3),
            "by_bot": by_bot,
        }
        for n, step in enumerate(steps, first)
    ]
    db.connection().execute(insert(Step), rows)


def read_talk(db: Session, table_id: str) -> list[Json]:
    rows = db.scalars(select(Talk).where(Talk.table_id == table_id).order_by(Talk.number))
    return [{"number": row.number, "n": row.n, "seat": row.seat, "text": row.text} for row in rows]


def change_table(db: Session, table_id: str, **values: object) -> None:
    db.execute(update(Table).where(Table.id == table_id).values(**values))


def change_seat(db: Session, table_id: str, seat: int, **values: object) -> None:
    db.execute(update(Seat).where(Seat.table_id == table_id, Seat.seat == seat).values(**values))


def end_table(db: Session, table: TableInfo, outcome: Json, failure: str = "") -> None:
    """Close the table, and enter its game in the journal if it is a fair sample of play."""
    status = "failed" if failure else "over"
    change_table(db, table.id, status=status, outcome=outcome, failure=failure, code=None, ended_at=now())
    if not failure and not table.branch:
        journal.record_playtest(db, table.version_id, table.id, list(table.people), outcome_of(outcome))


def closing_step(seats: int, length: int) -> Json:
    """The last step of a game that its own rules can no longer end."""
    outcome = {"finished": False, "winners": [], "length": length, "score": None, "stopped": True}
    changes = [[["due"], []], [["actions"], []], [["prompt"], ""], [["outcome"], outcome]]
    viewers = [*range(seats), PUBLIC, EVERYTHING]
    return {"seat": None, "move": None, "events": [], "changes": {str(each): changes for each in viewers}}
