"""Compiles games into the disk cache, from which the workers of tables and experiments load them."""

import threading

from playtest_engine.errors import GameFault
from playtest_engine.game import Game
from playtest_engine.worker_process import Stopped, WorkerProcess, with_retries
from playtest_lab.classroom.runner import jobs

COMPILE_SECONDS = 1800.0
_one_at_a_time = threading.Lock()


def ensure_compiled(game: Game) -> None:
    """Return once `game` needs no compiling. This process never compiles: that would slow every page."""
    if game.is_ready():
        return
    with _one_at_a_time:
        if game.is_ready():
            return
        process = WorkerProcess(niceness=10, megabytes=None)
        try:
            with_retries(lambda: process.call(jobs.compile_game, game.ref, seconds=COMPILE_SECONDS))
        except Stopped:
            raise GameFault(f"The process that was compiling {game.about.title} stopped.") from None
        finally:
            # Only ending the process gives back the compiler's memory.
            process.close()
