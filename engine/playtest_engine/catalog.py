"""Finds games: the folders that ship with the engine, and plain games kept as files."""

import importlib
import os
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.options import unknown
from playtest_engine.plain.described import described_game
from playtest_engine.plain.game import PlainGame
from playtest_engine.plain.loading import id_of, load_game
from playtest_engine.plain.prototype import Prototype

GAMES_FOLDER = Path(__file__).parent / "games"
_describing = threading.Lock()


@cache
def built_in_games() -> dict[str, Game]:
    packages = [
        importlib.import_module(f"playtest_engine.games.{marker.parent.name}.definition")
        for marker in GAMES_FOLDER.glob("*/definition.py")
    ]
    return {package.GAME.about.id: package.GAME for package in sorted(packages, key=lambda p: p.ORDER)}


def all_games() -> dict[str, Game]:
    """Every game on offer, by id, in teaching order."""
    games = dict(built_in_games())
    for game_id, path in _game_files().items():
        with suppress(LabError):
            games[game_id] = _described(path)
    titles = Counter(game.about.title for game in games.values())
    return {
        key: _with_its_id(game) if titles[game.about.title] > 1 and key not in built_in_games() else game
        for key, game in games.items()
    }


@lru_cache(maxsize=128)
def _with_its_id(game: Game) -> Game:
    """Groups that start from one template often keep its title."""
    named = copy(game)
    named.about = replace(game.about, title=f"{game.about.title} ({game.about.id})")
    return named


def game_problems() -> list[str]:
    """Why each file in the games folder that is not on offer was left out."""
    problems, offered = [], _game_files()
    for path in _python_files():
        try:
            if offered.get(id_of(path)) != path:
                raise LabError(f"{path.name} has the name of another game; rename it.")
            _described(path)
        except LabError as error:
            problems.append(str(error))
    return problems


def find_game(name: str, paths: bool = False, guarded: bool = False) -> Game:
    """The game with this id. With `paths`, `name` may be a file, which runs here unless `guarded`."""
    if name in built_in_games():
        return built_in_games()[name]
    if name in (files := _game_files()):
        return _described(files[name])
    if paths and (name.lower().endswith(".py") or os.path.isfile(name)):  # noqa: PTH113 (never raises)
        return (_described if guarded else load_game)(Path(name).absolute())
    raise unknown("There is no game", name, [*built_in_games(), *files])


def as_game(given: object) -> Game | None:
    """The game that a notebook means by an object rather than a name: a Game, or a Prototype class."""
    if isinstance(given, type) and issubclass(given, Prototype):
        return PlainGame(given)
    return given if isinstance(given, Game) else None


def _python_files() -> list[Path]:
    folder = os.environ.get("PLAYTEST_LAB_GAMES")
    found = sorted(Path(folder).glob("*.py")) if folder else []
    return [path for path in found if not path.name.startswith((".", "_"))]


def _game_files() -> dict[str, Path]:
    return {id_of(path): path for path in _python_files() if id_of(path) not in built_in_games()}


def _described(path: Path) -> Game:
    # Thirty pages that open at once must not start thirty processes.
    with _describing:
        return described_game(path)


def game_commands() -> dict[str, Callable[..., Any]]:
    """Commands that games add to the command line, from `commands.py` in their folders."""
    found: dict[str, Callable[..., Any]] = {}
    for marker in sorted(GAMES_FOLDER.glob("*/commands.py")):
        found |= importlib.import_module(f"playtest_engine.games.{marker.parent.name}.commands").COMMANDS
    return found
