"""Work for tests to back up, export, erase and guard."""

import io
from dataclasses import dataclass

from PIL import Image
from sqlalchemy import select

from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.schema.base import Base


@dataclass(frozen=True)
class Work:
    journal_id: str
    version_id: str
    bug_id: str
    photo_id: str
    table_id: str


def picture():
    out = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(out, "PNG")
    return journal.read_photo(out.getvalue())


def do_work(store, actor, words):
    """A journal with a game in progress, a bug that says `words`, its photo and its patch."""
    version = journal.version_for(store, actor, "seven-up")
    table_id = tables.open_table(store, actor, version.id)
    bug_id = journal.log_bug(store, actor, version.id, words, pictures=[picture()])

    journal.add_patch(store, actor, version.id, {"hand_size": 5}, "Shorter games.", [bug_id])
    photo = journal.snapshot(store, actor, version.journal_id).photos[0]
    return Work(version.journal_id, version.id, bug_id, photo.id, table_id)


def everything(store):
    with store.reading() as db:
        return {
            table.name: [
                dict(row) for row in db.execute(select(table).order_by(*table.primary_key)).mappings()
            ]
            for table in Base.metadata.sorted_tables
        }
