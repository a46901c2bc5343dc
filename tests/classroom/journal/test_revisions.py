import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal


@pytest.fixture
def bug(store, room, first):
    return journal.log_bug(store, room.ana, first.id, "Old", "Hope")


def test_two_edits_of_different_fields_both_hold(store, room, bug, seen):
    assert journal.edit_entry(store, room.ana, bug, {"happened": "New", "expected": "Hope"}, seen=1) == []
    assert journal.edit_entry(store, room.ben, bug, {"happened": "Old", "expected": "More"}, seen=1) == []
    assert (seen().bugs[0].happened, seen().bugs[0].expected) == ("New", "More")


def test_two_edits_of_one_field_keep_both_texts_even_if_sent_twice(store, room, bug, seen):
    journal.edit_entry(store, room.ana, bug, {"happened": "A" * 4000}, seen=1)
    for _ in range(2):
        assert journal.edit_entry(store, room.ben, bug, {"happened": "Ben's"}, seen=1) == ["happened"]
    assert seen().bugs[0].happened == "A" * 4000 + "\n\n[Written at the same time:] Ben's"
    history = journal.entry_history(store, room.instructor, bug)
    assert [(each.number, each.author) for each in history] == [(1, "Ana"), (2, "Ana"), (3, "Ben")]
    assert history[0].fields["happened"] == "Old"


def test_emptying_a_field_does_not_wipe_what_was_written_meanwhile(store, room, bug, seen):
    journal.edit_entry(store, room.ana, bug, {"expected": "Ana's"}, seen=1)
    journal.edit_entry(store, room.ben, bug, {"expected": ""}, seen=1)
    assert seen().bugs[0].expected == "Ana's"


def test_bugs_added_to_a_patch_at_once_both_stay(store, room, first, bug, seen):
    others = [journal.log_bug(store, room.ana, first.id, text) for text in "ab"]
    patch = journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "x", [bug]).entry_id
    journal.edit_entry(store, room.ana, patch, {"bug_ids": [bug, others[0]]}, seen=1)
    journal.edit_entry(store, room.ben, patch, {"bug_ids": [others[1]]}, seen=1)
    assert seen().patches[0].bug_ids == others


@pytest.mark.parametrize("change", [{"happened": " "}, {"kind": "ugly"}, {"colour": "red"}, {"expected": 3}])
def test_a_bad_edit_changes_nothing(store, room, bug, seen, change):
    before = seen().bugs
    with pytest.raises(LabError):
        journal.edit_entry(store, room.ana, bug, change)
    assert seen().bugs == before


def test_deletion_can_be_undone_and_numbers_are_not_reused(store, room, first, bug, seen):
    journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "x", [bug])
    journal.delete_entry(store, room.ben, bug)
    assert (seen().bugs, seen().patches[0].bug_ids) == ([], [])
    assert [
        (each.name, each.gist) for each in journal.deleted_entries(store, room.ana, first.journal_id)
    ] == [("Bug 1", "Old")]
    with pytest.raises(LabError, match="restore it"):
        journal.edit_entry(store, room.ana, bug, {"happened": "Late"})
    journal.log_bug(store, room.ana, first.id, "Next")
    journal.restore_entry(store, room.ana, bug)
    assert ([each.number for each in seen().bugs], seen().patches[0].bug_ids) == ([1, 2], [bug])


def test_a_deleted_journal_can_be_restored(store, room, first, bug, seen):
    journal.delete_journal(store, room.ana, first.journal_id)
    assert journal.list_journals(store, room.ben) == []
    journal.restore_journal(store, room.ben, first.journal_id)
    assert seen().bugs[0].id == bug


def test_every_change_moves_the_mark_that_open_pages_watch(store, room, first, bug):
    marks = [journal.change_mark(store, room.ben, first.journal_id)]
    for change, *arguments in [
        (journal.edit_entry, bug, {"status": "won't fix"}),
        (journal.delete_entry, bug),
        (journal.rename_version, first.id, "start"),
        (journal.publish, first.id),
    ]:
        change(store, room.ana, *arguments)
        marks.append(journal.change_mark(store, room.ben, first.journal_id))
    theirs = journal.version_for(store, room.cy, "seven-up")
    journal.publish(store, room.cy, theirs.id)
    journal.add_review(store, room.ana, theirs.id, {"enjoyed": "All of it"})
    marks.append(journal.change_mark(store, room.ben, first.journal_id))
    assert len(set(marks)) == 6


def test_two_edits_of_a_prototypes_details_keep_both_texts(store, room):
    began = {"title": "Kites", "goal": "Fly", "players": "2", "materials": "String"}
    paper = journal.start_paper_prototype(store, room.ana, rules="Run.", **began)

    def describe(actor, **changed):
        return journal.describe_journal(store, actor, paper.journal_id, began, **began | changed)

    assert describe(room.ana, title="K" * 120, goal="Fly high", players="3") == []
    for _ in range(2):
        assert describe(room.ben, title="Wind", goal="Fly far", materials="Paper") == ["title", "goal"]
    shown = journal.snapshot(store, room.ana, paper.journal_id)
    assert shown.title == "K" * 120 + " [Written at the same time:] Wind"
    assert shown.goal == "Fly high\n\n[Written at the same time:] Fly far"
    assert (shown.players, shown.materials) == ("3", "Paper")

    # A title that a collision made too long does not block other edits, or outgrow what can be loaded.
    journal.describe_journal(store, room.ana, paper.journal_id, title=shown.title, players="4")
    with pytest.raises(LabError, match="shorten their text"):
        for letter in "abcdefgh":
            describe(room.ben, title=letter * 120)
    assert journal.snapshot(store, room.ana, paper.journal_id).players == "4"


def test_restoring_a_journal_keeps_to_the_limit(store, room, first, monkeypatch):
    monkeypatch.setattr(journal.journals, "MAX_JOURNALS", 1)
    journal.delete_journal(store, room.ana, first.journal_id)
    paper = journal.start_paper_prototype(store, room.ana, "Kites", "Run.")
    with pytest.raises(LabError, match="make room"):
        journal.restore_journal(store, room.ana, first.journal_id)
    journal.delete_journal(store, room.ana, paper.journal_id)
    journal.restore_journal(store, room.ana, first.journal_id)
    assert [each.id for each in journal.list_journals(store, room.ana)] == [first.journal_id]


def test_details_and_version_names_keep_their_history(store, room):
    version = journal.start_paper_prototype(store, room.ana, "Kites", "Fly.", goal="Soar")
    journal.describe_journal(store, room.ben, version.journal_id, title="Gliders", goal="Soar", players="2")
    for _ in range(2):
        journal.rename_version(store, room.ana, version.id, "draft")
    changes = journal.snapshot(store, room.ana, version.journal_id).changes
    assert [(each.part, each.version_number, each.before, each.after, each.author) for each in changes] == [
        ("title", None, "Kites", "Gliders", "Ben"),
        ("players", None, "", "2", "Ben"),
        ("name", 1, "First rules", "draft", "Ana"),
    ]
