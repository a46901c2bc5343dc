import pytest

from playtest_engine.experiments import Request
from playtest_lab.classroom import experiments, journal
from playtest_lab.reports import group_report, model
from playtest_lab.reports.voice import reported


@pytest.mark.parametrize(
    ("on_screen", "printed"),
    [
        ("Ties fell. Your prediction came true.", "Ties fell. The prediction came true."),
        ("It could be far off; run more. Seat 1 wins.", "It could be far off. Seat 1 wins."),
        ("Every game went the same way, so test it with people.", "Every game went the same way."),
        ("Bots played without “Pass, and play more of your bug cards”.",) * 2,
    ],
)
def test_advice_is_left_out_and_a_students_words_are_not(on_screen, printed):
    assert reported(on_screen) == printed


def test_a_thin_journal_has_no_empty_section_and_the_apps_rulings_are_labelled(store, room):
    first = journal.version_for(store, room.ana, "seven-up")
    report = group_report(store, room.ana, first.journal_id)
    assert [each.id for each in report.sections] == ["goal", "rules"]
    [rulings] = [each for each in report.blocks() if "We take that 6" in each.model_dump_json()]
    assert rulings.label == "Rulings by Playtest Lab"


def test_a_finding_is_the_bots_until_a_student_rewrites_it_and_methods_name_no_test(store, room):
    first = journal.version_for(store, room.ana, "seven-up", options={"max_rounds": 3})
    request = Request(kind="diagnose", game="seven-up", variants=[first.variant()], games=50, bots=["random"])
    run = experiments.run_now(store, room.ana, first.journal_id, request, [first.id])
    bug = experiments.log_finding(store, room.ana, run.id, 0)

    def opening():
        report = group_report(store, room.ana, first.journal_id)
        assert not any(name in report.sections[-1].model_dump_json() for name in ("Student's", "Clopper"))
        return report.sections[0].blocks[1]

    assert opening().label == "Bots found"
    journal.edit_entry(store, room.ana, bug, {"happened": "Nobody ever won."})
    found = opening()
    assert isinstance(found, model.Facts) and found.rows[0] == ("What happened", "Nobody ever won.")
