"""Every way to start playing. `/play` and `/tables` show the same page, and open it on different tabs."""

import streamlit as st

from playtest_lab.classroom import tables
from playtest_lab.classroom.access import Actor
from playtest_lab.web.context import store
from playtest_lab.web.tables import lists
from playtest_lab.web.tables.lobby import show_joining
from playtest_lab.web.tables.setup import show_setup

GAMES, JOIN, OPEN, HISTORY = TABS = ("Games", "Join a table", "Open a table", "History")


def show_ways_to_play(me: Actor, first: str) -> None:
    st.title("Play", anchor=False)
    views = {GAMES: _show_games, JOIN: show_joining, OPEN: show_setup, HISTORY: _show_history}
    # Only the open tab is drawn, so the lobby refreshes only for those who are looking at it.
    for name, tab in zip(TABS, st.tabs(TABS, default=first, on_change="rerun"), strict=True):
        if tab.open:
            with tab:
                views[name](me)


def _show_games(me: Actor) -> None:
    if unfinished := tables.my_tables(store(), me, finished=0):
        st.subheader("Your unfinished games", anchor=False)
        lists.show_my_tables(me, unfinished)
        st.subheader("Start a game", anchor=False)
    lists.show_games(me)


def _show_history(me: Actor) -> None:
    mine = tables.my_tables(store(), me)
    lists.show_my_tables(me, mine)
    if not mine:
        st.caption("You have not played yet. Join a table or open one, and your games are listed here.")
