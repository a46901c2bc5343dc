"""Assigning a lab, and the class's list of assignments with their links, terms and extensions."""

from collections.abc import Sequence

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.wording import counted
from playtest_lab.classroom import people, teaching
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.teaching import AssignmentInfo, Terms, clock
from playtest_lab.web.context import actor, refusals, show_qr, store
from playtest_lab.web.navigation import link
from playtest_lab.web.teaching.labels import status
from playtest_lab.web.teaching.picker import student_link
from playtest_lab.web.teaching.terms_form import (
    END_OF_DAY,
    FAR_AHEAD,
    Choices,
    choices_on_offer,
    confirm_far_date,
    moment_field,
    terms_form,
)
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

# The shelf is below the list, and a closing dialog gives the focus back to the shelf's button.
_TO_THE_TOP = """<script>
setTimeout(() => {
  document.querySelector('[class*="st-key-assigned-"] summary')?.focus({ preventScroll: true });
  document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
}, 200);
</script>"""
HELD_OPEN = "lab being assigned"
"""Where the session notes the lab whose dialog must outlast a run of the whole page."""


def unsaved_key(lab_id: str) -> str:
    """Where the session notes that the lab's editor holds text which is not saved."""
    return f"unsaved lab {lab_id}"


def let_dialog_close() -> None:
    st.session_state.pop(HELD_OPEN, None)


# Each dialog is given its groups as it opens. A list box whose options changed would forget what was chosen.
def assign_dialog(course: ClassInfo, file: teaching.LabFile) -> None:
    classes = people.list_classes(store(), actor())
    _assign(course, file, classes, {each.id: choices_on_offer(each.id) for each in classes})


@st.dialog("Assign a lab", on_dismiss=let_dialog_close)
def _assign(
    course: ClassInfo, file: teaching.LabFile, taught: list[ClassInfo], choices: dict[str, Choices]
) -> None:
    st.markdown(f"**{plain(file.lab.title)}**, for {plain(course.name)}")
    if st.session_state.get(unsaved_key(file.id)):
        st.warning("You have edits to this lab that are not saved, and students would get it without them.")
        link("labs", "Go back to your edits", lab=file.id, edit=1)
    with st.container(gap="xxsmall"):
        others = [each for each in taught if each.id != course.id]
        also = [each for each in others if st.checkbox(f"Also for {plain(each.name)}", key=f"also-{each.id}")]
    classes, again = [], False
    with refusals():
        warnings = st.container()
        for each in (course, *also):
            earlier = teaching.list_assignments(store(), actor(), each.id)
            if same := [info for info in earlier if info.lab_id == file.id]:
                warnings.warning(_already_assigned(each.name if also else "This class", same))
                again = True
            # A second lab on one game would otherwise start with its steps already ticked.
            fresh = all(info.lab.header.game != file.lab.header.game or info.withdrawn for info in earlier)
            classes.append((each, Terms(earlier_work_counts=fresh), choices[each.id]))
        button = f"Assign to {len(classes)} classes" if also else "Assign again" if again else "Assign"
        if terms := terms_form(classes, button):
            st.query_params["assignment"] = teaching.assign_to_classes(store(), actor(), file.id, terms)[
                course.id
            ]
            st.session_state["just_assigned"] = True
            rerun_with_toast(
                f"Assigned to {len(terms)} classes. Each has its own QR code and link."
                if also
                else "Assigned. Show students the QR code, or send them the link."
            )


def _already_assigned(who: str, same: list[AssignmentInfo]) -> str:
    instead = "Bring back" if all(each.withdrawn for each in same) else "Times and groups"
    return (
        f"{plain(who)} has this lab already: {plain('; '.join(map(status, same)))}. Assigning it again "
        "makes a separate assignment, with its own hand-ins and grades. To change the one that it has, "
        f"use **{instead}** on the Labs page."
    )


@st.dialog("Times and groups")
def _terms_dialog(course: ClassInfo, info: AssignmentInfo, choices: Choices) -> None:
    groups = None if info.group_ids is None else list(info.group_ids)
    elsewhere = [each for each in info.student_ids or () if choices.group_of.get(each) not in (groups or ())]
    stored = Terms(info.opens, info.due, groups, info.earlier_work_counts, elsewhere)
    with refusals():
        if terms := terms_form([(course, stored, choices)], "Save"):
            teaching.change_terms(store(), actor(), info.id, terms[course.id])
            rerun_with_toast("Saved.")


def extension_dialog(info: AssignmentInfo, person_ids: Sequence[str] = ()) -> None:
    # Whoever is graded can be late, which includes a group that handed in and was then broken up.
    groups = teaching.grade_sheet(store(), actor(), info.id).groups
    whole = {
        each.id: (f"All of {each.name}", [line.id for line in each.students])
        for each in groups
        if each.students[1:]
    }
    single = {line.id: (line.label, [line.id]) for each in groups for line in each.students}
    _extend(info, whole | single, list(person_ids))


@st.dialog("Extensions")
def _extend(info: AssignmentInfo, choices: dict[str, tuple[str, list[str]]], chosen: list[str]) -> None:
    """`choices` gives the label and the students of each group or student on offer."""
    if info.due is None:
        st.info("This assignment has no due time, so nobody can be late.")
        return
    for key, (label, _) in choices.items():
        if key in info.extensions:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(
                    plain(f"{label}: {clock.told(info.extensions[key], info.time_zone)}"), width="stretch"
                )
                if st.button("Take back", key=f"unextend-{key}"):
                    teaching.extend(store(), actor(), info.id, [key], None)
                    rerun_with_toast("The extension is taken back.")
    with st.form("extension", border=False), refusals():
        chosen = st.multiselect("Students or groups", choices, chosen, lambda key: choices[key][0])
        until = moment_field("New due date", info.due, END_OF_DAY)
        st.caption(
            "Each student keeps their extension if they change group. A hand-in before this time loses its "
            "late mark, even if it was made already."
        )
        soon = until.value is None or until.value - info.due < FAR_AHEAD
        confirmed = soon or confirm_far_date("The new due date", until.value, None, info.time_zone)
        if st.form_submit_button("Extend", type="primary") and confirmed:
            if not chosen or until.value is None:
                raise LabError("Choose a date, and at least one student or group.")
            students = {each for key in chosen for each in choices[key][1]}
            teaching.extend(store(), actor(), info.id, list(students), until.value)
            who = counted(len(students), "student has", "students have")
            rerun_with_toast(f"{who} until {clock.told(until.value, info.time_zone)}.")


def show_assignments(course: ClassInfo, assignments: list[AssignmentInfo]) -> None:
    wanted = st.query_params.get("assignment")
    for info in assignments:
        label = f"**{plain(info.lab.title)}** :gray[· {plain(status(info))}]"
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
    if actor().role == "instructor":
        link("labs", "Edit this class's copy", lab=info.id, edit=1)
    with st.container(horizontal=True):
        if st.button("Extensions", key=f"extend-{info.id}"):
            extension_dialog(info)
        if actor().role != "instructor":
            return
        if st.button("Times and groups", key=f"terms-{info.id}"):
            _terms_dialog(course, info, choices_on_offer(course.id, info.group_ids or ()))
        label, more = ("Bring back", "") if info.withdrawn else ("Withdraw", "Hides it. All work is kept.")
        if st.button(label, key=f"withdraw-{info.id}", help=more or None):
            teaching.withdraw(store(), actor(), info.id, not info.withdrawn)
            rerun_with_toast(
                "Students can see it again." if info.withdrawn else "Withdrawn. All work on it is kept."
            )
