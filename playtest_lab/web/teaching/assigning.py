"""Assigning a lab, and the class's list of assignments with their links, terms and extensions."""

from datetime import datetime, time

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import people, teaching
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.teaching import AssignmentInfo, Terms, clock
from playtest_lab.web.context import actor, refusals, show_qr, store
from playtest_lab.web.navigation import link
from playtest_lab.web.news import finish
from playtest_lab.web.teaching.choosing import student_link
from playtest_lab.web.teaching.words import status
from playtest_lab.web.text import plain

END_OF_DAY = time(23, 59)


@st.dialog("Assign a lab")
def assign_dialog(course: ClassInfo, file: teaching.LabFile) -> None:
    st.markdown(f"**{plain(file.lab.title)}**, for {plain(course.name)}")
    earlier = teaching.list_assignments(store(), actor(), course.id)
    # A second lab on one game would otherwise start with its steps already ticked.
    fresh = not any(each.lab.header.game == file.lab.header.game and not each.withdrawn for each in earlier)
    with refusals():
        if terms := _terms_form(course, Terms(earlier_work_counts=fresh), "Assign"):
            st.query_params["assignment"] = teaching.assign(store(), actor(), course.id, file.id, terms)
            finish("Assigned. Show students the QR code, or send them the link.")


@st.dialog("Times and groups")
def _terms_dialog(course: ClassInfo, info: AssignmentInfo) -> None:
    chosen = None if info.group_ids is None else list(info.group_ids)
    with refusals():
        if terms := _terms_form(
            course, Terms(info.opens, info.due, chosen, info.earlier_work_counts), "Save"
        ):
            teaching.change_terms(store(), actor(), info.id, terms)
            finish("Saved.")


@st.dialog("Extensions")
def extension_dialog(info: AssignmentInfo, group_id: str | None = None) -> None:
    if info.due is None:
        st.info("This assignment has no due time, so nobody can be late.")
        return
    names = _group_names(info.class_id)
    for key, due in info.extensions.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"{names.get(key, 'An empty group')}: {clock.told(due, info.time_zone)}"))
            if st.button("Take back", key=f"unextend-{key}"):
                teaching.extend(store(), actor(), info.id, key, None)
                finish("The extension is taken back.")
    ids = [key for key in names if info.is_for(key)]
    with st.form("extension", border=False), refusals():
        chosen = st.selectbox(
            "Group", ids, ids.index(group_id) if group_id in ids else None, names.__getitem__
        )
        until = _moment("New due date", info.due, END_OF_DAY)
        st.caption("A hand-in before this time loses its late mark, even if it was made already.")
        if st.form_submit_button("Extend", type="primary"):
            if chosen is None or until is None:
                raise LabError("Choose a group and a date.")
            teaching.extend(store(), actor(), info.id, chosen, until)
            finish(f"{names[chosen]} has until {clock.told(until, info.time_zone)}.")


def show_assignments(course: ClassInfo, assignments: list[AssignmentInfo]) -> None:
    wanted = st.query_params.get("assignment")
    for info in assignments:
        label = f"**{plain(info.lab.title)}** :gray[· {plain(status(info))}]"
        with st.expander(label, expanded=info.id == (wanted or assignments[0].id)):
            way_in, actions = st.columns([2, 3], gap="medium")
            with way_in:
                show_qr(student_link(course, info), width=200)
            with actions, refusals():
                _show_actions(course, info)


def _show_actions(course: ClassInfo, info: AssignmentInfo) -> None:
    here = {"assignment": info.id, "class": course.id}
    st.caption("The link takes students to this lab. Anyone who has not joined the class does that first.")
    link("dashboard", "**Watch the room**", **here)
    link("dashboard", "Put the QR code on the projector", **here, projector=1)
    link("grading", "Grade the hand-ins", **here)
    link("labs", "Instructor's notes and preview", lab=info.id)
    with st.container(horizontal=True):
        if st.button("Extensions", key=f"extend-{info.id}"):
            extension_dialog(info)
        if actor().role != "instructor":
            return
        if st.button("Times and groups", key=f"terms-{info.id}"):
            _terms_dialog(course, info)
        label, more = ("Bring back", "") if info.withdrawn else ("Withdraw", "Hides it. All work is kept.")
        if st.button(label, key=f"withdraw-{info.id}", help=more or None):
            teaching.withdraw(store(), actor(), info.id, not info.withdrawn)
            finish("Students can see it again." if info.withdrawn else "Withdrawn. All work on it is kept.")


def _group_names(class_id: str) -> dict[str, str]:
    return {each.id: each.name for each in people.class_groups(store(), actor(), class_id) if each.members}


def _moment(label: str, value: datetime | None, usual: time, empty: str | None = None) -> datetime | None:
    day_column, time_column = st.columns([3, 2])
    day = day_column.date_input(label, value and value.date(), help=empty, format="YYYY-MM-DD")
    at = time_column.time_input("At", value.time() if value else usual, key=f"at {label}", step=60)
    return datetime.combine(day, at or usual) if day else None


def _terms_form(course: ClassInfo, terms: Terms, button: str) -> Terms | None:
    names = _group_names(course.id)
    with st.form("terms", border=False):
        due = _moment("Due", terms.due, END_OF_DAY, "Leave it empty for no due time.")
        opens = _moment("Opens", terms.opens, time(0, 0), "Leave it empty to open now.")
        st.caption(f"Both dates are optional. Times are in the class's time zone, {plain(course.time_zone)}.")
        had = [key for key in terms.group_ids or [] if key in names]
        groups = st.multiselect("For", list(names), had, names.__getitem__, placeholder="The whole class")
        earlier = st.checkbox("Count games, bugs and patches from before it opens", terms.earlier_work_counts)
        sent = st.form_submit_button(button, type="primary")
    return Terms(opens, due, groups or None, earlier) if sent else None
