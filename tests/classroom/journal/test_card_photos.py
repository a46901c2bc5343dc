import io
from datetime import timedelta

import pytest
from PIL import Image
from sqlalchemy import update

from playtest_engine.catalog import template_ref
from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, journal, tables
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Photo

ROLES = ("ana", "ben", "cy", "assistant", "instructor", "outsider", "guest", "other_instructor")
READERS = {"ana", "ben", "assistant", "instructor"}
TEXT = template_ref("draft").source


def png(color, size=(2000, 1000)):
    out = io.BytesIO()
    Image.new("RGB", size, color).save(out, "PNG")
    return out.getvalue()


def showing(name):
    return TEXT.replace(
        "  Each player has a hand", f'  "Apple" cards show the photo "{name}".\n  Each player has a hand'
    )


@pytest.fixture
def game(store, room):
    """Ana's first version, the second that shows a photo, and that photo's name."""
    first = journal.start_game(store, room.ana, TEXT)
    name = journal.add_card_photo(store, room.ana, first.id, png("red"))
    journal.add_patch(store, room.ana, first.id, {}, "Prettier.", text=showing(name))
    return first, journal.list_versions(store, room.ana, first.journal_id)[-1], name


def viewers(store, room, name):
    def sees(actor):
        try:
            return bool(tables.card_photo(store, actor, name))
        except Refused:
            return False

    return {role for role in ROLES if sees(getattr(room, role))}


def test_a_photo_is_seen_by_those_who_may_see_a_version_that_shows_it(store, room, game):
    first, second, name = game
    assert Image.open(io.BytesIO(tables.card_photo(store, room.ben, name))).size == (640, 320)
    journal.publish(store, room.ana, first.id)
    assert viewers(store, room, name) == READERS
    journal.publish(store, room.ana, second.id)
    assert viewers(store, room, name) == READERS | {"cy"}
    journal.unpublish(store, room.ana, second.id)
    assert viewers(store, room, name) == READERS
    journal.delete_journal(store, room.ana, first.journal_id)
    assert viewers(store, room, name) == set()


def test_whoever_may_watch_a_table_sees_its_photos(store, room, game):
    _, second, name = game
    tables.open_table(store, room.ana, second.id)
    assert viewers(store, room, name) == READERS
    tables.open_table(store, room.ana, second.id, [tables.Place("person"), *[tables.Place("open")] * 3])
    assert viewers(store, room, name) == READERS | {"cy"}


def test_knowing_its_name_gives_nobody_the_photo(store, room, game):
    name = game[2]
    theirs = journal.start_game(store, room.cy, showing(name))
    assert viewers(store, room, name) == READERS
    assert journal.printable(store, room.cy, theirs.id, with_photos=True).photos == {}


def test_photos_travel_with_a_branch_and_an_archive(store, room, game):
    first, second, name = game
    data = tables.card_photo(store, room.ana, name)
    journal.publish(store, room.ana, second.id)
    journal.branch_from(store, room.cy, second.id)
    archives.import_archive(store, room.outsider, archives.export_archive(store, room.ana, first.journal_id))
    journal.delete_journal(store, room.ana, first.journal_id)
    assert [tables.card_photo(store, actor, name) for actor in (room.cy, room.outsider)] == [data, data]


def test_a_full_album_drops_only_old_photos_that_no_rules_show(store, room, game, monkeypatch):
    first, second, used = game
    monkeypatch.setattr("playtest_lab.classroom.journal.photos.MAX_PHOTOS", 3)
    drafted, unused = (
        journal.add_card_photo(store, room.ana, first.id, png(c, (9, 9))) for c in ("blue", "pink")
    )
    journal.save_rulebook_draft(store, room.ana, second.id, journal.rulebook_text(second), showing(drafted))
    journal.discard_rulebook_draft(store, room.ana, first.id)
    with pytest.raises(LabError, match="can hold 3 photos"):
        journal.add_card_photo(store, room.ana, first.id, png("green"))
    with store.writing() as db:
        db.execute(update(Photo).values(created_at=now() - timedelta(hours=1)))
    journal.add_card_photo(store, room.ana, first.id, png("green"))
    assert [viewers(store, room, name) for name in (used, drafted, unused)] == [READERS, READERS, set()]
