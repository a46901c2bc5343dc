"""The state and actions of Color Collector. Every handful of loops is a number, as in loops.py."""

from enum import IntEnum
from typing import Annotated

from playtest_engine.games.color_collector.counters import Counts
from playtest_engine.games.color_collector.loops import COLORS
from playtest_engine.kit.records import Record
from playtest_engine.kit.state import GameState

SEATS = 6

# GIVE and ASK add a color, and PARTNER adds a seat. An offer is its GIVEs, then as many ASKs.
GIVE, ASK, PARTNER = 0, 10, 20
ACCEPT, DECLINE, TAKE, OBJECT = 30, 31, 32, 33


class Phase(IntEnum):
    SCRAMBLE = 0  # ASK
    PARTNER = 1
    OFFER = 2
    ANSWER = 3
    HANDOVER = 4  # as many GIVEs as were agreed
    INSPECT = 5
    NAME = 6  # ASK
    SWAP = 7  # GIVE


class Open(Record):
    """What the whole table sees and hears."""

    phase: int
    box: int
    picks_made: int
    first: int
    active: int
    partner: int
    offerer: int
    declined: int
    owed: Annotated[list[int], SEATS]
    """What each of the two would hand over under the current offer."""
    asked: Annotated[list[Annotated[list[int], COLORS]], SEATS]
    """How many of each seat's offers have asked for each color."""
    last_met: Annotated[list[Annotated[list[int], SEATS]], SEATS]
    """The turn in which two seats were last partners."""


class Private(Record):
    """What only one seat knows."""

    hand: int
    goal: int
    giving: int
    asking: int
    objects: bool
    believed: Annotated[list[int], SEATS]
    """Loops that it saw or heard go to each seat, and has not seen or heard leave."""


class State(GameState):
    counts: Counts
    open: Open
    seats: Annotated[list[Private], SEATS]


def other_side(table: Open, seat: int) -> int:
    return table.partner if seat == table.active else table.active
