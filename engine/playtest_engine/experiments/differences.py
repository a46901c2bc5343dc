"""Judges differences: changed, too small to matter, or too early to tell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES, Estimate
from playtest_engine.experiments.metrics import Metric
from playtest_engine.experiments.tally import MANY_GAMES, Tally
from playtest_engine.game import Json

SMALL_SHARE = 0.03
SMALL_UNFINISHED = 0.01
SMALL_PART = 0.03
SMALL_COUNT = 0.02
VERDICTS = {"changed": "changed", "too-small": "too small to matter", "identical": "no game differed"}


@dataclass(frozen=True)
class Difference:
    metric: Metric
    difference: Estimate
    matters: float
    """The smallest difference worth a designer's attention."""
    games: int
    constant: Literal["never", "always"] | None = None
    """For a rate of 0% or 100% on both sides, where more games would show no difference either."""
    identical: bool = False
    """No game differed in anything that was measured. That says nothing of how much the change matters."""

    @property
    def verdict(self) -> Literal["changed", "too-small", "cannot-tell", "identical"]:
        if self.games < MIN_GAMES:
            return "cannot-tell"
        if self.identical:
            return "identical"
        if -self.matters < self.difference.low and self.difference.high < self.matters:
            return "too-small"
        return "changed" if self.difference.low > 0 or self.difference.high < 0 else "cannot-tell"

    @property
    def more_games(self) -> int:
        """About how many more would settle it one way or the other, if the difference stays as it looks."""
        if self.verdict != "cannot-tell" or self.constant:
            return 0
        ends = self.difference
        size, reach = abs(ends.mean), max(ends.high - ends.mean, ends.mean - ends.low)
        # The difference will move as games are added, so aim for a little more than just enough.
        more = max(self.games * ((1.2 * reach / max(size, self.matters - size)) ** 2 - 1), 20)
        step = 10 ** max(int(math.log10(more)) - 1, 1)
        return int(math.ceil(more / step) * step)

    @property
    def words(self) -> str:
        if self.constant:
            return "never seen in either" if self.constant == "never" else "always so in both"
        waiting = f"can’t tell yet: about {self.more_games:,} more games"
        return VERDICTS.get(self.verdict, waiting)

    @property
    def text(self) -> str:
        return self.difference.text(self.metric.kind == "share", signed=True)

    def json(self) -> Json:
        return {
            "label": self.metric.label,
            "percent": self.metric.kind == "share",
            **self.difference.json(),
            "verdict": self.verdict,
            "more_games": self.more_games,
        }


def changes_from(base: Tally, others: Sequence[Tally]) -> list[dict[str, Difference]]:
    """Each arm against the base. The intervals are widened (Bonferroni) to hold 95% all together."""
    known = {metric.id for metric in base.measured()}
    shared = [[metric for metric in other.measured() if metric.id in known] for other in others]
    alpha = ALPHA / max(sum(map(len, shared)), 1)
    return [
        {metric.id: found for metric in metrics if (found := change(base, other, metric.id, alpha))}
        for other, metrics in zip(others, shared, strict=True)
    ]


def change(
    base: Tally, other: Tally, metric_id: str, alpha: float, many: int = MANY_GAMES
) -> Difference | None:
    before, difference = base.estimate(metric_id), other.difference(base, metric_id, alpha, many)
    if not before or not difference:
        return None
    metric = base.metrics[base.places[metric_id]]
    if metric.kind == "share":
        matters = SMALL_UNFINISHED if metric_id == "unfinished" else SMALL_SHARE
    else:
        matters = max(SMALL_PART * abs(before.mean), SMALL_COUNT)
    found = Difference(metric, difference, matters, other.games, identical=other.equals(base))
    if metric.kind == "mean" or difference.mean:
        return found
    if before.mean == 0:
        return replace(found, constant="never")
    return replace(found, constant="always") if metric.kind == "share" and before.mean == 1 else found
