"""A table: the board, with the rulebook beside it. With no table named, the games on offer."""

import streamlit as st

from playtest_lab.classroom import tables
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.tables import layout, start
from playtest_lab.web.tables.address import wanted_table
from playtest_lab.web.tables.mount import show_table, use_whole_width

me, table, rulebook = actor(), None, ""
with refusals():
    if table_id := wanted_table(me):
        table, rulebook = tables.table_and_rulebook(store(), me, table_id)

if table is None:
    start.show_ways_to_play(me, start.GAMES)
    st.stop()

use_whole_width()
layout.show_heading(table.title, table.version, table)
layout.show_worded_rules(table.game, table.house_rules)
if "watch" in st.query_params:
    show_table(me, table, rulebook, projector=True)
    layout.show_invitation(table)
    link("play", "Leave the projector view", table=table.id)
else:
    with layout.beside_rulebook(table.game, rulebook):
        show_table(me, table, rulebook, projector=False)
        layout.show_invitation(table)
        layout.show_afterwards(me, table)
