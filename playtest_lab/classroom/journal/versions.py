"""Rules versions, which form a tree in each journal."""

from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, exists, func, select
from sqlalchemy.orm import Session

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_lab.classroom.access import Actor, check_line
from playtest_lab.classroom.journal.card_photos import copy_card_photos
from playtest_lab.classroom.journal.journals import checked_details, log_change, start_journal
from playtest_lab.classroom.journal.photos import Picture, store_photo
from playtest_lab.classroom.journal.rights import change_version, require_journal, require_version, touch
from playtest_lab.classroom.journal.rules import (
    RulesVersion,
    as_played_today,
    coded_rules,
    paper_rules,
    patched_rules,
)
from playtest_lab.classroom.journal.version_names import FIRST_NAME, MAX_NAME, shown_name, starting_name
from playtest_lab.classroom.schema.journal import Journal, Version
from playtest_lab.classroom.store import Store

MAX_VERSIONS = 500

_OF_JOURNAL = select(Version).where(Version.journal_id == bindparam("id")).order_by(Version.number)


def read_version(version: Version, journal: Journal) -> RulesVersion:
    return RulesVersion(
        game=version.game,
        settings=dict(version.settings),
        rulebook=version.rulebook,
        house_rules=list(version.house_rules),
        id=version.id,
        journal_id=journal.id,
        title=journal.title,
        number=version.number,
        label=shown_name(version.label, version.game_id, version.parent_id is None),
        parent_id=version.parent_id,
        credit=version.credit,
        published=version.published_at is not None,
        published_note=version.published_note,
        author_id=version.author_id,
        created_at=version.created_at,
    )


def get_version(store: Store, actor: Actor, version_id: str) -> RulesVersion:
    with store.reading() as db:
        return read_version(*require_version(db, actor, version_id))


def list_versions(store: Store, actor: Actor, journal_id: str) -> list[RulesVersion]:
    with store.reading() as db:
        journal = require_journal(db, actor, journal_id)
        return [read_version(version, journal) for version in versions_of(db, journal.id)]


def versions_of(db: Session, journal_id: str) -> list[Version]:
    return list(db.scalars(_OF_JOURNAL, {"id": journal_id}))


def version_for(
    store: Store,
    actor: Actor,
    game_id: str,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    journal_id: str | None = None,
) -> RulesVersion:
    """The group's version of a game with these rules, made if need be, with its journal.

    With neither preset nor options, it is the current version. `journal_id` picks one of several journals.
    """
    game = find_game(game_id)
    wanted = coded_rules(game, game.settings(preset, options))
    with store.writing() as db:
        journal = (
            require_journal(db, actor, journal_id, write=True) if journal_id else journal_for(db, actor, game)
        )
        versions = [read_version(each, journal) for each in versions_of(db, journal.id)]
        if versions and all(each.game_id != wanted.game_id for each in versions):
            raise LabError(f"That journal is not about {game.about.title}.")
        current = next((each for each in versions if each.number == journal.current_number), None)
        if current and not preset and not options:
            return current
        for version in [current, *reversed(versions)] if current else []:
            if not version.house_rules and as_played_today(version, game).plays_like(wanted):
                return version
        if current and current.has_sentences and not preset:
            wanted = patched_rules(current, options)
            if not wanted.differs_from(current):
                return current
        # A preset is a starting point of its own; bare options change the rules that the group has.
        parent_id = current.id if current and not preset else None
        name = starting_name(
            game, wanted.settings, current.settings if current and parent_id else game.settings()
        )
        made = add_version(db, actor, touch(journal), parent_id, name, wanted)
        return read_version(made, journal)


def journal_for(db: Session, actor: Actor, game: Game) -> Journal:
    """The group's journal of a game. Of several, such as an imported one too, it is the last one changed."""
    found = db.scalar(
        select(Journal)
        .where(Journal.group_id == actor.group_id, Journal.deleted_at.is_(None))
        .where(exists().where(Version.journal_id == Journal.id, Version.game_id == game.about.id))
        .order_by(Journal.origin == "copy", Journal.changed_at.desc())
        .limit(1)
    )
    about = game.about
    return found or start_journal(db, actor, title=about.title, goal=about.goal, credit=about.credit)


def add_version(
    db: Session, actor: Actor, journal: Journal, parent_id: str | None, label: str, rules: RulesVersion
) -> Version:
    """A new version, which becomes the current one."""
    last = db.scalar(select(func.max(Version.number)).where(Version.journal_id == journal.id)) or 0
    if last >= MAX_VERSIONS:
        raise LabError(f"A journal can hold {MAX_VERSIONS} versions, and this one is full.")
    version = Version(
        journal_id=journal.id,
        parent_id=parent_id,
        number=last + 1,
        label=label,
        game=rules.game,
        settings=rules.settings,
        rulebook=rules.rulebook,
        house_rules=rules.house_rules,
        author_id=actor.person_id,
    )
    db.add(version)
    journal.current_number = version.number
    db.flush()
    copy_card_photos(db, actor, journal.id, version.game_source)
    return version


def start_paper_prototype(
    store: Store,
    actor: Actor,
    title: str,
    rules: str,
    goal: str = "",
    players: str = "",
    materials: str = "",
    pictures: Sequence[Picture] = (),
) -> RulesVersion:
    details = checked_details(title=title, goal=goal, players=players, materials=materials)
    first = paper_rules(rules)
    with store.writing() as db:
        journal = start_journal(db, actor, **details)
        for picture in pictures:
            store_photo(db, actor, journal.id, picture, "", cover=True)
        return read_version(add_version(db, actor, journal, None, FIRST_NAME, first), journal)


def make_current(store: Store, actor: Actor, version_id: str) -> None:
    with store.writing() as db:
        version, journal = change_version(db, actor, version_id)
        journal.current_number = version.number


def rename_version(store: Store, actor: Actor, version_id: str, label: str) -> None:
    with store.writing() as db:
        version, journal = change_version(db, actor, version_id)
        before = read_version(version, journal).label
        version.label = check_line(label, "The version's name", MAX_NAME, required=False)
        log_change(db, actor, journal.id, "name", before, version.label, version.number)
