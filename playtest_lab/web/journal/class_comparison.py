"""The class's published versions of one game, side by side."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from playtest_engine.experiments import read_targets
from playtest_engine.experiments.targets import EXAMPLE
from playtest_engine.forks import missing_bots, played_together, shared_bots, usual_bot
from playtest_engine.game import Game
from playtest_engine.option_words import preset_name
from playtest_lab.classroom import experiments, teaching
from playtest_lab.classroom.journal import Published
from playtest_lab.classroom.journal.class_comparison import (
    MAX_COMPARED,
    STANDARD,
    class_exhibit,
    class_request,
    comparable_games,
    is_rival,
    short_name,
    starting_preset,
    usual_rivals,
)
from playtest_lab.classroom.journal.rules import games_of
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.experiments import wait_for
from playtest_lab.web.teaching.defaults import bot_for_targets
from playtest_lab.web.text import plain


def show_comparison(published: Sequence[Published]) -> None:
    games = comparable_games(published)
    if not games:
        st.info(
            "There is nothing to compare yet. Bots compare the published versions of one game, "
            "and cannot play rules that are only words."
        )
        return
    game = games[
        st.selectbox("Game", list(games), format_func=lambda name: games[name].about.title, width=360)
    ]
    key = f"class-{game.about.id}"
    # The gallery lists the newest first, so this keeps each group's latest.
    offered = {each.version.id: each for each in reversed(published) if is_rival(game, each.version)}
    latest = list({each.group_id: name for name, each in offered.items()}.values())[-MAX_COMPARED:]
    usual_ids = [each.version.id for each in usual_rivals([offered[name] for name in latest])]
    labels = {name: f"{short_name(each)} {each.version.label}" for name, each in offered.items()}
    lab_targets = ", ".join(map(str, teaching.targets_for_game(store(), actor(), game.about.id)))
    with st.expander("Choose versions, bots and targets"):
        ids = st.multiselect("Versions", list(offered), usual_ids, labels.__getitem__)
        bases, usual = (
            [STANDARD, *(name for name in game.about.presets if game.settings(name) != game.settings())],
            starting_preset(game, list(offered.values())),
        )
        preset = st.selectbox(
            "Compared with",
            bases,
            bases.index(usual or STANDARD),
            partial(_base_name, game),
            key=f"{key}-base",
        )
        played = played_together([game, *games_of([offered[name].version for name in ids])])
        # The lab's own bot first, or these verdicts would contradict the ones that groups got there.
        first, bots = bot_for_targets(game.about.id), shared_bots(played)
        first = first if first and first.partition(":")[0] in bots else usual_bot(played).partition(":")[0]
        bot = st.selectbox("Bot in every seat", list(dict.fromkeys([first, *bots])), key=f"{key}-bot")
        hint = "They start as your lab's targets, if it has any."
        targets = st.text_input("Targets", lab_targets, placeholder=EXAMPLE, help=hint, key=f"{key}-targets")
    if waiting := [labels[name] for name in latest if name not in (*usual_ids, *ids)]:
        why = "With new sentences, this game lacks an option that another group changed."
        st.caption(plain(f"Left out: {', '.join(waiting)}. {why} You can add them under “Choose versions”."))
    if lacking := missing_bots(played):
        st.caption(plain(f"{lacking} Some of these versions have new sentences, so {bot} plays them all."))
    with refusals():
        chosen = sorted((offered[name] for name in ids), key=short_name)
        wanted = read_targets(targets, played[0].about) if targets.strip() else []
        request = class_request(game, chosen, None if preset == STANDARD else preset, bot, wanted)
        if result := wait_for(experiments.start_shared(store(), actor().group_id, request)):
            show_exhibit(class_exhibit(game, chosen, result), key)


def _base_name(game: Game, base: str) -> str:
    return base if base == STANDARD else preset_name(game, base)
