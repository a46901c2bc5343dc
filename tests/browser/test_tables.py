import json
import re
from contextlib import suppress
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import Error, expect
from sqlalchemy import select

from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.recording import frames
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.tables import Place, storage
from tests.browser.board_harness import assert_accessible
from tests.browser.table_pages import (
    ENDED,
    button,
    control,
    play_to_the_end,
    play_until,
    stored_moves,
    wait_for_board,
)
from tests.serving import Server
from tests.table_window import BOT, ME, OPEN, Listener, until

TABLE = '[class*="st-key-table-"]'
SEED = 7_316_402_958_113_864_021


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Under a path prefix, so that every route of a table is tried with one."""
    folder, env = tmp_path_factory.mktemp("server") / "data", {"STREAMLIT_SERVER_BASE_URL_PATH": "lab1"}
    with Server(folder, prefix="/lab1", env=env) as running:
        yield running


@pytest.fixture
def page_of(server, new_page):
    return lambda actor, width=1280: server.sign_in(new_page(width, reduced_motion="reduce"), actor)


def open_table(server, places, **options):
    version = journal.version_for(server.store, server.room.ana, "seven-up", options=options)
    # A random deal of small hands can end before the person has a move.
    with patch("secrets.randbelow", return_value=SEED):
        return tables.open_table(server.store, server.room.ana, version.id, places, pace="instant")


def table_of(page):
    return parse_qs(urlsplit(page.url).query)["table"][0]


def bugs(server, table_id):
    with server.store.reading() as db:
        found = db.scalars(select(Entry).where(Entry.kind == "bug").order_by(Entry.created_at)).all()
    return [
        (b.fields["happened"], b.evidence[0]["move"]) for b in found if b.evidence[0]["table_id"] == table_id
    ]


class Traffic:
    """Everything that one browser receives, apart from Streamlit's fixed scripts."""

    def __init__(self, page):
        self.table, self.other = [], []
        page.on("websocket", self._listen)
        page.on("requestfinished", self._keep)

    def _listen(self, socket):
        heard = self.table if "/lab/tables/" in socket.url else self.other
        socket.on(
            "framereceived", lambda data: heard.append(data if isinstance(data, bytes) else data.encode())
        )

    def _keep(self, request):
        if (
            "/static/" not in request.url
            and "/lab/play/" not in request.url
            and request.url.startswith("http")
        ):
            with suppress(Error):  # A page that has been left keeps no bodies.
                self.other.append(request.response().body())

    def text(self):
        received = b"\n".join([*self.table, *self.other]).decode(errors="replace")
        return re.sub(r"\\+u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), received)


def test_several_browsers_play_one_game_and_none_is_sent_a_secret(server, page_of):
    room = server.room
    table_id = open_table(server, [ME, OPEN, OPEN, BOT], hand_size=5)
    code = tables.get_table(server.store, room.ana, table_id).code
    ana, ben, cy, projector = (
        page_of(room.ana),
        page_of(room.ben, 375),
        page_of(room.cy),
        page_of(room.instructor),
    )
    traffic = {0: Traffic(ana), 1: Traffic(ben), 2: Traffic(cy), PUBLIC: Traffic(projector)}
    ana.goto(f"{server.url}/play?table={table_id}")
    expect(ana.locator(".table-code")).to_have_text(code)
    ben.goto(f"{server.url}/tables?code={code}")
    expect(ana.get_by_text("Waiting for 1 more player")).to_be_visible()
    cy.goto(f"{server.url}/tables")
    cy.locator(f".st-key-join-{table_id} button").click()
    projector.goto(f"{server.url}/play?table={table_id}&watch=1")
    for page in (ana, ben, cy, projector):
        wait_for_board(page)

    ben.get_by_label("Say something").fill("<img src=x> *swap*?")
    ben.get_by_label("Say something").press("Enter")
    expect(ana.get_by_role("log", name="Table talk")).to_have_text("Ben: <img src=x> *swap*?")
    play_until(lambda: len(stored_moves(server, table_id)) >= 5, ana, ben, cy)
    cy.goto(f"{server.url}/replay?table={table_id}")
    expect(cy.get_by_label("Seen as").locator("option")).to_have_text(["Cy", "A spectator"])
    cy.get_by_role("link", name="Go to the table").click()
    wait_for_board(cy)

    with server.store.reading() as db:
        seed, steps = db.get_one(Table, table_id).seed, storage.read_steps(db, table_id)
    unplayed = [
        {card["name"] for card in each["hand"]} for each in frames(steps, EVERYTHING)[-1]["view"]["players"]
    ]
    for viewer, heard in traffic.items():
        sent = {name for hand in unplayed for name in hand if re.search(rf"(?<!\d){name}", heard.text())}
        assert sent == (unplayed[viewer] if viewer != PUBLIC else set())

    play_to_the_end(ana, ben, cy, projector)
    with server.store.reading() as db:
        steps = storage.read_steps(db, table_id)
    for viewer, heard in traffic.items():
        assert str(seed) not in heard.text()
        window = Listener()
        for message in heard.table:
            window.hear(json.loads(message))
        assert window.frames == frames(steps, viewer)
        others = [
            each
            for frame in window.frames
            for at, each in enumerate(frame["view"]["players"])
            if at != viewer
        ]
        assert all(each["hand"] is None for each in others[:-4])

    expect(ben.get_by_text("How was that game?")).to_be_visible()
    button(ana, "Rematch").click()
    button(ben, "Join the rematch").click()
    expect(ben.locator(".table-places")).to_contain_text("AnaBen (you)Free seat")


def test_moves_and_bugs_survive_a_lost_connection_a_reload_and_a_crash(server, page_of):
    table_id = open_table(server, [ME, BOT, BOT, BOT], hand_size=12)
    page = page_of(server.room.ana)
    page.goto(f"{server.url}/play?table={table_id}")
    expect(page.locator(".st-key-rulebook")).to_contain_text("12 cards")
    control(page).dblclick()
    expect(control(page)).to_be_visible()
    until(lambda: stored_moves(server, table_id, 0))

    button(page, "Log a bug").click()
    page.get_by_label("What happened?").fill("Half a thought")
    move = int(page.locator("#bug-title").inner_text().split()[-1])
    page.reload()
    button(page, "Log a bug").click()
    expect(page.get_by_label("What happened?")).to_have_value("Half a thought")
    expect(control(page)).to_be_attached()
    assert len(stored_moves(server, table_id, 0)) == 1

    server.kill()
    button(page, "Save the bug").click()
    expect(page.get_by_text("Your bug is kept on this device")).to_be_visible()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    control(page).dispatch_event("click")
    server.start()
    expect(page.get_by_text(f"Bug logged at move {move}.")).to_be_visible()
    until(lambda: page.wait_for_timeout(20) or len(stored_moves(server, table_id, 0)) >= 2)
    page.reload()
    expect(control(page)).to_be_visible()
    assert len(stored_moves(server, table_id, 0)) == 2
    assert bugs(server, table_id) == [("Half a thought", move)]

    button(page, "Stop the game").click()
    button(page, "Stop as unfinished").click()
    expect(page.locator(ENDED)).to_contain_text("Stopped early")
    button(page, "Replay").click()
    page.get_by_role("slider", name="Move").fill("2")
    button(page, "Log a bug").click()
    page.get_by_label("What happened?").fill("Seen in the replay")
    button(page, "Save the bug").click()
    expect(page.get_by_text("Bug logged at move 2.")).to_be_visible()
    assert bugs(server, table_id)[1:] == [("Seen in the replay", 2)]
    button(page, "What if?").click()
    expect(page.get_by_text("a branch from move 2")).to_be_visible()
    wait_for_board(page)
    assert stored_moves(server, table_of(page))[:2] == stored_moves(server, table_id)[:2]


def test_a_live_game_and_its_bug_take_only_a_keyboard(server, page_of):
    table_id = open_table(server, [ME, OPEN, BOT], players=3, hand_size=2, max_rounds=4)
    page = page_of(server.room.ana)

    def choose(target):
        expect(target).to_be_visible()
        assert_accessible(page, within=TABLE)
        until(lambda: target.evaluate("(it) => it.matches(':focus')") or page.keyboard.press("Tab"), 60)
        page.keyboard.press("Enter")

    page.goto(f"{server.url}/play?table={table_id}")
    choose(page.get_by_role("button", name="Start now with bots"))
    wait_for_board(page)
    expect(control(page)).to_be_visible()
    choose(button(page, "Log a bug"))
    expect(page.get_by_label("What happened?")).to_be_focused()
    page.keyboard.type("Too short")
    choose(button(page, "Save the bug"))
    expect(page.get_by_text("Bug logged at move")).to_be_visible()
    while not page.locator(ENDED).count():
        move = page.locator(".stage").get_attribute("data-move")
        choose(control(page))
        expect(page.locator(".stage")).not_to_have_attribute("data-move", move)
        expect(control(page).or_(page.locator(ENDED)).first).to_be_visible()
    assert_accessible(page, within=TABLE)
    assert [happened for happened, _ in bugs(server, table_id)] == ["Too short"]


def test_a_shared_device_hides_each_hand_behind_a_cover(server, page_of):
    table_id = open_table(server, [ME, Place("person", label="Zoë")], players=2, hand_size=26, decks=1)
    page = page_of(server.room.ana, 375)
    page.goto(f"{server.url}/play?table={table_id}")
    button(page, "I am Ana: show my hand").click()
    control(page).press("Enter")
    expect(page.get_by_text("Pass the device to Zoë")).to_be_visible()
    expect(page.locator(".stage-board")).to_be_hidden()
    button(page, "I am Zoë: show my hand").click()
    control(page).press("Enter")
    until(lambda: page.wait_for_timeout(20) or len(stored_moves(server, table_id)) == 2)
    assert [seat for seat, _ in stored_moves(server, table_id)] == [0, 1]


def test_a_bot_stands_in_for_an_absent_host_who_then_returns(server, page_of):
    table_id = open_table(server, [ME, OPEN], players=2, hand_size=26, decks=1)
    tables.join_table(server.store, server.room.cy, table_id)
    cy, ana = page_of(server.room.cy), page_of(server.room.ana)
    cy.goto(f"{server.url}/play?table={table_id}")
    button(cy, "Let a bot play for them").click()
    expect(cy.locator(".stage-board")).to_contain_text("Ana (bot playing)")
    until(lambda: stored_moves(server, table_id, 0))
    ana.goto(f"{server.url}/play?table={table_id}")
    button(ana, "Take my seat back").click()
    expect(cy.locator(".stage-board")).not_to_contain_text("bot playing")


def test_a_puzzle_takes_every_key_in_order_and_loads_a_position(server, page_of):
    page = page_of(server.room.cy)
    page.goto(f"{server.url}/play?game=shad&seed=42")
    expect(page.locator(".table-seed")).to_have_text("42")
    table_id = table_of(page)
    control(page).focus()
    for _ in range(15):
        page.keyboard.press("x")
        page.keyboard.press("z")
    expect(page.locator('.stage[data-move="30"]')).to_be_visible()
    moves = stored_moves(server, table_id)
    assert moves == moves[:2] * 15 and moves[0] != moves[1]

    page.get_by_text("Copy or load a position").click()
    position = page.get_by_label("Position", exact=True)
    good = position.input_value()
    position.fill(f"?{good[1:]}")
    button(page, "Load and play").click()
    expect(page.locator(".stage").get_by_text(re.compile("line 1", re.IGNORECASE))).to_be_visible()
    position.fill(good)
    button(page, "Load and play").click()
    expect(page.locator('.stage[data-move="0"]')).to_be_visible()
    assert table_of(page) != table_id
