import json

import pytest

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Grid
from playtest_lab.classroom.journal.snapshot import Evidence
from playtest_lab.classroom.outlines import SECTIONS, Outline
from playtest_lab.reports import Report, build_report, model
from playtest_lab.reports.sections import BUILDERS
from playtest_lab.reports.text import rulebook_blocks
from tests.reports.samples import journal


def blocks(report, section, kind=object):
    found = next(each for each in report.sections if each.id == section)
    return [block for block in found.blocks if isinstance(block, kind)]


def test_a_full_journal_fills_every_section_in_order():
    report = build_report(journal(), Outline(prose={"introduction": "Hello."}))
    assert [section.id for section in report.sections] == list(SECTIONS) == list(BUILDERS)
    assert (report.title, report.subtitle, report.authors) == (
        "Odd Rolls",
        "Foxes · Game Design 101",
        ["Ana", "Ben"],
    )


def test_dates_are_in_the_classs_time_zone():
    assert build_report(journal()).date == "2 Mar 2026"


def test_it_opens_with_each_bug_its_patch_the_prediction_the_result_and_the_decision():
    report = build_report(journal())
    assert report.sections[0].id == "patches"
    told = []
    for block in blocks(report, "patches", (model.Heading, model.Diff, model.Facts, model.Paragraph)):
        if isinstance(block, model.Facts):
            told += [label for label, _ in block.rows if label in ("Prediction", "Decision")]
        elif isinstance(block, model.Paragraph):
            told += [block.label] * bool(block.label)
        else:
            told.append(getattr(block, "text", "diff"))
    patch = ["Patch 1: Deal seven", "diff", "Prediction", "Bots found", "Decision"]
    assert told == ["Bug 1: pacing", *patch, "Bug 2: pacing"]
    assert blocks(report, "patches", model.Heading)[-1].tag == "major · open"
    assert blocks(report, "loose-ends")[0].text == "Bug 2 has no patch."


def test_a_version_is_named_once():
    assert build_report(journal()).to_json().count(b"v2 seven cards") == 1


def test_an_unlisted_change_is_shown_word_for_word():
    report = build_report(journal())
    heading, diff = blocks(report, "versions", (model.Heading, model.Diff))
    assert (heading.text, heading.tag) == ("What changed in v3", "no patch")
    assert blocks(report, "loose-ends")[-1].label == "Unlisted change"
    assert {("removed", "nobody"), ("added", "the lowest")} <= set(diff.lines[0])


def test_gaps_are_counted_even_with_every_section_left_out():
    report = build_report(journal(), Outline(hidden=list(SECTIONS)))
    assert report.sections == []
    assert report.tallies[-2:] == [("1", "open bug"), ("2", "things to do")]


def test_prose_opens_its_section():
    report = build_report(journal(), Outline(prose={"rules": "Notice:\n- the die"}))
    assert blocks(report, "rules")[:2] == [model.Paragraph(text="Notice:"), model.Items(items=["the die"])]


@pytest.mark.parametrize(
    ("hidden", "figures", "seeds"),
    [([], 4, [1, 2]), (["e2"], 2, [1]), (["experiments", "playtests"], 1, [1]), (["patches"], 3, [2])],
)
def test_figures_count_from_one_and_the_appendix_has_a_command_for_those_shown(hidden, figures, seeds):
    report = build_report(journal(), Outline(hidden=hidden))
    numbers = [figure.number for figure in report.figures()]
    assert numbers == list(range(1, figures + 1))
    commands = [block.text for block in blocks(report, "appendix", model.Command)]
    assert commands == [f"playtest-lab simulate seven-up --seed {seed}" for seed in seeds]


@pytest.mark.parametrize("every_metric", [False, True])
def test_long_side_tables_are_optional_and_definitions_move_to_the_appendix(every_metric):
    snapshot, further = journal(), [[f"Metric {n}", "1"] for n in range(13)]
    first = snapshot.experiments[0]
    grids = [
        *first.exhibit.grids,
        Grid(title="Further", header=["Metric", "Value"], rows=further),
        Grid(header=["Metric", "Definition"], rows=[["Length", "Rounds."], ["Metric 0", "A count."]]),
    ]
    longer = first.model_copy(update={"exhibit": first.exhibit.model_copy(update={"grids": grids})})
    report = build_report(
        snapshot.model_copy(update={"experiments": [longer]}), Outline(every_metric=every_metric)
    )
    assert [table.title for table in blocks(report, "experiments", model.DataTable)] == ["Numbers"] + [
        "Further"
    ] * every_metric
    (glossary,) = blocks(report, "appendix", model.DataTable)
    assert [row[0] for row in glossary.rows] == ["Length"] + ["Metric 0"] * every_metric


def test_an_experiment_cited_twice_or_run_twice_is_drawn_once():
    snapshot = journal()
    citing = snapshot.bugs[1].model_copy(
        update={"evidence": [Evidence(kind="experiment", experiment_id="e1")]}
    )
    again = [each.model_copy(update={"id": each.id + "-again"}) for each in snapshot.experiments]
    changed = {"bugs": [snapshot.bugs[0], citing], "experiments": snapshot.experiments + again}
    report = build_report(snapshot.model_copy(update=changed))
    assert sum(isinstance(block, model.Rerun) for block in report.blocks()) == 2
    assert blocks(report, "patches")[-1].text == "This is from experiment 1."


def test_commands_come_from_the_request_and_never_from_stored_text():
    snapshot = journal()
    first = snapshot.experiments[0]
    edited = first.model_copy(update={"exhibit": first.exhibit.model_copy(update={"command": "echo edited"})})
    assert b"echo edited" not in build_report(snapshot.model_copy(update={"experiments": [edited]})).to_json()


def test_steps_count_on_across_bullets_and_start_again_under_a_heading():
    found = rulebook_blocks("1. a\n2. b\n- c\n3. d\n# Next\n1. e")
    assert [block.start for block in found if isinstance(block, model.Items)] == [1, None, 3, 1]


def test_a_rule_inside_a_rule_is_set_in():
    [bullets] = rulebook_blocks("- Repeat:\n- ↳ If it is 1:\n- ↳ ↳ Stop.\n- Score.")
    assert bullets.with_depths() == [(0, "Repeat:"), (1, "If it is 1:"), (2, "Stop."), (0, "Score.")]


def test_a_report_survives_json_with_its_photos():
    report = build_report(journal("王小明 \x00\x0b 🎲"))
    assert Report.from_json(report.to_json()) == report
    assert any(isinstance(block, model.Photo) for block in report.blocks())


def test_a_newer_or_damaged_frozen_report_is_refused():
    with pytest.raises(LabError, match="newer"):
        Report.from_json(json.dumps({"format": model.FORMAT + 1, "sections": "of another shape"}))
    with pytest.raises(LabError, match="damaged"):
        Report.from_json(build_report(journal()).to_json()[:-9])
