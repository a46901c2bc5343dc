"""The two bots that every game has."""

from playtest_engine.game import Bot
from playtest_engine.options import Option

WIN, LOSS = 6.0, -2.0
"""What the end of a game is worth to `search`, in points of standing."""


def common_bots(game_cost: float, playout_cost: float, budget: int) -> dict[str, Bot]:
    """Given the rough seconds for a random game, and for each unit of budget over a whole game."""
    playouts = Option("budget", "whole", budget, "Futures imagined for each decision.", 1, 5000)
    return {
        "random": Bot("random", "Picks any legal move, all equally likely.", cost=game_cost),
        "search": Bot(
            "search",
            "Guesses what it cannot see, plays each move on at random, and takes the one that fares best.",
            {"budget": playouts},
            playout_cost * budget,
        ),
    }
