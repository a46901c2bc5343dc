"""A comparison's answer to each question that a student might ask of it, as a sentence."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from playtest_engine.experiments.concerns import OWN, STANDARD, concern_named
from playtest_engine.experiments.differences import SMALL_SHARE, Difference
from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES, Estimate, share_estimate
from playtest_engine.experiments.forecasts import topic
from playtest_engine.experiments.metrics import BOT, GAP, SEAT, WAIT, Metric
from playtest_engine.experiments.tally import Tally
from playtest_engine.figures import figure, figures, out_of
from playtest_engine.wording import counted

Verdict = Literal["changed", "too-small", "cannot-tell", "identical", "constant"]

_CONCERNS = {each.metric: each.id for each in STANDARD.values() if each.metric}
_SENTENCES = {
    "length": "Games went from {0} to {1} {unit}s.",
    "score": "The score went from {0} to {1}.",
    "unfinished": "Unfinished games went from {0} to {1}.",
    "ties": "Ties went from {0} to {1} of games.",
    "choices": "Choices per move went from {0} to {1}.",
    "forced": "Moves with nothing to choose went from {0} to {1}.",
    "lead_changes": "Changes of the lead went from {0} to {1} per game.",
    "comebacks": "Comebacks went from {0} to {1} of games.",
    WAIT: "The wait between decisions went from {0} to {1} moves.",
    GAP: "Games with a gap in the rules went from {0} to {1}.",
}


class Answer(BaseModel):
    """Stored in a comparison's summary."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    id: str
    """A concern's, or else a metric's."""
    topic: str
    """Its name inside a sentence."""
    label: str
    """What `before` and `after` measure."""
    percent: bool
    before: Estimate
    after: Estimate
    difference: Estimate
    matters: float = Field(gt=0)
    verdict: Verdict
    """As `Difference.verdict`. `constant` is for a rate of none or all on both sides."""
    games: int
    sentence: str

    @property
    def weight(self) -> float:
        return abs(self.difference.mean) / self.matters


def metric_answers(
    base: Tally, patched: Tally, changes: Mapping[str, Difference], unit: str
) -> dict[str, Answer]:
    answers = (_metric_answer(base, patched, change, unit) for change in changes.values())
    return {answer.id: answer for answer in answers}


def _metric_answer(base: Tally, patched: Tally, change: Difference, unit: str) -> Answer:
    metric, percent = change.metric, change.metric.kind == "share"
    before, after = base.estimate(metric.id), patched.estimate(metric.id)
    assert before
    assert after
    name = OWN + metric.id if metric.own else _CONCERNS.get(metric.id, metric.id)
    is_concern = metric.own or metric.id in _CONCERNS
    words = figures([before.mean, after.mean], percent)
    sentence = _SENTENCES.get(metric.id) or _plain_sentence(metric)
    if percent and patched.games < MIN_GAMES:
        words = [tally.count_of(metric.id) for tally in (base, patched)]
        sentence = sentence.replace(" of games", "")
    elif words[0] == words[1]:
        sentence = sentence.replace("went from {0} to {1}", "stayed at {1}")
    return Answer(
        id=name,
        topic=topic(concern_named(name, metric.label)) if is_concern else metric.label.lower(),
        label=metric.label,
        percent=percent,
        before=_rounded(before),
        after=_rounded(after),
        difference=_rounded(change.difference),
        matters=float(f"{change.matters:.12g}"),
        verdict="constant"
        if change.constant and change.verdict == "cannot-tell" and change.games >= MIN_GAMES
        else change.verdict,
        games=patched.games,
        sentence=sentence.format(*words, unit=unit, label=metric.label),
    )


def _plain_sentence(metric: Metric) -> str:
    if metric.id.startswith((SEAT, BOT)) and not metric.own:
        return "{label} went from {0} to {1}" + " of games" * (metric.label != "Games won") + "."
    return "“{label}” went from {0} to {1}" + " per game" * (metric.kind == "count") + "."


def fairness_answer(
    wins: Sequence[Sequence[float]], fair: Sequence[Sequence[float]], games: int
) -> Answer | None:
    """The best seat's share of the games that had a winner. Each argument is by version, then by seat.

    Any seat may be the best, so every seat's interval is widened until they all hold together.
    """
    if min(map(len, wins)) < 2 or min(map(sum, wins)) <= 0:
        return None
    alpha = ALPHA / sum(map(len, wins))
    even = fair[0][0] if len({round(share, 9) for each in fair for share in each}) == 1 else 0
    found = []
    for won, shares in zip(wins, fair, strict=True):
        seats = [share_estimate(each, sum(won), alpha) for each in won]
        ends = (
            max(0, *(getattr(seat, end) - share for seat, share in zip(seats, shares, strict=True))) + even
            for end in ("mean", "low", "high")
        )
        found.append(Estimate(*ends))
    before, after = found
    old, new = figures([before.mean, after.mean], percent=True)
    moved = f"stayed at {new}" if old == new else f"went from {old} to {new}"
    if games < MIN_GAMES:
        old, new = (out_of(max(won), round(sum(won))) for won in wins)
        sentence = f"Of games with a winner, the best seat won {old} before, and {new} after."
    elif even:
        sentence = f"The best seat’s share of the wins {moved}, where {figure(even, True)} is fair."
    else:
        sentence = f"What the best seat wins above its fair share {moved} of games."
    difference = Estimate(after.mean - before.mean, after.low - before.high, after.high - before.low)
    label = "The best seat’s share of the wins" if even else "The best seat’s wins above a fair share"
    return derived_answer("fairness", label, (before, after, difference), SMALL_SHARE, games, sentence)


def derived_answer(
    concern: str,
    label: str,
    estimates: tuple[Estimate, Estimate, Estimate],
    matters: float,
    games: int,
    sentence: str,
    percent: bool = True,
) -> Answer:
    """For a figure that is no metric. `estimates` are before, after and their difference."""
    before, after, difference = map(_rounded, estimates)
    judged = Difference(Metric(concern, label, "", "mean", lambda games: (0, 1)), difference, matters, games)
    return Answer(
        id=concern,
        topic=topic(STANDARD[concern]),
        label=label,
        percent=percent,
        before=before,
        after=after,
        difference=difference,
        matters=matters,
        verdict=judged.verdict,
        games=games,
        sentence=sentence,
    )


def with_doubt(answer: Answer) -> str:
    """Its sentence, and what a reader must not make of it."""
    if answer.verdict == "cannot-tell":
        return f"{answer.sentence} {counted(answer.games, 'game')} cannot tell if that is a real change."
    is_slight = answer.verdict == "too-small" and "stayed at" not in answer.sentence
    return answer.sentence + " That is about the same." * is_slight


def _rounded(estimate: Estimate) -> Estimate:
    return Estimate(**estimate.json())
