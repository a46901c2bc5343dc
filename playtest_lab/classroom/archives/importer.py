"""Stores an archive as a new journal."""

from dataclasses import dataclass

from playtest_engine.game import Json
from playtest_engine.packed_steps import pack_steps
from playtest_lab.classroom import background
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.archives.checks import DAMAGED
from playtest_lab.classroom.archives.games import CheckedGame, import_tables, read_games
from playtest_lab.classroom.archives.zip_format import unpack
from playtest_lab.classroom.guest_room import require_guest_room
from playtest_lab.classroom.journal.fields import validated
from playtest_lab.classroom.journal.record import JournalRecord
from playtest_lab.classroom.journal.writer import save_entries, save_journal
from playtest_lab.classroom.outlines import ArchivedOutline, import_outline
from playtest_lab.classroom.schema.experiments import SimulatedGame
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class _Checked:
    """Ready to store, with its steps already compressed, since every table waits for that transaction."""

    record: JournalRecord
    games: list[CheckedGame]
    simulated: list[Json]
    outline: ArchivedOutline


def import_archive(store: Store, actor: Actor, data: bytes) -> str:
    """Add the archive's journal to the actor's group, beside any that it has, and return its id."""
    with store.reading() as db:
        require_guest_room(db, actor, len(data))
    # An archive takes many times its size in memory while it is read.
    checked = background.documents.run(actor.worker_share, _check, data)
    record = checked.record
    with store.writing() as db:
        journal, ids = save_journal(db, actor, record, "import")
        save_entries(db, journal, record, ids, import_tables(db, journal.id, ids, checked.games))
        for game in checked.simulated:
            db.add(SimulatedGame(**game | {"experiment_id": ids[game["experiment_id"]]}))
        import_outline(
            db, journal.id, checked.outline, {each.id: ids[each.id] for each in record.experiments}
        )
        return journal.id


def _check(data: bytes) -> _Checked:
    unpacked = unpack(data)
    for game in unpacked.simulated:
        game["pack"] = pack_steps(game.pop("steps"))
    games, outline = read_games(unpacked.tables), validated(ArchivedOutline, unpacked.outline, DAMAGED)
    return _Checked(unpacked.record, games, unpacked.simulated, outline)
