"""Shad, put together."""

from pathlib import Path

from playtest_engine.declared import DeclaredGame, Mechanics, OwnBot
from playtest_engine.game import About
from playtest_engine.games.shad import bots, counters, options, planner, positions, rules, story

ORDER = 4
GAME = DeclaredGame(
    About(
        id="shad",
        title="Shad",
        goal="Rotate cloth into groups, dye them, and fill every order.",
        credit="Proposed by Eguee as a furnishing puzzle for Puzzle Pirates.",
        kind="Tile puzzle",
        unit="action",
        keeps_score=True,
        has_positions=True,
        presets=options.LEVELS,
        targets="15 to 45 actions, under 2% unfinished",
        opponents=("greedy",),
        default_bot="greedy",
        best_bot="planner",
    ),
    Mechanics(
        Rules=options.Rules,
        State=rules.State,
        Knowledge=rules.Knowledge,
        Counts=counters.Counts,
        BotState=planner.Plan,
        setup=rules.setup,
        list_actions=rules.list_actions,
        apply=rules.apply,
        standing=bots.standing,
        observe=rules.observe,
        redeal=rules.redeal,
        tally=counters.tally,
        components=rules.components,
        load_position=positions.load_position,
        write_position=positions.write_position,
        search_depth=1,
    ),
    story,
    [
        OwnBot(bots.dropper, cost=2e-3),
        OwnBot(bots.greedy, cost=3e-3),
        OwnBot(planner.planner, planner.PARAMETERS, cost=0.04),
    ],
    counters.MEASURES,
    Path(__file__).parent,
    game_cost=1e-3,
    playout_cost=5e-5,
    budget=150,
)
