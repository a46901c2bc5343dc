"""Games whose code misbehaves, and the compiling of those that behave."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from playtest_engine import worker_process
from playtest_engine.catalog import find_game
from playtest_engine.errors import GameFault
from playtest_engine.recording import frames
from playtest_engine.worker_process import Stopped, Unavailable, WorkerProcess
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.runner import pool
from playtest_lab.classroom.runner.jobs import MatchSpec
from tests.table_window import ME, Window, play_to_the_end, seated, until

BUTTONS = '''
import os
import playtest_lab as lab

class Buttons(lab.Prototype):
    """Press a button."""

    players = lab.option(1, 1, 2)
    public = ("presses",)

    def setup(self):
        self.presses = 0

    def actions(self, seat):
        return {word: word for word in ("count", "raise", "loop", "exit")}

    def play(self, seat, word):
        print("Noise on standard output")
        self.presses += 1
        if word == "raise":
            1 / 0
        if word == "exit":
            os._exit(3)
        if word == "loop":
            open(os.environ["PLAYTEST_LAB_GAMES"] + "/looping", "w").close()
            sum(range(10**15))
'''


@pytest.fixture
def game_file(tmp_path, monkeypatch):
    pool.close_runner()
    monkeypatch.setenv("PLAYTEST_LAB_GAMES", str(tmp_path))
    (tmp_path / "buttons.py").write_text(BUTTONS, encoding="utf-8")
    yield tmp_path / "buttons.py"
    pool.close_runner()


@pytest.fixture
def open_buttons(store, room, game_file):
    version = journal.version_for(store, room.ana, "buttons").id
    return lambda: Window(store, room.ana, tables.open_table(store, room.ana, version, [ME]))


def press(window, word):
    [action] = (each["id"] for each in window.frame["actions"] if each["label"] == word)
    window.table.move(window.actor, 0, window.frame["turn"], [action])


def test_code_that_raises_or_exits_fails_only_its_own_table(open_buttons):
    sound = open_buttons()
    for word, words in [("raise", "ZeroDivisionError on line"), ("exit", "crashed the process")]:
        broken = open_buttons()
        with pytest.raises(GameFault, match=words):
            press(broken, word)
        assert broken.described["status"] == "failed" and words in broken.described["failure"]
        press(sound, "count")
    assert sound.frame["view"]["presses"] == 2


def test_code_that_never_returns_holds_up_no_other_game(
    store, room, version, open_buttons, game_file, monkeypatch
):
    broken, sound = open_buttons(), open_buttons()
    with ThreadPoolExecutor(1) as threads, monkeypatch.context() as patched:
        patched.setattr(pool, "ANSWER_SECONDS", 600)
        looping = threads.submit(press, broken, "loop")
        until(game_file.with_name("looping").exists)
        play_to_the_end(Window(store, room.ben, seated(store, version, room.ben)))
        assert not looping.done()
        pool.close_runner()
    assert "server is stopping" in str(looping.exception())
    assert broken.described["status"] == "playing"

    with monkeypatch.context() as patched, pytest.raises(GameFault, match="no answer in 2 seconds"):
        patched.setattr(pool, "ANSWER_SECONDS", 2)
        press(broken, "loop")
    assert broken.described["status"] == "failed"
    press(sound, "count")
    assert sound.frame["view"]["presses"] == 1


def test_a_changed_or_removed_file_ends_its_games_and_keeps_their_replays(
    store, room, open_buttons, game_file
):
    first = open_buttons()
    press(first, "count")
    game_file.write_text(BUTTONS.replace("+= 1", "+= 2"), encoding="utf-8")
    with pytest.raises(GameFault, match="has changed"):
        press(first, "count")
    second = open_buttons()
    press(second, "count")
    game_file.unlink()
    with pytest.raises(GameFault, match="no longer on the server"):
        press(second, "count")
    for window, presses in [(first, [0, 1, 1]), (second, [0, 2, 2])]:
        replay = tables.table_replay(store, room.ana, window.table.id)
        assert [frame["view"]["presses"] for frame in frames(replay.steps, 0)] == presses


def test_many_tables_compile_a_game_once_and_none_waits_for_it(monkeypatch):
    game, jobs, finish = find_game("seven-up"), [], threading.Event()

    def call(worker, job, *arguments, seconds):
        jobs.append(job.__name__)
        return finish.wait(120)

    monkeypatch.setattr(WorkerProcess, "call", call)
    monkeypatch.setattr(pool, "SEARCH_WORKERS", 3)
    monkeypatch.setattr(type(game), "is_ready", lambda _: finish.is_set())
    runner, specs = pool.Runner(), [MatchSpec(str(n), game.ref, {}, 0) for n in range(30)]
    assert not any(runner.is_warm(game, spec, "search") for spec in specs * 2)
    assert runner.is_warm(game, specs[0], "high")
    until(lambda: jobs)
    finish.set()
    until(lambda: all(runner.is_warm(game, spec, "search") for spec in specs))
    assert sorted(jobs) == ["compile_game", *["load_compiled"] * 3]
    runner.close()


@pytest.mark.parametrize("cause", ["killed", "ended", "memory"])
def test_a_built_in_games_table_outlives_any_number_of_lost_workers(store, room, version, monkeypatch, cause):
    window = Window(store, room.ana, seated(store, version, room.ana))
    until(lambda: window.frame["actions"])

    def lost(*_, seconds):
        raise Stopped(cause)

    with monkeypatch.context() as patched:
        patched.setattr(worker_process, "RETRY_PAUSES", (0, 0))
        patched.setattr(WorkerProcess, "call", lost)
        with pytest.raises(Unavailable):
            window.move()
    play_to_the_end(window)
    assert window.described["status"] == "over"


def test_compiling_is_tried_again_after_its_process_kept_being_killed(monkeypatch):
    game, tries = find_game("seven-up"), []

    def call(worker, job, *arguments, seconds):
        tries.append(job.__name__)
        if len(tries) <= 7:
            raise Stopped("killed")
        return True

    monkeypatch.setattr(WorkerProcess, "call", call)
    monkeypatch.setattr(worker_process, "RETRY_PAUSES", (0, 0))
    monkeypatch.setattr(pool, "COMPILE_AGAIN_SECONDS", 0.01)
    monkeypatch.setattr(type(game), "is_ready", lambda _: False)
    runner = pool.Runner()
    until(lambda: runner.is_warm(game, MatchSpec("table", game.ref, {}, 0), "search"))
    assert tries == [*["compile_game"] * 8, "load_compiled"]
    runner.close()
