"""Finds `[[]] * self.players`, which gives every seat one and the same list."""

from collections.abc import Hashable, Iterator
from enum import Enum
from typing import Any

from playtest_engine.conformance.walk import Broken
from playtest_engine.plain.game import PlainGame


def check_shared_lists(game: PlainGame) -> list[str]:
    """Raises Broken if play changes a list that seats share. Any other sharing may be meant, and is noted."""
    match, bot = game.start(game.settings(), 0), game.bot("random")
    notes: dict[str, str] = {}
    before: dict[str, tuple[Any, str]] = {}
    while True:
        for name, holder in _holders(vars(match.game)):
            shared = holder[0]
            content = repr(getattr(shared, "__dict__", None) or shared)
            kind = type(shared).__name__
            if len(holder) == match.game.players:
                notes[name] = (
                    f"All seats share one {kind} in self.{name}, so a change for one is a change for all. "
                    f"Give each its own with self.per_seat({'[]' if kind == 'list' else '...'})."
                )
                if name in before and before[name][0] is shared and before[name][1] != content:
                    raise Broken(notes[name])
            elif isinstance(shared, list):
                notes[name] = (
                    f"Every row of self.{name} is one and the same list, so a change to one changes all. "
                    "Make rows as in [[0] * 3 for _ in range(3)]."
                )
            before[name] = (shared, content)
        if not (due := match.due()):
            return list(notes.values())
        match.play(due[0], match.bot_move(due[0], bot))


def _holders(state: dict[Any, Any], within: str = "") -> Iterator[tuple[str, list[Any]]]:
    """The lists and dicts whose items are all one object that can change."""
    for key, value in state.items():
        name = f"{within}[{key!r}]" if within else key
        if not isinstance(value, list | tuple | dict):
            continue
        items = list(value.values() if isinstance(value, dict) else value)
        if len(items) > 1 and _can_change(items[0]) and all(item is items[0] for item in items):
            yield name, items
        elif not within:
            yield from _holders(value if isinstance(value, dict) else dict(enumerate(value)), name)


def _can_change(value: Any) -> bool:
    if isinstance(value, list | dict | set):
        return True
    # A class that compares by value and can be hashed, as a frozen dataclass can, is not meant to change.
    frozen = isinstance(value, Hashable) and "__eq__" in vars(type(value))
    fixed = frozen or callable(value) or isinstance(value, Enum | int | str | tuple)
    return hasattr(value, "__dict__") and not fixed
