"""The server's worker processes, shared fairly.

A run takes a worker for one short chunk of games at a time. The next turn goes to the group that has had the
least time (start-time fair queueing), so a small run never waits behind a large one.
"""

import atexit
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from playtest_engine.errors import LabError
from playtest_engine.experiments import jobs
from playtest_engine.experiments.study import Arm, Study
from playtest_engine.experiments.walks import Walk
from playtest_engine.experiments.workers import finished
from playtest_engine.game import Game
from playtest_engine.rows import Rows
from playtest_engine.worker_process import WorkerProcess
from playtest_lab.classroom.runner.compiler import COMPILE_SECONDS, ensure_compiled

T = TypeVar("T")
WORKERS = 2
MAX_RUN_SECONDS = 1200
GRACE_SECONDS = 1.0
"""A cancelled chunk may finish in this time, which saves starting its worker again."""
_UNTRUSTED = "a student's Python"


class Cancelled(LabError):
    def __init__(self) -> None:
        super().__init__("This run was cancelled.")


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess = field(default_factory=lambda: WorkerProcess(niceness=10))
    turn: "_Turn | None" = None

    def load(self, lane: "Lane") -> None:
        assert self.turn
        self.turn.is_loading = True
        for name in lane.builds.keys() - self.process.loaded:
            self.process.call(jobs.prepare, lane.builds[name].ref, seconds=COMPILE_SECONDS)
            self.process.loaded.add(name)
        self.turn.is_loading = False
        if lane.cancelled:
            raise Cancelled


@dataclass(eq=False)
class _Turn:
    lane: "Lane"
    holds: frozenset[str]
    """No two turns that hold the same name run together."""
    is_loading: bool = False


class Pool:
    def __init__(self, workers: int = WORKERS, call_seconds: float = jobs.CALL_SECONDS) -> None:
        self.call_seconds = call_seconds
        self._workers = [_Worker() for _ in range(workers)]
        self._changed = threading.Condition()
        self._waiting: list[_Turn] = []
        self._used: dict[str, float] = {}
        self._clock = 0.0
        self._closed = False
        atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for worker in self._workers:
            worker.process.close()

    def interrupt(self, lane: "Lane") -> None:
        with self._changed:
            for worker in self._workers:
                # Quick edits would otherwise keep a worker from ever finishing its start.
                if worker.turn and worker.turn.lane is lane and not worker.turn.is_loading:
                    worker.process.kill()
            self._changed.notify_all()

    def has_loaded(self, game: Game) -> bool:
        return all(game.build_name in worker.process.loaded for worker in self._workers)

    def load_everywhere(self, lane: "Lane") -> None:
        """Have each free worker load the lane's compiled code now, so that no later call waits for that."""
        for worker in self._workers:
            with self._changed:
                if worker.turn or lane.builds.keys() <= worker.process.loaded:
                    continue
                worker.turn = _Turn(lane, frozenset())
            try:
                worker.load(lane)
            finally:
                with self._changed:
                    worker.turn = None
                    self._changed.notify_all()

    @contextmanager
    def turn(self, lane: "Lane", *holds: str) -> Iterator[_Worker]:
        turn = _Turn(lane, frozenset(holds))
        with self._changed:
            self._used[lane.owner] = max(self._used.get(lane.owner, 0), self._clock)
            self._waiting.append(turn)
            try:
                self._changed.wait_for(lambda: self._closed or lane.cancelled or self._next() is turn)
            finally:
                self._waiting.remove(turn)
                self._changed.notify_all()
            if self._closed or lane.cancelled:
                raise Cancelled
            free = [worker for worker in self._workers if not worker.turn]
            worker = max(
                free, key=lambda each: (lane.builds.keys() <= each.process.loaded, bool(each.process.pid))
            )
            worker.turn, self._clock = turn, self._used[lane.owner]
        started = time.monotonic()
        try:
            yield worker
        finally:
            with self._changed:
                self._used[lane.owner] += time.monotonic() - started
                worker.turn = None
                self._changed.notify_all()

    def _next(self) -> _Turn | None:
        busy = [worker.turn for worker in self._workers if worker.turn]
        if len(busy) == len(self._workers):
            return None
        ready = [turn for turn in self._waiting if not any(turn.holds & other.holds for other in busy)]
        ready = [turn for turn in ready if not (busy and turn.lane.idle)]
        return min(ready, key=lambda turn: (turn.lane.idle, self._used[turn.lane.owner]), default=None)


class Lane:
    """One run's way into the pool. `idle` work goes only when nothing else runs or waits."""

    window = 1

    def __init__(self, pool: Pool, owner: str, games: Iterable[Game] = (), idle: bool = False) -> None:
        self.pool, self.owner, self.idle = pool, owner, idle
        self.cancelled = False
        self.seconds = 0.0
        games = list(games)
        self.builds = {game.build_name: game for game in games if game.capabilities.compiled}
        # A group holds one worker at most, and so do all untrusted games together: those may never return.
        trusted = all(game.capabilities.trusted for game in games)
        self._holds = [f"group {owner}", *([] if trusted else [_UNTRUSTED])]

    def cancel(self) -> None:
        self.cancelled = True
        timer = threading.Timer(GRACE_SECONDS, self.pool.interrupt, [self])
        timer.daemon = True
        timer.start()

    def needs_compiling(self) -> bool:
        return not all(game.is_ready() for game in self.builds.values())

    def prepare(self, study: Study | None = None) -> None:
        # A search of a built-in game goes on to its rulebook.
        games = study.loaded.values() if study else ()
        self.builds = {game.build_name: game for game in games if game.capabilities.compiled} | self.builds
        for game in self.builds.values():
            ensure_compiled(game)

    def call(self, job: Callable[..., T], *arguments: Any, seconds: float = 0, holding: str = "") -> T:
        """`seconds` allows more than the pool's usual time. Calls `holding` one name never run together."""
        seconds, holds = max(seconds, self.pool.call_seconds), [*self._holds, *filter(None, [holding])]

        # Each retry queues again, so a run that was cancelled meanwhile stops.
        def attempt() -> T:
            with self.pool.turn(self, *holds) as worker:
                worker.load(self)
                started = time.monotonic()
                answer = worker.process.call(job, *arguments, seconds=seconds)
                self.seconds += time.monotonic() - started
                return answer

        answer = jobs.answer_of(attempt, seconds)
        if self.seconds > MAX_RUN_SECONDS:
            raise LabError(
                f"This run passed the limit of {MAX_RUN_SECONDS // 60} minutes of play; "
                "use fewer games or faster bots."
            )
        return answer

    def play(self, arms: Sequence[Arm], first: int, count: int) -> Future[tuple[list[Rows], float]]:
        return finished(self.call(jobs.play_chunk, arms, first, count))

    def walk(self, arm: Arm, first: int, count: int, most_moves: int) -> list[Walk]:
        return self.call(jobs.walk_games, arm, first, count, most_moves)
