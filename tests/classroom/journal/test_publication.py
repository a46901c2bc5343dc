import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, journal, tables
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.sheets.results import GameResult
from tests.journal_scenes import full_journal, store_experiment


def test_only_members_write_and_only_they_and_their_staff_read(store, room):
    scene = full_journal(store, room)
    hidden = journal.add_patch(store, room.ana, scene.first.id, {"hand_size": 9}, "x").version.id
    photo = journal.snapshot(store, room.ana, scene.id).bugs[0].evidence[1].photo_id
    reads = [
        (journal.snapshot, scene.id),
        (archives.export_archive, scene.id),
        (journal.list_versions, scene.id),
        (journal.list_journals, room.ana.group_id),
        (journal.get_version, hidden),
        (journal.entry_history, scene.bug),
        (journal.deleted_entries, scene.id),
        (journal.photo_data, photo),
    ]
    writes = [
        (journal.add_patch, scene.patch.version.id, {"hand_size": 4}, "x"),
        (journal.add_note, scene.patch.version.id, "x"),
        (journal.add_results, scene.patch.version.id, [GameResult(1)]),
        (journal.edit_entry, scene.bug, {"happened": "x"}),
        (journal.attach, scene.bug, {"kind": "experiment", "experiment_id": scene.experiment}),
        (journal.delete_entry, scene.bug),
        (journal.restore_entry, scene.deleted),
        (journal.make_current, scene.patch.version.id),
        (journal.publish, hidden),
        (journal.delete_photo, photo),
        (journal.add_cover_photos, scene.id, [scene.picture]),
        (journal.describe_journal, scene.id),
        (journal.delete_journal, scene.id),
        (journal.restore_journal, scene.id),
    ]
    strangers = [room.cy, room.outsider, room.guest, room.other_instructor]
    for calls, refused, allowed in [
        (reads, strangers, room.assistant),
        (writes, [*strangers, room.instructor], room.ben),
    ]:
        for call, *arguments in calls:
            for who in refused:
                with pytest.raises(Refused):
                    call(store, who, *arguments)
            call(store, allowed, *arguments)


def test_publishing_opens_one_version_to_one_class(store, room, first, seen):
    with pytest.raises(Refused):
        journal.log_bug(store, room.cy, first.id, "Early")
    journal.publish(store, room.ana, first.id, "Try it")
    journal.log_bug(store, room.cy, first.id, "Confusing")
    assert [(bug.author, bug.from_group) for bug in seen().bugs] == [("Cy", "Owls")]
    assert [
        (each.group, each.version.published_note, each.ours) for each in journal.gallery(store, room.cy)
    ] == [("Foxes", "Try it", False)]
    assert journal.gallery(store, room.outsider) == []
    for call, argument in [(journal.get_version, first.id), (journal.gallery, room.class_id)]:
        with pytest.raises(Refused):
            call(store, room.outsider, argument)
    with pytest.raises(Refused):
        journal.unpublish(store, room.cy, first.id)
    journal.unpublish(store, room.instructor, first.id)
    assert (journal.gallery(store, room.cy), len(seen().bugs)) == ([], 1)


def test_a_group_can_triage_criticism_but_not_reword_or_delete_it(store, room, first, seen):
    journal.publish(store, room.ana, first.id)
    bug = journal.log_bug(store, room.cy, first.id, "Confusing")
    review = journal.add_review(store, room.cy, first.id, {"confused": "All of it"})
    journal.edit_entry(store, room.ana, bug, {"status": "won't fix"})
    for who, call, *arguments in [
        (room.ana, journal.edit_entry, bug, {"happened": "Lovely"}),
        (room.ana, journal.edit_entry, review, {"confused": "Nothing"}),
        (room.ana, journal.delete_entry, review),
        (room.cy, journal.edit_entry, bug, {"status": "open"}),
    ]:
        with pytest.raises(Refused):
            call(store, who, *arguments)
    journal.edit_entry(store, room.cy, review, {"confused": "Some of it"})
    assert seen().reviews_received[0].confused == "Some of it"
    journal.delete_entry(store, room.instructor, review)
    assert seen().reviews_received == []


def test_a_branch_carries_credit_and_is_made_once(store, room, first):
    patched = journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "x").version
    journal.publish(store, room.ana, patched.id)
    own = journal.version_for(store, room.cy, "seven-up")
    branch = journal.branch_from(store, room.cy, patched.id)
    assert journal.branch_from(store, room.cy, patched.id).id == branch.id
    shown = journal.snapshot(store, room.cy, own.journal_id)
    assert (shown.current.settings, shown.loose_ends) == (patched.settings, [])
    assert shown.current.credit == "Branched from 7 UP 7 DOWN, v2 Hands of 5, by Foxes."


def test_a_classmate_at_the_table_can_report_and_answer_but_not_read_the_journal(store, room):
    version = journal.version_for(store, room.ana, "seven-up", options={"max_rounds": 2})
    table = tables.play_out(store, [room.ana, room.cy], version.id, seed=1)
    journal.log_bug(
        store, room.cy, version.id, "Short", evidence=[{"kind": "moment", "table_id": table, "move": 1}]
    )
    assert [journal.survey_state(store, who, table) for who in (room.cy, room.ben)] == ["due", ""]
    for rating in (5, 1):
        journal.answer_survey(store, room.cy, table, {"fun": rating})
    with pytest.raises(Refused):
        journal.answer_survey(store, room.ben, table, {"fun": 5})
    with pytest.raises(Refused):
        journal.add_observation(store, room.outsider, table, "Hello")
    with pytest.raises(Refused):
        journal.snapshot(store, room.cy, version.journal_id)
    shown = journal.snapshot(store, room.ana, version.journal_id)
    assert [each.ratings for each in shown.surveys] == [{"fun": 5}]
    assert shown.playtests[0].summary == "Unfinished after 2 rounds."


def test_evidence_must_come_from_the_same_journal(store, room, first):
    theirs = journal.version_for(store, room.cy, "seven-up")
    link = {"kind": "experiment", "experiment_id": store_experiment(store, room.cy, theirs, theirs)}
    with pytest.raises(LabError, match="not from this journal"):
        journal.log_bug(store, room.ana, first.id, "Peek", evidence=[link])


def test_a_guest_brings_their_journal_into_a_group(store, room):
    version = journal.version_for(store, room.guest, "seven-up")
    journal.log_bug(store, room.guest, version.id, "From home")
    with pytest.raises(LabError, match="Join a class"):
        journal.publish(store, room.guest, version.id)
    with store.writing() as db:
        journal.move_journals(db, room.guest.group_id, room.cy.group_id)
    assert journal.snapshot(store, room.cy, version.journal_id).bugs[0].happened == "From home"


def test_a_table_that_classmates_cannot_watch_takes_notes_only_from_its_group_and_staff(store, room):
    version = journal.version_for(store, room.ana, "seven-up", options={"max_rounds": 2})
    table = tables.play_out(store, [room.ana], version.id, seed=1)
    with pytest.raises(Refused):
        journal.add_observation(store, room.cy, table, "Hello")
    for observer in (room.ben, room.assistant):
        journal.add_observation(store, observer, table, "She hesitated.")
    assert len(journal.snapshot(store, room.ana, version.journal_id).notes) == 2
