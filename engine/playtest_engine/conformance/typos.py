"""Misspellings in a plain game that Python lets pass in silence."""

import difflib
import inspect
import re
from collections.abc import Iterable, Iterator
from types import CodeType

from playtest_engine.plain.game import HOOKS, PlainGame
from playtest_engine.plain.prototype import Prototype

_DECLARATIONS = ("public", "private", "counted", "together", "show_moves", "measures", "players", "max_turns")


def typos(game: PlainGame) -> Iterator[str]:
    prototype = game.rules_type
    members = _members(prototype)
    used = {name for code in code_of(prototype) for name in code.co_names}
    used |= {*prototype.public, *prototype.private, *prototype.counted}
    missing = [name for name in (*HOOKS, *_DECLARATIONS) if name not in members]
    for name in members:
        is_unused = name not in used and name not in prototype.declared() and not hasattr(Prototype, name)
        if is_unused and (meant := _nearest(name, missing)):
            yield f"Nothing uses {name}. Did you mean {meant}?"
    for slot in re.findall(r"\{(\w+)\}", game.rulebook_template):
        if slot not in game.options:
            meant = _nearest(slot, game.options)
            yield f"The rules say {{{slot}}}, which is no option." + (f" Did you mean {meant}?" * bool(meant))


def misspelled_attributes(at_start: set[str], at_end: set[str]) -> Iterator[str]:
    """Attributes that first appeared during play, and are spelled nearly as one from setup() is."""
    for name in sorted(at_end - at_start):
        if meant := _nearest(name, at_start):
            yield f"self.{name} is set during play, but not in setup(). Did you mean self.{meant}?"


def code_of(prototype: type[Prototype]) -> Iterator[CodeType]:
    """The code of the game's own methods and properties, and of the functions inside them."""
    pending = [
        getattr(inspect.unwrap(getattr(member, "fget", member)), "__code__", None)
        for base in _lineage(prototype)
        for member in vars(base).values()
    ]
    while pending:
        if isinstance(code := pending.pop(), CodeType):
            yield code
            pending += code.co_consts


def _lineage(prototype: type[Prototype]) -> list[type]:
    return [base for base in prototype.__mro__ if base not in Prototype.__mro__]


def _members(prototype: type[Prototype]) -> list[str]:
    return [name for base in _lineage(prototype) for name in vars(base) if not name.startswith("_")]


def _nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(name, sorted(known), n=1, cutoff=0.8)), None)
