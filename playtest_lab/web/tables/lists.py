"""Lists of games and tables to choose from."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.catalog import all_games
from playtest_engine.wording import counted, either
from playtest_lab.classroom import tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.tables import TableInfo
from playtest_lab.web.context import refusals, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain


def show_games() -> None:
    for game_id, game in all_games().items():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(game.about.title)}**  \n{plain(game.about.goal)}", width="stretch")
            buttons = st.container(horizontal=True, width="content", wrap=False)
            if buttons.button("Play", key=f"play-{game_id}", type="primary"):
                go("play", game=game_id)
            if buttons.button("Set up…", key=f"set-up-{game_id}", help="Choose rules, opponents and speed"):
                go("tables", game=game_id)


def show_my_tables(actor: Actor, mine: Sequence[TableInfo]) -> None:
    for table in mine:
        with table_row(table):
            if not table.is_live:
                link("replay", "Replay", table=table.id)
                continue
            link("play", "Go back to it", table=table.id)
            if table.host_id == actor.person_id:
                with st.popover("Stop", key=f"stopping-{table.id}"), refusals():
                    if st.button("Stop it as unfinished", key=f"stop-{table.id}"):
                        tables.stop_table(store(), actor, table.id)
                        st.rerun()


def table_row(table: TableInfo) -> DeltaGenerator:
    row = st.container(border=True, horizontal=True, vertical_alignment="center")
    people = either([seat.name for seat in table.seats if seat.kind == "person"], "and")
    facts = " · ".join(
        filter(None, [table.version, people, _state(table), "a branch" if table.branch else ""])
    )
    row.markdown(f"**{plain(table.title)}**  \n{plain(facts)}", width="stretch")
    return row


def _state(table: TableInfo) -> str:
    if table.is_live:
        free = f", {counted(len(table.open_seats), 'free seat')}" if table.open_seats else ""
        return ("waiting" if table.status == "waiting" else "playing") + free
    if not table.outcome or not table.outcome.finished:
        return "unfinished"
    if table.outcome.score is not None and len(table.seats) == 1:
        return f"scored {table.outcome.score:g}"
    winners = [table.seats[seat].name for seat in table.outcome.winners]
    return f"won by {either(winners, 'and')}" if winners else "nobody won"
