"""Five in Hand, put together."""

from pathlib import Path

from playtest_engine.declared import DeclaredGame, Mechanics, OwnBot
from playtest_engine.game import About
from playtest_engine.games.five_in_hand import bots, counters, knowledge, options, rules, story
from playtest_engine.options import option

ORDER = 2
GAME = DeclaredGame(
    About(
        id="five-in-hand",
        title="Five in Hand",
        goal="Be the first to fill your hand.",
        credit="An unnamed class prototype, known from a playtester's account.",
        kind="Card hoarding",
        presets={"recalled": {}, "draw-together": {"draw": "together"}},
        preset_names={"recalled": "Standard rules"},
        targets="15 to 25 turns, under 1% unfinished",
        opponents=("distracted", "watchful", "distracted"),
        default_bot="distracted",
        best_bot="watchful",
    ),
    Mechanics(
        Rules=options.Rules,
        State=rules.State,
        Knowledge=knowledge.Knowledge,
        Counts=counters.Counts,
        BotState=bots.Watcher,
        setup=rules.setup,
        list_actions=rules.list_actions,
        apply=rules.apply,
        standing=rules.standing,
        observe=knowledge.observe,
        redeal=knowledge.redeal,
        tally=counters.tally,
        components=rules.components,
        search_depth=6,
    ),
    story,
    [
        OwnBot(bots.hoarder, cost=5e-6),
        OwnBot(bots.watchful, cost=5e-5),
        OwnBot(
            bots.distracted,
            {"attention": option(0.5, 0, 1, help="The chance, each turn, that it looks at the other hands.")},
        ),
    ],
    counters.MEASURES,
    Path(__file__).parent,
    game_cost=1e-4,
)
