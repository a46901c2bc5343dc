"""The events of Shad, what is counted from them, and the metrics made of those counts."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Annotated, Any

from playtest_engine.game import Measure
from playtest_engine.games.shad.scoring import (
    FIRST_GROUPS_CALL,
    FIRST_SIZE_CALL,
    GROUPS_CALLS,
    MASTERPIECE,
    PERFECT,
    SIZE_CALLS,
)
from playtest_engine.kit.records import Record


class Happening(IntEnum):
    ROTATE = auto()  # action
    CUT = auto()  # action
    PIN = auto()  # action, the hybrid
    SIZE_CALL = auto()  # the group's size
    GROUPS_CALL = auto()  # groups of six or more
    PIECES = auto()  # points from plain primary pieces, plain secondary ones, hybrids and rainbows
    BONUSES = auto()  # points added by the size multipliers and by the groups multiplier
    WASTE = auto()  # brown pieces, extra pieces, the cost of each
    MIXED = auto()  # groups that touch spots of two or more colors
    DROP = auto()  # score, pieces that went toward orders, pieces wasted, the cost of the moves
    FILLED = auto()  # color


class Counts(Record):
    rotations: int
    cuts: int
    pins: int
    drops: int
    pieces: int
    mixed_groups: int
    browns: int
    extras: int
    size_calls: Annotated[list[int], len(SIZE_CALLS)]
    groups_calls: Annotated[list[int], len(GROUPS_CALLS)]
    primary_points: int
    secondary_points: int
    hybrid_points: int
    rainbow_points: int
    size_points: int
    groups_points: int
    brown_cost: int
    extra_cost: int
    move_cost: int


def tally(counts: Counts, kind: int, seat: int, a: int, b: int, c: int, d: int) -> None:
    if kind == Happening.ROTATE:
        counts.rotations += 1
    elif kind == Happening.CUT:
        counts.cuts += 1
    elif kind == Happening.PIN:
        counts.pins += 1
    elif kind == Happening.SIZE_CALL:
        counts.size_calls[min(a, PERFECT) - FIRST_SIZE_CALL] += 1
    elif kind == Happening.GROUPS_CALL:
        counts.groups_calls[min(a, MASTERPIECE) - FIRST_GROUPS_CALL] += 1
    elif kind == Happening.PIECES:
        counts.primary_points += a
        counts.secondary_points += b
        counts.hybrid_points += c
        counts.rainbow_points += d
    elif kind == Happening.BONUSES:
        counts.size_points += a
        counts.groups_points += b
    elif kind == Happening.WASTE:
        counts.browns += a
        counts.extras += b
        counts.brown_cost += a * c
        counts.extra_cost += b * c
    elif kind == Happening.MIXED:
        counts.mixed_groups += a
    elif kind == Happening.DROP:
        counts.drops += 1
        counts.pieces += b + c
        counts.move_cost += d


def _size_call(place: int) -> Measure:
    size = FIRST_SIZE_CALL + place
    return Measure(
        f"size_call_{size}",
        SIZE_CALLS[place],
        f"Groups of {size}{' or more' * (size == PERFECT)} pieces dropped per game.",
        f"size_calls_{place}",
        rule=True,
        group="Calls for a big group",
        applies=lambda r: r.size_bonus,
    )


def _groups_call(place: int) -> Measure:
    groups = FIRST_GROUPS_CALL + place
    return Measure(
        f"groups_call_{groups}",
        GROUPS_CALLS[place],
        f"Drops per game with {groups}{' or more' * (groups == MASTERPIECE)} groups of at least six pieces.",
        f"groups_calls_{place}",
        rule=True,
        group="Calls for many groups",
        applies=lambda r: r.groups_bonus,
    )


def _source(count: str, label: str, source: str) -> Measure:
    return Measure(count, label, f"Points per game {source}.", count, group="Where the points came from")


def _loss(count: str, label: str, cause: str) -> Measure:
    return Measure(count, label, f"Points lost per game to {cause}.", count, group="Where points were lost")


def _rule(count: str, label: str, definition: str, applies: Callable[[Any], bool] | None = None) -> Measure:
    return Measure(count, label, definition, count, rule=True, applies=applies)


MEASURES = [
    _source("primary_points", "Points from primary colors", "from plain red, yellow and blue pieces"),
    _source("secondary_points", "Points from secondary colors", "from plain orange, green and purple pieces"),
    _source("hybrid_points", "Points from hybrids", "from hybrids, before any multiplier"),
    _source("rainbow_points", "Points from rainbows", "from rainbows, before any multiplier"),
    _source("size_points", "Points from big groups", "added by the multiplier for a group's size"),
    _source("groups_points", "Points from many groups", "added by the multiplier for the number of groups"),
    _loss("brown_cost", "Points lost to brown", "brown pieces"),
    _loss("extra_cost", "Points lost to extras", "pieces beyond a filled order"),
    _loss("move_cost", "Points lost to moves", "moves beyond the free ones"),
    *map(_size_call, range(len(SIZE_CALLS))),
    *map(_groups_call, range(len(GROUPS_CALLS))),
    Measure("drops", "Drops", "Drops per game.", "drops"),
    Measure("rotations", "Rotations", "Quarter turns per game.", "rotations"),
    _rule("cuts", "Cuts", "Uses of scissors per game.", lambda r: r.scissors_percent > 0),
    _rule("pins", "Pins", "Hybrids made per game.", lambda r: r.pin_percent > 0),
    _rule("mixed_groups", "Mixed groups", "Groups dropped per game that touched spots of different colors."),
    _rule("browns", "Brown pieces", "Brown pieces dropped per game."),
    _rule("extras", "Extra pieces", "Pieces dropped per game in a color whose order was already filled."),
]
