"""Every tool on the experiments page, from its form to its result."""

from dataclasses import replace

import pytest

from playtest_engine.catalog import find_game
from playtest_engine.experiments import Variant, make_request
from playtest_lab.classroom import experiments, journal
from tests.web.widgets import labelled, press


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    experiments.shut_down()


def finished(store, actor, journal_id):
    (line,) = experiments.list_experiments(store, actor, journal_id)
    if run := experiments.get(store, actor, line.id).run:
        assert run.is_over(600)
    return line.id


@pytest.mark.parametrize(
    "tool", ["compare", "diagnose", "measure", "sweep", "suggest", "explore", "skill", "tournament"]
)
def test_each_tool_runs_as_its_form_stands(store, room, run_page, tool):
    first = journal.version_for(store, room.ana, "seven-up")
    patch = journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "Shorter.")
    page = run_page("experiments", room.ana, version=patch.version.id, patch=patch.entry_id, tool=tool)
    labelled(page.number_input, "Games").set_value(8)
    page.button("run-experiment").click().run()
    assert not page.exception and not page.error
    experiment_id = finished(store, room.ana, first.journal_id)
    result = run_page(
        "experiments", room.instructor if tool == "skill" else room.ben, experiment=experiment_id
    )
    assert result.info and result.get("html")[1:] and not result.error
    assert (
        journal.snapshot(store, room.ana, first.journal_id).patches[0].evidence[0].experiment_id
        == experiment_id
    )
    assert "private" in run_page("experiments", room.cy, experiment=experiment_id).error[0].value


def test_a_newcomer_picks_a_game_and_bad_input_gets_a_sentence(store, room, run_page):
    run_page("experiments", room.guest).button("experiment-on-seven-up").click().run()
    page = run_page("experiments", room.guest, tool="suggest")
    labelled(page.text_input, "Targets").set_value("more fun")
    page.button("run-experiment").click().run()
    assert "is unclear" in page.error[0].value
    assert "only one version" in run_page("experiments", room.guest, tool="compare").info[0].value


def test_a_lab_step_chooses_the_bot_and_its_parameter_is_swept_first(store, room, run_page):
    version = journal.version_for(store, room.ana, "five-in-hand")
    page = run_page("experiments", room.ana, version=version.id, tool="sweep", bot="distracted")
    assert [labelled(page.selectbox, label).value for label in ("Bots", "Vary")] == [
        "distracted",
        "attention",
    ]


def test_a_result_of_older_code_says_so_and_can_be_run_again(store, room, run_page, monkeypatch):
    version = journal.version_for(store, room.ana, "seven-up")
    request = make_request(kind="simulate", game="seven-up", variants=[Variant(version.name)], games=8)
    done = experiments.run_now(store, room.ana, version.journal_id, request, [version.id])
    assert "Run it again" not in [
        b.label for b in run_page("experiments", room.ana, experiment=done.id).button
    ]
    game = find_game("seven-up")
    monkeypatch.setattr(game, "about", replace(game.about, bots_version="newer"))
    page = run_page("experiments", room.ana, experiment=done.id)
    assert any("have changed since this run" in caption.value for caption in page.caption)
    press(page, "Run it again")
    assert len(experiments.list_experiments(store, room.ana, version.journal_id)) == 2


def test_a_patch_in_words_is_sent_to_the_table_and_shown_there(store, room, run_page):
    first = journal.version_for(store, room.ana, "five-in-hand")
    worded = journal.add_patch(store, room.ana, first.id, {}, "Fairer.", words="Seat 1 skips a draw").version
    page = run_page("experiments", room.ana, version=worded.id, tool="compare")
    assert "play these versions alike" in page.info[0].value
    assert "run-experiment" not in [button.key for button in page.button]
    assert "Seat 1 skips a draw" in run_page("play", room.ana, version=worded.id).warning[0].value
    assert not run_page("play", room.ana, version=first.id).warning


def test_the_chart_chosen_for_a_sweep_is_stored(store, room, run_page):
    version = journal.version_for(store, room.ana, "seven-up")
    request = make_request(
        kind="sweep", game="seven-up", variants=[version.variant()], vary={"decks": [1, 2]}
    )
    done = experiments.run_now(store, room.ana, version.journal_id, request, [version.id])
    page = run_page("experiments", room.ana, experiment=done.id)
    labelled(page.selectbox, "Chart").set_value("win_share_seat_1").run()
    assert page.info[0].value.startswith("Seat 1 wins")
    assert experiments.get(store, room.ben, done.id).exhibit.headline.startswith("Seat 1 wins")
