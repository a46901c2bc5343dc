"""Which assignment a page for staff is about, and how students get to it."""

from pathlib import Path

import streamlit as st

from playtest_lab.classroom import teaching
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.callbacks import with_value
from playtest_lab.web.context import actor, public_url, store
from playtest_lab.web.navigation import link


def use_styles() -> None:
    use_stylesheet(Path(__file__).with_name("teaching.css"))


def chosen_assignment(course: ClassInfo) -> teaching.AssignmentInfo:
    """With none to choose, it ends the page."""
    listed = teaching.list_assignments(store(), actor(), course.id)
    found = {each.id: each for each in sorted(listed, key=lambda each: not each.is_open)}
    if not found:
        st.info("This class has no assignment yet.")
        link("labs", "Assign a lab")
        st.stop()
    ids = list(found)
    wanted = st.query_params.get("assignment") or st.session_state.get("chosen_assignment")
    chosen = wanted if wanted in found else ids[0]
    if len(ids) > 1:
        key = f"assignment-{course.id}-{chosen}"
        st.selectbox(
            "Assignment",
            ids,
            ids.index(chosen),
            lambda each: _label(found, each),
            key=key,
            width=520,
            on_change=with_value(key, lambda picked: st.query_params.update(assignment=picked)),
        )
    st.session_state["chosen_assignment"] = chosen
    return found[chosen]


def _label(found: dict[str, teaching.AssignmentInfo], key: str) -> str:
    info = found[key]
    same = [
        each.id
        for each in sorted(found.values(), key=lambda each: each.created_at)
        if each.lab.title == info.lab.title
    ]
    return (
        info.lab.title
        + (f" ({same.index(key) + 1})" if len(same) > 1 else "")
        + " (withdrawn)" * info.withdrawn
    )


def student_link(course: ClassInfo, info: teaching.AssignmentInfo) -> str:
    """It carries the class code, so one scan serves those who have joined and those who have not."""
    return public_url("assignments", assignment=info.id, code=course.code if course.joining_open else None)
