"""Finds games: the folders that ship with the engine, plain games kept as files, and games given as text."""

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

from playtest_engine.errors import GameChanged, LabError
from playtest_engine.game import Capabilities, Game
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import is_rules_file, ref_of_file, template_names, template_ref
from playtest_engine.language.game import LANGUAGE, RulebookGame
from playtest_engine.language.matcher import with_suggestions
from playtest_engine.language.problems import RulebookError
from playtest_engine.options import unknown
from playtest_engine.plain.described import described_game
from playtest_engine.plain.game import PLAIN_CAPABILITIES, PlainGame
from playtest_engine.plain.loader import id_of, run_file
from playtest_engine.plain.prototype import Prototype
from playtest_engine.wording import quoted

GAMES_FOLDER = Path(__file__).parent / "games"
LANGUAGES: dict[str, Callable[[GameRef], Game]] = {LANGUAGE: RulebookGame}
"""For each language that a ref's source may be in, what makes a game of it. That game's `ref` is the ref."""
_describing = threading.Lock()


def load_game(ref: GameRef, exact: bool = False, run_here: bool = False) -> Game:
    """The game that `ref` names. An installed game is as it is today; `exact` refuses one that has changed.

    A Python file is read by another process, unless `run_here`, which is for workers that can be killed.
    """
    if ref.language:
        return _from_source(ref)
    game = built_in_games().get(ref.id) if not ref.path else None
    if game is None:
        path = Path(ref.path) if ref.path else _game_files().get(ref.id)
        if path is None:
            raise unknown("There is no game", ref.id, [*built_in_games(), *_game_files()])
        game = run_file(path) if run_here else _described(path)
    if exact and ref.digest and game.ref != ref:
        raise GameChanged(f"The code of {game.about.title} has changed.")
    return game


def capabilities_of(ref: GameRef) -> Capabilities:
    """Without reading a Python file, which may be slow to load, or gone."""
    is_python = not ref.language and (ref.path or ref.id not in built_in_games())
    return PLAIN_CAPABILITIES if is_python else load_game(ref).capabilities


@lru_cache(maxsize=256)
def _from_source(ref: GameRef) -> Game:
    if ref.language not in LANGUAGES:
        raise LabError("That game was written with a newer Playtest Lab; update this one to open it.")
    return LANGUAGES[ref.language](ref)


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
    """The game with this id. With `paths`, `name` may also be a template or a file.

    A Python file runs here unless `guarded`.
    """
    if not paths or name in built_in_games() or name in _game_files():
        return load_game(GameRef(name))
    if is_rules_file(name):
        ref = ref_of_file(Path(name))
        try:
            return load_game(ref)
        except RulebookError as error:
            raise RulebookError(with_suggestions(ref.source, error.problems)) from None
    if name in template_names():
        return load_game(template_ref(name))
    if name.lower().endswith(".py") or os.path.isfile(name):  # noqa: PTH113 (never raises)
        path = Path(name).absolute()
        if not guarded:
            _described(path)  # Another process tries first, and gives up on a file that never loads.
        return load_game(GameRef(id_of(path), path=str(path)), run_here=not guarded)
    if os.path.isfile(name + ".rules"):  # noqa: PTH113
        raise LabError(f"There is no game {quoted(name)}; did you mean {name}.rules?")
    raise unknown(
        "There is no game", name, dict.fromkeys([*built_in_games(), *_game_files(), *template_names()])
    )


def rulebook_of(game: Game) -> RulebookGame | None:
    """The game as sentences: itself, or the template that says a built-in game's rules."""
    if game.ref.id in template_names() and built_in_games().get(game.ref.id) is game:
        game = load_game(template_ref(game.ref.id))
    return game if isinstance(game, RulebookGame) else None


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
