"""The code that a plain game runs, read without running it."""

import dis
import inspect
import random
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from playtest_engine.plain.prototype import Prototype

_LUCKY_MODULES = ("random", "secrets", "numpy.random")
_TAKE_A_SEED = {"Random", "default_rng", "RandomState", "Generator"}


def reached_code(prototype: type[Prototype]) -> Iterator[tuple[CodeType, dict[str, Any]]]:
    """The game's methods, and the author's functions and classes that they name, each with its globals."""
    own = {base.__module__ for base in prototype.__mro__ if base not in Prototype.__mro__}
    pending: list[Any] = list(prototype.__mro__)
    seen: set[int] = set()
    while pending:
        item = pending.pop()
        if isinstance(item, property | staticmethod | classmethod):
            item = item.fget if isinstance(item, property) else item.__func__
        if id(item) in seen or not isinstance(item, type | FunctionType) or item.__module__ not in own:
            continue
        seen.add(id(item))
        if isinstance(item, type):
            pending += vars(item).values()
            continue
        function = inspect.unwrap(item)
        for code in _nested(function.__code__):
            yield code, function.__globals__
            pending += [function.__globals__.get(name) for name in code.co_names]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def outside_luck(prototype: type[Prototype]) -> str:
    """Where the game takes luck that no seed fixes, as in `the random module on line 9`, or nothing."""
    for code, names in reached_code(prototype):
        if _TAKE_A_SEED.intersection(code.co_names):
            continue
        before = None
        for step in dis.get_instructions(code):
            value = names.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
            module = value.__name__ if isinstance(value, ModuleType) else ""
            if step.opname == "IMPORT_NAME":
                module = step.argval
            elif before is np and step.argval == "random":
                module = "numpy.random"
            elif isinstance(
                owner := getattr(value, "__self__", value), random.Random | np.random.RandomState
            ):
                module = "random" if isinstance(owner, random.Random) else "numpy.random"
            if module in _LUCKY_MODULES:
                return f"the {module} module on line {step.positions and step.positions.lineno}"
            before = value
    return ""


def lines_with_sets(prototype: type[Prototype]) -> list[int]:
    """Lines that make a set, or name one that was made as the file loaded."""
    lines = set()
    for code, names in reached_code(prototype):
        for step, following in pairwise(dis.get_instructions(code)):
            value = step.argval
            if step.opname == "LOAD_GLOBAL":
                value = names.get(value, {"set": set(), "frozenset": set()}.get(value))
            elif step.opname == "LOAD_ATTR":
                value = getattr(prototype, value, None)
            is_set = step.opname == "BUILD_SET" or isinstance(value, set | frozenset)
            if is_set and following.opname != "CONTAINS_OP" and step.positions and step.positions.lineno:
                lines.add(step.positions.lineno)
    return sorted(lines)
