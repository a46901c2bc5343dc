"""The board that a student's plain game gets for nothing."""

from playwright.sync_api import expect

import playtest_lab as lab
from playtest_engine.catalog import as_game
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

MOTTO = "<b>Fortune</b> favors the bold, and those who read the rules"


class Everything(lab.Prototype):
    """Be the first with an empty hand. The state has one of each kind of value."""

    players = lab.option(3, 1, 8)
    public = ("top", "die", "scores", "grid", "market", "track", "motto", "open", "nothing")
    private = ("hands", "secret")
    counted = ("hands", "deck")
    show_moves = True

    def setup(self):
        self.deck = self.new_deck()
        self.hands = self.deal(self.deck, 3)
        self.top, self.die = self.deck.pop(), self.roll()
        self.scores, self.secret = self.per_seat(0), self.per_seat("spy")
        self.grid = [["X", "", "O"], [None, "X", ""]]
        self.market = {"wheat": 2, "iron_ore": 1 / 3}
        self.track, self.motto, self.open, self.nothing = list(range(12)), MOTTO, True, []

    def actions(self, seat):
        return {f"Play {card}": card for card in self.hands[seat]} | {"Roll": None}

    def play(self, seat, card):
        self.die = self.roll()
        if card:
            self.hands[seat].remove(card)
            self.top = card
            self.scores[seat] += self.die
        if not self.hands[seat]:
            self.win(seat)


def test_a_whole_plain_game_by_keyboard_alone(new_page):
    table = local_table(as_game(Everything))
    with serve_board(table) as url:
        page = new_page(375)
        page.goto(url)
        settle(page)
        expect(page.get_by_text(MOTTO)).to_be_visible()
        expect(page.get_by_text("spy")).to_have_count(1)
        expect(page.get_by_role("img", name="Die showing")).to_be_visible()
        assert_fits(page)
        assert_accessible(page)
        tab_to(page, "[data-first]")
        while not table.frames[-1]["outcome"]:
            assert focused(page, "[data-first]")
            move_by(page, table, lambda: page.keyboard.press("Enter"))
        expect(page.locator(".ending")).to_contain_text("You win!")


def test_a_track_shows_each_pawn_on_its_space_and_fits_a_phone(new_page):
    class Race(Everything):
        public = ("pawns",)

        def setup(self):
            super().setup()
            self.pawns = self.new_track(40)
            self.pawns[:] = [3, 3, 99]

    with serve_board(local_table(as_game(Race))) as url:
        page = new_page(375)
        page.goto(url)
        settle(page)
        expect(page.locator(".space")).to_have_count(41)
        expect(page.locator(".space").nth(3).locator(".badge")).to_have_text(["1", "2"])
        expect(page.locator(".space").last.locator(".badge")).to_have_text(["3"])
        assert_fits(page)
        assert_accessible(page)


def test_a_card_named_in_one_action_can_be_tapped_and_a_replay_shows_everything(new_page):
    table = local_table(as_game(Everything), players=8)
    card = table.frames[-1]["view"]["hands"]["$seats"][0][2]["$card"]
    with serve_board(table) as url:
        page = new_page(reduced_motion="reduce")
        page.goto(url)
        move_by(page, table, page.locator(f'.held[data-key="{card}-1"]').click)
        assert table.frames[1]["view"]["top"] == {"$card": card}
        finish(table)
        page.goto(url + "replay")
        expect(page.get_by_text("spy")).to_have_count(8)
        expect(page.get_by_role("img", name=" of ")).to_have_count(52)
        assert_fits(page)
