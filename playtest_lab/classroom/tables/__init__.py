"""Tables: stored games, and the live play at them."""

from playtest_lab.classroom.tables.branches import branch
from playtest_lab.classroom.tables.card_photos import card_photo
from playtest_lab.classroom.tables.live import LiveTable, live_table
from playtest_lab.classroom.tables.lookup import (
    get_table,
    lobby,
    moment_evidence,
    my_tables,
    recorded_games,
    running_tables,
    table_and_rulebook,
    table_replay,
)
from playtest_lab.classroom.tables.model import Place, Replay, TableInfo
from playtest_lab.classroom.tables.new_tables import (
    load_position,
    open_table,
    play_out,
    playable,
    rematch,
    table_against_bots,
    usual_bots,
)
from playtest_lab.classroom.tables.seats import join_by_code, join_table, stop_table
from playtest_lab.classroom.tables.viewer import Watcher, may_hint

__all__ = [
    "LiveTable",
    "Place",
    "Replay",
    "TableInfo",
    "Watcher",
    "branch",
    "card_photo",
    "get_table",
    "join_by_code",
    "join_table",
    "live_table",
    "load_position",
    "lobby",
    "may_hint",
    "moment_evidence",
    "my_tables",
    "open_table",
    "play_out",
    "playable",
    "recorded_games",
    "rematch",
    "running_tables",
    "stop_table",
    "table_against_bots",
    "table_and_rulebook",
    "table_replay",
    "usual_bots",
]
