"""Brings words to their plain form: no endings, no contractions, numbers as digits and slips mended."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from playtest_engine.language.text.words import key_of

_LISTS = tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))
FILLER, CONCEPTS, RESOURCES, WEIGHTY, _ORDINARY = (
    frozenset(_LISTS[name].split()) for name in ("filler", "concepts", "resources", "weighty", "ordinary")
)
_PLAIN: dict[str, str] = {form: word for word, forms in _LISTS["forms"].items() for form in forms.split()}
_LIKELIEST = "card draw play player turn roll dice next hand discard skip point space seven eight three"
_CONTRACTIONS = (
    (r"\bcan'?t\b", "cannot"),
    (r"\bwon't\b", "will not"),
    (r"\b(do|does|did|is|are|has|have|must|should|could|would)n'?t\b", r"\1 not"),
    (r"\b(it|that|there|who|what|whatever|whoever|he|she)'s\b", r"\1 is"),
    (r"\b(you|they|we)'re\b|\b(you|they)re\b", r"\1\2 is"),
    (r"'ve\b", " have"),
    (r"\b(if|when) ur\b(?! turn| hand| score| pawn| card)", r"\1 you is"),
    (r"\bim\b|\bi'm\b", "you is"),
    # Endings are dropped later, and these two say who is meant.
    (
        r"(?<!of )(?<!all )(?<!the )\b(the )?(other (players|people)|opponents)\b(?!'| hand| card)",
        "everyone else",
    ),
    (r"\b((?:change|exchange|swap|switch)s?) (?:his|her|their|your|my|our) cards\b", r"\1 hand"),
    (r"\bgives\b", "grants"),
    (r"'(ll|d)\b|\blet's\b", ""),
    (r"(?<=\d)'s\b", "s"),
    (r"(?<=\w)s'(?!\w)", "s's"),
    (r"(?<=\d)[-–](?=\d)", " to "),
    (r"(?<=\d)\s*[x×]\s*(?=\d)", " by "),
    (r"(?<![\w-])-(?=\d)", "minus "),
    (r"\bd(?=\d)", "d "),
    (r"(?<=\d),(?=\d{3}\b)", ""),
)


def plain_words(words: str, known: frozenset[str], own: frozenset[str], mends: bool = True) -> list[str]:
    text = words.lower().replace("’", "'")
    for short, long in _CONTRACTIONS:
        text = re.sub(short, long, text)
    found: list[str] = []
    for word in re.findall(r"[-=]>|'s\b|[^\W_]+|[,;:.!?()\n=+&%−→–—]|\s-\s", text):
        plain = _plain_word(word, known, own, mends)
        if found and plain.isdigit() and found[-1].isdigit() and word.isalpha():
            tens, units = int(found[-1]), int(plain)
            if units == 100 or (tens >= 20 and tens % 10 == 0 and units < 10):
                found[-1] = str(tens * units if units == 100 else tens + units)
                continue
        if plain == "100" and word.isalpha() and found[-1:] == ["a"]:
            found.pop()
        if plain != "," or found[-1:] not in ([], [","]):
            found.append(plain)
    return found[:-1] if found[-1:] == [","] else found


@lru_cache(maxsize=8192)
def _plain_word(word: str, known: frozenset[str], own: frozenset[str], mends: bool) -> str:
    if word in _PLAIN:
        return _PLAIN[word]
    if word in ("'s", "%"):
        return word
    if not word.isalnum():
        return ","
    if number := re.fullmatch(r"([0-9]{1,9})(s|st|nd|rd|th)?", word):
        return {None: "{}", "s": "#{}"}.get(number[2], "{}th").format(int(number[1]))
    if (key := key_of(word)).isascii() and key.isdigit():
        return f"#{key}" if word.endswith("s") else key[:9]
    stems = _stems(word)
    if exact := next((stem for stem in stems if stem in known or stem in own), None):
        return exact
    if mends and _ORDINARY.isdisjoint(stems):
        for stem in (stem for stem in stems if 3 <= len(stem) <= 20):
            near = (each for each in _spellings(known, own).get(stem[0], ()) if _is_slip(stem, each))
            if meant := next(near, None):
                return _plain_word(meant, known, own, False)
    return re.sub(r"(?<=..)ies$", "y", word).removesuffix("s" * (len(word) > 3 and not word.endswith("ss")))


def _stems(word: str) -> list[str]:
    stems = [word]
    for ending, new in (
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ):
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + new) > 2:
            stems += [stem, stem[:-1]] if stem[-1] == stem[-2] and len(ending) > 1 else [stem]
    return stems


@lru_cache(maxsize=16)
def _spellings(known: frozenset[str], own: frozenset[str]) -> dict[str, list[str]]:
    """By first letter, which people seldom get wrong. The likeliest words come first."""
    by_letter: dict[str, list[str]] = {}
    for word in [*_LIKELIEST.split(), *sorted(own), *sorted(known)]:
        if len(word) > 3:
            by_letter.setdefault(word[0], []).append(word)
    return by_letter


def _is_slip(typed: str, word: str) -> bool:
    """Whether one letter is missing, extra, wrong, or swapped with the next."""
    if abs(len(typed) - len(word)) > 1:
        return False
    at = next(
        (n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(map(len, (typed, word)))
    )
    if len(typed) != len(word):
        return typed[at + 1 :] == word[at:] or typed[at:] == word[at + 1 :]
    is_swapped = typed[at : at + 2] == word[at : at + 2][::-1] and typed[at + 2 :] == word[at + 2 :]
    return is_swapped or (len(word) > 4 and typed[at + 1 :] == word[at + 1 :])
