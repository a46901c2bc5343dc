from datetime import timedelta

import pytest
from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, Variant
from playtest_lab.classroom import archives, experiments, journal, membership, people, tables, teaching
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.schema.teaching import Assignment
from playtest_lab.classroom.sheets.results import GameResult
from playtest_lab.classroom.tables import storage
from playtest_lab.classroom.teaching import dashboard
from tests.labs import LAB, done, hand_in, moved, set_lab

OWN_GAME = LAB[: LAB.index("## Simulate")].replace("seven-up\npreset: initial", "any")


def two_bugs(store, actor, version):
    return [journal.log_bug(store, actor, version.id, "Slow.", kind=kind) for kind in ("pacing", "balance")]


def test_each_step_is_done_by_doing_it(store, room, assigned):
    ana, expected = room.ana, set()

    def ticks(*steps):
        expected.update(steps)
        assert done(store, room.ben, assigned) == expected

    with pytest.raises(LabError, match="by doing it"):
        teaching.mark_read(store, ana, assigned, "play")
    teaching.mark_read(store, ana, assigned, "rules")
    tables.play_out(store, [ana], journal.version_for(store, ana, "seven-up", "latest").id, 1)
    ticks("rules")
    start = teaching.version_for_step(store, ana, assigned, "play")
    assert (start.settings["hand_size"], start.parent_id) == (12, None)
    tables.play_out(store, [ana], start.id, 1)
    journal.log_bug(store, ana, start.id, "Another kind.", kind="loophole")
    journal.log_bug(store, ana, start.id, "Slow.", kind="pacing")
    ticks("play")
    bug = journal.log_bug(store, ana, start.id, "Unfair.", kind="balance")
    patch = journal.add_patch(store, ana, start.id, {"hand_size": 7}, "Shorter.", [bug])
    ticks("bugs")
    assert teaching.version_for_step(store, ana, assigned, "bots").id == patch.version.id
    assert teaching.version_for_step(store, ana, assigned, "play").id == start.id
    journal.edit_entry(store, ana, patch.entry_id, {"verdict": "keep", "reason": "Better."})
    request = Request(kind="simulate", game="seven-up", variants=[Variant("v", start.settings)], games=20)
    experiments.run_now(store, ana, start.journal_id, request, [start.id])
    theirs = journal.version_for(store, room.cy, "seven-up")
    journal.publish(store, room.cy, theirs.id)
    journal.add_review(store, ana, theirs.id, {"enjoyed": "The die."})
    ticks("patch", "bots")
    journal.publish(store, ana, start.id)
    teaching.answer(store, ana, assigned, "why", "Because.")
    ticks("review", "why")
    assert teaching.my_standing(store, ana, assigned).progress.next.step.id == "brief"
    journal.delete_entry(store, ana, bug)
    assert "bugs" not in done(store, ana, assigned)
    assert done(store, room.cy, assigned) == set()


def test_a_shared_table_counts_for_everyone_at_it_and_an_import_for_nobody(store, room, assigned):
    start = teaching.version_for_step(store, room.ana, assigned, "play")
    tables.play_out(store, [room.ana], start.id, 1)
    two_bugs(store, room.ana, start)
    archives.import_archive(store, room.cy, archives.export_archive(store, room.ana, start.journal_id))
    assert done(store, room.cy, assigned) == set()
    journal.publish(store, room.ana, start.id)
    tables.play_out(store, [room.ana, room.cy], start.id, 2)
    assert done(store, room.cy, assigned) == {"play"}


def test_a_what_if_on_someone_elses_game_is_not_a_game_played(store, room, assigned):
    start = teaching.version_for_step(store, room.ana, assigned, "play")
    journal.publish(store, room.ana, start.id)
    table = tables.play_out(store, [room.ana, room.ben], start.id, 1)
    branch = tables.branch(store, room.cy, table, 1, 0)
    with store.writing() as db:
        ended = db.get_one(Table, table).outcome
        storage.end_table(db, storage.read_table(db, branch), ended)
    assert done(store, room.cy, assigned) == set()


def test_of_two_journals_of_the_game_the_fuller_is_handed_in_unless_the_group_chooses(store, room, assigned):
    fuller = teaching.version_for_step(store, room.ana, assigned, "play")
    two_bugs(store, room.ana, fuller)
    di = membership.join_class(store, people.Browser(), room.code, "Di").actor
    newer = teaching.version_for_step(store, di, assigned, "play")
    journal.log_bug(store, di, newer.id, "One.")
    di = moved(store, room, di, room.ana.group_id)
    assert teaching.my_standing(store, di, assigned).progress.journal_id == fuller.journal_id
    assert teaching.version_for_step(store, di, assigned, "play").id == fuller.id
    teaching.choose_journal(store, di, assigned, newer.journal_id)
    assert teaching.my_standing(store, room.ben, assigned).progress.journal_id == newer.journal_id


def test_an_emptied_groups_answers_are_handed_on_with_its_journals(store, room, assigned):
    teaching.answer(store, room.cy, assigned, "why", "The owls' answer.")
    moved(store, room, room.cy, room.ana.group_id)
    membership.give_work(store, room.instructor, room.cy.group_id, room.ana.group_id)
    assert teaching.my_answers(store, room.ana, assigned)["why"].text == "The owls' answer."


def test_earlier_work_counts_only_if_the_instructor_says_so(store, room):
    two_bugs(store, room.ana, journal.version_for(store, room.ana, "seven-up"))
    assert done(store, room.ana, set_lab(store, room)) == {"bugs"}
    assert done(store, room.ana, set_lab(store, room, earlier_work_counts=False)) == set()


def test_a_lab_on_any_game_follows_the_journal_that_the_group_chooses(store, room):
    assigned, version = set_lab(store, room, OWN_GAME), journal.version_for(store, room.ana, "five-in-hand")
    two_bugs(store, room.ana, version)
    assert done(store, room.ana, assigned) == set()
    with pytest.raises(LabError, match="First choose"):
        teaching.version_for_step(store, room.ana, assigned, "play")
    teaching.choose_journal(store, room.ana, assigned, version.journal_id)
    tables.play_out(store, [room.ana], teaching.version_for_step(store, room.ana, assigned, "play").id, 1)
    assert done(store, room.ben, assigned) == {"bugs", "play"}


def test_a_step_with_its_own_rules_leaves_the_groups_current_version_alone(store, room):
    assigned = teaching.assign(store, room.instructor, room.class_id, "2-unclear-rules")
    other = teaching.version_for_step(store, room.ana, assigned, "together")
    ours = teaching.version_for_step(store, room.ana, assigned, "robust")
    assert (other.settings["draw"], ours.settings["draw"]) == ("together", "own_turn")


def test_paper_games_are_played_by_recording_them(store, room):
    assigned = teaching.assign(store, room.instructor, room.class_id, "5-make-your-own-game")
    first = journal.start_paper_prototype(store, room.ana, "Pegs", "Take a peg.")
    journal.add_results(store, room.ana, first.id, [GameResult(length=3), GameResult(length=4)])
    assert done(store, room.ana, assigned) == {"play-first"}
    second = journal.add_patch(store, room.ana, first.id, {}, "Faster.", rulebook="Take two pegs.").version
    journal.add_results(store, room.ana, second.id, [GameResult(length=2)])
    assert done(store, room.ana, assigned) == {"play-first", "patch", "play-patched"}


def test_targets_are_checked_on_a_secret_seed_with_the_cap_left_alone(store, room, assigned):
    def check(actor, **options):
        version = journal.version_for(store, actor, "seven-up", "initial", options)
        run = teaching.check_targets(store, actor, assigned, "brief", version.id)
        run.wait()
        return run.study.request.seed, teaching.my_attempts(store, actor, assigned)[0]

    seed, missed = check(room.ana)
    assert not missed.met and "brief" not in done(store, room.ana, assigned)
    with store.reading() as db:
        assert seed == db.scalar(select(Assignment.seed)) > 1000
    assert str(seed) not in repr((missed, teaching.my_standing(store, room.ana, assigned)))
    assert check(room.ana)[1].checks == check(room.cy)[1].checks == missed.checks
    with pytest.raises(LabError, match="max rounds at 200"):
        check(room.ana, max_rounds=6)
    assert check(room.ana, hand_size=7)[1].met and "brief" in done(store, room.ben, assigned)
    theirs = journal.version_for(store, room.ana, "seven-up")
    journal.publish(store, room.ana, theirs.id)
    with pytest.raises(LabError, match="your group's own"):
        teaching.check_targets(store, room.cy, assigned, "brief", theirs.id)


def test_the_cap_is_left_alone_even_if_the_lab_does_not_fix_it(store, room):
    assigned = set_lab(store, room, LAB.replace("fixed: max_rounds\n", ""))
    cut_off = journal.version_for(store, room.ana, "seven-up", "initial", {"max_rounds": 6})
    with pytest.raises(LabError, match="max rounds at 200"):
        teaching.check_targets(store, room.ana, assigned, "brief", cut_off.id)


def test_two_answers_at_once_keep_both(store, room, assigned):
    assert not teaching.answer(store, room.ana, assigned, "why", "Mine.")
    assert teaching.answer(store, room.ben, assigned, "why", "His.")
    text = teaching.my_answers(store, room.ana, assigned)["why"].text
    assert "Mine." in text and "His." in text
    assert not teaching.answer(store, room.ana, assigned, "why", "Ours.", seen=2)
    assert teaching.my_answers(store, room.ben, assigned)["why"].text == "Ours."


def test_what_a_student_did_alone_goes_with_them_into_a_group(store, room, assigned):
    di = membership.join_class(store, people.Browser(), room.code, "Di").actor
    for student, text in ((di, "Hers."), (room.ana, "Ours.")):
        teaching.mark_read(store, student, assigned, "rules")
        teaching.answer(store, student, assigned, "why", text)
    teaching.ask_for_help(store, di, assigned)
    moved(store, room, di, room.ana.group_id)
    text = teaching.my_answers(store, room.ben, assigned)["why"].text
    assert "Hers." in text and "Ours." in text
    assert [call.group for call in teaching.get_dashboard(store, room.assistant, assigned).calls] == ["Foxes"]
    assert [g.name for g in membership.class_groups(store, room.assistant, room.class_id)] == [
        "Foxes",
        "Owls",
    ]


def test_the_dashboard_shows_presence_help_tables_and_who_is_stuck(store, room, assigned, monkeypatch):
    def look(*online):
        return teaching.get_dashboard(store, room.assistant, assigned, online)

    for student in (room.ana, room.cy):
        teaching.note_arrival(store, student, assigned)
    people.mark_present(store, room.ana)
    teaching.ask_for_help(store, room.ana, assigned, "Lost")
    teaching.ask_for_help(store, room.ben, assigned, "Still lost")
    table = tables.open_table(
        store, room.ana, teaching.version_for_step(store, room.ana, assigned, "play").id
    )
    board = look()
    assert [(g.name, g.members, g.stuck_for) for g in board.groups] == [
        ("Foxes", [("Ana", True), ("Ben", False)], None),
        ("Owls", [("Cy", False)], None),
    ]
    assert [(call.group, call.text) for call in board.calls] == [("Foxes", "Still lost")]
    assert [each.id for each in board.tables] == [table]
    overview = teaching.overview(store, room.assistant, assigned)
    assert (overview.groups, overview.calls, overview.working[0]) == (2, 1, 2)
    teaching.close_help(store, room.assistant, assigned, room.ana.group_id)

    monkeypatch.setattr(dashboard, "now", lambda: now() + timedelta(minutes=11))
    assert [bool(g.stuck_for) for g in look(room.cy.person_id).groups] == [False, True]
    hand_in(store, room.cy, assigned)
    assert not look(room.cy.person_id).groups[1].stuck_for and not look().calls
