"""Playtest Lab in a notebook: `import playtest_lab as lab`. These names are public; all else is internal."""

import importlib
from typing import TYPE_CHECKING, Any

from playtest_engine.errors import LabError

if TYPE_CHECKING:
    from playtest_lab.experiment_api import (
        compare,
        diagnose,
        explore,
        rerun,
        simulate,
        skill,
        suggest,
        sweep,
        tournament,
    )
    from playtest_lab.notebook import open_journal, play, replay
    from playtest_lab.own_games import Card, Prototype, check_game, option, rulebook

    __version__: str

__all__ = [
    "Card",
    "LabError",
    "Prototype",
    "check_game",
    "compare",
    "diagnose",
    "explore",
    "open_journal",
    "option",
    "play",
    "replay",
    "rerun",
    "rulebook",
    "simulate",
    "skill",
    "suggest",
    "sweep",
    "tournament",
]

# Each name is imported when first used, so that the command line starts quickly.
_HOMES = {
    **dict.fromkeys(("Card", "Prototype", "check_game", "option", "rulebook"), "own_games"),
    **dict.fromkeys(
        ("compare", "diagnose", "explore", "rerun", "simulate", "skill", "suggest", "sweep", "tournament"),
        "experiment_api",
    ),
    **dict.fromkeys(("open_journal", "play", "replay"), "notebook"),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        from importlib.metadata import version

        return version("playtest-lab")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
