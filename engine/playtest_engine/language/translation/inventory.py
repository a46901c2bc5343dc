"""Everything that a rulebook declares: its things, numbered, and the names for them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from playtest_engine.language.limits import MAX_NUMBER
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node, name_keys

PLAYER, CARD, DIE, PAWN, SPACE, PILE = "player", "card", "die", "pawn", "space", "pile"
NUMBER, RANK, WORD, CHANCE = "number", "rank", "word", "chance"
TABLE = "table"
"""The holder of what belongs to nobody."""
PIECES = (CARD, DIE, PAWN)
ZONES = (PILE, SPACE)
THINGS = (PLAYER, *PIECES, *ZONES)
NUMBERS = (NUMBER, RANK)

OPEN, OWNER_ONLY, OTHERS_ONLY, TEAM_ONLY, HIDDEN = "open", "owner", "others", "team", "hidden"
UP, DOWN, LEFT, RIGHT, UP_LEFT, DOWN_RIGHT, UP_RIGHT, DOWN_LEFT = range(8)
"""On a track, RIGHT is forward."""
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1))


@dataclass(eq=False)
class Attribute:
    """A counter, a property of pieces, or something that the table remembers."""

    name: str
    holders: set[str]
    kind: str = NUMBER
    domain: "Attribute | None" = None
    """For words: the property that lists them."""
    words: list[int] = field(default_factory=list)
    start: int = 0
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    is_secret: bool = False
    is_shown: bool = False
    """Whether boards show it. A card's printed properties are part of its name instead."""
    values: dict[int, int] = field(default_factory=dict)


@dataclass(eq=False)
class Piles:
    """One pile of the table's, or one for each player."""

    name: str
    holder: str
    sight: str
    ids: list[int] = field(default_factory=list)
    hides_size: bool = False


@dataclass(eq=False)
class Pieces:
    """The cards of a deck, dice or pawns of one name, or the spaces of a board."""

    name: str
    kind: str
    holder: str = TABLE
    ids: list[int] = field(default_factory=list)


@dataclass(eq=False)
class Fixed:
    """A setting with its value, or a team."""

    name: str
    kind: str
    value: int
    choices: tuple[int, ...] = ()
    holder: str = TABLE
    is_of_bot: bool = False
    """Then `value` is its place among the bot's settings."""


@dataclass(eq=False)
class Definition:
    """A named value, step or adjective."""

    name: str
    holder: str
    sentence: Sentence
    body: Node


Named: TypeAlias = Attribute | Piles | Pieces | Fixed | Definition
T = TypeVar("T", bound=Named)


@dataclass
class Thing:
    kind: str
    name: str
    owner: int = 0
    place: int = 0
    """Where a piece starts."""
    piles: Piles | None = None
    faces: tuple[tuple[int, int], ...] = ()
    """Of a die: a number and a word for each."""


class Inventory:
    def __init__(self, players: int) -> None:
        self.players = players
        self.things = [Thing("", "nothing"), *(Thing(PLAYER, f"Seat {n}", n) for n in range(1, players + 1))]
        self._ids: dict[str, list[int]] = defaultdict(list, {PLAYER: list(range(1, players + 1))})
        self.names: dict[tuple[str, ...], list[Named]] = {}
        self.words: dict[tuple[str, ...], int] = {}
        self.attributes: list[Attribute] = []
        self.piles: list[Piles] = []
        self.decks: list[Piles] = []
        self.tracks: list[Pieces] = []
        self.grid: list[list[int]] = []
        """Its rows, with 0 where there is no space."""
        self.steps: dict[tuple[int, int], int] = {}
        """By direction and space: the neighbor."""
        self.forks: dict[int, list[int]] = {}
        self.teams = list(range(players + 1))
        self.has_teams = self.has_standard_deck = self.aces_are_high = False
        self.suit_order: list[int] = []
        self.spare_dice: list[int] = []
        self.pieces = 0
        self.left_out: list[Named] = []
        """What was declared under a variant that is not in force. Another variant may use its name."""
        self.drawn: list[tuple[Sentence, int]] = []
        """Lines of the legend of a grid, each with a space that has its letter."""
        self.marked: list[tuple[int, int]] = []
        self.looks: list[tuple[str, tuple[str, ...], dict[str, str]]] = []
        """Cards or spaces, the word that they are known by, and their text, color, icon or photo."""
        self.effects: dict[int, str] = {}
        """By a card's name: the sentences that say what it does."""
        self.starts: list[tuple[Sentence, int, int]] = []
        """Pawns, each with the number of the space on which it starts."""
        self.box = self.add_piles("box", TABLE, HIDDEN)
        self.tray = self.add_piles("dice", TABLE, OPEN)
        self.cups = self.add_piles("dice", PLAYER, OPEN)
        self.supply = self.add_piles("supply", PLAYER, OPEN)
        self.give_name("supply", self.supply)
        self.stock = self.add_piles("supply", TABLE, OPEN)
        self.value, self.position = self.printed("value"), self.printed("position")
        self.row, self.column = self.printed("row"), self.printed("column")
        self.rank = self.printed("rank", RANK)
        self.suit, self.color = self.printed("suit", WORD), self.printed("color", WORD)
        self.title, self.symbol = self.printed("name", WORD), self.printed("face", WORD)
        self.roll = self.printed("roll")
        self.roll.holders.add(PLAYER)

    def add(self, thing: Thing) -> int:
        self._ids[thing.kind].append(len(self.things))
        self.things.append(thing)
        return len(self.things) - 1

    def word(self, text: str) -> int:
        keys = name_keys(text)
        if keys not in self.words:
            self.words[keys] = self.add(Thing(WORD, text))
        return self.words[keys]

    def add_piles(self, name: str, holder: str, sight: str) -> Piles:
        piles = Piles(name, holder, sight)
        owners = range(1, self.players + 1) if holder == PLAYER else [0]
        piles.ids = [self.add(Thing(PILE, name, owner, piles=piles)) for owner in owners]
        self.piles.append(piles)
        return piles

    def give_name(self, name: str, named: Named) -> None:
        entries = self.names.setdefault(name_keys(name), [])
        if named not in entries:
            entries.append(named)

    def printed(self, name: str, kind: str = NUMBER) -> Attribute:
        """The property of pieces that has this name. It is made when first met."""
        for each in self.lookup(name):
            if isinstance(each, Attribute) and not each.is_shown:
                return each
        attribute = Attribute(name, set(), kind)
        attribute.domain = attribute if kind == WORD else None
        self.attributes.append(attribute)
        self.give_name(name, attribute)
        return attribute

    def print_on(self, thing: int, attribute: Attribute, value: int) -> None:
        attribute.holders.add(self.things[thing].kind)
        attribute.values[thing] = value
        if attribute.kind == WORD and value and value not in attribute.words:
            attribute.words.append(value)

    def lookup(self, name: str) -> list[Named]:
        """Where "trick" and "tricks" are two names, the one spelled alike comes first."""
        return sorted(self.names.get(name_keys(name), []), key=lambda each: each.name.lower() != name.lower())

    def find(self, name: str, sort: type[T], holder: str | None = None) -> T | None:
        for each in self.lookup(name):
            if isinstance(each, sort) and (holder is None or holder in holders_of(each)):
                return each
        return None

    def ids(self, kind: str) -> list[int]:
        return list(self._ids[kind])

    def count(self, *kinds: str) -> int:
        return sum(len(self._ids[kind]) for kind in kinds)

    @property
    def has_pool(self) -> bool:
        """Whether the table has dice of its own."""
        return any(thing.kind == DIE and thing.place == self.tray.ids[0] for thing in self.things)

    def plain_dice(self) -> list[int]:
        """The table's dice that "the dice" are: those with no name, or else all."""
        dice = [each for each in self.ids(DIE) if self.things[each].place == self.tray.ids[0]]
        return [each for each in dice if self.things[each].name == DIE] or dice

    def rank_number(self, printed: int) -> int:
        return 14 if printed == 1 and self.aces_are_high else printed


def holders_of(named: Named) -> set[str]:
    return named.holders if isinstance(named, Attribute) else {named.holder}
