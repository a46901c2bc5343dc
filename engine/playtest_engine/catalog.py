"""Finds games: the folders that ship with the engine, and plain games kept as files."""

import importlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from playtest_engine.game import Game
from playtest_engine.options import unknown

GAMES_FOLDER = Path(__file__).parent / "games"


@cache
def built_in_games() -> dict[str, Game]:
    packages = [
        importlib.import_module(f"playtest_engine.games.{marker.parent.name}.definition")
        for marker in GAMES_FOLDER.glob("*/definition.py")
    ]
    return {package.GAME.about.id: package.GAME for package in sorted(packages, key=lambda p: p.ORDER)}


def all_games() -> dict[str, Game]:
    """Every game on offer, by id, in teaching order."""
    return dict(built_in_games())


def find_game(name: str) -> Game:
    games = all_games()
    if name not in games:
        raise unknown("There is no game", name, games)
    return games[name]


def game_commands() -> dict[str, Callable[..., Any]]:
    """Commands that games add to the command line, from `commands.py` in their folders."""
    found: dict[str, Callable[..., Any]] = {}
    for marker in sorted(GAMES_FOLDER.glob("*/commands.py")):
        found |= importlib.import_module(f"playtest_engine.games.{marker.parent.name}.commands").COMMANDS
    return found
