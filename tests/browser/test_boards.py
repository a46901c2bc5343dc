"""What every board must do, tried in Chromium on a local table."""

import json

import pytest
from playwright.sync_api import expect

from playtest_engine.board_files import board_paths
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.game_ref import GameRef
from playtest_engine.recording import frames
from tests.browser.board_harness import (
    assert_accessible,
    assert_fits,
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
    "color-collector": {"players": 4, "colors": 4, "bots": ["open"]},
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
ODD_RULES = [
    ("seven-up", {"players": 2, "hand_size": 1, "winner_drops": 0, "loser_draws": 3, "max_rounds": 5}),
    ("five-in-hand", {"players": 2, "goal": 2, "draw": "together", "bots": ["hoarder"]}),
    ("color-collector", {"players": 4, "colors": 4, "forced": "blind", "max_offers": 0, "max_turns": 2}),
]
# Shows each frame with its animation but none of its pauses. After each, the board must look the same as
# one that jumped straight there.
ACT_OUT = """async ([path, players, written]) => {
    const [{ createStage }, real] = await Promise.all([import("/boards/stage.js"), import(`/${path}`)]);
    const hasty = (table) => Object.assign(Object.create(table), { pause: async () => {} });
    const board = { createBoard: (root, table) => real.createBoard(root, hasty(table)) };
    const roots = [0, 1].map(() => document.createElement("div"));
    const [acted, jumped] = roots.map((root) => createStage(root, { board, submit: async () => {} }));
    const [frames, faults] = [JSON.parse(written), []];
    acted.setPlayers(players);
    jumped.setPlayers(players);
    for (const frame of frames) {
        await acted.show(frame);
        await jumped.jump(frames.slice(0, frame.n + 1));
        const [one, other] = roots.map((root) => root.querySelector(".felt-surface").textContent);
        const garbled = /undefined|null|NaN|false|true|object O/.test(one);
        if (one !== other || garbled) faults.push([frame.n, one, other]);
    }
    return { faults, lines: roots[0].querySelectorAll(".stage-log li").length };
}"""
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
        assert table.frames[-1]["outcome"]["winners"] and table.frames[-1]["length"] > 0
        headline = page.locator(".stage-status strong").inner_text()
        expect(page.locator(".ending")).to_contain_text(headline)
        expect(page.locator("[aria-live]")).to_contain_text(headline)
        assert focused(page, ".stage-board")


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


@pytest.mark.parametrize(("game", "options"), [*CROWDED.items(), *ODD_RULES])
def test_every_frame_is_acted_out_for_every_kind_of_viewer(new_page, game, options):
    table = local_table(game, seat=PUBLIC, **options)
    with serve_board(table) as url:
        page = new_page(375)
        page.goto(url + "replay")
        settle(page, 0)
        for viewer in (EVERYTHING, PUBLIC, 1):
            seen = frames(table.steps, viewer)
            shown = page.evaluate(
                ACT_OUT, [board_paths(GameRef(game))["board"], table.players, json.dumps(seen)]
            )
            assert shown["faults"] == []
            assert shown["lines"] == sum(bool(event["text"]) for frame in seen for event in frame["events"])
