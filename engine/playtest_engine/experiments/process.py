"""The process that plays a run's games, with a run's limits and its words for each way of failing."""

from collections.abc import Callable
from typing import Any, TypeVar

from playtest_engine.errors import GameFault
from playtest_engine.killable import MAX_MEGABYTES, KillableProcess, Stopped

T = TypeVar("T")
CALL_SECONDS = 60.0
COMPILE_SECONDS = 1800.0


class WorkerProcess(KillableProcess):
    def call(self, function: Callable[..., T], *arguments: Any, seconds: float = CALL_SECONDS) -> T:
        try:
            return super().call(function, *arguments, seconds=seconds)
        except Stopped as stopped:
            sentences = {
                "memory": f"The game used over {MAX_MEGABYTES} MB of memory, so the run was stopped.",
                "time": f"The bots finished no game in {seconds:g} seconds, so the run was stopped; "
                "the game's code may never return, or these bots are too slow for it.",
                "ended": "The process playing the games stopped, so the run has no result.",
            }
            raise GameFault(sentences[stopped.cause]) from None
