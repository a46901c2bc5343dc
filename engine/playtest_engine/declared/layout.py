"""Records and options as NumPy structures, for compiled code."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playtest_engine.kit.records import Record, fields, list_shape
from playtest_engine.options import Options

_SCALARS = {int: "i8", bool: "?", float: "f8"}


def dtype_of(kind: Any) -> np.dtype[Any]:
    if shape := list_shape(kind):
        item = dtype_of(shape[0])
        return np.dtype((item.base, (shape[1], *item.shape)))
    if kind in _SCALARS:
        return np.dtype(_SCALARS[kind])
    return _record_dtype(kind)


@cache
def _record_dtype(kind: type) -> np.dtype[Any]:
    return np.dtype([(name, dtype_of(field)) for name, field in fields(kind).items()], align=True)


def packed(records: Sequence[Record]) -> NDArray[Any]:
    return np.array([_nested(record) for record in records], dtype_of(type(records[0])))


def packed_rules(rules: Options) -> NDArray[Any]:
    values = {"players": 1} | {name: getattr(rules, name) for name in rules.declared()}
    kinds = [
        (name, next(code for kind, code in reversed(_SCALARS.items()) if isinstance(value, kind)))
        for name, value in values.items()
    ]
    return np.array([tuple(values.values())], np.dtype(kinds, align=True))


def flattened(record: Record) -> dict[str, int]:
    """A record of counters by name. A list's items are `name_0`, `name_1` and so on."""
    found: dict[str, int] = {}
    for name in fields(type(record)):
        value = getattr(record, name)
        found |= {f"{name}_{i}": n for i, n in enumerate(value)} if isinstance(value, list) else {name: value}
    return found


def _nested(value: Any) -> Any:
    if isinstance(value, Record):
        return tuple(_nested(getattr(value, name)) for name in fields(type(value)))
    if isinstance(value, list) and isinstance(value[0], Record):
        return [_nested(item) for item in value]
    return value
