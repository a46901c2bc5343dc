import pytest

from playtest_lab.classroom import journal


@pytest.fixture
def first(store, room):
    return journal.version_for(store, room.ana, "seven-up", "initial")


@pytest.fixture
def seen(store, room, first):
    """`seen()` is the Foxes' journal as it is now."""
    return lambda: journal.snapshot(store, room.ana, first.journal_id)
