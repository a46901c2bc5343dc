"""Runs that lose their workers, and runs that would take too long."""

import psutil
import pytest

from playtest_engine.experiments import Variant, jobs, make_request, run_request
from playtest_engine.experiments.pipeline import plan_of, study_of
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.experiments import runs, time_estimate
from playtest_lab.classroom.experiments.pool import Lane
from tests.table_window import until


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    experiments.shut_down()


def asked(version, **fields):
    variants = [Variant("v1", version.settings)]
    return make_request(**{"kind": "simulate"} | fields, game=version.game_id, variants=variants)


def test_killed_workers_change_no_digit_of_a_result(store, room):
    version = journal.version_for(store, room.ana, "seven-up")
    request = asked(version, games=300_000, bots=["random"])
    started = experiments.submit(store, room.ana, version.journal_id, request)
    run = runs.run_of(started)
    for _ in range(2):
        played = run.progress.games
        until(lambda: run.progress.games > played, 600)  # noqa: B023
        psutil.Process(until(lambda: [w.process.pid for w in runs.pool()._workers if w.turn])[0]).kill()
    run.wait()
    assert experiments.get(store, room.ana, started).summary == run_request(request).summary()


@pytest.mark.parametrize(
    ("game", "options", "games", "bot"),
    [
        ("color-collector", {"players": 6, "colors": 9, "max_turns": 5000}, 2_000_000, "random"),
        ("seven-up", {}, 1_000_000, "search"),
    ],
)
def test_a_run_of_hours_is_stopped_by_a_timed_sample(store, room, game, options, games, bot):
    version = journal.version_for(store, room.ana, game, options=options)
    request = asked(version, games=games, bots=[bot])
    stopped = experiments.run_now(store, room.ana, version.journal_id, request)
    print(stopped.problem)
    assert stopped.status == "failed" and "That run would take about" in stopped.problem


@pytest.mark.parametrize(("slow_points", "fits"), [({1}, True), ({2, 3, 4}, False)])
def test_a_sweep_is_judged_by_all_its_points_and_not_by_its_first(store, room, slow_points, fits):
    class Timed(Lane):
        def call(self, job, arms, *_):
            assert job is jobs.seconds_per_game
            return 0.5 if arms[0].settings["max_rounds"] in slow_points else 0.0

    version = journal.version_for(store, room.ana, "seven-up")
    study = study_of(asked(version, kind="sweep", games=1000, vary={"max_rounds": [1, 2, 3, 4]}))
    lane, plan = Timed(None, "group"), plan_of(study)
    estimate = time_estimate.TimeEstimate(study, lane)
    estimate.check(plan)
    lane.seconds = time_estimate.SAMPLE_AFTER_SECONDS
    if fits:
        estimate.check(plan)
    else:
        with pytest.raises(time_estimate.LabError, match="about 25 minutes"):
            estimate.check(plan)
