"""Copies the generic loops, and all that they call, with `game` bound to one game's mechanics."""

import dis
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from enum import IntEnum
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from playtest_engine.declared.layout import dtype_of
from playtest_engine.declared.parts import Mechanics
from playtest_engine.kit.records import Record, copy_into

_UNCOMPILED = ("Rules", "components", "load_position", "write_position")


class Twin:
    """Copies as plain Python. compiled.py overrides the `make_` methods to compile the copies."""

    def __init__(self, mechanics: Mechanics, bots: Sequence[Callable[..., int]]) -> None:
        self._copies: dict[Any, Any] = {}
        self._seen: list[Any] = []
        self.game: Any = ModuleType("game")
        for part in fields(mechanics):
            if part.name not in _UNCOMPILED:
                setattr(self.game, part.name, self.copy(getattr(mechanics, part.name)))
        vars(self.game)["choose"] = self.copy(_chooser(bots))

    def copy(self, value: Any) -> Any:
        if not isinstance(value, FunctionType | type):
            self._seen.append(_described(value))
            return value
        if value not in self._copies:
            self._copies[value] = self._new_copy(value)
        return self._copies[value]

    def fingerprint(self) -> str:
        """Of the code copied so far, as loaded: its file may have been edited since."""
        return hashlib.sha256(repr(self._seen).encode()).hexdigest()

    def make_function(self, original: FunctionType) -> Any:
        return original if original is copy_into else self.rebound(original)

    def make_record(self, original: type[Record]) -> Any:
        return original

    def make_enum(self, original: type[IntEnum]) -> Any:
        return original

    def rebound(self, original: FunctionType) -> FunctionType:
        space = {"__name__": original.__module__}
        for name in _names(original.__code__):
            if name in original.__globals__:
                space[name] = self.game if name == "game" else self.copy(original.__globals__[name])
        return FunctionType(original.__code__, space, original.__name__, original.__defaults__)

    def _new_copy(self, value: Any) -> Any:
        if isinstance(value, FunctionType):
            self._seen.append((_described(value.__code__), value.__defaults__))
            return self.make_function(value)
        if issubclass(value, Record):
            self._seen.append(str(dtype_of(value)))
            return self.make_record(value)
        if issubclass(value, IntEnum):
            self._seen.append([(member.name, member.value) for member in value])
            return self.make_enum(value)
        return value


def _chooser(bots: Sequence[Callable[..., int]]) -> Any:
    """Calls the bot that `bot_state.bot` numbers. Compiled code cannot index a list of functions."""
    lines = [
        f"    if bot_state.bot == {n}: return bot_{n}(k, rules, legal, bot_state)" for n in range(len(bots))
    ]
    space: dict[str, Any] = {"__name__": __name__} | {f"bot_{n}": bot for n, bot in enumerate(bots)}
    exec("\n".join(["def choose(k, rules, legal, bot_state):", *lines, "    return -1"]), space)
    return space["choose"]


def _names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _described(value: Any) -> Any:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_described(constant) for constant in value.co_consts]
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    return value if isinstance(value, int | float | str | tuple) else None
