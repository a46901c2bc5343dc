"""A playtest link's routes, spoken to as a browser would."""

import json
import re
from html import unescape

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from playtest_engine.catalog import template_ref
from playtest_lab.classroom import journal, people, playtest_links, tables
from playtest_lab.classroom.journal.fields import OwnQuestion
from playtest_lab.classroom.link_room import OUTSIDE
from playtest_lab.classroom.playtest_links.visits import OWN_LINK
from playtest_lab.web import server, site
from playtest_lab.web.outside.submissions import FORMS
from tests.classroom.journal.test_card_photos import png, showing
from tests.classroom.scenes import everything
from tests.classroom.test_roles import ROLES
from tests.conftest import token_for
from tests.free_moves import PICNIC

DESIGNERS = ["ana", "ben"]


@pytest.fixture
def http(served_store):
    app = Starlette(routes=server.routes(), middleware=server.middleware())
    with TestClient(app, base_url="http://localhost") as client:
        yield client


class Phone:
    """One browser on a link. `heard` is everything that it was sent."""

    def __init__(self, http, secret, token=None):
        self.http, self.base, self.heard = http, f"/lab/try/{secret}", []
        self.headers = {"cookie": f"{site.COOKIE}={token or people.Browser().token}"}

    def ask(self, path="", body=None):
        address = path if path.startswith("/") else f"{self.base}/{path}".rstrip("/")
        answer = self.http.request(
            "GET" if body is None else "POST", address, json=body, headers=self.headers
        )
        self.heard += [unescape(answer.text), str(answer.headers)]
        return answer

    def send(self, form, **fields):
        return self.ask(f"send/{form}", fields).json()

    def socket(self, table_id):
        address = f"ws://localhost{self.base}/lab/tables/{table_id}/socket"
        return self.http.websocket_connect(address, headers=dict(self.headers))

    def until(self, socket, *kinds):
        while True:
            self.heard.append(socket.receive_text())
            if (message := json.loads(self.heard[-1]))["type"] in kinds:
                return message

    def request(self, socket, kind, **fields):
        socket.send_json({"type": kind, "id": kind, **fields})
        return self.until(socket, "done", "refused", "closed")


def built_in(store, actor):
    return journal.version_for(store, actor, "seven-up")


def fork(store, actor):
    base = built_in(store, actor)
    text = f'{journal.rulebook_text(base)}\nHouse rule "Ours":\n  In words: Say the card aloud.\n'
    text = text.replace("Deal ", "Shuffle the deck.\n  Deal ", 1)
    return journal.add_patch(store, actor, base.id, {}, "PRIVATE prediction", text=text).version


def with_photos(store, actor):
    first = journal.start_game(store, actor, template_ref("draft").source)
    name = journal.add_card_photo(store, actor, first.id, png("red", (40, 40)))
    return journal.save_rules(store, actor, first.id, showing(name))


def free_table(store, actor):
    return journal.start_game(store, actor, PICNIC)


def paper(store, actor):
    return journal.start_paper_prototype(store, actor, "Stones", "Take a stone.", goal="PRIVATE goal")


def shared(store, room, make=built_in):
    version = make(store, room.ana)
    return version, playtest_links.share_by_link(store, room.ana, version.id)


@pytest.mark.parametrize("make", [built_in, fork, with_photos, free_table, paper])
def test_a_whole_visit_arrives_and_is_sent_nothing_of_the_class(http, store, room, make):
    version, secret = shared(store, room, make)
    journal.rename_version(store, room.ana, version.id, "PRIVATE label")
    journal.publish(store, room.ana, version.id, "PRIVATE note")
    ours = journal.log_bug(store, room.ben, version.id, "PRIVATE bug")
    journal.add_note(store, room.ana, version.id, "PRIVATE note")
    other = journal.start_paper_prototype(store, room.ana, "PRIVATE game", "PRIVATE rules")
    questions = [OwnQuestion(text="Is <b>7</b> right?"), OwnQuestion(text="Why?", kind="words")]
    journal.set_own_questions(store, room.ana, version.journal_id, questions)
    sam, kim = Phone(http, secret), Phone(http, secret)
    page = sam.ask().text
    assert "Is &lt;b&gt;7&lt;/b&gt; right?" in page and "<b>" not in page
    assert ("Open a table" in page, "Play against bots" in page) == (make is not paper, version.has_bots)
    answers = {"rating:fun": "4", "own-rating:Is <b>7</b> right?": "5", "own-words:Why?": "Luck."}
    if make is not paper:
        seats = playtest_links.invitation(store, secret).seats
        table_id = sam.send("play", people="2", devices="many", name="Sam")["table"]
        [code] = set(re.findall(r"\?code=(\w+)", sam.ask(f"tables/{table_id}").text))
        assert code in kim.ask(f"{kim.base}?code={code}").text
        assert kim.send("join", code=code) == {"table": table_id}
        watcher = tables.Watcher(room.ana, lambda _: None)
        tables.live_table(store, table_id).attach(watcher)
        with sam.socket(table_id) as first, kim.socket(table_id) as second:
            assert len(kim.until(second, "table")["players"]) == seats
            assert kim.request(second, "say", text="Hello")["type"] == "done"
            bug = {"key": "k", "happened": "At the table", "kind": "balance", "severity": "minor", "move": 0}
            assert kim.ask("lab/bugs", bug | {"table": table_id}).json()["version"] == ""
            assert sam.request(first, "stop")["type"] == "done"
            assert sam.request(first, "rematch")["type"] == "done"
        tables.live_table(store, table_id).detach(watcher)
        assert "How was that game?" in sam.ask(f"tables/{table_id}").text
        assert sam.ask(f"replays/{table_id}").status_code == 200
        assert sam.ask(f"lab/replays/tables/{table_id}/0?viewer=-2").status_code == 200
        answers["table"] = table_id
        private = tables.open_table(store, room.ana, version.id)
        for path in (f"tables/{private}", f"replays/{private}", f"lab/replays/tables/{private}/0?viewer=-1"):
            assert sam.ask(path).status_code == 403
        with sam.socket(private) as socket:
            assert sam.until(socket, "closed", "table")["type"] == "closed"
    assert "reason" not in sam.send("survey", name="Sam", **answers)
    for _ in range(2):
        assert "thanks" in sam.send("bug", happened="Afterwards", kind="pacing", severity="major", nonce="1")
    for path in (
        f"/lab/reports/{version.journal_id}/report.html",
        f"/lab/journals/{version.journal_id}/archive",
    ):
        assert sam.ask(path).status_code == 403
    assert sam.ask(f"/lab/versions/{version.id}/print-and-play/a4").status_code == 403

    shown = journal.snapshot(store, room.ben, version.journal_id)
    arrived = [
        (bug.author, bug.happened, len(bug.evidence)) for bug in shown.bugs if bug.from_group == OUTSIDE
    ]
    assert arrived == [("Playtester 2", "At the table", 1)] * (make is not paper) + [("Sam", "Afterwards", 0)]
    [survey] = shown.surveys
    assert (survey.ratings, survey.own_answers) == ({"fun": 4}, {"Is <b>7</b> right?": 5, "Why?": "Luck."})

    heard, rows = "\n".join(sam.heard + kim.heard), everything(store)
    visitors = {row["person_id"] for row in rows["visitors"]}
    insiders = [row for row in rows["people"] if row["id"] not in visitors]
    groups = [row for row in rows["groups"] if row["founder_id"] not in visitors]
    secrets = {row[key] for row in (*insiders, *groups, *rows["classes"]) for key in ("id", "name")}
    secrets |= {
        room.code,
        "PRIVATE",
        ours,
        other.id,
        version.journal_id,
        *(each.id for each in shown.versions),
    }
    assert {"Ana", "Foxes", "Game Design 101"} < secrets and "Read the rules" in heard
    assert [each for each in secrets if re.search(rf"\b{each}\b", heard)] == []


def test_a_visitor_gets_the_photos_of_their_version_only(http, store, room):
    version, secret = shared(store, room, with_photos)
    [shown] = journal.printable(store, room.ana, version.id, with_photos=True).photos
    unused = journal.add_card_photo(store, room.ana, version.id, png("blue", (40, 40)))
    phone = Phone(http, secret)
    phone.send("play", people="1")
    paths = f"lab/card-photos/{shown}", f"lab/card-photos/{unused}", f"/lab/card-photos/{shown}"
    assert [phone.ask(path).status_code for path in paths] == [200, 403, 403]


@pytest.mark.parametrize("role", DESIGNERS)
def test_the_group_reads_its_own_link_but_cannot_pass_for_outsiders(http, store, room, role):
    version, secret = shared(store, room)
    token = token_for(store, getattr(room, role))
    phone = Phone(http, secret, token)
    assert OWN_LINK in unescape(phone.ask().text) and OWN_LINK not in unescape(Phone(http, secret).ask().text)
    fields = {"happened": "Slow.", "kind": "pacing", "severity": "minor", "rating:fun": "5", "people": "1"}
    for form in FORMS:
        assert phone.send(form, **fields) == {"reason": OWN_LINK}
    assert playtest_links.list_links(store, room.ana, version.journal_id)[0].visitors == ()
    assert people.recognise(store, token) == getattr(room, role)


@pytest.mark.parametrize("role", sorted(ROLES.difference(DESIGNERS)))
def test_on_a_link_every_other_role_is_only_a_visitor_and_stays_signed_in(http, store, room, role):
    version, secret = shared(store, room)
    actor, private = getattr(room, role), tables.open_table(store, room.ana, version.id)
    token = token_for(store, actor)
    phone = Phone(http, secret, token)
    assert f"={token};" in phone.ask().headers["set-cookie"]
    assert "thanks" in phone.send("bug", happened="Slow.", kind="pacing", severity="minor")
    for path in (f"tables/{private}", f"replays/{private}", f"lab/replays/tables/{private}/0?viewer=-1"):
        assert phone.ask(path).status_code == 403
    bug = {
        "key": "k",
        "happened": "Slow.",
        "kind": "pacing",
        "severity": "minor",
        "move": 0,
        "table": private,
    }
    assert phone.ask("lab/bugs", bug).status_code == 403
    with phone.socket(private) as socket:
        assert phone.until(socket, "closed", "table")["type"] == "closed"
    [bug] = journal.snapshot(store, room.ana, version.journal_id).bugs
    assert (bug.author, bug.from_group) == ("Playtester 1", OUTSIDE)
    assert people.recognise(store, token) == actor


@pytest.mark.parametrize("how", ["revoked", "turned off", "removed"])
def test_a_closed_link_ends_its_sockets_and_answers_like_an_unknown_one(http, store, room, how):
    version, secret = shared(store, room)
    phone = Phone(http, secret)
    table_id = phone.send("play", people="1")["table"]
    [link] = playtest_links.list_links(store, room.ana, version.journal_id)
    with phone.socket(table_id) as socket:
        phone.until(socket, "steps")
        if how == "revoked":
            playtest_links.revoke_link(store, room.ana, link.id)
        elif how == "removed":
            playtest_links.remove_visitors(store, room.ana, link.id, [link.visitors[0].id])
        else:
            playtest_links.allow_links(store, room.instructor, room.class_id, False)
        closed = phone.request(socket, "say", text="Hello?")
    assert (closed["type"], closed["retry"]) == ("closed", False)
    bug = {"key": "k", "happened": "Late.", "kind": "pacing", "severity": "minor"}
    for path, body in (
        (f"tables/{table_id}", None),
        (f"lab/replays/tables/{table_id}/0?viewer=-1", None),
        ("send/bug", bug),
        ("lab/bugs", bug | {"move": 0, "table": table_id}),
    ):
        assert phone.ask(path, body).status_code == 403
    assert phone.ask().text == Phone(http, "NOSUCHLINK").ask().text


@pytest.mark.parametrize(
    ("form", "fields", "cause"),
    [
        ("bug", {"happened": " ", "kind": "pacing", "severity": "minor"}, "Say what happened"),
        ("bug", {"happened": "x" * 4_001}, "the limit is 4,000"),
        ("bug", {"happened": "x" * 100_001}, "at most 100,000 bytes"),
        ("bug", {"happened": 7}, "did not understand"),
        ("bug", {"name": "x" * 31}, "Your name has 31"),
        ("survey", {}, "Answer at least one"),
        ("survey", {"rating:fun": "6"}, "less than or equal to 5"),
        ("survey", {"own-words:Unasked": "Yes"}, "never asked"),
        ("play", {"people": "0"}, "From 1 to 4 people"),
        ("play", {"people": "9" * 20}, "From 1 to 4 people"),
        ("join", {"code": "\x00"}, "No open table"),
        ("patch", {}, "no such form"),
    ],
)
def test_a_bad_form_names_its_cause(http, store, room, form, fields, cause):
    assert cause in Phone(http, shared(store, room)[1]).send(form, **fields)["reason"]
    assert everything(store)["entries"] == []


def test_the_group_makes_and_revokes_a_link_in_the_journal(run_page, store, room):
    version = built_in(store, room.ana)
    page = run_page("journal", room.ana, journal=version.journal_id, part="feedback")
    page.button(key="make-link").click().run()
    [link] = playtest_links.list_links(store, room.ana, version.journal_id)
    assert page.code[0].value.endswith(f"/lab/try/{link.secret}")
    visitor = playtest_links.admit_visitor(store, link.secret, "cookie")
    journal.log_bug(store, visitor, version.id, "Junk")
    page.run().checkbox(key=f"visitor-{visitor.person_id}").check().run()
    page.button(key=f"remove-visitors-{link.id}").click().run()
    assert journal.snapshot(store, room.ana, version.journal_id).bugs == []
    staff = run_page("journal", room.assistant, journal=version.journal_id, part="feedback")
    staff.button(key=f"revoke-{link.id}").click().run()
    assert not page.run().code


def test_an_instructor_turns_links_off_in_the_settings(run_page, store, room):
    page = run_page("classes", room.instructor)
    page.session_state["class_tab"] = "Settings"
    page.run().toggle(key=f"links_{room.class_id}_True").set_value(False)
    page.session_state["class_tab"] = "Settings"
    page.run()
    assert not people.get_class(store, room.ana, room.class_id).outside_links
