"""Secrets of every kind stay from the search bot, and `check-game` sees a game give them away."""

import pytest

import playtest_lab as lab
from playtest_engine.conformance import Nonconforming, check_game
from playtest_engine.plain.game import PlainGame

SECRETS = {
    "number": (lambda self: self.roll(2), lambda secret: secret == 1),
    "die": (lambda self: self.roll(), lambda secret: secret > 3),
    "dict": (lambda self: {"bid": self.roll(2)}, lambda secret: secret["bid"] == 1),
    "list that may be empty": (lambda self: self.choice([[], [1]]), bool),
    "card from a deck that is not kept": (lambda self: self.new_deck()[0], lambda card: card.suit in "♥♦"),
}
each_secret = pytest.mark.parametrize(("make", "is_high"), SECRETS.values(), ids=SECRETS)
held_either_way = pytest.mark.parametrize("private", [(), ("secrets",)], ids=["hidden", "private"])


def guessing_game(make, is_high, **members):
    class Guess(lab.Prototype):
        def setup(self):
            self.secrets = [make(self) for _ in self.seats]

        def answer(self, seat):
            return is_high(self.secrets[1 - seat])

        def actions(self, seat):
            return {"High": True, "Low": False}

        def play(self, seat, guess):
            self.win(seat if guess == self.answer(seat) else 1 - seat)

    return PlainGame(type("Variant", (Guess,), members))


def telling(self, seat):
    return {f"High ({self.answer(seat)})": True, "Low": False}


@each_secret
@held_either_way
def test_search_guesses_no_better_than_chance(make, is_high, private):
    game = guessing_game(make, is_high, private=private)
    run = lab.simulate(game, bots=["search:budget=6", "random"], games=200, progress=False)
    assert run.summary()["win_share"][0]["mean"] == pytest.approx(0.5, abs=0.1)


@each_secret
@held_either_way
def test_the_check_passes_a_kept_secret_and_fails_one_that_is_given_away(make, is_high, private):
    assert check_game(guessing_game(make, is_high, private=private), examples=8).games >= 8
    with pytest.raises(Nonconforming, match="its actions changed"):
        check_game(guessing_game(make, is_high, private=private, actions=telling))
    hint = property(lambda self: self.answer(0))
    with pytest.raises(Nonconforming, match="its view changed"):
        check_game(guessing_game(make, is_high, private=private, public=("hint",), hint=hint))


def test_a_bid_made_earlier_in_the_turn_is_a_secret():
    class Auction(lab.Prototype):
        private = ("bids",)

        def setup(self):
            self.bids = self.per_seat(None)

        def actions(self, seat):
            return range(self.bids[0] + 1, 9) if seat else range(5)

        def play(self, seat, bid):
            self.bids[seat] = bid
            self.highest_wins(self.bids) if seat else self.ask(1)

    with pytest.raises(Nonconforming, match=r"self\.bids that seat 2 cannot see"):
        lab.check_game(Auction)


def test_a_counted_size_is_no_secret():
    def actions(self, seat):
        return {f"High of {len(self.secrets[1 - seat])}": True, "Low": False}

    shown = {"private": ("secrets",), "counted": ("secrets",), "actions": actions}
    assert check_game(guessing_game(lambda self: [self.roll()] * self.roll(3), any, **shown)).games >= 40
