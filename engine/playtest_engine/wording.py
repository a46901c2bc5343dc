"""Plurals, lists and quotations, for any sentence that a person reads."""

from collections.abc import Sequence


def plural(number: float, noun: str, irregular: str = "") -> str:
    """`card` or `cards`."""
    return noun if number == 1 else irregular or noun + "s"


def counted(number: float, noun: str, irregular: str = "") -> str:
    """`1 card`, `7 cards`."""
    return f"{number:,.15g} {plural(number, noun, irregular)}"


def either(words: Sequence[str], joiner: str = "or") -> str:
    """`red, green or blue`."""
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(given: object) -> str:
    """What someone typed, on one line and cut short, for an error message."""
    text = " ".join(str(given).split())
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


def curly_quoted(text: str) -> str:
    """A cell or a title from someone's file, whose own apostrophes would make straight quotes confusing."""
    return f"“{shorten(text, 40)}”"


def shorten(text: str, limit: int = 70) -> str:
    """`text` on one line of at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def in_words(name: str) -> str:
    """`hand_size` as `Hand size`."""
    return name.replace("_", " ").capitalize()
