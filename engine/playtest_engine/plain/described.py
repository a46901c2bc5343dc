"""A game's file as the server knows it: described by another process, so that none of its code runs here."""

import json
import math
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from playtest_engine.errors import GameFault
from playtest_engine.game import About, BotChoice, Game, Json, Match, Measure
from playtest_engine.game_ref import GameRef
from playtest_engine.options import Option, Options, Settings
from playtest_engine.plain.game import PLAIN_BOTS, PLAIN_CAPABILITIES, PlainGame
from playtest_engine.plain.introspection import Introspector, NoAnswer
from playtest_engine.plain.loader import read_source, run_source
from playtest_engine.rows import Rows
from playtest_engine.worker_process import Unavailable

SECONDS_TO_LOAD = 15
FIRST_RETRY_SECONDS = 15
MAX_RETRY_SECONDS = 600


class DescribedGame(Game):
    """`start`, `simulate` and `trace` do run the file, so only workers that can be killed call them."""

    capabilities = PLAIN_CAPABILITIES

    def __init__(self, path: Path, source: bytes, description: Json) -> None:
        self._path, self._source = path, source
        self.about = About(**description["about"])
        self.rulebook_template = description["rulebook"]
        self.bots = PLAIN_BOTS
        self.measures = [Measure(**measure) for measure in description["measures"]]
        self.counter_names = [measure.count for measure in self.measures]
        self.has_standing = description["has_standing"]
        self.outside_luck = description["outside_luck"]
        members: dict[str, Any] = {"players": description["players"]}
        for fields in description["options"]:
            declared = Option(**fields | {"choices": tuple(fields["choices"])})
            says = declared.says if isinstance(declared.says, str) else dict(fields["says"])
            members[declared.name] = replace(declared, meanings=declared.choices, says=says)
        if description["has_conflicts"]:
            asked = lru_cache(maxsize=1024)(
                partial(Introspector(path, source).conflict, seconds=SECONDS_TO_LOAD)
            )
            members["conflict"] = lambda rules: asked(json.dumps(vars(rules)))
        self.rules_type = type("Rules", (Options,), members)

    @property
    def ref(self) -> GameRef:
        return GameRef(self.about.id, self.about.version, path=str(self._path))

    def loaded(self) -> PlainGame:
        """The game itself, which runs the file in this process."""
        return run_source(self._path, self._source)

    def start(self, settings: Settings, seed: int, index: int = 0, position: str | None = None) -> Match:
        return self.loaded().start(settings, seed, index, position)

    def simulate(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
    ) -> Rows:
        return self.loaded().simulate(settings, bots, seed, first, count, rotate)

    def trace(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, index: int, rotate: bool
    ) -> list[tuple[int, list[int]]]:
        return self.loaded().trace(settings, bots, seed, index, rotate)


def described_game(path: Path) -> DescribedGame:
    return _attempts(path, read_source(path)).game()


class _Attempts:
    """A fault is cached too, so that a file that hangs costs one wait.

    A busy machine looks like a file that hangs, so that one is tried again in the background.
    """

    def __init__(self, path: Path, source: bytes) -> None:
        self._path, self._source = path, source
        self._pause, self._retry_at = FIRST_RETRY_SECONDS, math.inf
        self._found: DescribedGame | str = ""
        self._try()

    def game(self) -> DescribedGame:
        if not isinstance(found := self._found, str):
            return found
        if time.monotonic() >= self._retry_at:
            self._retry_at = math.inf
            threading.Thread(target=self._try, name="describe", daemon=True).start()
        raise GameFault(found)

    def _try(self) -> None:
        try:
            description = Introspector(self._path, self._source).description(SECONDS_TO_LOAD)
            self._found = DescribedGame(self._path, self._source, description)
        except Unavailable:
            if not self._found:
                raise
            self._retry_at = time.monotonic() + self._pause
        except GameFault as fault:
            self._found = str(fault)
            if isinstance(fault, NoAnswer):
                self._retry_at = time.monotonic() + self._pause
                self._pause = min(2 * self._pause, MAX_RETRY_SECONDS)


_attempts = lru_cache(maxsize=128)(_Attempts)
