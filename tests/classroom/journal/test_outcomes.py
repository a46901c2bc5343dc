"""From a bug's metric and a tapped prediction to what became of it."""

import pytest

from playtest_engine.errors import LabError
from playtest_engine.experiments import make_request
from playtest_engine.experiments.forecasts import Forecast
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.journal.predictions import Prediction
from playtest_lab.classroom.sheets.results import GameResult

SHORTER = Forecast(metric="length", direction="down", size=3, unit="round")


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    experiments.shut_down()


def played(store, actor, kind, *versions, **fields):
    request = make_request(
        kind=kind, game="seven-up", variants=[each.variant() for each in versions], **fields
    )
    return experiments.run_now(store, actor, versions[0].journal_id, request, [each.id for each in versions])


def test_a_result_opens_with_the_prediction_then_the_bugs_metric(store, room):
    first = journal.version_for(store, room.ana, "seven-up")
    bug = journal.log_bug(store, room.ana, first.id, "It is all luck.", metric="luck")
    made = journal.add_patch(
        store, room.ana, first.id, {"hand_size": 5}, Prediction("Fewer cards.", SHORTER), [bug]
    )

    def outcome(**how):
        shown = journal.snapshot(store, room.ana, first.journal_id, **how)
        return shown, journal.patch_outcome(shown, shown.patches[0])

    assert outcome()[1].came_true == "untested"
    run = played(store, room.ana, "compare", first, made.version, explain=False)
    shown, found = outcome(light=True)
    assert found == outcome()[1] and (found.came_true, found.source, found.reason) == (
        "yes",
        "bots",
        "Fewer cards.",
    )
    assert shown.patches[0].prediction == "About 3 rounds shorter. Fewer cards."
    exhibit = journal.answered_exhibit(shown, run.version_ids, run.summary, run.exhibit)
    assert (
        exhibit.headline
        == found.sentence
        == (
            "You predicted about 3 rounds shorter. Games went from 7.5 to 5.4 rounds. "
            "Your prediction came true."
        )
    )
    assert exhibit.picture.reference == pytest.approx(found.answer.before.mean - 3)
    assert exhibit.points[0].startswith("For your bug: Luck ")

    longer = SHORTER.model_copy(update={"direction": "up"}).model_dump()
    journal.edit_entry(store, room.ana, made.entry_id, {"forecast": longer})
    shown, found = outcome()
    assert found.came_true == "no" and shown.patches[0].prediction_edited


def test_people_test_a_rule_in_words_and_three_games_settle_nothing(store, room, first, seen):
    made = journal.add_patch(
        store, room.ana, first.id, {}, Prediction("No talk.", SHORTER), words="No talking."
    )
    for version, lengths in ((first, [10, 12, 11]), (made.version, [7, 8, 9])):
        journal.add_results(store, room.ana, version.id, [GameResult(each) for each in lengths])
    found = journal.patch_outcome(seen(), seen().patches[0])
    assert (found.came_true, found.source) == ("unclear", "people")
    assert found.happened == "With people, games went from 11.0 to 8.0 rounds (3 games before, 3 after)."
    for version, lengths in ((first, [10, 12] * 10), (made.version, [7, 9] * 10)):
        journal.add_results(store, room.ana, version.id, [GameResult(each) for each in lengths])
    assert journal.patch_outcome(seen(), seen().patches[0]).came_true == "yes"


def test_taps_need_a_reason_and_words_alone_stay_whole(store, room, first, seen):
    with pytest.raises(LabError, match="Say why"):
        journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, Prediction(" ", SHORTER))
    journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "It will drag less.")
    found = journal.patch_outcome(seen(), seen().patches[0])
    assert (found.came_true, found.reason) == ("in words", seen().patches[0].prediction)


def test_minutes_come_from_the_whole_classs_timed_games(store, room, first):
    theirs = journal.version_for(store, room.cy, "seven-up")
    games = [GameResult(10, minutes=20), GameResult(5), GameResult(10, minutes=900)]
    journal.add_results(store, room.cy, theirs.id, games)
    guests = journal.version_for(store, room.guest, "seven-up")
    journal.add_results(store, room.guest, guests.id, [GameResult(10, minutes=50)])
    run = played(store, room.ana, "explore", first, games=20)
    assert run.request.timed == [(10, 20)] and "--timed 10:20" in run.exhibit.command
    assert "At the pace of 1 game that people played" in run.exhibit.charts[-1].finding
    example = run.summary["examples"][0]
    assert experiments.simulated_game(store, room.ana, run.id, example["variant"], example["index"])
