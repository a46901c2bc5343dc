"""The roster's import at an address of its own, which is public. The menu has it under Classes, Students."""

import streamlit as st

from playtest_lab.web.context import chosen_class
from playtest_lab.web.teaching.roster import show_import

st.title("Roster", anchor=False)
show_import(chosen_class())
