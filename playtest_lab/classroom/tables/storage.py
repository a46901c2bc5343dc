"""Reading and writing the rows of a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields

from sqlalchemy import ColumnElement, Executable, RowMapping, bindparam, func, insert, select, update
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, PUBLIC, Json
from playtest_engine.game_ref import GameRef
from playtest_engine.packed_steps import row_of, step_of
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.version_names import shown_name
from playtest_lab.classroom.runner.jobs import MatchSpec, Moves
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Journal, Version, game_ref
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.tables import Seat, Step, Table, Talk
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables.model import SeatInfo, TableInfo, outcome_of

# Built once, and run without the ORM: nearly every page and every move goes through these.
_TABLES = (
    select(
        *(column for column in Table.__table__.c if column.name not in ("seed", "settings", "position")),
        Version.number,
        Version.label,
        Version.parent_id,
        Version.journal_id,
        Version.game_language,
        Version.game_source,
        Version.house_rules,
        Journal.group_id.label("authors_id"),
        Journal.title,
    )
    .join(Version, Version.id == Table.version_id)
    .join(Journal, Journal.id == Version.journal_id)
    .order_by(Table.created_at.desc())
)
_ONE_TABLE = _TABLES.where(Table.id == bindparam("id"))
_SEATS = (
    select(*Seat.__table__.c, Person.name).outerjoin(Person, Person.id == Seat.person_id).order_by(Seat.seat)
)
_SEATS_AT_ONE = _SEATS.where(Seat.table_id == bindparam("id"))
_SEATS_AT_MANY = _SEATS.where(Seat.table_id.in_(bindparam("ids", expanding=True)))
_RULEBOOK = select(Version.rulebook).where(Version.id == bindparam("id"))
_STEPS = (
    select(Step.data)
    .where(Step.table_id == bindparam("id"), Step.n >= bindparam("first"), Step.n < bindparam("end"))
    .order_by(Step.n)
)
_TALK = (
    select(Talk.number, Talk.n, Talk.seat, Talk.text)
    .where(Talk.table_id == bindparam("id"))
    .order_by(Talk.number)
)
_ADD_STEPS = insert(Step)
_WORKED_OUT = ("game", "version", "seats", "outcome", "free_moves")
_COPIED = [field.name for field in fields(TableInfo) if field.name not in _WORKED_OUT]


def find_tables(db: Session, *conditions: ColumnElement[bool], limit: int | None = None) -> list[TableInfo]:
    """The tables that meet the conditions, newest first."""
    return tables_from(db, table_query(*conditions, limit=limit))


def table_query(*conditions: ColumnElement[bool], limit: int | None = None) -> Executable:
    """For `tables_from`. Building a query costs more than running it, so the busiest are kept."""
    return _TABLES.where(*conditions).limit(limit)


def tables_from(db: Session, query: Executable, **values: object) -> list[TableInfo]:
    db.flush()
    connection = db.connection()
    found = connection.execute(query, values).mappings().all()
    if not found:
        return []
    ids = [row["id"] for row in found]
    seated = (
        connection.execute(_SEATS_AT_MANY, {"ids": ids})
        if len(ids) > 1
        else connection.execute(_SEATS_AT_ONE, {"id": ids[0]})
    )
    seats: dict[str, list[RowMapping]] = defaultdict(list)
    for seat in seated.mappings().all():
        seats[seat["table_id"]].append(seat)
    return [
        TableInfo(
            **{name: row[name] for name in _COPIED},
            game=game_ref(row["game_id"], row["game_language"], row["game_source"], row["rules_version"]),
            version=_version_name(row) + " (outside playtest)" * row["outside"],
            seats=_described(seats[row["id"]]),
            outcome=outcome_of(row["outcome"]) if row["outcome"] else None,
            free_moves=(row["outcome"] or {}).get("free_moves", 0),
        )
        for row in found
    ]


def _version_name(row: RowMapping) -> str:
    return f"v{row['number']} {shown_name(row['label'], row['game_id'], row['parent_id'] is None)}".strip()


def bot_name(bots: Sequence[str], seat: int) -> str:
    """A bot is named by its kind, and by its seat too if `bots` has several of that kind."""
    kinds = [bot.partition(":")[0] for bot in bots]
    number = f" {seat + 1}" if kinds.count(kinds[seat]) > 1 else ""
    return f"{kinds[seat].replace('_', ' ').capitalize()} bot{number}"


def _described(seats: Sequence[RowMapping]) -> tuple[SeatInfo, ...]:
    bots = ["" if seat["kind"] == "person" else seat["bot"] for seat in seats]
    names = [
        bot_name(bots, at) if bots[at] else seat["label"] or seat["name"] or f"Player {at + 1}"
        for at, seat in enumerate(seats)
    ]
    # Two students may share a name, and the table must still tell them apart.
    names = [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]
    return tuple(
        SeatInfo(
            seat["kind"],
            name,
            seat["person_id"],
            seat["bot"],
            seat["covered"],
            seat["label"],
            seat["passes_reactions"],
        )
        for seat, name in zip(seats, names, strict=True)
    )


def read_table(db: Session, table_id: str) -> TableInfo:
    found = tables_from(db, _ONE_TABLE, id=table_id) if table_id.isalnum() and table_id.isascii() else []
    if not found:
        raise LabError("There is no table at this address; it may have been deleted with its journal.")
    return found[0]


def spec_of(table: Table, game: GameRef) -> MatchSpec:
    """`game` is that of the table's version, which holds any source text. The table holds the digest."""
    played = game if game.language else GameRef(table.game_id, table.rules_version)
    return MatchSpec(table.id, played, table.settings, table.seed, table.deal, table.position)


def read_rows(db: Session, table_id: str, first: int = 0, end: int = 2**31 - 1) -> Sequence[bytes]:
    """Steps as they are stored, which is quick however many there are."""
    return db.connection().scalars(_STEPS, {"id": table_id, "first": first, "end": end}).all()


def read_steps(db: Session, table_id: str) -> list[Json]:
    return [step_of(row) for row in read_rows(db, table_id)]


def count_steps(db: Session, table_id: str) -> int:
    return (db.scalar(select(func.max(Step.n)).where(Step.table_id == table_id)) or 0) + 1


def read_rulebook(db: Session, table: TableInfo) -> str:
    return db.connection().execute(_RULEBOOK, {"id": table.version_id}).scalar_one()


def moves_in(steps: Iterable[Json]) -> Moves:
    return [(step["seat"], step["move"]) for step in steps if step["move"] is not None]


def add_steps(db: Session, table_id: str, first: int, steps: Sequence[Json], by_bot: bool = False) -> None:
    add_rows(db, table_id, first, [row_of(step) for step in steps], by_bot)


def add_rows(db: Session, table_id: str, first: int, rows: Sequence[bytes], by_bot: bool = False) -> None:
    values = [
        {"table_id": table_id, "n": n, "data": row, "by_bot": by_bot} for n, row in enumerate(rows, first)
    ]
    db.connection().execute(_ADD_STEPS, values)


def store_step(store: Store, table_id: str, n: int, step: Json, by_bot: bool) -> None:
    store.write_one(_ADD_STEPS, {"table_id": table_id, "n": n, "data": row_of(step), "by_bot": by_bot})


def read_talk(db: Session, table_id: str) -> list[Json]:
    return [dict(row) for row in db.connection().execute(_TALK, {"id": table_id}).mappings()]


def change_table(db: Session, table_id: str, **values: object) -> None:
    db.execute(update(Table).where(Table.id == table_id).values(**values))


def change_seat(db: Session, table_id: str, seat: int, **values: object) -> None:
    db.execute(update(Seat).where(Seat.table_id == table_id, Seat.seat == seat).values(**values))


def end_table(db: Session, table: TableInfo, outcome: Json, failure: str = "") -> None:
    """Close the table, and enter its game in the journal if it is a fair sample of play."""
    status = "failed" if failure else "over"
    change_table(db, table.id, status=status, outcome=outcome, failure=failure, code=None, ended_at=now())
    if not failure and not table.branch:
        journal.record_playtest(db, table.version_id, table.id, list(table.people), {"score": None} | outcome)


def closing_step(seats: int, length: int) -> Json:
    """The last step of a game that its own rules can no longer end."""
    outcome = {"finished": False, "winners": [], "length": length, "score": None, "stopped": True}
    changes = [[["due"], []], [["actions"], []], [["prompt"], ""], [["outcome"], outcome]]
    viewers = [*range(seats), PUBLIC, EVERYTHING]
    return {"seat": None, "move": None, "events": [], "changes": {str(each): changes for each in viewers}}
