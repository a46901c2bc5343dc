"""Estimates with intervals. SciPy is imported late, since workers and most commands never need it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

ALPHA = 0.05
MIN_GAMES = 20
"""With fewer, a result says that they are too few, and a comparison gives no verdict."""


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float

    def within(self, least: float, most: float = math.inf) -> "Estimate":
        """Without the part of the interval that is impossible."""
        return Estimate(self.mean, max(self.low, min(least, self.mean)), min(self.high, max(most, self.mean)))

    def json(self) -> dict[str, float]:
        # Twelve digits hide the last-bit differences between one machine's sums and another's.
        return {name: float(f"{value:.12g}") + 0.0 for name, value in vars(self).items()}

    def text(self, percent: bool = False, signed: bool = False) -> str:
        """`12.3 (12.1 to 12.5)`, with as many decimals as the interval's width deserves."""
        mean, low, high = self.parts(percent, signed)
        return mean if low == high else f"{mean} ({low} to {high})"

    def parts(self, percent: bool = False, signed: bool = False) -> list[str]:
        scale = 100 if percent else 1
        width = (self.high - self.low) * scale
        decimals = (
            min(3, max(int(percent or abs(self.mean) < 100), math.ceil(-math.log10(width / 3))))
            if width > 1e-9
            else 1
        )
        suffix = ("" if signed else "%") if percent else ""
        numbers = [round(value * scale, decimals) + 0.0 for value in (self.mean, self.low, self.high)]
        parts = [f"{number:{'+' if signed and number else ''},.{decimals}f}{suffix}" for number in numbers]
        if percent and signed:
            parts[0] += " points"
        return [part.replace("-", "−") for part in parts]


def mean_estimate(values: Iterable[float]) -> Estimate:
    """Student's t interval, cut at zero unless a value is negative. One value gives no width."""
    data = np.fromiter(values, float)
    if not len(data):
        raise ValueError("A mean needs at least one value.")
    error = float(data.std(ddof=1)) / math.sqrt(len(data)) if len(data) > 1 else 0.0
    return t_estimate(float(data.mean()), error, len(data)).within(0 if data.min() >= 0 else -math.inf)


def t_estimate(mean: float, error: float, games: float, alpha: float = ALPHA) -> Estimate:
    reach = t_quantile(games, alpha) * error
    return Estimate(mean, mean - reach, mean + reach)


def allowing_for_unseen(seen: Estimate, games: int, below: float, above: float, alpha: float) -> Estimate:
    """Widen an interval for games of a kind that the run has not met, up to `below` or `above` its mean.

    Student's t knows only the games seen, so it is far too narrow when rare long games carry the mean. The
    share of unseen games is Beta(1, games), and its uncertainty adds to the interval's as variances do.
    """
    usual, most = 1 / (games + 1), 1 - (alpha / 2) ** (1 / games)

    def reach(known: float, gap: float) -> float:
        return usual * gap + math.hypot(known, (most - usual) * gap)

    mean = seen.mean
    return Estimate(mean, mean - reach(mean - seen.low, below), mean + reach(seen.high - mean, above))


def t_quantile(games: float, alpha: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(max(games - 1, 1), 1 - alpha / 2))


def share_estimate(hits: float, n: float, alpha: float = ALPHA) -> Estimate:
    """The Clopper-Pearson interval, which keeps its coverage for rare events. Hits may be fractional."""
    from scipy.special import betaincinv

    if n <= 0:
        return Estimate(0.0, 0.0, 1.0)
    low = float(betaincinv(hits, n - hits + 1, alpha / 2)) if hits > 0 else 0.0
    high = float(betaincinv(hits + 1, n - hits, 1 - alpha / 2)) if hits < n else 1.0
    return Estimate(hits / n, low, high)


def count_estimate(total: float, scatter: float, games: int, alpha: float = ALPHA) -> Estimate:
    """A gamma interval for a count per game, whose squared deviations sum to `scatter`.

    It is the exact Poisson interval for a rare event, where Student's would be far too narrow.
    """
    from scipy.special import gammaincinv

    if total == 0:
        return Estimate(0.0, 0.0, -math.log(alpha / 2) / games)
    mean = total / games
    if scatter == 0:
        return Estimate(mean, mean, mean)
    few_games = (t_quantile(games, alpha) / t_quantile(math.inf, alpha)) ** 2 * games / (games - 1)
    clump = scatter * few_games / total
    events = total / clump
    low, high = gammaincinv(events, alpha / 2), gammaincinv(events + 1, 1 - alpha / 2)
    return Estimate(mean, float(low) * clump / games, float(high) * clump / games)
