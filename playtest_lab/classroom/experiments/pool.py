"""The server's worker processes, shared fairly.

A run takes a worker for one short chunk of games at a time. The next turn goes to the group that has had the
least time (start-time fair queueing), so a small run never waits behind a large one.
"""

import atexit
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from playtest_engine.catalog import built_in_games
from playtest_engine.errors import LabError
from playtest_engine.experiments import jobs
from playtest_engine.experiments.process import CALL_SECONDS, COMPILE_SECONDS, WorkerProcess

T = TypeVar("T")
WORKERS = 2
MAX_RUN_SECONDS = 1200
GRACE_SECONDS = 1.0
"""A cancelled chunk may finish in this time, which saves starting its worker again."""
_COMPILER, _STUDENTS_CODE = "the compiler", "a game from a file"


class Cancelled(LabError):
    def __init__(self) -> None:
        super().__init__("This run was cancelled.")


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess = field(default_factory=lambda: WorkerProcess(low_priority=True))
    loaded: set[str] = field(default_factory=set)
    turn: "_Turn | None" = None


@dataclass(eq=False)
class _Turn:
    lane: "Lane"
    holds: frozenset[str]
    """No two turns that hold the same name run together."""


class Pool:
    def __init__(self, workers: int = WORKERS, call_seconds: float = CALL_SECONDS) -> None:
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
            for worker in self._workers:
                (worker.process.kill if worker.turn else worker.process.close)()
            self._changed.notify_all()

    def interrupt(self, lane: "Lane") -> None:
        with self._changed:
            for worker in self._workers:
                # A compile is everyone's gain, so it is left to finish.
                if worker.turn and worker.turn.lane is lane and _COMPILER not in worker.turn.holds:
                    worker.process.kill()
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
            for each in free:
                if not each.process.alive:
                    each.loaded.clear()
            if _COMPILER in turn.holds:
                worker = min(free, key=lambda each: len(each.loaded))
            else:
                worker = max(free, key=lambda each: (lane.game_id in each.loaded, each.process.alive))
            worker.turn, self._clock = turn, self._used[lane.owner]
        started = time.monotonic()
        try:
            yield worker
        finally:
            with self._changed:
                if _COMPILER not in turn.holds:
                    self._used[lane.owner] += time.monotonic() - started
                worker.turn = None
                if self._closed:
                    worker.process.close()
                self._changed.notify_all()

    def _next(self) -> _Turn | None:
        busy = [worker.turn for worker in self._workers if worker.turn]
        if len(busy) == len(self._workers):
            return None
        ready = [turn for turn in self._waiting if not any(turn.holds & other.holds for other in busy)]
        return min(ready, key=lambda turn: (turn.lane.idle, self._used[turn.lane.owner]), default=None)


class Lane:
    """One run's way into the pool. `idle` work goes only when nothing else is waiting."""

    window = 1

    def __init__(self, pool: Pool, owner: str, game_id: str, idle: bool = False) -> None:
        self.pool, self.owner, self.game_id, self.idle = pool, owner, game_id, idle
        self.cancelled = False
        self.seconds = 0.0
        self._game = built_in_games().get(game_id)

    def cancel(self) -> None:
        self.cancelled = True
        timer = threading.Timer(GRACE_SECONDS, self.pool.interrupt, [self])
        timer.daemon = True
        timer.start()

    def needs_compiling(self) -> bool:
        return self._game is not None and not self._game.is_ready()

    def prepare(self, source: jobs.GameSource) -> None:
        if self.needs_compiling():
            with self.pool.turn(self, _COMPILER) as worker:
                if self.needs_compiling():
                    worker.process.call(jobs.prepare, source, seconds=COMPILE_SECONDS)
                    # Only ending the process gives back the compiler's memory.
                    worker.process.close()

    def call(self, function: Callable[..., T], source: jobs.GameSource, *arguments: Any) -> T:
        # A group holds one worker at most, and so do all games from files: those may never return.
        holds = [f"group {self.owner}", *([] if self._game else [_STUDENTS_CODE])]
        with self.pool.turn(self, *holds) as worker:
            if self._game and self.game_id not in worker.loaded:
                worker.process.call(jobs.prepare, source, seconds=COMPILE_SECONDS)
                worker.loaded.add(self.game_id)
            started = time.monotonic()
            answer = worker.process.call(function, source, *arguments, seconds=self.pool.call_seconds)
            self.seconds += time.monotonic() - started
        if self.seconds > MAX_RUN_SECONDS:
            raise LabError(
                f"This run passed the limit of {MAX_RUN_SECONDS // 60} minutes of play; "
                "use fewer games or faster bots."
            )
        return answer

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(self.call(function, *arguments))
        return future
