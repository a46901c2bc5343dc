"""What `client/mount.js` needs to draw a table or a replay. Visitors get it too, so it names no group."""

from playtest_engine.board_files import STAGE_CSS, board_paths
from playtest_engine.game import Json
from playtest_engine.game_ref import GameRef
from playtest_engine.packed_steps import PART_STEPS
from playtest_engine.printed_rules import read_rulebook
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import MAX_TEXT
from playtest_lab.classroom.journal.predictions import bug_metrics
from playtest_lab.classroom.tables import Replay, TableInfo, model
from playtest_lab.web.context import base_path
from playtest_lab.web.tables.replay_parts import replay_path


def table_data(actor: Actor, table: TableInfo, rulebook: str, projector: bool) -> Json:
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
    return _for_any_board(actor, table.game, f"table-{table.id}-{projector}-{seated}") | data


def replay_data(actor: Actor, replay: Replay, at: int, about: Json) -> Json:
    table = replay.table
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
    return _for_any_board(actor, replay.game, name) | data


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


def _for_any_board(actor: Actor, game: GameRef, key: str) -> Json:
    paths = board_paths(game)
    return {
        "name": key,
        "base": base_path(),
        "outside": actor.link_id is not None,
        "person": actor.person_id,
        "board": paths["board"],
        "styles": [STAGE_CSS, paths["css"], "client/table.css"],
        "bug_form": {"kinds": journal.BUG_KINDS, "severities": journal.SEVERITIES, "length": MAX_TEXT}
        | bug_metrics(journal.available_game(game)),
    }
