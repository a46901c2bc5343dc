"""7 UP 7 DOWN, put together."""

from pathlib import Path

from playtest_engine.declared import DeclaredGame, Mechanics, OwnBot
from playtest_engine.game import About
from playtest_engine.games.seven_up import bots, counters, knowledge, options, rules, story

ORDER = 1
GAME = DeclaredGame(
    About(
        id="seven-up",
        title="7 UP 7 DOWN",
        goal="Be the first with an empty hand.",
        credit="Designed by Denisa Patron, Vivien Hung and Aubrey Garcia.",
        kind="Simultaneous card shedding",
        unit="round",
        presets={
            "latest": {},
            "initial": {
                "hand_size": 12,
                "reveal": "in_turn",
                "order": "rolled",
                "loser_draws": 0,
                "stuck": "pass",
            },
        },
        preset_names={"latest": "Standard rules", "initial": "First prototype"},
        targets="8 to 12 rounds, ties under 5%",
        opponents=("planner", "high", "random"),
        best_bot="planner",
    ),
    Mechanics(
        Rules=options.Rules,
        State=rules.State,
        Knowledge=knowledge.Knowledge,
        Counts=counters.Counts,
        setup=rules.setup,
        list_actions=rules.list_actions,
        apply=rules.apply,
        standing=rules.standing,
        observe=knowledge.observe,
        redeal=knowledge.redeal,
        tally=counters.tally,
        components=rules.components,
        search_depth=4,
    ),
    story,
    [OwnBot(bots.high), OwnBot(bots.low), OwnBot(bots.planner, cost=5e-5)],
    counters.MEASURES,
    Path(__file__).parent,
)
