import os
import subprocess
import sys
from dataclasses import replace

from playtest_engine.declared import DeclaredGame, cache
from playtest_engine.games.seven_up import rules, story
from playtest_engine.games.seven_up.definition import GAME
from playtest_engine.kit import cards


def test_a_second_process_loads_what_the_first_compiled():
    GAME.prepare()
    script = (
        "import sys\n"
        "from playtest_engine.games.seven_up.definition import GAME\n"
        "print(GAME.is_ready(), 'numba' in sys.modules)\n"
        "GAME.prepare()\n"
        "stats = GAME.compiled_decide.stats\n"
        "print(len(stats.cache_hits), len(stats.cache_misses))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["True", "False", "1", "0"]


def test_edited_rules_never_get_the_old_build(monkeypatch):
    def folder(**parts):
        return DeclaredGame(
            GAME.about, replace(GAME.mechanics, **parts), story, [], [], GAME.folder
        )._build_folder

    folders = [folder(), folder(search_depth=9)]
    assert folder() == folders[0]
    monkeypatch.setattr(rules, "JACK", 9)
    folders.append(folder())
    monkeypatch.setattr(cards.suit_of, "__code__", (lambda card: card & 1).__code__)
    assert len({*folders, folder()}) == 4


def test_an_unwritable_cache_folder_falls_back_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PLAYTEST_LAB_CACHE", str(tmp_path / "file" / "cache"))
    root = cache._root.__wrapped__()
    assert os.environ["PLAYTEST_LAB_CACHE"] == str(root)
    root.rmdir()


def test_old_builds_are_cleared_away(tmp_path):
    for number in range(7):
        with cache.building(tmp_path / f"game-{number:016}"):
            os.utime(tmp_path / f"game-{number:016}", (number, number))
    assert len(list(tmp_path.iterdir())) == 4
    assert cache.is_built(tmp_path / f"game-{6:016}")
