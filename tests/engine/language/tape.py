"""A recorded game of ours, for an independent simulation to follow: it gets our luck and our picks."""

import random
import re
from collections import deque

from playtest_engine.game import EVERYTHING
from tests.engine.language.templates import labels, table

CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")


class Over(Exception):
    """Ends a simulation, with the seats that won."""


class Endless(Exception):
    """Ends a simulation whose rules set each other off for ever."""


class Tape:
    def __init__(self, game, seed, **options):
        match, dice = game.start(game.settings(options=options), seed), random.Random(seed)
        self.decisions, self.rolls, self.cards = deque(), deque(), deque()
        while due := match.due():
            offered = labels(match, due[0])
            pick = dice.randrange(len(offered))
            self.decisions.append((due[0], offered, offered[pick]))
            match.play(due[0], [pick])
        for event in match.take_events():
            if EVERYTHING in event.viewers and event.kind == "roll":
                self.rolls.append(int(re.findall(r"\d+", event.text)[-1]))
            elif EVERYTHING in event.viewers and event.kind == "draw":
                self.cards.extend(CARD.findall(event.text))
        self.outcome, self.table, self.is_endless = match.outcome(), table(match), match.is_endless()

    def pick(self, seat, options):
        """What we picked, having offered the same seat just these options."""
        asked, offered, picked = self.decisions.popleft()
        assert (asked, sorted(offered)) == (seat, sorted(options))
        return picked

    def check(self, simulation):
        try:
            simulation.play()
            winners = None
        except Over as over:
            winners = tuple(sorted(over.args))
        except Endless:
            assert self.is_endless
            assert self.outcome.length == simulation.length
            return
        assert not self.is_endless
        assert (self.outcome.winners if self.outcome.finished else None) == winners
        assert self.outcome.length == simulation.length
        assert not (self.decisions or self.rolls or self.cards)
        simulation.check(self.table)
