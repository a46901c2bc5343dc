"""Games in a journal's archive. The models are a stored format: add fields with defaults only."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError, model_validator
from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, MAX_SEED, PUBLIC, Json
from playtest_engine.packed_steps import row_of
from playtest_engine.recording import frames, steps_for
from playtest_lab.classroom.access import Actor, check_text
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.schema.journal import Journal, Version
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.schema.tables import Seat, Table, Talk
from playtest_lab.classroom.tables import storage
from playtest_lab.classroom.tables.model import (
    MOVE_ACTIONS,
    PARTIAL_COPY,
    POSITION_LENGTH,
    TALK_LENGTH,
    TALK_LINES,
    TableInfo,
    with_free_moves,
)

MAX_TABLES = 5_000
MAX_STEPS = 100_000
MAX_SEATS = 24

Word = Annotated[str, Field(max_length=200)]
Small = Annotated[int, Field(ge=0, lt=2**31)]
Large = Annotated[int, Field(ge=0, le=MAX_SEED)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class _Seat(_Part):
    kind: Literal["person", "bot", "open"]
    name: Word
    bot: Word


class _Event(_Part):
    kind: Word
    seat: int
    numbers: list[int]
    text: str
    viewers: list[int]
    changes: list[Json] = Field([], exclude_if=lambda changes: not changes)


class _Step(_Part):
    seat: Small | None
    move: Annotated[list[int], Field(max_length=MOVE_ACTIONS)] | None
    events: list[_Event]
    changes: dict[str, list[tuple[Annotated[list[int | str], Field(max_length=50)], Any]]]


class _Line(_Part):
    n: Small
    seat: Small
    text: Annotated[str, Field(max_length=TALK_LENGTH)]


class _Outcome(_Part):
    finished: bool
    winners: list[Small]
    length: Small
    score: float | None = None
    stopped: bool = False


class StoredGame(_Part):
    id: Word
    version_id: Word
    game_id: Word
    rules_version: Word
    settings: dict[Word, int | float | Word]
    seed: Large
    deal: Large = 0
    position: Annotated[str, Field(max_length=POSITION_LENGTH)] | None = None
    branch_move: Small | None = None
    outside: bool = False
    failure: Annotated[str, Field(max_length=5_000)] = ""
    created_at: AwareDatetime
    ended_at: AwareDatetime
    seats: Annotated[list[_Seat], Field(min_length=1, max_length=MAX_SEATS)]
    steps: Annotated[list[_Step], Field(min_length=2, max_length=MAX_STEPS)]
    talk: Annotated[list[_Line], Field(max_length=TALK_LINES)] = []

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        movers = [step.seat for step in self.steps if step.move is not None]
        if any(seat is None or seat >= len(self.seats) for seat in [*movers, *(x.seat for x in self.talk)]):
            raise ValueError("it names a seat that the table does not have")
        if not all(2000 <= moment.year < 9000 for moment in (self.created_at, self.ended_at)):
            raise ValueError("its dates are impossible")
        return self


CheckedGame = tuple[StoredGame, list[bytes], Json]
"""A game that is known to replay for every viewer, with its steps as they are stored, and its outcome."""


def export_tables(db: Session, actor: Actor, journal_id: str, cited: set[str]) -> list[Json]:
    """The journal's games that have ended, and without their secrets the `cited` ones that have not."""
    wanted = Table.status.in_(("over", "failed")) | ((Table.status == "playing") & Table.id.in_(cited))
    # A visitor's game whose playtest was deleted is junk.
    wanted &= ~Table.outside | Table.id.in_(cited)
    exported = []
    for info in reversed(storage.find_tables(db, Journal.id == journal_id, wanted)):
        row = db.get_one(Table, info.id)
        copied = ("id", "version_id", "game_id", "rules_version", "settings", "seed", "deal", "position")
        game = {
            **{name: getattr(row, name) for name in (*copied, "branch_move", "outside", "failure")},
            "created_at": row.created_at.isoformat(),
            "ended_at": (row.ended_at or row.created_at).isoformat(),
            "seats": [{"kind": seat.kind, "name": seat.name, "bot": seat.bot} for seat in info.seats],
            "steps": storage.read_steps(db, info.id),
            "talk": storage.read_talk(db, info.id),
        }
        if info.is_live:
            steps = _without_secrets(game["steps"], info, actor)
            game |= {"steps": steps, "seed": 0, "deal": 0, "failure": PARTIAL_COPY}
        exported.append(game)
    return exported


def _without_secrets(steps: list[Json], table: TableInfo, actor: Actor) -> list[Json]:
    """The public view, and the actor's own hand if they play only bots, since a teammate may be a rival."""
    mine, seats = table.seats_of(actor.person_id), len(table.seats)
    shown = [PUBLIC, *(mine if len(mine) == 1 and not table.shared else [])]
    viewers = [str(each) for each in (*range(seats), PUBLIC, EVERYTHING)]
    safe = [
        {
            "seat": None,
            "move": None,
            "events": step["events"],
            "changes": {each: step["changes"].get(each, step["changes"][str(PUBLIC)]) for each in viewers},
        }
        for step in steps_for(steps, shown)
    ]
    return [*safe, storage.closing_step(seats, frames(steps, PUBLIC)[-1]["length"])]


def read_games(tables: Sequence[object]) -> list[CheckedGame]:
    """This replays every game, so call it outside any transaction, for which live tables would wait."""
    if len(tables) > MAX_TABLES:
        raise LabError(f"The archive has {len(tables):,} games, and the limit is {MAX_TABLES:,}.")
    return [read_game(given, number) for number, given in enumerate(tables, 1)]


def import_tables(
    db: Session, journal_id: str, version_ids: Mapping[str, str], games: Sequence[CheckedGame]
) -> dict[str, str]:
    """Store exported games under their versions' new ids, and give each old table id its new one."""
    group = db.get_one(Group, db.get_one(Journal, journal_id).group_id)
    ours = set(db.scalars(select(Version.id).where(Version.journal_id == journal_id)))
    new_ids = {}
    for number, (game, rows, outcome) in enumerate(games, 1):
        if version_ids.get(game.version_id) not in ours:
            raise LabError(f"Game {number} in the archive was played on a version that is not in it.")
        table_id = new_ids[game.id] = new_id()
        db.add(
            Table(
                id=table_id,
                version_id=version_ids[game.version_id],
                group_id=group.id,
                class_id=group.class_id,
                game_id=_storable(game.game_id),
                rules_version=_storable(game.rules_version),
                settings=game.settings,
                seed=game.seed,
                deal=game.deal,
                position=game.position and _storable(game.position),
                status="failed" if game.failure else "over",
                branch_move=game.branch_move,
                imported=True,
                outside=game.outside,
                outcome=outcome,
                failure=_storable(game.failure),
                created_at=_utc(game.created_at),
                ended_at=_utc(game.ended_at),
            )
        )
        db.flush()
        for at, seat in enumerate(game.seats):
            label = _storable(seat.name) if seat.kind == "person" else ""
            db.add(Seat(table_id=table_id, seat=at, kind=seat.kind, bot=_storable(seat.bot), label=label))
        for at, line in enumerate(game.talk, 1):
            db.add(Talk(table_id=table_id, number=at, n=line.n, seat=line.seat, text=_storable(line.text)))
        db.flush()
        storage.add_rows(db, table_id, 0, rows)
    return new_ids


def read_game(given: object, number: int) -> CheckedGame:
    try:
        game = StoredGame.model_validate(given)
        steps = json.loads(json.dumps([step.model_dump() for step in game.steps], allow_nan=False))
        for viewer in (*range(len(game.seats)), EVERYTHING, PUBLIC):
            seen = frames(steps, viewer)
            if not all(_is_whole(frame) for frame in seen):
                raise ValueError
        outcome = _Outcome.model_validate(seen[-1]["outcome"])
        if any(seat >= len(game.seats) for seat in outcome.winners):
            raise ValueError
    except ValidationError as error:
        where = " ".join(str(part)[:30] for part in error.errors()[0]["loc"][:3])
        raise LabError(
            f"Game {number} in the archive is damaged{f', at {where!r}' if where else ''}."
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise LabError(f"Game {number} in the archive is damaged: its moves do not replay.") from None
    stored = with_free_moves(outcome.model_dump(), (step.move for step in game.steps))
    return game.model_copy(update={"steps": []}), [row_of(step) for step in steps], stored


def _is_whole(frame: Json) -> bool:
    return isinstance(frame["due"], list) and {"view", "actions", "outcome", "length"} <= frame.keys()


def _storable(text: str) -> str:
    return check_text(text, "A text in the archive", len(text))


def _utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC)
