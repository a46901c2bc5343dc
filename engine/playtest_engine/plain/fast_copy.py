"""A quicker deepcopy for the lists, dicts and numbers that most of a game's state is."""

from copy import deepcopy
from typing import Any

from playtest_engine.plain.pieces import Card, Die, PerSeat, Track

_UNCHANGING = frozenset({int, float, str, bool, type(None), Card, Die})
_LISTS = frozenset({list, PerSeat, Track})


def copied(value: Any, memo: dict[int, Any]) -> Any:
    """Two names for one list stay two names for one list, as with deepcopy, whose `memo` this shares."""
    kind = type(value)
    if kind in _UNCHANGING:
        return value
    if id(value) in memo:
        return memo[id(value)]
    if kind not in _LISTS:
        return deepcopy(value, memo)
    twin = memo[id(value)] = kind()
    twin += [item if type(item) in _UNCHANGING else copied(item, memo) for item in value]
    if kind is Track:
        twin.last = value.last
    return twin
