"""What a patch may change, and the rulebook sentence for each."""

from enum import IntEnum
from typing import Any

from playtest_engine.games.shad.pieces import (
    MAX_HEIGHT,
    MAX_LENGTH,
    MAX_ORDER,
    MAX_PATTERNS,
    MAX_WIDTH,
    MIN_SIDE,
)
from playtest_engine.options import Options, option
from playtest_engine.wording import counted


class Mixing(IntEnum):
    SMALLER_PART = 0
    WHOLE_GROUP = 1


LEVELS = {
    f"level-{level}": {"patterns": patterns, "secondary_order": order, "secondary_spots": spots}
    for level, (patterns, order, spots) in enumerate(
        [(4, 8, 3), (5, 8, 3), (5, 9, 2), (5, 10, 1), (6, 10, 0)], start=1
    )
}


def _points(default: int, piece: str, name: str) -> int:
    return option(
        default,
        0,
        50,
        help=f"Points for {piece} that goes toward an order.",
        says=lambda r: f"{piece.capitalize()} earns {counted(getattr(r, name), 'point')}.",
    )


def _percent(default: int, piece: str, name: str) -> int:
    return option(
        default,
        0,
        20,
        help=f"The chance, in percent, that a new piece is {piece}.",
        alone=lambda r: f"A new piece is {piece} {getattr(r, name)}% of the time.",
        called=f"{{}}% chance of {piece}",
    )


def _move_cost(r: Any) -> str:
    return "each move" if r.moves_per_point == 1 else f"every {r.moves_per_point} full moves"


class Rules(Options):
    width = option(
        8,
        MIN_SIDE,
        MAX_WIDTH,
        help="Columns on the board.",
        alone="The board has {width} columns.",
        called="{} columns",
    )
    height = option(
        8,
        MIN_SIDE,
        MAX_HEIGHT,
        help="Rows on the board.",
        alone="The board has {height} rows.",
        called="{} rows",
    )
    patterns = option(
        4,
        2,
        MAX_PATTERNS,
        help="How many patterns of cloth there are.",
        alone="The cloth comes in {patterns} patterns.",
        called="{} patterns",
    )
    primary_order = option(
        24,
        1,
        MAX_ORDER,
        help="Pieces ordered in each of red, yellow and blue.",
        alone="The orders are {primary_order} each of red, yellow and blue.",
        called="Primary orders of {}",
    )
    secondary_order = option(
        8,
        0,
        MAX_ORDER,
        help="Pieces ordered in each of orange, green and purple.",
        alone="The orders are {secondary_order} each of orange, green and purple.",
        called="Secondary orders of {}",
    )
    secondary_spots = option(
        3,
        0,
        3,
        help="How many of orange, green and purple have a spot. The others must be mixed.",
        says={
            3: "Orange, green and purple each have one too.",
            2: "Two of orange, green and purple, picked at random, have one too; the third must be mixed.",
            1: "One of orange, green and purple, picked at random, has one too; the others must be mixed.",
            0: "Orange, green and purple have none, and must be mixed.",
        },
        alone="Of orange, green and purple, {secondary_spots} can be dyed without mixing.",
        called="Secondary spots: {}",
    )
    repeat_spots = option(
        False,
        help="Whether every column gets a spot, repeating the colors.",
        says={True: "Every other column gets a spot as well, in one of those colors at random.", False: ""},
        alone={True: "Every column has a spot.", False: "No color has more than one spot."},
        called={True: "Spots everywhere", False: "One spot a color"},
    )
    mixing = option(
        Mixing.SMALLER_PART,
        help="What changes color when a group touches several spots: its smaller parts, or all of it.",
        says={
            Mixing.SMALLER_PART: "The largest part (on a tie, the leftmost) keeps its spot's color. "
            "Each other part takes the mix of its own color and that one.",
            Mixing.WHOLE_GROUP: "The whole group takes one color: start from the largest part's "
            "(on a tie, the leftmost), and mix in the others from left to right.",
        },
        alone={
            Mixing.SMALLER_PART: "In a group over several spots, only the smaller parts change color.",
            Mixing.WHOLE_GROUP: "A group over several spots all takes one mixed color.",
        },
        called={Mixing.SMALLER_PART: "Smaller parts mix", Mixing.WHOLE_GROUP: "Whole groups mix"},
    )
    free_moves = option(
        5,
        0,
        99,
        help="Moves before each drop that cost nothing.",
        says=lambda r: f", not counting the first {counted(r.free_moves, 'move')}" * (r.free_moves > 0),
        alone=lambda r: f"You get {counted(r.free_moves, 'free move')} before each drop.",
        called="Free moves: {}",
    )
    moves_per_point = option(
        2,
        1,
        20,
        help="How many further moves cost one point.",
        says=_move_cost,
        alone=lambda r: f"After the free moves, you lose 1 point for {_move_cost(r)}.",
        called="Moves per point: {}",
    )
    piece_points = _points(3, "any piece", "piece_points")
    secondary_points = _points(4, "an orange, green or purple piece", "secondary_points")
    hybrid_points = _points(6, "a hybrid", "hybrid_points")
    rainbow_points = _points(7, "a rainbow", "rainbow_points")
    waste_cost = option(
        4,
        0,
        50,
        help="Points lost for each brown or extra piece.",
        says=lambda r: counted(r.waste_cost, "point"),
        alone=lambda r: f"A brown or extra piece costs {counted(r.waste_cost, 'point')}.",
        called="Waste costs {}",
    )
    blank_percent = _percent(3, "a blank", "blank_percent")
    scissors_percent = _percent(2, "scissors", "scissors_percent")
    pin_percent = _percent(2, "a pin", "pin_percent")
    rainbow_percent = _percent(1, "a rainbow", "rainbow_percent")
    size_bonus = option(
        True,
        help="Whether a group of 13 or more multiplies its earnings.",
        says={
            True: "A big group multiplies its earnings: 13 pieces ×2, 14 ×2.5, 15 ×3, 16 ×3.5 (Bingo), "
            "17 ×4 (Donkey), 18 ×5 (Vegas), 19 ×6 (Chair me!), 20 ×7 (Perfect Furnishing!), "
            "and one more for each further piece.",
            False: "A group's size does not multiply its earnings.",
        },
        alone={
            True: "A group of 13 or more multiplies its points.",
            False: "A big group does not multiply its points.",
        },
        called={True: "Size bonus", False: "No size bonus"},
    )
    groups_bonus = option(
        True,
        help="Whether four or more groups of six multiply the drop's earnings.",
        says={
            True: "Add the groups' earnings, and multiply by the number of dyed groups of six or more "
            "pieces: 4 or 5 groups ×2, 6 ×2.5, 7 ×3, 8 ×3.5, 9 ×4, 10 ×5, 11 ×6, 12 ×7.5, 13 ×8.5, "
            "14 ×10, 15 or more ×12.5.",
            False: "Add the groups' earnings.",
        },
        alone={
            True: "Four or more groups of six multiply the points of a drop.",
            False: "Many groups do not multiply the points of a drop.",
        },
        called={True: "Groups bonus", False: "No groups bonus"},
    )
    max_actions = option(
        2000,
        1,
        MAX_LENGTH,
        help="The game is stopped, unfinished, after this many moves and drops.",
        says=lambda r: (
            f"If an order is still open after {counted(r.max_actions, 'action')} (moves and drops), "
            "the game ends unfinished."
        ),
        alone=lambda r: f"The game is stopped after {counted(r.max_actions, 'action')}.",
        called="Stop at action {}",
    )
