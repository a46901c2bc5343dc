"""Which worker does what, so that nothing slow or broken delays a move.

Moves and quick bots of all trusted games share one worker. Bots that search have others, at a lower
priority and with compiled code. A student's Python game has workers of its own.
"""

import atexit
import logging
import os
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from playtest_engine.catalog import capabilities_of
from playtest_engine.errors import GameFault, LabError
from playtest_engine.game import Game, Json
from playtest_engine.worker_process import MAX_MEGABYTES, Stopped, Unavailable, WorkerProcess, with_retries
from playtest_lab.classroom.runner import jobs
from playtest_lab.classroom.runner.compiler import ensure_compiled
from playtest_lab.classroom.runner.jobs import MatchSpec, Moves

T = TypeVar("T")
ANSWER_SECONDS = 10.0
SEARCH_SECONDS = 20.0
TRUSTED_SECONDS = 60.0
MOVES_PER_CALL = 200
"""A worker that lacks a long game plays it again this many moves at a time, with other tables in between."""
COMPILE_AGAIN_SECONDS = 30.0
"""After a failure. Each further failure doubles it."""
WHOLE_GAME_SECONDS = 120.0
IDLE_SECONDS = 300.0
SEARCHING_COST = 1e-3
"""A bot that costs more than this is too slow to run uncompiled, or in the worker that makes moves."""
SEARCH_WORKERS = max(1, min(4, (os.cpu_count() or 2) // 4))
_SHARED = ""
"""Owns the workers that trusted games share. Any other game's id owns its workers."""

_log = logging.getLogger(__name__)


def searches(game: Game, bot: str) -> bool:
    return game.bots[game.bot(bot).name].cost > SEARCHING_COST


def quick_bot(game: Game) -> str:
    """The best bot that needs no compiled code."""
    about = game.about
    liked = (about.best_bot, about.default_bot, *about.opponents)
    return next((bot for bot in liked if not searches(game, bot)), "random")


class Runner:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._workers: dict[tuple[str, str], WorkerProcess] = {}
        self._warming: set[tuple[str, WorkerProcess]] = set()
        self._failed_compiles: Counter[str] = Counter()
        self._closed = threading.Event()
        threading.Thread(target=self._rest_idle_workers, name="table-workers", daemon=True).start()

    def start(self) -> None:
        """Have the first table find its worker running."""
        self._worker(_SHARED, "rules").start()

    def opening(self, spec: MatchSpec) -> Json:
        return _ask(self._rules(spec), jobs.opening, spec)

    def check(self, spec: MatchSpec, moves: Moves, stored_view: Json) -> None:
        _ask_after(self._rules(spec), jobs.check, spec, moves, stored_view)

    def play(self, spec: MatchSpec, moves: Moves, seat: int, move: list[int]) -> Json:
        return _ask_after(self._rules(spec), jobs.play, spec, moves, seat, move)

    def stop(self, spec: MatchSpec, moves: Moves) -> Json:
        return _ask_after(self._rules(spec), jobs.stop, spec, moves)

    def choose(self, game: Game, spec: MatchSpec, moves: Moves, seat: int, bot: str) -> list[int]:
        worker, extra = (
            (self._searcher(spec), SEARCH_SECONDS) if searches(game, bot) else (self._rules(spec), 0)
        )
        return _ask_after(worker, jobs.choose, spec, moves, seat, bot, extra=extra)

    def play_to_end(self, spec: MatchSpec, bots: list[str]) -> list[Json]:
        return _ask(self._rules(spec), jobs.play_to_end, spec, bots, extra=WHOLE_GAME_SECONDS)

    def is_warm(self, game: Game, spec: MatchSpec, bot: str) -> bool:
        """Whether `bot` can answer promptly. If not, its code is on the way; this never waits for it."""
        if not game.capabilities.compiled or not searches(game, bot):
            return True
        worker = self._searcher(spec)
        if game.build_name in worker.loaded:
            return True
        with self._lock:
            if (game.build_name, worker) not in self._warming and not self._closed.is_set():
                self._warming.add((game.build_name, worker))
                threading.Thread(target=self._warm, args=[game, worker], daemon=True).start()
        return False

    def pids(self) -> list[int]:
        with self._lock:
            return [pid for worker in self._workers.values() if (pid := worker.pid)]

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            workers = list(self._workers.values())
        for worker in workers:
            worker.close()

    def _warm(self, game: Game, worker: WorkerProcess) -> None:
        try:
            ensure_compiled(game)
            while not _call(worker, jobs.load_compiled, game.ref, trusted=True):
                self._closed.wait(0.1)
            worker.loaded.add(game.build_name)
        except LabError as error:
            if not self._closed.is_set():
                _log.warning("The searching bots of %s could not be compiled: %s", game.about.id, error)
            # Meanwhile it stays marked as warming, and quick bots stand in.
            self._closed.wait(COMPILE_AGAIN_SECONDS * 2 ** self._failed_compiles[game.build_name])
            self._failed_compiles[game.build_name] += 1
        with self._lock:
            self._warming.discard((game.build_name, worker))

    def _rules(self, spec: MatchSpec) -> WorkerProcess:
        return self._worker(_owner(spec), "rules")

    def _searcher(self, spec: MatchSpec) -> WorkerProcess:
        owner = _owner(spec)
        number = zlib.crc32(spec.table_id.encode()) % SEARCH_WORKERS if owner == _SHARED else 0
        return self._worker(owner, f"search {number}")

    def _worker(self, owner: str, role: str) -> WorkerProcess:
        with self._lock:
            if (owner, role) not in self._workers:
                self._workers[owner, role] = WorkerProcess(niceness=0 if role == "rules" else 5)
                if self._closed.is_set():
                    self._workers[owner, role].close()
            return self._workers[owner, role]

    def _rest_idle_workers(self) -> None:
        while not self._closed.wait(15):
            with self._lock:
                workers = list(self._workers.items())
            for key, worker in workers:
                if key != (_SHARED, "rules") and time.monotonic() - worker.last_used > IDLE_SECONDS:
                    worker.rest()


def _owner(spec: MatchSpec) -> str:
    return _SHARED if capabilities_of(spec.game).trusted else spec.game.id


def _ask(worker: WorkerProcess, job: Callable[..., T], spec: MatchSpec, *more: object, extra: float = 0) -> T:
    return _call(worker, job, spec, *more, trusted=_owner(spec) == _SHARED, extra=extra)


def _ask_after(
    worker: WorkerProcess,
    job: Callable[..., T],
    spec: MatchSpec,
    moves: Moves,
    *more: object,
    extra: float = 0,
) -> T:
    """`job(spec, moves, *more)`, in calls that stay short however long the game is."""
    first, asked = max(0, len(moves) - MOVES_PER_CALL), partial(jobs.after_moves, job)
    while True:
        answer = _ask(worker, asked, spec, first, moves[first:], *more, extra=extra)
        if not isinstance(answer, jobs.Behind):
            return answer
        held = answer.moves
        while held < first:
            stretch = moves[held : min(first, held + MOVES_PER_CALL)]
            held = _ask(worker, jobs.catch_up, spec, held, stretch)


def _call(
    worker: WorkerProcess, job: Callable[..., T], *arguments: Any, trusted: bool, extra: float = 0
) -> T:
    seconds = (TRUSTED_SECONDS if trusted else ANSWER_SECONDS) + extra
    try:
        return with_retries(lambda: worker.call(job, *arguments, seconds=seconds))
    except Stopped as stopped:
        if stopped.cause == "time":
            raise GameFault(f"The game's code gave no answer in {seconds:.0f} seconds.") from None
        if stopped.cause == "memory" and not trusted:
            raise GameFault(f"The game's code used over {MAX_MEGABYTES} MB of memory.") from None
        if stopped.cause == "ended" and not trusted:
            raise GameFault("The game's code crashed the process that was running it.") from None
        # Not this game's doing, so its table stays open and the move is sent again.
        raise Unavailable("The server had to start the rules again. Your game is safe.") from None


_runner: Runner | None = None
_making = threading.Lock()


def runner() -> Runner:
    global _runner
    with _making:
        if _runner is None:
            _runner = Runner()
        return _runner


@atexit.register
def close_runner() -> None:
    global _runner
    with _making:
        closing, _runner = _runner, None
    if closing:
        closing.close()
