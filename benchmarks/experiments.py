"""How experiments scale: time against games, two workers against one, memory, and a comparison's delay.

    python benchmarks/experiments.py [--games N]

Run it on an idle machine with at least two cores. It exits with status 1 if a goal is missed.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import psutil

import playtest_lab as lab
from playtest_engine.experiments import Variant, make_request
from playtest_lab.classroom import experiments
from playtest_lab.classroom.store import Store

GAME = "seven-up"
REPEATS = 3


def best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def simulating(games: int, workers: int) -> float:
    return best_seconds(lambda: lab.simulate(GAME, games=games, workers=workers, progress=False))


def peak_megabytes(games: int) -> float:
    """The whole command, from start to JSON, sampled every 5 ms."""
    command = [sys.executable, "-m", "playtest_lab", "simulate", GAME, "--games", str(games), "--json"]
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        try:
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        except psutil.NoSuchProcess:
            break
        time.sleep(0.005)
    if process.wait():
        raise SystemExit("The command failed.")
    return peak / 1e6


def queued_comparisons(store: Store, groups: int, first_seed: int) -> float:
    """Seconds until the last of several groups has its 10,000-game charts from the server's workers."""
    variants = [Variant("before"), Variant("after", {"hand_size": 5})]

    def compare(seed: int) -> None:
        request = make_request(kind="compare", game=GAME, variants=variants, seed=seed, explain=False)
        experiments.run_shared(store, f"group {seed}", request)

    threads = [threading.Thread(target=compare, args=(first_seed + n,)) for n in range(groups)]
    started = time.perf_counter()
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    games = parser.parse_args().games
    print(
        f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}; "
        f"{GAME}, random bots"
    )
    lab.simulate(GAME, games=100, progress=False)
    quarter, one, two = simulating(games // 4, 1), simulating(games, 1), simulating(games, 2)
    memory = peak_megabytes(games)
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(Path(folder))
        queued_comparisons(store, 2, 0)
        alone, crowd = queued_comparisons(store, 1, 10), queued_comparisons(store, 10, 20)
        experiments.shut_down()
        store.close()
    lines = [
        (f"One worker, every metric: {games / one:,.0f} games a second", "100,000", games / one >= 100_000),
        (f"Four times the games take {one / quarter:.2f} times as long", "at most 4.6", one / quarter <= 4.6),
        (f"Two workers are {one / two:.2f} times as fast as one", "1.6", one / two >= 1.6),
        (f"A summary of {games:,} games peaks at {memory:.0f} MB", "under 500", memory < 500),
        (f"A queued comparison of 10,000 games a side takes {alone:.2f} s", "under 1", alone < 1),
    ]
    for figure, goal, met in lines:
        print(f"{figure} (goal {goal}: {'met' if met else 'MISSED'})")
    print(f"Ten groups comparing at once all finish in {crowd:.2f} s")
    sys.exit(0 if all(met for _, _, met in lines) else 1)


if __name__ == "__main__":
    main()
