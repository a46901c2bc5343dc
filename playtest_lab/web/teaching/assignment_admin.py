"""Assigning a lab, and the class's list of assignments with their links, terms and extensions."""

from collections.abc import Collection
from datetime import datetime, time

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import membership, teaching
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.teaching import AssignmentInfo, Terms, clock
from playtest_lab.web.context import actor, refusals, show_qr, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people.widgets import group_labels
from playtest_lab.web.teaching.labels import status
from playtest_lab.web.teaching.picker import student_link
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

END_OF_DAY = time(23, 59)
# The shelf is below the list, and a closing dialog gives the focus back to the shelf's button.
_TO_THE_TOP = """<script>
setTimeout(() => {
  document.querySelector('[class*="st-key-assigned-"] summary')?.focus({ preventScroll: true });
  document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
}, 200);
</script>"""


# Each dialog is given its groups as it opens. A list box whose options changed would forget what was chosen.
def assign_dialog(course: ClassInfo, file: teaching.LabFile) -> None:
    _assign(course, file, _groups_on_offer(course.id))


@st.dialog("Assign a lab")
def _assign(course: ClassInfo, file: teaching.LabFile, names: dict[str, str]) -> None:
    st.markdown(f"**{plain(file.lab.title)}**, for {plain(course.name)}")
    earlier = teaching.list_assignments(store(), actor(), course.id)
    same = [each for each in earlier if each.lab_id == file.id]
    if same:
        instead = "Bring back" if all(each.withdrawn for each in same) else "Times and groups"
        st.warning(
            f"This class has this lab already: {plain('; '.join(map(status, same)))}. Assigning it again "
            "makes a separate assignment, with its own hand-ins and grades. To change the one that it has, "
            f"use **{instead}** on the Labs page."
        )
    # A second lab on one game would otherwise start with its steps already ticked.
    fresh = not any(each.lab.header.game == file.lab.header.game and not each.withdrawn for each in earlier)
    with refusals():
        button = "Assign again" if same else "Assign"
        if terms := _terms_form(course, Terms(earlier_work_counts=fresh), names, button):
            st.query_params["assignment"] = teaching.assign(store(), actor(), course.id, file.id, terms)
            st.session_state["just_assigned"] = True
            rerun_with_toast("Assigned. Show students the QR code, or send them the link.")


@st.dialog("Times and groups")
def _terms_dialog(course: ClassInfo, info: AssignmentInfo, names: dict[str, str]) -> None:
    chosen = None if info.group_ids is None else list(info.group_ids)
    with refusals():
        if terms := _terms_form(
            course, Terms(info.opens, info.due, chosen, info.earlier_work_counts), names, "Save"
        ):
            teaching.change_terms(store(), actor(), info.id, terms)
            rerun_with_toast("Saved.")


def extension_dialog(info: AssignmentInfo, group_id: str | None = None) -> None:
    # Whoever is graded can be late, which includes a group that handed in and was then broken up.
    graded = [each.id for each in teaching.grade_sheet(store(), actor(), info.id).groups]
    _extend(info, group_labels(membership.class_groups(store(), actor(), info.class_id)), graded, group_id)


@st.dialog("Extensions")
def _extend(info: AssignmentInfo, names: dict[str, str], ids: list[str], group_id: str | None) -> None:
    if info.due is None:
        st.info("This assignment has no due time, so nobody can be late.")
        return
    for key, due in info.extensions.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"{names.get(key, 'An empty group')}: {clock.told(due, info.time_zone)}"))
            if st.button("Take back", key=f"unextend-{key}"):
                teaching.extend(store(), actor(), info.id, key, None)
                rerun_with_toast("The extension is taken back.")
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
            rerun_with_toast(f"{names[chosen]} has until {clock.told(until, info.time_zone)}.")


def show_assignments(course: ClassInfo, assignments: list[AssignmentInfo]) -> None:
    wanted = st.query_params.get("assignment")
    occupied = {each.id for each in membership.class_groups(store(), actor(), course.id) if each.members}
    for info in assignments:
        label = f"**{plain(info.lab.title)}** :gray[· {plain(status(info))}]"
        deserted = info.group_ids is not None and not info.group_ids & occupied
        label += " :orange[· its groups have no members now]" * deserted
        with st.expander(label, expanded=info.id == (wanted or assignments[0].id), key=f"assigned-{info.id}"):
            way_in, actions = st.columns([2, 3], gap="medium")
            with way_in:
                show_qr(student_link(course, info), width=200)
            with actions, refusals():
                _show_actions(course, info)
    if st.session_state.pop("just_assigned", False):
        st.sidebar.html(_TO_THE_TOP, unsafe_allow_javascript=True)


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
            _terms_dialog(course, info, _groups_on_offer(course.id, info.group_ids or ()))
        label, more = ("Bring back", "") if info.withdrawn else ("Withdraw", "Hides it. All work is kept.")
        if st.button(label, key=f"withdraw-{info.id}", help=more or None):
            teaching.withdraw(store(), actor(), info.id, not info.withdrawn)
            rerun_with_toast(
                "Students can see it again." if info.withdrawn else "Withdrawn. All work on it is kept."
            )


def _groups_on_offer(class_id: str, chosen: Collection[str] = ()) -> dict[str, str]:
    groups = membership.class_groups(store(), actor(), class_id)
    return group_labels([each for each in groups if each.members or each.id in chosen])


def _moment(label: str, value: datetime | None, usual: time, empty: str | None = None) -> datetime | None:
    day_column, time_column = st.columns([3, 2])
    day = day_column.date_input(label, value and value.date(), help=empty, format="YYYY-MM-DD")
    at = time_column.time_input("At", value.time() if value else usual, key=f"at {label}", step=60)
    return datetime.combine(day, at or usual) if day else None


def _terms_form(course: ClassInfo, terms: Terms, names: dict[str, str], button: str) -> Terms | None:
    with st.form("terms", border=False):
        due = _moment("Due", terms.due, END_OF_DAY, "Leave it empty for no due time.")
        opens = _moment("Opens", terms.opens, time(0, 0), "Leave it empty to open now.")
        st.caption(f"Both dates are optional. Times are in the class's time zone, {plain(course.time_zone)}.")
        narrow = terms.group_ids is not None
        had = [key for key in names if key in (terms.group_ids or [])]
        empty = "Choose groups" if narrow else "The whole class"
        groups = st.multiselect("For", list(names), had, names.__getitem__, placeholder=empty)
        # A lab for chosen groups widens only when asked to, never because its list has become empty.
        everyone = st.checkbox("Give it to the whole class instead") if narrow else not groups
        earlier = st.checkbox("Count games, bugs and patches from before it opens", terms.earlier_work_counts)
        sent = st.form_submit_button(button, type="primary")
    return Terms(opens, due, None if everyone else groups, earlier) if sent else None
