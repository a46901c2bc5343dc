"""Reads what a notebook passes in, where any value of any type may arrive."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np

from playtest_engine.errors import LabError

FIXED_ARGUMENTS = {"skill": ("bots", "rotate"), "tournament": ("rotate",)}
"""What these kinds of experiment decide for themselves, and so refuse."""
_MAX_LIST_LENGTH = 10_000


def plain(value: Any) -> Any:
    """NumPy's numbers as Python's."""
    return value.item() if isinstance(value, np.generic) else value


def as_mapping(given: object, what: str) -> Mapping[str, Any]:
    """None is an empty one."""
    if given is not None and not isinstance(given, Mapping):
        raise LabError(f"{what} must be a dict, from names to values.")
    return {name: plain(value) for name, value in (given or {}).items()}


def as_list(given: object, longest: int = _MAX_LIST_LENGTH) -> list[Any]:
    """One thing as a list of it, and None as an empty list. An endless iterator is cut short."""
    if isinstance(given, np.ndarray):
        given = given.tolist()
    if isinstance(given, str | Mapping | type) or not isinstance(given, Iterable):
        return [] if given is None else [plain(given)]
    return [plain(each) for each in islice(given, longest)]


def as_bots(given: object) -> list[Any]:
    """Names and functions, from a list of them, one of them, or names with commas between."""
    return given.split(",") if isinstance(given, str) else as_list(given)


def as_text(given: object, what: str) -> str | None:
    if given is not None and not isinstance(given, str):
        raise LabError(f"{what} must be text, in quotes.")
    return given
