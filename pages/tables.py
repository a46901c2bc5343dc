"""Join a table by its code or from the class's lobby, or open one."""

import streamlit as st

from playtest_lab.classroom import tables
from playtest_lab.web.context import actor, store
from playtest_lab.web.tables import lists
from playtest_lab.web.tables.lobby import show_joining
from playtest_lab.web.tables.setup import show_setup

me = actor()
st.title("Play together", anchor=False)

setting_up = "version" in st.query_params or "game" in st.query_params
# Only the open tab is drawn, so the lobby refreshes only for those who are looking at it.
joining, opening, own = st.tabs(
    ["Join a table", "Open a table", "Your games"],
    default="Open a table" if setting_up else None,
    on_change="rerun",
)

if opening.open:
    with opening:
        show_setup(me)
elif own.open:
    with own:
        mine = tables.my_tables(store(), me)
        lists.show_my_tables(me, mine)
        if not mine:
            st.caption("You have not played yet. Join a table or open one, and your games are listed here.")
else:
    with joining:
        show_joining(me)
