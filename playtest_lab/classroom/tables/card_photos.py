"""A card's photo, for whoever may read its game's rules or watch a table where it is played."""

from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.card_photos import showings, visible_photo
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import rights, storage


def card_photo(store: Store, actor: Actor, name: str) -> bytes:
    with store.reading() as db:
        if photo := visible_photo(db, actor, name):
            return photo.data
        for photo, versions in showings(db, name):
            query = storage.table_query(Table.version_id.in_(versions), Journal.deleted_at.is_(None))
            if any(rights.may_watch(actor, table) for table in storage.tables_from(db, query)):
                return photo.data
    raise Refused("That photo is private to its group, or does not exist.")
