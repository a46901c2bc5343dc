"""Hides a class's names inside text that students typed."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

HIDDEN = "[name]"
_ALSO_WORDS = re.compile(
    "aces?|an|art|bill|black|blue|can|cards?|chance|deck|dice|die|do|don|game|green|he|hope|in|jack|kings?|"
    "lane|long|low|man|mark|max|may|min|no|one|pass|players?|queens?|red|round|so|team|ten|the|to|two|white|"
    "will|win"
)
"""Names that are also words of a game. These are hidden only where they have a capital letter."""
_CODE = re.compile("[a-z_]+")
_LETTER = r"[^\W_\u2e80-\ud7ff]"
"""Not Chinese, Japanese or Korean, in which a name needs no space around it."""


class Mask:
    def __init__(self, students: Iterable[str] = (), groups: Iterable[str] = ()) -> None:
        people = set(students)
        parts = {part for name in people for part in re.split(r"[\s,()-]+", name)}
        self._pattern = _pattern(frozenset({*people, *parts, *groups}))

    def __call__(self, text: str) -> str:
        return _masked(self._pattern, text) if self._pattern else text

    def within(self, part: Any, key: str = "") -> Any:
        """Throughout a replay's steps. Standard cards stay, and so do the codes that a board draws by."""
        if isinstance(part, str):
            return part if key not in ("name", "text") and _CODE.fullmatch(part) else self(part)
        if isinstance(part, dict) and not part.get("standard"):
            return {self.within(name): self.within(each, name) for name, each in part.items()}
        return [self.within(each) for each in part] if isinstance(part, list) else part


@lru_cache(maxsize=4096)
def _masked(names: re.Pattern[str], text: str) -> str:
    """Remembered, because a slide is drawn again every few seconds with nearly the same texts."""
    return names.sub(HIDDEN, text)


@lru_cache(maxsize=8)
def _pattern(names: frozenset[str]) -> re.Pattern[str] | None:
    # An initial, or a group called "3", would hide every such letter and number.
    telling = sorted((each for each in names if sum(map(str.isalpha, each)) > 1), key=len, reverse=True)
    ways = [
        re.escape(each.capitalize()) if _ALSO_WORDS.fullmatch(each.lower()) else f"(?i:{re.escape(each)})"
        for each in telling
    ]
    return re.compile(f"(?<!{_LETTER})(?:{'|'.join(ways)})(?!{_LETTER})") if ways else None
