import json
from contextlib import ExitStack

import pytest
from sqlalchemy import select
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from playtest_lab.classroom import journal, people, tables
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.store import StorageFault
from playtest_lab.classroom.tables import storage
from playtest_lab.web import server, site
from playtest_lab.web.tables import routes, socket
from tests.table_window import Listener, seated


class Client(Listener):
    def __init__(self, connection):
        super().__init__()
        self.connection = connection

    def until(self, *kinds):
        while True:
            self.hear(message := self.connection.receive_json())
            if message["type"] in kinds:
                return message

    def ask(self, kind, **fields):
        self.connection.send_json({"type": kind, "id": "a", **fields})
        return self.until("done", "refused", "closed")


@pytest.fixture
def http(served_store):
    app = Starlette(routes=routes.routes(""), middleware=server.middleware())
    with TestClient(app, base_url="http://localhost") as client:
        yield client


@pytest.fixture
def table(store, room):
    # With 13 cards each, nobody is stuck in the first round.
    version = journal.version_for(store, room.ana, "seven-up", options={"hand_size": 13})
    while True:
        table = tables.live_table(
            store, seated(store, version.id, room.ana, room.cy, room.ben, room.assistant)
        )
        with table.held():
            if 0 in table.frame["due"]:
                return table


@pytest.fixture
def connect(http, table, cookies_of):
    with ExitStack() as stack:

        def connect(actor, query="", origin="http://localhost", table_id=table.id):
            token = cookies_of(actor)[site.COOKIE] if actor else ""
            headers = {"origin": origin, "cookie": f"{site.COOKIE}={token}"}
            address = f"ws://localhost/lab/tables/{table_id}/socket{query}"
            client = Client(stack.enter_context(http.websocket_connect(address, headers=headers)))
            client.token = token
            return client

        yield connect


def test_a_move_reaches_the_others_and_a_resend_gets_the_same_answer(connect, room, table):
    ana, second_tab, cy = connect(room.ana), connect(room.ana), connect(room.cy)
    for client in (ana, second_tab, cy):
        client.until("steps")
    move = ana.first_move()
    assert (
        ana.ask("move", **move) == second_tab.ask("move", **move) == {"type": "done", "id": "a", "result": 1}
    )
    assert cy.until("steps")["first"] == 1
    assert table.moves == [(0, move["move"])]


@pytest.mark.parametrize("who", ["outsider", "other_instructor", "guest", None])
def test_strangers_are_told_nothing(connect, room, who):
    client = connect(who and getattr(room, who))
    assert client.until("closed")["retry"] is False
    assert len(client.messages) == 1


def test_a_foreign_origin_is_turned_away(connect, room):
    with pytest.raises(WebSocketDisconnect):
        connect(room.ana, origin="http://elsewhere.invalid")


def test_an_unknown_table_is_named_as_such(connect, room):
    assert "no table at this address" in connect(room.ana, table_id="nothing").until("closed")["reason"]


def test_a_seat_is_its_owners_alone(connect, room, table):
    ana = connect(room.ana)
    ana.until("steps")
    for other in (connect(room.cy, "?viewer=0"), connect(room.instructor, "?viewer=-2&have=x")):
        assert other.ask("move", **ana.first_move())["reason"] == "That is not your seat."
        assert other.ask("look", seat=0)["reason"] == "That is not your seat."
        assert {frame["seat"] for frame in other.frames} in ({1}, {-1})
    assert table.moves == []


def test_a_projector_shows_no_hand_even_to_a_player(connect, room):
    projector = connect(room.ana, "?watch=1&viewer=0")
    assert projector.until("steps")["viewer"] == -1
    assert projector.ask("stop")["reason"] == "This window is only watching."


def test_signing_out_ends_the_socket_before_its_next_move(connect, store, room, table):
    ana = connect(room.ana)
    ana.until("steps")
    people.sign_out(store, ana.token)
    try:
        assert "no longer signed in" in ana.ask("move", **ana.first_move())["reason"]
    except WebSocketDisconnect as closed:
        assert closed.code == 4401
    assert table.moves == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "did not understand"),
        ("[" * 5000, "did not understand"),
        ('{"type": "deal", "id": "a"}', "did not understand"),
        ('{"type": "move", "id": "a", "seat": 0, "turn": 0, "move": [true]}', "did not understand"),
        ('{"type": "move", "id": "a", "seat": 0, "turn": 0, "move": []}', "did not understand"),
        (json.dumps({"type": "say", "id": "a", "text": "x" * 16_000}), "at most 16,000 bytes"),
    ],
    ids=range(6),
)
def test_a_malformed_message_ends_only_its_own_socket(connect, room, text, words):
    ana = connect(room.ana)
    ana.connection.send_text(text)
    assert words in ana.until("closed")["reason"]
    assert connect(room.ana).ask("say", text="Still here")["type"] == "done"


def test_too_many_messages_are_refused_for_the_moment(connect, room, monkeypatch):
    monkeypatch.setattr(socket, "BURST", 3)
    monkeypatch.setattr(socket, "MESSAGES_A_SECOND", 0)
    ana = connect(room.ana)
    answers = [ana.ask("look", seat=0) for _ in range(4)]
    assert [answer["type"] for answer in answers] == ["done"] * 3 + ["closed"]
    assert answers[-1]["retry"] and "messages a second" in answers[-1]["reason"]


def test_a_move_that_cannot_be_stored_is_not_acknowledged_but_asked_for_again(connect, room, monkeypatch):
    def full_disk(*_):
        raise StorageFault("The disk is full.")

    ana = connect(room.ana)
    ana.until("steps")
    with monkeypatch.context() as patched:
        patched.setattr(storage, "store_step", full_disk)
        assert ana.ask("move", **ana.first_move()) == {
            "type": "closed",
            "reason": "The disk is full.",
            "retry": True,
        }
    assert connect(room.ana).ask("move", **ana.first_move())["result"] == 1


def test_a_bug_is_logged_once_with_its_move(http, store, room, table, cookies_of):
    bug = {
        "key": "k",
        "table": table.id,
        "move": 0,
        "happened": "Stuck",
        "kind": "pacing",
        "severity": "minor",
    }

    def send(actor, **changes):
        http.cookies = cookies_of(actor) if actor else {}
        return http.post("/lab/bugs", json=bug | changes)

    assert send(room.ana).json() == send(room.ana).json()
    assert send(room.cy).json()["version"] == ""
    refusals = [
        (send(room.outsider), 403),
        (send(None), 403),
        (send(room.ana, key="2", move=1), 400),
        (send(room.ana, key="3", happened=" "), 400),
        (send(room.ana, key="4", kind="odd"), 400),
        (send(room.ana, key="5", move="0"), 400),
        (send(room.ana, key="6", happened="x" * 70_000), 413),
    ]
    assert [(answer.status_code, bool(answer.json()["reason"])) for answer, _ in refusals] == [
        (status, True) for _, status in refusals
    ]
    with store.reading() as db:
        bugs = db.scalars(select(Entry).where(Entry.kind == "bug")).all()
    moment = {"kind": "moment", "table_id": table.id, "move": 0}
    assert [(each.version_id, each.evidence) for each in bugs] == [(table.info.version_id, [moment])] * 2


def test_only_scripts_and_styles_are_served(http):
    first = http.get("/lab/play/client/live.js")
    assert first.headers["content-type"].startswith("text/javascript")
    assert http.get(first.url, headers={"if-none-match": first.headers["etag"]}).status_code == 304
    assert http.get("/lab/play/boards/stage.css").status_code == 200
    for path in ("client/..%2Froutes.py", "games/seven_up/rules.py", "client/", "game.py"):
        assert http.get(f"/lab/play/{path}").status_code == 404
