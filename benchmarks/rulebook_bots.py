"""How often `sensible` and `search` win each template against random bots. The games are seeded."""

import argparse

import numpy as np
from scipy.stats import binomtest

from playtest_engine.game import Game
from playtest_engine.language.files import template_names, template_ref
from playtest_engine.language.game import RulebookGame
from playtest_engine.rows import Column

ONLY_LUCK = ("blank", "ladders", "war")
LONG_GAMES = {"color-collector": "quick", "go-fish": None}
"""With their presets. `search` is slow in these, so it plays a fifth as many games."""


def wins(game: Game, preset: str | None, bot: str, games: int, seed: int) -> str:
    """The share of games that `bot` won alone, among random bots, with the seats rotated."""
    settings = game.settings(preset)
    seats = game.seats(settings)
    lineup = [game.bot(bot), *[game.bot("random")] * (seats - 1)]
    winners = game.simulate(settings, lineup, seed, 0, games, True)[:, Column.WINNERS]
    won = int((winners == 1 << (-np.arange(games) % seats)).sum())
    low, high = binomtest(won, games).proportion_ci(method="wilson")
    return f"{won / games:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    skilled = [name for name in template_names() if name not in ONLY_LUCK]
    parser.add_argument("templates", nargs="*", default=skilled)
    parser.add_argument(
        "--games", type=int, default=100, help="for search; the others play five times as many"
    )
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print("| Template | Players | `random` | `sensible` | `search` |\n|---|---|---|---|---|")
    for name in given.templates:
        game, preset = RulebookGame(template_ref(name)), LONG_GAMES.get(name)
        games = given.games // 5 if name in LONG_GAMES else given.games
        counts = {"random": 5 * games, "sensible": 5 * games, "search": games}
        shares = " | ".join(wins(game, preset, bot, count, given.seed) for bot, count in counts.items())
        print(f"| `{name}` | {game.seats(game.settings(preset))} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
