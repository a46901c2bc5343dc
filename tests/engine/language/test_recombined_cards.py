"""7 UP 7 DOWN, with any action under any trigger, against an independent simulation."""

import random

import pytest

from playtest_engine.language.game import rulebook_game
from tests.engine.language.tape import Over, Tape
from tests.engine.language.templates import SEVEN_UP_WITH_HOUSE_RULES

CAP = 12
SUITS = "♦♣♥♠"
VALUES = {"A": 1, **{str(n): n for n in range(2, 11)}, "J": 13, "Q": 14, "K": 15}


def strength(card):
    return VALUES[card[:-1]], SUITS.index(card[-1])


class SevenUp:
    """A rule is the event that it follows, what the name of the card must hold, and an action."""

    def __init__(self, tape, players, hand_size, rules):
        self.tape, self.seats, self.hand_size, self.rules = tape, range(players), hand_size, rules
        self.deck, self.discards = {rank + suit for rank in VALUES for suit in SUITS}, set()
        self.hands, self.stuck = [[] for _ in self.seats], []
        self.direction, self.length, self.waiting = 1, 0, []

    def next(self, seat):
        return (seat + self.direction) % len(self.seats)

    def happens(self, event, seat, card):
        self.waiting += [
            (action, seat) for name, part, action in self.rules if name == event and part in card
        ]

    def settle(self):
        """After each sentence."""
        todo, self.waiting = self.waiting, []
        for action, seat in todo:
            action(self, seat)
            self.settle()

    def draw(self, seat, count=1):
        for _ in range(count):
            if not self.deck:
                self.deck, self.discards = self.discards, set()
            if self.deck:
                self.deck.remove(card := self.tape.cards.popleft())
                self.hands[seat].append(card)
                self.happens("draw", seat, card)

    def choose(self, seat, verb, cards, may=False):
        picked = self.tape.pick(seat, [f"{verb} {card}" for card in cards] + ["Skip"] * may)
        return None if picked == "Skip" else picked.split()[1]

    def discard(self, seat, may=False):
        if self.hands[seat] and (card := self.choose(seat, "Discard", self.hands[seat], may)):
            self.hands[seat].remove(card)
            self.discards.add(card)
            self.happens("discard", seat, card)

    def play(self):
        for seat in self.seats:
            self.draw(seat, self.hand_size)
        self.settle()
        while self.length < CAP:
            self.length += 1
            self.round()
            for name, _, action in self.rules:
                if name == "round end":
                    action(self, None)
                    self.settle()

    def round(self):
        parity, spots, self.stuck = self.tape.rolls.popleft() % 2, {}, []
        for seat, hand in enumerate(self.hands):
            if fitting := [card for card in hand if strength(card)[0] % 2 == parity]:
                spots[seat] = self.choose(seat, "Play", fitting)
                hand.remove(spots[seat])
                self.happens("play", seat, spots[seat])
            else:
                self.stuck.append(seat)
        self.settle()
        ranking = sorted(spots, key=lambda seat: strength(spots[seat]))
        if ranking:
            self.discard(ranking[-1], may=True)
            self.settle()
        if len(ranking) >= 2:
            self.draw(ranking[0])
            self.settle()
        for seat in self.stuck:
            self.draw(seat)
        self.settle()
        self.discards |= set(spots.values())
        if empty := [seat for seat in self.seats if not self.hands[seat]]:
            raise Over(*empty)

    def check(self, table):
        assert list(map(sorted, table["hand"])) == list(map(sorted, self.hands))
        assert set(table["discard_pile"]) == self.discards


def swap_hands(game, seat):
    other = game.next(seat)
    game.hands[seat], game.hands[other] = game.hands[other], game.hands[seat]


def mercy(game, _):
    if most := max(map(len, game.hands)):
        # A tie is settled by lot, so it may be any of them.
        seat = game.tape.decisions[0][0]
        assert len(game.hands[seat]) == most
        game.discard(seat)


def stuck_draw(game, _):
    for seat in game.stuck:
        game.draw(seat)


def everyone_discards(game, _):
    for seat in game.seats:
        game.discard(seat)


def reverse(game, _):
    game.direction *= -1


def empty_hands_win(game, _):
    if empty := [seat for seat in game.seats if not game.hands[seat]]:
        raise Over(*empty)


def win(game, seat):
    raise Over(seat)


TRIGGERS = {
    "When a player plays a King": ("play", "K"),
    "When you play a 10": ("play", "10"),
    "When a player plays a heart": ("play", "♥"),
    "When a player discards a spade": ("discard", "♠"),
    "When a player draws an Ace": ("draw", "A"),
    "At the end of each round": ("round end", ""),
}
OF_THE_TABLE = {
    "the player with the most cards in hand discards a card": mercy,
    'each player who is "stuck" draws a card': stuck_draw,
    "each player discards a card": everyone_discards,
    "reverse the order of play": reverse,
    "each player whose hand is empty wins": empty_hands_win,
}
ACTIONS = OF_THE_TABLE | {
    "the next player draws 3 cards": lambda game, seat: game.draw(game.next(seat), 3),
    "the next player may discard a card": lambda game, seat: game.discard(game.next(seat), may=True),
    "they swap hands with the next player": swap_hands,
    "they draw a card": SevenUp.draw,
    "they win": win,
}
PAIRS = [(a, b) for a in TRIGGERS for b in ACTIONS if b in OF_THE_TABLE or a.startswith("When")]
HOUSE_RULES = {
    "queens_bite": ("play", "Q", lambda game, seat: game.draw(game.next(seat), 2)),
    "sevens_swap": ("play", "7", swap_hands),
    "mercy": ("round end", "", mercy),
}


def follow(game, dice, more_rules):
    on = {name: dice.random() < 0.7 for name in HOUSE_RULES}
    players = dice.randint(2, 7)
    hand_size = dice.randint(1, min(12, 52 // players))
    switches = {name: "on" if is_on else "off" for name, is_on in on.items()}
    rules = [rule for name, rule in HOUSE_RULES.items() if on[name]] + more_rules
    for seed in range(3):
        tape = Tape(game, seed, players=players, hand_size=hand_size, max_rounds=CAP, **switches)
        tape.check(SevenUp(tape, players, hand_size, rules))


def test_the_text_as_it_is():
    game, dice = rulebook_game(SEVEN_UP_WITH_HOUSE_RULES), random.Random(0)
    for _ in range(8):
        follow(game, dice, [])


@pytest.mark.parametrize(("trigger", "action"), PAIRS)
def test_another_house_rule(trigger, action):
    game = rulebook_game(f'{SEVEN_UP_WITH_HOUSE_RULES}House rule "New":\n  {trigger}, {action}.\n')
    follow(game, random.Random(trigger + action), [(*TRIGGERS[trigger], ACTIONS[action])])
