"""A lab as students get it. A preview is the same page with nobody's work in it."""

from contextlib import suppress
from itertools import takewhile

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import people, teaching
from playtest_lab.classroom.teaching import Lab, LabProgress, Standing, StepState
from playtest_lab.classroom.teaching.grades import OwnGrade
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.teaching import hand_in_form, help_requests, lab_links, own_game, steps
from playtest_lab.web.teaching.card import note_arrival, show_progress
from playtest_lab.web.teaching.labels import deadline, requirement
from playtest_lab.web.text import plain

POLL_SECONDS = 10
FOLDED_FROM = 3


def show_assignment(standing: Standing) -> None:
    info = standing.assignment
    note_arrival(standing)
    lab_links.remember_lab(info.id)
    st.title(plain(info.lab.title), anchor=False)
    st.caption(plain(deadline(info, standing.person_id, counting=not standing.finished)))
    grade = teaching.my_grade(store(), actor(), info.id)
    hand_in_form.show_grade(grade)
    if standing.moved_on:
        st.info(
            "You have handed this in, so you do not need to do it again in a new group."
            if standing.progress.handed_in_at
            else "You no longer need to work on this lab."
        )
        hand_in_form.show_receipts(standing)
        hand_in_form.reflection_form(info.lab, standing)
        _follow(standing, grade)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        show_progress(standing.progress)
        help_requests.help_button(standing)
    help_requests.show_replies(standing)
    _show_lab(info.lab, standing.progress, standing)
    _follow(standing, grade)


def show_preview(lab: Lab) -> None:
    st.title(plain(lab.title), anchor=False)
    _show_lab(lab.for_students(), teaching.Marker(lab).progress(), None)


def _show_lab(lab: Lab, progress: LabProgress, standing: Standing | None) -> None:
    with st.expander(f"About this lab · {lab.header.minutes} min", expanded=not progress.done):
        st.markdown(lab.introduction, anchors=False)
        st.markdown("**You will learn to**\n" + "".join(f"\n- {plain(aim)}" for aim in lab.header.aims))
    with st.expander(f"How it is graded · {lab.out_of:g} points"):
        for each in lab.header.rubric:
            st.markdown(f"**{plain(each.name)}** ({each.points:g}). {plain(each.earns)}")
    if standing and lab.game_id is None:
        with refusals():
            own_game.choose_game(standing)
    current = progress.next or progress.steps[-1]
    behind = list(takewhile(lambda state: state.done and not _is_open(state, current), progress.steps))
    # On a phone, a column of finished steps would push the next one off the screen.
    folded = len(behind) if len(behind) >= FOLDED_FROM else 0
    if folded:
        with st.expander(f"**Steps 1 to {folded}** :green[· done]", icon=":material/check_circle:"):
            for number, state in enumerate(behind, 1):
                _show_step(lab, number, state, current, standing)
    for number, state in enumerate(progress.steps[folded:], folded + 1):
        _show_step(lab, number, state, current, standing)


def _is_open(state: StepState, current: StepState) -> bool:
    return state is current or st.query_params.get("step") == state.step.id


def _show_step(
    lab: Lab, number: int, state: StepState, current: StepState, standing: Standing | None
) -> None:
    step = state.step
    minutes = f" :gray[· {step.task.minutes} min]" if step.task.minutes else ""
    label = f"**{number}\\. {plain(step.title)}**" + (" :green[· done]" if state.done else minutes)
    icon = "check_circle" if state.done else "arrow_circle_right" if state is current else "circle"
    with st.expander(label, standing is None or _is_open(state, current), icon=f":material/{icon}:"):
        st.markdown(step.text, anchors=False)
        with refusals():
            steps.show_actions(lab, state, standing)
        if wanted := requirement(state):
            st.caption(plain(wanted))


@st.fragment(run_every=POLL_SECONDS)
def _follow(shown: Standing, grade: OwnGrade | None) -> None:
    """Draw the page again when a teammate or the staff have changed something."""
    me, current = actor(), None
    with suppress(LabError):
        assignment_id = shown.assignment.id
        current = (
            teaching.my_standing(store(), me, assignment_id),
            teaching.my_grade(store(), me, assignment_id),
        )
        people.mark_present(store(), me)
    if current != (shown, grade):
        if shown.progress.next:
            # The step that they may be reading, or typing in, stays open.
            st.query_params["step"] = shown.progress.next.step.id
        st.rerun()
