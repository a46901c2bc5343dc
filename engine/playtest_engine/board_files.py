"""The scripts and styles that draw the boards, named by their paths inside this package."""

import posixpath
import re
from pathlib import Path

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.game_ref import GameRef
from playtest_engine.language.game import LANGUAGE
from playtest_engine.wording import quoted

PACKAGE = Path(__file__).parent
STAGE_CSS = "boards/stage.css"
GENERIC = {"board": "boards/generic.js", "css": "boards/generic.css"}
TABLETOP = {"board": "boards/tabletop/board.js", "css": "boards/tabletop/board.css"}
MEDIA_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_JS_IMPORT = re.compile(r'from "(\.\.?/[^"]+\.js)"')
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


def shows_its_rules(ref: GameRef) -> bool:
    """Whether its board draws the rulebook and the rules in words, so that a page need not."""
    return ref.language == LANGUAGE


def board_paths(ref: GameRef) -> dict[str, str]:
    """A game's `board` module and its `css`: the generic ones if it has none, or is gone."""
    if shows_its_rules(ref):
        return dict(TABLETOP)
    try:
        game = load_game(ref)
    except LabError:
        return dict(GENERIC)
    if not (game.capabilities.own_board and game.folder):
        return dict(GENERIC)
    return {"board": f"games/{game.folder.name}/board.js", "css": f"games/{game.folder.name}/board.css"}


def read_board_file(path: str) -> tuple[bytes, str]:
    """The content and media type of a board's file. `path` is looked up, never joined to a folder."""
    file = _board_files().get(path)
    if file is None:
        raise LabError(f"There is no board file {quoted(path)}.")
    return _text_of(file).encode(), MEDIA_TYPES[file.suffix]


def board_bundle(ref: GameRef, entry: str) -> Json:
    """All that a page with no routes needs: the `css`, and the `modules` behind `entry` and the `board`.

    Each module is `[path, source]`, after those that it imports, with its imports rewritten to those paths.
    """
    paths = board_paths(ref)
    modules: dict[str, str] = {}

    def add(path: str) -> str:
        if path not in modules:
            modules[path] = _JS_IMPORT.sub(
                lambda found: 'from "' + add(posixpath.normpath(f"{path}/../{found[1]}")) + '"',
                read_board_file(path)[0].decode(),
            )
        return path

    add(entry)
    add(paths["board"])
    css = "\n".join(read_board_file(path)[0].decode() for path in (STAGE_CSS, paths["css"]))
    return {"entry": entry, "board": paths["board"], "modules": [*map(list, modules.items())], "css": css}


def _text_of(file: Path) -> str:
    # Styles reach the page as text, where the browser could not resolve a relative @import.
    text = file.read_text(encoding="utf-8")
    if file.suffix != ".css":
        return text
    return _CSS_IMPORT.sub(lambda found: _text_of(file.parent / found[1]), text)


def _board_files() -> dict[str, Path]:
    return {
        file.relative_to(PACKAGE).as_posix(): file
        for folder in ("boards", "boards/tabletop", "games/*")
        for suffix in MEDIA_TYPES
        for file in PACKAGE.glob(f"{folder}/*{suffix}")
    }
