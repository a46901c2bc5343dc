import re

import pytest

from playtest_engine.board_files import GENERIC, STAGE_CSS, board_bundle, board_paths, read_board_file
from playtest_engine.catalog import built_in_games
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef

GAMES = [*built_in_games(), "a-game-that-was-removed"]


def test_a_game_has_its_own_board_or_the_generic_one():
    assert board_paths(GameRef("seven-up")) == {
        "board": "games/seven_up/board.js",
        "css": "games/seven_up/board.css",
    }
    assert board_paths(GameRef("a-game-that-was-removed")) == GENERIC


@pytest.mark.parametrize(
    "path",
    [
        "",
        "boards",
        "game.py",
        "games/seven_up/rules.py",
        "boards/../boards/dom.js",
        "/boards/dom.js",
        "\0.js",
    ],
)
def test_only_board_files_are_read(path):
    with pytest.raises(LabError, match="no board file"):
        read_board_file(path)


def test_files_come_with_their_media_type():
    assert read_board_file("boards/stage.js")[1].startswith("text/javascript")
    assert read_board_file(STAGE_CSS)[1].startswith("text/css")


def test_imported_styles_are_written_in():
    css = read_board_file(GENERIC["css"])[0].decode()
    assert "@import" not in css
    assert read_board_file("boards/felt.css")[0].decode() in css


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("entry", ["boards/local.js", "boards/replay.js"])
def test_a_bundle_lists_each_module_after_its_imports(game, entry):
    bundle = board_bundle(GameRef(game), entry)
    loaded = set()
    for path, source in bundle["modules"]:
        assert set(re.findall(r"\bfrom [\"']([^\"']+\.js)[\"']", source)) <= loaded, path
        loaded.add(path)
    assert {entry, board_paths(GameRef(game))["board"], "boards/stage.js"} <= loaded


@pytest.mark.parametrize("game", GAMES)
def test_boards_fetch_nothing_and_parse_no_markup(game):
    bundle = board_bundle(GameRef(game), "boards/local.js")
    for path, source in bundle["modules"]:
        assert not re.search(r"\b(fetch|import)\(|innerHTML|outerHTML|insertAdjacentHTML", source), path
    assert not re.search(r"@import|url\((?![\"']?(#|data:))", bundle["css"])
