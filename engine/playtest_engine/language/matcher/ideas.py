"""A sentence that might be what was meant, before it has a place or has been tried."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "rule", "action", "piece", "set-up", "setting", "section", "replace", "remove", "before"
]
OPEN, CLOSE = "⟦", "⟧"
"""Around a blank: a part that holds an example, for the student to change."""


@dataclass(frozen=True)
class Idea:
    sentence: str
    """Parts that the student did not say are wrapped by `guess`."""
    kind: Kind = "rule"
    score: float = 1.0
    name: str = ""
    """For a house rule."""
    needs: tuple[str, ...] = ()
    """Pieces that the game lacks."""
    line: int = 0
    """The line to replace, to remove or to stand before."""
    others: tuple[tuple[int, str], ...] = ()
    """More lines that change with it, each with its new sentence."""


def guess(part: object) -> str:
    return f"{OPEN}{unmarked(str(part))}{CLOSE}"


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def capital(text: str) -> str:
    return re.sub(rf"^{OPEN}?\w", lambda found: found[0].upper(), text)
