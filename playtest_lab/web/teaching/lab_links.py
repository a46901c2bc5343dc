"""A lab's steps send students to other pages. This is what leads them back, and to each other."""

from contextlib import suppress

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import tables, teaching
from playtest_lab.classroom.access import Actor
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.tables.lists import table_row
from playtest_lab.web.tables.lobby import LOBBY_SECONDS
from playtest_lab.web.text import plain

_WITHOUT_THE_LINK = ("", "assignments", "join")


def remember_lab(assignment_id: str) -> None:
    st.session_state["lab_last_opened"] = assignment_id


def show_link_to_lab(me: Actor, page: str) -> None:
    """One link: to the next step of the lab last opened, or else of the most pressing."""
    # The slot is always drawn, so that the page below keeps its place when the link comes or goes.
    with st.container(key="way-back"), suppress(LabError):
        labs = [] if page in _WITHOUT_THE_LINK else teaching.my_assignments(store(), me)
        last = st.session_state.get("lab_last_opened")
        labs.sort(key=lambda each: (each.finished, each.assignment.id != last, each.progress.next is None))
        if answered := next((each for each in labs if each.has_new_reply), None):
            link("assignments", "**The staff answered you**", assignment=answered.assignment.id)
            return
        for standing in labs[:1]:
            progress = standing.progress
            if progress.next and not progress.handed_in_at:
                number = progress.steps.index(progress.next) + 1
                label = f"**Lab step {number}:** {plain(progress.next.step.title)}"
                link("assignments", label, assignment=standing.assignment.id)
            elif standing.owes_reflection:
                link("assignments", "**Lab:** write your reflection", assignment=standing.assignment.id)


@st.fragment(run_every=LOBBY_SECONDS)
def show_group_tables(step_id: str) -> None:
    """The tables that teammates have opened, so that a group does not open one each."""
    with refusals():
        me = actor()
        for table in tables.lobby(store(), me):
            if table.group_id == me.group_id and table.open_seats:
                with table_row(table):
                    if st.button("Join your group", key=f"join-{step_id}-{table.id}", type="primary"):
                        tables.join_table(store(), me, table.id)
                        go("play", table=table.id)
