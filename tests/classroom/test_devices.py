"""No lasting secret of staff is taken over plain HTTP. A one-time code pairs the device instead."""

from datetime import timedelta

import pytest

from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.membership import devices
from playtest_lab.classroom.people import Browser
from playtest_lab.web.context import is_plain_http

PASSPHRASE = "seven red loops"


def phone():
    return Browser(plain_http=True)


@pytest.mark.parametrize(
    ("url", "address", "plain"),
    [
        ("http://localhost:8501/instructor", "", False),
        ("http://[::1]:8501/", "", False),
        ("http://192.0.2.1:8501/", "192.0.2.1", False),
        ("https://games.example.edu/playtest", "192.0.2.7", False),
        ("http://192.0.2.1:8501/", "192.0.2.7", True),
        ("http://games.example.edu/", "", True),
        ("http://localhost:8501/", "192.0.2.7", True),
    ],
)
def test_which_connections_cross_a_network_unencrypted(url, address, plain):
    assert is_plain_http(url, address) == plain


def test_no_lasting_secret_works_over_plain_http(store, room):
    key = membership.new_instructor_key(store)
    with pytest.raises(Refused, match="unencrypted"):
        membership.use_instructor_key(store, phone(), key, "Ida", PASSPHRASE)
    ida = membership.use_instructor_key(store, Browser(), key, "Ida", PASSPHRASE)
    code = membership.add_staff(store, ida, room.class_id, "Tam")
    for attempt in (
        lambda browser: membership.sign_in_staff(store, browser, PASSPHRASE),
        lambda browser: membership.sign_in_staff(store, browser, code),
        lambda browser: membership.come_back(store, browser, code),
        lambda browser: membership.new_pairing_code(store, ida, browser, ida.person_id),
        lambda browser: membership.change_passphrase(store, ida, browser, PASSPHRASE, "nine blue loops"),
    ):
        with pytest.raises(Refused):
            attempt(phone())
        attempt(Browser())


def test_a_server_with_no_browser_is_set_up_with_its_key_alone(store):
    key = membership.new_instructor_key(store)
    ida = membership.use_instructor_key(store, phone(), key, "Ida", None)
    with pytest.raises(WrongGuess):
        membership.use_instructor_key(store, phone(), key, "Mal", None)
    with pytest.raises(WrongGuess):
        membership.sign_in_staff(store, Browser(), "")
    assert membership.pair_device(store, phone(), membership.owners_pairing_code(store)) == ida


def test_a_pairing_code_works_once_and_not_for_long(store, room, monkeypatch):
    def new_code():
        return membership.new_pairing_code(store, room.instructor, Browser(), room.assistant.person_id)

    def refused(code):
        with pytest.raises(WrongGuess):
            membership.pair_device(store, phone(), code)

    replaced, code, paired = new_code(), new_code(), phone()
    refused(replaced)
    assert membership.pair_device(store, paired, code.lower()) == room.assistant
    refused(code)
    unused = new_code()
    membership.sign_out_other_devices(store, room.assistant, Browser())
    assert people.recognise(store, paired.token) is None
    refused(unused)
    old, later = new_code(), devices.now() + timedelta(minutes=5, seconds=1)
    monkeypatch.setattr(devices, "now", lambda: later)
    refused(old)


def test_a_pairing_code_is_for_oneself_or_ones_staff(store, room):
    for actor in (room.assistant, room.ana):
        assert membership.new_pairing_code(store, actor, Browser(), actor.person_id)
    for actor, other in [
        (room.ana, room.ben),
        (room.guest, room.guest),
        (room.assistant, room.instructor),
        (room.instructor, room.ana),
        (room.other_instructor, room.instructor),
    ]:
        with pytest.raises(Refused):
            membership.new_pairing_code(store, actor, Browser(), other.person_id)
