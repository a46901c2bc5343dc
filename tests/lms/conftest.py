"""The app's LTI routes behind its gate, and Open edX on loopback, with the room's class connected."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from jwcrypto.jwk import JWK
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.testclient import TestClient

from playtest_lab.classroom import lms, people
from playtest_lab.web import site
from playtest_lab.web.lms.routes import routes
from playtest_lab.web.middleware import Gate
from tests.open_edx import OpenEdx

TOOL = "http://127.0.0.1"


class Visitor(TestClient):
    """A browser. Like a real one, it sends no cookie with a post from the LMS's site."""

    def __init__(self, edx, store):
        app = Starlette(routes=routes(""), middleware=[Middleware(Gate)])
        super().__init__(app, base_url=TOOL, follow_redirects=False)
        self.edx, self.store = edx, store

    def signed_launch(self, subject, **link):
        login = self.get(self.edx.login_url(subject, **link))
        return self.edx.launch_form(dict(parse_qsl(urlsplit(login.headers["location"]).query)))

    def post_launch(self, form):
        self.page = TestClient(self.app, base_url=TOOL, follow_redirects=False).post(
            "/lab/lti/launch", data=form, headers={"Origin": self.edx.url}
        )
        assert "set-cookie" not in self.page.headers
        if self.page.status_code == 303:
            self.page = self.get(self.page.headers["location"])
        return self.page

    def launch(self, subject, **link):
        return self.post_launch(self.signed_launch(subject, **link))

    def answer(self, **fields):
        action, ticket = re.search(r'action="(.+?)"><input[^>]*value="(.+?)"', self.page.text).groups()
        self.page = self.post(action, data={"ticket": ticket, **fields})
        return self.page

    def choose(self, subject, lab_id):
        self.launch(subject, choosing=True)
        self.edx.accept_link(re.search(r'name="JWT" value="(.+?)"', self.answer(lab=lab_id).text)[1])
        return len(self.edx.links) - 1

    def use_cookie(self, token):
        self.cookies.set(site.COOKIE, token, domain="127.0.0.1")
        return self

    @property
    def person(self):
        return people.recognise(self.store, self.cookies.get(site.COOKIE) or "")


@pytest.fixture
def edx(served_store, room):
    with OpenEdx(TOOL) as running:
        lms.save_platform(served_store, room.instructor, running.registration)
        (key,) = Visitor(running, served_store).get("/lab/lti/keys").json()["keys"]
        assert "d" not in key
        running.tool_keys = {"tool_key": JWK(**key).export_to_pem().decode()}
        running.enroll("ida", "instructor", "Ida")
        yield running


@pytest.fixture
def visitor(edx, store):
    return lambda: Visitor(edx, store)


@pytest.fixture
def teacher(visitor, store, room):
    """The instructor's browser, once she has connected her class."""
    browser = visitor()
    browser.launch("ida")
    browser.answer(connection_code=lms.new_connection_code(store, room.instructor, room.class_id))
    assert browser.person == room.instructor
    return browser
