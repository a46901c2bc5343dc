"""Small screens, older browsers, plain HTTP and a shared hotspot."""

from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from benchmarks.downloads import visits
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.tables import Place
from playtest_lab.web.navigation import MENU
from tests.browser.loop_steps import OLD_BROWSER, look, press
from tests.browser.table_pages import ENDED, READY, button, control, play_until, wait_for_board
from tests.table_window import ME, OPEN, until

BOT = Place("bot")
SEED = 7_316_402_958_113_864_021
SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"


@pytest.fixture
def phone(new_page):
    """The smallest screen and the oldest browser that are supported."""
    page = new_page(360, reduced_motion="reduce", has_touch=True, is_mobile=True)
    page.set_viewport_size({"width": 360, "height": 640})
    page.context.add_init_script(path=OLD_BROWSER)
    return page


def sit_down(server, page, game, places, **options):
    version = journal.version_for(server.store, server.room.ana, game, options=options)
    with patch("secrets.randbelow", return_value=SEED):
        table_id = tables.open_table(server.store, server.room.ana, version.id, places, pace="instant")
    server.sign_in(page, server.room.ana).goto(f"{server.url}/play?table={table_id}")
    return table_id


def assert_in_sight(page, *selectors):
    for selector in (".stage-status", *selectors):
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(SCROLLED) == 0


def test_a_first_visit_is_small_and_a_second_nearly_nothing(server, browser):
    first, second = visits(browser, server.url)
    assert 0.5 < first <= 1.5 and second < 0.15


def test_a_browser_that_is_too_old_is_told_what_to_do(server, browser):
    with browser.new_context() as context:
        context.add_init_script("""RegExp = new Proxy(RegExp, { construct(Real, [source, flags]) {
            if (flags?.includes("v")) throw new SyntaxError("Invalid flags");
            return new Real(source, flags);
        } })""")
        page = context.new_page()
        page.goto(f"{server.url}/join")
        expect(page.get_by_role("alert")).to_contain_text("update to iOS 17")


def test_every_page_opens_in_the_oldest_browser(server, phone):
    server.sign_in(phone, server.room.instructor).goto(server.url)
    for name, item in MENU.items():
        phone.evaluate(
            "(path) => { history.pushState({}, '', path); dispatchEvent(new PopStateEvent('popstate')); }",
            "/" if name == "home" else f"/{name}",
        )
        expect(phone).to_have_title(f"{item.title} · Playtest Lab")
        look(phone, f"oldest-{name}")
        expect(phone.get_by_test_id("stException")).to_have_count(0)


def test_a_slow_phone_opens_a_game_at_the_top_and_a_replay_keeps_its_move(server, phone):
    phone.goto(server.url)
    play = phone.get_by_role("button", name="Play Shad")
    play.scroll_into_view_if_needed()
    assert phone.evaluate(SCROLLED) > 500
    processor = phone.context.new_cdp_session(phone)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 8})
    play.click()
    wait_for_board(phone)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert_in_sight(phone, ".shad-orders", ".shad-rack", ".shad-controls")

    for _ in range(2):
        button(phone, "Rotate left").click()
    expect(phone.locator('.stage[data-move="2"]')).to_be_visible()
    table = phone.url
    phone.goto(table.replace("/play?", "/replay?"))
    expect(phone.get_by_text("“What if?” appears when this game has ended")).to_be_visible()
    phone.go_back()
    press(phone, "Stop the game")
    button(phone, "Stop as unfinished").click()
    button(phone, "Replay").click()
    button(phone, "Next move").click()
    phone.wait_for_url("**move=1")
    phone.reload()
    expect(phone.get_by_role("slider", name="Move")).to_have_value("1")
    button(phone, "First move").click()
    phone.wait_for_url("**move=0")
    button(phone, "What if?").scroll_into_view_if_needed()
    assert phone.evaluate(SCROLLED) > 0
    button(phone, "What if?").click()
    wait_for_board(phone)
    assert_in_sight(phone, ".shad-controls")


def test_the_card_and_trading_games_fit_the_screen(server, phone):
    for game in ("seven-up", "five-in-hand"):
        sit_down(server, phone, game, [ME, BOT, BOT, BOT])
        expect(control(phone)).to_be_visible()
        assert_in_sight(phone, ".hand", ".ask")

    sit_down(server, phone, "color-collector", [ME, BOT, BOT, BOT, BOT])
    expect(control(phone)).to_be_visible()
    assert_in_sight(phone, ".my-loops", ".box", ".ask")
    trade = phone.locator(f"{READY} .role .felt-button")

    def my_turn():
        others = phone.locator(f"{READY} [data-first]:not(.role *)")
        others.evaluate_all("(found) => found[0]?.click()")
        assert not phone.locator(ENDED).count()
        return trade.count()

    until(my_turn, seconds=300)
    assert trade.first.bounding_box()["height"] >= 44
    assert_in_sight(phone, ".my-loops", ".seats")
    trade.first.click()
    expect(phone.locator(".palette")).to_be_visible()
    assert_in_sight(phone, ".my-loops", ".my-goal", ".palette", ".mat .ask")


def test_a_host_copies_the_link_waits_for_a_player_and_loses_the_server(server, phone):
    table_id = sit_down(server, phone, "seven-up", [ME, OPEN], players=2, hand_size=26, decks=1)
    button(phone, "Close the table").click()
    button(phone, "Keep waiting").click()
    link = phone.get_by_test_id("stCode")
    link.get_by_role("button").tap()
    phone.evaluate("document.body.prepend(Object.assign(document.createElement('input'), { id: 'pasted' }))")
    phone.locator("#pasted").press("Control+v")
    expect(phone.locator("#pasted")).to_have_value(link.locator("code").inner_text())

    phone.goto("about:blank")
    server.stop()
    tables.join_table(server.store, server.room.cy, table_id)
    server.start()
    phone.goto(f"{server.url}/play?table={table_id}")
    control(phone).press("Enter")
    phone.evaluate(f"{SCROLLED} = 0")
    expect(button(phone, "Let a bot play for them")).to_be_in_viewport(ratio=0.99)

    phone.evaluate("""new MutationObserver(() => {
        window.wasAsked ||= document.body.textContent.includes("Connection error");
    }).observe(document.body, { childList: true, subtree: true })""")
    server.stop()
    phone.wait_for_function("window.wasAsked")
    expect(phone.get_by_test_id("stDialog")).to_have_count(0)
    expect(phone.get_by_text("Reconnecting… Your moves are kept.")).to_be_in_viewport()
    server.start()


def test_closing_a_table_asks_and_a_shared_device_names_its_winner(server, new_page):
    page = new_page(reduced_motion="reduce")
    sit_down(server, page, "five-in-hand", [ME, OPEN], players=2)
    button(page, "Close the table").click()
    button(page, "Yes, close it").press("Enter")
    expect(page.get_by_text("This table was closed")).to_be_visible()
    assert page.locator(".st-key-rulebook").bounding_box()["width"] >= 360

    sit_down(server, page, "five-in-hand", [ME, Place("person", label="Zoë")], players=2)

    def ended():
        page.locator(".table-cover button").evaluate_all("(found) => found[0]?.onclick()")
        return page.locator(ENDED).count()

    play_until(ended, page)
    expect(page.locator(".stage-status")).to_contain_text("Ana wins")
