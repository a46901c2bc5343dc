"""Simulated games as a matrix: a row for each game, these columns, then the game's own counters."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.float32]
"""Single precision keeps a million games small, and is exact for counts. Sum in float64."""


class Column(IntEnum):
    LENGTH = 0
    FINISHED = 1
    WINNERS = 2
    """Bit s is set if seat s won, and ONE_SIDE if several winners are a team rather than tied."""
    SCORE = 3
    """NaN in a game that keeps none."""
    MOVES = 4
    CHOICES = 5
    """Legal actions at the start of each move, summed."""
    FORCED = 6
    """Moves with nothing to choose."""
    LEAD_CHANGES = 7
    """Times the sole leader became another seat, looking once per unit of length."""
    HALF_TIME_LEADER = 8
    """The seat that led alone when half the length had been played, or -1."""
    WAITED = 9
    WAITS = 10
    """The moves that went by between a seat's decisions, and how many such waits there were.

    Moves made at once take the time of one, and a forced move is no decision. The wait before a seat's first
    decision, or after its last, counts only if it is as long as a move for every seat.
    """


FIRST_COUNTER = len(Column)
ONE_SIDE = 1 << 16


def blank_rows(games: int, counters: int) -> Rows:
    return np.zeros((games, FIRST_COUNTER + counters), np.float32)


def lineup_place(seat: int, seats: int, index: int, rotate: bool) -> int:
    """Which bot of the lineup sits in `seat` in game `index`."""
    return (seat + index) % seats if rotate else seat
