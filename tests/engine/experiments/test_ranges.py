"""Ranges stay within what is possible, and hold when rare long games carry the mean.

`python -m tests.engine.experiments.test_ranges` prints the coverage that docs/metrics.md gives.
"""

from dataclasses import replace

import numpy as np
import pytest

import playtest_lab as lab
from playtest_engine.experiments import Variant, make_request, mean_estimate
from playtest_engine.experiments.batch_runner import BatchRunner
from playtest_engine.experiments.pipeline import study_of
from playtest_engine.experiments.study import Batch
from playtest_engine.experiments.workers import workers_for
from playtest_engine.options import option
from playtest_engine.rows import Column
from tests.engine.experiments.toy import Rules, Toy

CAP = 1000


class CappedRules(Rules):
    max_rounds = option(CAP, 1, CAP)


class LongTailed(Toy):
    """Games last 10 rounds on average, but the share `stall` of them runs to the cap."""

    rules_type = CappedRules

    def simulate(self, *arguments):
        rows = super().simulate(*arguments)
        rows[rows[:, Column.FINISHED] == 0, Column.LENGTH] = CAP
        return rows


GAME = LongTailed()


def coverage(stall, games, trials):
    """How often the truth is inside Student's t alone, our range for length, and that for a difference."""
    study = study_of(make_request(kind="simulate", game="toy", variants=[Variant()]), [GAME])
    truth, hits = 10 + stall * (CAP - 10), []
    arms = [study.arm("", GAME.settings(options={"stall": each})) for each in (0, stall)]
    with workers_for(study) as workers:
        for seed in range(trials):
            batch = Batch([replace(arm, seed=seed) for arm in arms], games)
            ((base, tailed),) = BatchRunner(study, workers).play([batch])
            plain = mean_estimate(np.repeat(*zip(*tailed.lengths.counts.items(), strict=True)))
            found = (
                (plain, truth),
                (tailed.estimate("length"), truth),
                (tailed.difference(base, "length"), truth - 10),
            )
            hits.append([each.low <= true <= each.high for each, true in found])
    return np.mean(hits, axis=0)


@pytest.mark.parametrize(("stall", "games"), [(0.01, 20), (0.01, 100), (0.001, 1000)])
def test_length_is_covered_when_a_run_may_meet_none_of_the_long_games(stall, games):
    plain, length, difference = coverage(stall, games, trials=300)
    assert plain < 0.75 and min(length, difference) >= 0.95


def test_a_large_run_still_pins_length_closely():
    length = lab.simulate("seven-up").summary()["length"]
    assert length["high"] - length["low"] < 0.02 * length["mean"]


@pytest.mark.parametrize("games", [1, 2, 3, 25])
def test_no_range_leaves_what_is_possible(games):
    options = {"max_turns": 10_000}
    result = lab.compare("five-in-hand", {"goal": 4}, options=options, bots="random", games=games)
    for version in result.summary()["versions"]:
        for name, metric in version["metrics"].items():
            most = 1 if metric["percent"] else 10_000 if name == "length" else np.inf
            assert (name == "choices") <= metric["low"] <= metric["mean"] <= metric["high"] <= most, name
    change = result.summary()["difference"]["length"]
    assert -10_000 <= change["low"] < change["high"] <= 10_000
    assert result.exhibit().headline.startswith("Too few games") == (games < 20)
    verdicts = {each["verdict"] for each in result.summary()["patched"]["changes"].values()}
    assert games >= 20 or verdicts == {"cannot-tell"}


def test_a_share_cannot_rise_by_more_than_100_points():
    result = lab.compare("five-in-hand", {"draw": "together"}, bots="hoarder", games=100, explain=False)
    ties = result.summary()["difference"]["ties"]
    assert 0.9 < ties["low"] < ties["mean"] == ties["high"] == 1


def test_a_very_wide_range_is_said_to_need_more_games():
    assert "too few games" in lab.simulate("seven-up", games=30).exhibit().headline
    assert "too few games" not in lab.simulate("seven-up", games=1000).exhibit().headline


if __name__ == "__main__":
    for stall, games in [
        (0.01, 20),
        (0.01, 100),
        (0.01, 1000),
        (0.001, 1000),
        (0.001, 10_000),
        (0.0001, 10_000),
    ]:
        print(stall, games, *(f"{share:.1%}" for share in coverage(stall, games, trials=1000)))
