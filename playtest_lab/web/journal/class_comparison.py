"""The class's published versions of one game, side by side."""

from collections.abc import Sequence

import streamlit as st

from playtest_engine.catalog import all_games
from playtest_engine.experiments import read_targets
from playtest_engine.experiments.targets import EXAMPLE
from playtest_lab.classroom import experiments, teaching
from playtest_lab.classroom.journal import Published
from playtest_lab.classroom.journal.class_comparison import (
    MAX_COMPARED,
    STANDARD,
    class_exhibit,
    class_request,
    short_name,
    starting_preset,
)
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.experiments import wait_for
from playtest_lab.web.teaching.defaults import bot_for_targets


def show_comparison(published: Sequence[Published]) -> None:
    games = {
        name: game for name, game in all_games().items() if any(e.version.game_id == name for e in published)
    }
    if not games:
        st.info(
            "Bots cannot play paper prototypes. Once a group publishes a game with code, compare it here."
        )
        return
    game = games[
        st.selectbox("Game", list(games), format_func=lambda name: games[name].about.title, width=360)
    ]
    key = f"class-{game.about.id}"
    # The gallery lists the newest first, so this keeps each group's latest.
    offered = {each.version.id: each for each in reversed(published) if each.version.game_id == game.about.id}
    latest = list({each.group_id: name for name, each in offered.items()}.values())[-MAX_COMPARED:]
    labels = {name: f"{short_name(each)} {each.version.label}" for name, each in offered.items()}
    lab_targets = ", ".join(map(str, teaching.targets_for_game(store(), actor(), game.about.id)))
    with st.expander("Choose versions, bots and targets"):
        ids = st.multiselect("Versions", list(offered), latest, labels.__getitem__)
        bases, usual = [STANDARD, *game.about.presets], starting_preset(game, list(offered.values()))
        preset = st.selectbox("Compared with", bases, bases.index(usual or STANDARD), key=f"{key}-base")
        # The lab's own bot first, or these verdicts would contradict the ones that groups got there.
        first = bot_for_targets(game.about.id) or game.bot(game.about.default_bot).name
        bot = st.selectbox("Bot in every seat", list(dict.fromkeys([first, *game.bots])), key=f"{key}-bot")
        hint = "They start as your lab's targets, if it has any."
        targets = st.text_input("Targets", lab_targets, placeholder=EXAMPLE, help=hint, key=f"{key}-targets")
    with refusals():
        chosen = sorted((offered[name] for name in ids), key=short_name)
        wanted = read_targets(targets) if targets.strip() else []
        request = class_request(game, chosen, None if preset == STANDARD else preset, bot, wanted)
        if result := wait_for(experiments.start_shared(store(), actor().group_id, request)):
            show_exhibit(class_exhibit(game, chosen, result), key)
