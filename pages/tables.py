"""Join a table by its code or from the class's lobby, or open one."""

import streamlit as st

from playtest_lab.web.context import actor
from playtest_lab.web.tables import start

setting_up = "version" in st.query_params or "game" in st.query_params
start.show_ways_to_play(actor(), start.OPEN if setting_up else start.JOIN)
