"""A stored or simulated game, move by move."""

import streamlit as st

from playtest_lab.classroom import tables
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.tables import layout, lists
from playtest_lab.web.tables.address import number_in_address, wanted_replay
from playtest_lab.web.tables.mount import show_replay, use_whole_width

me, wanted, move = actor(), None, 0
with refusals():
    move = number_in_address("move")
    wanted = wanted_replay(me)

if wanted is None:
    st.title("Replay", anchor=False)
    mine = tables.my_tables(store(), me, finished=20)
    lists.show_my_tables(me, mine)
    if not mine:
        st.info("Every game you play is kept, and can be replayed here move by move.")
        link("play", "Play a game")
    st.stop()

replay, about = wanted
use_whole_width()
layout.show_heading(replay.title, replay.version, replay.table, lead="Replay: ")
with layout.beside_rulebook(replay.game, replay.rulebook):
    show_replay(me, replay, move, about)
    if replay.table is None:
        st.caption(f"Bots played this game in an experiment, as game {about['index'] + 1:,}.")
        link("experiments", "Back to the experiment", experiment=about["experiment"])
    elif not replay.over:
        st.caption("This game is still going on, so other players' secrets stay hidden.")
        link("play", "Go to the table", table=replay.table.id)
    else:
        if replay.table.failure:
            st.text(replay.table.failure)
        if replay.seed is not None:
            st.caption(f"Seed {replay.seed}")
