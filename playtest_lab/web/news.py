"""A word on what has just been done, shown after the next rerun or change of page."""

from typing import NoReturn

import streamlit as st

from playtest_lab.web.text import plain


def tell(news: str) -> None:
    st.session_state["news"] = news


def finish(news: str) -> NoReturn:
    """Draw the page again after a change."""
    tell(news)
    st.rerun()


def show_news() -> None:
    if news := st.session_state.pop("news", ""):
        st.toast(plain(news), icon=":material/check_circle:")
