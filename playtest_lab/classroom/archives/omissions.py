"""What a journal's archive does not hold, in sentences for the page that offers it."""

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from playtest_engine.catalog import built_in_games
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.photos import MAX_PHOTOS
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import Entry, Journal, Photo, Version
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.schema.tables import Table


def omissions(db: Session, journal: Journal, cited_tables: set[str]) -> list[str]:
    """All but what is left out for its size, which only packing can tell."""

    def count(*conditions: ColumnElement[bool]) -> int:
        return db.scalar(select(func.count()).where(*conditions)) or 0

    versions = select(Version.id).where(Version.journal_id == journal.id)
    playing = Table.version_id.in_(versions), Table.status == "playing"
    unfinished = Experiment.deleted_at.is_not(None) | (Experiment.status != "done")
    withdrawn = Entry.deleted_at.is_not(None), Entry.outside | (Entry.kind == "survey")
    sent = Entry.from_group_id == journal.group_id, Entry.journal_id != journal.id, Entry.kind != "review"
    old_photos = count(Photo.journal_id == journal.id, Photo.deleted_at.is_not(None)) - MAX_PHOTOS
    counts = [
        (
            count(*playing, Table.id.in_(cited_tables)),
            "The hidden cards of {}. The moves so far are included.",
            "unfinished game",
        ),
        (count(*playing, Table.id.not_in(cited_tables)), "{} that no entry points to.", "unfinished game"),
        (count(Experiment.journal_id == journal.id, unfinished), "{}.", "removed or unfinished experiment"),
        (
            count(Entry.journal_id == journal.id, *withdrawn),
            "{} that the writer took back, or that came from outside and was deleted.",
            "survey or comment",
        ),
        (
            count(*sent, Entry.deleted_at.is_(None)),
            "{} that you sent to other groups.",
            "bug, note or survey",
        ),
        (old_photos, f"{{}}, deleted before the last {MAX_PHOTOS}.", "photo"),
    ]
    plurals = {"survey or comment": "surveys or comments", "bug, note or survey": "bugs, notes or surveys"}
    found = [
        sentence.format(counted(number, thing, plurals.get(thing, f"{thing}s")))
        for number, sentence, thing in counts
        if number > 0
    ]
    from_files = select(Version.game_id).where(Version.journal_id == journal.id, Version.game_source == "")
    if set(db.scalars(from_files)) - {None, *built_in_games()}:
        found.append("The Python file of your game. Save a copy of it yourself.")
    if db.get_one(Group, journal.group_id).class_id:
        found.append("Lab answers, hand-ins and grades. They stay with the class.")
    return found
