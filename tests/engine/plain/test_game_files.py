import json
import os

import pytest

from playtest_engine import catalog
from playtest_engine.errors import LabError
from playtest_engine.plain import described
from playtest_engine.plain.loading import load_game
from playtest_lab.cli import run
from playtest_lab.designing import write_new_game


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYTEST_LAB_GAMES", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_new_game_is_short_passes_its_check_and_is_never_overwritten(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["new-game", "snap-it"]) == 0
    path = tmp_path / "snap-it.py"
    assert len(path.read_text(encoding="utf-8").splitlines()) < 80
    assert run(["check-game", "snap-it.py"]) == 0
    assert "Snap It passed" in capsys.readouterr().out
    path.write_text(
        path.read_text(encoding="utf-8").replace("hand.remove(card)", "print(1); hand.remove(0)"), "utf-8"
    )
    assert [run(["new-game", "snap-it"]), run(["new-game", "7up"]), run(["check-game", "snap-it.py"])] == [
        2,
        2,
        1,
    ]
    assert capsys.readouterr().out.startswith("Snap It stopped with ValueError on line")


def test_a_path_simulates_and_its_prints_stay_out_of_the_json(folder, capsys):
    path = write_new_game("noisy")
    path.write_text("print('hello')\n" + path.read_text(encoding="utf-8"), "utf-8")
    assert run(["simulate", "noisy.py", "--games", "20", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 20


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_a_file_as_editors_save_it_is_the_same_game(folder, encoding, newline):
    clean = write_new_game("clean")
    (folder / "saved.py").write_text(clean.read_text(encoding="utf-8"), encoding, newline=newline)
    assert load_game(folder / "saved.py").about.version == load_game(clean).about.version


def test_the_server_knows_a_game_without_running_its_code(folder):
    path = write_new_game("My Game")
    source = path.read_text(encoding="utf-8") + (
        "\n    def conflict(self):\n        return 'Too many.' if self.hand_size == 9 else None\n"
        "\nimport os\nos.environ['RAN_HERE'] = '1'\n"
    )
    path.write_text(source, "utf-8")
    game = catalog.all_games()["my-game"]
    assert "Deal 2 cards" in game.rulebook(game.settings(options={"hand_size": 2}))
    with pytest.raises(LabError, match="Too many"):
        game.settings(options={"hand_size": 9})
    assert "RAN_HERE" not in os.environ
    path.write_text(source + "# changed\n", "utf-8")
    assert catalog.find_game("my-game").about.version != game.about.version


def test_faulty_files_are_left_out_and_named(folder, monkeypatch):
    for name, text in {
        "typo": "def (",
        "empty": "",
        "quits": "import os; os._exit(0)",
        "seven_up": "",
    }.items():
        (folder / f"{name}.py").write_text(text)
    assert catalog.all_games() == catalog.built_in_games()
    monkeypatch.setattr(described, "SECONDS_TO_LOAD", 1)
    (folder / "hangs.py").write_text("while True: pass")
    assert catalog.game_problems() == [
        "empty.py must define a class that starts like class MyGame(lab.Prototype).",
        "hangs.py did not answer within 1 seconds.",
        "quits.py ended the process that was loading it.",
        "seven_up.py has the name of another game; rename it.",
        "typo.py stopped with SyntaxError on line 1: invalid syntax.",
    ]


def test_a_path_is_no_game_unless_paths_are_allowed(tmp_path):
    path = write_new_game(str(tmp_path / "elsewhere"))
    with pytest.raises(LabError, match="There is no game"):
        catalog.find_game(str(path))
