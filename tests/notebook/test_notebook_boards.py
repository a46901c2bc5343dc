import threading

import pytest

import playtest_lab as lab
from playtest_engine.catalog import find_game
from playtest_engine.game import EVERYTHING
from playtest_engine.recording import frames
from playtest_lab.notebook import boards


def replies_to(board, request):
    sent = []
    board.line.send = sent.append
    board.line._handle_custom_msg({"id": "one", "request": request}, [])
    return sent


def test_play_takes_options_bots_and_a_seat_counted_from_one():
    board = lab.play("seven-up", preset="initial", options={"players": 3}, bots="high,low", seat=3, seed=7)
    assert [player["name"] for player in board.table.players] == ["Bot 1 (high)", "Bot 2 (low)", "Player"]
    assert len(board.table.frames[0]["view"]["players"][2]["hand"]) == 12
    assert (board.seed, board.outcome) == (7, None)


def test_a_boards_winners_count_from_one():
    board = lab.play("five-in-hand", bots="hoarder", seat=2, seed=1)
    while not board.outcome:
        actions = board.table.recorder.match.actions(1)
        board.table.play([next(action.id for action in actions if action.label == "Skip")])
    assert board.outcome.winners == (1,)


def test_a_game_compiled_earlier_is_loaded_for_a_slow_bot(monkeypatch):
    game, loaded = find_game("shad"), threading.Event()
    monkeypatch.setattr(game, "is_ready", lambda: True)
    monkeypatch.setattr(game, "prepare", loaded.set)
    lab.play("shad")
    assert loaded.wait(30)


def test_a_function_can_be_the_opponent():
    def first(view, memory, actions):
        return actions[0]

    assert lab.play("seven-up", bots=first, seed=1).table.players[1]["name"] == "Bot 2 (first)"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seat": 0}, "from 1 to 4"),
        ({"seat": "1"}, "from 1 to 4"),
        ({"speed": "warp"}, "no speed 'warp'"),
        ({"bots": "hihg"}, "did you mean high"),
        ({"seed": -1}, "seed must be"),
        ({"options": {"hand_size": 26}}, "one deck has 52"),
    ],
)
def test_bad_arguments_are_refused_in_a_sentence(arguments, cause):
    with pytest.raises(lab.LabError, match=cause):
        lab.play("seven-up", **arguments)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(boards, "find_spec", lambda name: None)
    with pytest.raises(lab.LabError, match="pip install anywidget"):
        lab.play("seven-up")


def test_a_fault_in_python_reaches_the_board(monkeypatch):
    board = lab.play("seven-up", seed=1)
    monkeypatch.setattr(board.table, "hint", lambda: 1 / 0)
    [sent] = replies_to(board, {"type": "hint"})
    assert sent["id"] == "one"
    assert "ZeroDivisionError" in sent["reply"]["error"]


def test_a_simulated_game_replays_as_it_was_counted():
    run = lab.simulate("seven-up", bots=["high"], games=5, seed=3, workers=1)
    for index in run.frame.index.to_numpy()[[0, 4]]:
        recording = lab.replay(run, index).recording
        assert recording["viewers"][0] == EVERYTHING
        last = frames(recording["steps"], EVERYTHING)[-1]
        assert last["outcome"]["length"] == run.frame["length"][index]


def test_replay_refuses_other_things():
    with pytest.raises(lab.LabError, match=r"a board from lab\.play"):
        lab.replay("seven-up")
