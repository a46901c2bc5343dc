"""Bots test a journal's versions: compare, diagnose, measure, sweep and suggest."""

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.experiments import results, tool_picker
from playtest_lab.web.journal import choose_journal
from playtest_lab.web.navigation import link

if experiment_id := st.query_params.get("experiment"):
    results.show_experiment(experiment_id)
    st.stop()

st.title("Experiments", anchor=False)
st.caption("Bots play thousands of games to show how the rules behave. They measure structure, not fun.")
if not st.query_params.keys() & {"journal", "version"} and not journal.list_journals(store(), actor()):
    tool_picker.choose_a_game()
    st.stop()
chosen = choose_journal()
if chosen is None:
    st.stop()

if chosen.game_id is None:
    st.info("Bots cannot play a paper prototype. Record the games that people play, and get the same charts.")
    link("paper", "Enter results", journal=chosen.id)
    link("make", "Or add pieces and sentences, so that bots can play it", journal=chosen.id)
    st.stop()

if chosen.writable:
    with refusals():
        tool_picker.new_experiment(chosen)
    tool_picker.from_a_notebook(chosen)
    with st.expander("Experiment on another game"):
        tool_picker.choose_a_game()
tool_picker.earlier_experiments(chosen)
