import copy

import pytest

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.local_table import LocalTable


def table_for(bots=None, seed=1, seat=0, **options):
    game = find_game("seven-up")
    return LocalTable(game, game.settings(options=options), bots, seed, seat)


def finish(table):
    while not table.frames[-1]["outcome"]:
        table.play(table.hint())
    return table


def test_bots_move_until_only_the_person_is_due():
    table = table_for(seat=2)
    assert table.frames[-1]["due"] == [2]
    shown = len(table.frames)
    frames = table.play(table.hint())
    assert [frame["n"] for frame in frames] == list(range(shown, len(table.frames)))
    assert frames[-1]["due"] == [2]


def test_the_same_seed_gives_the_same_game():
    assert finish(table_for(seed=5)).steps == finish(table_for(seed=5)).steps
    assert table_for(seed=5).frames[0] != table_for(seed=6).frames[0]


def test_bots_fill_the_other_seats_in_order():
    names = [player["name"] for player in table_for(["high", "low", "random"], seat=1).players]
    assert names == ["Bot 1 (high)", "Player", "Bot 3 (low)", "Bot 4 (random)"]
    with pytest.raises(LabError, match="one for each of the 3, not 2"):
        table_for(["high", "low"])


def test_a_spectator_gets_a_whole_game():
    assert table_for(seat=PUBLIC).frames[-1]["outcome"]["finished"]


@pytest.mark.parametrize("move", [[], [999], [-1], ["3"], [True], 3, None, [[1]]])
def test_a_refused_move_changes_nothing(move):
    table = table_for()
    before = copy.deepcopy(table.frames)
    assert list(table.answer({"type": "play", "move": move})) == ["error"]
    assert table.frames == before


def test_nothing_is_played_after_the_end():
    table = finish(table_for())
    assert table.answer({"type": "play", "move": [0]}) == {"error": "This game is over."}
    assert table.answer({"type": "hint"}) == {"error": "This game is over."}
    assert not table.answer({"type": "again"})["frames"][-1]["outcome"]


def test_a_replay_keeps_secrets_until_the_end():
    table = table_for()
    early = table.replay()
    assert early["viewers"] == [0]
    assert {viewer for step in early["steps"] for viewer in step["changes"]} == {"0"}
    assert finish(table).replay()["viewers"] == [EVERYTHING, 0, 1, 2, 3, PUBLIC]
