"""The experiment commands."""

import json
import shlex

import pytest

import playtest_lab as lab
from playtest_lab.cli import run


def printed(capsys, line):
    assert run([*shlex.split(line), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_simulate_prints_what_python_gives(capsys):
    line = (
        "simulate seven-up --preset initial --set hand_size=5 --set players=2 --bots high,low "
        "--games 500 --seed 3 --rotate"
    )
    given = {
        "options": {"hand_size": 5, "players": 2},
        "bots": ["high", "low"],
        "games": 500,
        "seed": 3,
        "rotate": True,
    }
    assert printed(capsys, line) == lab.simulate("seven-up", preset="initial", **given).summary()


def test_differences_are_patched_minus_base(capsys):
    found = printed(capsys, "compare seven-up --patch hand_size=5 --patch ace=high")
    difference = found["difference"]["length"]
    assert difference["mean"] == pytest.approx(
        found["patched"]["length"]["mean"] - found["base"]["length"]["mean"]
    )
    assert difference["low"] < difference["mean"] < difference["high"] < 0


@pytest.mark.parametrize(
    "line",
    [
        "compare seven-up --preset initial --patch hand_size=5 --versus ace=high,decks=2 --brief --games 200",
        "diagnose seven-up --bots high --games 200",
        "sweep seven-up --vary hand_size=3,5 --vary die=fair,misprint --metric ties --games 50",
        "suggest seven-up --targets '3 to 4 rounds, ties under 50%' --vary hand_size --games 200",
        "skill seven-up --games 4",
        "tournament seven-up --bots high,low --games 40",
    ],
)
def test_the_command_under_a_result_gives_the_same_numbers(line, capsys, monkeypatch):
    exhibits = []
    monkeypatch.setattr("playtest_lab.cli.experiments._print_exhibit", exhibits.append)
    assert run(shlex.split(line)) == 0
    assert run(shlex.split(exhibits[0].command)[1:]) == 0
    first, again = ([[row[1:] for row in grid.rows] for grid in each.grids] for each in exhibits)
    assert first == again and first[0]


def test_results_print_in_words_and_save_as_csv(capsys, tmp_path):
    assert run(["simulate", "seven-up", "--games", "200", "--csv", str(tmp_path / "out.csv")]) == 0
    assert "Games last" in capsys.readouterr().out
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1].startswith("default rules,length,")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate chess", "no game 'chess'"),
        ("simulate seven-up --bots hgih", "did you mean high"),
        ("simulate seven-up --bots high,low", "one for each of the 4"),
        ("simulate seven-up --set hand_size=20", "80 cards"),
        ("simulate seven-up --set hand_size", "NAME=VALUE"),
        ("simulate seven-up --games 0", "number of games"),
        ("simulate seven-up --games 999999999999", "100,000,000"),
        ("simulate seven-up --workers 0", "workers"),
        ("simulate seven-up --seed -1", "seed"),
        ("compare seven-up", "--patch"),
        ("sweep seven-up", "one or two"),
        ("sweep seven-up --vary hand_size=5,20", "80 cards"),
        ("sweep seven-up --vary hand_size=5 --metric fun", "no metric"),
        ("sweep seven-up --vary hand_size=5 --scheduler nonsense://", "No Dask scheduler"),
        ("suggest seven-up", "targets"),
        ("skill seven-up --bots high", "No such option"),
        ("skill seven-up --rotate", "No such option"),
        ("tournament seven-up --rotate", "No such option"),
    ],
)
def test_bad_input_gets_status_2_and_one_sentence(line, cause, capsys):
    assert run([*shlex.split(line), "--json"]) == 2
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1
