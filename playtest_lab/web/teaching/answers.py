"""A group's written answers. What is typed but not saved is noticed, so that a hand-in cannot miss it."""

import streamlit as st

from playtest_lab.classroom import teaching
from playtest_lab.classroom.teaching import Standing, Step
from playtest_lab.classroom.teaching.student_work import Written
from playtest_lab.web.context import actor, store
from playtest_lab.web.drafts import draft_text, forget_drafts, text_key
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

LABEL = "Your group's answer"


def show_question(step: Step, standing: Standing | None) -> None:
    if standing is None:
        st.text_area(LABEL, key=f"answer-{step.id}", disabled=True)
        return
    key = _key(standing, step)
    saved = teaching.my_answers(store(), actor(), standing.assignment.id).get(step.id)
    # The field keeps the text that it started from, so a save must say which answer that was.
    if not st.session_state.get(f"{key} open"):
        st.session_state[f"{key} from"] = saved
    began = _began_from(key)
    with st.container():
        if began != saved and saved:
            st.info(f"{plain(saved.author)} has just saved this answer. Saving yours keeps both.")
            st.text(saved.text, width="stretch")
    # Not in a form, which would hide the text from the server until this button is pressed.
    draft_text(LABEL, key, began.text if began else "", height=160)
    sent = st.button("Save the answer", key=f"save-{key}", type="primary")
    _while_on_the_page(f"{key} open")
    if is_unsaved(standing, step):
        st.caption(":orange[Not saved yet.]")
    elif saved and began == saved:
        st.caption(f"Saved by {plain(saved.author or 'a former member')}. It goes into your hand-in.")
    if sent:
        collided = save_answer(standing, step)
        st.query_params["step"] = step.id if collided else ""
        rerun_with_toast(
            "A teammate saved too, so the answer holds both texts." if collided else "Answer saved."
        )


def is_unsaved(standing: Standing, step: Step) -> bool:
    key = _key(standing, step)
    began = _began_from(key)
    return _typed(key).split() not in ([], began.text.split() if began else [])


def save_answer(standing: Standing, step: Step) -> bool:
    """True if a teammate saved meanwhile, and the answer now holds both texts."""
    me, assignment_id, key = actor(), standing.assignment.id, _key(standing, step)
    began = _began_from(key)
    collided = teaching.answer(store(), me, assignment_id, step.id, _typed(key), began.number if began else 0)
    forget_drafts(key)
    st.session_state[f"{key} from"] = teaching.my_answers(store(), me, assignment_id).get(step.id)
    return collided


def _key(standing: Standing, step: Step) -> str:
    return f"answer {standing.assignment.id} {step.id}."


def _typed(key: str) -> str:
    return st.session_state.get(text_key(key)) or ""


def _began_from(key: str) -> Written | None:
    began: Written | None = st.session_state.get(f"{key} from")
    return began


def _while_on_the_page(key: str) -> None:
    """Sets `key` in the session for as long as this is drawn: Streamlit forgets a widget that has gone."""
    with st.container(key=f"unseen-{key}"):
        st.checkbox("Open", True, key=key, disabled=True)
