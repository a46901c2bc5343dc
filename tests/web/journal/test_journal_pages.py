import pytest

from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.journal.search import all_entries
from playtest_lab.web.journal.tree import lay_out
from tests.journal_scenes import HOSTILE, full_journal, store_experiment
from tests.web.widgets import labelled, press


def html(app):
    return "\n".join(each.proto.body for each in app.get("html"))


def test_every_part_of_a_full_journal_draws_with_typed_text_as_text(store, room, run_page):
    scene = full_journal(store, room, HOSTILE)
    entries = all_entries(journal.snapshot(store, room.ana, scene.id))
    places = [{"part": part} for part in ("entries", "rules", "feedback", "more")]
    places += [{"entry": each.id} for each in entries]
    places += [{"entry": each, "edit": 1} for each in (scene.bug, scene.patch.entry_id, scene.review)]
    app = run_page("journal", room.ana)
    assert "&lt;img src=x" in html(app)
    for place in places:
        app.query_params = {"journal": scene.id, **{name: str(value) for name, value in place.items()}}
        assert_text_stays_text(app.run())
    assert_text_stays_text(run_page("patch", room.ana, bug=scene.bug))
    assert_text_stays_text(run_page("paper", room.cy))
    assert_text_stays_text(run_page("gallery", room.cy))
    assert_text_stays_text(run_page("gallery", room.ana, version=scene.theirs.id))


def assert_text_stays_text(app):
    assert not app.exception, app.exception[0].stack_trace
    assert not app.error
    assert "<img" not in html(app)
    markdown = [each.value for kind in (app.markdown, app.caption, app.title, app.subheader) for each in kind]
    assert not any("![a](" in text for text in [*markdown, *(each.label for each in app.button)])


def test_staff_read_without_buttons_that_write_and_others_are_refused(store, room, run_page):
    scene = full_journal(store, room)
    app = run_page("journal", room.instructor, entry=scene.bug)
    assert "Twelve cards" in html(app)
    assert not {"Edit", "Delete", "Patch this bug", "Remove"} & {each.label for each in app.button}
    app = run_page("journal", room.outsider, journal=scene.id)
    assert "private to its group" in app.error[0].value
    assert "Twelve cards" not in html(app)


def test_the_patch_form_previews_refuses_and_saves(store, room, run_page):
    first = journal.version_for(store, room.ana, "seven-up", "initial")
    bug = journal.log_bug(store, room.ana, first.id, "Too long")
    app = run_page("patch", room.ana, bug=bug, set="hand_size=20,nonsense=1")
    assert "80 cards" in app.error[0].value
    labelled(app.number_input, "Hand size").set_value(7).run()
    assert "<del>12</del> <ins>7</ins>" in html(app)
    assert "predict" in press(app, "Save the patch").error[0].value
    labelled(app.text_area, "Your prediction").set_value("Shorter")
    press(app, "Save the patch")
    patch = journal.snapshot(store, room.ben, first.journal_id).patches[0]
    assert (patch.changes, patch.prediction, patch.bug_ids) == (
        ["Deal 7 cards to each player (was 12)"],
        "Shorter",
        [bug],
    )


def test_a_long_journal_draws_one_page_and_deletion_offers_undo(store, room, run_page):
    first = journal.version_for(store, room.ana, "seven-up")
    for n in range(30):
        journal.log_bug(store, room.ana, first.id, f"Problem number {n}")
    app = run_page("journal", room.ben)
    assert sum(each.label.startswith("Open bug") for each in app.button) == 12
    labelled(app.text_input, "Search").set_value("number 17").run()
    press(press(app, "Open bug 18"), "Delete")
    assert len(journal.snapshot(store, room.ana, first.journal_id).bugs) == 29
    press(app, "Undo")
    assert len(journal.snapshot(store, room.ana, first.journal_id).bugs) == 30


@pytest.mark.parametrize(
    ("page", "words"), [("journal", "first play"), ("patch", "first play"), ("gallery", "class")]
)
def test_an_empty_page_says_what_to_do(room, run_page, page, words):
    assert words in run_page(page, room.guest).info[0].value


def test_the_tree_keeps_the_current_line_straight(store, room):
    first = journal.start_paper_prototype(store, room.ana, "Moths", "One")
    second = journal.save_rules(store, room.ana, first.id, "In words: Two")
    journal.save_rules(store, room.ana, first.id, "In words: Three")
    journal.save_rules(store, room.ana, second.id, "In words: Four")
    rows = lay_out(journal.snapshot(store, room.ana, first.journal_id))
    assert [(row.version.number, row.lane, row.parent_row) for row in rows] == [
        (1, 0, None),
        (3, 1, 0),
        (2, 0, 0),
        (4, 0, 2),
    ]


def test_details_saved_over_a_teammates_keep_both_texts(store, room, run_page):
    paper = journal.start_paper_prototype(store, room.ana, "Kites", "Run.", goal="Fly")
    page = run_page("journal", room.ben, journal=paper.journal_id, part="more")
    journal.describe_journal(store, room.ana, paper.journal_id, goal="Fly high")
    labelled(page.text_area, "Goal").set_value("Fly far")
    press(page, "Save details")
    goal = journal.snapshot(store, room.ana, paper.journal_id).goal
    assert goal == "Fly high\n\n[Written at the same time:] Fly far"


def test_more_shows_who_changed_the_details_and_restores_an_experiment(store, room, run_page):
    version = journal.version_for(store, room.ana, "seven-up")
    journal.describe_journal(store, room.ben, version.journal_id, goal=HOSTILE)
    removed = store_experiment(store, room.ana, version, version)
    experiments.remove(store, room.ana, removed)
    app = run_page("journal", room.ana, journal=version.journal_id, part="more")
    assert_text_stays_text(app)
    assert "Ben · today" in html(app) and "Sample headline." in html(app)
    press(app, "Restore")
    assert journal.snapshot(store, room.ana, version.journal_id).experiment(removed)
