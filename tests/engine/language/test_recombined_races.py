"""Pig and Ladders, with any action under any trigger, against an independent simulation."""

import random

import pytest

from playtest_engine.language.game import rulebook_game
from tests.engine.language.tape import Endless, Over, Tape
from tests.engine.language.templates import template, text_of

CAP = 40
SEEDS = 5


class TurnEnds(Exception):
    pass


class Race:
    """A rule is the event that it follows, a test of that event, and an action."""

    def __init__(self, tape, players, size, rules):
        self.tape, self.players, self.size, self.rules = tape, players, size, rules
        self.owed, self.direction, self.length, self.die = [0] * players, 1, 0, 0
        self.score, self.pot, self.place = [0] * players, [0] * players, [1] * players
        self.waiting, self.was_true, self.in_turn = [], set(), False

    def next(self, seat):
        return (seat + self.direction) % self.players

    def happens(self, event, seat, detail=None):
        for name, test, action in self.rules:
            if name == event:
                self.waiting += [(action, seat, other) for other in test(self, seat, detail)]

    def settle(self, depth=0):
        """After each sentence."""
        if depth > 100:
            raise Endless
        for rule in self.rules:
            for seat in range(self.players) if rule[0] == "condition" else ():
                if not rule[1](self, seat, None):
                    self.was_true.discard((rule, seat))
                elif (rule, seat) not in self.was_true:
                    self.was_true.add((rule, seat))
                    self.waiting.append((rule[2], seat, None))
        todo, self.waiting = self.waiting, []
        while todo:
            action, seat, other = todo.pop(0)
            if action is win:
                raise Over(seat, *{each for same, each, _ in todo if same is win} - {seat})
            try:
                action(self, seat, other)
                self.settle(depth + 1)
            except TurnEnds:
                self.waiting = todo + self.waiting
                raise

    def roll(self, seat):
        self.die = self.tape.rolls.popleft()
        self.happens("roll", seat, self.die)
        self.settle()

    def change(self, counter, seat, value):
        counter[seat] = value
        self.settle()

    def play(self):
        seat = 0
        while self.length < CAP:
            self.length += 1
            try:
                self.in_turn = True
                self.turn(seat)
            except TurnEnds:
                self.in_turn = False
                self.settle()
            self.in_turn = False
            for name, _, action in self.rules:
                if name == "turn end":
                    self.waiting.append((action, seat, None))
                    self.settle()
            if self.owed[seat] > 0:
                self.owed[seat] -= 1
                continue
            while self.owed[seat := self.next(seat)] < 0:
                self.owed[seat] += 1


class Pig(Race):
    def turn(self, seat):
        while True:
            self.roll(seat)
            if self.die == 1:
                return self.change(self.pot, seat, 0)
            self.change(self.pot, seat, self.pot[seat] + self.die)
            if self.tape.pick(seat, ["Roll again", "Hold"]) == "Hold":
                self.change(self.score, seat, self.score[seat] + self.pot[seat])
                return self.change(self.pot, seat, 0)

    def check(self, table):
        assert (table["score"], table["pot"]) == (self.score, self.pot)


class Ladders(Race):
    def turn(self, seat):
        self.tape.pick(seat, ["Take your turn"])
        self.roll(seat)
        self.move(seat, self.die)
        self.settle()

    def move(self, seat, steps):
        self.place[seat] = max(1, self.size - abs(self.size - self.place[seat] - steps))
        self.happens("land", seat, self.place[seat])

    def check(self, table):
        assert table["track"]["pawns"] == [[place] for place in self.place]


def win(game, seat, other):
    """`settle` carries it out, since all who are picked at one moment win together."""


def end_turn(game, seat, other):
    if game.in_turn:
        raise TurnEnds


def owe(turns, whose=lambda game, seat: seat):
    def action(game, seat, other):
        game.owed[whose(game, seat)] += turns

    return action


def reverse(game, seat, other):
    game.direction *= -1


def setting(counter, value, whose=lambda game, seat, other: seat):
    def action(game, seat, other):
        seat = whose(game, seat, other)
        getattr(game, counter)[seat] = value(game, getattr(game, counter)[seat])

    return action


def next_one(game, seat, other):
    return game.next(seat)


def equals(number):
    return lambda game, seat, detail: [None] * (detail == number)


def at_least(counter, number):
    return lambda game, seat, _: getattr(game, counter)[seat] >= number


def others_there(game, seat, space):
    return [other for other, place in enumerate(game.place) if place == space and other != seat]


def swap_scores(game, seat, other):
    after = game.next(seat)
    game.score[seat], game.score[after] = game.score[after], game.score[seat]


TRIGGERS = {
    "When you roll a 6": ("roll", equals(6)),
    "When a player rolls a two": ("roll", equals(2)),
    "At the end of each turn": ("turn end", None),
}
ACTIONS = {
    "take another turn": owe(1),
    "miss a turn": owe(-1),
    "the next player misses 2 turns": owe(-2, Race.next),
    "the next player takes an extra turn": owe(1, Race.next),
    "reverse the order of play": reverse,
    "end your turn": end_turn,
    "you win": win,
}
PIG_TRIGGERS = TRIGGERS | {
    "When your pot is at least 9": ("condition", at_least("pot", 9)),
    "When your score is at least 12": ("condition", at_least("score", 12)),
}
PIG_ACTIONS = ACTIONS | {
    "set your pot to 0": setting("pot", lambda game, now: 0),
    "add the die to your score": setting("score", lambda game, now: now + game.die),
    "add 5 to the next player's score": setting("score", lambda game, now: now + 5, next_one),
    "swap scores with the next player": swap_scores,
}
LADDERS_TRIGGERS = TRIGGERS | {
    "When your pawn lands on space 5": ("land", equals(5)),
    "When your pawn lands on space 13": ("land", equals(13)),
    "When your pawn lands on another player's pawn": ("land", others_there),
}
LADDERS_ACTIONS = ACTIONS | {
    "put your pawn on space 8": setting("place", lambda game, now: 8),
    "put the next player's pawn back 4 spaces": setting("place", lambda game, now: max(1, now - 4), next_one),
    "move your pawn forward 3 spaces, bouncing back from the end": lambda game, seat, _: game.move(seat, 3),
    "move your pawn back 2 spaces": lambda game, seat, _: game.move(seat, -2),
}


def pig_rules(target):
    return [("condition", at_least("score", target), win)]


def ladders_rules(size):
    return [
        ("land", equals(8), setting("place", lambda game, now: 13)),
        (
            "land",
            others_there,
            setting("place", lambda game, now: max(1, now - 3), lambda _, __, other: other),
        ),
        ("land", equals(size), win),
        ("roll", equals(6), owe(1)),
    ]


def recombined(name, triggers, actions, trigger, action):
    """The template with that rule and one picked by lot, and the two as the simulation has them."""
    dice = random.Random(trigger + action)
    others = sorted(set(actions) - {action, "you win"})
    pairs = [(trigger, action), (dice.choice(sorted(triggers)), dice.choice(others))]
    dice.shuffle(pairs)
    text = text_of(name) + "".join(f'House rule "Rule {n}":\n  {a}, {b}.\n' for n, (a, b) in enumerate(pairs))
    return text, [(*triggers[a], actions[b]) for a, b in pairs], dice


@pytest.mark.parametrize("players", [2, 4])
def test_the_texts_as_they_are(players):
    for seed in range(10):
        tape = Tape(template("pig"), seed, players=players, target=30, max_turns=CAP)
        tape.check(Pig(tape, players, 30, pig_rules(30)))
        tape = Tape(template("ladders"), seed, players=players, max_turns=CAP)
        tape.check(Ladders(tape, players, 30, ladders_rules(30)))


@pytest.mark.parametrize("action", PIG_ACTIONS)
@pytest.mark.parametrize("trigger", PIG_TRIGGERS)
def test_pig(trigger, action):
    text, rules, dice = recombined("pig", PIG_TRIGGERS, PIG_ACTIONS, trigger, action)
    game, players, target = rulebook_game(text), dice.randint(2, 5), dice.randint(20, 30)
    for seed in range(SEEDS):
        tape = Tape(game, seed, players=players, target=target, max_turns=CAP)
        tape.check(Pig(tape, players, target, pig_rules(target) + rules))


@pytest.mark.parametrize("action", LADDERS_ACTIONS)
@pytest.mark.parametrize("trigger", LADDERS_TRIGGERS)
def test_ladders(trigger, action):
    text, rules, dice = recombined("ladders", LADDERS_TRIGGERS, LADDERS_ACTIONS, trigger, action)
    players, size = dice.randint(2, 4), dice.randint(15, 25)
    game = rulebook_game(text.replace("30 spaces", f"{size} spaces"))
    for seed in range(SEEDS):
        tape = Tape(game, seed, players=players, max_turns=CAP)
        tape.check(Ladders(tape, players, size, ladders_rules(size) + rules))
