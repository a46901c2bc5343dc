"""A student's personal link, and the one-time code for another device."""

import pytest

from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.people import Browser, identity


def guest_browser(store):
    browser = Browser(plain_http=True)
    people.arrive(store, browser.token)
    return browser


def test_a_personal_link_works_many_times_and_opening_it_signs_nobody_in(store, room):
    key = membership.new_personal_link(store, room.ana)
    for browser in (guest_browser(store), guest_browser(store)):
        assert membership.open_personal_link(store, browser, key).name == "Ana"
        assert people.recognise(store, browser.token).role == "guest"
        membership.use_personal_link(store, browser, key)
        assert people.recognise(store, browser.token) == room.ana


@pytest.mark.parametrize("how", ["new link", "staff reset", "other devices", "shared computer"])
def test_what_cancels_a_personal_link(store, room, how):
    key, browser, renewed = membership.new_personal_link(store, room.ana), guest_browser(store), Browser()
    membership.use_personal_link(store, browser, key)
    identity.replace_token(store, browser.token, renewed.token)
    {
        "new link": lambda: membership.new_personal_link(store, room.ana),
        "staff reset": lambda: membership.reset_personal_code(store, room.assistant, room.ana.person_id),
        "other devices": lambda: membership.sign_out_other_devices(store, room.ana, renewed),
        "shared computer": lambda: people.sign_out(store, renewed.token),
    }[how]()
    with pytest.raises(WrongGuess, match="no longer works"):
        membership.use_personal_link(store, guest_browser(store), key)


def test_signing_out_of_a_browser_that_never_saw_the_link_keeps_it(store, room):
    key, browser = membership.new_personal_link(store, room.ana), guest_browser(store)
    membership.come_back(store, browser, membership.renew_my_code(store, room.ana))
    people.sign_out(store, browser.token)
    assert membership.use_personal_link(store, guest_browser(store), key) == room.ana


def test_a_one_time_code_signs_in_one_device_also_when_typed_as_a_personal_code(store, room):
    code = membership.new_pairing_code(store, room.ana, guest_browser(store), room.ana.person_id)
    assert membership.come_back(store, guest_browser(store), code.lower()) == room.ana
    with pytest.raises(WrongGuess, match="used"):
        membership.pair_device(store, guest_browser(store), code)


@pytest.mark.parametrize(("who", "whose"), [("ben", "ana"), ("assistant", "ana"), ("guest", "guest")])
def test_nobody_makes_a_one_time_code_for_a_student_but_that_student(store, room, who, whose):
    with pytest.raises(Refused):
        membership.new_pairing_code(store, getattr(room, who), Browser(), getattr(room, whose).person_id)
