"""State with a fixed shape, declared by annotations."""

from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

R = TypeVar("R", bound="Record")


class Record:
    """Fields are `int`, `bool`, `float`, other records, or `Annotated[list[...], size]` of any but `bool`.

    A new record is all zeros. One made inside a function lasts only until that function returns.
    Never assign a record or list to a field: use `copy_into`.
    """

    def __init__(self) -> None:
        for name, kind in fields(type(self)).items():
            setattr(self, name, _zero(kind))


def fields(record: type) -> dict[str, Any]:
    return _hints(record)


@cache
def _hints(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def list_shape(kind: Any) -> tuple[Any, int] | None:
    """The type of item and the size, if `kind` declares a list."""
    if get_origin(kind) is not Annotated:
        return None
    declared, size = get_args(kind)
    return get_args(declared)[0], size


def copy_into(target: R, source: R) -> None:
    for name in fields(type(source)):
        setattr(target, name, _copied(getattr(target, name), getattr(source, name)))


def _copied(target: Any, source: Any) -> Any:
    if isinstance(source, Record):
        copy_into(target, source)
    elif not isinstance(source, list):
        return source
    elif isinstance(source[0], Record | list):
        for into, item in zip(target, source, strict=True):
            _copied(into, item)
    else:
        target[:] = source
    return target


def _zero(kind: Any) -> Any:
    shape = list_shape(kind)
    if shape is None:
        return kind()
    item, size = shape
    return [item()] * size if item in (int, bool, float) else [_zero(item) for _ in range(size)]
