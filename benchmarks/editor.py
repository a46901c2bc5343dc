"""Groups editing rulebooks on a real server: how soon the margin answers, and what that costs other tables.

    python benchmarks/editor.py --json

Ten tables of four play throughout. The run has four equal parts, and in the second and the fourth 15 groups
edit as well. In each group one student changes a number or adds a house rule every two to four seconds, and a
teammate has the same draft open. Both send what their browsers would, at the same moments. The goals are a
margin within one second, and moves that take at most twice as long as without the editing.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx2
from classroom import GAME, TABLE_SIZE, Student, count_lost, fill_class, milliseconds, serving
from classroom_clients import Pages, Seat, Tally, open_socket

from playtest_engine.catalog import find_game
from playtest_engine.game import Json
from playtest_engine.language.files import template_ref
from playtest_lab.classroom import journal, people
from playtest_lab.classroom.experiments.runs import interpreter
from playtest_lab.classroom.store import Store
from playtest_lab.web.site import COOKIE

TEMPLATES = ("seven-up", "crazy-eights", "pig", "go-fish", "five-in-hand")
SEND_AFTER, ASK_AFTER, CLOSER_AFTER = 0.12, 0.15, 1.2
"""The pauses of sync.js and margin.js, in seconds."""
READING = "page"
"""The operation that the editor asks for after every change."""


@dataclass
class Timings:
    margins: list[float] = field(default_factory=list)
    """From an edit to its margin, the browser's own pause included."""
    readings: list[float] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    games: list[int] = field(default_factory=list)


class Editor:
    """One student's tab."""

    def __init__(self, host: str, token: str, version_id: str, text: str, timings: Timings) -> None:
        self.host, self.token, self.text, self.timings = host, token, text, timings
        self.path = f"/lab/editor/drafts/{version_id}"
        self._client = httpx2.AsyncClient(cookies={COOKIE: token}, timeout=120, trust_env=False)
        self._edits = 0
        self._closer: asyncio.Task[None] | None = None

    async def post(self, part: str, **body: object) -> Json:
        answer = await self._client.post(f"http://{self.host}{self.path}/{part}", json=body)
        return dict(answer.raise_for_status().json())

    async def edit(self, after: str) -> None:
        before, self.text, began = self.text, after, time.perf_counter()
        self._edits += 1

        async def save() -> None:
            await asyncio.sleep(SEND_AFTER)
            await self.post("edit", saves=0, before=before, after=after, tab="writer", number=self._edits)
            self.timings.saves.append(time.perf_counter() - began)

        _, reading, (margin, games) = await asyncio.gather(save(), self.read(), self.check())
        self.timings.readings.append(reading - began)
        self.timings.margins.append(margin - began)
        self.timings.games.append(games)

    async def follow(self) -> None:
        async with await open_socket(self.host, f"{self.path}/socket", self.token) as socket:
            async for _ in socket:
                self.text = (await self.post("look", saves=0))["text"]
                await asyncio.gather(self.read(), self.check())

    async def read(self) -> float:
        await self.post("ask", operation=READING, text=self.text)
        return time.perf_counter()

    async def check(self) -> tuple[float, int]:
        self.stop_looking()
        await asyncio.sleep(ASK_AFTER)
        result = await self.post("check", text=self.text)
        if result["status"] != "played":
            raise RuntimeError(f"Bots did not play an edit: {result}")
        if result["could_look_closer"]:
            self._closer = asyncio.create_task(self._look_closer())
        return time.perf_counter(), result["games"]

    async def _look_closer(self) -> None:
        await asyncio.sleep(CLOSER_AFTER)
        await self.post("check", text=self.text, closer=True)

    def stop_looking(self) -> None:
        if self._closer:
            self._closer.cancel()


def next_text(text: str, group: int, chance: random.Random) -> str:
    """No two are alike, so that no run is reused."""
    text = re.sub(r'\nHouse rule "Edit.*', "", text, flags=re.DOTALL)
    return (
        f'{text}\nHouse rule "Edit {group} {chance.randrange(10**6)}":\n'
        f"  The game ends after {chance.randrange(100, 900)} rounds.\n"
    )


async def keep_editing(editor: Editor, group: int, until: float, chance: random.Random) -> None:
    await asyncio.sleep(chance.uniform(0, 3))
    while (began := time.perf_counter()) < until:
        await editor.edit(next_text(editor.text, group, chance))
        await asyncio.sleep(min(began + chance.uniform(2, 4), until) - time.perf_counter())
    editor.stop_looking()


async def hold_class(
    host: str, players: list[Student], groups: list[tuple[list[Student], str, str]], seconds: float
) -> tuple[Tally, Timings, list[tuple[float, float]]]:
    """Also gives the stretches of time in which groups were editing."""
    tally, timings, chance = Tally(), Timings(), random.Random(1)
    seats = [Seat(host, each.token, each.table_id, tally, random.Random(n)) for n, each in enumerate(players)]
    windows = [Pages(host, each.token, tally) for each in players]
    writers, teammates = (
        [Editor(host, members[n].token, version_id, text, timings) for members, version_id, text in groups]
        for n in (0, 1)
    )
    # Opening the editors starts the workers; a lesson pays that once.
    for editor in writers:
        await asyncio.gather(editor.read(), editor.check())
    for window, seat in zip(windows, seats, strict=True):
        await window.load("play", table=seat.table_id)
        await seat.connect()
    tasks = [asyncio.create_task(each.follow()) for each in teammates]
    await asyncio.sleep(5)
    tasks += [asyncio.create_task(seat.play(window)) for seat, window in zip(seats, windows, strict=True)]
    stretches = []
    for _ in range(2):
        await asyncio.sleep(seconds / 4)
        began = time.perf_counter()
        until = began + seconds / 4
        await asyncio.gather(*(keep_editing(each, n, until, chance) for n, each in enumerate(writers)))
        for each in teammates:
            each.stop_looking()
        stretches.append((began, time.perf_counter()))
    tally.closing = True
    deadline = time.monotonic() + 60
    while tally.under_way() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    clients: list[Seat | Pages] = [*seats, *windows]
    await asyncio.gather(*(client.close() for client in clients))
    return tally, timings, stretches


def measure(groups: int, tables: int, seconds: float) -> dict[str, Any]:
    for game in (find_game(GAME), interpreter()):
        game.prepare()
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(Path(folder))
        try:
            students, editing = fill_class(store, TABLE_SIZE * (tables + groups)), []
            for n in range(groups):
                members = students[TABLE_SIZE * (tables + n) :][:TABLE_SIZE]
                text = template_ref(TEMPLATES[n % len(TEMPLATES)]).source
                version = journal.start_game(store, people.arrive(store, members[0].token), text)
                editing.append((members, version.id, text))
            with serving(Path(folder)) as (_, host):
                players = students[: TABLE_SIZE * tables]
                tally, timings, stretches = asyncio.run(hold_class(host, players, editing, seconds))
            lost = count_lost(store, tally)
        finally:
            store.close()
    delays: dict[bool, list[float]] = {False: [], True: []}
    for move in tally.moves:
        during = any(began <= move.at < ended for began, ended in stretches)
        delays[during] += [delay for delay in tally.delays(move) if delay is not None]
    figures: dict[str, Any] = {}
    for name, share in (("median", 50), ("p95", 95)):
        quiet, busy = milliseconds(delays[False], share), milliseconds(delays[True], share)
        figures |= {
            f"margin_{name}_ms": milliseconds(timings.margins, share),
            f"reading_{name}_ms": milliseconds(timings.readings, share),
            f"save_{name}_ms": milliseconds(timings.saves, share),
            f"move_{name}_ms": quiet,
            f"move_{name}_editing_ms": busy,
            f"move_{name}_ratio": round(busy / quiet, 2) if busy and quiet else None,
        }
    counts = {"edits": len(timings.margins), "fewest_games": min(timings.games, default=0)}
    return {**figures, **counts, "moves": len(tally.moves), "lost": lost, "groups": groups, "tables": tables}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--groups", type=int, default=15)
    parser.add_argument("--tables", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=100)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    if min(given.groups, given.tables) < 1 or not 0 < given.seconds < 86_400:
        parser.error("it takes at least one group and one table, for a positive number of seconds")
    figures = measure(given.groups, given.tables, given.seconds)
    print(json.dumps(figures) if given.json else "\n".join(f"{k:26}{v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
