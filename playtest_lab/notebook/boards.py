"""`lab.play` and `lab.replay`. Seats count from 1 here, as they do on the board."""

import threading
from collections.abc import Mapping
from importlib.util import find_spec
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playtest_engine.arguments import as_bots, as_mapping, as_text, plain
from playtest_engine.catalog import as_game, find_game
from playtest_engine.errors import LabError
from playtest_engine.forks import Rules
from playtest_engine.game import Game, Json
from playtest_engine.game_ref import GameRef
from playtest_engine.local_table import LocalTable, bot_player, replay_of
from playtest_engine.match_loop import seated
from playtest_engine.options import unknown

if TYPE_CHECKING:
    from playtest_engine.experiments.study import Study
    from playtest_lab.notebook.widgets import Board, Replay

PACES = {"slow": 1200, "normal": 500, "fast": 0}
"""How long a bot seems to think, in milliseconds."""
SLOW_BOT_SECONDS = 1e-3


def play(
    game: str | Path | Game | Rules | type,
    *,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    bots: Any = None,
    seed: int | None = None,
    seat: int = 1,
    position: str | None = None,
    speed: str = "normal",
) -> "Board":
    """A board on which you play `game` against bots. Leave it as a cell's last line.

    `game` is an id, the path of a game's file, a `Prototype` class, or a journal's `rules(n)`.
    `bots` is one bot for all the other seats, or a list with one for each. A bot is a name or your own
    function. The same `seed` gives the same start. `speed` is "slow", "normal" or "fast".
    A rulebook with pieces but no sentences for play gives a free table, at which you play every seat.
    """
    _require_anywidget()
    from playtest_lab.notebook.widgets import Board

    if isinstance(game, Rules):
        options = game.options_with(preset, as_mapping(options, "options"))
        game = game.game
    found = _game(game)
    settings = found.settings(preset, options)
    seats, seat = found.seats(settings), plain(seat)
    if type(seat) is not int or not 1 <= seat <= seats:
        raise LabError(f"The seat must be a whole number from 1 to {seats}.")
    if not isinstance(speed, str) or speed not in PACES:
        raise unknown("There is no speed", speed, PACES)
    table = LocalTable(found, settings, as_bots(bots), plain(seed), seat - 1, as_text(position, "position"))
    _compile_for_slow_bots(table)
    return Board(table, PACES[speed])


def replay(source: Any, index: int | None = None, *, variant: int = 0, move: int = 0) -> "Replay":
    """A replay that steps and scrubs, opened at `move`.

    `source` is a board from `play`, an experiment or a journal. Of an experiment it shows game `index` (a row
    of its `frame`), played under its rules number `variant`: in a comparison, 0 is the base and 1 the patch.
    Of a journal it shows playtest number `index`. Without `index`, it shows the first.
    """
    _require_anywidget()
    from playtest_lab.notebook.widgets import Board, Replay

    move = _whole(move, "move")
    if isinstance(source, Board):
        return Replay(source.table.game.ref, {**source.table.replay(), "at": move})
    game, recording = _recording(source, _whole(variant, "variant"), index)
    return Replay(game, {**recording, "at": move})


def _recording(source: Any, variant: int, index: int | None) -> tuple[GameRef, Json]:
    from playtest_engine.experiments import Result

    number = 0 if index is None else _whole(index, "index")
    if isinstance(source, Result):
        return _simulated(source.study, variant, number)

    from playtest_engine.experiments.pipeline import unchanged_study
    from playtest_lab.notebook.journal import Journal, StoredExperiment

    if isinstance(source, Journal):
        return source.recording(min(source.playtests.index, default=1) if index is None else number)
    if isinstance(source, StoredExperiment):
        if cited := source.recording(variant, number):
            return source.request.refs[variant if source.request.kind == "compare" else 0], cited
        return _simulated(unchanged_study(source.request), variant, number)
    raise LabError(
        "Give replay a board from lab.play, a journal, or a result from lab.simulate or lab.compare."
    )


def _simulated(study: "Study", variant: int, index: int) -> tuple[GameRef, Json]:
    from playtest_engine.experiments.jobs import record_game
    from playtest_engine.experiments.pipeline import simulated_arm

    arm = simulated_arm(study, variant, index)
    players = [bot_player(*pair) for pair in enumerate(seated(arm.bots, index, arm.rotate))]
    return arm.game, replay_of(record_game(arm, index, study.loaded.__getitem__), players)


def _whole(number: Any, name: str) -> int:
    """Also takes NumPy's integers, which is what a DataFrame gives."""
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < 0:
        raise LabError(f"The {name} must be a whole number, 0 or more.")
    return int(number)


def _require_anywidget() -> None:
    if find_spec("anywidget") is None:
        raise LabError(
            "Boards in a notebook need anywidget: run `%pip install anywidget`, then reload the page."
        )


def _game(game: object) -> Game:
    return as_game(game) or find_game(str(game), paths=True)


def _compile_for_slow_bots(table: LocalTable) -> None:
    """Play starts at once on the uncompiled rules; searching bots and hints speed up when this is done."""
    game = table.game
    names = [bot.name for bot in table.bots.values()] or [game.about.best_bot]
    # Also when the game is compiled already, since `prepare` is what loads it into this process.
    if any(game.bots[name].cost > SLOW_BOT_SECONDS for name in names if name in game.bots):
        threading.Thread(target=game.prepare, name="compile", daemon=True).start()
