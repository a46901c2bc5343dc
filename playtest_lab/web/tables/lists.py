"""Lists of games and tables to choose from."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.catalog import all_games
from playtest_engine.wording import counted, either
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.tables import TableInfo
from playtest_lab.web.context import refusals, store
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain


def show_games(actor: Actor) -> None:
    """The group's own games, then the installed ones."""
    games = all_games()
    for own in journal.list_journals(store(), actor):
        if own.game_id and own.game_id not in games:
            _game_row(own.id, own.title, "Your own game", version=own.current_version_id)
    for game_id, game in games.items():
        _game_row(game_id, game.about.title, game.about.goal, game=game_id)


def _game_row(key: str, title: str, about: str, **which: str) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(title)}**  \n{plain(about)}", width="stretch")
        buttons = st.container(horizontal=True, width="content", wrap=False)
        if buttons.button("Play", key=f"play-{key}", type="primary"):
            go("play", **which)
        if buttons.button("Choose players", key=f"set-up-{key}", help="Also the rules and the speed"):
            go("tables", **which)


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
