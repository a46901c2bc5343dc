"""The rulebooks of the built-in games give the same figures as their Python rules."""

from itertools import product

import numpy as np
import pytest

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.rows import Column
from tests.engine.language.templates import simulated, template, won

EXACT_BOTS = {"seven-up": ("high", "low"), "five-in-hand": ("hoarder", "watchful", "distracted")}
MIXED = ("high", "low", "random")
IN_TURN = {"reveal": "in_turn"}
SHORT = {"max_turns": 60}
CASES = [
    *(("seven-up", preset, (bot,), {}) for preset, bot in product(("latest", "initial"), MIXED)),
    ("seven-up", None, MIXED, {"players": 7, "tie": "highest_card", "hand_size": 2}),
    ("seven-up", None, MIXED, {"players": 7, "loser_draws": 3, "winner_drops": 0, "max_rounds": 25}),
    ("seven-up", None, MIXED, {"players": 2, "hand_size": 26, "winner_drops": 3}),
    ("seven-up", None, ("high",), {"players": 7, "decks": 2, "hand_size": 6, "winner_drops": 3}),
    ("seven-up", None, ("low",), {"players": 7, "decks": 2, "hand_size": 3, "loser_draws": 3}),
    ("seven-up", None, MIXED, {"face_values": "standard", "ace": "high", "die": "misprint"}),
    ("seven-up", None, MIXED, {"ace": "high", "stuck": "pass", "players": 3, "winner_drops": 2}),
    ("seven-up", None, MIXED, IN_TURN | {"order": "fixed", "hand_size": 1, "tie": "highest_card"}),
    ("seven-up", None, MIXED, IN_TURN | {"order": "rotating", "players": 5}),
    *(
        ("five-in-hand", preset, (bot,), SHORT)
        for preset, bot in product(("recalled", "draw-together"), ("random", *EXACT_BOTS["five-in-hand"]))
    ),
    ("five-in-hand", None, ("distracted:attention=0.7",), {"max_turns": 150}),
    ("five-in-hand", None, ("watchful", "hoarder"), SHORT | {"players": 2, "win": "survive"}),
    ("five-in-hand", None, ("distracted", "random"), SHORT | {"win": "survive", "empty_deck": "most_cards"}),
    ("five-in-hand", None, ("random",), {"players": 5, "draw": "together", "empty_deck": "most_cards"}),
    ("five-in-hand", None, ("watchful", "random"), SHORT | {"players": 6, "goal": 8, "start_cards": 6}),
    ("five-in-hand", None, ("watchful", "distracted"), SHORT | {"goal": 3, "hand_sizes": "hidden"}),
    # With no scramble, no offers and no choice of loop, nothing differs in Color Collector either.
    ("color-collector", "quick", ("random",), SHORT | {"max_offers": 0, "forced": "blind", "spare": 1}),
]
GAMES = 3000
STANDARD_ERRORS = 4


def figures(rows):
    wins = {f"wins of seat {seat + 1}": won(rows, seat) for seat in range(7)}
    # Forced moves are left out, since a rulebook does not ask a player with no cards whether they play one.
    return wins | {
        "winners": sum(wins.values()),
        "length": rows[:, Column.LENGTH],
        "finished": rows[:, Column.FINISHED],
        "decisions": rows[:, Column.MOVES] - rows[:, Column.FORCED],
        "choices": rows[:, Column.CHOICES] - rows[:, Column.FORCED],
    }


@pytest.mark.parametrize(("name", "preset", "bots", "options"), CASES)
def test_the_rulebook_and_the_python_rules_give_the_same_figures(name, preset, bots, options):
    ours, theirs = (
        figures(simulated(game, GAMES, bots, preset, **options)) for game in (template(name), find_game(name))
    )
    apart = {
        what: (each.mean(), theirs[what].mean())
        for what, each in ours.items()
        if abs(each.mean() - theirs[what].mean())
        > STANDARD_ERRORS * np.sqrt((each.var() + theirs[what].var()) / GAMES)
    }
    assert apart == {}


@pytest.mark.parametrize("name", EXACT_BOTS)
def test_the_rulebook_has_the_same_options_presets_and_exact_bots(name):
    def values(options):
        return {
            key: (each.default, each.choices or (each.low, each.high))
            for key, each in options.items()
            if not key.startswith("max_")
        }

    ours, theirs = template(name), find_game(name)
    assert values(ours.options) == values(theirs.options)
    assert list(ours.about.presets) == list(theirs.about.presets)
    for preset in theirs.about.presets:
        assert ours.settings(preset) == theirs.settings(preset)
    for bot in EXACT_BOTS[name]:
        assert values(ours.bots[bot].parameters) == values(theirs.bots[bot].parameters)


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("seven-up", {"players": (2, 4), "hand_size": (13, 14, 26), "decks": (1, 2)}),
        ("five-in-hand", {"players": (4, 5, 6), "goal": (8, 9, 11)}),
        ("five-in-hand", {"goal": (2, 5), "start_cards": (1, 2, 5)}),
        ("five-in-hand", {"draw": ("own_turn", "together"), "win": ("at_once", "survive")}),
    ],
)
def test_impossible_settings_are_refused_alike(name, grid):
    def refused(game):
        found = []
        for values in product(*grid.values()):
            try:
                game.settings(options=dict(zip(grid, values, strict=True)))
            except LabError:
                found.append(values)
        return found

    assert refused(template(name)) == refused(find_game(name)) != []


def test_color_collector_says_which_options_and_bots_it_lacks():
    ours, theirs = template("color-collector"), find_game("color-collector")
    notes = " ".join(each.text for each in ours.said("note"))
    lacking = {*theirs.options, *theirs.bots} - {*ours.options, *ours.bots}
    assert lacking == {"max_trade", "handover", "open", "secretive", "blocker", "trickster"}
    assert [name for name in lacking if name not in notes] == []
    for preset in theirs.about.presets:
        assert ours.settings(preset).items() <= theirs.settings(preset).items()
