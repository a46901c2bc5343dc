"""A long game reaches a browser in parts, and no call about it carries the whole game."""

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.packed_steps import PART_STEPS
from playtest_engine.recording import frames, steps_for
from playtest_engine.worker_process import WorkerProcess
from playtest_lab.classroom import experiments, tables
from playtest_lab.classroom.runner import jobs, pool
from playtest_lab.web.tables.replay_parts import replay_path, routes
from tests.table_window import Window, long_simulated_game


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    experiments.shut_down()


@pytest.fixture
def game(store, room):
    return long_simulated_game(store, room.ana)


@pytest.fixture
def get(cookies_of):
    def get(actor, about, part, viewer):
        client = TestClient(
            Starlette(routes=routes("")), base_url="http://localhost", cookies=cookies_of(actor)
        )
        return client.get(f"{replay_path(about)}/{part}?viewer={viewer}")

    return get


def test_a_page_carries_no_steps_and_the_parts_make_up_the_game(store, room, game, get, run_page):
    page = run_page("replay", room.ana, **game).get("bidi_component")[0].proto.json
    assert '"changes"' not in page and '"changes"' in (first := get(room.ben, game, 0, EVERYTHING).text)
    assert len(page) < len(first) / 20
    steps = experiments.simulated_game(store, room.ana, *game.values()).steps
    assert len(steps) > 2 * PART_STEPS
    for viewer in (EVERYTHING, 3):
        parts = [get(room.ben, game, n, viewer).json() for n in range((len(steps) - 1) // PART_STEPS + 1)]
        assert [step for part in parts for step in part] == steps_for(steps, [viewer])
    asked = [(room.cy, 0, 0), (room.ana, 0, 6), (room.ana, 99, 0), (room.ana, 0, "x")]
    assert [get(who, game, *what).status_code for who, *what in asked] == [403, 403, 400, 400]


def test_a_game_that_is_not_stored_is_played_again_once_for_all_its_parts(room, game, get, monkeypatch):
    monkeypatch.setattr(experiments.replays, "MAX_STORED", 0)
    assert get(room.ana, game, 0, PUBLIC).status_code == 200
    monkeypatch.setattr(experiments.replays, "Lane", None)
    assert len(get(room.ana, game, 1, PUBLIC).json()) == PART_STEPS


def test_what_if_late_in_a_long_game_goes_in_short_calls_and_keeps_its_secrets(
    store, room, game, get, monkeypatch
):
    steps = experiments.simulated_game(store, room.ana, *game.values()).steps
    move, call, sent = len(steps) - 30, WorkerProcess.call, []

    def counted(worker, job, *arguments, seconds):
        if getattr(job, "func", job) in (jobs.after_moves, jobs.catch_up):
            sent.append(len(arguments[2]))
        return call(worker, job, *arguments, seconds=seconds)

    monkeypatch.setattr(WorkerProcess, "call", counted)
    seat = steps[move + 1]["seat"]
    table = experiments.branch_simulated(store, room.ana, *game.values(), move, seat)
    pool.close_runner()
    window = Window(store, room.ana, table)
    assert window.frames[: move + 1] == frames(steps[: move + 1], seat)
    assert max(len(each.get("steps", ())) for each in window.messages) == PART_STEPS
    window.table.move(room.ana, seat, window.frames[move]["turn"], steps[move + 1]["move"])
    window.close()
    assert max(sent) == pool.MOVES_PER_CALL

    about = {"table": table}
    assert get(room.ana, about, 1, seat).json() == steps_for(steps[PART_STEPS : 2 * PART_STEPS], [seat])
    assert {get(room.ana, about, 1, other).status_code for other in (EVERYTHING, (seat + 1) % 6)} == {403}
    tables.stop_table(store, room.ana, table)
    assert get(room.ana, about, 1, EVERYTHING).status_code == 200
