"""What surrounds every page."""

import streamlit as st

from playtest_lab.web.context import actor, refusals
from playtest_lab.web.navigation import current_page

KEPT = "_kept_"
"""Session state whose key starts so outlives a change of person."""


def show_page() -> None:
    st.set_page_config(layout="wide")
    with refusals():
        current_page(actor().role).run()
