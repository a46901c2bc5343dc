"""Plays batches on any workers, in chunks.

Timing decides only the size of a chunk. Games are added up in fixed blocks, in order, so no result depends
on timing or on the number of workers.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Protocol, TypeAlias

import numpy as np

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments.metrics import Games
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.experiments.tally import Tally, add_games
from playtest_engine.experiments.walks import Walk
from playtest_engine.line_counts import LineCounts
from playtest_engine.rows import Rows

Tallies: TypeAlias = list[list[Tally]]
"""For each batch that has begun, a tally for each arm."""

BLOCK = 2048
CHUNK_SECONDS = 0.2
MAX_CHUNK_GAMES = 32_768
MAX_CHUNK_CELLS = 4_000_000
GROWTH = 16


class Workers(Protocol):
    @property
    def window(self) -> int:
        """How many calls to keep in flight."""

    def prepare(self, study: Study, /) -> object:
        """Return once the study's games are compiled."""

    def play(self, arms: Sequence[Arm], first: int, count: int) -> Future[tuple[list[Rows], float]]:
        """Have `jobs.play_chunk` run."""

    def walk(self, arm: Arm, first: int, count: int, most_moves: int) -> list[Walk]:
        """Have `jobs.walk_games` run, and wait for it."""


@dataclass(frozen=True)
class Progress:
    share: float
    games: int
    doing: str
    early: Callable[[], Exhibit | None] = lambda: None
    """The results so far. Any thread may call it."""
    plan: Sequence[Batch] = ()
    """The batches being played. A search plays several plans, one after another."""


class BatchRunner:
    """Plays a study's batches. `watch` hears of progress, and stops the run by raising."""

    def __init__(
        self, study: Study, workers: Workers, watch: Callable[[Progress], None] | None = None
    ) -> None:
        self.study, self.workers = study, workers
        self.watch = watch or (lambda progress: None)
        self.games = 0
        self.on_rows: Callable[[int, list[Rows]], None] = lambda batch, rows: None

    def play(
        self,
        batches: Sequence[Batch],
        early: Callable[[Tallies], Exhibit] | None = None,
        span: tuple[float, float] = (0, 1),
    ) -> Tallies:
        """`span` is the part of the whole run that these batches make up."""
        folds = [_Fold(self.study, batch) for batch in batches]
        whole = sum(fold.cost * fold.batch.games for fold in folds) or 1
        chunks, spent = self._chunks(folds), 0.0
        flying: deque[tuple[int, Future[tuple[list[Rows], float]]]] = deque()
        try:
            while True:
                while len(flying) < self.workers.window and (chunk := next(chunks, None)):
                    flying.append(chunk)
                if not flying:
                    return [fold.sums.all() for fold in folds]
                n, future = flying.popleft()
                rows, seconds = future.result()
                folds[n].add(rows, seconds)
                self.on_rows(n, rows)
                self.games += len(rows) * len(rows[0])
                spent += folds[n].cost * len(rows[0])
                share = min(1, span[0] + (span[1] - span[0]) * spent / whole)
                so_far = _early(early, [fold.sums for fold in folds[: n + 1]])
                self.watch(Progress(share, self.games, batches[n].purpose or "Playing", so_far, batches))
        finally:
            for _, future in flying:
                future.cancel()

    def _chunks(self, folds: Sequence["_Fold"]) -> Iterator[tuple[int, Future[tuple[list[Rows], float]]]]:
        for n, fold in enumerate(folds):
            if n and fold.cost == folds[n - 1].cost:
                fold.size = min(folds[n - 1].size, GROWTH**2)
            first = 0
            while first < fold.batch.games:
                count = min(fold.size, fold.batch.games - first)
                yield n, self.workers.play(fold.batch.arms, first, count)
                first += count


@dataclass(frozen=True)
class _Sums:
    """Whole blocks as tallies, and each arm's rows since the last of them."""

    batch: Batch
    tallies: list[Tally]
    rest: list[Rows]

    def plus(self, rows: list[Rows]) -> "_Sums":
        tallies = [
            replace(tally, lines=tally.lines.plus(each))
            for tally, each in zip(self.tallies, rows, strict=True)
        ]
        if self.rest:
            rows = [np.concatenate(pair) for pair in zip(self.rest, rows, strict=True)]
        count = len(rows[0])
        last = tallies[0].games + count == self.batch.games
        end = count if last else count - count % BLOCK
        for start in range(0, end, BLOCK):
            tallies = self._added(tallies, [each[start : start + BLOCK] for each in rows])
        return _Sums(self.batch, tallies, [each[end:].copy() for each in rows] if end < count else [])

    def all(self) -> list[Tally]:
        return self._added(self.tallies, self.rest) if self.rest else self.tallies

    def _added(self, tallies: list[Tally], rows: list[Rows]) -> list[Tally]:
        pairs = zip(rows, self.batch.arms, strict=True)
        return add_games(
            tallies, [Games(each, tallies[0].games, len(arm.bots), arm.rotate) for each, arm in pairs]
        )


class _Fold:
    def __init__(self, study: Study, batch: Batch) -> None:
        self.batch = batch
        self.cost = study.cost(*batch.arms)
        tallies = [
            replace(
                Tally.empty([*study.metrics(arm), *batch.more_metrics]),
                lines=LineCounts(study.game_of(arm).line_counters(arm.settings)),
            )
            for arm in batch.arms
        ]
        self.sums = _Sums(batch, tallies, [])
        # A declared cost may be far too low, so the first chunk is small whatever it says.
        self.size = max(1, min(GROWTH, int(CHUNK_SECONDS / 20 / max(self.cost, 1e-9))))

    def add(self, rows: list[Rows], seconds: float) -> None:
        self.sums = self.sums.plus(rows)
        for arm, tally in zip(self.batch.arms, self.sums.tallies, strict=True):
            tally.lines.require_ending(arm.settings)
        count = len(rows[0])
        most = min(MAX_CHUNK_GAMES // len(rows), MAX_CHUNK_CELLS // sum(each.shape[1] for each in rows))
        fitting = int(count * CHUNK_SECONDS / max(seconds, 1e-6))
        self.size = max(1, min(fitting, max(self.size, count * GROWTH), most))


def _early(draw: Callable[[Tallies], Exhibit] | None, sums: list[_Sums]) -> Callable[[], Exhibit | None]:
    return lambda: draw([each.all() for each in sums]) if draw else None
