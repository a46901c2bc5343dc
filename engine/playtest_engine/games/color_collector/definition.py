"""Color Collector, put together."""

from pathlib import Path

from playtest_engine.declared import DeclaredGame, Mechanics, OwnBot
from playtest_engine.game import About
from playtest_engine.games.color_collector import (
    bots,
    counters,
    knowledge,
    opening,
    options,
    rules,
    state,
    story,
)
from playtest_engine.options import option

_ATTENTION = {"attention": option(0.8, 0, 1, help="The chance that it notices a switch at the handover.")}

ORDER = 3
GAME = DeclaredGame(
    About(
        id="color-collector",
        title="Color Collector",
        goal="Trade until you hold every loop of your goal color.",
        credit="Designed by James Riley, Alicia Rausch, Nate Gutschow and Melanie Smith.",
        kind="Hidden-goal trading",
        presets={"written": {}, "quick": {"setup": "dealt", "handover": "refereed", "max_offers": 2}},
        preset_names={"written": "Standard rules", "quick": "Quick game"},
        targets="10 to 20 turns, under 1% unfinished",
        opponents=("trickster", "blocker", "secretive", "open"),
        default_bot="open",
        best_bot="blocker",
    ),
    Mechanics(
        Rules=options.Rules,
        State=state.State,
        Knowledge=knowledge.Knowledge,
        Counts=counters.Counts,
        BotState=bots.Trader,
        setup=opening.setup,
        list_actions=rules.list_actions,
        apply=rules.apply,
        standing=rules.standing,
        observe=knowledge.observe,
        redeal=knowledge.redeal,
        tally=counters.tally,
        components=rules.components,
        search_depth=1,
        composes=True,
    ),
    story,
    [
        OwnBot(bots.open, _ATTENTION, cost=5e-5),
        OwnBot(bots.secretive, _ATTENTION, cost=8e-5),
        OwnBot(bots.blocker, _ATTENTION, cost=9e-4),
        OwnBot(bots.trickster, _ATTENTION, cost=5e-5),
    ],
    counters.MEASURES,
    Path(__file__).parent,
    game_cost=5e-4,
    playout_cost=5e-4,
)
