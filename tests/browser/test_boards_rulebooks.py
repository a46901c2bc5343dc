"""The board of a rulebook's game, as `lab.play` shows it and at a live table."""

import json

import pytest
from playwright.sync_api import expect

import playtest_lab as lab
from playtest_engine.board_files import TABLETOP
from playtest_engine.catalog import load_game
from playtest_engine.game import EVERYTHING
from playtest_engine.language.files import template_ref
from playtest_engine.recording import frames
from playtest_lab.classroom import journal, tables
from tests.browser.board_harness import (
    assert_accessible,
    assert_fits,
    local_table,
    move_by,
    serve_board,
    settle,
    tab_to,
)
from tests.browser.table_pages import READY, button, stored_moves, wait_for_board
from tests.browser.test_boards import ACT_OUT
from tests.table_window import ME, OPEN

RULES = """Game: Pairs race
Pieces:
  A standard deck.
  A discard pile, face up.
  A track of 6 spaces.
  Each player has a pawn on space 1.
  Each player has a hand that only they see.
Set-up:
  Deal 9 cards to each player.
On your turn:
  Discard 2 cards of the same color.
  Move your pawn forward 2 spaces.
When your pawn lands on space 5, you win.
In words: Say <b>hello</b> before you move.
"""
SNAP = """Game: Snap back
Players: 2
Pieces:
  A deck with these cards:
    20 "Shark" cards with value 1.
    20 "Coin" cards with value 2.
  A discard pile, face up.
  Each player has a hand that only they see.
Set-up:
  Deal 18 cards to each player.
On your turn:
  Play a card.
You cannot play a Shark.
When another player plays a card, you may discard a Coin.
When your hand is empty, you win.
In words: Shout when you have one card.
"""
PHONE = {"width": 360, "height": 640}


def test_a_group_is_picked_by_keyboard_and_the_pawn_moves(new_page):
    table = lab.play(lab.rulebook(RULES), bots="random", seed=1).table
    with serve_board(table) as url:
        page = new_page(375, dark=True)
        page.goto(url)
        settle(page)
        expect(page.locator(".track .space small")).to_have_text(["1", "2", "3", "4", "5", "6"])
        page.get_by_role("button", name="1 rule in words").click()
        expect(page.get_by_role("dialog")).to_contain_text("Say <b>hello</b> before you move.")
        assert_accessible(page)
        page.keyboard.press("Escape")
        page.locator(".stage-board").focus()
        tab_to(page, "[data-first]")
        for _ in range(2):
            move_by(page, table, lambda: page.keyboard.press("Enter"))
            expect(page.locator(".hand .picked")).to_have_count(1)
            assert_fits(page)
            assert_accessible(page)
            move_by(page, table, lambda: page.keyboard.press("Enter"))
        expect(page.locator(".track .space").nth(4)).to_have_accessible_name("Space 5: Your pawn")
        expect(page.locator(".ending")).to_contain_text(
            "You win!By the rule “When your pawn lands on space 5"
        )


def test_a_picked_card_is_put_back_by_a_second_touch(new_page):
    table = lab.play(lab.rulebook(RULES), bots="random", seed=1).table
    with serve_board(table) as url:
        page = new_page(375)
        page.goto(url)
        settle(page)
        move_by(page, table, page.locator(".hand .glows").last.click)
        move_by(page, table, lambda: page.locator(".hand .picked").press("Enter"))
        expect(page.locator(".hand .picked")).to_have_count(0)
        expect(page.locator(".hand .glows")).to_have_count(9)


def test_a_column_and_a_die_are_touched(new_page):
    page = new_page(375)
    table = lab.play("connect-four", bots="random", seed=1).table
    with serve_board(table) as url:
        page.goto(url)
        settle(page)
        move_by(page, table, page.get_by_role("button", name="Row 2, column 3:").click)
        expect(page.get_by_role("button", name="Row 6, column 3: Your disc")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("button", name="Row 6, column 3:").press("ArrowUp")
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("button", name="Row 5, column 4:")).to_be_focused()
    table = lab.play("ladders", bots="random", seed=1).table
    with serve_board(table) as url:
        page.goto(url)
        settle(page)
        expect(page.locator(".felt-button")).to_have_count(0)
        page.get_by_role("button", name="Space 8, leads to space 13").click()
        expect(page.get_by_role("dialog")).to_contain_text("put it on space 13")
        button(page, "Close").click()
        move_by(page, table, page.locator(".die").click)
        expect(page.locator(".stage-log")).to_contain_text("You roll")


@pytest.mark.parametrize("game", ["seven-up", "liars-dice"])
def test_acting_a_move_out_ends_where_a_jump_does(new_page, game):
    table = local_table(load_game(template_ref(game)), seed=2, bots=["random"])
    for _ in range(4):
        table.play([0])
    with serve_board(table) as url:
        page = new_page()
        page.goto(url)
        settle(page)
        for viewer in (0, EVERYTHING):
            written = json.dumps(frames(table.steps, viewer))
            acted = page.evaluate(ACT_OUT, [TABLETOP["board"], table.players, written])
            assert acted["faults"] == [] and acted["lines"] > 10


def test_asking_why_passing_and_logging_a_bug_on_a_phone(server, new_page):
    store, room = server.store, server.room
    version = journal.start_game(store, room.ana, SNAP)
    table_id = tables.open_table(store, room.ana, version.id, [ME, OPEN])
    tables.join_table(store, room.ben, table_id)
    ana, ben = (server.sign_in(new_page(360, has_touch=True), each) for each in (room.ana, room.ben))
    for page in (ana, ben):
        page.set_viewport_size(PHONE)
        page.goto(f"{server.url}/play?table={table_id}")
        wait_for_board(page)
    expect(ana.locator(".felt")).to_be_in_viewport(ratio=1)
    expect(ana.locator(".hand .piece")).to_have_count(2)

    ana.locator(".hand .dimmed").tap(force=True)
    expect(ana.get_by_role("dialog")).to_contain_text("You cannot play a Shark.")
    button(ana, "Log a bug").tap()
    ana.get_by_label("What happened?").fill("Sharks are stuck in my hand.")
    button(ana, "Save the bug").tap()
    expect(button(ana, "Patch this bug")).to_be_visible()
    [bug] = journal.snapshot(store, room.ana, version.journal_id).bugs
    assert (bug.sentence, bug.line) == ("You cannot play a Shark.", 13)

    button(ben, "Pass on all reactions").tap()
    expect(ben.get_by_role("button", name="Ask me again")).to_be_visible()
    ben.reload()
    button(ana, "Close").tap()
    ana.locator(".hand .glows").tap()
    expect(ben.locator(READY)).to_contain_text("Play a card.")
    assert [seat for seat, _ in stored_moves(server, table_id)] == [0, 1]
    ben.get_by_role("button", name="Ask me again").tap()
    expect(button(ben, "Pass on all reactions")).to_be_visible()

    ben.goto(f"{server.url}/replay?table={table_id}&move=0")
    button(ben, "Last move").tap()
    ben.locator(".stage-log li").last.get_by_role("button").tap()
    expect(ben.locator(".stage-rules [aria-current]")).to_have_text("Deal 18 cards to each player.")
    expect(ben.locator(".stage-rules [aria-current]")).to_be_in_viewport()
