import gc
import weakref

import pytest

from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Refused
from playtest_lab.web.journal import snapshot_cache
from playtest_lab.web.journal.snapshot_cache import latest_snapshot


@pytest.fixture
def version(store, room):
    return journal.start_paper_prototype(store, room.ana, "Moths", "Fly.")


def test_a_group_shares_a_snapshot_and_nobody_else_gets_it(store, room, version):
    first, _ = latest_snapshot(store, room.ana, version.journal_id)
    assert latest_snapshot(store, room.ben, version.journal_id)[0] is first
    with pytest.raises(Refused):
        latest_snapshot(store, room.cy, version.journal_id)


def test_a_tab_that_has_moved_on_does_not_hold_the_journal_it_showed(store, room, version, run_page):
    journal.log_bug(store, room.ana, version.id, "It drags")
    app = run_page("journal", room.ana)
    shown = weakref.ref(latest_snapshot(store, room.ana, version.journal_id)[0])
    journal.log_bug(store, room.ben, version.id, "It stalls")
    assert len(latest_snapshot(store, room.ben, version.journal_id)[0].bugs) == 2
    gc.collect()
    assert shown() is None
    assert not app.button("log-bug").click().run().exception
    assert app.query_params["write"] in ("bug", ["bug"])


@pytest.mark.parametrize(("limit", "value"), [("MAX_SNAPSHOTS", 1), ("CACHE_SECONDS", 0)])
def test_only_the_last_journals_read_are_kept(store, room, version, monkeypatch, limit, value):
    monkeypatch.setattr(snapshot_cache, limit, value)
    monkeypatch.setattr(snapshot_cache, "_cache", {})
    other = journal.start_paper_prototype(store, room.ana, "Bats", "Hang.")
    first = weakref.ref(latest_snapshot(store, room.ana, version.journal_id)[0])
    latest_snapshot(store, room.ana, other.journal_id)
    gc.collect()
    assert first() is None


@pytest.mark.parametrize(("most", "both_stay"), [(4, True), (3, False), (1, False)])
def test_journals_make_room_by_their_size(store, room, version, monkeypatch, most, both_stay):
    monkeypatch.setattr(snapshot_cache, "MAX_ENTRIES", most)
    monkeypatch.setattr(snapshot_cache, "_cache", {})
    other = journal.start_paper_prototype(store, room.ana, "Bats", "Hang.")
    for each in (version, other):
        journal.log_bug(store, room.ana, each.id, "It drags")
        journal.log_bug(store, room.ana, each.id, "It stalls")
    first = weakref.ref(latest_snapshot(store, room.ana, version.journal_id)[0])
    last, _ = latest_snapshot(store, room.ana, other.journal_id)
    gc.collect()
    assert (first() is not None) == both_stay
    assert latest_snapshot(store, room.ben, other.journal_id)[0] is last
