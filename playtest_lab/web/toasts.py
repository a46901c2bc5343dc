"""A toast that says what was just done, shown after the next rerun or change of page."""

from typing import NoReturn

import streamlit as st

from playtest_lab.web.text import plain


def queue_toast(message: str) -> None:
    st.session_state["toast"] = message


def rerun_with_toast(message: str) -> NoReturn:
    """Draw the page again after a change."""
    queue_toast(message)
    st.rerun()


def show_queued_toast() -> None:
    if message := st.session_state.pop("toast", ""):
        st.toast(plain(message), icon=":material/check_circle:")
