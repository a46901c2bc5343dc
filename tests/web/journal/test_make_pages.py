"""Make a game, and Patch with sentences. The editor's part is played by saving its draft."""

import pytest

from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.journal.templates import start_from_template
from tests.web.widgets import labelled, press

RULE = "When a player plays a Queen, the next player draws 2 cards."


@pytest.fixture(scope="module", autouse=True)
def _end_workers():
    yield
    experiments.shut_down()


def edit(store, actor, version_id, more):
    text = journal.open_rulebook_draft(store, actor, version_id).text
    journal.save_rulebook_draft(store, actor, version_id, text, f"{text}\n{more}\n")


def said(app):
    return " ".join(each.value for each in (*app.caption, *app.info, *app.warning, *app.error))


def test_a_game_is_written_with_no_prediction_until_it_has_a_bug(store, room, run_page):
    press(run_page("make", room.ana), "Use Pig")
    (ours,) = journal.list_journals(store, room.ben)
    edit(store, room.ana, ours.current_version_id, "When you roll a 6, eat the table.")
    app = run_page("make", room.ben, version=ours.current_version_id)
    assert "1 mistake" in press(app, "Save").error[0].value
    journal.discard_rulebook_draft(store, room.ana, ours.current_version_id)
    edit(store, room.ana, ours.current_version_id, "When you roll a 6, add 1 to your score.")
    assert not press(app.run(), "Save").text_area
    shown = journal.snapshot(store, room.ana, ours.id)
    assert (shown.title, shown.current.number, shown.loose_ends) == ("My Pig", 2, [])
    journal.log_bug(store, room.ana, shown.current.id, "Too long")
    assert labelled(run_page("make", room.ana, journal=ours.id).text_area, "Your prediction")


def test_own_words_are_kept_as_typed_and_open_as_sentences_to_check(store, room, run_page):
    app = run_page("paper", room.ana)
    labelled(app.text_input, "Title").set_value("Moths")
    labelled(app.text_area, "Rules").set_value("We use a standard deck of cards.\nHum while you think.")
    press(app, "Turn it into a rulebook")
    (ours,) = journal.list_journals(store, room.ana)
    first = journal.get_version(store, room.ana, ours.current_version_id)
    assert (first.game, first.rulebook) == (None, "We use a standard deck of cards.\nHum while you think.")
    draft = journal.open_rulebook_draft(store, room.ben, first.id).text
    assert "In words: Hum while you think." in draft
    assert journal.edited_rules(first, draft).game


def test_a_suggested_sentence_and_an_option_make_one_patch_that_is_tested(store, room, run_page):
    first = journal.version_for(store, room.ana, "seven-up")
    app = run_page("patch", room.ana, version=first.id, words=RULE, set="hand_size=5")
    assert "planner" in said(app)
    labelled(app.text_area, "Your prediction").set_value("Longer.")
    press(app, "Save and test")
    shown = journal.snapshot(store, room.ana, first.journal_id)
    assert RULE in shown.current.rulebook and shown.current.settings["hand_size"] == 5
    (line,) = experiments.list_experiments(store, room.ana, shown.id)
    assert experiments.get(store, room.ana, line.id).version_ids == [first.id, shown.current.id]

    app = run_page("experiments", room.ana, version=shown.current.id, tool="compare", bot="planner")
    assert "planner can only play" in app.warning[0].value
    assert "planner" not in labelled(app.selectbox, "Bots").options
    for tool in ("diagnose", "simulate", "sweep", "suggest", "skill", "tournament"):
        assert not run_page("experiments", room.ana, version=shown.current.id, tool=tool).error


def test_shad_keeps_its_options_and_words(room, run_page):
    app = run_page("patch", room.ana, game="shad")
    assert not app.tabs and labelled(app.text_area, "Write the rule in words")


def test_the_gallery_and_a_free_tables_pages_open(store, room, run_page):
    pig = start_from_template(store, room.ana, "pig")
    journal.publish(store, room.ana, pig.id)
    branch = journal.branch_from(store, room.cy, pig.id)
    text = journal.rulebook_text(branch).replace("target is 100", "target is 30")
    journal.publish(store, room.cy, journal.save_rules(store, room.cy, branch.id, text).id)
    free = journal.start_game(store, room.ana, "Game: Heap\nPieces:\n  A standard deck.\n")
    journal.publish(store, room.ana, free.id)
    for params in ({}, {"version": free.id}, {"version": pig.id}):
        assert not run_page("gallery", room.cy, **params).error
    app = run_page("gallery", room.cy)
    app.session_state["gallery-tab"] = "Compare patches"
    assert labelled(app.run().multiselect, "Versions").options == ["Owls v2 Draft"]
    assert not app.error and not app.exception
    app = run_page("experiments", room.ana, version=free.id)
    assert "Bots" in app.info[0].value and not app.error
    for page in ("journal", "patch", "make", "report", "paper"):
        assert not run_page(page, room.ana, version=free.id).error
