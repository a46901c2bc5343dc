"""What a declared-state game supplies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Protocol

from playtest_engine.game import Json
from playtest_engine.kit.records import Record
from playtest_engine.kit.state import Actions, BaseKnowledge, BotState, GameState
from playtest_engine.options import Options


@dataclass(frozen=True, kw_only=True)
class Mechanics:
    """The rules. These functions, and those they call, keep to the subset in docs/architecture.md."""

    Rules: type[Options]
    State: type[GameState]
    Knowledge: type[BaseKnowledge]
    Counts: type[Record]
    BotState: type[BotState] = BotState
    setup: Callable[[Any, Any], None]
    """(state, rules)"""
    list_actions: Callable[[Any, Any, int, Actions], None]
    """(state, rules, seat, legal): `allow` each action of a seat that is due."""
    apply: Callable[[Any, Any, int, int], None]
    """(state, rules, seat, action)"""
    standing: Callable[[Any, Any, int], float]
    """(state, rules, seat): higher is better, and a point is about one good move."""
    observe: Callable[[Any, Any, Any], None]
    """(state, rules, knowledge): fill in what `knowledge.seat` knows."""
    redeal: Callable[[Any, Any, Any], None]
    """(state, rules, knowledge): fill a new state with a guess that fits the knowledge."""
    tally: Callable[[Any, int, int, int, int, int, int], None]
    """(counts, kind, seat, a, b, c, d): count one event."""
    search_depth: int
    """How many units of length the search bot plays on."""
    composes: bool = False
    """True if some moves take several actions."""
    components: Callable[[Any, Any], object] | None = None
    """(state, rules): something that no move changes, such as the sorted cards. Never compiled."""
    load_position: Callable[[Any, Any, str], None] | None = None
    """(state, rules, text), in place of `setup`. Never compiled."""
    write_position: Callable[[Any], str] | None = None
    """(public knowledge). Never compiled."""


@dataclass(frozen=True)
class OwnBot:
    """`function(knowledge, rules, legal, bot_state)` gives an action; its docstring is the bot's help."""

    function: Callable[[Any, Any, Actions, Any], int]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """An `option(...)` for each field of the game's BotState that people may set."""
    cost: float = 2e-5


class Story(Protocol):
    """A game's uncompiled module of words and views."""

    @property
    def Happening(self) -> type[IntEnum]: ...

    def view(self, k: Any, rules: Any, /) -> Json: ...

    def label(self, k: Any, rules: Any, action: int, /) -> str: ...

    def prompt(self, k: Any, rules: Any, /) -> str: ...

    def tell(self, kind: Any, seat: int, numbers: tuple[int, ...], rules: Any, /) -> str | None:
        """An event in the past tense. "" sends it without words, and None does not send it."""
