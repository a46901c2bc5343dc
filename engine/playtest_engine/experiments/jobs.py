"""The calls that go to a worker. They take and give only what can be pickled."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from playtest_engine.catalog import find_game
from playtest_engine.errors import GameFault, LabError
from playtest_engine.experiments.study import Arm
from playtest_engine.game import Game, Json
from playtest_engine.recording import record
from playtest_engine.rows import Rows


@dataclass(frozen=True)
class GameSource:
    """How a worker finds a game: the game itself in this process, and its id or path in any other."""

    name: str
    version: str
    """Of the rules that the run began with. A game's file may be saved again at any moment."""
    is_path: bool = False
    game: Game | None = None

    def __reduce__(self) -> tuple[type, tuple[str, str, bool]]:
        return GameSource, (self.name, self.version, self.is_path)

    def load(self) -> Game:
        try:
            game = self.game or find_game(self.name, paths=self.is_path)
        except LabError as error:
            # It loaded when the run began. An editor empties a file for a moment as it saves.
            kind = GameFault if isinstance(error, GameFault) else LabError
            raise kind(f"The game may have changed during this run, and no longer loads: {error}") from error
        if game.about.version != self.version:
            raise LabError(f"The code of {game.about.title} changed during this run; run it again.")
        return game


def prepare(source: GameSource) -> None:
    source.load().prepare()


def play_chunk(source: GameSource, arms: Sequence[Arm], first: int, count: int) -> tuple[list[Rows], float]:
    """Each arm's rows for games `first` onward, and the seconds that they took."""
    game = source.load()
    started = time.perf_counter()
    rows = [game.simulate(arm.settings, arm.bots, arm.seed, first, count, arm.rotate) for arm in arms]
    return rows, time.perf_counter() - started


def record_game(source: GameSource, arm: Arm, index: int) -> list[Json]:
    game = source.load()
    return record(
        game, arm.settings, arm.seed, game.trace(arm.settings, arm.bots, arm.seed, index, arm.rotate), index
    )
