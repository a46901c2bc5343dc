"""A game's file as the server knows it: described by another process, so that none of its code runs here."""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from playtest_engine.errors import GameFault, LabError
from playtest_engine.game import About, BotChoice, Game, Json, Match, Measure
from playtest_engine.options import Option, Options, Settings
from playtest_engine.plain.faults import guarded
from playtest_engine.plain.game import PLAIN_BOTS
from playtest_engine.plain.loading import load_game, read_source, run_source
from playtest_engine.rows import Rows

SECONDS_TO_LOAD = 15


class DescribedGame(Game):
    """`start`, `simulate` and `trace` do run the file, so only workers that can be killed call them."""

    def __init__(self, path: Path, source: bytes, description: Json) -> None:
        self._path, self._source = path, source
        self.about = About(**description["about"])
        self.rulebook_template = description["rulebook"]
        self.bots = PLAIN_BOTS
        self.measures = [Measure(**measure) for measure in description["measures"]]
        self.counter_names = [measure.count for measure in self.measures]
        self.has_standing = description["has_standing"]
        members: dict[str, Any] = {"players": description["players"]}
        for fields in description["options"]:
            declared = Option(**fields | {"choices": tuple(fields["choices"])})
            says = declared.says if isinstance(declared.says, str) else dict(fields["says"])
            members[declared.name] = replace(declared, meanings=declared.choices, says=says)
        if description["has_conflicts"]:
            members["conflict"] = lambda rules: _asked(path, source, json.dumps(vars(rules))).get("conflict")
        self.rules_type = type("Rules", (Options,), members)

    def start(self, settings: Settings, seed: int, index: int = 0, position: str | None = None) -> Match:
        return run_source(self._path, self._source).start(settings, seed, index, position)

    def simulate(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
    ) -> Rows:
        return run_source(self._path, self._source).simulate(settings, bots, seed, first, count, rotate)

    def trace(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, index: int, rotate: bool
    ) -> list[tuple[int, list[int]]]:
        return run_source(self._path, self._source).trace(settings, bots, seed, index, rotate)


def described_game(path: Path) -> DescribedGame:
    game = _described(path, read_source(path))
    if isinstance(game, str):
        raise GameFault(game)
    return game


@lru_cache(maxsize=128)
def _described(path: Path, source: bytes) -> DescribedGame | str:
    """A fault is kept too, so that a file that hangs costs one wait."""
    try:
        return DescribedGame(path, source, _asked(path, source, ""))
    except GameFault as fault:
        return str(fault)


@lru_cache(maxsize=1024)
def _asked(path: Path, source: bytes, settings: str) -> Json:
    command = [sys.executable, "-P", "-m", __name__, str(path), settings]
    try:
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS_TO_LOAD)
        answer: Json = json.loads(run.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        raise GameFault(f"{path.name} did not answer within {SECONDS_TO_LOAD} seconds.") from None
    except (IndexError, ValueError):
        raise GameFault(f"{path.name} ended the process that was loading it.") from None
    if "fault" in answer:
        raise GameFault(answer["fault"])
    return answer


def _answer(path: Path, settings: str) -> Json:
    game = load_game(path)
    rules = game.rules_type
    if settings:
        with guarded(game.about.title):
            conflict = rules.of(json.loads(settings)).conflict()
        return {"conflict": conflict and str(conflict)}
    return {
        "about": asdict(game.about),
        "rulebook": game.rulebook_template,
        "measures": [asdict(measure) for measure in game.measures],
        "has_standing": game.has_standing,
        "has_conflicts": rules.conflict is not Options.conflict,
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


if __name__ == "__main__":
    try:
        with redirect_stdout(sys.stderr):
            reply = _answer(Path(sys.argv[1]), sys.argv[2])
    except LabError as error:
        reply = {"fault": str(error)}
    print("\n" + json.dumps(reply))
