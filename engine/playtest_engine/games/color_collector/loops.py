"""A handful of loops as one number, with four bits for each color. Handfuls add and subtract."""

from playtest_engine.kit.dice import Dice, roll

COLORS = 9
NO_COLOR = -1


def one(color: int) -> int:
    return 1 << (4 * color)


def count(loops: int, color: int) -> int:
    return (loops >> (4 * color)) & 15


def size(loops: int) -> int:
    total = 0
    for color in range(COLORS):
        total += count(loops, color)
    return total


def shared(first: int, second: int) -> int:
    """The loops that both handfuls have."""
    both = 0
    for color in range(COLORS):
        both += one(color) * min(count(first, color), count(second, color))
    return both


def without(loops: int, taken: int) -> int:
    return loops - shared(loops, taken)


def first_color(loops: int) -> int:
    for color in range(COLORS):
        if count(loops, color) > 0:
            return color
    return NO_COLOR


def random_loop(loops: int, dice: Dice) -> int:
    """The color of one loop, each loop being equally likely."""
    place = roll(dice, size(loops))
    color = 0
    while place >= count(loops, color):
        place -= count(loops, color)
        color += 1
    return color


def of_each(colors: int, loops: int) -> int:
    total = 0
    for color in range(colors):
        total += loops * one(color)
    return total
