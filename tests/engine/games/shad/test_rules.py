"""Set-up, moves, new pieces and the end."""

from collections import Counter

import pytest

from playtest_engine.errors import IllegalMove
from playtest_engine.game import Outcome
from playtest_engine.games.shad.definition import GAME
from tests.engine.games.helpers import do, labels
from tests.engine.games.shad.boards import pieces, position, start

NO_SPECIALS = {f"{kind}_percent": 0 for kind in ("blank", "scissors", "pin", "rainbow")}


def first_views(count, preset=None, **options):
    settings = GAME.settings(preset, options)
    return [GAME.start(settings, seed).view(0) for seed in range(count)]


def dealt(views):
    return Counter(piece for view in views for row in view["rows"] for piece in row.split())


@pytest.mark.parametrize(
    ("level", "patterns", "order", "spots"),
    [(1, 4, 8, 3), (2, 5, 8, 3), (3, 5, 9, 2), (4, 5, 10, 1), (5, 6, 10, 0)],
)
def test_each_level_has_its_patterns_orders_and_spots(level, patterns, order, spots):
    views = first_views(30, f"level-{level}")
    assert set(dealt(views)) == {*"abcdef"[:patterns], *"*.XP"}
    for view in views:
        present = [spot for spot in view["spots"] if spot]
        assert len(present) == len(set(present)) == 3 + spots
        assert set(present) >= set("RYB")
        assert view["orders"] == dict.fromkeys("RYB", 24) | dict.fromkeys("OGV", order)
        assert (view["level"], dealt([view]).total()) == (level, 64)
    assert {spot for view in views for spot in view["spots"]} >= set("OGV" * spots)
    assert len({view["spots"].index("R") for view in views}) > 5


def test_repeated_spots_fill_every_column_with_colors_already_present():
    for view in first_views(20, width=16, secondary_spots=1, repeat_spots="yes"):
        assert len(view["spots"]) == 16
        assert len(set(view["spots"]) - set("RYB")) == 1
        assert set(view["spots"]) > set("RYB")


def test_new_pieces_come_at_their_stated_rates():
    counts = dealt(first_views(500, width=6, height=6))
    rates = {".": 0.03, "X": 0.02, "P": 0.02, "*": 0.01} | dict.fromkeys("abcd", 0.23)
    for piece, rate in rates.items():
        assert counts[piece] / counts.total() == pytest.approx(rate, abs=3.5 * (rate / counts.total()) ** 0.5)


def test_a_fifth_special_piece_comes_plain():
    (view,) = first_views(1, width=16, height=12, **dict.fromkeys(NO_SPECIALS, 20))
    assert [dealt([view])[piece] for piece in "*.XP"] == [4, 4, 4, 4]


def test_every_kind_of_piece_rotates_either_way():
    match = start(position("ab */P X", "R"))
    do(match, 0, "Rotate A5 right")
    assert [row[:2] for row in pieces(match)[-2:]] == [["P", "ab"], ["X", "*"]]
    do(match, 0, "Rotate A5 left")
    do(match, 0, "Rotate A5 left")
    assert [row[:2] for row in pieces(match)[-2:]] == [["*", "X"], ["ab", "P"]]
    assert (match.view(0)["moves"], match.length()) == (3, 3)


def test_without_tools_or_dye_there_are_only_rotations():
    match = start(position(". a", "R"))
    assert len(labels(match, 0)) == 50
    with pytest.raises(IllegalMove):
        match.play(0, [0])


def test_a_cut_takes_four_pieces_unscored_and_the_rest_fall():
    match = start(position("g h/a ./a X", "R"), **NO_SPECIALS)
    assert {label for label in labels(match, 0) if "Cut" in label} == {"Cut A5", "Cut B5"}
    do(match, 0, "Cut A5")
    assert pieces(match)[-1][:2] == ["g", "h"]
    assert {piece for row in pieces(match)[:2] for piece in row[:2]} <= set("abcd")
    assert (match.score(), match.view(0)["moves"], match.view(0)["orders"]["R"]) == (0, 1, 99)


@pytest.mark.parametrize(
    ("label", "bottom"),
    [("Pin A5 to B5 in A5", [[".", "ab"], ["g", "c"]]), ("Pin B6 to B5 in A5", [["g", "h"], ["a", "bc"]])],
)
def test_a_pin_fuses_the_opposite_piece_with_the_chosen_neighbor(label, bottom):
    match = start(position("g h/a b/P c", "R"))
    do(match, 0, label)
    assert [row[:2] for row in pieces(match)[-2:]] == bottom
    assert match.view(0)["moves"] == 1


@pytest.mark.parametrize("rows", ["a a/P a", "a bc/P d", "a */P b", "* a/P bc", "X a/P ."])
def test_a_pin_needs_two_plain_pieces_of_different_patterns(rows):
    assert not [label for label in labels(start(position(rows, "R")), 0) if "Pin" in label]


def test_a_drop_removes_hybrids_whole_resets_the_moves_and_counts_toward_length():
    match = start(position("g h/a ab b", "R", moves=3), **NO_SPECIALS)
    do(match, 0, "Drop")
    assert pieces(match)[-1][:3] == ["g", "h", "b"]
    assert (match.view(0)["moves"], match.length(), match.outcome()) == (0, 1, None)


def test_filling_the_last_order_wins_even_on_the_last_action():
    match = start(position("a a", "R", R=1, Y=0, B=0, O=0, G=0, V=0), max_actions=1)
    do(match, 0, "Drop")
    assert match.outcome() == Outcome(True, (0,), 1, -1)


def test_the_cap_ends_the_game_unfinished_with_its_score():
    match = start(position("a", "R"), max_actions=2)
    do(match, 0, "Drop")
    do(match, 0, "Rotate C2 left")
    assert match.outcome() == Outcome(False, (), 2, 3)


def test_the_rulebook_follows_the_options():
    text = GAME.rulebook(GAME.settings(options={"free_moves": 0, "moves_per_point": 1, "waste_cost": 1}))
    assert "1 point for each move since the last drop." in text
    assert "costs 1 point." in text
    assert "{" not in text
