"""What phrases translate to."""

from collections.abc import Callable
from dataclasses import dataclass, field

from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.inventory import Attribute, Definition, Pieces, Piles


class Mistake(Exception):
    """A sentence that can be read, but not carried out."""

    def __init__(self, node: Node | None, text: str, *suggestions: str) -> None:
        super().__init__(text)
        self.node, self.suggestions = node, suggestions
        self.sentence: Sentence | None = None


class WrongKind(Mistake):
    """A phrase names one kind of thing where another is needed."""


@dataclass(frozen=True)
class Value:
    """A cell that holds a number or a thing, or a list of them."""

    kind: str
    at: int
    is_list: bool = False
    domain: Attribute | None = None
    home: "tuple[Attribute, Value | None] | None" = None
    """The counter that this was read from, and whose it is."""
    is_secret: bool = False
    is_in_order: bool = False
    """True of the top or the whole of a pile, whose cards onlookers can follow as they move."""
    may_be_none: bool = True
    is_known: bool = False
    """True of cards that the actor is sure to see."""
    is_counted: bool = False
    """True of "the top 3 cards", which there may be too few of."""
    was_chosen: bool = False
    was_named: bool = False
    """True of what a "Choose" sentence picked, and not of what was picked for another action."""
    is_live: bool = False
    """For the log: the value is whatever its `home` then holds."""
    choices: tuple[int, ...] = ()
    """Of a setting: the words that it can be."""


@dataclass(frozen=True)
class Test:
    """Something true of some things. `check` jumps to its label for one of which it is not."""

    check: Callable[[Value, int], None]
    compare: tuple[int, int, int] | None = None
    """The same as a column, a test and an operand, so that one instruction can filter a list."""
    source: Callable[[], Value] | None = None
    """Lists the things that pass, more quickly than testing them all."""
    reads_faces: bool = True


@dataclass(frozen=True)
class Noun:
    kind: str
    test: Test | None = None
    named: Attribute | Piles | Pieces | None = None
    domain: Attribute | None = None


@dataclass(frozen=True)
class Description:
    """A noun and what is said of it. Nothing is worked out until it is used."""

    noun: Node
    qualities: tuple[Node, ...] = ()
    rankings: tuple[Node, ...] = ()
    patterns: tuple[Node, ...] = ()
    """What must be true of a group as a whole."""
    owner: Node | None = None
    is_random: bool = False
    is_other: bool = False
    is_captured: bool = False

    @property
    def is_bare(self) -> bool:
        return not (
            self.qualities
            or self.rankings
            or self.patterns
            or self.is_random
            or self.is_other
            or self.is_captured
        )


THE, EVERY, SOME, EXACTLY, AT_LEAST, AT_MOST, MORE_THAN, FEWER_THAN = range(8)


@dataclass(frozen=True)
class Wanted:
    """A description with its amount. An action has it chosen, a condition counts it, a rule matches it."""

    description: Description
    mode: int = SOME
    count: Node | int = 1
    attribute: Attribute | Definition | None = None
    """For "a player's score": the description is of the player."""
    is_generic: bool = False
    """True of a plural with no "the" or "all", which some actions take as "one at a time"."""


@dataclass(frozen=True)
class GroupTest:
    check: Callable[[Value, int], None]
    prune: Callable[[Value, int], None] | None = None
    """Jumps for a group that no more pieces could mend."""


@dataclass(frozen=True)
class Ranking:
    key: Callable[[Value, int], int]
    """Gives the cell to compare, or jumps for a thing that has nothing to compare."""
    is_highest: bool


@dataclass(frozen=True)
class Trigger:
    """The events that a rule is about."""

    verbs: tuple[str, ...]
    who: Node | None = None
    thing: Node | None = None
    place: Node | None = None
    node: Node | None = None
    under: Node | None = None
    """The card on which a card is played."""


@dataclass(frozen=True)
class Event:
    verb: str
    who: Value
    thing: Value | None = None
    place: Value | None = None


@dataclass(frozen=True, eq=False)
class Rule:
    sentence: Sentence
    node: Node
    is_on: bool
    """False in a house rule that is switched off. It is still checked."""
    trigger: Trigger | None = None
    about: Value | None = None
    apply: Callable[..., None] | None = None
    """Builds the rule's code, for the sorts of rule that are not simply a sentence to run."""


@dataclass(frozen=True)
class Outcome:
    """Lists of the players who did the last action, and of those who could not or would not."""

    did: int
    could_not: int
    did_not: int


@dataclass
class Attempt:
    """One player's try at the actions of one sentence."""

    end: int
    skip: int
    """The end of the present action."""
    status: int | None = None
    is_optional: bool = False
    """Until the player has been asked."""
    was_offered: bool = False
    probe: int | None = None
    """Set when only asking whether it could be done: where to jump if not."""
    is_handled: bool = False
    action: Node | None = None
    prompt: str = ""
    """What to ask, where the words of the action are meant for another player."""


FORBIDS, DECIDES = "forbids", "decides"
"""Kinds of note that are not for the log: a rule took options away, or a sentence ended the game."""


@dataclass(frozen=True)
class Note:
    """A line of the log. Its `text` has a numbered slot for each value."""

    text: str
    values: tuple[Value | str, ...]
    line: int
    kind: str = "rule"


@dataclass(frozen=True)
class Decision:
    verb: str
    kind: str
    prompt: str
    label: str
    line: int
    room: int
    """The most options that it can have."""
    chance: int | None = None
    """For a task: how often bots pass it, in millionths."""
    picked: Value | None = None
    """What has been picked so far in this move."""
    labels: tuple[str, ...] = ()
    """For a choice among actions, which are numbered from 1."""
    is_reaction: bool = False
    """True in a rule that asks one player about what another did, or that applies at any time."""
    restarts: tuple[int, ...] = ()
    """Labels from which its options can be listed again after a free move, the earliest first."""

    @property
    def may_go_on(self) -> bool:
        """Whether the same move may take another pick."""
        return self.picked is not None or self.verb == "move"


@dataclass(frozen=True)
class Gap:
    line: int
    what: str
    """Such as "a player could not play"."""
    fixes: tuple[str, ...] = field(default=(), compare=False)
