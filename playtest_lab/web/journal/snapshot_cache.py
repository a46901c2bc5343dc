"""The newest snapshot of each journal in use. Most runs of a page change nothing, and a group shares one."""

import threading
import time
from typing import NamedTuple

from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal import JournalSnapshot
from playtest_lab.classroom.journal.search import all_entries
from playtest_lab.classroom.store import Store

CACHE_SECONDS = 30.0
"""For what the mark misses, such as a person's new name."""
MAX_SNAPSHOTS = 64
MAX_ENTRIES = 3000
"""In all of them together, since journals grow. The last one read is kept whatever its size."""


class _Cached(NamedTuple):
    snapshot: JournalSnapshot
    mark: str
    until: float
    entries: int


_cache: dict[str, _Cached] = {}
_lock = threading.Lock()
# Teammates who arrive together wait for one reading.
_reading = [threading.Lock() for _ in range(16)]


def latest_snapshot(store: Store, actor: Actor, journal_id: str) -> tuple[JournalSnapshot, str]:
    """A light snapshot, and its change mark."""
    # The mark checks the actor's rights. It is read first, so that a change between the two is drawn late
    # rather than never.
    mark = journal.change_mark(store, actor, journal_id)
    with _reading[hash(journal_id) % len(_reading)]:
        cached = _cache.get(journal_id)
        if cached is None or cached.mark != mark or cached.until <= time.monotonic():
            snapshot = journal.snapshot(store, actor, journal_id, light=True)
            entries = len(all_entries(snapshot)) + len(snapshot.experiments)
            cached = _Cached(snapshot, mark, time.monotonic() + CACHE_SECONDS, entries)
            _add(journal_id, cached)
    return cached.snapshot, mark


def _add(journal_id: str, cached: _Cached) -> None:
    with _lock:
        _cache.pop(journal_id, None)
        entries = cached.entries + sum(each.entries for each in _cache.values())
        for other, old in list(_cache.items()):
            if len(_cache) >= MAX_SNAPSHOTS or entries > MAX_ENTRIES or old.until <= time.monotonic():
                entries -= _cache.pop(other).entries
        _cache[journal_id] = cached
