from contextlib import closing

import pytest

from playtest_lab.classroom import membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.people.identity import sign_out
from playtest_lab.classroom.store import Store
from playtest_lab.web import context


@pytest.fixture
def browser(served_store, monkeypatch):
    visitor = people.Browser()
    people.arrive(served_store, visitor.token)
    monkeypatch.setattr(context, "browser", lambda: visitor)
    return visitor


def test_a_page_looks_its_person_up_once_and_again_after_a_change(store, room, browser):
    with context.remembering_actor():
        assert context.actor() is context.actor()
        membership.join_class(store, browser, room.code, "Di")
        assert context.actor().class_id == room.class_id


def test_a_sign_out_by_another_process_holds_from_the_next_page(store, database_url, browser):
    with context.remembering_actor():
        context.actor()
    with closing(Store.open(store.folder, database_url)) as other:
        sign_out(other, browser.token)
    with pytest.raises(Refused), context.remembering_actor():
        context.actor()
