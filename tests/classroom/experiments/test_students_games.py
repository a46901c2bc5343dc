"""Games kept in files: by path on the command line, and failing alone on the server."""

import json

import pytest

import playtest_lab as lab
from playtest_engine.experiments import Variant, make_request
from playtest_lab.classroom import experiments, journal
from playtest_lab.cli import run

GAME = '''
import playtest_lab as lab

class Race(lab.Prototype):
    """Be first to {goal}."""

    players = 2
    goal = lab.option(9, 1, 30)
    fault = lab.option("none", choices=["none", "raises", "hangs"])
    public = ("steps",)

    def setup(self):
        print("a student's debugging")
        self.steps = [0, 0]

    def actions(self, seat):
        return {"Walk": 1, "Run": 2}

    def play(self, seat, steps):
        while self.fault == "hangs":
            pass
        self.steps[seat] += steps // (self.fault != "raises")
        if self.steps[seat] >= self.goal:
            self.highest_wins(self.steps)
'''


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "race.py").write_text(GAME, encoding="utf-8")
    return tmp_path / "games" / "race.py"


def test_a_path_is_a_game_and_worker_processes_change_no_digit(file, capsys):
    assert run(["simulate", str(file), "--games", "300", "--workers", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == lab.simulate(file, games=300).summary()


def test_a_game_that_raises_gets_one_sentence_on_the_command_line(file, capsys):
    assert run(["simulate", str(file), "--set", "fault=raises", "--workers", "1"]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_game_that_raises_or_never_returns_fails_only_its_own_run(store, room, file, monkeypatch, request):
    monkeypatch.setenv("PLAYTEST_LAB_GAMES", str(file.parent))
    experiments.shut_down()
    request.addfinalizer(experiments.shut_down)

    def played(fault):
        version = journal.version_for(store, room.ana, "race", options={"fault": fault})
        asked = make_request(
            kind="simulate", game="race", variants=[Variant("v", version.settings)], games=20
        )
        return experiments.run_now(store, room.ana, version.journal_id, asked, [version.id])

    assert "ZeroDivisionError" in played("raises").problem
    with monkeypatch.context() as impatient:
        impatient.setattr(experiments.runs.pool(), "call_seconds", 1)
        stuck = played("hangs")
    assert stuck.status == "failed" and "may never return" in stuck.problem
    done = played("none")
    steps = experiments.simulated_game(store, room.ana, done.id, 0, 3).steps
    file.unlink()
    assert experiments.get(store, room.ana, done.id).summary["games"] == 20
    assert experiments.simulated_game(store, room.ana, done.id, 0, 3).steps == steps
