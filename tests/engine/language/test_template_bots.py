"""`search` is worth playing against. The games are seeded, so the figures are the same on every machine."""

import numpy as np
import pytest

from tests.engine.language.templates import NAMES, simulated, template, won

ONLY_LUCK = ("blank", "ladders", "war")
GAMES = {
    "crazy-eights": 400,
    "five-in-hand": 20,
    "go-fish": 50,
    "kuhn-poker": 300,
    "pig": 100,
    "seven-up": 100,
}
OPTIONS = {
    "color-collector": {"players": 4, "colors": 6, "setup": "dealt", "max_offers": 0, "max_turns": 40},
    "crazy-eights": {"players": 2},
    "five-in-hand": {"players": 2, "max_turns": 100},
    "go-fish": {"players": 2},
    "seven-up": {"players": 2},
}


def shares(game, games, bot, **options):
    """Of each game: the share of the win that went to `bot`, less that of the average random rival."""
    seats = game.seats(game.settings(options=options))
    rows = simulated(game, games, (bot, *["random"] * (seats - 1)), rotate=True, **options)
    wins = np.array([won(rows, seat) for seat in range(seats)])
    wins = wins / np.maximum(wins.sum(axis=0), 1)
    own = wins[-np.arange(games) % seats, np.arange(games)]
    return own - (wins.sum(axis=0) - own) / (seats - 1)


@pytest.mark.parametrize("name", sorted(set(NAMES) - set(ONLY_LUCK)))
def test_search_beats_random(name):
    bot = f"search:budget={12 if name == 'go-fish' else 30}"
    lead = shares(template(name), GAMES.get(name, 40), bot, **OPTIONS.get(name, {}))
    assert lead.mean() > 2 * lead.std() / np.sqrt(len(lead))


def test_search_loses_under_two_games_of_tic_tac_toe_in_a_hundred():
    assert (shares(template("tic-tac-toe"), 500, "search") < 0).mean() < 0.02
