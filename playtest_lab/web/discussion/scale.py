"""Where things go on a number line. Places and widths are shares of the line, from 0 to 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

STEPS = 9
"""At most about this many between the ticks of a line."""
NEAR = 0.015
"""Labels whose places are no further apart share a pile."""
WIDEST_PILE = 0.3


@dataclass(frozen=True)
class Scale:
    ticks: list[float]
    """Round numbers, evenly spaced. The first and the last are the line's ends."""

    def holds(self, value: float) -> bool:
        return self.ticks[0] <= value <= self.ticks[-1]

    def place(self, value: float) -> float:
        return min(max((value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 0), 1)


def scale_for(values: Sequence[float], bounds: Sequence[float]) -> Scale:
    """It holds a target's ends, and every value but a wild one, which would squeeze the others together."""
    ordered = sorted(values)
    spare = len(ordered) // 10
    usual = [ordered[spare], ordered[-1 - spare], *bounds]
    reach = max(usual) - min(usual)
    shown = [*usual, *(each for each in values if min(usual) - reach <= each <= max(usual) + reach)]
    low, high = min(shown), max(shown)
    rough = (high - low) / STEPS or abs(high) / STEPS or 0.01
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first, last = math.ceil(low / step - 1.25), math.floor(high / step + 1.25)
    return Scale([round(n * step, 10) for n in range(max(first, 0) if low >= 0 else first, last + 1)])


@dataclass(frozen=True)
class Label:
    html: str
    place: float
    width: float
    stretch: tuple[float, float]
    """The part of the line that it belongs to: below the target, in it, or above it."""


@dataclass(frozen=True)
class Pile:
    labels: list[Label]
    place: float
    start: float
    width: float
    row: int
    """0 is nearest to the line."""


def piles(labels: Sequence[Label]) -> list[Pile]:
    """None covers another, and each stays on its own side of a target's end where it has the room."""
    together: list[list[Label]] = []
    for label in sorted(labels, key=lambda each: each.place):
        first = together[-1][0] if together else None
        if first and first.stretch == label.stretch and label.place - first.place <= NEAR:
            together[-1].append(label)
        else:
            together.append([label])
    found: list[Pile] = []
    for near in together:
        place = sum(each.place for each in near) / len(near)
        width = min(sum(each.width for each in near), WIDEST_PILE)
        left, right = near[0].stretch if near[0].stretch[1] - near[0].stretch[0] >= width else (0, 1)
        start = min(max(place - width / 2, left), right - width)
        taken = {each.row for each in found if each.start < start + width and start < each.start + each.width}
        found.append(Pile(near, place, start, width, min(set(range(len(taken) + 1)) - taken)))
    return found
