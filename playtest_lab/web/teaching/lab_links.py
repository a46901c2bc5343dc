"""A lab's steps send students to other pages. This is what leads them back, and to each other."""

from contextlib import suppress

import streamlit as st

from playtest_engine.catalog import built_in_games
from playtest_engine.errors import LabError
from playtest_lab.classroom import experiments, journal, tables, teaching
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.teaching.lab import ANY_GAME
from playtest_lab.classroom.teaching.student_work import Standing
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.tables.lists import table_row
from playtest_lab.web.tables.lobby import LOBBY_SECONDS
from playtest_lab.web.text import plain

_WITHOUT_THE_LINK = ("", "assignments", "join")
_OPEN_THE_LAST_JOURNAL = ("journal", "patch", "experiments", "report", "paper")


def remember_lab(assignment_id: str) -> None:
    st.session_state["lab_last_opened"] = assignment_id


def show_link_to_lab(me: Actor, page: str) -> None:
    """One link: to the next step of the lab last opened, or else of the most pressing.

    On a page about one game, only that game's labs count.
    """
    # The slot is always drawn, so that the page below keeps its place when the link comes or goes.
    with st.container(key="way-back"), suppress(LabError):
        labs = [] if page in _WITHOUT_THE_LINK else teaching.my_assignments(store(), me)
        if labs and (shown := _game_on_page(me, page)):
            labs = [each for each in labs if _is_for(each, *shown)]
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


def _game_on_page(me: Actor, page: str) -> tuple[str | None, str] | None:
    """The ids of its game and its journal. None for a page that is about no one game."""
    given = st.query_params
    if game_id := given.get("game") or given.get("example"):
        return game_id, ""
    if table_id := given.get("table"):
        table = tables.get_table(store(), me, table_id)
        return table.game.id, table.journal_id
    if version_id := given.get("version"):
        version = journal.get_version(store(), me, version_id)
        return version.game_id, version.journal_id
    journal_id = given.get("journal")
    if experiment_id := given.get("experiment"):
        journal_id = experiments.journal_of_experiment(store(), me, experiment_id)
    elif not journal_id and (entry_id := given.get("entry") or given.get("bug")):
        journal_id = journal.journal_of_entry(store(), me, entry_id)
    if journal_id:
        return journal.get_journal(store(), me, journal_id).game_id, journal_id
    ours = journal.list_journals(store(), me) if page in _OPEN_THE_LAST_JOURNAL else []
    return (ours[0].game_id, ours[0].id) if ours else None


def _is_for(standing: Standing, game_id: str | None, journal_id: str) -> bool:
    lab, begun_in = standing.assignment.lab, standing.progress.journal_id
    if lab.game_id:
        return game_id == lab.game_id
    # Here a group brings its own game, and plays other groups' too.
    return (
        journal_id == begun_in
        or game_id not in built_in_games()
        or (lab.header.game == ANY_GAME and not begun_in)
    )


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
