"""Rules versions, which form a tree in each journal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.options import Settings
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import MAX_TITLE, one_line
from playtest_lab.classroom.journal.journals import checked_details, log_change, start_journal
from playtest_lab.classroom.journal.photos import Picture, store_photo
from playtest_lab.classroom.journal.rights import change_version, require_journal, require_version, touch
from playtest_lab.classroom.journal.rules import (
    Rules,
    changes_in_words,
    coded_rules,
    differs,
    paper_rules,
    patched_rules,
    still_declared,
)
from playtest_lab.classroom.schema.journal import Journal, Version
from playtest_lab.classroom.store import Store

MAX_VERSIONS = 500
FIRST_LABEL = "first rules"

_OF_JOURNAL = select(Version).where(Version.journal_id == bindparam("id")).order_by(Version.number)


@dataclass(frozen=True)
class VersionInfo:
    id: str
    journal_id: str
    group_id: str
    game_id: str | None
    title: str
    number: int
    label: str
    parent_id: str | None
    settings: Settings
    rulebook: str
    house_rules: list[str] = field(default_factory=list)
    published: bool = False

    @property
    def name(self) -> str:
        return f"v{self.number} {self.label}".strip()


def version_info(version: Version, journal: Journal) -> VersionInfo:
    return VersionInfo(
        id=version.id,
        journal_id=journal.id,
        group_id=journal.group_id,
        game_id=journal.game_id,
        title=journal.title,
        number=version.number,
        label=version.label,
        parent_id=version.parent_id,
        settings=dict(version.settings),
        rulebook=version.rulebook,
        house_rules=list(version.house_rules),
        published=version.published_at is not None,
    )


def rules_of(version: Version | VersionInfo) -> Rules:
    return Rules(dict(version.settings), version.rulebook, list(version.house_rules))


def get_version(store: Store, actor: Actor, version_id: str) -> VersionInfo:
    with store.reading() as db:
        return version_info(*require_version(db, actor, version_id))


def list_versions(store: Store, actor: Actor, journal_id: str) -> list[VersionInfo]:
    with store.reading() as db:
        journal = require_journal(db, actor, journal_id)
        return [version_info(version, journal) for version in versions_of(db, journal.id)]


def versions_of(db: Session, journal_id: str) -> list[Version]:
    return list(db.scalars(_OF_JOURNAL, {"id": journal_id}))


def version_for(
    store: Store,
    actor: Actor,
    game_id: str,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    journal_id: str | None = None,
) -> VersionInfo:
    """The group's version of a game with these rules, made if need be, with its journal.

    With neither preset nor options, it is the current version. `journal_id` picks one of several journals.
    """
    game = find_game(game_id)
    wanted = coded_rules(game, game.settings(preset, options))
    with store.writing() as db:
        journal = (
            require_journal(db, actor, journal_id, write=True) if journal_id else journal_for(db, actor, game)
        )
        if journal.game_id != game.about.id:
            raise LabError(f"That journal is not about {game.about.title}.")
        versions = versions_of(db, journal.id)
        current = next((each for each in versions if each.number == journal.current_number), None)
        if current and not preset and not options:
            return version_info(current, journal)
        for version in [current, *reversed(versions)] if current else []:
            if not version.house_rules and _settings_now(game, version) == wanted.settings:
                return version_info(version, journal)
        # A preset is a starting point of its own; bare options change the rules that the group has.
        parent = None if preset else current
        made = add_version(db, actor, touch(journal), parent, _label(game, wanted.settings), wanted)
        return version_info(made, journal)


def journal_for(db: Session, actor: Actor, game: Game) -> Journal:
    """The group's journal of a game. Of several, such as an imported one too, it is the last one changed."""
    found = db.scalar(
        select(Journal)
        .where(Journal.group_id == actor.group_id, Journal.game_id == game.about.id)
        .where(Journal.deleted_at.is_(None))
        .order_by(Journal.origin == "copy", Journal.changed_at.desc())
        .limit(1)
    )
    about = game.about
    return found or start_journal(
        db, actor, game_id=about.id, title=about.title, goal=about.goal, credit=about.credit
    )


def _settings_now(game: Game, version: Version) -> Settings:
    return {name: each.default for name, each in game.options.items()} | still_declared(
        game, version.settings
    )


def _label(game: Game, settings: Settings) -> str:
    presets = (name for name in game.about.presets if game.settings(name) == settings)
    changed = ", ".join(changes_in_words(game.settings(), settings))
    return next(presets, None) or changed[:MAX_TITLE] or FIRST_LABEL


def add_version(
    db: Session, actor: Actor, journal: Journal, parent: Version | None, label: str, rules: Rules
) -> Version:
    """A new version, which becomes the current one."""
    last = db.scalar(select(func.max(Version.number)).where(Version.journal_id == journal.id)) or 0
    if last >= MAX_VERSIONS:
        raise LabError(f"A journal can hold {MAX_VERSIONS} versions, and this one is full.")
    version = Version(
        journal_id=journal.id,
        parent_id=parent.id if parent else None,
        number=last + 1,
        label=label,
        settings=rules.settings,
        rulebook=rules.rulebook,
        house_rules=rules.house_rules,
        author_id=actor.person_id,
    )
    db.add(version)
    journal.current_number = version.number
    db.flush()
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
) -> VersionInfo:
    details = checked_details(title=title, goal=goal, players=players, materials=materials)
    first = paper_rules(rules)
    with store.writing() as db:
        journal = start_journal(db, actor, **details)
        for picture in pictures:
            store_photo(db, actor, journal.id, picture, "", cover=True)
        return version_info(add_version(db, actor, journal, None, FIRST_LABEL, first), journal)


def reword_rules(store: Store, actor: Actor, version_id: str, rulebook: str, label: str = "") -> VersionInfo:
    """A paper prototype's next version with no patch written. It is a loose end until one is."""
    with store.writing() as db:
        base, journal = change_version(db, actor, version_id)
        rules = patched_rules(journal.game_id, rules_of(base), rulebook=rulebook)
        if not differs(journal.game_id, rules_of(base), rules):
            raise LabError("The rules are the same as before, so there is nothing to save.")
        made = add_version(db, actor, journal, base, one_line(label, "The name") or "reworded", rules)
        return version_info(made, journal)


def make_current(store: Store, actor: Actor, version_id: str) -> None:
    with store.writing() as db:
        version, journal = change_version(db, actor, version_id)
        journal.current_number = version.number


def rename_version(store: Store, actor: Actor, version_id: str, label: str) -> None:
    with store.writing() as db:
        version, journal = change_version(db, actor, version_id)
        before, version.label = version.label, one_line(label, "The version's name")
        log_change(db, actor, journal.id, "name", before, version.label, version.number)
