"""What guests may store and run on a server that others can reach."""

import os

import pytest
from streamlit import config

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, Variant
from playtest_lab.classroom import archives, experiments, guest_room, journal, limits, people, tables
from playtest_lab.classroom.experiments import runs
from playtest_lab.web import site


@pytest.fixture(autouse=True)
def _public(monkeypatch):
    monkeypatch.setenv(limits.GUESTS_VARIABLE, "limited")


def write(store, actor):
    """About 4 kB more. The sizes are measured afresh."""
    guest_room.bytes_of_guest.cache_clear()
    guest_room.bytes_of_all_guests.cache_clear()
    return journal.log_bug(store, actor, journal.version_for(store, actor, "seven-up").id, "x" * 4_000)


@pytest.mark.parametrize(
    ("address", "url", "expected"),
    [
        ("127.0.0.1", "", "unlimited"),
        ("0.0.0.0", "", "limited"),
        ("127.0.0.1", "https://a.example", "limited"),
    ],
)
def test_they_are_on_wherever_others_can_connect(monkeypatch, address, url, expected):
    monkeypatch.setenv(limits.GUESTS_VARIABLE, "")
    monkeypatch.setenv(site.ADDRESS_VARIABLE, url)
    monkeypatch.setattr(config, "get_option", lambda _: address)
    site.choose_guest_limits()
    assert os.environ[limits.GUESTS_VARIABLE] == expected


def test_a_full_guest_stores_nothing_more_and_loses_nothing(store, room, monkeypatch):
    monkeypatch.setattr(guest_room, "GUEST_BYTES", 20_000)
    for _ in range(8):
        write(store, room.ana)
    with pytest.raises(LabError, match="A guest can store"):
        for stored in range(8):  # noqa: B007 (counts the ones that fitted)
            write(store, room.guest)
    version = journal.version_for(store, room.guest, "seven-up")
    assert 3 <= stored == len(journal.snapshot(store, room.guest, version.journal_id).bugs) <= 5
    archive = archives.export_archive(store, room.guest, version.journal_id)
    for attempt in (
        lambda: archives.import_archive(store, room.guest, archive),
        lambda: tables.open_table(store, room.guest, version.id),
        lambda: journal.version_for(store, room.guest, "shad"),
    ):
        with pytest.raises(LabError, match="A guest can store"):
            attempt()
    journal.delete_journal(store, room.guest, version.journal_id)


def test_new_guests_share_one_allowance_and_students_do_not(store, room, monkeypatch):
    monkeypatch.setattr(guest_room, "ALL_GUESTS_BYTES", 20_000)
    with pytest.raises(LabError, match="no more room"):
        for _ in range(6):
            write(store, people.arrive(store, people.Browser().token))
    write(store, room.ana)


def test_guests_together_start_only_so_many_games(store, room, monkeypatch):
    monkeypatch.setattr(guest_room, "ALL_GUESTS_TABLES_AN_HOUR", 1)

    def play(actor):
        tables.open_table(store, actor, journal.version_for(store, actor, "seven-up").id)

    play(room.ana)
    play(room.guest)
    with pytest.raises(LabError, match="last hour"):
        play(people.arrive(store, people.Browser().token))
    play(room.cy)


def test_guests_run_small_experiments_in_one_shared_turn(store, room, monkeypatch):
    monkeypatch.setattr(runs, "_runs", {})
    monkeypatch.setattr(runs, "ALL_GUESTS_RUNS", 2)
    monkeypatch.setattr(runs.Run, "work", lambda run: None)

    def submit(actor, games):
        variants = [Variant(label="v1", settings=find_game("seven-up").settings())]
        request = Request(kind="simulate", game="seven-up", variants=variants, games=games)
        made = experiments.submit(
            store, actor, journal.version_for(store, actor, "seven-up").journal_id, request
        )
        return experiments.get(store, actor, made)

    with pytest.raises(LabError, match="200,000 games"):
        submit(room.guest, limits.GUEST_GAMES + 1)
    another = people.arrive(store, people.Browser().token)
    assert submit(room.guest, limits.GUEST_GAMES).run.lane.owner == submit(another, 100).run.lane.owner
    assert "too many runs" in submit(another, 101).problem
    assert submit(room.ana, limits.GUEST_GAMES + 1).run.lane.owner == room.ana.group_id
