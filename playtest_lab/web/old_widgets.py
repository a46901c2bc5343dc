"""Streamlit drops the value of a widget that has gone, but keeps its description until the tab closes.

Every game brings a new board and survey, so over a lesson those would fill the server's memory.
"""

from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

MOST_KEPT = 30


def forget_old_widgets() -> None:
    """Call it before a page draws anything. There is no public way, so a test holds this to Streamlit."""
    if (context := get_script_run_ctx()) is None:
        return
    with context.session_state._lock:
        state = context.session_state._state
        widgets = state._new_widget_state
        if len(widgets.widget_metadata) > MOST_KEPT:
            for gone in widgets.widget_metadata.keys() - widgets.states.keys() - state._old_state.keys():
                del widgets.widget_metadata[gone]
