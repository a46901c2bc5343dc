"""The class that a student's game extends."""

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from playtest_engine.kit import dice
from playtest_engine.kit.cards import SUITS
from playtest_engine.options import Options, option
from playtest_engine.plain.pieces import Card, Die, PerSeat

T = TypeVar("T")


@dataclass
class Flow:
    """The engine's part of a game's state."""

    dice: dice.Dice
    length: int = 0
    waiting: list[int] = field(default_factory=list)
    chosen: dict[int, tuple[str, Any]] = field(default_factory=dict)
    """Moves held face down until every waiting seat has chosen."""
    asked: list[int] = field(default_factory=list)
    asks_this_turn: int = 0
    next_seat: int | None = None
    turn_ended: bool = True
    over: bool = False
    winners: list[int] | None = None
    said: list[tuple[str, int | None]] = field(default_factory=list)
    counts: dict[str, float] = field(default_factory=dict)


class Prototype(Options):
    """A game. Its docstring is its rulebook, and the first line of that is its goal.

    Keep the state in attributes of `self`. Nobody sees one unless it is named in `public`, `private` or
    `counted`. Seats count from 0.
    """

    title: ClassVar[str] = ""
    credit: ClassVar[str] = ""
    public: ClassVar[Sequence[str]] = ()
    """Attributes that everyone sees."""
    private: ClassVar[Sequence[str]] = ()
    """Lists with an item for each seat, of which each seat sees its own."""
    counted: ClassVar[Sequence[str]] = ()
    """Lists, private or hidden, whose sizes everyone sees."""
    together: ClassVar[bool] = False
    """True if everyone chooses at once in each round. `play` is called once all have chosen."""
    show_moves: ClassVar[bool] = False
    """True if the log tells everyone which action a player took."""
    measures: ClassVar[Mapping[str, str]] = {}
    """What `count` counts, each name with a sentence that defines it."""

    players: int = 2
    max_turns = option(200, 1, 10_000, help="The game is stopped, unfinished, after this many turns.")

    turn: int = 0
    """The seat whose turn it is."""
    _flow: Flow

    # What a game defines. The first three are required.

    def setup(self) -> None:
        """Lay out the game."""
        raise NotImplementedError

    def actions(self, seat: int) -> Iterable[Any] | Mapping[str, Any]:
        """What `seat` may do: a list of readable values, or a dict from labels to values.

        A seat with no action is skipped.
        """
        raise NotImplementedError

    def play(self, seat: int, action: Any) -> None:
        """Carry out one of those actions."""
        raise NotImplementedError

    def start_turn(self) -> None:
        """Runs before anyone chooses, in each turn or round."""

    def end_turn(self) -> None:
        """Runs after everyone has moved, in each turn or round."""

    def standing(self, seat: int) -> float | None:
        """How well `seat` is doing, higher being better. Gives lead metrics, and a quicker search bot."""
        return None

    def score(self) -> float | None:
        """The result of a game that keeps one score."""
        return None

    def components(self) -> object:
        """Something that no move should change, such as the sorted cards. `check-game` watches it."""
        return None

    def redeal(self, seat: int) -> None:
        """Replace what `seat` cannot see with a guess. Define it to help the search bot guess better."""

    # What a game calls.

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def length(self) -> int:
        """The number of this turn or round, from 1."""
        return self._flow.length

    def per_seat(self, value: Any) -> list[Any]:
        """A list with a copy of `value` for each seat."""
        return PerSeat(deepcopy(value) for _ in self.seats)

    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        number = 1 + dice.roll(self._flow.dice, sides)
        return Die(number) if sides == 6 else number

    def choice(self, items: Sequence[T]) -> T:
        return items[dice.roll(self._flow.dice, len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for place in range(1, len(items)):
            other = dice.roll(self._flow.dice, place + 1)
            items[place], items[other] = items[other], items[place]

    def new_deck(self) -> list[Card]:
        """52 shuffled cards. Draw one with `.pop()`."""
        deck = [Card(rank, suit) for rank in range(1, 14) for suit in SUITS]
        self.shuffle(deck)
        return deck

    def deal(self, deck: list[T], each: int) -> list[list[T]]:
        """Take a hand for each seat from `deck`."""
        if each * self.players > len(deck):
            raise ValueError(f"{self.players} hands of {each} need more than the {len(deck)} in the deck")
        return PerSeat([deck.pop() for _ in range(each)] for _ in self.seats)

    def ask(self, seat: int) -> None:
        """Give `seat` one more decision in this turn."""
        self._flow.asked.append(self._checked(seat))

    def next_turn_for(self, seat: int) -> None:
        """Give the next turn to `seat`, in place of the next player clockwise."""
        self._flow.next_seat = self._checked(seat)

    def win(self, *seats: int) -> None:
        """End the game. Several seats share the win; with none, nobody wins."""
        self._flow.winners = sorted({*(self._flow.winners or ()), *map(self._checked, seats)})
        self._flow.over = True

    def highest_wins(self, scores: Sequence[float]) -> None:
        """End the game in favour of the seats with the highest score."""
        self.win(*(seat for seat in self.seats if scores[seat] == max(scores)))

    def name(self, seat: int) -> str:
        """Stands for a player's name in `say` and in labels."""
        return f"{{seat:{self._checked(seat)}}}"

    def say(self, text: str, to: int | None = None) -> None:
        """Write a line in everyone's log, or in one seat's."""
        self._flow.said.append((str(text), None if to is None else self._checked(to)))

    def count(self, measure: str, amount: float = 1) -> None:
        """Add to one of `measures`."""
        if measure not in self.measures:
            raise ValueError(f"{measure!r} is not among this game's measures")
        self._flow.counts[measure] = self._flow.counts.get(measure, 0) + amount

    def _checked(self, seat: int) -> int:
        if isinstance(seat, bool) or seat not in self.seats:
            raise ValueError(f"{seat!r} is not a seat; they run from 0 to {self.players - 1}")
        return int(seat)
