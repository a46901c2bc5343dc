"""Shad's bots at each level: scores, calls, games a second, and the slowest hint. Times are CPU time."""

import argparse
import time

import numpy as np

from playtest_engine.catalog import find_game
from playtest_engine.game import Game
from playtest_engine.options import Settings
from playtest_engine.rows import FIRST_COUNTER, Column

TO_BEAT = dict(zip([f"level-{n}" for n in range(1, 6)], [1078, 560, 637, 660, 393], strict=True))
"""The median scores of a three-move beam search that uses rotations alone."""


def slowest_hint(game: Game, settings: Settings, seed: int) -> float:
    """Seconds, over one whole game played by hints."""
    match, bot, slowest = game.start(settings, seed), game.bot(game.about.best_bot), 0.0
    while match.due():
        began = time.process_time()
        move = match.bot_move(0, bot)
        slowest = max(slowest, time.process_time() - began)
        match.play(0, move)
    return slowest


def report(game: Game, level: str, bot: str, games: int, seed: int) -> None:
    settings = game.settings(level)
    began = time.process_time()
    rows = game.simulate(settings, game.lineup(settings, [bot]), seed, 0, games, False)
    speed = games / (time.process_time() - began)
    totals = dict(zip(game.counter_names, rows[:, FIRST_COUNTER:].sum(axis=0), strict=True))
    calls = [each for each in game.measures if each.group.startswith("Calls") and totals[each.count]]
    print(
        f"{bot} at {level}: median score {np.median(rows[:, Column.SCORE]):.0f} (to beat: {TO_BEAT[level]}) "
        f"in {np.median(rows[:, Column.LENGTH]):.0f} actions, "
        f"{rows[:, Column.FINISHED].mean():.1%} finished, {speed:.0f} games/s\n    calls: "
        + (", ".join(f"{each.label} {totals[each.count]:.0f}" for each in calls) or "none"),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["greedy", "planner"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    game = find_game("shad")
    hardest = game.settings("level-5")
    print(f"Slowest hint at level-5, uncompiled: {slowest_hint(game, hardest, given.seed):.3f} s", flush=True)
    game.prepare()
    print(f"Slowest hint at level-5, compiled: {slowest_hint(game, hardest, given.seed):.3f} s", flush=True)
    for bot in given.bots:
        for level in TO_BEAT:
            report(game, level, bot, given.games, given.seed)


if __name__ == "__main__":
    main()
