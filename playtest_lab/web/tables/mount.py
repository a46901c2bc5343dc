"""Puts a live table or a replay on a page, and does what the browser asks of the page in return."""

from pathlib import Path
from typing import Any

import streamlit as st

from playtest_engine.game import Json
from playtest_lab.classroom import experiments, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.tables import Replay, TableInfo
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.context import refusals, store
from playtest_lab.web.navigation import go
from playtest_lab.web.tables.address import opening_move
from playtest_lab.web.tables.client_data import replay_data, table_data

# Streamlit sends this again with every change of data, so the real client comes from a route.
_LOADER = """
export default async function (component) {
  const { mount } = await import(`${location.origin}${component.data.base}/lab/play/client/mount.js`);
  await mount(component);
}
"""
_ONLY_WATCHING = "To try “What if?”, open this game from the group's journal."
_PAGES = ("play", "replay", "journal", "patch", "tables")


def use_whole_width() -> None:
    use_stylesheet(Path(__file__).with_name("page.css"))


def show_table(actor: Actor, table: TableInfo, rulebook: str, projector: bool) -> None:
    _mount(table_data(actor, table, rulebook, projector))


def show_replay(
    actor: Actor, replay: Replay, at: int, about: Json, projected: str = "", unnamed: str = ""
) -> None:
    """A `projected` replay is only for watching. When that word changes, its board is drawn afresh.

    `unnamed` is a class whose names are hidden in the board's cards, sentences and log.
    """
    table, asked, at = replay.table, at, opening_move(replay, at)
    if at != asked:
        st.caption("This game never finished, so it opens near its end.")
    data = replay_data(actor, replay, at, about)
    if projected:
        data |= {"name": f"{data['name']}-{projected}", "why_no_branch": _ONLY_WATCHING, "bug_about": None}
        data["parts"]["unnamed"] = unnamed
    wish = _mount(data)
    move, seat, key = wish.get("move"), wish.get("seat"), str(wish.get("key", ""))
    if isinstance(move, int) and isinstance(seat, int):
        with refusals(), st.spinner("Setting up the table…"):
            if table:
                go("play", table=tables.branch(store(), actor, table.id, move, seat, key))
            game = about["experiment"], about["variant"], about["index"]
            go("play", table=experiments.branch_simulated(store(), actor, *game, move, seat, key))


def _mount(data: Json) -> dict[str, Any]:
    component = st.components.v2.component("playtest_table", js=_LOADER)
    # The container says that it is loading until the client marks it.
    with st.container(key="board"):
        wish = component(data=data, key=data["name"], on_wish_change=lambda: None).get("wish")
    if not isinstance(wish, dict):
        return {}
    if wish.get("page") in _PAGES and isinstance(wish.get("params"), dict):
        go(wish["page"], **{str(name): value for name, value in wish["params"].items() if name != "page"})
    return wish
