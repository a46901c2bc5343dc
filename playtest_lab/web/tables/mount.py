"""Puts a live table or a replay on a page, and does what the browser asks of the page in return."""

from pathlib import Path
from typing import Any

import streamlit as st

from playtest_engine.board_files import STAGE_CSS, board_paths
from playtest_engine.game import Json
from playtest_engine.game_ref import GameRef
from playtest_engine.packed_steps import PART_STEPS
from playtest_engine.printed_rules import read_rulebook
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import MAX_TEXT
from playtest_lab.classroom.journal.predictions import bug_metrics
from playtest_lab.classroom.tables import Replay, TableInfo, model
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.context import base_path, refusals, store
from playtest_lab.web.navigation import go
from playtest_lab.web.tables.address import opening_move
from playtest_lab.web.tables.replay_parts import replay_path

# Streamlit sends this again with every change of data, so the real client comes from a route.
_LOADER = """
export default async function (component) {
  const { mount } = await import(`${location.origin}${component.data.base}/lab/play/client/mount.js`);
  await mount(component);
}
"""
_PAGES = ("play", "replay", "journal", "patch", "tables")


def use_whole_width() -> None:
    use_stylesheet(Path(__file__).with_name("page.css"))


def show_table(actor: Actor, table: TableInfo, rulebook: str, projector: bool) -> None:
    game = journal.available_game(table.game)
    seated = actor.person_id in table.people
    data = {
        "table": table.id,
        "status": table.status,
        "seated": seated,
        "watch": projector,
        "hints": seated and tables.may_hint(table),
        "positions": seated and game is not None and game.about.has_positions,
        "rulebook": _lines(rulebook),
        "worded": table.house_rules,
        "survey": not table.branch,
        "talk_length": model.TALK_LENGTH,
        "bug_about": {"table": table.id},
    }
    _mount(actor, table.game, f"table-{table.id}-{projector}-{seated}", data)


def show_replay(actor: Actor, replay: Replay, at: int, about: Json) -> None:
    table, asked, at = replay.table, at, opening_move(replay, at)
    if at != asked:
        st.caption("This game never finished, so it opens near its end.")
    data = {
        "replay": {
            "count": replay.recording.count,
            "viewers": replay.viewers,
            "players": replay.players,
            "at": at,
            "has_bots": table is None or table.has_bots,
        },
        "parts": {"path": replay_path(about), "steps": PART_STEPS},
        "talk": replay.talk,
        "rulebook": _lines(replay.rulebook),
        "why_no_branch": _why_no_branch(replay),
        "own_seats": table.seats_of(actor.person_id) if table else [],
        "bug_about": about if replay.writable else None,
    }
    name = "-".join(map(str, ["replay", *about.values()]))
    wish = _mount(actor, replay.game, name, data)
    move, seat, key = wish.get("move"), wish.get("seat"), str(wish.get("key", ""))
    if isinstance(move, int) and isinstance(seat, int):
        with refusals(), st.spinner("Setting up the table…"):
            if table:
                go("play", table=tables.branch(store(), actor, table.id, move, seat, key))
            game = about["experiment"], about["variant"], about["index"]
            go("play", table=experiments.branch_simulated(store(), actor, *game, move, seat, key))


def _lines(rulebook: str) -> list[tuple[str, str]]:
    return [(line.kind, line.text) for line in read_rulebook(rulebook)]


def _why_no_branch(replay: Replay) -> str:
    if not replay.over:
        return "“What if?” appears when this game has ended, because it would show other players' secrets."
    if replay.table and replay.table.is_partial_copy:
        return "“What if?” is not available, because this copy of the game does not hold all its secrets."
    if not replay.writable:
        return "“What if?” is not available, because you cannot use this game's rules version."
    if journal.available_game(replay.game) is None:
        return "“What if?” is not available, because this game's code has changed or was removed."
    return ""


def _mount(actor: Actor, game: GameRef, key: str, data: Json) -> dict[str, Any]:
    paths = board_paths(game)
    shared = {
        "name": key,
        "base": base_path(),
        "person": actor.person_id,
        "board": paths["board"],
        "styles": [STAGE_CSS, paths["css"], "client/table.css"],
        "bug_form": {"kinds": journal.BUG_KINDS, "severities": journal.SEVERITIES, "length": MAX_TEXT}
        | bug_metrics(journal.available_game(game)),
    }
    component = st.components.v2.component("playtest_table", js=_LOADER)
    # The container says that it is loading until the client marks it.
    with st.container(key="board"):
        wish = component(data=shared | data, key=key, on_wish_change=lambda: None).get("wish")
    if not isinstance(wish, dict):
        return {}
    if wish.get("page") in _PAGES and isinstance(wish.get("params"), dict):
        go(wish["page"], **{str(name): value for name, value in wish["params"].items() if name != "page"})
    return wish
