"""Playtest links below the web: what arrives, how it is marked, and what stops it."""

import io
import json
import zipfile
from contextlib import closing
from dataclasses import dataclass

import pytest

from playtest_engine.errors import GameFault, LabError
from playtest_lab.classroom import archives, journal, link_room, membership, playtest_links, tables
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.data_admin import backups, erasure, export
from playtest_lab.classroom.database import connect
from playtest_lab.classroom.journal import RulesVersion
from playtest_lab.classroom.link_room import OUTSIDE
from playtest_lab.classroom.people import Browser
from playtest_lab.classroom.store import Store
from playtest_lab.reports import build_report
from tests.classroom.scenes import everything
from tests.conftest import token_for
from tests.labs import done, set_lab
from tests.table_window import Window, seated


@dataclass
class Link:
    store: Store
    version: RulesVersion
    secret: str

    def visitor(self, name=""):
        return playtest_links.admit_visitor(self.store, self.secret, Browser().token, name)

    def table(self, visitor, people=1):
        return playtest_links.open_visitors_table(self.store, visitor, self.version.id, people, False)

    def whole_visit(self, name):
        """A finished game, a bug at its move 3, another afterwards, and the survey."""
        visitor = self.visitor(name)
        table_id = tables.play_out(self.store, [visitor], self.version.id, 1)
        _, moment = tables.moment_evidence(self.store, visitor, table_id, 3)
        journal.log_bug(self.store, visitor, self.version.id, "Too slow.", kind="pacing", evidence=[moment])
        journal.log_bug(self.store, visitor, self.version.id, "Unfair.", kind="balance")
        journal.answer_survey(self.store, visitor, table_id, {"fun": 2}, worst="Waiting.")
        return visitor, table_id

    def journal(self, actor):
        return journal.snapshot(self.store, actor, self.version.journal_id)


def share(store, actor):
    version = journal.version_for(store, actor, "seven-up", "initial")
    return Link(store, version, playtest_links.share_by_link(store, actor, version.id))


@pytest.fixture
def link(store, room):
    return share(store, room.ana)


def test_all_that_arrives_is_marked_also_after_an_archive(store, room, link):
    link.whole_visit("Ana")
    copy = archives.import_archive(
        store, room.ben, archives.export_archive(store, room.ana, link.version.journal_id)
    )
    for shown in (link.journal(room.ana), journal.snapshot(store, room.ben, copy)):
        entries = [*shown.bugs, *shown.surveys, *shown.playtests]
        assert [each.from_group for each in entries] == [OUTSIDE] * 4
        assert shown.bugs[0].evidence[0].text == "Move 3 of outside playtest 1"
        assert f"Answers from {OUTSIDE}: 1 of 1." in shown.survey_exhibit.notes
        replay = tables.table_replay(store, room.instructor, shown.playtests[0].table_id)
        assert replay.version.endswith("(outside playtest)")
        # A visitor who has a member's name is still not that member.
        assert [
            (each.name, sum(each.done_here().values()), each.playtests) for each in shown.contributions
        ] == [
            ("Ana", 0, 0),
            ("Ben", 0, 0),
        ]


def test_the_report_marks_each_bug_game_and_quote(store, room, link):
    link.whole_visit("Sam")
    text = str(list(build_report(link.journal(room.ana)).blocks()))
    assert text.count("Sam") == text.count(f"Sam ({OUTSIDE})") >= 3
    assert f"v1 ({OUTSIDE})" in text


def test_a_visitors_work_ticks_no_step_of_a_lab(store, room):
    lab = set_lab(store, room)
    link = share(store, room.ana)
    link.whole_visit("Sam")
    assert done(store, room.ana, lab) == set()
    tables.play_out(store, [room.ana], link.version.id, 1)
    for kind in ("pacing", "balance"):
        journal.log_bug(store, room.ana, link.version.id, "The same, by a member.", kind=kind)
    assert done(store, room.ana, lab) == {"play", "bugs"}


def test_visitors_and_students_never_sit_together(store, room, link):
    host, friend, elsewhere = link.visitor(), link.visitor(), share(store, room.cy).visitor()
    theirs = tables.get_table(store, host, link.table(host, people=3))
    assert tables.lobby(store, room.cy) == []
    for other in (room.ana, room.cy, room.instructor, room.guest, elsewhere):
        with pytest.raises(LabError, match="No open table has that code"):
            tables.join_by_code(store, other, theirs.code)
        with pytest.raises(Refused):
            tables.join_table(store, other, theirs.id)
    tables.join_by_code(store, friend, theirs.code)
    seats = tables.get_table(store, room.ana, theirs.id).seats
    assert [seat.name for seat in seats[:2]] == ["Playtester 1", "Playtester 2"]
    for student in (room.ana, room.guest):
        version = journal.version_for(store, student, "seven-up", "initial")
        places = [tables.Place("person"), *[tables.Place("open")] * 3]
        ours = tables.get_table(store, student, tables.open_table(store, student, version.id, places))
        with pytest.raises(LabError, match="No open table has that code"):
            tables.join_by_code(store, friend, ours.code)
    with pytest.raises(Refused):
        tables.table_replay(store, friend, seated(store, link.version.id, room.ana))


def test_a_link_shares_one_version(store, room, link):
    patched = journal.add_patch(store, room.ana, link.version.id, {"hand_size": 5}, "Shorter.").version
    journal.publish(store, room.ana, patched.id)
    with pytest.raises(Refused):
        journal.get_version(store, link.visitor(), patched.id)
    assert playtest_links.share_by_link(store, room.ben, link.version.id) == link.secret


def refuses_all(link, visitor, table_id):
    store, version_id = link.store, link.version.id
    for attempt in (
        lambda: playtest_links.invitation(store, link.secret),
        link.visitor,
        lambda: link.table(visitor),
        lambda: journal.log_bug(store, visitor, version_id, "Late."),
        lambda: journal.answer_survey(store, visitor, table_id, {"fun": 1}),
        lambda: journal.answer_paper_survey(store, visitor, version_id, {"fun": 1}),
        lambda: tables.rematch(store, visitor, table_id),
    ):
        with pytest.raises(Refused, match=r"does not work now|deleted"):
            attempt()


def test_revoking_stops_tables_and_writes_and_keeps_what_came(store, room, link):
    visitor = link.visitor()
    playing, waiting = link.table(visitor), link.table(visitor, people=2)
    journal.log_bug(store, visitor, link.version.id, "In time.")
    playtest_links.revoke_link(store, room.ben, visitor.link_id)
    assert [tables.get_table(store, room.ana, each).status for each in (playing, waiting)] == [
        "over",
        "cancelled",
    ]
    refuses_all(link, visitor, playing)
    shown = link.journal(room.ana)
    assert ([bug.happened for bug in shown.bugs], shown.surveys) == (["In time."], [])
    assert playtest_links.share_by_link(store, room.ana, link.version.id) != link.secret
    refuses_all(link, visitor, playing)


def test_a_class_with_links_off_and_a_deleted_journal_pause_a_link(store, room, link):
    visitor = link.visitor()
    table_id = tables.play_out(store, [visitor], link.version.id, 1)
    playtest_links.allow_links(store, room.instructor, room.class_id, False)
    refuses_all(link, visitor, table_id)
    with pytest.raises(Refused, match="turned playtest links off"):
        share(store, room.cy)
    assert share(store, room.outsider).visitor()
    playtest_links.allow_links(store, room.instructor, room.class_id, True)
    journal.delete_journal(store, room.ana, link.version.journal_id)
    refuses_all(link, visitor, table_id)
    journal.restore_journal(store, room.ana, link.version.journal_id)
    assert journal.answer_survey(store, visitor, table_id, {"fun": 1})


def test_a_fault_names_its_file_to_the_group_only(store, room, link):
    visitor = link.visitor()
    table_id = link.table(visitor)
    with (
        closing(Window(store, visitor, table_id)) as theirs,
        closing(Window(store, room.ana, table_id)) as ours,
    ):
        with theirs.table.held():
            theirs.table.fail(GameFault("ana_lee.py, line 3: division by zero."))
        assert "ana_lee" in ours.described["failure"]
        assert theirs.described["failure"] and "ana_lee" not in str(theirs.messages)


def test_a_guest_of_a_public_server_makes_no_link(store, room, monkeypatch):
    monkeypatch.setenv("PLAYTEST_LAB_GUESTS", "limited")
    with pytest.raises(Refused, match="Guests cannot"):
        share(store, room.guest)


def test_the_group_removes_junk_but_cannot_reword_it(store, room, link):
    (spammer, _), (sam, sams_game) = link.whole_visit("Spammer"), link.whole_visit("Sam")
    link.table(spammer)
    first_bug = link.journal(room.ana).bugs[0].id
    with pytest.raises(Refused):
        journal.edit_entry(store, room.ana, first_bug, {"happened": "All is well."})
    playtest_links.remove_visitors(store, room.ana, spammer.link_id, [spammer.person_id])
    shown = link.journal(room.ana)
    assert [each.author for each in (*shown.bugs, *shown.surveys)] == ["Sam"] * 3
    assert [each.id for each in tables.recorded_games(store, room.ana, link.version.id)] == [sams_game]
    with zipfile.ZipFile(io.BytesIO(archives.export_archive(store, room.ana, shown.id))) as archive:
        assert not any(b"Spammer" in archive.read(name) for name in archive.namelist())
    with pytest.raises(Refused):
        journal.log_bug(store, spammer, link.version.id, "More.")
    [listed] = playtest_links.list_links(store, room.ben, shown.id)
    assert listed.visitors == (playtest_links.VisitorInfo(sam.person_id, "Sam", 1, 2, 1),)
    journal.delete_entry(store, room.ben, shown.surveys[0].id)
    journal.restore_entry(store, room.ben, first_bug)
    shown = link.journal(room.ana)
    assert (len(shown.bugs), shown.surveys) == (3, [])


@pytest.mark.parametrize("limit", ["ENTRIES", "TABLES"])
def test_many_visitors_share_their_links_limits(store, room, link, monkeypatch, limit):
    def add(visitor):
        return (
            link.table(visitor)
            if limit == "TABLES"
            else journal.log_bug(store, visitor, link.version.id, "X")
        )

    monkeypatch.setattr(link_room, limit, 2)
    add(link.visitor())
    add(link.visitor())
    with pytest.raises(LabError, match=r"This link has .* 2 .*the limit"):
        add(link.visitor())
    add(room.ana)


def test_a_game_stops_taking_moves_when_its_link_is_full(store, room, monkeypatch):
    version = journal.version_for(store, room.ana, "seven-up", options={"hand_size": 13})
    link = Link(store, version, playtest_links.share_by_link(store, room.ana, version.id))
    visitor = link.visitor()
    table_id = playtest_links.open_visitors_table(store, visitor, version.id, 4, True)
    with closing(Window(store, visitor, table_id)) as window:
        window.table.look(window.watcher, window.frame["due"][0])
        monkeypatch.setattr(link_room, "GAME_BYTES", 1)
        with pytest.raises(LabError, match="The games of this link take up"):
            window.move()


def test_a_link_follows_its_journal_into_a_class_and_to_another_group(store, room):
    link = share(store, room.guest)
    _, table_id = link.whole_visit("Sam")
    dee = membership.join_class(
        store, Browser(token_for(store, room.guest)), room.code, "Dee", bring_work=True
    ).actor
    assert tables.table_replay(store, room.assistant, table_id).over
    membership.move_students(store, room.instructor, [dee.person_id], room.cy.group_id)
    assert [each.from_group for each in link.journal(room.cy).bugs] == [OUTSIDE] * 2
    [listed] = playtest_links.list_links(store, room.cy, link.version.journal_id)
    assert listed.secret == link.secret
    playtest_links.allow_links(store, room.instructor, room.class_id, False)
    with pytest.raises(Refused):
        link.visitor()


def test_exports_hold_the_visits_but_not_the_address(store, room, link):
    link.whole_visit("Sam")
    for data in (
        export.export_student(store, room.instructor, room.ana.person_id),
        export.export_class(store, room.instructor, room.class_id),
    ):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        assert {each["signed_group"] for each in json.loads(files["records/entries.json"])} == {OUTSIDE}
        assert [each["outside"] for each in json.loads(files["records/tables.json"])] == [True]
        assert b"version_id" in files["records/playtest_links.json"]
        assert not any(link.secret.encode() in each or b"token_hash" in each for each in files.values())
    assert b'"Sam"' in files["records/people.json"]


@pytest.mark.parametrize("whom", ["class", "student"])
def test_erasure_takes_the_visitors_along_in_backups_too(store, room, database_url, whom):
    dee = membership.join_class(store, Browser(), room.code, "Dee").actor
    link, other = share(store, dee), share(store, room.outsider)
    link.whole_visit("Samira")
    other.whole_visit("Stays")
    file = store.folder / "backups" / "20260101-120000-daily.sqlite"
    file.parent.mkdir(exist_ok=True)
    backups.back_up(store.folder, database_url, file)
    with closing(Store(file.parent, connect(file))) as backup:
        assert playtest_links.invitation(backup, link.secret).version_id == link.version.id
    if whom == "class":
        erasure.erase_class(store, room.instructor, room.class_id, "Game Design 101")
    else:
        erasure.erase_student(store, room.instructor, dee.person_id, "Dee")
    with closing(Store(file.parent, connect(file))) as backup:
        for rows in (everything(store), everything(backup)):
            assert "Samira" not in str(rows) and "Stays" in str(rows["people"])
            assert [len(rows[name]) for name in ("playtest_links", "visitors", "tables")] == [1, 1, 1]
