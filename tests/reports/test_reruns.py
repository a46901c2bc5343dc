"""A report's notebook and commands, really run, give the report's numbers."""

import json
import shlex

import nbformat
import pytest
from nbclient import NotebookClient

from playtest_engine.catalog import find_game
from playtest_engine.experiments import Request, Variant, run_request
from playtest_lab.classroom.journal.snapshot import Experiment
from playtest_lab.classroom.outlines import Outline
from playtest_lab.cli import run
from playtest_lab.reports import build_report, model, render
from tests.reports.samples import journal


@pytest.fixture(scope="module")
def report():
    game = find_game("seven-up")
    first = Variant('v1 it\'s "ours" 王', game.settings("initial"))
    second = Variant("v2 five", game.settings("initial", {"hand_size": 5}))
    common = {"game": "seven-up", "games": 200, "seed": 7}
    requests = [
        Request(
            kind="compare",
            variants=[first, second],
            bots=["high", "low", "low", "random"],
            rotate=True,
            explain=False,
            **common,
        ),
        Request(kind="simulate", variants=[second], **common),
        Request(kind="sweep", variants=[second], vary={"hand_size": [3, 4], "players": [2, 3]}, **common),
    ]
    experiments = [
        Experiment(
            id=f"x{n}",
            request=result.request.model_dump(mode="json"),
            summary=result.summary(),
            exhibit=result.exhibit(),
        )
        for n, result in enumerate(map(run_request, requests))
    ]
    snapshot = journal().model_copy(update={"experiments": experiments})
    return model.Report.from_json(build_report(snapshot, Outline(hidden=["playtests"])).to_json())


def test_the_notebook_reruns_to_the_same_numbers_and_notices_other_ones(report):
    notebook = nbformat.reads(render(report, "ipynb").data.decode(), 4)
    nbformat.validate(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell("check(result, REPORTED[3] | {'games': 201})"))
    NotebookClient(notebook, timeout=900, startup_timeout=300, iopub_timeout=300, allow_errors=True).execute()
    *outputs, altered = (output for cell in notebook.cells for output in cell.get("outputs", []))
    assert not [output.evalue for output in outputs if output.output_type == "error"]
    # A slow run also prints its progress, and the kernel joins or splits what is printed as it likes.
    assert "".join(output.get("text", "") for output in outputs).count("Same numbers as the report.\n") == 3
    assert "the report has 201" in altered.evalue


def test_the_appendixs_command_gives_the_same_numbers(report, capsys):
    command = next(block.text for block in report.blocks() if isinstance(block, model.Command))
    reported = next(block.summary for block in report.blocks() if isinstance(block, model.Rerun))
    assert run([*shlex.split(command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["difference"] == reported["difference"]
