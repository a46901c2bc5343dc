import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from playtest_engine.language.files import template_ref
from playtest_lab.classroom import journal
from playtest_lab.web.editor.routes import MAX_BYTES, routes

PIG = template_ref("pig").source
EDIT = {"saves": 0, "before": PIG, "after": PIG + "Note: 王\n", "tab": "a1", "number": 1}
BODIES = {
    "look": {"saves": 0},
    "edit": EDIT,
    "ask": {"operation": "none", "text": PIG},
    "check": {"text": PIG},
    "replay": {"text": PIG, "game": 0, "line": 1, "what": ""},
    "try": {"text": PIG, "seed": 1, "with_bots": True},
}


@pytest.fixture
def client_of(store, room, cookies_of):
    version, app = journal.start_game(store, room.ana, PIG), Starlette(routes=routes("/class"))
    root = f"http://localhost/class/lab/editor/drafts/{version.id}/"
    return lambda actor: TestClient(app, base_url=root, cookies=cookies_of(actor) if actor else {})


def socket_of(client):
    return client.websocket_connect(f"{client.base_url}socket".replace("http", "ws", 1))


def test_teammates_hear_of_an_edit_and_staff_only_read(room, client_of):
    with socket_of(client_of(room.ben)) as socket:
        assert socket.receive_text() == ""
        assert client_of(room.ana).post("edit", json=EDIT).json()["text"] == EDIT["after"]
        assert socket.receive_text() == "a1"
    seen = client_of(room.assistant).post("look", json={"saves": 0}).json()
    assert (seen["text"], seen["editable"]) == (EDIT["after"], False)
    assert client_of(room.assistant).post("edit", json=EDIT).status_code == 403


@pytest.mark.parametrize("who", ["cy", "guest", "other_instructor", "nobody"])
def test_others_get_nothing(room, client_of, who):
    client = client_of(getattr(room, who, None))
    assert {client.post(part, json=body).status_code for part, body in BODIES.items()} == {403}
    with socket_of(client) as socket, pytest.raises(WebSocketDisconnect):
        socket.receive_text()


def test_a_bad_request_gets_a_sentence(room, client_of):
    client = client_of(room.ana)
    for part in BODIES:
        assert "reload" in client.post(part, content=b'{"te').json()["reason"]
    assert "reload" in client.post("ask", json=BODIES["ask"]).json()["reason"]
    assert "too long" in client.post("edit", content=b" " * (MAX_BYTES + 1)).json()["reason"]
    assert client.get("http://localhost/class/lab/editor/client/sync.js").status_code == 200
    assert client.get("http://localhost/class/lab/editor/client/..%2Froutes.py").status_code == 404
