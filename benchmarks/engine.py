"""Random play on one core: the engine, two OpenSpiel games, and a fused C loop as the limit.

Needs `pip install open_spiel` and a C compiler. Speeds are medians, in CPU time.
"""

import argparse
import importlib
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pyspiel

from playtest_engine.catalog import find_game
from playtest_engine.rows import Column

RIVALS = Path(__file__).parent / "rivals"


class Lap(NamedTuple):
    games: float
    decisions: float
    rounds: float
    seconds: float


def engine() -> Lap:
    game = find_game("seven-up")
    game.prepare()
    settings = game.settings()
    began = time.process_time()
    rows = game.simulate(settings, game.lineup(settings, ["random"]), 1, 0, 100_000, False)
    seconds = time.process_time() - began
    totals = rows.sum(axis=0, dtype=float)
    return Lap(len(rows), totals[Column.MOVES], totals[Column.LENGTH], seconds)


def openspiel_python() -> Lap:
    game, dice = importlib.import_module("rivals.openspiel_seven_up").SevenUp(), random.Random(1)
    games, decisions, rounds, began = 1000, 0, 0, time.process_time()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Every outcome is equally likely, so the slower weighted draw is spared.
                state.apply_action(dice.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(dice.choice(state.legal_actions()))
                decisions += 1
        rounds += state.rounds
    return Lap(games, decisions, rounds, time.process_time() - began)


def openspiel_cpp() -> Lap:
    """Whole games run inside C++. Their decisions are counted on a sample, outside the timing."""
    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    games, sample, decisions, began = 10_000, 1000, 0, time.process_time()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    seconds = time.process_time() - began
    for seed in range(sample):
        pyspiel.evaluate_bots(state := game.new_initial_state(), bots, seed)
        decisions += sum(step.player >= 0 for step in state.full_history())
    return Lap(games, decisions * games / sample, 0, seconds)


def c_loop() -> Lap:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "seven_up"
        subprocess.run(["cc", "-O2", "-o", program, RIVALS / "seven_up.c"], check=True)
        printed = subprocess.run([program, "500000"], check=True, capture_output=True, text=True).stdout
    return Lap(*map(float, printed.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=5)
    runners: list[Callable[[], Lap]] = [engine, openspiel_python, openspiel_cpp, c_loop]
    laps = [[runner() for runner in runners] for _ in range(parser.parse_args().laps)]
    speeds = {
        runner.__name__: {
            "games_per_second": round(statistics.median(lap.games / lap.seconds for lap in own)),
            "decisions_per_second": round(statistics.median(lap.decisions / lap.seconds for lap in own)),
            "mean_rounds": round(own[0].rounds / own[0].games, 2) or None,
        }
        for runner, own in zip(runners, zip(*laps, strict=True), strict=True)
    }

    def ratio(rival: str, unit: str) -> float:
        return round((speeds["engine"][unit] or 0) / (speeds[rival][unit] or 1), 3)

    ratios = {
        "times_openspiel_python": ratio("openspiel_python", "games_per_second"),
        "times_openspiel_cpp_decisions": ratio("openspiel_cpp", "decisions_per_second"),
        "share_of_c_loop": ratio("c_loop", "games_per_second"),
    }
    print(json.dumps(speeds | ratios, indent=2))


if __name__ == "__main__":
    main()
