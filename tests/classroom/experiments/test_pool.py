"""Whose turn it is."""

import threading
import time

import pytest

from playtest_lab.classroom.experiments import pool as pools
from playtest_lab.classroom.experiments.pool import Cancelled, Lane, Pool


def queued(pool, served, lane, *holds):
    def work():
        with pool.turn(lane, *holds):
            served.append(lane.owner)

    before, thread = len(pool._waiting), threading.Thread(target=work)
    thread.start()
    while len(pool._waiting) == before and thread.is_alive():
        time.sleep(0.001)
    return thread


def test_the_group_that_has_had_least_goes_next_and_idle_work_last(monkeypatch):
    pool, served, clock = Pool(workers=1), [], [0.0]
    monkeypatch.setattr(pools, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    with pool.turn(Lane(pool, "greedy")):
        lanes = [
            Lane(pool, "warm-up", idle=True),
            *(Lane(pool, name) for name in ("greedy", "greedy", "modest")),
        ]
        threads = [queued(pool, served, lane) for lane in lanes]
        clock[0] = 5
    for thread in threads:
        thread.join()
    assert served == ["modest", "greedy", "greedy", "warm-up"]


def test_a_group_that_is_stuck_leaves_the_other_worker_to_the_rest():
    pool, served = Pool(workers=2), []
    with pool.turn(Lane(pool, "stuck"), "group stuck"):
        second = queued(pool, served, Lane(pool, "stuck"), "group stuck")
        queued(pool, served, Lane(pool, "other"), "group other").join()
        assert served == ["other"]
    second.join()


def test_idle_work_leaves_a_free_worker_alone_while_another_is_busy():
    pool, served = Pool(workers=2), []
    with pool.turn(Lane(pool, "editing")):
        idle = queued(pool, served, Lane(pool, "closer look", idle=True))
        queued(pool, served, Lane(pool, "other")).join()
        assert served == ["other"]
    idle.join()
    assert served == ["other", "closer look"]


def test_a_cancelled_run_gets_no_more_turns():
    pool = Pool()
    lane = Lane(pool, "group")
    lane.cancel()
    with pytest.raises(Cancelled), pool.turn(lane):
        pass
