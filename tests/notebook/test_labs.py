"""Every lab notebook, run from top to bottom in a real kernel, and the findings that it teaches."""

import json
from math import comb

import nbformat
import pytest
from nbclient import NotebookClient

from playtest_lab.shipped_files import shipped

NOTEBOOKS = sorted(shipped("labs").glob("*.ipynb"))
WIDGET, CHART = "application/vnd.jupyter.widget-view+json", "application/vnd.plotly.v1+json"


def seven_up(value):
    change = value("rounds['difference'].dropna().to_dict()")
    assert change["seven cards"] < -3 and change["lowest card draws"] > 1
    assert abs(change["play at once"]) < 0.5
    assert value("together") == change["all four"] < -2
    assert abs(value("together - alone")) > 0.2
    assert value("last_seat_gain['planner']") > 0.05 > 0.02 > abs(value("last_seat_gain['high']"))
    assert value("[odd, even]") == [28, 24]
    assert value("measured['stuck_even'] - measured['stuck_odd']") > 0.03
    in_play = value("stuck['in play'].tolist()")
    assert in_play == sorted(in_play, reverse=True) and in_play[0] == pytest.approx(0.5, abs=0.02)
    assert in_play[3] > comb(28, 4) / comb(52, 4)


def five_in_hand(value):
    assert value("hoarding['length'].tolist()") == [5, 9, 15, 9, 17, 29, 13, 25, 43]
    assert value("hoarding['predicted'].tolist()") == value("hoarding['length'].tolist()")
    assert value("hoarding['win_share_seat_1'].min()") == 1
    assert value("attention_needed") == pytest.approx(2 / 3, abs=0.04)
    assert value("1 - aimless.frame['finished'].mean()") == pytest.approx(3 / 4, abs=0.04)
    assert value("duel.frame['win_share_seat_1'].min()") == 1


def color_collector(value):
    locked = value("list(never_finish.values())")
    assert locked[0] == 0 and 0.15 < locked[3] < 0.7 and locked[5] > 0.9
    chosen, blind, named = value("swaps.table['unfinished'].tolist()")
    assert chosen > blind > 0.2 and named == 0
    assert value("cheating.table['switches_stood'].iloc[[0, -1]].tolist()") == [1, 0]
    assert any(value("handovers['Take the loops']"))
    assert len(value("handovers['Object']")) > 20 and not any(value("handovers['Object']"))
    four, five, six = value("lucky['won_at_start'].tolist()")
    assert 0.01 > four > 0.002 > five > six
    assert 0.02 < value("ties['mean']") < 0.1
    assert 1 / 5 < value("starter['low']") < 0.3


def shad(value):
    assert value("int(calls['planner']['Perfect Furnishing!'])") > value("GAMES")
    unheard = value("never_heard['needs'].tolist()")
    assert {f"{n} groups" for n in range(7, 16)} <= set(unheard)
    assert value("int(best)") >= 20 and value("top['size_points'] / top['move_cost']") > 5
    assert value("int(ledger['score_per_action'].idxmax())") < value("int(best)")
    scores, lengths = value("scores['mean'].tolist()"), value("lengths['mean'].tolist()")
    assert (max(scores), min(scores), min(lengths)) == (scores[0], scores[-1], lengths[0])


def code_your_own_game(value):
    at_random = value("lab.simulate(LastStall, games=500, progress=False).summary()['win_share'][0]")
    assert at_random["low"] < 1 / 3 < at_random["high"]
    assert value("flawed.summary()['win_share'][0]['low']") > 0.4
    assert value("patched.summary()['difference']['win_share'][0]['high']") < 0


def make_a_rulebook(value):
    assert value("found.gaps[0]['share']") > 0.5 and value("len(mended.gaps)") == 0
    assert value("duel.summary()['win_share'][1]['low']") > 0.6
    assert value("taxed.summary()['difference']['length']['low']") > 0


FINDINGS = {
    "make-a-rulebook": make_a_rulebook,
    "code-your-own-game": code_your_own_game,
    "seven-up": seven_up,
    "five-in-hand": five_in_hand,
    "color-collector": color_collector,
    "shad": shad,
}


def test_each_notebook_has_its_findings():
    assert FINDINGS.keys() == {path.stem for path in NOTEBOOKS}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_its_findings(path, tmp_path, monkeypatch):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)

    (tmp_path / "engine.py").write_text("raise SystemExit('This is not the lab’s engine.')", encoding="utf-8")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    client = NotebookClient(
        notebook, startup_timeout=300, iopub_timeout=300, resources={"metadata": {"path": str(tmp_path)}}
    )

    def value(expression):
        cell = nbformat.v4.new_code_cell(f"import json; print(json.dumps({expression}))")
        notebook.cells.append(cell)
        client.execute_cell(cell, len(notebook.cells) - 1)
        return json.loads("".join(output.text for output in cell.outputs))

    with client.setup_kernel():
        client.execute(cleanup_kc=False)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        assert [output.text for output in outputs if output.get("name") == "stderr"] == []
        assert {WIDGET, CHART} <= {kind for output in outputs for kind in output.get("data", {})}
        FINDINGS[path.stem](value)
