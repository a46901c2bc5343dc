"""The newest snapshot of each journal in use. Most runs of a page change nothing, and a group shares one."""

import threading
import time
from typing import NamedTuple

from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal import JournalSnapshot
from playtest_lab.classroom.journal.search import all_entries
from playtest_lab.classroom.store import Store

KEPT_SECONDS = 30.0
"""For what the mark misses, such as a person's new name."""
MOST_KEPT = 64
MOST_ENTRIES = 3000
"""In all of them together, since journals grow. The last one read is kept whatever its size."""


class _Kept(NamedTuple):
    snapshot: JournalSnapshot
    mark: str
    until: float
    entries: int


_kept: dict[str, _Kept] = {}
_lock = threading.Lock()
# Teammates who arrive together wait for one reading.
_reading = [threading.Lock() for _ in range(16)]


def latest_snapshot(store: Store, actor: Actor, journal_id: str) -> tuple[JournalSnapshot, str]:
    """A light snapshot, and its change mark."""
    # The mark checks the actor's rights. It is read first, so that a change between the two is drawn late
    # rather than never.
    mark = journal.change_mark(store, actor, journal_id)
    with _reading[hash(journal_id) % len(_reading)]:
        kept = _kept.get(journal_id)
        if kept is None or kept.mark != mark or kept.until <= time.monotonic():
            snapshot = journal.snapshot(store, actor, journal_id, light=True)
            entries = len(all_entries(snapshot)) + len(snapshot.experiments)
            kept = _Kept(snapshot, mark, time.monotonic() + KEPT_SECONDS, entries)
            _keep(journal_id, kept)
    return kept.snapshot, mark


def _keep(journal_id: str, kept: _Kept) -> None:
    with _lock:
        _kept.pop(journal_id, None)
        entries = kept.entries + sum(each.entries for each in _kept.values())
        for other, old in list(_kept.items()):
            if len(_kept) >= MOST_KEPT or entries > MOST_ENTRIES or old.until <= time.monotonic():
                entries -= _kept.pop(other).entries
        _kept[journal_id] = kept
