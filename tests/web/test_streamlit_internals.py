from streamlit.testing.v1 import AppTest

from playtest_lab.web.streamlit_internals import MAX_WIDGETS


def page():
    import streamlit as st
    from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

    from playtest_lab.web.streamlit_internals import MAX_WIDGETS, forget_old_widgets

    forget_old_widgets()
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    st.text_input("Stays", key="stays", on_change=lambda: st.session_state.update(changed=True))
    for n in range(MAX_WIDGETS):
        st.checkbox("Goes", key=f"{st.session_state['runs']}-{n}")
    st.session_state["described"] = len(
        get_script_run_ctx().session_state._state._new_widget_state.widget_metadata
    )


def test_a_long_visit_keeps_only_the_widgets_of_its_last_pages():
    app = AppTest.from_function(page, default_timeout=120).run()
    for _ in range(4):
        app.run()
    app.text_input("stays").set_value("Kept").run().run()
    assert app.session_state["described"] == 2 * MAX_WIDGETS + 1
    assert app.session_state["changed"] and app.text_input("stays").value == "Kept"


def page_with_a_widget_that_returns():
    import streamlit as st
    from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

    from playtest_lab.web.streamlit_internals import MAX_WIDGETS, forget_old_widgets

    forget_old_widgets()
    runs = st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    # The same key with a new identity on each run.
    (st.checkbox if runs % 2 else st.toggle)("Changes", key="changes")
    for n in range(MAX_WIDGETS):
        st.checkbox("Goes", key=f"{runs}-{n}")
    if runs <= 2 or runs >= 8:
        st.text_input("Returns", key="returns")
        st.text_input("Persists", key="persists", persist_state="session")
    names = get_script_run_ctx().session_state._state._key_id_mapper
    st.session_state["named"] = len(names._key_id_mapping), len(names._id_key_mapping)


def test_the_keys_of_old_widgets_go_too_and_can_be_used_again():
    app = AppTest.from_function(page_with_a_widget_that_returns, default_timeout=120).run()
    app.text_input("returns").set_value("Dropped")
    app.text_input("persists").set_value("Kept")
    for _ in range(8):
        app.run()
    assert (app.text_input("returns").value, app.text_input("persists").value) == ("", "Kept")
    app.text_input("returns").set_value("Typed").run()
    assert app.session_state["returns"] == "Typed" and app.session_state["changes"] is False
    assert app.session_state["named"] == (2 * MAX_WIDGETS + 3, 2 * MAX_WIDGETS + 4)
