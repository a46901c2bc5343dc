import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from playtest_engine.errors import LabError
from playtest_engine.game import NO_BOTS
from playtest_engine.language.editing import samples, trials
from playtest_engine.language.editing.totals import totals
from playtest_engine.language.files import template_ref
from playtest_engine.language.game import RulebookGame
from playtest_engine.recording import frames
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.experiments import draft_checks, runs
from playtest_lab.classroom.experiments.pool import WORKERS, Lane
from tests.classroom.scenes import everything

PIG = template_ref("pig").source
RUNS_OUT = """Game: Runs out
Players: 2
Pieces:
  A standard deck.
  Each player has a hand that only they see.
On your turn:
  Draw 10 cards.
  If your hand has 99 cards:
    You win.
The game ends after 8 turns.
Who wins: the most cards in their hand.
In words: Shout when you draw an Ace.
"""


@pytest.fixture(scope="module", autouse=True)
def _workers():
    runs.interpreter().prepare()
    yield
    experiments.shut_down()


@pytest.fixture
def v1(store, room, monkeypatch):
    # Time enough for every game, on any machine.
    monkeypatch.setattr(draft_checks, "FIRST_SECONDS", 30)
    draft_checks._samples.clear()
    return journal.start_game(store, room.ana, PIG).id


def changes(result):
    return {row["label"]: row.get("change") for row in result["rows"]}


def test_an_edit_is_compared_with_the_version_before(store, room, v1):
    result = experiments.check_draft(store, room.ana, v1, PIG.replace("is 100", "is 20"))
    assert (result["games"], result["compared_games"], result["before"]) == (2000, 2000, "v1")
    assert changes(result)["Length in turns"] == "down" and changes(result)["Seat 1 wins"] == "up"
    winning = PIG.splitlines().index("When your score is at least the target, you win.") + 1
    assert result["lines"][str(winning)] == {"runs": 1, "never": False}
    assert set(changes(experiments.check_draft(store, room.ana, v1, PIG + "Note: Hi")).values()) == {"none"}


def test_luck_is_not_called_a_change():
    before = samples.sample(PIG, "random", 30)
    other_luck = samples.sample(PIG + "\nSet-up:\n  Roll the die.\n", "random", 30)
    assert set(changes(totals(other_luck, before)).values()) == {"unclear"}
    few = samples.sample(PIG.replace("is 100", "is 20"), "random", 1e-9)
    assert set(changes(totals(few, before)).values()) == {"too-few"}


def test_a_gap_has_a_replay_that_opens_where_it_happens(store, room, v1):
    result = experiments.check_draft(store, room.ana, v1, RUNS_OUT)
    [gap] = result["gaps"]
    assert (gap["line"], gap["share"]) == (7, 1) and gap["suggestions"]
    assert result["worded"] == ["Shout when you draw an Ace."]
    assert [line for line, each in result["lines"].items() if each["never"]] == ["9"]
    replay = json.loads(
        experiments.replay_gap(store, room.ana, v1, RUNS_OUT, "random", gap["game"], 7, gap["what"])
    )
    with_gap = [
        n for n, step in enumerate(replay["steps"]) if any(e["kind"] == "gap" for e in step["events"])
    ]
    assert replay["at"] == with_gap[0] > 0


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (PIG + "Fly away.\n", "errors", "'Fly' is not a word"),
        ("Game: Tag\nIn words: Run.\n", "no-bots", "only words"),
        (RUNS_OUT.split("On your")[0], "no-bots", NO_BOTS),
    ],
    ids=["errors", "words", "free table"],
)
def test_it_says_why_bots_cannot_play(store, room, v1, text, status, message):
    result = experiments.check_draft(store, room.ana, v1, text)
    assert result["status"] == status and message in result["message"]
    assert result["line"] == (len(text.splitlines()) if status == "errors" else None)
    assert "Line" not in result["message"]


def test_until_the_interpreter_is_compiled_the_margin_waits_and_try_it_plays(store, room, v1, monkeypatch):
    with monkeypatch.context() as early:
        early.setattr(RulebookGame, "is_ready", lambda self: False)
        early.setattr(draft_checks, "_warm_up", lambda lane: draft_checks._warming.release())
        assert experiments.check_draft(store, room.ana, v1, PIG)["status"] == "preparing"
        assert json.loads(experiments.try_draft(store, room.ana, v1, trials.Trial(PIG, 1, 2, True)))["steps"]
    assert experiments.check_draft(store, room.ana, v1, PIG)["status"] == "played"


def test_a_newer_edit_cancels_the_older_run_unless_a_teammate_waits_for_it(store, room, v1):
    first, second, third = (PIG.replace("is 100", f"is {n}") for n in (21, 22, 23))
    with ThreadPoolExecutor(4) as threads, ExitStack() as busy:
        for number in range(WORKERS):
            busy.enter_context(runs.pool().turn(Lane(runs.pool(), f"other {number}")))

        def ask(actor, text, askers):
            asked = threads.submit(experiments.check_draft, store, actor, v1, text)
            while not any(
                key[1][0] == text and len(check.askers) == askers
                for key, check in list(draft_checks._checks.items())
            ):
                time.sleep(0.01)
            return asked

        old, _ = ask(room.ana, first, 1), ask(room.ana, second, 1)
        assert old.result() == {"status": "cancelled"}
        bens, newest = ask(room.ben, second, 2), ask(room.ana, third, 1)
        busy.close()
        assert bens.result()["status"] == newest.result()["status"] == "played"
    assert (first, "random") not in draft_checks._samples and not draft_checks._checks


@pytest.mark.parametrize("with_bots", [True, False])
def test_try_it_plays_to_the_end_on_any_worker_and_stores_nothing(store, room, v1, with_bots):
    stored, trial = everything(store), trials.Trial(template_ref("tic-tac-toe").source, 5, None, with_bots)
    steps, moves = json.loads(experiments.try_draft(store, room.ana, v1, trial))["steps"], []
    with pytest.raises(LabError, match="do not allow"):
        experiments.try_draft(store, room.ana, v1, trial, [], (0, [99]))
    while not (frame := frames(steps, 0)[-1])["outcome"]:
        seat = frame["due"][0]
        move = None if with_bots and seat else (seat, [0])
        trials._games.clear()
        answer = json.loads(experiments.try_draft(store, room.ana, v1, trial, moves, move))
        if not with_bots:
            assert answer == json.loads(trials.go_on(trial, moves, move))
            assert answer["moves"] == [[seat, [0]]]
        steps, moves = steps + answer["steps"], moves + [tuple(each) for each in answer["moves"]]
    assert {seat for seat, _ in moves} == {0, 1} and everything(store) == stored
