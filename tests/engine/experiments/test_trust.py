"""Intervals cover the truth, false alarms are few, and nothing depends on how work is shared."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from playtest_engine.experiments import (
    Variant,
    batch_runner,
    make_request,
    mean_estimate,
    run_request,
    share_estimate,
)
from playtest_engine.experiments.differences import changes_from
from playtest_engine.experiments.pipeline import study_of
from playtest_engine.experiments.study import Batch
from playtest_engine.experiments.workers import workers_for
from tests.engine.experiments.toy import TOY, run

TRIALS = 400


def tallies(games, versions, seeds):
    study = study_of(make_request(kind="simulate", game="toy", variants=[Variant()]), [TOY])
    arms = [
        replace(study.arm("", TOY.settings(options=v)), seed=s) for v, s in zip(versions, seeds, strict=True)
    ]
    with workers_for(study) as workers:
        return batch_runner.BatchRunner(study, workers).play([Batch(arms, games)])[0]


def coverage(estimates, truth):
    return np.mean([each.low <= truth <= each.high for each in estimates])


@pytest.fixture(scope="module")
def samples():
    return [tallies(500, [{"stall": 0.002, "rare": 0.001}], [seed])[0] for seed in range(TRIALS)]


@pytest.mark.parametrize(
    ("metric", "truth"),
    [
        ("length", 10),
        ("score", 30),
        ("ties", 0.0998),
        ("win_share_seat_2", 0.2495),
        ("forced", 0.25),
        ("comebacks", 0.725),
    ],
)
def test_intervals_cover_the_truth_about_95_times_in_100(samples, metric, truth):
    assert 0.92 <= coverage([tally.estimate(metric) for tally in samples], truth) <= 0.98


@pytest.mark.parametrize(("metric", "truth"), [("unfinished", 0.002), ("omens", 0.001)])
def test_rare_events_are_covered_even_when_none_is_seen(samples, metric, truth):
    estimates = [tally.estimate(metric) for tally in samples]
    assert sum(each.mean == 0 for each in estimates) > TRIALS / 4
    assert coverage(estimates, truth) >= 0.95
    assert max(each.high for each in estimates) < 0.04


def test_paired_differences_cover_the_truth():
    pairs = [
        tallies(300, [{}, {"extra": 2, "forced": 0.35, "stall": 0.004}], [seed, seed])
        for seed in range(TRIALS)
    ]
    for metric, truth, most in (("length", 2, 0.98), ("forced", 0.1, 0.98), ("unfinished", 0.004, 1)):
        assert 0.91 <= coverage([after.difference(before, metric) for before, after in pairs], truth) <= most


def test_a_version_against_itself_on_other_seeds_seldom_raises_an_alarm():
    alarms = 0
    for seed in range(TRIALS):
        base, same = tallies(300, [{"stall": 0.005}] * 2, [seed, seed + TRIALS])
        alarms += any(change.verdict == "changed" for change in changes_from(base, [same])[0].values())
    assert 0 < alarms / TRIALS <= 0.055


def test_estimates_agree_with_scipy_on_the_games_themselves():
    result = run("compare", {}, {"extra": 1}, games=5000, explain=False)
    before, after = (result.frame[result.frame.version == label] for label in ("v1", "v2"))
    length, ties = result.summary()["base"]["length"], result.summary()["base"]["ties"]
    assert (length["low"], length["high"]) == pytest.approx(
        stats.ttest_1samp(before.length, 0).confidence_interval()
    )
    assert mean_estimate(before.length).json() == pytest.approx(length)
    exact = stats.binomtest(int(before.tie.sum()), 5000).proportion_ci()
    assert (ties["low"], ties["high"]) == pytest.approx(exact)
    assert share_estimate(before.tie.sum(), 5000).json() == pytest.approx(ties)
    level = 1 - 0.05 / len(result.summary()["patched"]["changes"])
    difference = result.summary()["difference"]["length"]
    paired = stats.ttest_rel(after.length, before.length).confidence_interval(level)
    assert (difference["low"], difference["high"]) == pytest.approx(paired)


def test_the_size_of_chunks_changes_no_digit(monkeypatch):
    usual = run("compare", {}, {"extra": 1, "edge": 2}, games=5000).summary()
    monkeypatch.setattr(batch_runner, "MAX_CHUNK_GAMES", 777)
    assert run("compare", {}, {"extra": 1, "edge": 2}, games=5000).summary() == usual


def test_the_number_of_workers_changes_no_digit():
    bots = ["high", "low", "random", "random"]
    request = make_request(
        kind="simulate", game="seven-up", variants=[Variant()], bots=bots, games=9001, rotate=True
    )
    assert run_request(request, workers=1).summary() == run_request(request, workers=3).summary()
