"""Finding tables, and reading their games back."""

from datetime import timedelta

from sqlalchemy import bindparam, or_, select

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, PUBLIC, Json
from playtest_engine.packed_steps import step_of
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor, Refused, require_staff
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Entry, Journal
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import rights, storage
from playtest_lab.classroom.tables.model import LIVE, OPEN_TABLES_HOURS, Replay, TableInfo
from playtest_lab.classroom.tables.recordings import TableRecording

LISTED = 200

_SEATED = Table.id.in_(select(Seat.table_id).where(Seat.person_id == bindparam("person")))
_MINE = (or_(_SEATED, Table.host_id == bindparam("person")), Journal.deleted_at.is_(None))
_MY_LIVE = storage.table_query(*_MINE, Table.status.in_(LIVE), limit=LISTED)
_LOBBY = storage.table_query(
    Table.class_id.in_(bindparam("classes", expanding=True)),
    Table.shared.is_(True),
    Table.link_id.is_(None),
    Table.status.in_(LIVE),
    Table.created_at > bindparam("since"),
    limit=LISTED,
)


def get_table(store: Store, actor: Actor, table_id: str) -> TableInfo:
    with store.reading() as db:
        table = storage.read_table(db, table_id)
    rights.require_watcher(actor, table)
    return table


def table_and_rulebook(store: Store, actor: Actor, table_id: str) -> tuple[TableInfo, str]:
    """Whoever may watch a table may read the rules in force there."""
    with store.reading() as db:
        table = storage.read_table(db, table_id)
        rights.require_watcher(actor, table)
        return table, storage.read_rulebook(db, table)


def my_tables(store: Store, actor: Actor, finished: int = 10) -> list[TableInfo]:
    """The actor's unfinished games, then the last few finished ones."""
    with store.reading() as db:
        live = storage.tables_from(db, _MY_LIVE, person=actor.person_id)
        if not finished:
            return live
        ended = storage.table_query(*_MINE, Table.status.in_(("over", "failed")), limit=finished)
        return live + storage.tables_from(db, ended, person=actor.person_id)


def lobby(store: Store, actor: Actor) -> list[TableInfo]:
    """Today's shared tables in the actor's classes: those with a free seat first."""
    classes = [each for each in (actor.class_id, *actor.staff_of) if each]
    since = now() - timedelta(hours=OPEN_TABLES_HOURS)
    with store.reading() as db:
        found = storage.tables_from(db, _LOBBY, classes=classes, since=since)
    # Oldest first, so that a new table does not move the button that someone is about to tap.
    others = [table for table in reversed(found) if actor.person_id not in (table.host_id, *table.people)]
    return sorted(others, key=lambda table: (table.status != "waiting", not table.open_seats))


def running_tables(store: Store, actor: Actor, class_id: str) -> list[TableInfo]:
    """For staff: the class's unfinished tables of the last hours, private ones too."""
    require_staff(actor, class_id)
    recent = Table.created_at > now() - timedelta(hours=OPEN_TABLES_HOURS)
    with store.reading() as db:
        return storage.find_tables(db, Table.class_id == class_id, Table.status.in_(LIVE), recent)


def recorded_games(store: Store, actor: Actor, version_id: str) -> list[TableInfo]:
    """The games of a version that were finished or stopped, as far as the actor may see them."""
    journal.get_version(store, actor, version_id)
    with store.reading() as db:
        kept = select(Entry.fields["table_id"].as_string()).filter_by(
            version_id=version_id, kind="playtest", deleted_at=None
        )
        not_junk = ~Table.outside | Table.id.in_(kept)
        found = storage.find_tables(db, Table.version_id == version_id, Table.status == "over", not_junk)
    return [table for table in found if rights.may_watch(actor, table)]


def table_replay(store: Store, actor: Actor, table_id: str) -> Replay:
    """Everything of a game that is over. Until then, only the viewer's own seat or the public view."""
    with store.reading() as db:
        table = storage.read_table(db, table_id)
        rights.require_watcher(actor, table)
        if table.status in ("waiting", "cancelled"):
            raise LabError("That game has not started, so there is nothing to replay.")
        count, talk = storage.count_steps(db, table_id), storage.read_talk(db, table_id)
        row, rulebook = db.get_one(Table, table_id), storage.read_rulebook(db, table)
    mine, seats, over = table.seats_of(actor.person_id), range(len(table.seats)), not table.is_live
    # A shared device has several seats, and its replay must not show the hands that the cover hides.
    own = mine if len(mine) == 1 else []
    viewers = list(dict.fromkeys([*own, *([EVERYTHING, *seats] if over else []), PUBLIC]))
    if table.is_partial_copy:
        with store.reading() as db:
            first = step_of(storage.read_rows(db, table_id, 0, 1)[0])["changes"]
        viewers = [*(seat for seat in seats if first[str(seat)] != first[str(PUBLIC)]), PUBLIC]
    if len(seats) == 1:
        viewers = viewers[:1]
    return Replay(
        game=table.game,
        title=table.title,
        version=table.version,
        version_id=table.version_id,
        rulebook=rulebook,
        players=[
            {"name": seat.name, "bot": seat.kind != "person" and bool(seat.bot)} for seat in table.seats
        ],
        viewers=viewers,
        recording=TableRecording(store, table_id, count),
        talk=talk,
        over=over,
        seed=row.seed if over and not table.is_partial_copy else None,
        writable=_may_use(store, actor, table.version_id),
        table=table,
    )


def _may_use(store: Store, actor: Actor, version_id: str) -> bool:
    try:
        journal.get_version(store, actor, version_id)
    except Refused:
        return False
    return True


def moment_evidence(store: Store, actor: Actor, table_id: str, move: int) -> tuple[str, Json]:
    """The rules version of a table, and one of its moves as evidence for a bug."""
    table = get_table(store, actor, table_id)
    with store.reading() as db:
        count = storage.count_steps(db, table_id)
    if not 0 <= move < count:
        raise LabError("This game has no such move.")
    return table.version_id, {"kind": "moment", "table_id": table_id, "move": move}
