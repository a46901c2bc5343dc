"""Shad's bots, and the figures that they must reach."""

import numpy as np
import pytest

from playtest_engine.games.shad.definition import GAME
from playtest_engine.match_loop import simulate_matches
from playtest_engine.rows import Column
from tests.engine.games.helpers import Played, chosen
from tests.engine.games.shad.boards import EXAMPLE, position, start


def median_score(played):
    return np.median(played.rows[:, Column.SCORE])


def play_to_the_drop(match, bot):
    labels = []
    while "Drop" not in labels:
        assert len(labels) < 150
        (action,) = match.bot_move(0, GAME.bot(bot))
        labels.append(next(each.label for each in match.actions(0) if each.id == action))
        match.play(0, [action])
    return labels


def test_dropper_drops_whenever_it_may():
    assert chosen(GAME, start(position("a", "R", R=0)), 0, "dropper") == "Drop"


@pytest.mark.parametrize(("bot", "rows"), [("dropper", "a b/P c X"), ("greedy", "a/./.")])
def test_a_bot_that_cannot_drop_picks_among_all_the_rotations(bot, rows):
    match = start(position(rows, "-----R"))
    picked = {match.bot_move(0, GAME.bot(bot))[0] for _ in range(450)}
    assert picked == {action.id for action in match.actions(0) if action.label.startswith("Rotate")}


def test_greedy_takes_a_gain_and_then_drops():
    match = start(position(". a/a b", "R"))
    play_to_the_drop(match, "greedy")
    assert (match.score(), match.length()) == (6, 2)


def test_greedy_puts_up_with_waste_to_fill_an_order():
    match = start(position("a a a", "R-Y", R=0, Y=0, B=0, G=0, V=0, O=1))
    play_to_the_drop(match, "greedy")
    assert match.outcome().finished


def test_planner_bridges_two_far_spots_to_mix_a_color():
    rows = "a . a . a . a ./. a . a . a . a/a . . a . . a ./. . . . . . . ./. . . . . . . ."
    match = start(position(rows, "R--B---Y", R=0, Y=0, B=0, G=0, V=0, O=2))
    play_to_the_drop(match, "planner")
    assert match.outcome().finished


def test_planner_blocks_a_filled_color_with_a_blank():
    match = start(
        position(
            "c d c d c d/d c d c d c/c d c d c d/d c d c d c/a a c d . d/a a d c d c",
            "R----Y",
            R=4,
            Y=0,
            B=0,
            O=0,
            G=0,
            V=0,
        )
    )
    play_to_the_drop(match, "planner")
    assert (match.counters()["extras"], match.outcome().finished) == (0, True)


def test_planner_plans_again_when_its_hint_is_ignored():
    match, fresh = start(EXAMPLE), start(EXAMPLE)
    match.bot_move(0, GAME.bot("planner"))
    for each in (match, fresh):
        each.play(0, [each.actions(0)[7].id])
    assert play_to_the_drop(match, "planner") == play_to_the_drop(fresh, "planner")


@pytest.mark.parametrize(("level", "to_beat"), [(1, 1078), (2, 560), (3, 637), (4, 660), (5, 393)])
def test_planner_finishes_each_level_above_the_beam_search_with_both_tools(level, to_beat):
    played = Played(GAME, "planner", 60, f"level-{level}")
    # A bot that finishes under 95% of its games would pass this less than one time in twenty.
    assert played.unfinished == 0
    assert median_score(played) > to_beat
    assert min(played.counter(name) for name in ("cuts", "pins", "mixed_groups", "size_calls_7")) > 0.5


def test_dropper_rarely_finishes_and_the_thinking_bots_do():
    assert Played(GAME, "dropper", 40).unfinished > 0.8
    for bot in ("greedy", "search"):
        played = Played(GAME, bot, 40)
        assert played.unfinished <= 0.05
        assert median_score(played) > 400


@pytest.mark.parametrize("bot", ["dropper", "greedy", "planner:depth=2"])
def test_a_whole_small_game_is_the_same_compiled_and_uncompiled(bot):
    options = {"width": 6, "height": 6, "primary_order": 10, "secondary_order": 2, "secondary_spots": 2}
    settings = GAME.settings(options=options | {"max_actions": 700 if "planner" in bot else 60})
    bots = GAME.lineup(settings, [bot])
    match, moves = GAME.start(settings, 3), []
    match.use_compiled = False
    while match.due():
        moves.append((0, match.bot_move(0, bots[0])))
        match.play(*moves[-1])
    assert moves == GAME.trace(settings, bots, 3, 0, False)
    compiled = GAME.simulate(settings, bots, 3, 0, 1, False)
    assert np.array_equal(compiled, simulate_matches(GAME, settings, bots, 3, 0, 1, False))


def test_the_example_journal_says_what_its_patches_do():
    patches = [{}, {"free_moves": 0, "moves_per_point": 1}, {"size_bonus": "no"}, {"waste_cost": 20}]
    base, dear_moves, no_bonus, dear_waste = (Played(GAME, "planner", 20, **patch) for patch in patches)
    assert dear_moves.length.mean() > 0.85 * base.length.mean()
    assert median_score(no_bonus) < median_score(base) / 4
    for patched in (no_bonus, dear_waste):
        assert patched.length.mean() < base.length.mean()
        assert patched.counter("extras") < base.counter("extras") / 3
    assert dear_waste.counter("size_points") > base.counter("size_points") / 2
