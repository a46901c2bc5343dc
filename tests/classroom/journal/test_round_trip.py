"""Export and import lose nothing unsaid, and repeat nothing."""

import io
import json
import zipfile

import pytest

from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.recording import frames
from playtest_lab.classroom import archives, journal, membership, people, tables
from playtest_lab.classroom.archives import games
from playtest_lab.classroom.schema.tables import Table
from tests.table_window import BOT, ME, OPEN


def again(store, actor, journal_id, importer=None):
    return archives.import_archive(
        store, importer or actor, archives.export_archive(store, actor, journal_id)
    )


def bug_in_a_running_game(store, room, rival=None):
    version = journal.version_for(store, room.ana, "seven-up")
    table_id = tables.open_table(store, room.ana, version.id, [ME, OPEN if rival else BOT, BOT, BOT])
    if rival:
        tables.join_table(store, rival, table_id)
    _, moment = tables.moment_evidence(store, room.ana, table_id, 0)
    journal.log_bug(store, room.ana, version.id, "Too many cards", evidence=[moment])
    return version, table_id


@pytest.mark.parametrize(
    ("who", "shared", "seen"), [("ana", False, 0), ("ben", False, PUBLIC), ("ana", True, PUBLIC)]
)
def test_a_bug_keeps_the_replay_of_an_unfinished_game_without_its_secrets(store, room, who, shared, seen):
    actor = getattr(room, who)
    version, table_id = bug_in_a_running_game(store, room, room.ben if shared else None)
    data = archives.export_archive(store, actor, version.journal_id)
    real = tables.table_replay(store, room.ana, table_id).steps
    (game,) = json.loads(zipfile.ZipFile(io.BytesIO(data)).read("tables.json"))
    with store.reading() as db:
        assert game["seed"] == 0 != db.get_one(Table, table_id).seed
    for viewer in (0, 1, 2, 3, PUBLIC, EVERYTHING):
        allowed = seen if viewer == seen else PUBLIC
        assert frames(game["steps"], viewer)[0]["view"] == frames(real, allowed)[0]["view"]
    assert {viewer for step in game["steps"] for e in step["events"] for viewer in e["viewers"]} <= {
        seen,
        PUBLIC,
    }

    twice = again(store, room.cy, archives.import_archive(store, room.cy, data))
    (moment,) = journal.snapshot(store, room.cy, twice).bugs[0].evidence
    replay = tables.table_replay(store, room.cy, moment.table_id)
    assert (replay.viewers[0], replay.seed) == (seen, None)
    assert frames(replay.steps, seen)[0]["view"] == frames(real, seen)[0]["view"]


def test_what_is_left_out_is_listed(store, room, monkeypatch):
    version, _ = bug_in_a_running_game(store, room)
    tables.open_table(store, room.ana, version.id)
    assert archives.archive_omissions(store, room.ana, version.journal_id) == [
        "The hidden cards of 1 unfinished game. The moves so far are included.",
        "1 unfinished game that no entry points to.",
        "Lab answers, hand-ins and grades. They stay with the class.",
    ]
    monkeypatch.setattr(games, "MAX_TABLES", 0)
    assert (
        archives.archive_omissions(store, room.ana, version.journal_id)[0]
        == "1 replay that the file cannot hold."
    )
    twice = again(store, room.ana, again(store, room.ana, version.journal_id))
    (moment,) = journal.snapshot(store, room.ana, twice).bugs[0].evidence
    assert (moment.text, moment.table_id) == ("The set-up of a game", "")
    alone = journal.version_for(store, room.guest, "shad")
    assert archives.archive_omissions(store, room.guest, alone.journal_id) == []


def test_reviews_and_members_appear_once(store, room):
    ours, theirs = (journal.version_for(store, each, "seven-up") for each in (room.ana, room.cy))
    journal.publish(store, room.cy, theirs.id)
    review = journal.add_review(store, room.ana, theirs.id, {"enjoyed": "The sevens."})
    journal.review_other_game(store, room.ana, ours.id, "Chess", {"enjoyed": "The sevens."})
    journal.log_bug(store, room.ana, ours.id, "Before")
    copy = again(store, room.ana, again(store, room.ana, ours.journal_id))
    journal.edit_entry(store, room.ana, review, {"enjoyed": "The eights."})
    journal.log_bug(store, room.ana, journal.list_versions(store, room.ana, copy)[0].id, "After")

    shown = journal.snapshot(store, room.ana, copy)
    assert [each.enjoyed for each in shown.reviews_written] == ["The eights.", "The sevens."]
    assert [(each.name, each.bugs, each.reviews) for each in shown.contributions] == [
        ("Ana", 2, 2),
        ("Ben", 0, 0),
    ]
    assert shown.contributions[0].done_here()["bugs"] == 1
    elsewhere = journal.snapshot(store, room.guest, again(store, room.ana, copy, room.guest))
    assert len(elsewhere.reviews_written) == 2


def test_a_bug_from_a_classmates_table_is_found_by_its_writer_and_nobody_else(store, room):
    version, table_id = bug_in_a_running_game(store, room, room.cy)
    _, moment = tables.moment_evidence(store, room.cy, table_id, 0)
    bug_id = journal.log_bug(store, room.cy, version.id, "Who starts?", evidence=[moment])
    for role, actor in vars(room).items():
        if role not in ("class_id", "code"):
            assert (
                len(journal.sent_entries(store, actor)) == journal.count_sent(store, actor) == (role == "cy")
            )
    (sent,) = journal.sent_entries(store, room.cy)
    assert (sent.id, sent.group, sent.table_id, sent.changeable) == (bug_id, "Foxes", table_id, True)
    membership.leave_group(store, room.cy)
    (sent,) = journal.sent_entries(store, people.actor_by_id(store, room.cy.person_id))
    assert (sent.fields["happened"], sent.changeable) == ("Who starts?", False)


def test_asking_what_if_twice_makes_one_game(store, room):
    version = journal.version_for(store, room.ana, "seven-up")
    played = tables.play_out(store, [room.ana], version.id, 1)
    first, second, other = (tables.branch(store, room.ana, played, 1, 0, key) for key in ("a", "a", "b"))
    assert first == second != other
    assert tables.branch(store, room.ben, played, 1, 0, "a") != first
