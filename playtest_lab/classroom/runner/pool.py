"""Which worker does what, so that nothing slow or broken stands before a move.

Moves and quick bots of the built-in games share one worker. Bots that search have others, at a lower
priority and with compiled code. A game from the games folder has workers of its own.
"""

import atexit
import logging
import os
import threading
import time
import zlib
from typing import Any

from playtest_engine.catalog import built_in_games
from playtest_engine.errors import LabError
from playtest_engine.game import Game, Json
from playtest_lab.classroom.runner.jobs import Deal, Moves
from playtest_lab.classroom.runner.process import Worker

ANSWER_SECONDS = 10.0
SEARCH_SECONDS = 20.0
BUILT_IN_SECONDS = 60.0
SECONDS_PER_REPLAYED_MOVE = 0.005
WHOLE_GAME_SECONDS = 120.0
COMPILE_SECONDS = 1800.0
IDLE_SECONDS = 300.0
FOLDER_GAME_MEGABYTES = 1024
SEARCHING_COST = 1e-3
"""A bot that costs more than this is too slow to run uncompiled, or among the moves."""
THINKERS = max(1, min(4, (os.cpu_count() or 2) // 4))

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
        self._workers: dict[tuple[str, str], Worker] = {}
        self._warming: set[tuple[str, Worker]] = set()
        self._compiling = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._rest_the_idle, name="table-workers", daemon=True).start()

    def start(self) -> None:
        """Have the first table find its worker running."""
        self._worker("", "rules").start()

    def opening(self, deal: Deal) -> Json:
        step: Json = _ask(self._rules(deal), "opening", deal)
        return step

    def check(self, deal: Deal, moves: Moves, stored_view: Json) -> None:
        _ask(self._rules(deal), "check", deal, moves, stored_view, extra=_replaying(moves))

    def play(self, deal: Deal, moves: Moves, seat: int, move: list[int]) -> Json:
        step: Json = _ask(self._rules(deal), "play", deal, moves, seat, move, extra=_replaying(moves))
        return step

    def stop(self, deal: Deal, moves: Moves) -> Json:
        step: Json = _ask(self._rules(deal), "stop", deal, moves, extra=_replaying(moves))
        return step

    def choose(self, game: Game, deal: Deal, moves: Moves, seat: int, bot: str) -> list[int]:
        worker, extra = (
            (self._thinker(deal), SEARCH_SECONDS) if searches(game, bot) else (self._rules(deal), 0)
        )
        move: list[int] = _ask(worker, "choose", deal, moves, seat, bot, extra=extra + _replaying(moves))
        return move

    def play_to_end(self, deal: Deal, bots: list[str]) -> list[Json]:
        steps: list[Json] = _ask(self._rules(deal), "play_to_end", deal, bots, extra=WHOLE_GAME_SECONDS)
        return steps

    def is_warm(self, game: Game, deal: Deal, bot: str) -> bool:
        """Whether `bot` can answer promptly. If not, its code is on the way; this never waits for it."""
        if not _is_built_in(deal.game_id) or not searches(game, bot):
            return True
        worker = self._thinker(deal)
        if deal.game_id in worker.loaded:
            return True
        with self._lock:
            if (deal.game_id, worker) not in self._warming and not self._closed.is_set():
                self._warming.add((deal.game_id, worker))
                threading.Thread(target=self._warm, args=[deal.game_id, worker], daemon=True).start()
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

    def _warm(self, game_id: str, thinker: Worker) -> None:
        try:
            if not built_in_games()[game_id].is_ready():
                self._compile(game_id)
            while not thinker.call("load_compiled", game_id, seconds=BUILT_IN_SECONDS):
                self._closed.wait(0.1)
            thinker.loaded.add(game_id)
        except LabError as error:
            # It stays marked as warming, so that it is not compiled over and over; quick bots stand in.
            if not self._closed.is_set():
                _log.warning("The searching bots of %s could not be compiled: %s", game_id, error)
            return
        with self._lock:
            self._warming.discard((game_id, thinker))

    def _compile(self, game_id: str) -> None:
        """Fill the disk cache, one game at a time, in a process that then gives its memory back."""
        with self._compiling:
            if not built_in_games()[game_id].is_ready():
                compiler = self._worker("", "compiling")
                try:
                    compiler.call("compile_game", game_id, seconds=COMPILE_SECONDS)
                finally:
                    compiler.rest()

    def _rules(self, deal: Deal) -> Worker:
        return self._worker(_family(deal.game_id), "rules")

    def _thinker(self, deal: Deal) -> Worker:
        family = _family(deal.game_id)
        return self._worker(
            family, f"thinking {0 if family else zlib.crc32(deal.table_id.encode()) % THINKERS}"
        )

    def _worker(self, family: str, role: str) -> Worker:
        with self._lock:
            if (family, role) not in self._workers:
                niceness = {"rules": 0, "compiling": 15}.get(role, 5)
                self._workers[family, role] = Worker(niceness, FOLDER_GAME_MEGABYTES if family else 0)
                if self._closed.is_set():
                    self._workers[family, role].close()
            return self._workers[family, role]

    def _rest_the_idle(self) -> None:
        while not self._closed.wait(15):
            with self._lock:
                workers = list(self._workers.items())
            for (family, role), worker in workers:
                if (family, role) != ("", "rules") and time.monotonic() - worker.last_used > IDLE_SECONDS:
                    worker.rest()


def _is_built_in(game_id: str) -> bool:
    return game_id in built_in_games()


def _family(game_id: str) -> str:
    return "" if _is_built_in(game_id) else game_id


def _ask(worker: Worker, job: str, deal: Deal, *arguments: object, extra: float = 0) -> Any:
    if _is_built_in(deal.game_id):
        return worker.call(job, deal, *arguments, seconds=BUILT_IN_SECONDS + extra)
    if deal.game_id not in worker.loaded:
        # Reading the file starts another process, which must not count against the game's time.
        worker.call("load_file", deal.game_id, seconds=BUILT_IN_SECONDS)
        worker.loaded.add(deal.game_id)
    return worker.call(job, deal, *arguments, seconds=ANSWER_SECONDS + extra)


def _replaying(moves: Moves) -> float:
    """A worker that has lost the game plays it again first."""
    return SECONDS_PER_REPLAYED_MOVE * len(moves)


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
