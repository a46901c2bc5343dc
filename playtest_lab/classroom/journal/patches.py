"""Patches: a change to the rules, the bugs that it answers, and a prediction made before the test."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.entries import add_entry, entry_with_key, sent_key
from playtest_lab.classroom.journal.fields import one_line
from playtest_lab.classroom.journal.own_games import follow_text, version_to_change
from playtest_lab.classroom.journal.predictions import Prediction, prediction_fields
from playtest_lab.classroom.journal.rights import change_version
from playtest_lab.classroom.journal.rules import RulesVersion, patched_rules
from playtest_lab.classroom.journal.sentences import edited_rules
from playtest_lab.classroom.journal.version_names import suggested_name, suggested_title
from playtest_lab.classroom.journal.versions import add_version, read_version
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class NewPatch:
    entry_id: str
    version: RulesVersion


def add_patch(
    store: Store,
    actor: Actor,
    version_id: str,
    options: Mapping[str, object],
    prediction: str | Prediction,
    bugs: Sequence[str] = (),
    title: str = "",
    words: str = "",
    rulebook: str | None = None,
    dropped: Sequence[str] = (),
    key: str | None = None,
    game: GameRef | None = None,
    text: str | None = None,
) -> NewPatch:
    """Patch a version, making a child of it. The change is as for `patched_rules`, or an edited `text`."""
    # Reading a text takes a moment, so it is done before the database is locked.
    base = version_to_change(store, actor, version_id)
    if text is None:
        rules = patched_rules(base, options, words, rulebook, dropped, game)
    else:
        rules = edited_rules(base, text, options)
    if not rules.differs_from(base):
        raise LabError("This patch changes nothing yet; change a rule first.")
    title = one_line(title, "The patch's name")
    name, title = suggested_name(base, rules, title), title or suggested_title(base, rules)
    with store.writing() as db:
        _, journal = change_version(db, actor, version_id)
        key = sent_key(actor, version_id, key)
        if stored := entry_with_key(db, key):
            return NewPatch(stored.id, read_version(db.get_one(Version, stored.version_id), journal))
        follow_text(db, actor, journal, base, text)
        version = add_version(db, actor, journal, base.id, name, rules)
        entry = _add_patch_entry(db, actor, version, title, prediction, bugs, key)
        return NewPatch(entry.id, read_version(version, journal))


def explain_version(
    store: Store,
    actor: Actor,
    version_id: str,
    prediction: str | Prediction,
    bugs: Sequence[str] = (),
    title: str = "",
) -> NewPatch:
    """Write the missing patch for a version whose rules were changed without one."""
    with store.writing() as db:
        version, journal = change_version(db, actor, version_id)
        if version.parent_id is None:
            raise LabError("That version is a starting point, so there is no change to explain.")
        patches = select(Entry.id).where(Entry.version_id == version_id, Entry.kind == "patch")
        if db.scalar(patches.where(Entry.deleted_at.is_(None))):
            raise LabError("That version already has its patch.")
        title = title.strip() or suggested_title(
            read_version(db.get_one(Version, version.parent_id), journal), read_version(version, journal)
        )
        entry = _add_patch_entry(db, actor, version, title, prediction, bugs, None)
        return NewPatch(entry.id, read_version(version, journal))


def _add_patch_entry(
    db: Session,
    actor: Actor,
    version: Version,
    title: str,
    prediction: str | Prediction,
    bugs: Sequence[str],
    key: str | None,
) -> Entry:
    require_bugs(db, version.journal_id, bugs)
    fields = {"title": title, **prediction_fields(prediction), "bug_ids": list(dict.fromkeys(bugs))}
    return add_entry(db, actor, version, "patch", fields, key=key)


def require_bugs(db: Session, journal_id: str, bug_ids: Sequence[str]) -> None:
    ours = db.scalars(select(Entry.id).where(Entry.journal_id == journal_id, Entry.kind == "bug"))
    if not set(bug_ids) <= set(ours):
        raise LabError("A patch can only fix bugs from its own journal.")


def follow_verdict(db: Session, journal: Journal, patch: Entry, verdict: str) -> None:
    """Reverting the current version's patch goes back to its parent; taking that back returns."""
    version = db.get_one(Version, patch.version_id)
    was, now = patch.fields["verdict"] == "revert", verdict == "revert"
    if version.parent_id and was != now:
        parent = db.get_one(Version, version.parent_id)
        leaving, reaching = (version, parent) if now else (parent, version)
        if journal.current_number == leaving.number:
            journal.current_number = reaching.number
