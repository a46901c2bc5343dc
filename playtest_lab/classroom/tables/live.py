"""A table in memory. Its lock puts moves in order, and each is stored before anyone hears of it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from playtest_engine.catalog import load_game
from playtest_engine.errors import GameFault, IllegalMove, LabError
from playtest_engine.game import PUBLIC, Game, Json, is_free_move
from playtest_engine.packed_steps import last_position, step_of
from playtest_engine.recording import next_frame, steps_for
from playtest_engine.worker_process import Unavailable
from playtest_lab.classroom import link_room
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.rules import available_game
from playtest_lab.classroom.runner.jobs import GONE, MatchSpec, Moves
from playtest_lab.classroom.runner.pool import runner
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import rights, storage
from playtest_lab.classroom.tables.driver import Driver
from playtest_lab.classroom.tables.model import WATCHERS, WINDOWS_PER_PERSON, TableInfo, with_free_moves
from playtest_lab.classroom.tables.recordings import TableRecording, unpacking
from playtest_lab.classroom.tables.viewer import Watcher, describe

DELETED = "This table was changed or deleted elsewhere; reload the page."

_tables: WeakValueDictionary[tuple[Store, str], "LiveTable"] = WeakValueDictionary()
_finding = threading.Lock()


def live_table(store: Store, table_id: str) -> "LiveTable":
    """The one object for this table. It stays in memory only while something holds it."""
    with _finding:
        return _tables.setdefault((store, table_id), LiveTable(store, table_id))


class LiveTable:
    info: TableInfo
    spec: MatchSpec
    frame: Json
    """The latest frame, as PUBLIC sees it."""
    moves: Moves

    def __init__(self, store: Store, table_id: str) -> None:
        self.store = store
        self.id = table_id
        self.watchers: list[Watcher] = []
        self.due_since: dict[int, float] = {}
        self.driver = Driver(self)
        self.lock = threading.RLock()
        self.dealing_again = threading.Lock()
        """Players who ask for a rematch together wait for one deal. Take it before `lock`."""
        self._loaded = False
        self._game: Game | None = None
        self._newest: Json = {}

    @contextmanager
    def held(self) -> Iterator[None]:
        """Have the table to oneself. Afterwards its watchers and bots learn of whatever changed."""
        with self.lock:
            if not self._loaded:
                self._load()
            try:
                yield
            except GameFault as fault:
                self.fail(fault)
                raise
            finally:
                if self._loaded:
                    self.driver.plan()
                    self._tell()

    @contextmanager
    def changing(self) -> Iterator[Session]:
        """A transaction on the table's own row or its seats, while it is held."""
        with self.store.writing() as db:
            yield db
            info = storage.read_table(db, self.id)
        self.info = info
        self._note_who_is_due()

    @property
    def game(self) -> Game:
        if self._game is None:
            try:
                self._game = load_game(self.spec.game)
            except Unavailable:
                raise
            except LabError:
                raise GameFault(GONE) from None
        return self._game

    def attach(self, watcher: Watcher) -> None:
        """Start sending one window what it may see."""
        actor = watcher.actor
        if not self._loaded:
            # Loading replays the whole game, so rights are checked first.
            with self.store.reading() as db:
                rights.require_watcher(actor, storage.read_table(db, self.id))
        with self.held():
            with self.store.reading() as db:
                self.info, talk = storage.read_table(db, self.id), storage.read_talk(db, self.id)
            rights.require_watcher(actor, self.info)
            if len(self.watchers) >= WATCHERS and actor.person_id not in self.info.people:
                raise Refused(f"A table has room for {WATCHERS} watchers, and this one is full.")
            if sum(each.actor.person_id == actor.person_id for each in self.watchers) >= WINDOWS_PER_PERSON:
                raise Refused(f"You have this table open in {WINDOWS_PER_PERSON} windows; close one first.")
            watcher.send({"type": "talk", "lines": talk})
            if not self.watchers:
                # Time with nobody connected does not count against a player's timer.
                self.due_since = dict.fromkeys(self.due_since, time.monotonic())
            self.watchers.append(watcher)

    def detach(self, watcher: Watcher) -> None:
        with self.lock:
            self.watchers = [each for each in self.watchers if each is not watcher]
            if self._loaded:
                self.driver.plan()
                self._tell()

    def look(self, watcher: Watcher, seat: int) -> None:
        """Choose which of its seats a shared device shows, or PUBLIC between hands."""
        with self.held():
            if seat != PUBLIC:
                rights.require_seat(watcher.actor, self.info, seat)
            watcher.wanted = seat

    def move(self, actor: Actor, seat: int, turn: int, move: list[int]) -> int:
        """Make `seat`'s move number `turn`, and give its step's number. Sending it again does no harm."""
        with self.held():
            rights.require_seat(actor, self.info, seat)
            made = [n for n, (mover, _) in enumerate(self.moves, 1) if mover == seat]
            if 0 <= turn < len(made):
                if self.moves[made[turn] - 1] == (seat, move):
                    return made[turn]
                raise IllegalMove("That turn was already played, in another window or by a bot.")
            self.require_playing()
            if turn != len(made):
                raise IllegalMove("That move follows one that was not made, so it was left out too.")
            if seat not in self.frame["due"] and not is_free_move(move):
                raise IllegalMove("It is not your move.")
            if actor.link_id and turn % link_room.MOVES_BETWEEN_MEASURING == 0:
                with self.store.reading() as db:
                    link_room.require_room_for_moves(db, actor)
            self.play(seat, move, by_bot=False)
            if self.info.seats[seat].covered:
                with self.changing() as db:
                    storage.change_seat(db, self.id, seat, covered=False)
            return len(self.moves)

    def stop(self, actor: Actor) -> None:
        """End the game early, as unfinished."""
        with self.held():
            self.require_leader(actor, "stop the game")
            self.end_early()

    def end_early(self) -> None:
        """Call it while the table is held, having checked the right to."""
        if self.info.status == "waiting":
            with self.changing() as db:
                storage.change_table(db, self.id, status="cancelled", code=None)
        elif self.info.status == "playing":
            self._add(runner().stop(self.spec, self.moves))

    def play(self, seat: int, move: list[int], by_bot: bool) -> None:
        self._add(runner().play(self.spec, self.moves, seat, move), by_bot)

    def fail(self, fault: GameFault) -> None:
        if self.info.is_live:
            self._add(storage.closing_step(len(self.info.seats), self.frame["length"]), failure=str(fault))

    def passes_due(self) -> dict[int, list[int]]:
        """The moves to make now for people who pass on reactions."""
        asked = {int(seat): move for seat, move in self._newest.get("passes", {}).items()}
        wishing = (
            at for at, seat in enumerate(self.info.seats) if seat.passes_reactions and not seat.bot_plays
        )
        return {at: asked[at] for at in wishing if at in asked and at in self.due_since}

    def moves_of(self, seat: int) -> list[list[int]]:
        return [move for mover, move in self.moves if mover == seat]

    def require_playing(self) -> None:
        if self.info.status != "playing":
            raise IllegalMove("This game has not started." if self.info.is_live else "This game is over.")

    def require_leader(self, actor: Actor, deed: str) -> None:
        if not rights.may_lead(actor, self.info, self.driver.host_is_absent()):
            raise Refused(f"Only the table's host can {deed}, or any player while the host is away.")

    def _add(self, step: Json, by_bot: bool = False, failure: str = "") -> None:
        frame = next_frame(self.frame, step, PUBLIC)
        info = self.info
        try:
            if frame["outcome"]:
                # The journal loads the game too, and reading a changed file must not hold up every writer.
                available_game(info.game)
                with self.store.writing() as db:
                    storage.add_steps(db, self.id, frame["n"], [step], by_bot)
                    outcome = with_free_moves(frame["outcome"], [*(m for _, m in self.moves), step["move"]])
                    storage.end_table(db, storage.read_table(db, self.id), outcome, failure)
                    info = storage.read_table(db, self.id)
            else:
                storage.store_step(self.store, self.id, frame["n"], step, by_bot)
        except IntegrityError:
            self._loaded = False
            raise LabError(DELETED) from None
        self.frame, self.info, self._newest = frame, info, step
        if step["move"] is not None:
            self.moves = [*self.moves, (step["seat"], step["move"])]
            self.due_since.pop(step["seat"], None)
        self._note_who_is_due()

    def _note_who_is_due(self) -> None:
        due = self.frame["due"] if self.info.status == "playing" else []
        self.due_since = {seat: self.due_since.get(seat, time.monotonic()) for seat in due}

    def _load(self) -> None:
        with self.store.reading() as db:
            self.info = storage.read_table(db, self.id)
            self.spec = storage.spec_of(db.get_one(Table, self.id), self.info.game)
            rows = storage.read_rows(db, self.id)
        position = unpacking(self.id, len(rows), last_position, rows)
        self.frame, self.moves, self._newest = position.public_frame, position.moves, step_of(rows[-1])
        self._note_who_is_due()
        if self.info.is_live:
            try:
                runner().check(self.spec, self.moves, position.whole_view)
            except GameFault as fault:
                self.fail(fault)
        self._loaded = True

    def _tell(self) -> None:
        """The one way by which a game leaves the server."""
        count = 0 if self.info.status in ("waiting", "cancelled") else self.frame["n"] + 1
        for watcher in self.watchers:
            viewer = watcher.viewer_at(self.info)
            if viewer != watcher.viewer or not 0 <= watcher.have <= count:
                watcher.viewer, watcher.have = viewer, 0
            if (described := describe(self, watcher)) != watcher.described:
                watcher.described = described
                watcher.send({"type": "table", **described})
            while watcher.have < count:
                first, steps = watcher.have, self._steps_from(watcher.have, viewer)
                watcher.have += len(steps)
                more = watcher.have < count
                watcher.send(
                    {"type": "steps", "viewer": viewer, "first": first, "steps": steps, "more": more}
                )

    def _steps_from(self, first: int, viewer: int) -> list[Json]:
        if first == self.frame["n"]:
            return steps_for([self._newest], [viewer])
        steps = TableRecording(self.store, self.id, self.frame["n"] + 1).seen_from(first, viewer)
        if not steps:
            raise LabError(DELETED)
        return steps
