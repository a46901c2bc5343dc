"""Running sums from which every estimate follows, so that memory does not grow with the number of games."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from playtest_engine.errors import GameFault
from playtest_engine.experiments.estimates import (
    ALPHA,
    MIN_GAMES,
    Estimate,
    allowing_for_unseen,
    count_estimate,
    share_estimate,
    t_estimate,
    t_quantile,
)
from playtest_engine.experiments.histograms import ending
from playtest_engine.experiments.metrics import SEAT, Games, Metric, Numbers
from playtest_engine.figures import out_of
from playtest_engine.line_counts import LineCounts
from playtest_engine.rows import Column

SCORE_DIGITS = 4
MANY_GAMES = 10_000
"""From this many, a difference in length allows for unseen games as long as the longest seen, not the cap.

Rarer games move a mean very little, and allowing for them would hide a clear change to a short game.
"""


@dataclass(frozen=True)
class Spread:
    """How often each value came up, and the first game in which it did."""

    counts: Mapping[float, float] = field(default_factory=dict)
    first: Mapping[float, int] = field(default_factory=dict)

    def plus(self, values: Numbers, start: int) -> "Spread":
        counts, first = dict(self.counts), dict(self.first)
        found = (part.tolist() for part in np.unique(values, return_index=True, return_counts=True))
        for value, at, count in zip(*found, strict=True):
            if math.isfinite(value):
                kept = (
                    value if abs(value) < 10**6 and value.is_integer() else float(f"{value:.{SCORE_DIGITS}g}")
                )
                counts[kept] = counts.get(kept, 0) + count
                first.setdefault(kept, start + at)
        return Spread(counts, first)


@dataclass(frozen=True)
class Tally:
    """The games of one arm. It never changes, so another thread may read early results from it."""

    metrics: Sequence[Metric]
    games: int
    sums: Numbers
    """For each metric: its numerator, then its denominator."""
    products: Numbers
    """For each metric: the 2 × 2 sums of products of those two."""
    paired: Numbers
    """The same, against the first arm's values in the same games."""
    least: Numbers
    lengths: Spread = field(default_factory=Spread)
    scores: Spread = field(default_factory=Spread)
    examples: Mapping[str, int] = field(default_factory=dict)
    """For each metric, the first game that adds to it."""
    lines: LineCounts = field(default_factory=LineCounts)
    endings: Sequence[str] = ()
    """How each game ended, for as long as they are few."""

    @classmethod
    def empty(cls, metrics: Sequence[Metric]) -> "Tally":
        n = len(metrics)
        return cls(metrics, 0, np.zeros((n, 2)), np.zeros((n, 2, 2)), np.zeros((n, 2, 2)), np.zeros(n))

    @cached_property
    def places(self) -> dict[str, int]:
        return {metric.id: n for n, metric in enumerate(self.metrics)}

    def total(self, metric: str) -> float:
        return float(self.sums[self.places[metric], 0])

    def count_of(self, metric: str) -> str:
        """A share as `2 of 3`."""
        top, below = self.sums[self.places[metric]]
        return out_of(float(top), round(below))

    def lost_by_all(self) -> int:
        """How many games finished with no winner."""
        won = sum(self.total(metric) for metric in self.places if metric.startswith(SEAT))
        return round(self.games - self.total("unfinished") - won)

    def measured(self) -> list[Metric]:
        """The metrics that had something to count."""
        return [metric for metric, (_, below) in zip(self.metrics, self.sums, strict=True) if below > 0]

    def estimate(self, metric: str, alpha: float = ALPHA) -> Estimate | None:
        """None if the metric does not apply or had nothing to count."""
        n = self.places.get(metric)
        if n is None or self.sums[n, 1] <= 0:
            return None
        top, below = map(float, self.sums[n])
        mean, scatter, kind = top / below, self._scatter(n), self.metrics[n].kind
        # Games that count unequally are worth this many equal ones.
        equals = below**2 / float(self.products[n, 1, 1])
        if kind == "share" and self.least[n] >= 0 and mean <= 1:
            worth = equals if mean in (0, 1) else _effective_trials(mean, scatter, below, equals, alpha)
            return replace(share_estimate(mean * worth, worth, alpha), mean=mean)
        if kind == "count" and self.least[n] >= 0:
            return count_estimate(top, scatter, self.games, alpha)
        found = t_estimate(mean, math.sqrt(scatter * _unbiased(self.games)) / below, self.games, alpha)
        least, cap = self.metrics[n].least if self.least[n] >= 0 else -math.inf, self.metrics[n].cap
        if math.isfinite(cap):
            found = allowing_for_unseen(found, self.games, mean, max(cap - mean, 0), alpha)
        return found.within(least, cap)

    def difference(
        self, base: "Tally", metric: str, alpha: float = ALPHA, many: int = MANY_GAMES
    ) -> Estimate | None:
        """This arm minus the first, game by game, so that luck common to both cancels."""
        n, m = self.places.get(metric), base.places.get(metric)
        if n is None or m is None or self.sums[n, 1] <= 0 or base.sums[m, 1] <= 0:
            return None
        ours, theirs = self._weights(n), base._weights(m)
        below, base_below = float(self.sums[n, 1]), float(base.sums[m, 1])
        alone = self._scatter(n) / below**2 + base._scatter(m) / base_below**2
        variance = alone - 2 * float(ours @ self.paired[n] @ theirs) / (below * base_below)
        variance = variance if variance > alone * 1e-9 else 0.0
        if self.metrics[n].kind != "mean":
            # One unseen game each way keeps rare events honest (Bonett and Price's adjustment).
            variance += 2 / (below * base_below)
        error = math.sqrt(variance * _unbiased(self.games))
        after, before = -float(ours[1]), -float(theirs[1])
        found = t_estimate(after - before, error, self.games, alpha)
        if self.metrics[n].kind == "share" and 0 <= min(before, after) <= max(before, after) <= 1:
            return found.within(-1, 1)
        cap, base_cap = self.metrics[n].cap, base.metrics[m].cap
        if math.isinf(cap + base_cap):
            return found
        longest = math.inf if self.games < many else max([*self.lengths.counts, *base.lengths.counts])
        shorter, longer = max(min(base_cap, longest) - before, after), max(min(cap, longest) - after, before)
        return allowing_for_unseen(found, self.games, shorter, longer, alpha).within(-base_cap, cap)

    def equals(self, other: "Tally") -> bool:
        """Whether nothing that was measured differs, as when both arms played the very same games."""
        shared = [name for name in self.places if name in other.places]
        ours, theirs = ([tally.places[name] for name in shared] for tally in (self, other))
        return (
            self.lengths == other.lengths
            and np.array_equal(self.sums[ours], other.sums[theirs])
            and np.array_equal(self.products[ours], other.products[theirs])
        )

    def _weights(self, n: int) -> Numbers:
        """Turns a game's numerator and denominator into its deviation from the mean (the delta method)."""
        return np.array([1.0, -self.sums[n, 0] / self.sums[n, 1]])

    def _scatter(self, n: int) -> float:
        weights = self._weights(n)
        scatter = float(weights @ self.products[n] @ weights)
        return scatter if scatter > self.products[n, 0, 0] * 1e-12 else 0.0


def add_games(tallies: Sequence[Tally], blocks: Sequence[Games]) -> list[Tally]:
    """Each arm's tally after one more block of games, the same games for every arm."""
    base = _fractions(tallies[0], blocks[0])
    added = []
    for n, (tally, games) in enumerate(zip(tallies, blocks, strict=True)):
        values = _fractions(tally, games) if n else base
        sums, paired = values.sum(axis=2), tally.paired.copy()
        if not np.isfinite(sums).all():
            raise GameFault("The game counted something that is not a finite number.")
        for metric, place in tally.places.items():
            if n and metric in tallies[0].places:
                paired[place] += _products(values[place], base[tallies[0].places[metric]])
        examples = {
            metric: games.first + int((values[place, 0] > 0).argmax())
            for metric, place in tally.places.items()
            if metric not in tally.examples and sums[place, 0] > 0
        }
        scored = "score" in tally.places
        added.append(
            Tally(
                tally.metrics,
                tally.games + games.count,
                tally.sums + sums,
                tally.products + _products(values, values),
                paired,
                np.minimum(tally.least, values[:, 0].min(axis=1)),
                tally.lengths.plus(games.columns[Column.LENGTH], games.first),
                tally.scores.plus(games.columns[Column.SCORE], games.first) if scored else tally.scores,
                {**tally.examples, **examples},
                tally.lines,
                [*tally.endings, *_endings(games)] if tally.games + games.count < MIN_GAMES else (),
            )
        )
    return added


def _endings(games: Games) -> list[str]:
    each = zip(games.wins.T, games.columns[Column.FINISHED], games.ties, strict=True)
    return [ending(np.flatnonzero(wins).tolist(), over, tied, games.seats) for wins, over, tied in each]


def _fractions(tally: Tally, games: Games) -> Numbers:
    values = np.empty((len(tally.metrics), 2, games.count))
    for n, metric in enumerate(tally.metrics):
        values[n, 0], values[n, 1] = metric.read(games)
    return values


def _products(left: Numbers, right: Numbers) -> Numbers:
    return np.asarray(np.vecdot(left[..., :, None, :], right[..., None, :, :]))


def _effective_trials(share: float, scatter: float, below: float, equals: float, alpha: float) -> float:
    """How many yes-or-no trials would pin a share as closely (Korn and Graubard).

    For a share of games that is just their number; shared wins raise it, and moves within one game lower it.
    """
    binomial = share * (1 - share)
    trials = binomial * below * (below + 1) / (scatter + binomial)
    if math.isclose(scatter, binomial * below):
        return trials
    return trials / _unbiased(equals) * (t_quantile(math.inf, alpha) / t_quantile(equals, alpha)) ** 2


def _unbiased(games: float) -> float:
    return games / max(games - 1, 1)
