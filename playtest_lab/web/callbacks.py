"""Callbacks for widgets."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def with_value(key: str, action: Callable[[Any], object]) -> Callable[[], None]:
    """An `on_change` that passes the widget's new value to `action`.

    A browser that changes page quickly still reports the last page's widgets. Streamlit then runs their
    callbacks, though their keys have no value any more.
    """

    def changed() -> None:
        if key in st.session_state:
            action(st.session_state[key])

    return changed
