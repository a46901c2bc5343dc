from pathlib import Path

import pytest

import playtest_lab as lab
from playtest_engine.conformance import check_game
from playtest_engine.game import PUBLIC
from playtest_engine.plain.loader import run_file

EXAMPLES = Path(__file__).parents[3] / "examples"
each_example = pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)


def started(name, **options):
    game = run_file(EXAMPLES / name)
    return game.start(game.settings(options=options), 1)


@each_example
def test_an_example_is_short_and_conforms(path):
    assert len(path.read_text(encoding="utf-8").splitlines()) < 80
    checked = check_game(run_file(path), examples=8, cap=30)
    assert (checked.moves > 50, checked.notes) == (True, ())


@each_example
def test_search_beats_random(path):
    bots = ["search:budget=14", "random"]
    run = lab.simulate(path, options={"players": 2}, bots=bots, games=40, workers=1, progress=False)
    assert run.summary()["win_share"][0]["low"] > 0.5


def test_a_blockade_stops_a_mule_and_a_lone_mule_is_bumped():
    match = started("mule_pass.py", players=2)
    match.game.mules_at[:], match.game.dice = [[0, 5, 12], [2, 2, 8]], [2, 3]
    assert [action.label for action in match.actions(0)] == ["5 → 7", "5 → 8 and bump"]
    match.play(0, [1])
    assert match.view(PUBLIC)["mules_at"] == {"$track": 12, "pawns": [[0, 8, 12], [2, 2, 4]]}


def test_equal_bids_cancel_and_the_bid_left_wins():
    match = started("salvage.py", paid_to="poorest")
    treasure = match.game.on_offer
    for seat, bid in enumerate([5, 5, 2]):
        match.play(seat, [bid])
    assert (match.game.treasure, match.game.coins) == ([0, 0, treasure], [12, 10, 8])
    assert match.counters() == {"clashes": 1, "spent": 2}
