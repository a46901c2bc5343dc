"""A class at work on a real server: how soon a move is seen, how soon a page answers, and the memory used.

    python benchmarks/classroom.py --students 120 --seconds 20 --json
    python benchmarks/classroom.py --students 120 --soak

Students sit at tables of four. Each moves one to two seconds after it becomes their turn, asks for a
rematch when a game ends, and loads a page every 10 to 20 seconds. Five groups each run a comparison, read
it for 10 to 20 seconds, and run another. They speak the protocols of the board and of Streamlit, without a
browser. Joining the class, and compiling the game, happen before the clock starts. Afterwards one real
Chromium counts what a phone downloads.
"""

import argparse
import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from classroom_clients import Pages, Seat, Tally
from downloads import measure_visits
from sqlalchemy import func, select

from playtest_engine.catalog import find_game
from playtest_lab.classroom import journal, membership, people, tables, teaching
from playtest_lab.classroom.runner.pool import close_runner
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import Place, storage

GAME = "seven-up"
TABLE_SIZE = 4
COMPARING_GROUPS = 5
SOAK_SECONDS = 600
PAGES = ("home", "play", "journal", "tables")


@dataclass
class Student:
    token: str
    table_id: str
    patched_version: str | None = None
    """Set for the one member of a group who runs its comparisons."""


@dataclass
class Memory:
    megabytes: list[float] = field(default_factory=list)
    """Resident in the server and all its workers, once a second. Shared pages count in each."""
    largest: dict[int, float] = field(default_factory=dict)


def fill_class(store: Store, size: int, with_lab: bool = False) -> list[Student]:
    key = membership.new_instructor_key(store) or ""
    teacher = membership.use_instructor_key(store, people.Browser(), key, "Teacher", "a benchmark passphrase")
    course = people.create_class(store, teacher, "Benchmark")
    teacher = people.actor_by_id(store, teacher.person_id)
    if with_lab:
        teaching.assign(store, teacher, course.id, next(iter(teaching.shipped_labs().values())).id)
    students = []
    for number, first in enumerate(range(0, size, TABLE_SIZE)):
        browsers = [people.Browser() for _ in range(min(TABLE_SIZE, size - first))]
        for at, browser in enumerate(browsers):
            membership.join_class(store, browser, course.code, f"Student {first + at + 1}")
        ids = [people.arrive(store, browser.token).person_id for browser in browsers]
        membership.create_group(store, teacher, course.id, f"Group {number + 1}", ids)
        host, *others = (people.actor_by_id(store, each) for each in ids)
        version = journal.version_for(store, host, GAME)
        places = [Place("person"), *[Place("open")] * len(others), *[Place("bot")] * (TABLE_SIZE - len(ids))]
        table_id = tables.open_table(store, host, version.id, places)
        for other in others:
            tables.join_table(store, other, table_id)
        group = [Student(browser.token, table_id) for browser in browsers]
        if number < COMPARING_GROUPS:
            patch = journal.add_patch(store, host, version.id, {"hand_size": 5}, "Games end sooner.")
            group[0].patched_version = patch.version.id
        students += group
    close_runner()
    return students


@contextmanager
def serving(folder: Path) -> Iterator[tuple[psutil.Process, str]]:
    with socket.socket() as trial:
        trial.bind(("127.0.0.1", 0))
        port = trial.getsockname()[1]
    command = [sys.executable, "-m", "playtest_lab", "serve", "--no-browser", "--port", str(port)]
    env = {name: value for name, value in os.environ.items() if name != "PLAYTEST_LAB_DATABASE"}
    process = subprocess.Popen([*command, "--data", str(folder)], stdout=subprocess.DEVNULL, env=env)
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        else:
            raise SystemExit("The server did not start.")
        yield psutil.Process(process.pid), f"127.0.0.1:{port}"
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()
        process.wait()


async def browse(pages: Pages, seat: Seat, chance: random.Random) -> None:
    await asyncio.sleep(chance.uniform(0, 15))
    while True:
        page = chance.choice(PAGES)
        await pages.load(page, **({"table": seat.table_id} if page == "play" else {}))
        await asyncio.sleep(chance.uniform(10, 20))


async def compare(pages: Pages, version_id: str, chance: random.Random) -> None:
    await asyncio.sleep(chance.uniform(0, 5))
    while True:
        await run_comparison(pages, version_id, chance)
        await asyncio.sleep(chance.uniform(10, 20))


async def run_comparison(pages: Pages, version_id: str, chance: random.Random) -> None:
    """Press Compare with a new seed, since an identical run would be reused, and wait for the charts."""
    await pages.load("experiments", version=version_id, tool="compare")
    await pages.press("run-experiment", {"-seed": chance.randrange(2**31)})
    while "progress" in pages.kinds:
        await asyncio.sleep(1)
        await pages.rerun()


async def watch_memory(server: psutil.Process, memory: Memory) -> None:
    def sample() -> dict[int, float]:
        found = {}
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                found[process.pid] = process.memory_info().rss / 1e6
        return found

    while True:
        now = await asyncio.to_thread(sample)
        if sum(now.values()) > sum(memory.largest.values()):
            memory.largest = now
        memory.megabytes.append(sum(now.values()))
        await asyncio.sleep(1)


def stolen_seconds() -> float:
    """CPU time that a virtual machine's host has given to others. Only Linux counts it."""
    return float(getattr(psutil.cpu_times(), "steal", 0))


async def hold_class(
    server: psutil.Process, host: str, students: list[Student], seconds: float
) -> tuple[Tally, Memory]:
    tally, memory, chance = Tally(), Memory(), random.Random(1)
    seats = [
        Seat(host, each.token, each.table_id, tally, random.Random(at)) for at, each in enumerate(students)
    ]
    windows = [Pages(host, each.token, tally) for each in students]
    benches = [(Pages(host, s.token, tally), s.patched_version) for s in students if s.patched_version]
    watching = asyncio.create_task(watch_memory(server, memory))
    # The first visit to a page imports its libraries; a lesson pays that once.
    for page in PAGES:
        await windows[0].load(page)
    await run_comparison(*benches[0], chance)
    for window, seat in zip(windows, seats, strict=True):
        await window.load("play", table=seat.table_id)
        await seat.connect()
    tally.page_seconds.clear()
    tally.server_cpu = -sum(server.cpu_times()[:2])
    tally.stolen_cpu = -stolen_seconds()
    work = [
        *(seat.play(window) for seat, window in zip(seats, windows, strict=True)),
        *(browse(window, seat, chance) for window, seat in zip(windows, seats, strict=True)),
        *(compare(*bench, chance) for bench in benches),
    ]
    tasks = [asyncio.create_task(each) for each in work]
    done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in done:
        task.result()
    # Whatever is under way is waited for, so that a slow answer counts as slow and not as nothing.
    tally.closing = True
    deadline = time.monotonic() + 60
    while tally.under_way() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    tally.server_cpu += sum(server.cpu_times()[:2])
    tally.stolen_cpu += stolen_seconds()
    for task in [*tasks, watching]:
        task.cancel()
    clients: list[Seat | Pages] = [*seats, *windows, *(pages for pages, _ in benches)]
    await asyncio.gather(*(client.close() for client in clients))
    return tally, memory


def count_lost(store: Store, tally: Tally) -> int:
    """Moves that were never answered, never reached another player, or are not stored as they were sent."""
    with store.reading() as db:
        stored = {
            table: storage.moves_in(storage.read_steps(db, table)) for table in {m.table for m in tally.moves}
        }
    return sum(
        move.n is None
        or stored[move.table][move.n - 1 : move.n] != [(move.seat, move.move)]
        or None in tally.delays(move)
        for move in tally.moves
    )


def measure(students: int, seconds: float, with_lab: bool = False) -> dict[str, Any]:
    find_game(GAME).prepare()
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(Path(folder))
        try:
            enrolled = fill_class(store, students, with_lab)
            with serving(Path(folder)) as (server, host):
                tally, memory = asyncio.run(hold_class(server, host, enrolled, seconds))
                visits = measure_visits(f"http://{host}")
            lost = count_lost(store, tally)
            with store.reading() as db:
                compared = db.scalar(select(func.count()).where(Experiment.status == "done")) or 0
        finally:
            store.close()
    delays = [delay for move in tally.moves for delay in tally.delays(move) if delay is not None]
    during = memory.megabytes[-max(1, int(seconds)) :]
    return {
        "move_p95_ms": milliseconds(delays, 95),
        "page_p95_ms": milliseconds(tally.page_seconds, 95),
        "moves": len(tally.moves),
        "lost": lost,
        "peak_mb": round(max(memory.megabytes)),
        **visits,
        "move_median_ms": milliseconds(delays, 50),
        "page_median_ms": milliseconds(tally.page_seconds, 50),
        "pages": len(tally.page_seconds),
        "comparisons": compared - 1,
        "server_cpu_seconds": round(tally.server_cpu, 1),
        "stolen_cpu_seconds": round(tally.stolen_cpu, 1),
        "process_mb": [round(each) for each in memory.largest.values()],
        "mb_by_minute": [round(max(during[at : at + 60])) for at in range(0, len(during), 60)],
        "students": students,
        "seconds": seconds,
    }


def milliseconds(seconds: list[float], percentile: int) -> float | None:
    return round(1000 * float(np.percentile(seconds, percentile)), 1) if seconds else None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--seconds", type=float)
    parser.add_argument(
        "--soak", action="store_true", help="run ten minutes, to see whether memory levels off"
    )
    parser.add_argument("--lab", action="store_true", help="assign a lab, so that pages show its progress")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    seconds = given.seconds if given.seconds is not None else SOAK_SECONDS if given.soak else 20
    if given.students < 2 or not 0 < seconds < 86_400:
        parser.error("it takes at least two students, for a positive number of seconds")
    figures = measure(given.students, seconds, given.lab)
    print(json.dumps(figures) if given.json else "\n".join(f"{k:20}{v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
