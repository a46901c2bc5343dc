"""A group's design journal, or a worked example of one."""

import streamlit as st

from playtest_lab.web.journal import choose_journal
from playtest_lab.web.journal.example import show_example
from playtest_lab.web.journal.page import show_journal
from playtest_lab.web.journal.sent_entries import link_to_sent, show_sent

if game_id := st.query_params.get("example"):
    show_example(game_id)
elif "sent" in st.query_params:
    show_sent()
else:
    heading = st.empty()
    if chosen := choose_journal():
        show_journal(chosen)
    else:
        heading.title("Journal", anchor=False)
        link_to_sent()
