from streamlit.testing.v1 import AppTest

from playtest_lab.web.old_widgets import MOST_KEPT


def page():
    import streamlit as st
    from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

    from playtest_lab.web.old_widgets import MOST_KEPT, forget_old_widgets

    forget_old_widgets()
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    st.text_input("Stays", key="stays", on_change=lambda: st.session_state.update(changed=True))
    for n in range(MOST_KEPT):
        st.checkbox("Goes", key=f"{st.session_state['runs']}-{n}")
    st.session_state["described"] = len(
        get_script_run_ctx().session_state._state._new_widget_state.widget_metadata
    )


def test_a_long_visit_keeps_only_the_widgets_of_its_last_pages():
    app = AppTest.from_function(page, default_timeout=120).run()
    for _ in range(4):
        app.run()
    app.text_input("stays").set_value("Kept").run().run()
    assert app.session_state["described"] == 2 * MOST_KEPT + 1
    assert app.session_state["changed"] and app.text_input("stays").value == "Kept"
