"""Every use of a part of Streamlit that its documentation does not promise. Nothing here patches it.

Check these before raising Streamlit's version cap.
"""

from pathlib import Path

import streamlit
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

FRONT_END = Path(streamlit.__file__).with_name("static")
"""Its `index.html`, and the scripts and styles under `static/`. They are only read."""
MAX_WIDGETS = 30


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


def forget_old_widgets() -> None:
    """Streamlit keeps the key and description of a widget that has gone, and has no public way to drop them.

    Every game brings a new board and survey, so over a lesson they would fill the server's memory. Call this
    before a page draws anything.
    """
    if (context := get_script_run_ctx()) is None:
        return
    with context.session_state._lock:
        state = context.session_state._state
        widgets, names = state._new_widget_state, state._key_id_mapper
        if len(widgets.widget_metadata) > MAX_WIDGETS:
            for gone in widgets.widget_metadata.keys() - widgets.states.keys() - state._old_state.keys():
                del widgets.widget_metadata[gone]
                if (key := names._id_key_mapping.pop(gone, None)) and names.get_id_from_key(key) == gone:
                    del names._key_id_mapping[key]
