"""The real server, spoken to as a browser would: the gate, and roles on sockets and downloads."""

import json
import subprocess
import sys
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playtest_lab.classroom import membership, people
from playtest_lab.reports.hand_ins import hand_in_report
from playtest_lab.shipped_files import shipped
from tests.classroom.scenes import do_work
from tests.classroom.test_roles import READERS, ROLES
from tests.conftest import token_for
from tests.labs import set_lab
from tests.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started with `streamlit run app.py`, from another folder."""
    folder = tmp_path_factory.mktemp("server")
    command = [sys.executable, "-m", "streamlit", "run", str(shipped("app.py"))]
    with Server(folder / "data", command=command) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def work(server):
    return do_work(server.store, server.room.ana, "Ana's private words")


def ask(server, path, token=None, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request(method, path, headers=headers | ({"Cookie": f"playtest_lab={token}"} if token else {}))
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def cookie_set(response):
    (cookie,) = [each for each in response.headers.get_all("set-cookie") if each.startswith("playtest_lab=")]
    return cookie.split(";")[0].partition("=")[2], cookie


def open_socket(server, path, token, origin=None):
    return connect(
        f"ws://127.0.0.1:{server.port}{path}",
        origin=origin or server.url,
        additional_headers={"Cookie": f"playtest_lab={token}"},
        proxy=None,
        open_timeout=120,
    )


def first(socket, *kinds):
    while (message := json.loads(socket.recv(120)))["type"] not in kinds:
        pass
    return message


def test_it_listens_on_loopback_only(server):
    listening = [
        each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
    ]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


def test_a_page_sets_one_lasting_cookie_and_is_never_cached(server):
    page = ask(server, "/journal")
    token, cookie = cookie_set(page)
    assert "HttpOnly; SameSite=Lax" in cookie and "Secure" not in cookie
    assert page.headers["cache-control"] == "no-store"
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert cookie_set(ask(server, "/", token))[0] == token
    assert cookie_set(ask(server, "/", "chosen-by-hand"))[0] != "chosen-by-hand"


def test_another_name_or_another_sites_request_is_refused(server, work):
    token, elsewhere = token_for(server.store, server.room.ana), "http://elsewhere.invalid"
    assert ask(server, "/", Host="elsewhere.invalid").status == 403
    assert ask(server, "/lab/sign-out", token, "POST", Origin=elsewhere).status == 403
    for path in ("/_stcore/stream", f"/lab/tables/{work.table_id}/socket"):
        for origin in (elsewhere, "http://127.0.0.1:1", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                open_socket(server, path, token, origin)
    assert people.recognise(server.store, token) == server.room.ana


@pytest.mark.parametrize("role", [*sorted(ROLES), "nobody"])
def test_roles_hold_on_downloads_and_sockets(server, work, role):
    token = token_for(server.store, getattr(server.room, role)) if role != "nobody" else "unknown"
    report = ask(server, f"/lab/reports/{work.journal_id}/report.html", token)
    assert (report.status, b"private words" in report.body) == (
        (200, True) if role in READERS else (403, False)
    )
    with open_socket(server, f"/lab/tables/{work.table_id}/socket", token) as socket:
        assert (json.loads(socket.recv(120))["type"] != "closed") == (role in READERS)
        if role in READERS:
            socket.send(json.dumps({"type": "look", "id": "1", "seat": 0}))
            assert first(socket, "done", "refused")["type"] == ("done" if role == "ana" else "refused")
        if role in READERS - {"ana"}:
            socket.send(json.dumps({"type": "move", "id": "2", "seat": 0, "turn": 0, "move": [0]}))
            assert "not your seat" in first(socket, "done", "refused")["reason"]


def test_each_download_goes_only_to_those_who_may_have_it(server, work):
    store, room = server.store, server.room
    receipt = hand_in_report(store, room.ana, set_lab(store, room))
    allowed = {
        f"journals/{work.journal_id}/archive": READERS,
        f"versions/{work.version_id}/print-and-play/a4": READERS,
        f"hand-ins/{receipt.id}/report.html": READERS,
        f"students/{room.ana.person_id}/export": {"instructor"},
        f"classes/{room.class_id}/export": {"instructor"},
        "backup": {"instructor"},
    }
    tokens = {role: token_for(store, getattr(room, role)) for role in ROLES} | {"nobody": "unknown"}
    for path, roles in allowed.items():
        answers = {role: ask(server, f"/lab/{path}", token) for role, token in tokens.items()}
        assert {role for role, answer in answers.items() if answer.status != 403} == roles, path
        for role in roles:
            assert answers[role].headers["content-disposition"].startswith("attachment"), path


@pytest.mark.parametrize("how", ["signing out", "a reset"])
def test_sockets_end_with_their_cookie(server, work, how):
    token = token_for(server.store, server.room.ben)
    table = open_socket(server, f"/lab/tables/{work.table_id}/socket", token)
    with table, open_socket(server, "/_stcore/stream", token) as page:
        table.recv(120)
        if how == "a reset":
            membership.reset_personal_code(server.store, server.room.assistant, server.room.ben.person_id)
        else:
            assert cookie_set(ask(server, "/lab/sign-out", token, "POST"))[0] != token
        for socket in (page, table):
            with pytest.raises(ConnectionClosed):
                for _ in range(10):
                    socket.recv(120)
    assert cookie_set(ask(server, "/", token))[0] != token


def test_a_second_server_on_the_same_folder_is_one_sentence(server):
    command = [sys.executable, "-m", "playtest_lab", "--data", str(server.folder)]
    second = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (second.returncode, second.stderr.count("\n")) == (2, 1)
    assert "already running" in second.stderr
