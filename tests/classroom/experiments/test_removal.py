import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.access import Refused
from tests.journal_scenes import store_experiment


def test_a_removed_experiment_is_out_of_use_until_its_group_restores_it(store, room, monkeypatch):
    version = journal.version_for(store, room.ana, "seven-up")
    key, home = store_experiment(store, room.ana, version, version), version.journal_id
    before, bug = experiments.get(store, room.ana, key), journal.log_bug(store, room.ana, version.id, "Slow")
    experiments.remove(store, room.ana, key)
    assert not experiments.list_experiments(store, room.ana, home)
    assert not journal.snapshot(store, room.ana, home).experiments
    assert [each.id for each in experiments.list_experiments(store, room.ben, home, removed=True)] == [key]
    with pytest.raises(LabError):
        journal.attach(store, room.ana, bug, {"kind": "experiment", "experiment_id": key})
    for stranger in (room.cy, room.instructor):
        with pytest.raises(Refused):
            experiments.restore(store, stranger, key)
    monkeypatch.setattr(experiments.records, "MAX_IN_A_JOURNAL", 0)
    with pytest.raises(LabError, match="at most"):
        experiments.restore(store, room.ben, key)
    monkeypatch.setattr(experiments.records, "MAX_IN_A_JOURNAL", 1)
    experiments.restore(store, room.ben, key)
    assert experiments.get(store, room.ana, key) == before
