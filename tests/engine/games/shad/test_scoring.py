"""Dyeing and the score of a drop."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.games.helpers import do, log
from tests.engine.games.shad.boards import EXAMPLE, colors, next_drop, position, start

MIXED = {
    **{"RY": "O", "YB": "G", "RB": "V"},
    **{"RO": "R", "RV": "R", "YO": "Y", "YG": "Y", "BG": "B", "BV": "B"},
    **{"RG": "N", "YV": "N", "BO": "N"},
    **{"OG": "N", "OV": "N", "GV": "N"},
    **{color * 2: color for color in "RYBOGV"},
}
SIZES = {
    12: (1, ""),
    13: (2, "Thirteen Piece"),
    14: (2.5, "Fourteen Piece"),
    15: (3, "Fifteen Piece"),
    16: (3.5, "Bingo"),
    17: (4, "Donkey"),
    18: (5, "Vegas"),
    19: (6, "Chair me!"),
    20: (7, "Perfect Furnishing!"),
    21: (8, "Perfect Furnishing!¹"),
    32: (19, "Perfect Furnishing!¹²"),
}
GROUPS = {
    3: (1, ""),
    4: (2, "Four colors!"),
    5: (2, "Five colors!"),
    6: (2.5, "Six colors!"),
    7: (3, "Rainbow!"),
    8: (3.5, "Multicolored block!"),
    9: (4, "Blinding colors!"),
    10: (5, "Painted Wonders!"),
    11: (6, "Shiny!"),
    12: (7.5, "Cut and Hammered!"),
    13: (8.5, "Artisan!"),
    14: (10, "Perfect Tools!"),
    15: (12.5, "Masterpiece!"),
    16: (12.5, "Masterpiece!"),
}


def heap(size, **orders):
    rows = [" ".join("a" * min(6, size - below)) for below in range(0, size, 6)]
    return position("/".join(reversed(rows)), "R", **orders)


def towers(count, height=6):
    return position("/".join([" ".join(("ab" * 8)[:count])] * height), "R" * count)


def test_the_example_in_the_rules_scores_25():
    match = start(EXAMPLE)
    assert colors(EXAMPLE) == [{"R": 6, "V": 2}, {"G": 2}]
    do(match, 0, "Drop")
    assert match.score() == 25
    assert match.view(0)["orders"] == {"R": 18, "Y": 24, "B": 24, "O": 8, "G": 0, "V": 6}
    assert [event.text for event in log(match)] == [
        "{seat:0} dropped 10 pieces for 25 points, wasting 1.",
        "The green order was filled.",
    ]
    counted = {name: count for name, count in match.counters().items() if count}
    assert counted == {
        **{"drops": 1, "pieces": 10, "mixed_groups": 1, "extras": 1},
        **{"primary_points": 18, "secondary_points": 12, "extra_cost": 4, "move_cost": 1},
    }


def test_groups_join_by_edges_not_corners():
    assert colors(position(". a/a . a/a b a", "R")) == [{"R": 2}]


def test_a_group_needs_a_bottom_piece_over_a_spot_and_one_is_enough():
    assert next_drop(position("a a a/. a a", "R")) is None
    assert next_drop(position("a", "R"))["score"] == 3


def test_a_hybrid_is_in_two_groups_without_merging_them_and_scores_in_each():
    text = position("a ab b b", "R--Y")
    assert colors(text) == [{"Y": 3}, {"R": 2}]
    assert next_drop(text)["score"] == (6 + 3 + 3) + (6 + 3)


def test_rainbows_alone_are_no_group():
    assert next_drop(position("*/* *", "RY")) is None
    assert colors(position("a/*/*", "R")) == [{"R": 3}]


def test_a_rainbow_adds_to_every_group_but_scores_only_in_the_first():
    drop = next_drop(position("a * b b", "R--Y"))
    assert [(group["size"], group["points"]) for group in drop["groups"]] == [(3, 13), (2, 3)]
    assert (drop["orders"]["Y"], drop["orders"]["R"]) == (96, 98)


def test_a_rainbow_is_extra_in_its_first_group_even_if_the_next_could_use_it():
    assert next_drop(position("a * b b", "R--Y", Y=0))["score"] == 3 - 12


def test_equal_groups_score_by_leftmost_spot_then_by_pattern():
    assert [group["pattern"] for group in next_drop(position("b * a", "R-Y"))["groups"]] == ["b", "a"]
    assert [group["pattern"] for group in next_drop(position("b * a", "-R"))["groups"]] == ["a", "b"]


def test_a_piece_goes_with_the_nearest_spot_and_a_tie_with_the_leftmost():
    assert colors(position("a a a a a", "R---Y")) == [{"R": 3, "O": 2}]


def test_steps_are_counted_within_the_group():
    # The pair at the top is nearer to yellow as the crow flies, but joins the group on red's side.
    assert colors(position("a a a a/a . . ./a . . a/a a a a", "R--Y")) == [{"R": 8, "O": 3}]


def test_the_largest_part_keeps_its_color_and_a_tie_goes_to_the_leftmost():
    assert colors(position(". a/a a", "RB")) == [{"B": 2, "V": 1}]
    assert colors(position("a a", "BR")) == [{"B": 1, "V": 1}]


@pytest.mark.parametrize("pair", MIXED)
def test_each_mix_both_ways_round(pair):
    for larger, smaller in (pair, pair[::-1]):
        marks = start(position("a/a a", larger + smaller)).view(0)["dye"][-1].split()
        assert [mark[1] for mark in marks[:2]] == [larger, MIXED[pair]]


def test_each_smaller_part_mixes_with_the_largest_only():
    assert colors(position(". a/a a a", "RYB")) == [{"Y": 2, "O": 1, "G": 1}]


@pytest.mark.parametrize(
    ("spots", "color"), [("RYB", "N"), ("RYY", "Y"), ("GRR", "N"), ("YRR", "R"), ("RYO", "O")]
)
def test_whole_group_mixing_starts_from_the_largest_part_and_brown_stays_brown(spots, color):
    assert colors(position(". a/a a a", spots), mixing="whole_group") == [{color: 4}]


@pytest.mark.parametrize(
    ("rows", "spot", "points"),
    [("a", "R", 3), ("a", "G", 4), ("* a", "R", 10), ("* a", "G", 11), (". a/a ab", "G", 14)],
)
def test_a_piece_earns_its_highest_value_only(rows, spot, points):
    assert next_drop(position(rows, spot))["score"] == points


def test_patched_values_change_which_is_highest():
    text = position("a ab *", "G", G=1)
    assert next_drop(text)["score"] == 7 - 8
    assert next_drop(text, hybrid_points=20)["score"] == 20 - 8
    assert next_drop(text, secondary_points=30, waste_cost=1)["score"] == 30 - 2
    assert next_drop(text, piece_points=40, rainbow_points=0)["score"] == 40 - 8


def test_brown_and_extra_pieces_cost_four_and_fill_nothing():
    drop = next_drop(position("a/a a", "RG", R=1))
    assert (drop["browns"], drop["extras"], drop["score"], drop["orders"]["G"]) == (1, 1, 3 - 8, 99)


def test_the_larger_group_takes_the_last_places_in_an_order():
    drop = next_drop(position(". b/a b", "RR", R=2))
    assert [(group["pattern"], group["points"]) for group in drop["groups"]] == [("b", 6), ("a", 0)]


@pytest.mark.parametrize("size", SIZES)
def test_each_size_multiplier_and_call(size):
    factor, call = SIZES[size]
    drop = next_drop(heap(size))
    assert (drop["score"], drop["groups"][0]["call"]) == (math.ceil(3 * size * factor), call)
    assert next_drop(heap(size), size_bonus="no")["score"] == 3 * size


@pytest.mark.parametrize("count", GROUPS)
def test_each_groups_multiplier_and_call(count):
    factor, call = GROUPS[count]
    drop = next_drop(towers(count))
    assert (drop["score"], drop["call"]) == (18 * count * factor, call)
    assert next_drop(towers(count), groups_bonus="no")["score"] == 18 * count


def test_groups_of_five_do_not_count_toward_the_multiplier():
    assert next_drop(towers(6, height=5))["score"] == 90


def test_calls_are_told_and_counted():
    for text, words, counter in (
        (heap(16), "Bingo!", "size_calls_3"),
        (towers(7), "Rainbow!", "groups_calls_3"),
    ):
        match = start(text)
        do(match, 0, "Drop")
        assert log(match)[0].text.startswith(words)
        assert match.counters()[counter] == 1


def test_the_product_is_rounded_up_once():
    rows = "/".join(["a a"] + ["a a b c b c"] * 6)
    # 13 of the 14 score: (39 × 2.5 + 4 × 24) × 2 is whole, though 39 × 2.5 is not.
    assert next_drop(position(rows, "R-OOOO", R=13))["score"] == 387 - 4
    assert next_drop(heap(14, R=13))["score"] == 98 - 4


def test_costs_are_never_multiplied():
    assert next_drop(heap(20, R=1).replace("moves: 0", "moves: 9"))["score"] == 3 * 7 - 19 * 4 - 2


@pytest.mark.parametrize(("moves", "cost"), [(0, 0), (5, 0), (6, 0), (7, 1), (8, 1), (9, 2), (105, 50)])
def test_every_two_full_moves_beyond_five_cost_one(moves, cost):
    assert next_drop(position("a", "R", moves))["score"] == 3 - cost
    assert next_drop(position("a", "R", moves), free_moves=0, moves_per_point=3)["score"] == 3 - moves // 3


def by_the_book(rows, spots, orders, whole):
    """The rules again, with sets and fractions and no care for speed."""
    cells = {(x, y): piece for y, row in enumerate(rows[::-1]) for x, piece in enumerate(row)}

    def steps_from(cell, pattern):
        steps, queue = {cell: 0}, [cell]
        for x, y in queue:
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if near not in steps and (cells.get(near) == "*" or pattern in cells.get(near, "")):
                    steps[near] = steps[x, y] + 1
                    queue.append(near)
        return steps

    def mix(one, other):
        return MIXED.get(one + other) or MIXED.get(other + one, "N")

    groups = {}
    for pattern in "abcdefgh":
        for x, spot in enumerate(spots):
            if spot != "-" and (cells[x, 0] == "*" or pattern in cells[x, 0]):
                steps = steps_from((x, 0), pattern)
                if any(cells[cell] != "*" for cell in steps):
                    groups.setdefault((pattern, frozenset(steps)), {})[x] = steps
    total, cost, seen = Fraction(0), 0, set()
    for pattern, group in sorted(groups, key=lambda key: (-len(key[1]), min(groups[key]), key[0])):
        reach = groups[pattern, group]
        part = {cell: min((steps[cell], x) for x, steps in reach.items())[1] for cell in group}
        largest = max(reach, key=list(part.values()).count)
        color = spots[largest]
        for x in reach:
            color = mix(color, spots[x]) if x != largest else color
        for cell in sorted(group - seen, key=lambda cell: (cells[cell] != "*", -len(cells[cell]))):
            dye = color if whole else mix(spots[largest], spots[part[cell]])
            if not orders.get(dye):
                cost += 4
                continue
            orders[dye] -= 1
            points = 7 if cells[cell] == "*" else 6 if len(cells[cell]) == 2 else 4 if dye in "OGV" else 3
            total += points * Fraction(len(group) - 13 if len(group) > 20 else SIZES[max(12, len(group))][0])
        seen |= {cell for cell in group if cells[cell] == "*"}
    big = sum(len(group) >= 6 for _, group in groups)
    return math.ceil(total * Fraction(GROUPS[min(16, max(3, big))][0])) - cost if groups else None


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.randoms(use_true_random=True), st.booleans())
def test_random_boards_score_as_a_second_reading_of_the_rules_does(dice, whole):
    width, height = dice.randint(6, 16), dice.randint(6, 12)
    kinds = ["a", "b", "c", "h", "ab", "bc", "*", "."]
    weights = [dice.random() ** 2 for _ in kinds]
    rows = [dice.choices(kinds, weights, k=width) for _ in range(height)]
    spots = "".join(dice.choices("RYBOGV--", k=width))
    orders = {color: dice.randint(color == "R", 40) for color in "RYBOGV"}
    text = position("/".join(map(" ".join, rows)), spots, **orders)
    match = start(text, mixing="whole_group" if whole else "smaller_part")
    score = by_the_book(rows, spots, orders, whole)
    assert (match.actions(0)[-1].label == "Drop") == (score is not None)
    if score is not None:
        do(match, 0, "Drop")
        assert (match.score(), match.view(0)["orders"]) == (score, orders)
        counts = match.counters()
        gains, losses = (
            sum(n for name, n in counts.items() if name.endswith(end)) for end in ("_points", "_cost")
        )
        assert gains - losses == score
