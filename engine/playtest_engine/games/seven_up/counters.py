"""The events of 7 UP 7 DOWN, what is counted from them, and the metrics made of those counts."""

from enum import IntEnum, auto
from typing import Annotated

from playtest_engine.game import Measure
from playtest_engine.games.seven_up.options import Stuck
from playtest_engine.kit.records import Record
from playtest_engine.wording import counted

LARGE_HAND = 6


class Happening(IntEnum):
    ROLL = auto()  # die, round
    READY = auto()  # die, cards held
    STUCK = auto()  # die, cards held
    PICK = auto()  # card, face down
    PLAY = auto()  # card, face up
    REVEAL = auto()  # card
    HIGHEST = auto()  # card, extra discards allowed
    DROP = auto()  # card
    DECLINE = auto()
    LOWEST = auto()  # card, whether it was their last, cards to draw
    PENALTY = auto()  # card drawn
    STUCK_DRAW = auto()  # card drawn
    RESHUFFLE = auto()  # cards in the new deck
    NO_DRAW = auto()
    OUT = auto()


class Counts(Record):
    hands: Annotated[list[int], 2]
    """Hands that faced an even die, and an odd one."""
    stuck: Annotated[list[int], 2]
    hands_of: Annotated[list[int], LARGE_HAND + 1]
    stuck_with: Annotated[list[int], LARGE_HAND + 1]
    extra_discards: int
    penalty_draws: int
    stuck_draws: int
    wins_denied: int
    reshuffles: int


def tally(counts: Counts, kind: int, seat: int, a: int, b: int, c: int, d: int) -> None:
    if kind == Happening.READY or kind == Happening.STUCK:
        counts.hands[a & 1] += 1
        counts.hands_of[min(b, LARGE_HAND)] += 1
        if kind == Happening.STUCK:
            counts.stuck[a & 1] += 1
            counts.stuck_with[min(b, LARGE_HAND)] += 1
    elif kind == Happening.DROP:
        counts.extra_discards += 1
    elif kind == Happening.PENALTY:
        counts.penalty_draws += 1
    elif kind == Happening.STUCK_DRAW:
        counts.stuck_draws += 1
    elif kind == Happening.LOWEST and b and c:
        counts.wins_denied += 1
    elif kind == Happening.RESHUFFLE:
        counts.reshuffles += 1


def _stuck_with(size: int) -> Measure:
    held = f"{size} or more cards" if size == LARGE_HAND else counted(size, "card")
    return Measure(
        f"stuck_with_{size}",
        f"Stuck with {held}",
        f"How often a player holding {held} has none that fits the die.",
        f"stuck_with_{size}",
        per=f"hands_of_{size}",
        group="Stuck players by hand size",
    )


MEASURES = [
    *(
        Measure(
            f"stuck_{parity}",
            f"Stuck on an {parity} roll",
            f"How often a player has no {parity} card when the die is {parity}.",
            f"stuck_{n}",
            per=f"hands_{n}",
            group="Stuck players, by odd or even roll",
        )
        for n, parity in ((1, "odd"), (0, "even"))
    ),
    *map(_stuck_with, range(1, LARGE_HAND + 1)),
    Measure(
        "extra_discards",
        "Extra discards",
        "Cards discarded per game for playing the highest card.",
        "extra_discards",
        rule=True,
        applies=lambda r: r.winner_drops > 0,
    ),
    Measure(
        "penalty_draws",
        "Cards drawn for the lowest card",
        "Cards drawn per game for playing the lowest card.",
        "penalty_draws",
        rule=True,
        applies=lambda r: r.loser_draws > 0,
    ),
    Measure(
        "stuck_draws",
        "Cards drawn when stuck",
        "Cards drawn per game by players with no card that fits the die.",
        "stuck_draws",
        rule=True,
        applies=lambda r: r.stuck == Stuck.DRAW,
    ),
    Measure(
        "wins_denied",
        "Last cards that came lowest",
        "Times per game that a player's last card was the lowest, so that they drew instead of winning.",
        "wins_denied",
        applies=lambda r: r.loser_draws > 0,
    ),
    Measure(
        "reshuffles",
        "Reshuffles",
        "Times per game that the discards became a new deck.",
        "reshuffles",
        rule=True,
    ),
]
