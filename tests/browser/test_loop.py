"""A newcomer with no account goes round the whole loop, through the pages alone, in the oldest browser."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser import loop_steps
from tests.browser.loop_steps import download, follow, look, menu, pdf_text, press, see
from tests.browser.table_pages import control, play_until, stored_moves, wait_for_board
from tests.table_window import until

BUG = "I hold <b>too many</b> cards & *never* choose"
PREDICTION = "Games end two rounds sooner."


def move_of(page):
    return int(page.locator(".stage").get_attribute("data-move"))


def hand_at_my_move(page):
    expect(control(page)).to_be_visible()
    return page.locator(".stage-board button").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def test_a_guest_plays_logs_patches_compares_exports_and_comes_back(server, new_page):
    page = new_page(reduced_motion="reduce")
    page.context.add_init_script(path=loop_steps.OLD_BROWSER)
    page.goto(server.url)
    press(page, "Play 7 UP 7 DOWN")
    wait_for_board(page)
    expect(page.locator(".st-key-rulebook")).to_contain_text("7 cards")
    play_until(lambda: move_of(page) >= 4, page)
    expect(control(page)).to_be_visible()
    look(page, "play")
    move = loop_steps.log_bug_at_the_board(page, BUG)

    press(page, "Open in the journal")
    follow(page, f"Move {move} of")
    expect(page.get_by_role("slider", name="Move")).to_have_value(move)
    look(page, "replay")
    page.go_back()

    press(page, "Patch this bug")
    loop_steps.patch_number(page, "Hand size", 5, PREDICTION)
    patch = page.url
    press(page, "Play it")
    expect(page.locator(".st-key-rulebook")).to_contain_text("5 cards")
    control(page).click()
    table_id = parse_qs(urlsplit(page.url).query)["table"][0]
    until(lambda: page.wait_for_timeout(20) or stored_moves(server, table_id, 0))
    page.reload()
    table, hand = page.url, hand_at_my_move(page)

    page.goto(patch)
    loop_steps.compare_with_bots(page)
    see(page, "Games went from")
    see(page, "10,000 games")
    expect(page.locator(".js-plotly-plot:visible")).to_have_count(1)

    menu(page, "Report")
    report = pdf_text(download(page, page.get_by_role("link", name="PDF")))
    look(page, "report")
    for words in (BUG, PREDICTION, "5 cards", "Games went from"):
        assert words in report

    server.restart()
    page.goto(table)
    assert hand_at_my_move(page) == hand and any(hand)
    assert len(stored_moves(server, table_id, 0)) == 1
    menu(page, "Journal")
    for words in (BUG, PREDICTION, "Games went from"):
        see(page, words)
    look(page, "journal")
