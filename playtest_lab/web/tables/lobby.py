"""Taking a seat: by a typed code, by a scanned one, or from the lobby."""

import streamlit as st

from playtest_lab.classroom import tables
from playtest_lab.classroom.access import Actor
from playtest_lab.web.context import actor, browser, refusals, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.tables.lists import table_row

LOBBY_SECONDS = 5
LOBBY_ROWS = 8
CODE_LENGTH = 20


def show_joining(me: Actor) -> None:
    # A scanned code is tried at once, and only once: later runs of the page must not count as guesses.
    if scanned := st.query_params.pop("code", ""):
        st.session_state["table-code"] = scanned[:CODE_LENGTH]
    with st.form("join-table", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        code = st.text_input(
            "Table code", max_chars=CODE_LENGTH, width=200, key="table-code", autocomplete="off"
        )
        sent = st.form_submit_button("Join", type="primary")
    if scanned or (sent and code.strip()):
        with refusals():
            go("play", table=tables.join_by_code(store(), me, code, browser().address))
    if me.role == "guest":
        st.caption("Ask the host for the code. In a class, join it first to see its tables here.")
        link("join", "Join a class")
    else:
        st.subheader("Tables in your class", anchor=False)
        _show_lobby()


@st.fragment(run_every=LOBBY_SECONDS)
def _show_lobby() -> None:
    with refusals():
        me = actor()
        found = tables.lobby(store(), me)
        if not found:
            st.caption("Nobody else has a table open. Open one, and it shows here for your classmates.")
        every = len(found) > LOBBY_ROWS and st.toggle("Show every table")
        for table in found if every else found[:LOBBY_ROWS]:
            with table_row(table):
                if table.open_seats and st.button("Join", key=f"join-{table.id}", type="primary"):
                    tables.join_table(store(), me, table.id)
                    go("play", table=table.id)
                link("play", "Watch", table=table.id)
