"""The scripts and styles that draw the boards, named by their paths inside this package."""

from pathlib import Path

from playtest_engine.catalog import built_in_games
from playtest_engine.errors import LabError
from playtest_engine.options import quoted

PACKAGE = Path(__file__).parent
STAGE_CSS = "boards/stage.css"
GENERIC = {"board": "boards/generic.js", "css": "boards/generic.css"}
_MEDIA_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


def board_paths(game_id: str) -> dict[str, str]:
    """A game's `board` module and its `css`: the generic ones if it has none, or is gone."""
    game = built_in_games().get(game_id)
    if game is None or game.folder is None or not (game.folder / "board.js").is_file():
        return dict(GENERIC)
    return {"board": f"games/{game.folder.name}/board.js", "css": f"games/{game.folder.name}/board.css"}


def read_board_file(path: str) -> tuple[bytes, str]:
    """The content and media type of a board's file. `path` is looked up, never joined to a folder."""
    file = _board_files().get(path)
    if file is None:
        raise LabError(f"There is no board file {quoted(path)}.")
    return file.read_bytes(), _MEDIA_TYPES[file.suffix]


def _board_files() -> dict[str, Path]:
    return {
        file.relative_to(PACKAGE).as_posix(): file
        for folder in ("boards", "games/*")
        for suffix in _MEDIA_TYPES
        for file in PACKAGE.glob(f"{folder}/*{suffix}")
    }
