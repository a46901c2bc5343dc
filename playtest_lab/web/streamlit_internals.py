"""Every use of a part of Streamlit that its documentation does not promise. Nothing here patches it.

Check these before raising Streamlit's version cap.
"""

from pathlib import Path

import streamlit
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

FRONT_END = Path(streamlit.__file__).with_name("static")
"""Its `index.html`, and the scripts and styles under `static/`. They are only read."""


def current_session_id() -> str | None:
    """The two functions below need it, and `st.context` does not give it."""
    context = get_script_run_ctx()
    return context.session_id if context else None


def is_connected(session_id: str) -> bool:
    """The dashboard shows who is here, and Streamlit has no event for a tab that closes."""
    return runtime.exists() and runtime.get_instance().is_active_session(session_id)


def close_session(session_id: str) -> None:
    """Streamlit's download addresses check no cookie, so a sign-out must withdraw them. Only this does."""
    if runtime.exists():
        runtime.get_instance().close_session(session_id)
