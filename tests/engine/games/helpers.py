"""Set up positions and read results in the rules tests."""

import numpy as np

from playtest_engine.game import EVERYTHING
from playtest_engine.kit.cards import DECK, card_name
from playtest_engine.kit.piles import add, cards
from playtest_engine.rows import FIRST_COUNTER, Column

CARD = {card_name(card): card for card in range(DECK)}


def fill(pile, names):
    pile.size = 0
    for name in names.split():
        add(pile, CARD[name])


def names(pile):
    return {card_name(card) for card in cards(pile)}


def labels(match, seat):
    return {action.label for action in match.actions(seat)}


def do(match, seat, label):
    match.play(seat, [next(action.id for action in match.actions(seat) if action.label == label)])


def chosen(game, match, seat, bot):
    (move,) = match.bot_move(seat, game.bot(bot))
    return next(action.label for action in match.actions(seat) if action.id == move)


def log(match, viewer=EVERYTHING):
    return [event for event in match.take_events() if viewer in event.viewers]


class Played:
    """Simulated games."""

    def __init__(self, game, bots, games, preset=None, rotate=False, **options):
        settings = game.settings(preset, options)
        rows = game.simulate(settings, game.lineup(settings, bots.split()), 1, 0, games, rotate)
        self.rows, self.game = rows.astype(float), game
        self.length = self.rows[:, Column.LENGTH]
        self.unfinished = 1 - self.rows[:, Column.FINISHED].mean()
        won = (rows[:, Column.WINNERS].astype(int)[:, None] >> np.arange(game.seats(settings))) & 1
        self.ties = (won.sum(1) > 1).mean()
        self.shares = won / np.maximum(1, won.sum(1))[:, None]
        self.by_seat = self.shares.mean(0)

    def counter(self, name):
        return self.rows[:, FIRST_COUNTER + self.game.counter_names.index(name)].mean()
