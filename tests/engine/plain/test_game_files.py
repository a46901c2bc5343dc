import json
import os
import time

import pytest

from playtest_engine import catalog
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request
from playtest_engine.experiments.jobs import load_unchanged
from playtest_engine.experiments.pipeline import run_study, study_of
from playtest_engine.experiments.workers import workers_for
from playtest_engine.plain import described
from playtest_engine.plain.loader import run_file
from playtest_lab.cli import run
from playtest_lab.own_games import write_new_game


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
    assert run_file(folder / "saved.py").about.version == run_file(clean).about.version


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
        "hangs.py did not answer within 1 seconds; look for a loop that never ends.",
        "quits.py ended the process that was loading it.",
        "seven_up.py has the name of another game; rename it.",
        "typo.py stopped with SyntaxError on line 1: invalid syntax.",
    ]


def test_games_with_one_title_are_told_apart(folder):
    first = write_new_game("race")
    (folder / "foxes.py").write_bytes(first.read_bytes())
    titles = [game.about.title for game in catalog.all_games().values()]
    assert titles[-2:] == ["Race (foxes)", "Race (race)"]


def test_a_path_is_no_game_unless_paths_are_allowed(tmp_path):
    path = write_new_game(str(tmp_path / "elsewhere"))
    with pytest.raises(LabError, match="There is no game"):
        catalog.find_game(str(path))


def with_code(path, code):
    path.write_text(path.read_text(encoding="utf-8") + code, "utf-8")
    return path


def test_one_process_answers_for_many_sets_of_options(folder):
    code = "\n    def conflict(self):\n        return self.hand_size > 5 and str(os.getpid())\nimport os\n"
    with_code(write_new_game("fussy"), code)
    game, answers = catalog.find_game("fussy"), set()
    for size in range(6, 10):
        with pytest.raises(LabError) as refusal:
            game.settings(options={"hand_size": size})
        answers.add(int(str(refusal.value)))
    assert len(answers) == 1 and os.getpid() not in answers


def test_a_file_that_once_loaded_too_slowly_comes_back(folder, monkeypatch):
    write_new_game("unlucky")
    with monkeypatch.context() as busy:
        busy.setattr(described, "SECONDS_TO_LOAD", 0.001)
        busy.setattr(described, "FIRST_RETRY_SECONDS", 0.1)
        assert "unlucky" not in catalog.all_games()
    deadline = time.monotonic() + 60
    while "unlucky" not in catalog.all_games():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("loop", ["while True: pass", "    def conflict(self):\n        while True: pass"])
def test_a_file_that_never_finishes_loading_does_not_hang_a_command(tmp_path, monkeypatch, capsys, loop):
    path = with_code(write_new_game(str(tmp_path / "stuck")), f"\n{loop}\n")
    monkeypatch.setattr(described, "SECONDS_TO_LOAD", 1)
    for command in ("check-game", "simulate"):
        assert run([command, str(path)]) == 2
        assert "stuck.py did not answer" in capsys.readouterr().err


def test_a_file_saved_during_a_run_stops_it(folder):
    path = write_new_game("edited")
    request = make_request(kind="simulate", game="edited", variants=[Variant()], games=200)
    study = study_of(request, [run_file(path)], str(path))
    with workers_for(study, 1, guarded=True) as workers, pytest.raises(LabError, match="changed during"):
        run_study(study, workers, lambda progress: progress.games and with_code(path, "# saved\n"))


def test_a_file_caught_half_saved_is_said_to_have_changed(folder):
    path = write_new_game("emptied")
    ref = run_file(path).ref
    path.write_text("")
    with pytest.raises(LabError, match=r"changed during this run.*must define a class"):
        load_unchanged(ref)


def test_a_file_that_checks_itself_is_told_where_to_do_so(folder):
    with_code(write_new_game("vain"), "\nlab.check_game(__file__)\n")
    assert "vain.py opens a game as it loads" in catalog.game_problems()[0]
