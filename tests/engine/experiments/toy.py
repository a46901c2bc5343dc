"""A game whose true figures are known, made of random numbers alone."""

import numpy as np

from playtest_engine.experiments import Variant, make_request, run_request
from playtest_engine.game import About, Bot, Game, Measure
from playtest_engine.options import Option, Options, option
from playtest_engine.rows import FIRST_COUNTER, Column, blank_rows, lineup_place

STRENGTH = {"random": 1, "search": 3, "plain": 1, "bully": 12}


class Rules(Options):
    players = option(4, 1, 6)
    pace = option(10, 1, 40)
    extra = option(0, 0, 30)
    edge = option(1.0, 1.0, 9.0)
    stall = option(0.0, 0.0, 1.0)
    tie = option(0.1, 0.0, 1.0)
    rare = option(0.5, 0.0, 1.0)
    forced = option(0.25, 0.0, 1.0)
    skill = option(True)
    colour = option("red", choices=["red", "blue"])

    def conflict(self):
        return "pace and extra add up to more than 50." if self.pace + self.extra > 50 else None


class Toy(Game):
    """Length is geometric with mean pace + extra. Seat 1's odds are `edge` times another's."""

    about = About(id="toy", title="Toy", goal="", unit="round", keeps_score=True)
    rules_type = Rules
    rulebook_template = ""
    counter_names = ("omens",)
    measures = (Measure("omens", "Omens", "Omens per game.", "omens", rule=True),)

    def __init__(self, strength=STRENGTH):
        budget = {"budget": Option("budget", "whole", 16, "", 1, 100)}
        self.strength = strength
        self.bots = {name: Bot(name, "", budget if name == "search" else {}) for name in strength}

    def simulate(self, settings, bots, seed, first, count, rotate):
        r = Rules.of(settings)
        chance = np.random.Generator(np.random.Philox(seed).advance(2 * first)).random((count, 8)).T
        rows, index = blank_rows(count, 1), np.arange(first, first + count)
        power = (
            np.array([self.strength[b.name] ** (b.values.get("budget", 16) / 16) ** 0.5 for b in bots])
            ** r.skill
        )
        seated = [lineup_place(seat, r.players, index, rotate) + 0 * index for seat in range(r.players)]
        odds = power[np.array(seated)].astype(float)
        odds[0] *= r.edge
        winner = (odds.cumsum(axis=0) / odds.sum(axis=0) < chance[0]).sum(axis=0)
        length = 2 + np.floor(np.log1p(-chance[1]) / np.log(1 - 1 / max(r.pace + r.extra - 1, 1.0001)))
        length -= r.pace == 1
        finished = chance[2] >= r.stall
        rows[:, Column.LENGTH], rows[:, Column.FINISHED] = length, finished
        partner = np.where(chance[3] < r.tie, (winner + 1) % r.players, winner)
        rows[:, Column.WINNERS] = (1 << winner | 1 << partner) * finished
        rows[:, Column.SCORE] = 100 * chance[4] - 20
        rows[:, Column.MOVES], rows[:, Column.CHOICES] = length, 3 * length
        # A whole game's moves are forced or free together, which a naive interval would miss.
        rows[:, Column.FORCED] = length * (chance[5] < r.forced)
        rows[:, Column.HALF_TIME_LEADER] = np.where(chance[6] < 0.5, 0, -1)
        rows[:, FIRST_COUNTER] = chance[7] < r.rare
        return rows

    def start(self, *arguments):
        raise NotImplementedError

    trace = start


TOY = Toy()


def run(kind, *versions, game=TOY, **fields):
    variants = [Variant(f"v{n}", each) for n, each in enumerate(versions or [{}], 1)]
    return run_request(make_request(kind=kind, game="toy", variants=variants, **fields), game)
