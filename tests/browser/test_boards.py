"""What every board must do, tried in Chromium on a local table."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.recording import frames
from tests.browser.board_harness import (
    finish,
    focused,
    local_table,
    move_by,
    serve_board,
    settle,
    tab_to,
)

GAMES = {
    "seven-up": {"hand_size": 4},
}
CROWDED = {
    "seven-up": {"players": 7, "decks": 2, "hand_size": 14, "reveal": "in_turn", "max_rounds": 3},
}
MARKUP = '<img src="x" onerror="alert(1)">{seat:0} **Ana**'


def assert_accessible(page):
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
    results = Axe().run(page, options=options)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    outside = page.locator(".felt").evaluate(
        """(felt) => [...felt.querySelectorAll("button, .card, .seat, .loop")].filter((each) => {
            const [inner, outer] = [each, felt].map((element) => element.getBoundingClientRect());
            return inner.left < outer.left || inner.right > outer.right;
        }).length"""
    )
    assert outside == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_by_keyboard_alone(new_page, game):
    table = local_table(game, **GAMES[game])
    with serve_board(table) as url:
        page = new_page(reduced_motion="reduce")
        page.goto(url)
        settle(page)
        assert_accessible(page)
        tab_to(page, "[data-first]")
        while not table.frames[-1]["outcome"]:
            assert focused(page, ".stage-board [data-first]")
            move_by(page, table, lambda: page.keyboard.press("Enter"))
        headline = page.locator(".stage-status strong").inner_text()
        expect(page.locator(".ending")).to_contain_text(headline)
        expect(page.locator("[aria-live]")).to_contain_text(headline)
        assert focused(page, ".stage-board")
        assert_accessible(page)


@pytest.mark.parametrize("game", CROWDED)
def test_a_crowded_table_on_a_dark_phone(new_page, game):
    table = local_table(game, **CROWDED[game])
    for player in table.players:
        player["name"] = MARKUP
    with serve_board(table) as url:
        page = new_page(375, dark=True, has_touch=True)
        page.goto(url)
        settle(page)
        move_by(page, table, page.locator("[data-first]").tap)
        expect(page.locator(".seat bdi").first).to_have_text(MARKUP)
        assert page.locator("img").count() == 0
        assert_fits(page)
        assert_accessible(page)


@pytest.mark.parametrize("game", CROWDED)
def test_every_frame_of_a_replay_draws_for_every_kind_of_viewer(new_page, game):
    table = finish(local_table(game, **CROWDED[game]))
    last = len(table.steps) - 1
    with serve_board(table) as url:
        page = new_page(375, reduced_motion="reduce")
        page.goto(url + "replay")
        settle(page, 0)
        for viewer in (EVERYTHING, PUBLIC, 1):
            page.get_by_label("Seen as").select_option(str(viewer))
            page.get_by_label("First move").dispatch_event("click")
            page.get_by_label("Next move").evaluate(
                """async (next) => {
                    while (next.ariaDisabled === "false") {
                        next.click();
                        await new Promise((resolve) => setTimeout(resolve));
                    }
                }"""
            )
            settle(page, last)
            assert page.locator('.stage-board button:not([aria-disabled="true"])').count() == 0
            told = [
                event for frame in frames(table.steps, viewer) for event in frame["events"] if event["text"]
            ]
            assert page.locator(".stage-log li").count() == min(len(told), 300)
            assert_fits(page)
