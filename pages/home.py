"""The prototypes on offer."""

import streamlit as st

from playtest_engine.catalog import all_games

st.title("Playtest Lab")
for game in all_games().values():
    st.text(game.about.title)
