"""A class code and an id let nobody in unseen."""

from datetime import timedelta

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.membership import IsThisYou, Joined, claims
from playtest_lab.classroom.people import Browser
from playtest_lab.classroom.sheets.roster import Student
from tests.conftest import token_for


@pytest.fixture(autouse=True)
def roster(store, room, monkeypatch):
    monkeypatch.setattr(claims, "SCREEN_SECONDS", 3600)
    listed = [Student("Dee Dao", "4711", None, "Foxes"), Student("", "990123", None, None)]
    membership.import_roster(store, room.instructor, room.class_id, listed)


def claim(store, room, browser=None, **more):
    return membership.join_class(store, browser or Browser(), room.code, identifier="4711", **more)


def shown(store, room):
    return membership.list_claims(store, room.assistant, room.class_id)


def test_a_claim_that_nobody_sees_waits_for_one_tap(store, room):
    private = journal.version_for(store, room.ana, "seven-up").journal_id
    journal.version_for(store, room.guest, "shad")
    phone = Browser(token_for(store, room.guest))
    mine = claim(store, room, phone, bring_work=True)
    (waiting,) = shown(store, room)
    assert (waiting.name, waiting.status, waiting.check_code) == ("Dee Dao", "waiting", mine.check_code)
    with pytest.raises(Refused):
        membership.finish_claim(store, phone)
    with pytest.raises(Refused):
        journal.snapshot(store, people.recognise(store, phone.token), private)

    membership.approve_claims(store, room.assistant, [waiting.id])
    with pytest.raises(Refused):
        membership.finish_claim(store, Browser())
    joined = membership.finish_claim(store, phone)
    assert journal.snapshot(store, joined.actor, private).members == ["Ana", "Ben", "Dee Dao"]
    assert len(journal.list_journals(store, joined.actor)) == 2
    assert membership.come_back(store, Browser(), joined.personal_code) == joined.actor
    assert [each.status for each in shown(store, room)] == ["joined"]
    assert membership.my_claim(store, phone) is None


def test_only_this_classs_open_screen_lets_a_claim_straight_in(store, room, monkeypatch):
    membership.note_joining_screen(store, room.other_instructor, room.outsider.class_id)
    with monkeypatch.context() as long_ago:
        long_ago.setattr(claims, "SCREEN_SECONDS", -1)
        membership.note_joining_screen(store, room.assistant, room.class_id)
    early = Browser()
    assert claim(store, room, early).status == "waiting"
    membership.withdraw_claim(store, early)
    membership.note_joining_screen(store, room.assistant, room.class_id)
    assert isinstance(claim(store, room), Joined)
    assert [(each.name, each.status) for each in shown(store, room)] == [("Dee Dao", "joined")]


def test_of_two_claims_on_a_place_only_the_chosen_one_gets_in(store, room):
    first, second = Browser(), Browser()
    claim(store, room, first)
    membership.note_joining_screen(store, room.assistant, room.class_id)
    assert claim(store, room, second).status == "waiting"
    ids = [each.id for each in shown(store, room)]
    with pytest.raises(LabError, match="same place"):
        membership.approve_claims(store, room.assistant, ids)
    membership.approve_claims(store, room.assistant, ids[1:])
    membership.approve_claims(store, room.instructor, ids[:1])  # From a screen that is out of date.
    assert [membership.my_claim(store, each).status for each in (first, second)] == ["refused", "approved"]


def test_a_place_taken_back_is_free_but_not_for_the_taking(store, room):
    membership.note_joining_screen(store, room.assistant, room.class_id)
    phone = Browser()
    joined = membership.join_class(store, phone, room.code, "Mal", identifier="990123")
    membership.refuse_claim(store, room.assistant, shown(store, room)[0].id)
    assert people.recognise(store, phone.token) is None
    with pytest.raises(WrongGuess):
        membership.come_back(store, Browser(), joined.personal_code)
    assert membership.join_class(store, Browser(), room.code, "Eve", identifier="990123").status == "waiting"
    assert [(each.name, each.is_return) for each in shown(store, room)] == [("Eve (…123)", False)]


@pytest.mark.parametrize("name", ["Ana", " ANA ", "dee dao"])
def test_a_name_that_the_class_has_makes_no_second_student_and_opens_nothing(store, room, name):
    people.set_joining(store, room.assistant, room.class_id, roster_only=False)
    membership.note_joining_screen(store, room.assistant, room.class_id)
    before, laptop = membership.class_groups(store, room.assistant, room.class_id), Browser()
    with pytest.raises(IsThisYou) as asked:
        membership.join_class(store, laptop, room.code, name)
    (me,) = asked.value.candidates
    assert membership.ask_to_return(store, laptop, room.code, me.person_id).status == "waiting"
    assert membership.class_groups(store, room.assistant, room.class_id) == before
    assert people.recognise(store, laptop.token) is None
    membership.approve_claims(store, room.assistant, [shown(store, room)[0].id])
    actor = membership.finish_claim(store, laptop).actor
    assert (actor.person_id, actor.group_id) == (me.person_id, room.ana.group_id)


def test_only_a_student_of_that_class_can_be_asked_for(store, room):
    for other in (room.outsider, room.instructor, room.guest):
        with pytest.raises(WrongGuess):
            membership.ask_to_return(store, Browser(), room.code, other.person_id)


def test_a_reset_or_a_week_cancels_an_approval(store, room, monkeypatch):
    def approved():
        browser = Browser()
        membership.ask_to_return(store, browser, room.code, room.ana.person_id)
        membership.approve_claims(store, room.assistant, [shown(store, room)[-1].id])
        assert membership.my_claim(store, browser).status == "approved"
        return browser

    first = approved()
    membership.reset_personal_code(store, room.assistant, room.ana.person_id)
    assert membership.my_claim(store, first) is None
    second, later = approved(), claims.now() + timedelta(days=7, minutes=1)
    monkeypatch.setattr(claims, "now", lambda: later)
    with pytest.raises(Refused):
        membership.finish_claim(store, second)


def test_waiting_claims_are_bounded_and_do_not_hold_a_place_on_the_roster(store, room):
    for _ in range(5):
        claim(store, room)
    with pytest.raises(LabError, match="5 devices"):
        claim(store, room)
    groups = membership.class_groups(store, room.assistant, room.class_id)
    unclaimed = [each.id for group in groups for each in group.members if not each.joined]
    membership.remove_places(store, room.assistant, unclaimed)
    assert shown(store, room) == []
