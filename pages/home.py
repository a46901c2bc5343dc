"""The first page: the loop, unfinished work, and the prototypes on offer."""

import streamlit as st

from playtest_engine.catalog import all_games
from playtest_lab.web import home
from playtest_lab.web.context import actor
from playtest_lab.web.navigation import link
from playtest_lab.web.teaching import next_step_card

me = actor()
if me.role == "student":
    home.show_greeting(me)
    next_step_card()
else:
    home.show_banner()
    home.show_ways_in(me)
home.show_unfinished(me)

st.subheader("Pick a prototype", anchor=False)
games = all_games()
home.show_games(games)
with st.container(horizontal=True):
    link("tables", "Play together")
    link("paper", "Record a game played on paper")
with st.expander("Who made these games"):
    home.show_credits(games)
