"""Patterns over a gist, written much like those of the table of forms.

`a/b` is either word, `[…]` can be left out, `(… | …)` is a choice, and `…` alone is any words. `^` and `$`
are the ends. `-(…)` and `+(…)` say what must not, or must, come next. `{n}` is a slot, and `{x:a/b}` a slot
for those words.
"""

import re
from collections.abc import Iterator
from functools import cache

NUMBER, FACE, WHO, COUNTER, OWN, MARK = r"\d+", r"#\S+", r"@\S+", r"\$\S+", r"~\S+", r"&\S+"
_SLOTS = {
    **dict.fromkeys(("n", "m", "k"), NUMBER),
    **dict.fromkeys(("face", "other"), FACE),
    **dict.fromkeys(("who", "to"), WHO),
    "counter": COUNTER,
    "own": OWN,
    "mark": MARK,
    "nth": r"\d+th",
    "word": r"[a-z]+",
}
_SYNTAX = {
    "[": "(?:",
    "]": ")?",
    "(": "(?:",
    "-(": "(?!",
    "+(": "(?=",
    ")": ")",
    "|": "|",
    "…": r"(?:\S+ )*?",
    "^": "^",
    "$": "$",
}


class Found(dict[str, str]):
    """The slots of a match. One that was left out is empty."""

    def __init__(self, match: re.Match[str]) -> None:
        super().__init__({name.split("_")[0]: text for name, text in match.groupdict().items() if text})
        self.start, self.end, self.words = match.start(), match.end(), match[0].split()

    def __missing__(self, slot: str) -> str:
        return ""

    def __bool__(self) -> bool:
        return True

    def says(self, *words: str) -> bool:
        return any(word in self.words for word in words)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Every word of a gist is followed by one space."""
    parts = []
    for at, part in enumerate(re.findall(r"[-+]?\(|[\[\])|]|[^\s\[\]()|]+", pattern)):
        if part in _SYNTAX:
            parts.append(_SYNTAX[part])
        elif part[0] == "{" and part[-1] == "}" and part.count("{") == 1:
            slot, _, words = part[1:-1].partition(":")
            parts.append(f"(?P<{slot}_{at}>{_either(words) if words else _SLOTS[slot]}) ")
        else:
            parts.append(f"(?:{_either(part)}) ")
    return re.compile(rf"(?<!\S)(?:{''.join(parts)})")


def _either(words: str) -> str:
    return "|".join(_SLOTS[word[1:-1]] if word[0] == "{" else re.escape(word) for word in words.split("/"))


def find(pattern: str, gist: str) -> Found | None:
    match = compiled(pattern).search(gist)
    return Found(match) if match else None


def find_all(pattern: str, gist: str) -> Iterator[Found]:
    return map(Found, compiled(pattern).finditer(gist))


def find_at(pattern: str, gist: str, at: int) -> Found | None:
    match = compiled(pattern).match(gist, at)
    return Found(match) if match and match.end() > at else None


def rewritten(pattern: str, replacement: str, gist: str) -> str:
    def filled(match: re.Match[str]) -> str:
        return "".join(f"{word} " for word in replacement.format_map(Found(match)).split())

    return compiled(pattern).sub(filled, gist)
