from itertools import count
from types import SimpleNamespace

import pytest

from playtest_lab.classroom import journal
from playtest_lab.classroom.tables import live, new_tables

FIRST_SEED = 7_000_000_000_000_000_002


@pytest.fixture
def version(store, room):
    return journal.version_for(store, room.ana, "seven-up").id


@pytest.fixture(autouse=True)
def _same_deals_and_no_table_left_running(monkeypatch):
    seeds = count(FIRST_SEED)
    monkeypatch.setattr(new_tables, "secrets", SimpleNamespace(randbelow=lambda limit: next(seeds) % limit))
    yield
    for table in list(live._tables.values()):
        for watcher in list(table.watchers):
            table.detach(watcher)
