"""What the address of the play and replay pages asks for."""

import json

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.packed_steps import PART_STEPS
from playtest_engine.wording import quoted
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.web.context import store
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.teaching.defaults import first_rules

LAST_MOVES = 20


def whole_number(text: str, what: str) -> int:
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 30):
        raise LabError(f"{what} must be a whole number, not {quoted(text)}.")
    return int(digits)


def number_in_address(name: str) -> int:
    return whole_number(st.query_params.get(name) or "0", f"The {name} in this address")


def wanted_table(actor: Actor) -> str | None:
    """The table to show. `?game=` and `?version=` start one against bots, and the address then names it."""
    query = st.query_params
    if query.get("table"):
        return query["table"]
    version_id = query.get("version")
    seed = number_in_address("seed") if query.get("seed") else None
    if not version_id and query.get("game"):
        game_id, preset = query["game"], query.get("preset") or None
        version_id = None if preset else first_rules(game_id)
        version_id = version_id or journal.version_for(store(), actor, game_id, preset).id
    if not version_id:
        return None
    table_id = tables.table_against_bots(store(), actor, version_id, seed)
    query.from_dict({"table": table_id})
    return table_id


def opening_move(replay: tables.Replay, asked: int) -> int:
    """What keeps a simulated game from ending shows late, so it opens there unless a move is named."""
    if replay.table or st.query_params.get("move"):
        return asked
    last, viewer = replay.recording.count - 1, replay.viewers[0]
    changes = json.loads(replay.part(last // PART_STEPS, viewer))[-1]["changes"][str(viewer)]
    unfinished = any(list(path) == ["outcome"] and not value["finished"] for path, value in changes)
    return max(0, last - LAST_MOVES) if unfinished else asked


def wanted_replay(actor: Actor) -> tuple[tables.Replay, Json] | None:
    """The game to replay, and how a bug names it."""
    query = st.query_params
    if table_id := query.get("table"):
        return tables.table_replay(store(), actor, table_id), {"table": table_id}
    if experiment_id := query.get("experiment"):
        variant, index = number_in_address("variant"), number_in_address("index")
        release_render_slot()
        with st.spinner("Playing that game again. A very long one can take a minute…", show_time=True):
            replay = experiments.simulated_replay(store(), actor, experiment_id, variant, index)
        return replay, {"experiment": experiment_id, "variant": variant, "index": index}
    return None
