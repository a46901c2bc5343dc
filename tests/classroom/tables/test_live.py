import gc
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from sqlalchemy import select, update

from playtest_engine.catalog import find_game
from playtest_engine.errors import IllegalMove, LabError
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.recording import frames, record
from playtest_lab.classroom import tables
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.runner.pool import runner
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import StorageFault
from playtest_lab.classroom.tables import Place, driver, model, seats, storage
from tests.table_window import BOT, ME, OPEN, Window, play_to_the_end, seated, until


def stored(store, table_id):
    with store.reading() as db:
        return db.get_one(Table, table_id), storage.read_steps(db, table_id)


def playtests(store):
    with store.reading() as db:
        return [entry.fields for entry in db.scalars(select(Entry).where(Entry.kind == "playtest"))]


def assert_stored_as_the_rules_play_it(store, table_id):
    row, steps = stored(store, table_id)
    again = record(find_game(row.game_id), row.settings, row.seed, storage.moves_in(steps))
    assert steps == json.loads(json.dumps(again))


@pytest.fixture
def four(store, room, version):
    """Four people who are all due, and no bot, so nothing moves unless the test moves it."""
    people = [room.ana, room.ben, room.cy, room.assistant]
    table_id = seated(store, version, *people)
    windows = [Window(store, actor, table_id) for actor in people]
    assert all(window.frame["actions"] for window in windows)
    return windows


def test_a_game_against_bots_is_stored_and_recorded_once(store, room, version):
    table_id = tables.open_table(store, room.ana, version, pace="instant")
    window = Window(store, room.ana, table_id)
    play_to_the_end(window)
    assert_stored_as_the_rules_play_it(store, table_id)
    assert window.frames == frames(stored(store, table_id)[1], 0)
    [playtest] = playtests(store)
    assert playtest["player_ids"] == [room.ana.person_id]
    assert playtest["winners"] == [seat + 1 for seat in window.frame["outcome"]["winners"]]
    assert [game.table_id for game in tables.recorded_games(store, room.ben, version)] == [table_id]


def test_a_move_sent_many_times_at_once_is_made_once(store, four):
    ana, sent = four[0], four[0].first_move()
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: ana.table.move(ana.actor, **sent), range(6)))
    assert storage.moves_in(stored(store, ana.table.id)[1]) == [(0, sent["move"])]


def test_simultaneous_moves_are_not_stale(store, four):
    sent = [window.first_move() for window in four]
    for window, move in reversed(list(zip(four, sent, strict=True))):
        window.table.move(window.actor, **move)
    assert [seat for seat, _ in four[0].table.moves] == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"move": [9999]}, ""),
        ({"move": [-1]}, ""),
        ({"turn": 1}, "follows one that was not made"),
        ({"turn": -1}, "follows one that was not made"),
        ({"seat": 1}, "not your seat"),
        ({"seat": -4}, "not your seat"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(store, four, change, words):
    ana = four[0]
    with pytest.raises(LabError, match=words or None):
        ana.table.move(ana.actor, **ana.first_move() | change)
    assert len(stored(store, ana.table.id)[1]) == 1
    ana.move()
    assert_stored_as_the_rules_play_it(store, ana.table.id)


def test_another_move_for_a_played_turn_is_refused(four):
    ana = four[0]
    sent = ana.move()
    with pytest.raises(IllegalMove, match="already played"):
        ana.table.move(ana.actor, 0, 0, [sent["move"][0] + 1])
    with pytest.raises(IllegalMove, match="not your move"):
        ana.table.move(ana.actor, 0, 1, sent["move"])


def test_a_move_that_cannot_be_stored_is_not_made(store, four, monkeypatch):
    ana, ben = four[:2]

    def full_disk(*_):
        raise StorageFault("The disk is full.")

    with monkeypatch.context() as patched, pytest.raises(StorageFault):
        patched.setattr(storage, "store_step", full_disk)
        ana.move()
    assert [window.frame["n"] for window in four] == [0] * 4
    ben.move()
    ana.move()
    assert_stored_as_the_rules_play_it(store, ana.table.id)


@pytest.mark.parametrize("said", ["7♠ 你好 🂡", "half a pair \ud83c"])
def test_a_step_is_read_back_whatever_its_text(store, four, said):
    table_id, step = four[0].table.id, {"events": [{"text": said}], "score": 0.1, "seed": 2**64}
    storage.store_step(store, table_id, 1, step, by_bot=False)
    with store.reading() as db:
        assert storage.read_steps(db, table_id)[1:] == [step]


def test_a_stranger_hears_nothing_from_a_table_in_play(store, room, four):
    heard = []
    with pytest.raises(Refused):
        four[0].table.attach(tables.Watcher(room.outsider, heard.append))
    four[0].move()
    assert heard == []


def test_play_goes_on_after_its_worker_is_killed(store, four):
    four[0].move()
    for pid in runner().pids():
        psutil.Process(pid).kill()
    play_to_the_end(*four)
    assert_stored_as_the_rules_play_it(store, four[0].table.id)


def test_a_table_is_forgotten_when_left_and_resumes_from_the_database(store, room, version):
    table_id = seated(store, version, room.ana)
    window = Window(store, room.ana, table_id)
    until(lambda: window.frame["actions"])
    sent = window.move()
    window.close()
    before = window.frames
    del window
    until(lambda: gc.collect() >= 0 and (store, table_id) not in tables.live._tables)

    window = Window(store, room.ana, table_id)
    assert window.frames[: len(before)] == before
    window.table.move(room.ana, **sent)
    assert window.table.moves_of(0) == [sent["move"]]
    play_to_the_end(window)
    assert_stored_as_the_rules_play_it(store, table_id)


def test_a_window_that_reconnects_is_sent_only_what_it_missed(store, four):
    four[0].move()
    four[1].move()
    heard = []
    four[0].table.attach(tables.Watcher(four[0].actor, heard.append, viewer=0, have=2))
    assert [(m["first"], len(m["steps"])) for m in heard if m["type"] == "steps"] == [(2, 1)]


def test_claiming_to_be_another_viewer_shows_only_ones_own_seat(store, four):
    for claimed in (1, EVERYTHING):
        window = Window(store, four[0].actor, four[0].table.id, viewer=claimed, wanted=claimed)
        assert window.frames == four[0].frames
        with pytest.raises(Refused):
            window.table.look(window.watcher, claimed)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules_version": "older"}, "has changed since this game began"),
        ({"game_id": "removed"}, "no longer on the server"),
        # Code that deals other cards, although nobody changed its version.
        ({"seed": 5}, "has changed since this game began"),
    ],
)
def test_a_game_whose_code_changed_ends_clearly_and_still_replays(store, room, version, change, words):
    table_id = seated(store, version, room.ana)
    with store.writing() as db:
        db.execute(update(Table).values(**change))
    for pid in runner().pids():
        psutil.Process(pid).kill()
    window = Window(store, room.ana, table_id)
    assert window.described["status"] == "failed"
    assert words in window.described["failure"]
    assert window.frame["actions"] == [] and not window.frame["outcome"]["finished"]
    assert frames(tables.table_replay(store, room.ana, table_id).steps, 0) == window.frames
    assert playtests(store) == []
    with pytest.raises(LabError, match="replayed but not played on"):
        tables.branch(store, room.ana, table_id, 0, 0)


def test_stopping_records_an_unfinished_game(store, room, version):
    window = Window(store, room.ana, seated(store, version, room.ana))
    window.table.stop(room.ana)
    window.table.stop(room.ana)
    assert window.frame["outcome"]["stopped"]
    assert [(each["finished"], each["winners"]) for each in playtests(store)] == [(False, [])]


def test_no_hand_is_sent_before_the_start_and_bots_fill_the_free_seats(store, room, version):
    table_id = tables.open_table(store, room.ana, version, [ME, OPEN, OPEN, OPEN], pace="instant")
    ana, cy = Window(store, room.ana, table_id), Window(store, room.cy, table_id)
    seats.sit(cy.table, room.cy)
    assert cy.described["seats"] == [1] and not cy.frames and not ana.frames
    seats.leave(cy.table, room.cy)
    assert cy.described["seats"] == []
    with pytest.raises(Refused):
        seats.start(cy.table, room.cy)
    seats.start(ana.table, room.ana)
    assert cy.frame["seat"] == PUBLIC
    seats.sit(cy.table, room.cy)
    assert cy.frame["seat"] == 1
    with pytest.raises(LabError, match="has started"):
        seats.leave(cy.table, room.cy)
    play_to_the_end(ana, cy)


def test_a_shared_device_holds_one_hand_at_a_time(store, room, version):
    table_id = tables.open_table(store, room.ana, version, [ME, Place("person", label="Zoë"), BOT, BOT])
    window = Window(store, room.ana, table_id)
    assert window.frame["seat"] == PUBLIC
    window.table.look(window.watcher, 1)
    assert {frame["seat"] for frame in window.frames} == {1}
    assert window.described["players"][1]["name"] == "Zoë"
    assert tables.table_replay(store, room.ana, table_id).viewers == [PUBLIC]
    window.close()


def test_the_host_hands_a_seat_to_a_bot_and_its_owner_takes_it_back(store, four):
    ana, ben, cy, _ = four
    with pytest.raises(Refused):
        seats.cover(cy.table, cy.actor, 1)
    ben.close()
    assert ana.described["players"][1]["away"]
    seats.cover(ana.table, ana.actor, 1)
    assert cy.described["players"][1]["name"] == "Ben (bot playing)"
    until(lambda: ana.table.moves_of(1))
    ben = Window(store, ben.actor, ana.table.id)
    seats.take_back(ben.table, ben.actor)
    assert cy.described["players"][1]["name"] == "Ben"
    assert ben.frame["turn"] == 1


def test_any_player_can_cover_an_absent_host(four):
    ana, ben = four[:2]
    assert ben.described["may_cover"] == [1]
    ana.close()
    assert ben.described["may_cover"] == [0, 1]
    seats.cover(ben.table, ben.actor, 0)
    until(lambda: ben.table.moves_of(0))


def test_a_host_who_is_connected_but_never_moves_counts_as_absent(four, monkeypatch):
    monkeypatch.setattr(model, "PATIENCE_SECONDS", 0.0)
    ben = four[1]
    ben.move()
    assert 0 in ben.described["may_cover"] and ben.described["leads"]


def test_the_timer_covers_whoever_keeps_others_waiting_but_never_everyone(store, room, version, monkeypatch):
    monkeypatch.setattr(driver, "WARNING_SECONDS", 0)
    table_id = seated(store, version, room.ana, room.ben, timer=600)
    ana, ben = Window(store, room.ana, table_id), Window(store, room.ben, table_id)

    def run_the_clock_out():
        if ana.frame["actions"]:
            ana.move()
        with ana.table.held():
            if 1 in ana.table.due_since:
                ana.table.due_since[1] -= 600
        return ben.described["players"][1]["covered"]

    until(run_the_clock_out)
    until(lambda: ana.frame["actions"])
    assert ana.described["clocks"] == {} and not ana.described["players"][0]["covered"]
    play_to_the_end(ana)


def test_a_player_is_warned_before_a_clock_that_was_stopped_runs_out(store, room, version, monkeypatch):
    monkeypatch.setattr(driver, "WARNING_SECONDS", 300)
    ana = Window(store, room.ana, seated(store, version, room.ana, room.ben, timer=600))
    with ana.table.held():
        ana.table.due_since[0] -= 1000
    Window(store, room.ben, ana.table.id)
    assert 0 < ana.described["clocks"]["0"] <= 300


def test_a_bot_moves_again_once_the_database_is_back(store, room, version, monkeypatch):
    table_id, tries = seated(store, version, room.ana), []

    def full_disk(*_):
        tries.append(1)
        raise StorageFault("The disk is full.")

    monkeypatch.setattr(driver, "RETRY_SECONDS", 0.01)
    with monkeypatch.context() as patched:
        patched.setattr(storage, "store_step", full_disk)
        window = Window(store, room.ana, table_id)
        until(lambda: len(tries) > 2)
    play_to_the_end(window)
    assert_stored_as_the_rules_play_it(store, table_id)


def test_a_thinking_bot_does_not_hold_up_a_persons_move(store, room, version, monkeypatch):
    thinking, released, choose = threading.Event(), threading.Event(), runner().choose
    monkeypatch.setattr(runner(), "choose", lambda *a: (thinking.set(), released.wait(120), choose(*a))[2])
    window = Window(store, room.ana, seated(store, version, room.ana))
    assert thinking.wait(120)
    window.move()
    assert [seat for seat, _ in window.table.moves] == [0]
    released.set()
    play_to_the_end(window)


def test_talk_is_said_once_and_kept_with_the_replay(store, four):
    ana, ben = four[:2]
    ana.move()
    for _ in range(2):
        seats.say(ben.table, ben.actor, " <b>swap</b>\x00  reds? ", "k1")
    line = {"number": 1, "n": 1, "seat": 1, "text": "<b>swap</b> reds?"}
    assert ana.talk == tables.table_replay(store, ana.actor, ana.table.id).talk == [line]
    with pytest.raises(LabError, match="limit is 200"):
        seats.say(ben.table, ben.actor, "x" * 201, "k2")


def test_a_hint_is_a_legal_move_and_only_for_games_against_bots(store, room, version, four):
    window = Window(store, room.ana, seated(store, version, room.ana))
    until(lambda: window.frame["actions"])
    assert seats.hint(window.table, room.ana)[0] in [action["id"] for action in window.frame["actions"]]
    assert window.table.moves_of(0) == []
    with pytest.raises(Refused, match="against bots"):
        seats.hint(four[0].table, room.ana)
    window.close()


def test_one_person_has_a_limited_number_of_windows(store, four):
    for _ in range(model.WINDOWS_PER_PERSON - 1):
        Window(store, four[0].actor, four[0].table.id)
    with pytest.raises(Refused, match="8 windows"):
        Window(store, four[0].actor, four[0].table.id)
