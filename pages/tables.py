"""Join a table by its code or from the class's lobby, or open one."""

import streamlit as st

from playtest_lab.classroom import tables
from playtest_lab.web.context import actor, browser, refusals, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.tables import lists
from playtest_lab.web.tables.setup import show_setup

me = actor()
st.title("Play together")

# A scanned QR code joins at once, and only once: later runs of this page must not count as guesses.
scanned = st.query_params.pop("code", "")
setting_up = "version" in st.query_params or "game" in st.query_params
joining, opening, own = st.tabs(
    ["Join a table", "Open a table", "Your games"], default="Open a table" if setting_up else None
)

with joining:
    if scanned:
        st.session_state["table-code"] = scanned[:20]
    with st.form("join-table", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("Table code", max_chars=20, width=200, key="table-code", autocomplete="off")
        sent = st.form_submit_button("Join", type="primary")
    if scanned or (sent and typed.strip()):
        with refusals():
            go("play", table=tables.join_by_code(store(), me, typed, browser().address))
    if me.role == "guest":
        st.caption("Ask the host for the code. In a class, join it first to see its tables here.")
        link("join", "Join a class")
    else:
        st.subheader("Tables in your class")
        lists.show_lobby()

with opening:
    show_setup(me)

with own:
    mine = tables.my_tables(store(), me)
    lists.show_my_tables(me, mine)
    if not mine:
        st.caption("You have not played yet. Join a table or open one, and your games are listed here.")
