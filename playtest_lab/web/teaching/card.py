"""A student's assignments as cards, each leading to its next step."""

from contextlib import suppress

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import teaching
from playtest_lab.web.context import actor, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.teaching.labels import deadline
from playtest_lab.web.text import plain

ON_HOME = 2


def next_step_card() -> None:
    """For the home page: what is still to do, or else the last thing finished. Nothing for anyone else."""
    found = teaching.my_assignments(store(), actor())
    shown = [each for each in found if not each.finished][:ON_HOME] or found[-1:]
    for standing in shown:
        show_card(standing)
    if len(found) > len(shown):
        link("assignments", f"All {len(found)} assignments, with receipts and grades")
    if found:
        note_arrival(found[0])


def note_arrival(standing: teaching.Standing) -> None:
    # A full disk must not stop anyone from reading their lab.
    with suppress(LabError):
        if not standing.finished:
            teaching.note_arrival(store(), actor(), standing.assignment.id)


def show_card(standing: teaching.Standing) -> None:
    info, progress = standing.assignment, standing.progress
    with st.container(border=True, width=760):
        st.markdown(f"#### {plain(info.lab.title)}", anchors=False)
        st.caption(plain(deadline(info, standing.person_id, counting=not standing.finished)))
        if progress.next:
            show_progress(progress)
            label = f"{'Next' if progress.done else 'Start'}: {plain(progress.next.step.title)}"
        elif standing.owes_reflection:
            label = "Next: write your own reflection"
        elif teaching.my_grade(store(), actor(), info.id):
            label = "See your grade"
        else:
            label = "Handed in: see your receipt" if progress.handed_in_at else "Nothing is left to do"
        if st.button(label, key=f"open-{info.id}", type="secondary" if standing.finished else "primary"):
            go("assignments", assignment=info.id)


def show_progress(progress: teaching.LabProgress) -> None:
    st.progress(progress.done / len(progress.steps), f"{progress.done} of {len(progress.steps)} steps done")
