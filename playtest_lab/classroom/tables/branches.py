"""What if: playing on from any move of a finished game, in one seat, with bots in the others."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlalchemy import delete

from playtest_engine.catalog import load_game
from playtest_engine.errors import GameFault, LabError
from playtest_engine.packed_steps import PART_STEPS, last_position, step_of
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.entries import digest
from playtest_lab.classroom.runner.jobs import MatchSpec
from playtest_lab.classroom.runner.pool import runner
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import new_tables, rights, storage
from playtest_lab.classroom.tables.model import Place, Recording
from playtest_lab.classroom.tables.recordings import TableRecording, unpacking

# A second tap waits for the first one's copy.
_copying: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def branch(store: Store, actor: Actor, table_id: str, move: int, seat: int, key: str = "") -> str:
    with store.reading() as db:
        info = storage.read_table(db, table_id)
        rights.require_watcher(actor, info)
        if info.status not in ("over", "failed"):
            raise LabError("What if is for finished games; this one still has secrets.")
        spec = replace(storage.spec_of(db.get_one(Table, table_id), info.game), table_id=new_id())
        recording = TableRecording(store, table_id, storage.count_steps(db, table_id))
    return add_branch(
        store, actor, info.version_id, spec, recording, [each.bot for each in info.seats], move, seat, key
    )


def add_branch(
    store: Store,
    actor: Actor,
    version_id: str,
    spec: MatchSpec,
    recording: Recording,
    bots: Sequence[str],
    move: int,
    seat: int,
    key: str = "",
) -> str:
    """Asking again with the same `key`, move and seat gives the same table."""
    table_id = digest("branch", actor.person_id, key, move, seat)[:20] if key else spec.table_id
    with _copying.setdefault(table_id, threading.Lock()):
        with store.writing() as db:
            db.execute(delete(Table).filter_by(id=table_id, status="cancelled"))
            if db.get(Table, table_id):
                return table_id
        return _copy_game(
            store, actor, version_id, replace(spec, table_id=table_id), recording, bots, move, seat
        )


def _copy_game(
    store: Store,
    actor: Actor,
    version_id: str,
    spec: MatchSpec,
    recording: Recording,
    bots: Sequence[str],
    move: int,
    seat: int,
) -> str:
    version = journal.get_version(store, actor, version_id)
    if not 0 <= move < recording.count - 1:
        raise LabError("Choose a move before the game's last one.")
    if not 0 <= seat < len(bots):
        raise LabError("This table has no such seat.")
    rows = recording.first_rows(move + 1)
    position = unpacking(spec.table_id, len(rows), last_position, rows)
    try:
        runner().check(spec, position.moves, position.whole_view)
    except GameFault as fault:
        raise LabError(f"{str(fault).rstrip('.')}, so it can be replayed but not played on.") from None
    game = load_game(spec.game)
    wishes = [Place("person") if at == seat else Place("bot", bot) for at, bot in enumerate(bots)]
    if not game.capabilities.has_bots:
        wishes = [Place("person", label=f"Player {at + 1}" * (at != seat)) for at in range(len(bots))]
    places = new_tables.checked_places(game, game.seats(spec.settings), wishes)
    with store.writing() as db:
        new_tables.require_room(db, actor)
        table = new_tables.add_table(db, actor, version.id, spec, places, [step_of(rows[0])])
        # No list shows a cancelled table, so a branch that is cut off half-way is never seen.
        table.branch_move, table.status = move, "cancelled"
    # Every move in the room waits for a transaction, so a long game is copied in short ones.
    for first in range(1, len(rows), PART_STEPS):
        with store.writing() as db:
            storage.add_rows(db, spec.table_id, first, rows[first : first + PART_STEPS])
    with store.writing() as db:
        new_tables.require_room(db, actor)
        storage.change_table(db, spec.table_id, status="playing")
    new_tables.warm_up(game, spec, places)
    return spec.table_id
