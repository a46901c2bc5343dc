"""Puts questions to a game's file in another process, so that none of its code runs in this one."""

import json
import os
import threading
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

from playtest_engine.errors import GameFault, LabError
from playtest_engine.game import Json
from playtest_engine.options import Option, Options
from playtest_engine.plain.faults import guarded
from playtest_engine.plain.game import PlainGame
from playtest_engine.plain.loader import run_source
from playtest_engine.worker_process import MAX_MEGABYTES, Stopped, Unavailable, WorkerProcess, with_retries

IDLE_SECONDS = 20


class NoAnswer(GameFault):
    """The process was stopped. The file may be at fault, or only a busy machine."""


class Introspector:
    """Its process stays for a while, since a sweep or a form asks about many sets of options in a row."""

    def __init__(self, path: Path, source: bytes) -> None:
        self._path, self._source = path, source
        self._process, self._asking = WorkerProcess(), threading.Lock()
        self._idle: threading.Timer | None = None

    def description(self, seconds: float) -> Json:
        try:
            return self._ask("", seconds)
        finally:
            self._close()

    def conflict(self, settings: str, seconds: float) -> str | None:
        """The game's objection to `settings`, which are JSON."""
        conflict: str | None = self._ask(settings, seconds)["conflict"]
        return conflict

    def _ask(self, settings: str, seconds: float) -> Json:
        with self._asking:
            if self._idle:
                self._idle.cancel()
            try:
                reply = with_retries(
                    lambda: self._process.call(_reply, self._path, self._source, settings, seconds=seconds)
                )
            except Stopped as stopped:
                if stopped.cause == "killed":
                    raise Unavailable(
                        f"The computer kept stopping the process that reads {self._path.name}; try again."
                    ) from None
                causes = {
                    "memory": f"used over {MAX_MEGABYTES} MB of memory; look for a loop that never ends",
                    "time": f"did not answer within {seconds:g} seconds; look for a loop that never ends",
                    "ended": "ended the process that was loading it",
                }
                raise NoAnswer(f"{self._path.name} {causes[stopped.cause]}.") from None
            self._idle = threading.Timer(IDLE_SECONDS, self._close)
            self._idle.daemon = True
            self._idle.start()
        answer: Json = json.loads(reply)
        if "fault" in answer:
            raise GameFault(answer["fault"])
        return answer

    def _close(self) -> None:
        with self._asking:
            if self._idle:
                self._idle.cancel()
            self._process.rest()


def _reply(path: Path, source: bytes, settings: str) -> str:
    """JSON, since a pickle could hold the file's own classes."""
    with (
        Path(os.devnull).open("w", encoding="utf-8", errors="replace") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        try:
            game = run_source(path, source)
            with guarded(game.about.title):
                if not settings:
                    return json.dumps(_description(game))
                conflict = game.rules_type.of(json.loads(settings)).conflict()
                return json.dumps({"conflict": str(conflict) if conflict else None})
        except LabError as error:
            return json.dumps({"fault": str(error)})


def _description(game: PlainGame) -> Json:
    return {
        "about": asdict(game.about),
        "rulebook": game.rulebook_template,
        "measures": [asdict(measure) for measure in game.measures],
        "has_standing": game.has_standing,
        "outside_luck": game.outside_luck,
        "has_conflicts": game.rules_type.conflict is not Options.conflict,
        "players": game.seats(game.settings()),
        "options": [
            vars(each) | {"meanings": [], "says": _sentences(each)} for each in game.options.values()
        ],
    }


def _sentences(declared: Option) -> str | list[tuple[Any, str]]:
    """What an option says, keyed by values as people write them."""
    says: Any = declared.says
    return (
        says if isinstance(says, str) else [(declared.read(value), str(text)) for value, text in says.items()]
    )
