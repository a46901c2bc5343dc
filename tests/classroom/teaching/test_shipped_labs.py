import re

import pytest

from playtest_engine.catalog import find_game
from playtest_engine.options import read_pairs
from playtest_lab import diagnose, simulate
from playtest_lab.classroom.teaching import read_lab, shipped_labs
from playtest_lab.classroom.teaching.lab import MeetTargets

WITH_TARGETS = [key for key, file in shipped_labs().items() if "do: meet targets" in file.source]


def test_there_is_a_lab_for_each_game_and_two_for_games_of_ones_own():
    games = [file.lab.header.game for file in shipped_labs().values()]
    assert games == ["seven-up", "five-in-hand", "color-collector", "shad", "paper", "any"]
    assert len(WITH_TARGETS) == 4


@pytest.mark.parametrize("key", shipped_labs())
def test_a_lab_is_whole_and_its_times_add_up(key):
    lab = read_lab(shipped_labs()[key].source)
    assert sum(step.task.minutes for step in lab.steps) == lab.header.minutes
    assert lab.notes and lab.reflection and all(step.text for step in lab.steps)


@pytest.mark.parametrize("key", WITH_TARGETS)
def test_targets_are_missed_at_the_start_and_met_by_the_rules_in_the_notes(key):
    lab = shipped_labs()[key].lab
    game, start = find_game(lab.game_id), lab.settings()
    (task,) = [step.task for step in lab.steps if isinstance(step.task, MeetTargets)]
    answer = re.search(r"Rules that meet the targets:(.*?)\n\n", lab.notes, re.DOTALL)[1]
    patch = read_pairs(re.findall("`(.*?)`", answer))
    assert not set(patch) & set(task.fixed)

    def check(settings, games):
        run = simulate(
            lab.game_id, options=settings, bots=task.bots, targets=task.ranges(), seed=7, games=games
        )
        return run.summary()["targets"]

    # Sure, so that it holds on whichever seed an assignment draws.
    assert any(each["sure"] and not each["met"] for each in check(start, task.games // 4))
    solved = check(game.settings(options=start | patch), task.games)
    assert solved and [each for each in solved if not (each["met"] and each["sure"])] == []


def test_the_cure_in_lab_two_has_the_cost_that_its_notes_name():
    def dominant(**options):
        bots = ["random", "hoarder", "watchful", "distracted"]
        found = diagnose("five-in-hand", options=options, bots=bots, games=600).summary()["findings"]
        return [each["title"] for each in found if each["kind"] == "dominant-strategy"]

    assert dominant() == []
    assert dominant(win="survive", goal=3) == ["Playing like hoarder beats everything else"]
