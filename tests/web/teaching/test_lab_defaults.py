"""A student in a lab who reaches a page from the menu, and not from a step, is still in the lab."""

import pytest
from streamlit.util import calc_hash

from playtest_lab.classroom import experiments, journal, tables, teaching
from playtest_lab.reports.hand_ins import hand_in_report
from tests.labs import set_lab
from tests.table_window import BOT, ME, OPEN
from tests.web.widgets import labelled, press


@pytest.fixture
def assigned(store, room):
    return teaching.assign(store, room.instructor, room.class_id, "1-first-prototype-to-latest")


def lab_links(app):
    return [each.proto.label for each in app.get("page_link") if each.proto.label.startswith("**Lab")]


def chosen(app, label):
    return next(each.value for each in app.selectbox if each.label == label)


def patched(store, actor):
    first = journal.version_for(store, actor, "seven-up", "initial")
    return journal.add_patch(store, actor, first.id, {"hand_size": 7}, "Shorter.").version


def test_every_tool_leads_back_to_what_is_still_to_do(run_page, store, room, assigned):
    assert lab_links(run_page("journal", room.ana)) == ["**Lab step 1:** Read the first rules"]
    teaching.mark_read(store, room.ben, assigned, "rules")
    assert lab_links(run_page("experiments", room.ana)) == ["**Lab step 2:** Play it as it was"]
    for actor in (room.guest, room.instructor, room.outsider):
        assert lab_links(run_page("journal", actor)) == []
    patched(store, room.ana)
    hand_in_report(store, room.ben, assigned)
    assert lab_links(run_page("journal", room.ana)) == ["**Lab:** write your reflection"]
    teaching.reflect(store, room.ana, assigned, "I was wrong.")
    assert lab_links(run_page("journal", room.ana)) == []


def test_a_first_game_has_the_labs_rules_and_later_ones_the_groups(run_page, store, room, assigned):
    def played(actor):
        run_page("play", actor, game="seven-up")
        return tables.my_tables(store, actor)[0].version

    assert played(room.ana) == "v1 First prototype"
    assert played(room.outsider) == "v1 Standard rules"
    version = patched(store, room.ana)
    assert played(room.ben) == version.name


def test_a_play_step_offers_only_the_groups_own_table(run_page, store, room, assigned):
    def may_join(actor):
        app = run_page("assignments", actor, assignment=assigned)
        return [each.label for each in app.button].count("Join your group")

    tables.open_table(store, room.ana, patched(store, room.ana).id, [ME, OPEN, BOT, BOT])
    assert [may_join(actor) for actor in (room.ana, room.ben, room.cy)] == [0, 1, 0]


def test_a_comparison_starts_with_the_labs_bot(run_page, store, room, assigned):
    for actor, bot in ((room.ana, "planner"), (room.outsider, "random")):
        assert chosen(run_page("experiments", actor, version=patched(store, actor).id), "Bots") == bot


def test_the_way_back_is_to_the_lab_last_opened(run_page, store, room, assigned):
    later = set_lab(store, room)
    for opened, step in ((assigned, "Read the first rules"), (later, "Read")):
        app = run_page("assignments", room.ana, assignment=opened)
        app.query_params.clear()
        app._page_hash = calc_hash("journal")
        assert lab_links(app.run()) == [f"**Lab step 1:** {step}"]


def test_the_way_back_does_not_follow_a_student_into_another_game(run_page, store, room, assigned):
    ours = journal.version_for(store, room.ana, "seven-up", "initial")
    other = journal.version_for(store, room.ana, "five-in-hand")
    assert lab_links(run_page("journal", room.ana)) == []
    assert lab_links(run_page("journal", room.ana, journal=ours.journal_id)) != []
    teaching.assign(store, room.instructor, room.class_id, "2-unclear-rules")
    assert lab_links(run_page("experiments", room.ana, version=other.id)) == [
        "**Lab step 1:** Read what the playtester remembers"
    ]


def test_suggest_starts_with_the_labs_targets_and_bot(run_page, store, room):
    set_lab(store, room)
    app = run_page("experiments", room.ana, version=patched(store, room.ana).id, tool="suggest")
    assert (labelled(app.text_input, "Targets").value, chosen(app, "Bots")) == ("4 to 7 rounds", "planner")


def test_a_later_starting_point_is_compared_with_the_first(run_page, store, room):
    first = journal.version_for(store, room.ana, "seven-up", "initial")
    second = journal.version_for(store, room.ana, "seven-up", "latest")
    for focus in (first, second):
        app = run_page("experiments", room.ana, version=focus.id, tool="compare")
        assert (chosen(app, "Before"), labelled(app.multiselect, "After").value) == (first.id, [second.id])


@pytest.mark.parametrize(("typed", "values"), [("3 to 5", [3, 4, 5]), ("3-4", [3, 4]), ("3, 5", [3, 5])])
def test_a_sweep_takes_a_range(run_page, store, room, monkeypatch, typed, values):
    asked = []
    monkeypatch.setattr(experiments, "submit", lambda *given: asked.append(given[3]))
    app = run_page("experiments", room.ana, version=patched(store, room.ana).id, tool="sweep")
    labelled(app.text_input, "Values").set_value(typed)
    press(app, "Sweep")
    assert [int(value) for value in asked[0].vary["hand_size"]] == values
