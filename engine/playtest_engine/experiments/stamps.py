"""Names the code that plays an experiment, since the same seed gives other games once that changes."""

import hashlib
from functools import cache
from pathlib import Path

_ENGINE = Path(__file__).parents[1]
_GAMES = _ENGINE / "games"


@cache
def code_stamp(game_id: str) -> str:
    """A digest of the engine and of this game's rules and bots, the same on every system.

    A game from a file is covered by its version, which is that file's digest.
    """
    own = _GAMES / game_id.replace("-", "_")
    sources = {
        file.relative_to(_ENGINE).as_posix(): file.read_text(encoding="utf-8")
        for file in _ENGINE.rglob("*.py")
        if file.is_relative_to(own) or not file.is_relative_to(_GAMES)
    }
    return hashlib.sha256("\0".join(sources[name] for name in sorted(sources)).encode()).hexdigest()[:16]
