"""The shipped templates, and ways to look at their games."""

from functools import cache
from pathlib import Path

import numpy as np

from playtest_engine.game import EVERYTHING
from playtest_engine.language.files import template_names, template_ref
from playtest_engine.language.game import rulebook_game
from playtest_engine.rows import FIRST_COUNTER, Column

NAMES = template_names()
SEVEN_UP_WITH_HOUSE_RULES = Path(__file__).with_name("seven-up.rules").read_text(encoding="utf-8")


def text_of(name):
    return template_ref(name).source


@cache
def template(name):
    return rulebook_game(text_of(name), name)


def simulated(game, games, bots=("random",), preset=None, rotate=False, **options):
    """`bots` are repeated round the table."""
    settings = game.settings(preset, options)
    lineup = [game.bot(bots[seat % len(bots)]) for seat in range(game.seats(settings))]
    return game.simulate(settings, lineup, 1, 0, games, rotate).astype(np.float64)


def won(rows, seat):
    return rows[:, Column.WINNERS].astype(int) >> seat & 1


def counted(game, rows, name):
    return rows[:, FIRST_COUNTER + game.counter_names.index(name)]


def labels(match, seat):
    return [action.label for action in match.actions(seat)]


def play(match, seat, label):
    match.play(seat, [labels(match, seat).index(label)])


def table(match):
    """All that is on the table, hidden or not, with cards by name and a list for what each seat has."""
    return _plain(match.view(EVERYTHING))


def _plain(shown):
    if isinstance(shown, list):
        return [_plain(each) for each in shown]
    if not isinstance(shown, dict):
        return shown
    for tag in ("$seats", "$card", "$die"):
        if tag in shown:
            return _plain(shown[tag])
    return {name: _plain(each) for name, each in shown.items()}
