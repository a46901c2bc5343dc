"""The class that a student's game extends."""

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from playtest_engine.kit import dice
from playtest_engine.kit.cards import SUITS
from playtest_engine.options import Option, Options, option
from playtest_engine.plain.fast_copy import copied
from playtest_engine.plain.pieces import Card, Die, PerSeat, Track

T = TypeVar("T")
Items = TypeVar("Items", bound=MutableSequence[Any])
MAX_TRACK_LENGTH = 200
_LABELS = ("title", "credit")
"""Read from the class alone, so a game's state may have the same names."""


@dataclass
class Flow:
    """The engine's part of a game's state."""

    dice: dice.Dice
    turn: int = 0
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

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy starts with an empty log, which would otherwise be the costliest thing to copy."""
        twin = copy(self)
        twin.dice = copy(self.dice)
        twin.dice.words = copy(self.dice.words)
        twin.waiting, twin.asked, twin.counts = list(self.waiting), list(self.asked), dict(self.counts)
        twin.chosen, twin.said = deepcopy(self.chosen, memo) if self.chosen else {}, []
        return twin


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
    """What `tally` counts, each name with a sentence that defines it."""

    players: int = 2
    max_turns = option(200, 1, 10_000, help="The game is stopped, unfinished, after this many turns.")

    _flow: Flow

    def __init_subclass__(cls) -> None:
        """A bare value for an inherited option, as in `max_turns = 50`, is that option's new default."""
        members = (member for base in reversed(cls.__mro__) for member in vars(base).items())
        options = {name: replace(each, name=name) for name, each in members if isinstance(each, Option)}
        for name, inherited in options.items():
            # A bare number of players is a fixed one, as in any game.
            if name != "players" and not isinstance(given := getattr(cls, name), Option):
                setattr(cls, name, replace(inherited, default=inherited.read(given)))

    def __setattr__(self, name: str, value: Any) -> None:
        """State that took the name of a method or an option would fail far from the line at fault."""
        if name not in _LABELS and hasattr(type(self), name) and "_flow" in vars(self):
            _refuse_if_taken(type(self), name)
        object.__setattr__(self, name, value)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = type(self)()
        vars(twin).update({name: copied(value, memo) for name, value in vars(self).items()})
        return twin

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

    def game_score(self) -> float | None:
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
    def turn(self) -> int:
        """The seat whose turn it is."""
        return self._flow.turn

    @property
    def turn_number(self) -> int:
        """The number of this turn or round, from 1."""
        return self._flow.length

    def per_seat(self, value: Any) -> list[Any]:
        """A list with a copy of `value` for each seat."""
        return PerSeat(deepcopy(value) for _ in self.seats)

    def new_track(self, last: int, pawns: int | None = None) -> list[Any]:
        """Spaces 0 to `last`, as a list with each seat's space. With `pawns`, a seat has a list of spaces."""
        if not 1 <= last <= MAX_TRACK_LENGTH:
            raise ValueError(f"a track's last space is from 1 to {MAX_TRACK_LENGTH}, not {last}")
        track = Track(self.per_seat(0 if pawns is None else [0] * pawns))
        track.last = last
        return track

    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        number = 1 + dice.roll(self._flow.dice, sides)
        return Die(number) if sides == 6 else number

    def choice(self, items: Sequence[T]) -> T:
        if not items:
            raise ValueError("there is nothing to choose from")
        return items[dice.roll(self._flow.dice, len(items))]

    def shuffle(self, items: Items) -> Items:
        """Shuffle `items` in place, and return them."""
        for place in range(1, len(items)):
            other = dice.roll(self._flow.dice, place + 1)
            items[place], items[other] = items[other], items[place]
        return items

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

    def highest_wins(self, scores: Sequence[Any] | Mapping[int, Any]) -> None:
        """End the game in favour of the seats with the highest score. A tuple's later items break ties."""
        best = max(scores[seat] for seat in self.seats)
        self.win(*(seat for seat in self.seats if scores[seat] == best))

    def name_of(self, seat: int) -> str:
        """Stands for a player's name in `say` and in labels."""
        return f"{{seat:{self._checked(seat)}}}"

    def say(self, text: str, to: int | None = None) -> None:
        """Write a line in everyone's log, or in one seat's."""
        self._flow.said.append((str(text), None if to is None else self._checked(to)))

    def tally(self, measure: str, amount: float = 1) -> None:
        """Add to one of `measures`."""
        if measure not in self.measures:
            raise ValueError(f"{measure!r} is not among this game's measures")
        self._flow.counts[measure] = self._flow.counts.get(measure, 0) + amount

    def _checked(self, seat: int) -> int:
        if isinstance(seat, bool) or seat not in self.seats:
            raise ValueError(f"{seat!r} is not a seat; they run from 0 to {self.players - 1}")
        return int(seat)


def _refuse_if_taken(game: type[Prototype], name: str) -> None:
    taken = getattr(game, name)
    if name == "turn":
        raise AttributeError("the lab sets self.turn; call self.next_turn_for(seat) to say who goes next")
    if isinstance(taken, Option) or name == "players":
        raise AttributeError(f"self.{name} is an option, fixed for the game; keep yours under another name")
    if hasattr(Prototype, name) or callable(taken):
        raise AttributeError(f"self.{name} already has a meaning in this game; give yours another name")
