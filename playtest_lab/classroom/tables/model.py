"""What the rest of the product is told about tables, and their limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from playtest_engine.errors import LabError
from playtest_engine.game import Json, Move, Outcome, is_free_move
from playtest_engine.game_ref import GameRef
from playtest_engine.packed_steps import PART_STEPS, step_of
from playtest_engine.recording import steps_for
from playtest_lab.classroom.access import Refused

PARTIAL_COPY = "This game was still going on when it was exported, so its hidden cards are not shown."
"""The `failure` of an imported game that had not ended."""
OPEN_TABLES = 12
"""Unfinished tables that one person opened in the last `OPEN_TABLES_HOURS`."""
OPEN_TABLES_HOURS = 12
WATCHERS = 100
WINDOWS_PER_PERSON = 8
TALK_LENGTH = 200
TALK_LINES = 500
LABEL_LENGTH = 30
POSITION_LENGTH = 4_000
MOVE_ACTIONS = 200
TIMER_RANGE = (10, 600)
PATIENCE_SECONDS = 60.0
"""After keeping a table waiting this long, a player counts as absent."""

PACES = {"instant": 0.0, "normal": 0.4, "slow": 1.6}
"""Seconds that a bot lets pass before it moves."""
LIVE = ("waiting", "playing")

SeatKind = Literal["person", "bot", "open"]


@dataclass(frozen=True)
class Place:
    """A wish for one seat of a new table. A `person` is the host, or someone sharing their device."""

    kind: SeatKind
    bot: str = ""
    label: str = ""


@dataclass(frozen=True)
class SeatInfo:
    kind: str
    name: str
    person_id: str | None
    bot: str
    """Empty at a free table."""
    covered: bool = False
    label: str = ""
    passes_reactions: bool = False

    @property
    def bot_plays(self) -> bool:
        return bool(self.bot) and (self.person_id is None or self.covered)


@dataclass(frozen=True)
class TableInfo:
    id: str
    version_id: str
    journal_id: str
    authors_id: str
    """The group that wrote the version."""
    group_id: str | None
    class_id: str | None
    host_id: str | None
    game: GameRef
    title: str
    version: str
    """The version as people name it, such as "v2 smaller hands"."""
    house_rules: list[str]
    """The version's rules in words, which the players must follow themselves."""
    status: str
    shared: bool
    code: str | None
    pace: str
    timer: int
    seats: tuple[SeatInfo, ...]
    branch_move: int | None
    rematch_id: str | None
    outcome: Outcome | None
    failure: str
    created_at: datetime
    ended_at: datetime | None
    free_moves: int = 0
    """Counted when the game ends."""
    link_id: str | None = None
    """The playtest link through which visitors play here."""

    @property
    def has_bots(self) -> bool:
        return any(seat.bot for seat in self.seats)

    @property
    def table_id(self) -> str:
        return self.id

    @property
    def branch(self) -> bool:
        return self.branch_move is not None

    @property
    def is_partial_copy(self) -> bool:
        return self.failure == PARTIAL_COPY

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(seat.person_id for seat in self.seats if seat.person_id))

    @property
    def open_seats(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.kind == "open"]

    def seats_of(self, person_id: str) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.person_id == person_id]


class Recording(Protocol):
    """It holds every secret. `Replay` decides which viewers a person may ask for."""

    @property
    def count(self) -> int:
        """Steps, with the set-up."""

    def part(self, number: int, viewer: int) -> bytes:
        """What `viewer` sees of one part, as JSON."""

    def first_rows(self, count: int) -> Sequence[bytes]: ...


@dataclass(frozen=True)
class Replay:
    """A game as one person may see it."""

    game: GameRef
    title: str
    version: str
    version_id: str | None
    rulebook: str
    players: list[Json]
    viewers: list[int]
    recording: Recording
    talk: list[Json]
    over: bool
    seed: int | None
    writable: bool
    """Whether the viewer may log bugs on its rules version, and play it."""
    table: TableInfo | None = None
    """None for a simulated game."""

    def part(self, number: int, viewer: int) -> bytes:
        """What `viewer` sees of the steps from `number * PART_STEPS` on, as JSON."""
        if viewer not in self.viewers:
            raise Refused("You cannot see this game from that seat; reload the page.")
        if not 0 <= number * PART_STEPS < self.recording.count:
            raise LabError("This game has no such move.")
        return self.recording.part(number, viewer)

    @property
    def steps(self) -> list[Json]:
        """The whole game at once, which takes seconds for a long one. Pages use `part`."""
        return steps_for(map(step_of, self.recording.first_rows(self.recording.count)), self.viewers)


def outcome_of(stored: Json) -> Outcome:
    return Outcome(stored["finished"], tuple(stored["winners"]), stored["length"], stored.get("score"))


def with_free_moves(outcome: Json, moves: Iterable[Move | None]) -> Json:
    """A table's stored outcome says if people moved pieces by hand, since bots never do."""
    count = sum(is_free_move(move) for move in moves if move)
    return outcome | {"free_moves": count} if count else outcome
