"""Holds results against targets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from playtest_engine.errors import LabError
from playtest_engine.experiments.estimates import MIN_GAMES, Estimate
from playtest_engine.experiments.metrics import NEED_RIVALS, SEAT, Metric, all_metrics, not_applicable
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.targets import EVERY_SEAT, FILLER, Target
from playtest_engine.figures import figure
from playtest_engine.game import Game, Json
from playtest_engine.options import Settings, unknown

NOTHING_MEASURED = 10.0


@dataclass(frozen=True)
class TargetCheck:
    text: str
    value: str
    met: bool
    """The mean is within the target."""
    sure: bool
    """The whole 95% interval is on the same side as the mean."""
    miss: float
    """How far outside the mean is, relative to the size of the target."""
    estimate: Estimate | None = field(default=None, compare=False)
    percent: bool = False

    @property
    def verdict(self) -> str:
        return ("met" if self.met else "missed") + ("" if self.sure else ", narrowly")

    def json(self) -> Json:
        return {name: getattr(self, name) for name in ("text", "value", "met", "sure", "miss")}


def find_metric(
    game: Game, settings: Settings, name: str, bots: Sequence[str] = (), in_words: bool = False
) -> Metric:
    """The metric with this id or label. A refusal lists the ids, or `in_words` the labels."""
    metrics = all_metrics(game, settings, bots)
    for metric in metrics:
        if _simple(name) in (_simple(metric.id), _simple(metric.label)):
            reason = not_applicable(game, settings).get(metric.id)
            # A patch may give a game's own measure something to count.
            if reason and metric.id in ("score", *NEED_RIVALS):
                raise LabError(f"{metric.label} cannot be measured, because {reason}.")
            return metric
    names = target_names(game, settings) if in_words else [metric.id for metric in metrics]
    raise unknown(f"{game.about.title} has no metric", name.replace("_", " ") if in_words else name, names)


def target_names(game: Game, settings: Settings) -> list[str]:
    """What a target can be about: each label, or the id where a target could not hold the label."""
    unmeasured = not_applicable(game, settings)
    return [
        metric.id if re.search(r"[^\w -]|\b(no|not|and)\b", metric.label) else metric.label.lower()
        for metric in all_metrics(game, settings)
        if metric.id not in unmeasured
    ]


def known_targets(game: Game, settings: Settings, targets: Sequence[Target]) -> list[Target]:
    """The targets with their metrics' ids, or a refusal."""
    known = []
    for target in targets:
        name = f"{SEAT}1" if target.metric == EVERY_SEAT else target.metric
        metric = find_metric(game, settings, name, in_words=True)
        if metric.kind == "share" and max(target.low or 0, target.high or 0) > 1:
            raise LabError(f"{target.metric} is a share, so its target needs a percentage up to 100%.")
        known.append(
            target if target.metric == EVERY_SEAT else target.model_copy(update={"metric": metric.id})
        )
    return known


def check_tally(tally: Tally, targets: Sequence[Target]) -> list[TargetCheck]:
    return [_check(tally, target) for target in targets]


def _check(tally: Tally, target: Target) -> TargetCheck:
    seats = target.metric == EVERY_SEAT
    metrics = [m for m in tally.metrics if m.id == target.metric or (seats and m.id.startswith(SEAT))]
    found = [(metric, estimate) for metric in metrics if (estimate := tally.estimate(metric.id))]
    if not found:
        return TargetCheck(str(target), "nothing to count", False, True, NOTHING_MEASURED)
    low = -float("inf") if target.low is None else target.low
    high = float("inf") if target.high is None else target.high
    metric, worst = max(found, key=lambda pair: max(low - pair[1].mean, pair[1].mean - high))
    percent, outside = metric.kind == "share", max(low - worst.mean, worst.mean - high, 0)
    if outside:
        sure = worst.high < low or worst.low > high
    else:
        sure = all(low <= each.low and each.high <= high for _, each in found)
    shown = worst.text(percent) if tally.games >= MIN_GAMES else figure(worst.mean)
    size = max(abs(target.low or 0), abs(target.high or 0), 0.1 if percent else 1)
    return TargetCheck(
        f"{'Every seat’s wins' if seats else metric.label}: {target.bounds(percent)}",
        (f"{metric.label} " if seats else "")
        + (tally.count_of(metric.id) if percent and tally.games < MIN_GAMES else shown),
        not outside,
        sure,
        round(outside / size, 6),
        worst,
        percent,
    )


def _simple(name: str) -> str:
    """Without the small words that reading a target drops, so that a label can be typed as it is."""
    return "".join(word for word in re.split(r"[\W_]+", name.lower()) if word not in FILLER)
