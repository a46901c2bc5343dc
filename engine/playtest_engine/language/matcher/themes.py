"""Knows a common house rule by what it mentions, in any order, and puts it in words that the readers know."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.lexicon import concepts, spelled
from playtest_engine.language.matcher.patterns import Found, find, rewritten
from playtest_engine.language.matcher.query import DECISIVE, NEGATIONS, Query
from playtest_engine.language.matcher.spelling import WEIGHTY

_MOST_UNKNOWN = 4
_OLD_RULE = "(insteadof | , not) … +(, | $) | from {n} [{word}] +(to)"


@dataclass(frozen=True)
class _Theme:
    game: str
    cues: tuple[str, ...]
    means: str
    words: frozenset[str]
    """Those that it accounts for."""


def restatements(q: Query) -> Iterator[str]:
    plain = spelled(q.gist.said, q.facts, _vocabulary())
    for theme in _themes():
        found = _cues_found(theme, (q.gist.full, plain))
        if not found or not q.facts.says(theme.game):
            continue
        slots = {name: text for each in reversed(found) for name, text in each.items()}
        denials = NEGATIONS.intersection(word for each in found for word in each.words)
        card = w.one(slots["face"], q.facts) if "face" in slots else ""
        said = theme.means.format(**slots, card=card, task=q.gist.task)
        if _loses_nothing(q, theme.words | denials | set(concepts(said, q.facts).split())):
            yield said


def _cues_found(theme: _Theme, texts: tuple[str, str]) -> list[Found]:
    """Empty unless every cue holds."""
    every: list[Found] = []
    for cue in theme.cues:
        found = next(filter(None, (find(cue.removeprefix("!"), text) for text in texts)), None)
        if bool(found) == cue.startswith("!"):
            return []
        every += [found] if found else []
    return every


def _loses_nothing(q: Query, kept: frozenset[str]) -> bool:
    """Whether every number, card, player, deed, denial and condition that was said has its place."""
    said = rewritten(_OLD_RULE, "", q.gist.full).split()
    names = {name for word in kept for name in word.lstrip("#").split("|")}
    lost = {word for word in said if not names.issuperset(word.lstrip("#").split("|"))}
    if any(DECISIVE.fullmatch(word) or word in NEGATIONS or word in WEIGHTY for word in lost):
        return False
    unknown = lost.intersection(q.gist.unknown)
    for at in (at for at, word in enumerate(said) if word in ("if", "until", "unless")):
        telling = (
            word for word in said[at + 1 :] if word in unknown or (word not in lost and word[0] != "@")
        )
        if next(telling, "") in unknown:
            return False
    return len(unknown) <= _MOST_UNKNOWN


@cache
def _themes() -> list[_Theme]:
    table = tomllib.loads((Path(__file__).parent / "themes.toml").read_text(encoding="utf-8"))
    classes, themes = table.pop("classes"), []
    for each in table.values():
        *cues, also = (
            re.sub(r"[A-Z]{2,}", lambda name: f"({classes[name[0]]})", cue)
            for cue in (*each["cues"], each.get("also", ""))
        )
        wanted = " ".join([also, classes["HARMLESS"], *(cue for cue in cues if cue[0] != "!")])
        words = frozenset(re.findall(r"[@#$~]?\w+", re.sub(r"\{\w+[:}]", " ", wanted)))
        # A denial in one of a cue's wordings does not excuse a denial of the whole rule.
        words -= NEGATIONS - set(re.findall(r"@?\w+", also))
        themes.append(_Theme(each["game"], tuple(cues), each["means"], words))
    return themes


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for each in _themes() for word in each.words if word.isalpha() and len(word) > 2)
