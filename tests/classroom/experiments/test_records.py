"""Experiments in a journal, on the server's real worker processes."""

from dataclasses import replace

import pytest

import playtest_lab as lab
from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request, read_targets, run_request
from playtest_engine.experiments.request_file import request_bytes
from playtest_engine.game import PUBLIC, Outcome
from playtest_engine.recording import frames
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.classroom.access import Refused

LONG = {"bots": ["search"], "games": 50_000}


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    experiments.shut_down()


@pytest.fixture
def start(store, room):
    def start(actor=room.ana, kind="simulate", options=None, how=experiments.submit, **fields):
        version = journal.version_for(store, actor, "seven-up", options=options)
        variants = [Variant(version.name, version.settings)]
        request = make_request(kind=kind, game="seven-up", variants=variants, **{"games": 500} | fields)
        return how(store, actor, version.journal_id, request, [version.id])

    return start


def test_the_server_gives_the_numbers_of_a_local_run_to_the_group_and_its_staff_only(store, room, start):
    done = start(how=experiments.run_now)
    assert done.summary == run_request(done.request).summary()
    assert (
        experiments.get(store, room.ben, done.id) == experiments.get(store, room.instructor, done.id) == done
    )
    for stranger in (room.cy, room.outsider, room.other_instructor):
        for attempt in (experiments.get, experiments.cancel, experiments.remove):
            with pytest.raises(Refused):
                attempt(store, stranger, done.id)
        with pytest.raises(Refused):
            experiments.simulated_game(store, stranger, done.id, 0, 0)
    with pytest.raises(Refused):
        experiments.submit(store, room.instructor, done.journal_id, done.request)


def test_identical_runs_are_reused(store, room, start, monkeypatch):
    done = start(how=experiments.run_now)
    monkeypatch.setattr(experiments.runs, "join", None)
    assert start(room.ben) == done.id
    theirs = experiments.get(store, room.cy, start(room.cy))
    assert (theirs.status, theirs.summary) == ("done", done.summary) and theirs.id != done.id


def test_long_runs_show_early_results_let_others_through_and_can_be_cancelled(store, room, start):
    long = [start(seed=seed, **LONG) for seed in range(3)]
    with pytest.raises(LabError, match="already has 3"):
        start(seed=3, **LONG)
    assert start(room.cy, seed=77, how=experiments.run_now).status == "done"
    shared = start(room.cy, seed=0, **LONG)
    runs = [experiments.get(store, room.ana, each).run for each in long]
    while not runs[0].progress.games:
        assert not runs[0].is_over(0.01)
    assert runs[0].progress.early().headline.startswith("Games last")
    for each in long:
        experiments.cancel(store, room.ben, each)
    assert runs[1].is_over(60) and runs[2].is_over(60)
    assert experiments.get(store, room.cy, shared).run is runs[0] and not runs[0].lane.cancelled
    experiments.cancel(store, room.instructor, shared)
    assert runs[0].is_over(60)
    assert {experiments.get(store, room.ana, each).status for each in long} == {"cancelled"}


def test_a_run_is_taken_up_again_after_a_restart(store, room, start):
    started = start(bots=["search"], games=60)
    experiments.shut_down()
    experiments.resume(store)
    assert experiments.runs.run_of(started).is_over(300)
    assert experiments.get(store, room.ana, started).summary["games"] == 60


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"games": 5_000_001}, "limit here is 5,000,000"),
        ({"games": 5_000_000, "bots": ["search"]}, "minutes"),
        ({"kind": "sweep", "vary": {"max_rounds": list(range(1, 402))}}, "401 points"),
    ],
)
def test_a_run_past_a_limit_is_refused_at_once(store, room, start, fields, cause):
    with pytest.raises(LabError, match=cause):
        start(**fields)
    assert experiments.list_experiments(store, room.ana, journal.list_journals(store, room.ana)[0].id) == []


def test_a_finding_becomes_one_bug_whose_replay_outlives_the_code(store, room, start, monkeypatch):
    done = start(kind="diagnose", options={"max_rounds": 5}, bots=["random"], how=experiments.run_now)
    assert experiments.log_finding(store, room.ana, done.id, 0) == experiments.log_finding(
        store, room.ana, done.id, 0
    )
    (bug,) = journal.snapshot(store, room.ana, done.journal_id).bugs
    assert (bug.kind, [each.kind for each in bug.evidence]) == ("dead end", ["experiment", "simulated"])
    monkeypatch.setattr(experiments.replays, "unchanged_study", None)
    replay = experiments.simulated_game(
        store, room.ben, done.id, bug.evidence[1].variant, bug.evidence[1].index
    )
    assert frames(replay.steps, PUBLIC)[-1]["outcome"]["finished"] is False
    with pytest.raises(LabError, match="is evidence"):
        experiments.remove(store, room.ana, done.id)


def test_a_suggestion_becomes_a_patch_with_its_evidence(store, room, start):
    done = start(
        kind="suggest", targets=read_targets("3 to 4 rounds"), vary={"hand_size": []}, how=experiments.run_now
    )
    patch = experiments.adopt_suggestion(store, room.ana, done.id, 0, "It will feel rushed.")
    assert patch.version.settings["hand_size"] == done.summary["suggestions"][0]["patch"]["hand_size"] < 7
    assert journal.snapshot(store, room.ana, done.journal_id).patches[0].evidence[0].experiment_id == done.id


def test_peoples_games_with_free_moves_are_marked(store, room, start, monkeypatch):
    done = start(how=experiments.run_now)
    tables.play_out(store, [room.ana], done.version_ids[0], seed=1)
    (plain,) = tables.recorded_games(store, room.ana, done.version_ids[0])
    monkeypatch.setattr(tables, "recorded_games", lambda *_: [plain, replace(plain, free_moves=3)])
    (exhibit,) = experiments.people_exhibits(store, room.ana, done)
    assert exhibit.charts[0].series[1].name == "People (2 games, 1 with free moves)"
    assert "1 had free moves" in exhibit.headline


def test_a_notebooks_file_is_run_again_and_matched_to_versions(store, room):
    made = lab.compare("seven-up", patch={"hand_size": 5}, games=300, explain=False)
    first = journal.version_for(store, room.ana, "seven-up")
    second = journal.version_for(store, room.ana, "seven-up", options={"hand_size": 5})
    started = experiments.submit_file(store, room.ana, first.journal_id, request_bytes(made.request))
    done = experiments.run_now(store, room.ana, first.journal_id, made.request)
    assert (done.id, done.summary, done.version_ids) == (started, made.summary(), [first.id, second.id])


def test_peoples_games_stand_beside_the_bots_with_their_number(store, room, start):
    done = start(how=experiments.run_now)
    assert experiments.people_exhibits(store, room.ana, done) == []
    tables.play_out(store, [room.ana], done.version_ids[0], seed=1)
    (exhibit,) = experiments.people_exhibits(store, room.ana, done)
    assert [series.name for series in exhibit.charts[0].series] == ["Bots (500 games)", "People (1 game)"]
    assert "only 1 game" in exhibit.headline


def test_peoples_games_that_reach_the_cap_count_as_the_bots_do(store, room, start):
    done = start(how=experiments.run_now, options={"max_rounds": 1})
    tables.play_out(store, [room.ana], done.version_ids[0], seed=1)
    (exhibit,) = experiments.people_exhibits(store, room.ana, done)
    assert "1 reached the cap on rounds" in exhibit.headline
    assert exhibit.grids[0].rows[-1][:2] == ["Unfinished games", "1 of 1"]


def test_a_game_that_people_stopped_is_left_out_and_said_to_be(store, room, start, monkeypatch):
    done = start(how=experiments.run_now)
    tables.play_out(store, [room.ana], done.version_ids[0], seed=1)
    (whole,) = tables.recorded_games(store, room.ana, done.version_ids[0])
    stopped = replace(whole, outcome=Outcome(False, (), 2))
    monkeypatch.setattr(tables, "recorded_games", lambda *_: [whole, stopped])
    (exhibit,) = experiments.people_exhibits(store, room.ana, done)
    assert "played 1 game" in exhibit.headline and "1 game that the players stopped" in exhibit.notes[0]


def test_after_a_bot_changes_a_game_opens_as_it_was_kept_or_not_at_all(store, room, start, monkeypatch):
    done = start(how=experiments.run_now)
    monkeypatch.setattr(experiments.replays, "MAX_STORED", 1)
    opened = [experiments.simulated_game(store, room.ana, done.id, 0, index) for index in range(3)]
    experiments.simulated_evidence(store, room.ana, done.id, 0, 2, move=1)
    assert not done.outdated
    game = find_game("seven-up")
    monkeypatch.setattr(game, "about", replace(game.about, bots_version="newer"))
    assert done.outdated
    for index in (0, 2):
        assert experiments.simulated_game(store, room.ana, done.id, 0, index) == opened[index]
    with pytest.raises(LabError, match="its bots has changed"):
        experiments.simulated_game(store, room.ana, done.id, 0, 1)
    with pytest.raises(LabError, match="its bots has changed"):
        experiments.branch_simulated(store, room.ana, done.id, 0, 0, 1, 0)
    assert start(how=experiments.run_now).id != done.id


def test_an_unfinished_experiment_has_no_games_to_open(store, room, start):
    started = start(seed=9, **LONG)
    experiments.cancel(store, room.ana, started)
    with pytest.raises(LabError, match="once it has finished"):
        experiments.simulated_game(store, room.ana, started, 0, 0)
