import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from playtest_engine.catalog import all_games, find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request
from playtest_engine.game import EVERYTHING
from playtest_engine.recording import frames
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.classroom.runner.pool import Runner, runner
from playtest_lab.classroom.tables import Place, model, seats
from tests.table_window import BOT, ME, Window, play_to_the_end, seated, until


@pytest.fixture
def puzzle(store, room, monkeypatch):
    monkeypatch.setattr(Runner, "is_warm", lambda *_: False)  # These tests need no compiled hints.
    return journal.version_for(store, room.ana, "shad").id


def everything(store, actor, table_id):
    return frames(tables.table_replay(store, actor, table_id).steps, EVERYTHING)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"places": [ME, BOT]}, "for 4 players, not 2"),
        ({"places": [BOT] * 4}, "Keep a seat for a person"),
        ({"places": [ME, Place("bot", "hihg"), BOT, BOT]}, "did you mean high"),
        ({"places": [ME, Place("person", label="x" * 31), BOT, BOT]}, "limit is 30"),
        ({"pace": "fast"}, "no speed 'fast'"),
        ({"timer": 3}, "from 10 to 600 seconds"),
        ({"seed": 1}, "gives away every hand"),
        ({"position": "a b"}, "has no positions"),
    ],
)
def test_an_impossible_table_is_refused(store, room, version, given, words):
    with pytest.raises(LabError, match=words):
        tables.open_table(store, room.ana, version, **given)
    assert tables.my_tables(store, room.ana) == []


def test_a_paper_prototype_has_no_table(store, room):
    paper = journal.start_paper_prototype(store, room.ana, "Lava", "Do not touch the floor.")
    with pytest.raises(LabError, match="paper prototype"):
        tables.open_table(store, room.ana, paper.id)


def test_unfinished_tables_are_limited(store, room, version):
    opened = [tables.open_table(store, room.ana, version) for _ in range(model.OPEN_TABLES)]
    with pytest.raises(LabError, match="12 unfinished games"):
        tables.open_table(store, room.ana, version)
    tables.stop_table(store, room.ana, opened[0])
    assert tables.open_table(store, room.ana, version)


def test_playing_again_resumes_the_unfinished_game(store, room, version):
    first = tables.table_against_bots(store, room.ana, version)
    assert tables.table_against_bots(store, room.ana, version) == first
    assert tables.table_against_bots(store, room.ben, version) != first
    tables.stop_table(store, room.ana, first)
    assert tables.table_against_bots(store, room.ana, version) != first


def test_namesakes_and_like_bots_are_told_apart(store, room, version):
    table_id = tables.open_table(store, room.ana, version, [ME, Place("person", label="Ana"), BOT, BOT])
    names = [seat.name for seat in tables.get_table(store, room.ana, table_id).seats]
    assert names == ["Ana (1)", "Ana (2)", "High bot 3", "High bot 4"]


class CrowdedLock:
    """Lets nobody in until everyone has asked, so that the requests overlap on every run."""

    def __init__(self, threads):
        self.all_here, self.lock = threading.Barrier(threads, timeout=60), threading.Lock()

    def __enter__(self):
        self.all_here.wait()
        self.lock.acquire()

    def __exit__(self, *error):
        self.lock.release()


def test_everyone_who_asks_for_a_rematch_meets_at_one_table(store, room, version, monkeypatch):
    people = [room.ana, room.ben, room.cy]
    table_id = seated(store, version, *people)
    with pytest.raises(LabError, match="Finish or stop"):
        tables.rematch(store, room.ana, table_id)
    tables.stop_table(store, room.ana, table_id)
    dealt, opening = [], Runner.opening
    old = tables.live_table(store, table_id)
    old.dealing_again = CrowdedLock(len(people))

    def deal(self, spec):
        dealt.append(spec.table_id)
        return opening(self, spec)

    monkeypatch.setattr(Runner, "opening", deal)
    with ThreadPoolExecutor(3) as threads:
        [again] = set(threads.map(lambda who: tables.rematch(store, who, table_id), people))
    assert dealt == [again]
    table = tables.get_table(store, room.ana, again)
    assert table.status == "playing"
    assert [seat.name for seat in table.seats] == ["Ana", "Ben", "Cy", "High bot"]
    assert [each.id for each in tables.running_tables(store, room.instructor, room.class_id)] == [again]


def test_a_branch_shares_the_past_and_is_no_playtest(store, room, version):
    original = tables.play_out(store, [room.ana, room.ben], version, seed=3)
    before = everything(store, room.ana, original)
    branch = tables.branch(store, room.ben, original, 5, seat=2)
    window = Window(store, room.ben, branch)
    seats.set_pace(window.table, room.ben, "instant")
    assert window.described["seats"] == [2]
    play_to_the_end(window)
    assert everything(store, room.ben, branch)[:6] == before[:6]
    assert everything(store, room.ana, original) == before
    games = tables.recorded_games(store, room.ana, version)
    assert {game.id: game.branch_move for game in games} == {original: None, branch: 5}
    assert journal.survey_state(store, room.ben, branch) == ""
    for move, seat in [(len(before) - 1, 0), (-1, 0), (0, 4)]:
        with pytest.raises(LabError, match=r"before the game's last|no such seat"):
            tables.branch(store, room.ana, original, move, seat)


def test_a_simulated_game_replays_takes_a_bug_and_branches(store, room, version):
    info = journal.get_version(store, room.ana, version)
    request = make_request(
        kind="simulate", game="seven-up", variants=[Variant("v1", info.settings)], games=20
    )
    run = experiments.run_now(store, room.ana, info.journal_id, request, [version]).id
    simulated = frames(experiments.simulated_replay(store, room.ana, run, 0, 7).steps, EVERYTHING)
    where = {"kind": "simulated", "experiment_id": run, "variant": 0, "index": 7, "move": 4}
    assert experiments.simulated_evidence(store, room.ana, run, 0, 7, 4) == (version, where)
    branch = experiments.branch_simulated(store, room.ana, run, 0, 7, move=4, seat=1)
    tables.stop_table(store, room.ana, branch)
    assert everything(store, room.ana, branch)[:5] == simulated[:5]
    with pytest.raises(LabError, match="private"):
        experiments.simulated_replay(store, room.cy, run, 0, 7)


def test_a_shared_seed_gives_a_classmate_the_same_start(store, room, puzzle):
    ana = Window(store, room.ana, tables.open_table(store, room.ana, puzzle))
    theirs = journal.version_for(store, room.cy, "shad").id
    seed = int(ana.described["seed"])
    same, other = (tables.table_against_bots(store, room.cy, theirs, each) for each in (seed, seed + 1))
    assert Window(store, room.cy, same).frame["view"] == ana.frame["view"]
    assert Window(store, room.cy, other).frame["view"] != ana.frame["view"]


def test_a_position_is_loaded_at_a_new_table(store, room, puzzle):
    window = Window(store, room.ana, tables.open_table(store, room.ana, puzzle))
    window.move()
    position = window.frame["position"]
    loaded = Window(store, room.ana, tables.load_position(store, room.ana, window.table.id, position))
    assert (loaded.frame["position"], loaded.frame["n"]) == (position, 0)
    for bad, words in [("a b\nc ?", r"(?i)line"), ("a " * 3000, "at most 4,000")]:
        with pytest.raises(LabError, match=words):
            tables.load_position(store, room.ana, window.table.id, bad)
    assert len(tables.my_tables(store, room.ana)) == 2


@pytest.mark.parametrize("game_id", all_games())
def test_every_game_starts_with_its_usual_bots(store, room, game_id, monkeypatch):
    monkeypatch.setattr(Runner, "is_warm", lambda *_: False)
    version = journal.version_for(store, room.ana, game_id).id
    window = Window(store, room.ana, tables.open_table(store, room.ana, version, pace="instant"))
    until(lambda: window.frame["actions"] or window.frame["outcome"])
    assert window.described["failure"] == ""


def test_a_quick_bot_stands_in_until_a_searching_one_is_compiled(store, room, version, monkeypatch):
    find_game("seven-up").prepare()
    places = [ME, Place("bot", "search"), BOT, BOT]
    with monkeypatch.context() as cold:
        cold.setattr(Runner, "is_warm", lambda self, game, spec, bot: bot != "search")
        window = Window(store, room.ana, tables.open_table(store, room.ana, version, places, pace="instant"))
        until(lambda: window.table.moves_of(1))
        assert window.described["players"][1]["warming"]
    until(lambda: runner().is_warm(window.table.game, window.table.spec, "search"))
    play_to_the_end(window)
    assert not window.described["players"][1]["warming"] and window.frame["outcome"]["finished"]
