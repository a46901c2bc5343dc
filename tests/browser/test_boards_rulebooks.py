"""A rulebook on the generic board, as `lab.play` shows it."""

from playwright.sync_api import expect

import playtest_lab as lab
from tests.browser.board_harness import assert_accessible, assert_fits, move_by, serve_board, settle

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


def test_a_group_is_picked_a_card_at_a_time_and_the_track_starts_at_one(new_page):
    table = lab.play(lab.rulebook(RULES), bots="random", seed=1).table
    with serve_board(table) as url:
        page = new_page(375)
        page.goto(url)
        settle(page)
        spaces, choices = page.locator(".track .space"), page.get_by_role("group", name="Your choices")
        expect(spaces.locator("small")).to_have_text(["1", "2", "3", "4", "5", "6"])
        expect(page.get_by_text("Say <b>hello</b> before you move.")).to_be_visible()
        for _ in range(2):
            move_by(page, table, choices.get_by_role("button").first.click)
            expect(page.get_by_text("Picked so far")).to_be_visible()
            assert_fits(page)
            assert_accessible(page)
            move_by(page, table, choices.get_by_role("button").first.click)
        expect(page.locator(".track")).to_have_accessible_name("Spaces 1 to 6. 3: Bot 2 (random). 5: You")
        expect(page.locator(".ending")).to_contain_text("You win!")


def test_a_grid_has_the_numbers_that_its_choices_use(new_page):
    table = lab.play("tic-tac-toe", bots="random", seed=1).table
    with serve_board(table) as url:
        page = new_page(375)
        page.goto(url)
        settle(page)
        move_by(page, table, page.get_by_role("button", name="row 2, column 3").click)
        expect(page.get_by_role("columnheader")).to_have_text(["1", "2", "3"])
        expect(page.locator(".cells tbody tr").nth(1).locator("td").last).to_have_text("1")
        assert_accessible(page)
