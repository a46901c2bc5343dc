import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from playtest_lab.classroom import journal
from playtest_lab.web.reports.routes import MAX_BYTES, routes


@pytest.fixture
def client_of(store, room, cookies_of):
    version = journal.version_for(store, room.ana, "seven-up")
    app, root = (
        Starlette(routes=routes("/class")),
        f"http://localhost/class/lab/reports/{version.journal_id}/",
    )
    return lambda actor: TestClient(app, base_url=root, cookies=cookies_of(actor) if actor else {})


def test_saved_prose_is_in_the_next_download(room, client_of):
    saved = client_of(room.ana).post("prose/introduction", json={"base": "", "text": " 王 wrote this. "})
    assert saved.json() == {"text": "王 wrote this."}
    for reader in (room.ben, room.assistant):
        download = client_of(reader).get("report.html")
        assert "王 wrote this." in download.text
        assert (
            download.headers["content-disposition"]
            == "attachment; filename*=UTF-8''7-up-7-down-lab-report.html"
        )


@pytest.mark.parametrize("who", ["cy", "guest", "other_instructor", "nobody"])
def test_others_can_neither_download_nor_write(room, client_of, who):
    client = client_of(getattr(room, who, None))
    assert client.get("report.pdf").status_code == 403
    assert client.post("prose/goal", json={"base": "", "text": "Hello"}).status_code == 403


@pytest.mark.parametrize(
    ("section", "body", "cause"),
    [
        ("goal", b'{"base": "", "te', "arrive whole"),
        ("goal", b"[]", "arrive whole"),
        ("goal", b" " * (MAX_BYTES + 1), "too long"),
        ("preface", b'{"base": "", "text": "a"}', "no section"),
    ],
    ids=["cut off", "not an edit", "too big", "unknown section"],
)
def test_a_bad_edit_gets_a_sentence(room, client_of, section, body, cause):
    answer = client_of(room.ana).post(f"prose/{section}", content=body)
    assert answer.status_code == (413 if len(body) > 1_000_000 else 400)
    assert cause in answer.json()["refusal"]


def test_an_unknown_format_gets_a_sentence(room, client_of):
    assert "no format 'odt'" in client_of(room.ana).get("report.odt").text


def test_the_server_neither_builds_nor_draws_a_download(room, client_of, monkeypatch):
    monkeypatch.setattr("playtest_lab.reports.build.build_report", None)
    monkeypatch.setattr("playtest_lab.reports.formats.pdf.render", None)
    assert client_of(room.ana).get("report.pdf").content.startswith(b"%PDF")
