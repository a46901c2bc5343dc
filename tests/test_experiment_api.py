"""Experiments from Python, as a notebook runs them."""

from contextlib import suppress

import numpy as np
import pytest

import playtest_lab as lab
from playtest_engine.experiments import result as results
from playtest_engine.experiments.request_file import read_request


def test_a_simulation_gives_a_summary_and_a_row_for_each_game():
    bots = ["high", "low", "random", "random"]
    run = lab.simulate("seven-up", preset="latest", options={"hand_size": 5}, bots=bots, games=3000, seed=1)
    summary = run.summary()
    assert (summary["games"], len(run.frame), len(summary["win_share"])) == (3000, 3000, 4)
    assert summary["length"]["mean"] == pytest.approx(run.frame.length.mean())
    assert summary["win_share"][0]["mean"] == pytest.approx(run.frame.win_share_seat_1.mean())
    assert "score" not in summary


def test_games_too_many_to_keep_are_played_again_for_the_frame(monkeypatch):
    kept = lab.compare("seven-up", patch={"hand_size": 5}, games=300, explain=False)
    assert results.Result(kept.study, {}, kept.exhibit()).frame.equals(kept.frame)


@pytest.mark.parametrize(
    "make",
    [
        lambda: lab.compare(
            "seven-up", [{"hand_size": 5}, {"ace": "high"}], preset="initial", games=200, seed=9
        ),
        lambda: lab.sweep("seven-up", {"hand_size": np.arange(3, 6)}, metric="Ties", games=np.int64(100)),
        lambda: lab.suggest("seven-up", "3 to 4 rounds", vary=["hand_size"], games=200),
    ],
)
def test_the_written_call_gives_the_same_numbers(make):
    first = make()
    again = eval(first.request.python(), {"lab": lab})
    assert again.table.drop(columns="version", errors="ignore").equals(
        first.table.drop(columns="version", errors="ignore")
    )


def test_a_plain_function_enters_a_tournament():
    calls = []

    def first_choice(view, memory, actions):
        calls.append(len(actions))
        return actions[0]

    run = lab.tournament("seven-up", bots=[first_choice, "random", "high"], games=8)
    assert sorted(run.frame.bot) == ["first_choice", "high", "random"] and calls
    assert (run.frame.low < run.frame.high).all()
    with pytest.raises(lab.LabError, match="runs no code"):
        run.save("never-written.json")


def test_a_saved_experiment_holds_the_request_and_no_results(tmp_path):
    run = lab.simulate("seven-up", games=100)
    data = run.save(tmp_path / "mine.json").read_bytes()
    assert read_request(data) == run.request and b"mean" not in data


def test_a_result_displays_as_tables_and_charts(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda thing, **_: shown.append(thing))
    lab.compare(
        "seven-up", patch={"hand_size": 5}, labels=["<b>old", "new"], games=100, explain=False
    )._ipython_display_()
    answer, pictures = ["dict", "Figure", "dict"], ["Figure", "Figure", "dict", "Figure", "dict"]
    assert [type(each).__name__ for each in shown] == [*answer, *pictures, "dict"]
    assert "<table>" in shown[-1]["text/html"] and "&lt;b&gt;old" in shown[-1]["text/html"]


def test_a_slow_run_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr("playtest_lab.experiment_api.QUIET_SECONDS", 0.001)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    lab.simulate("seven-up", games=50_000)
    assert "games. Playing" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"gmes": 5}, "did you mean games"),
        ({"games": 1.5}, "whole number"),
        ({"options": "x"}, "must be a dict"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_get_a_sentence(arguments, cause):
    with pytest.raises(lab.LabError, match=cause):
        lab.simulate("seven-up", **arguments)


ODD_VALUES = [None, 1, 1.5, True, [], [1], [["x"]], {"x": []}, {1: 2}, b"x", object(), np.arange(2)]
SHARED = "game preset options bots games seed rotate workers scheduler"


@pytest.mark.parametrize(
    ("function", "usual", "names"),
    [
        ("simulate", {"games": 1}, f"{SHARED} targets"),
        ("compare", {"games": 1, "patch": {"ace": "high"}, "explain": False}, "patch labels explain"),
        ("sweep", {"games": 1, "vary": {"decks": [1]}}, "vary metric"),
        ("suggest", {"games": 1, "targets": "ties under 99%", "vary": "ace"}, "targets vary"),
        ("play", {"bots": "high"}, "game preset options bots seed seat position speed"),
    ],
)
def test_an_argument_of_any_type_works_or_gets_a_sentence(function, usual, names):
    getattr(lab, function)("seven-up", **usual)  # The control: only the odd value can be refused.
    for name in names.split():
        for value in ODD_VALUES:
            with suppress(lab.LabError):
                getattr(lab, function)(**{"game": "seven-up", **usual, name: value})


def test_numpy_values_and_lists_of_targets_mean_what_they_say():
    given = {"seed": np.int64(3), "bots": np.array(["high"]), "targets": ["ties under 5%", "2 to 3 rounds"]}
    summary = lab.simulate("seven-up", games=5, **given).summary()
    assert (summary["seed"], summary["bots"], len(summary["targets"])) == (3, ["high"] * 4, 2)
    board = lab.play("seven-up", bots="high", seed=np.int64(3), seat=np.int64(2))
    assert (board.seed, board.table.players[1]["bot"]) == (3, False)


def test_an_argument_that_would_be_ignored_is_refused():
    with pytest.raises(lab.LabError, match="takes no bots"):
        lab.skill("seven-up", bots="high")
    with pytest.raises(lab.LabError, match="takes no rotate"):
        lab.tournament("seven-up", rotate=False)


def test_a_sweep_on_a_dask_cluster_equals_a_local_one():
    from distributed import LocalCluster

    def sweep(**where):
        return lab.sweep("seven-up", {"hand_size": [3, 7], "decks": [1, 2]}, games=3000, **where).summary()

    local = sweep()
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert sweep(scheduler=cluster.scheduler_address) == local
        assert cluster.scheduler.n_tasks >= 4
