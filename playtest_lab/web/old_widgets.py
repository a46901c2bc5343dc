"""Streamlit drops the value of a widget that has gone, but keeps its key and description for good.

Every game brings a new board and survey, so over a lesson those would fill the server's memory.
"""

from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

MAX_KEPT = 30


def forget_old_widgets() -> None:
    """Call it before a page draws anything. There is no public way, so a test holds this to Streamlit."""
    if (context := get_script_run_ctx()) is None:
        return
    with context.session_state._lock:
        state = context.session_state._state
        widgets, names = state._new_widget_state, state._key_id_mapper
        if len(widgets.widget_metadata) > MAX_KEPT:
            for gone in widgets.widget_metadata.keys() - widgets.states.keys() - state._old_state.keys():
                del widgets.widget_metadata[gone]
                if (key := names._id_key_mapping.pop(gone, None)) and names.get_id_from_key(key) == gone:
                    del names._key_id_mapping[key]
