"""Right-to-left text, such as Arabic and Hebrew, inside a report that runs from left to right."""

import re

RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
"""For a character class."""
_OURS = re.compile(f"[{RIGHT_TO_LEFT}]")
_OTHER = re.compile(f"[^\\W\\d_{RIGHT_TO_LEFT}]")
_SIGNED = re.compile(r"[,·] \d\d? [A-Z][a-z]{2} \d{4}\b")
# From a first letter to a last, and to a number or full stop that ends the phrase.
_PHRASE = re.compile(f"[{RIGHT_TO_LEFT}](?:[^\n·→“”()]*[{RIGHT_TO_LEFT}])?(?:(?: \\d+)?[.!?]?(?=$|\n|”| ·))?")
_WORDS = re.compile(f"[{RIGHT_TO_LEFT}]+(?:[ \u200c\u200d]+[{RIGHT_TO_LEFT}]+)*")
_ISOLATED = "\u2067{}\u2069"


def is_right_to_left(text: str) -> bool:
    """Whether a passage starts in such a script, and is not a name with a date or English words after it."""
    ours, other = _OURS.search(text), _OTHER.search(text)
    if not ours or (other and other.start() < ours.start()) or _SIGNED.search(text):
        return False
    words = text.split()
    return sum(word.islower() for word in words) <= sum(bool(_OURS.search(word)) for word in words)


def is_mostly_right_to_left(text: str) -> bool:
    return len(_OURS.findall(text)) > len(_OTHER.findall(text)) and not _SIGNED.search(text)


def isolated(text: str) -> str:
    """The text with invisible marks that keep such phrases apart from the dates and numbers beside them."""
    if is_right_to_left(text):
        return "\n".join(map(_ISOLATED.format, text.split("\n")))

    def wrap(found: re.Match[str]) -> str:
        if is_mostly_right_to_left(found[0]):
            return _ISOLATED.format(found[0])
        return _WORDS.sub(lambda words: _ISOLATED.format(words[0]), found[0])

    return _PHRASE.sub(wrap, text)
