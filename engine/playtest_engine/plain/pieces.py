"""Things that the generic board draws as themselves."""

from dataclasses import dataclass
from typing import Any, Self

from playtest_engine.kit.cards import RANKS, SUITS


@dataclass(frozen=True, order=True)
class Card:
    """A playing card. `rank` runs from 1 (Ace) to 13 (King), and `suit` is one of ♦ ♣ ♥ ♠."""

    rank: int
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in range(1, 14) or self.suit not in SUITS:
            raise ValueError(f"a Card has a rank from 1 to 13 and one of the suits {' '.join(SUITS)}")

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Die(int):
    """The number that a six-sided die shows."""

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class PerSeat(list[Any]):
    """A list with an item for each seat, which the board shows beside that player."""


class Track(PerSeat):
    """Each seat's space, or list of spaces, which the board shows as pawns on spaces 0 to `last`."""

    last: int
