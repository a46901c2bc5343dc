"""A group's lab report: choose its sections, write into them, preview it and download it."""

import streamlit as st

from playtest_lab.web.journal import choose_journal
from playtest_lab.web.reports.page import show_example_report, show_group_report

st.title("Lab report", anchor=False)
if game_id := st.query_params.get("example"):
    show_example_report(game_id)
elif chosen := choose_journal():
    show_group_report(chosen)
