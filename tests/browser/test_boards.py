"""What every board must do, tried in Chromium on a local table."""

import pytest
from playwright.sync_api import expect

from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.recording import frames
from tests.browser.board_harness import (
    assert_accessible,
    assert_fits,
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
    "five-in-hand": {"bots": ["hoarder", "random", "hoarder"]},
    "color-collector": {"players": 4, "colors": 4, "max_turns": 12, "bots": ["open"]},
}
CROWDED = {
    "seven-up": {"players": 7, "decks": 2, "hand_size": 14, "reveal": "in_turn", "max_rounds": 2},
    "five-in-hand": {
        "players": 6,
        "goal": 8,
        "start_cards": 5,
        "hand_sizes": "hidden",
        "max_turns": 4,
        "bots": ["random"],
    },
    "color-collector": {
        "players": 6,
        "colors": 9,
        "setup": "dealt",
        "forced": "named",
        "max_offers": 2,
        "max_turns": 6,
    },
}
MARKUP = '<img src="x" onerror="alert(1)">{seat:0} **Ana**'


def press_until_sent(page):
    """Most moves take one key; an offer takes a loop, a color and Send."""
    for _ in range(3):
        assert focused(page, ".stage-board [data-first]")
        composing = focused(page, ".felt:has(.palette):has(.deal) .loop-button")
        page.keyboard.press("Enter")
        if not composing:
            return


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
            move_by(page, table, lambda: press_until_sent(page))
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
            assert page.locator("[data-first]").count() == 0
            told = [
                event for frame in frames(table.steps, viewer) for event in frame["events"] if event["text"]
            ]
            assert page.locator(".stage-log li").count() == min(len(told), 300)
            assert_fits(page)
