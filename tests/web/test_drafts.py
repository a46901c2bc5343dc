from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from playtest_lab.web import drafts
from playtest_lab.web.drafts import MAX_FIELDS


@pytest.fixture(autouse=True)
def someone(monkeypatch):
    monkeypatch.setattr(drafts, "actor", lambda: SimpleNamespace(person_id="someone"))


def a_new_survey_each_time():
    import streamlit as st

    from playtest_lab.web.drafts import choice_key, draft_number, draft_text

    game = st.session_state["game"] = st.session_state.get("game", 0) + 1
    draft_text("Best", f"survey-{game}-best")
    draft_number("Score", f"survey-{game}-score")
    st.pills("Fun", [1, 2], key=choice_key(f"survey-{game}", "fun", None))


def test_a_tab_does_not_gather_the_fields_of_every_game():
    app = AppTest.from_function(a_new_survey_each_time, default_timeout=120)
    for _ in range(MAX_FIELDS):
        app.run()
    assert not app.exception
    assert len(app.session_state["draft_fields"]) == MAX_FIELDS + 1


def a_long_form():
    import streamlit as st

    from playtest_lab.web.drafts import MAX_FIELDS, draft_text, forget_drafts

    for n in range(2 * MAX_FIELDS):
        draft_text("Answer", f"form-{n}")
    st.button("Save", on_click=forget_drafts, args=["form"])


def test_saving_empties_every_field_of_a_long_form():
    app = AppTest.from_function(a_long_form, default_timeout=120).run()
    for field in app.text_area:
        field.set_value("Typed")
    app.button[0].click().run()
    assert [field.value for field in app.text_area] == [""] * 2 * MAX_FIELDS
