"""Stops a run that would pass the time limit in its first seconds, instead of when the time is up.

A bot's declared cost knows nothing of the options or of this computer, so the estimate is from timed games.
"""

import random
from collections.abc import Sequence

from playtest_engine.errors import LabError
from playtest_engine.experiments import jobs
from playtest_engine.experiments.study import Batch, Study
from playtest_lab.classroom.experiments.pool import MAX_RUN_SECONDS, Lane

SAMPLE_AFTER_SECONDS = 1.0
"""Most runs end sooner, and need no estimate."""
SAMPLE_SECONDS = 0.5
MAX_SAMPLED_BATCHES = 20


class TimeEstimate:
    def __init__(self, study: Study, lane: Lane) -> None:
        self._study, self._lane = study, lane
        self._plan: Sequence[Batch] = ()
        self._used_before, self._sampled = 0.0, False

    def check(self, plan: Sequence[Batch]) -> None:
        """Call it after each chunk of `plan`. It times each plan once at most."""
        if plan is not self._plan:
            self._plan, self._used_before, self._sampled = plan, self._lane.seconds, False
        if not self._sampled and self._lane.seconds - self._used_before >= SAMPLE_AFTER_SECONDS:
            self._sampled = True
            seconds = self._used_before + self._seconds_for(plan)
            if seconds > MAX_RUN_SECONDS:
                raise too_long(f"about {seconds / 60:,.0f} minutes")

    def _seconds_for(self, plan: Sequence[Batch]) -> float:
        # From all over the plan, since the first points of a sweep may be its quickest or its slowest.
        sample = random.Random(0).sample(plan, min(len(plan), MAX_SAMPLED_BATCHES))
        each = SAMPLE_SECONDS / len(sample)
        timed = sum(b.games * self._lane.call(jobs.seconds_per_game, b.arms, b.games, each) for b in sample)
        return timed * self._declared(plan) / self._declared(sample)

    def _declared(self, batches: Sequence[Batch]) -> float:
        return sum(batch.games * self._study.cost(*batch.arms) for batch in batches) or 1


def too_long(how_long: str) -> LabError:
    return LabError(
        f"That run would take {how_long}, and the limit here is {MAX_RUN_SECONDS // 60} minutes; "
        "use fewer games or faster bots."
    )
