import json

import pytest

from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.schema.tables import Table
from tests.table_window import BOT, ME, OPEN, seated
from tests.web.widgets import press


@pytest.fixture
def version(store, room):
    return journal.version_for(store, room.ana, "seven-up").id


def boards(app):
    found = [each.proto for each in app.get("bidi_component")]
    return [json.loads(each.json) for each in found if each.component_name == "playtest_table"]


def test_a_game_in_the_address_starts_one_table(run_page, store, room):
    first, second = (run_page("play", room.guest, game="seven-up", preset="initial") for _ in range(2))
    [table] = tables.my_tables(store, room.guest)
    assert table.version.endswith("v1 First prototype")
    assert boards(first)[0]["table"] == boards(second)[0]["table"] == table.id
    assert any("12 cards" in text for _, text in boards(first)[0]["rulebook"])


@pytest.mark.parametrize(
    ("page", "params", "words"),
    [
        ("play", {"game": "seven"}, "no game"),
        ("play", {"table": "x\x00"}, "no table"),
        ("play", {"version": "nothing"}, "private"),
        ("play", {"game": "shad", "seed": "²"}, "whole number"),
        ("play", {"game": "shad", "seed": 2**63}, "whole number"),
        ("replay", {"table": "nothing"}, "no table"),
        ("replay", {"table": "nothing", "move": "-1"}, "whole number"),
        ("replay", {"experiment": "nothing", "index": 10**25}, "experiment"),
        ("tables", {"code": "AAAAAA"}, "No open table"),
        ("tables", {"version": "nothing"}, "private"),
    ],
)
def test_a_bad_address_gets_a_sentence_and_a_way_on(run_page, room, page, params, words):
    app = run_page(page, room.ana, **params)
    assert words in app.error[0].value
    assert app.title and not boards(app)


@pytest.mark.parametrize("page", ["play", "replay"])
def test_a_page_holds_no_seed_and_nothing_for_a_stranger(run_page, store, room, version, page):
    table_id = seated(store, version, room.ana, room.cy)
    with store.reading() as db:
        seed = str(db.get_one(Table, table_id).seed)
    [board] = boards(run_page(page, room.cy, table=table_id))
    assert seed not in json.dumps(board)
    if page == "replay":
        assert board["replay"]["viewers"] == [1, -1] and "has ended" in board["why_no_branch"]
    stranger = run_page(page, room.outsider, table=table_id)
    assert not boards(stranger) and "not open to you" in stranger.error[0].value


def test_the_form_opens_the_table_that_was_chosen(run_page, store, room, version):
    app = run_page("tables", room.ana, version=version)
    choices = {"Seat 3": "Bot: low", "Seat 4": "Someone on this device", "Time for a move": 30}
    for label, choice in choices.items():
        next(box for box in app.selectbox if box.label == label).set_value(choice)
    press(app, "Open the table")
    [table] = tables.my_tables(store, room.ana)
    assert [seat.kind for seat in table.seats] == ["person", "open", "bot", "person"]
    assert (table.seats[2].bot, table.seats[3].name, table.timer) == ("low", "Player 4", 30)


def test_looking_at_the_form_makes_no_journal(run_page, store, room):
    run_page("tables", room.cy, game="shad")
    assert journal.list_journals(store, room.cy) == []


def test_a_classmate_joins_by_link_or_from_the_lobby(run_page, store, room, version):
    table_id = tables.open_table(store, room.ana, version, [ME, OPEN, OPEN, BOT])
    run_page("tables", room.cy, code=tables.get_table(store, room.ana, table_id).code)
    run_page("tables", room.ben).button(key=f"join-{table_id}").click().run()
    assert [seat.name for seat in tables.get_table(store, room.ana, table_id).seats[:3]] == [
        "Ana",
        "Cy",
        "Ben",
    ]
