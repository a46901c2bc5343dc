"""What a viewer sees of a plain game: only what the game declares as visible."""

import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from numbers import Integral, Real
from typing import Any

from playtest_engine.game import EVERYTHING, Json
from playtest_engine.plain.pieces import Card, Die, PerSeat, Track
from playtest_engine.plain.prototype import Prototype


@dataclass(frozen=True)
class Hidden:
    """Stands for something unseen. Its `len` is known if the game counts it."""

    size: int | None = None

    def __len__(self) -> int:
        if self.size is None:
            raise TypeError("the size of this is hidden")
        return self.size


def state_names(game: Prototype) -> list[str]:
    engine_owned = {"_flow", *game.declared()}
    return [name for name in vars(game) if name not in engine_owned]


def visible(game: Prototype, viewer: int) -> dict[str, Any]:
    """The game's own objects, with Hidden in place of secrets."""
    names = list(dict.fromkeys([*game.counted, *game.public, *game.private]))
    if viewer == EVERYTHING:
        names = list(dict.fromkeys([*names, *state_names(game)]))
    seen: dict[str, Any] = {}
    for name in names:
        if not hasattr(game, name):
            raise AttributeError(f"{name!r} is declared as visible, but setup() does not set self.{name}")
        value, counted = getattr(game, name), name in game.counted
        if name in game.private:
            if not isinstance(value, list) or len(value) != game.players:
                raise TypeError(f"self.{name} is private, so it must be a list with an item for each seat")
            seen[name] = PerSeat(
                item if viewer in (seat, EVERYTHING) else Hidden(len(item) if counted else None)
                for seat, item in enumerate(value)
            )
        elif name in game.public or viewer == EVERYTHING:
            seen[name] = value
        elif isinstance(value, PerSeat):
            seen[name] = PerSeat(Hidden(len(item)) for item in value)
        else:
            seen[name] = Hidden(len(value))
    return seen


def bot_view(game: Prototype, seat: int) -> dict[str, Any]:
    options = {name: getattr(game, name) for name in game.declared()}
    return options | deepcopy(visible(game, seat)) | {"seat": seat, "turn_number": game.turn_number}


def board_view(game: Prototype, viewer: int) -> Json:
    view = {name: _drawn(value) for name, value in visible(game, viewer).items()}
    if viewer in game._flow.chosen:
        view["your_choice"] = game._flow.chosen[viewer][0]
    return view


def _pawns(spaces: Any) -> list[int]:
    """One seat's spaces on a track. None is a pawn that is off the board."""
    listed = spaces if isinstance(spaces, list | tuple) else [spaces]
    if not all(isinstance(space, Integral | None) for space in listed):
        raise TypeError(f"a space on a track is a whole number, or None, not {spaces!r}")
    return [int(space) for space in listed if space is not None]


def _drawn(value: Any) -> Any:
    match value:
        case Card():
            return {"$card": str(value)}
        case Die():
            return {"$die": int(value)}
        case Hidden():
            return {"$hidden": value.size}
        case Track():
            return {"$track": int(value.last), "pawns": list(map(_pawns, value))}
        case PerSeat():
            return {"$seats": list(map(_drawn, value))}
        case Enum():
            return value.name
        case None | bool() | str():
            return value
        case Integral():
            return int(value)
        case Real() if math.isfinite(value):
            return float(value)
        case Mapping():
            return {str(key).lstrip("$"): _drawn(item) for key, item in value.items()}
        case set() | frozenset():
            return list(map(_drawn, sorted(value, key=str)))
        case list() | tuple() | range():
            return list(map(_drawn, value))
    if is_dataclass(value):
        return {each.name: _drawn(getattr(value, each.name)) for each in fields(value)}
    if str(value) == object.__repr__(value):
        return type(value).__name__
    return str(value)
