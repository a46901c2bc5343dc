"""A group's shared draft of the next rules, one for each version that it starts from.

An edit is a pair of texts, before and after, so it can be merged into whatever the draft has become since.
"""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.language.editing.merge import count_conflicts, merge
from playtest_engine.language.limits import MAX_CHARACTERS
from playtest_engine.worker_process import Unavailable
from playtest_lab.classroom import background
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.record import MAX_DRAFT
from playtest_lab.classroom.journal.rights import require_journal
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.sentences import rulebook_text
from playtest_lab.classroom.journal.versions import read_version
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Draft, Journal, Version
from playtest_lab.classroom.store import Store

REMEMBERED_TABS = 200
_TRIES = 20
_CROWDED = "Many people are changing this draft at once. Try again."
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

_lock = threading.Lock()
_base_texts: LRUCache[tuple[str, str], str] = LRUCache(200)
_watchers: dict[Callable[[str], None], str] = {}


@dataclass(frozen=True)
class RulebookDraft:
    text: str
    revision: int
    base_text: str
    version_id: str = ""
    version_name: str = ""
    saves: int = 0
    """How often this version's draft has been saved as a patch."""
    editable: bool = True

    @property
    def conflicts(self) -> int:
        """The places where two wordings wait for someone to choose."""
        return count_conflicts(self.text)


def open_rulebook_draft(
    store: Store, actor: Actor, version_id: str, saves: int | None = None
) -> RulebookDraft:
    """With `saves`, as an editor last saw them, a draft that was saved since is followed to its version."""
    return _open(store, actor, version_id, saves, write=False)


def save_rulebook_draft(
    store: Store,
    actor: Actor,
    version_id: str,
    before: str,
    after: str,
    saves: int | None = None,
    tab: str = "",
    number: int = 0,
) -> RulebookDraft:
    """Merge the edit that made `after` of `before`. An edit with a `tab` and a `number` is applied once."""
    before, after = _storable(before), _storable(after)
    for _ in range(_TRIES):
        seen = _open(store, actor, version_id, saves, write=True)
        text = after
        if seen.text != before:
            text = background.editing.run(actor.worker_share, merge, before, after, seen.text)
        with store.writing() as db:
            rows = _follow(db, actor, version_id, saves, write=True)
            version, _, draft = rows[-1]
            if tab and any(each and each.received.get(tab, -1) >= number for _, _, each in rows):
                break
            if version.id != seen.version_id or (draft.revision if draft else 0) != seen.revision:
                continue
            draft = _write(db, draft, version.id, _storable(text))
            if tab:
                others = [each for each in draft.received.items() if each[0] != tab]
                draft.received = dict([*others[-REMEMBERED_TABS:], (tab, number)])
        _announce(seen.version_id, tab)
        break
    else:
        raise Unavailable(_CROWDED)
    return open_rulebook_draft(store, actor, version_id, saves)


def discard_rulebook_draft(
    store: Store, actor: Actor, version_id: str, saved_as: str | None = None, saved_text: str | None = None
) -> None:
    """Go back to the version's own rules.

    After a patch, name the version that it made and the text that it took. Teammates' edits that were not in
    that text, and those that arrive later, then go into the new version's draft.
    """
    for _ in range(_TRIES):
        with store.writing() as db:
            _, journal, draft = _follow(db, actor, version_id, None, write=True)[-1]
            if saved_as:
                if _follow(db, actor, saved_as, None, write=True)[-1][1].id != journal.id:
                    raise LabError("That version is in another journal.")
                if saved_as == version_id or (draft and saved_as in draft.saves):
                    return
            left = draft.text if draft else None
            if not saved_as or saved_text is None or left is None or left == saved_text:
                draft = _write(db, draft, version_id, None)
                draft.saves = [*draft.saves, saved_as] if saved_as else draft.saves
                break
        # This can fail, so the old draft is emptied only afterwards.
        save_rulebook_draft(store, actor, saved_as, saved_text, left)
        saved_text = left
    else:
        raise Unavailable(_CROWDED)
    _announce(version_id)


@contextmanager
def watch_rulebook_draft(version_id: str, changed: Callable[[str], None]) -> Iterator[None]:
    """`changed` is called on the writer's thread, with the tab that sent the edit, if one did."""
    with _lock:
        _watchers[changed] = version_id
    try:
        yield
    finally:
        with _lock:
            del _watchers[changed]


def _announce(version_id: str, tab: str = "") -> None:
    with _lock:
        watching = [changed for changed, watched in _watchers.items() if watched == version_id]
    for changed in watching:
        changed(tab)


def _open(store: Store, actor: Actor, version_id: str, saves: int | None, write: bool) -> RulebookDraft:
    with store.reading() as db:
        row, journal, draft = _follow(db, actor, version_id, saves, write)[-1]
        version = read_version(row, journal)
    base_text = _base_text(version, actor.worker_share)
    return RulebookDraft(
        base_text if draft is None or draft.text is None else draft.text,
        draft.revision if draft else 0,
        base_text,
        version.id,
        version.name,
        len(draft.saves) if draft else 0,
        journal.group_id == actor.group_id,
    )


def _follow(
    db: Session, actor: Actor, version_id: str, saves: int | None, write: bool
) -> list[tuple[Version, Journal, Draft | None]]:
    """The version, and then each that its draft went on to."""
    version = db.get(Version, version_id)
    if version is None:
        raise Refused("That journal is private to its group, or has been deleted.")
    journal = require_journal(db, actor, version.journal_id, write)
    rows = [(version, journal, draft := db.get(Draft, version_id))]
    while draft and saves is not None and saves < len(draft.saves):
        later = db.get(Version, draft.saves[saves])
        if later is None or later.number <= version.number:
            break
        version, saves = later, 0
        rows.append((version, journal, draft := db.get(Draft, version.id)))
    return rows


def _write(db: Session, draft: Draft | None, version_id: str, text: str | None) -> Draft:
    if draft is None:
        db.add(draft := Draft(version_id=version_id, revision=0, received={}, saves=[]))
    draft.text, draft.revision, draft.changed_at = text, draft.revision + 1, now()
    return draft


def _base_text(version: RulesVersion, owner: str) -> str:
    # A paper game's text starts with its title, which can change.
    key = version.id, version.title
    with _lock:
        text = _base_texts.get(key)
    if text is None:
        text = background.editing.run(owner, rulebook_text, version)
        with _lock:
            _base_texts[key] = text
    return text


def _storable(text: str) -> str:
    if len(text) > MAX_DRAFT:
        raise LabError(f"A rulebook can have {MAX_CHARACTERS:,} characters at most. Make this one shorter.")
    return _UNSTORABLE.sub("", re.sub(r"\r\n?", "\n", text))
