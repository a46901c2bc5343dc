"""What every game's state has, who is due, who has won, and the events that rules emit."""

from typing import Annotated, NamedTuple

from playtest_engine.game import EVERYTHING
from playtest_engine.kit.dice import Dice, roll
from playtest_engine.kit.records import Record

MAX_SEATS = 7
MAX_ACTIONS = 512
NOBODY = -1
EVERYONE = -1
"""The set of seats that also takes in spectators. A set of seats has bit s for seat s."""


class Emitted(NamedTuple):
    kind: int
    seat: int
    numbers: tuple[int, ...]
    """Empty for those who learn only that it happened."""
    audience: int


class GameState(Record):
    """Base of a game's `State`, which adds `counts`. The game is over when no seat is due."""

    dice: Dice
    due: int
    winners: int
    """Empty at the end if the game is unfinished."""
    length: int
    score: int
    composing: bool
    """True while a move of several actions is only partly made."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[Emitted] = []


class BaseKnowledge(Record):
    """Base of a game's `Knowledge`: all that one seat, PUBLIC or EVERYTHING knows."""

    seat: int
    due: int
    length: int
    score: int


class BotState(Record):
    """A bot's own dice, parameters and memory. A game's subclass has a field for each bot parameter."""

    dice: Dice
    bot: int
    budget: int


class Actions(Record):
    size: int
    ids: Annotated[list[int], MAX_ACTIONS]


def allow(legal: Actions, action: int) -> None:
    legal.ids[legal.size] = action
    legal.size += 1


def allowed(legal: Actions) -> list[int]:
    return legal.ids[: legal.size]


def any_of(legal: Actions, dice: Dice) -> int:
    return legal.ids[roll(dice, legal.size) if legal.size > 1 else 0]


def only(seat: int) -> int:
    return 1 << seat


def among(seats: int, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


def members(seats: int) -> list[int]:
    """A set of seats as a list, for stories and views."""
    return [seat for seat in range(MAX_SEATS) if among(seats, seat)]


def sees(viewer: int, seat: int) -> bool:
    """Whether `viewer` may see the secrets of `seat`."""
    return viewer == seat or viewer == EVERYTHING


def emit(s: GameState, kind: int, seat: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
    """Tell everyone."""
    emit_private(s, EVERYONE, kind, seat, a, b, c, d)


def emit_private(
    s: GameState, audience: int, kind: int, seat: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0
) -> None:
    """Tell the seats in `audience`. The others learn the kind and the seat, unless the story says None."""
    s.events.append(Emitted(kind, seat, (a, b, c, d), audience))
