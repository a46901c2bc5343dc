"""A store, a small class to put in it, and a way to run a page as one of its people."""

import os
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from sqlalchemy import make_url, text

from playtest_lab.classroom import background, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.schema.base import new_id, now
from playtest_lab.classroom.schema.people import Class, Person, SiteValue, Staff
from playtest_lab.classroom.store import Store, connect

POSTGRES = os.environ.get("PLAYTEST_LAB_TEST_DATABASE")
# The quick tier, by how a path under tests/ starts: no browser, no kernel, and no long simulation.
QUICK = (
    *(f"classroom/{part}" for part in ("journal/", "sheets/", "teaching/", "test_")),
    *(f"engine/games/test_{game}" for game in ("seven_up", "five_in_hand", "color_collector")),
    *(f"engine/test_{part}" for part in ("dice", "options")),
    *(
        f"web/{part}"
        for part in (
            "journal/",
            "teaching/",
            "test_pages",
            "test_callbacks",
            "test_drafts",
            "test_table_socket",
        )
    ),
    *(f"engine/language/test_{part}" for part in ("phrasings", "tutorial")),
    *("releases/", "test_docs", "test_limits"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(QUICK):
            item.add_marker(pytest.mark.quick)


@pytest.fixture(autouse=True)
def _away_from_real_work(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYTEST_LAB_DATA", str(tmp_path / "data"))
    for name in ("PLAYTEST_LAB_DATABASE", "PLAYTEST_LAB_URL", "PLAYTEST_LAB_DEMO"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PLAYTEST_LAB_GUESTS", "")


@contextmanager
def empty_database():
    """The address of an empty PostgreSQL schema, or None when the tests run on SQLite."""
    if not POSTGRES:
        yield None
        return
    schema, engine = f"test_{new_id()}", connect(POSTGRES)
    with engine.begin() as connection:
        connection.execute(text(f"CREATE SCHEMA {schema}"))
    url = make_url(POSTGRES).update_query_dict({"options": f"-csearch_path={schema}"})
    try:
        yield url.render_as_string(hide_password=False)
    finally:
        with engine.begin() as connection:
            connection.execute(text(f"DROP SCHEMA {schema} CASCADE"))
        engine.dispose()


@pytest.fixture
def database_url():
    with empty_database() as url:
        yield url


@pytest.fixture
def store(tmp_path, database_url):
    opened = Store.open(tmp_path / "data", database_url)
    yield opened
    opened.close()


@dataclass(frozen=True)
class Room:
    """Ana and Ben share a group, Cy has another, and the outsider is in another class."""

    class_id: str
    code: str
    instructor: Actor
    assistant: Actor
    ana: Actor
    ben: Actor
    cy: Actor
    outsider: Actor
    other_instructor: Actor
    guest: Actor


def fill_room(store):
    with store.writing() as db:
        ours, theirs = (
            Class(name="Game Design 101", code="BCDFGH"),
            Class(name="Another class", code="JKMNPQ"),
        )
        db.add_all([ours, theirs])
        db.flush()

        def students(class_id, group_name, *names):
            group = identity.add_group(db, group_name, class_id)
            rows = [
                Person(name=name, role="student", class_id=class_id, group_id=group.id, joined_at=now())
                for name in names
            ]
            db.add_all(rows)
            db.flush()
            return rows

        def staff(class_id, name, role):
            person = identity.add_person(db, name, role)
            db.add(Staff(class_id=class_id, person_id=person.id))
            return person

        everyone = [
            staff(ours.id, "Ida", "instructor"),
            staff(ours.id, "Asa", "assistant"),
            *students(ours.id, "Foxes", "Ana", "Ben"),
            *students(ours.id, "Owls", "Cy"),
            *students(theirs.id, "Hares", "Oz"),
            staff(theirs.id, "Otto", "instructor"),
            identity.add_person(db, "Guest", "guest"),
        ]
        db.merge(SiteValue(name="owner", value=everyone[0].id))
        return Room(ours.id, ours.code, *(identity.as_actor(db, person) for person in everyone))


def token_for(store, actor):
    """The cookie of a new browser on which `actor` is signed in."""
    token = people.Browser().token
    with store.writing() as db:
        identity.sign_in(db, token, db.get_one(Person, actor.person_id))
    return token


@pytest.fixture
def room(store):
    return fill_room(store)


@pytest.fixture
def joining_screen(store, room):
    """Staff have the joining screen open for the whole test, so claims need no tap."""
    store.joining_screens[room.class_id] = float("inf")


@pytest.fixture
def no_document_worker(monkeypatch):
    """Runs those jobs in this process, for a test that lowers a limit or watches a call."""
    monkeypatch.setattr(background.documents, "run", lambda _, job, *arguments: job(*arguments))


@pytest.fixture
def served_store(store, monkeypatch):
    """`store`, as the one that pages and routes use."""
    from playtest_lab.web import site

    monkeypatch.setattr(site, "_store", store)
    return store


@pytest.fixture
def cookies_of(served_store):
    """`cookies_of(actor)`, for a test client that calls routes and sockets."""
    from playtest_lab.web import site

    return lambda actor: {site.COOKIE: token_for(served_store, actor)}


@pytest.fixture
def run_page(cookies_of, monkeypatch):
    """`run_page("journal", room.ana, journal=id)` gives the AppTest after one run, which must not raise."""
    from streamlit.components.v2.component_manager import BidiComponentManager
    from streamlit.runtime.context import ContextProxy
    from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx
    from streamlit.testing.v1 import AppTest
    from streamlit.util import calc_hash

    from playtest_lab.web import sessions

    # Each AppTest keeps its own cookie, so that a test can have several people's pages open.
    jars = {}
    jar = property(lambda _: jars[get_script_run_ctx().session_state[sessions.PERSISTENT_PREFIX + "jar"]])
    monkeypatch.setattr(ContextProxy, "cookies", jar)
    monkeypatch.setattr(ContextProxy, "ip_address", None)

    def run(page, actor, /, **params):
        app = AppTest.from_string(
            "from playtest_lab.web import frame\nframe.show_page()", default_timeout=120
        )
        app.session_state[sessions.PERSISTENT_PREFIX + "jar"] = len(jars)
        jars[len(jars)] = cookies_of(actor)
        # Otherwise each AppTest searches every installed package for components, and the app uses none.
        app._bidi_component_manager = BidiComponentManager()
        app._page_hash = calc_hash(page)
        app.query_params.update({name: str(value) for name, value in params.items()})
        app.run()
        assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace])
        return app

    return run
