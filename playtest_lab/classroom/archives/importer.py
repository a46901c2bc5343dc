"""Stores an archive as a new journal."""

import threading

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.archives.checks import DAMAGED
from playtest_lab.classroom.archives.games import import_tables, read_games
from playtest_lab.classroom.archives.zip_format import unpack
from playtest_lab.classroom.journal.fields import validated
from playtest_lab.classroom.journal.writer import save_entries, save_journal
from playtest_lab.classroom.outlines import ArchivedOutline, import_outline
from playtest_lab.classroom.schema.experiments import SimulatedGame
from playtest_lab.classroom.store import Store

_importing = threading.Lock()
"""An archive takes many times its size in memory while it is read, and a whole class may import at once."""


def import_archive(store: Store, actor: Actor, data: bytes) -> str:
    """Add the archive's journal to the actor's group, beside any that it has, and return its id."""
    with _importing:
        unpacked = unpack(data)
        record, games = unpacked.record, read_games(unpacked.tables)
        outline = validated(ArchivedOutline, unpacked.outline, DAMAGED)
        with store.writing() as db:
            journal, ids = save_journal(db, actor, record, "import")
            save_entries(db, journal, record, ids, import_tables(db, journal.id, ids, games))
            for game in unpacked.simulated:
                db.add(SimulatedGame(**game | {"experiment_id": ids[game["experiment_id"]]}))
            import_outline(db, journal.id, outline, {each.id: ids[each.id] for each in record.experiments})
            return journal.id
