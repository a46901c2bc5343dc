"""Asks each reader for ideas, and offers the best of those that load."""

import re
from collections.abc import Iterator
from textwrap import dedent

from playtest_engine.errors import LabError
from playtest_engine.language.matcher import verbatim
from playtest_engine.language.matcher.facts import Facts, facts_of
from playtest_engine.language.matcher.ideas import Idea, unmarked
from playtest_engine.language.matcher.placement import Offer, Spot, placed, spot_at
from playtest_engine.language.problems import RulebookError

MAX_WORDS_LENGTH = 600
MAX_TRIED = 10
"""Each idea that is tried costs one loading of the game."""


def offers(
    text: str, words: str, line: int | None = None, limit: int = 5, *, replace: bool = False
) -> list[Offer]:
    """Sentences for `words`, best first.

    They go after `line`, or in its place with `replace`, if they can stand there. Without a line, a rule
    becomes a house rule.
    """
    words = _checked(words)
    try:
        facts = facts_of(re.sub(r"\r\n?", "\n", text))
    except RulebookError:
        return []
    spot, found = spot_at(facts, line, replace), list[Offer]()
    for idea in ideas_for(facts, words, spot)[:MAX_TRIED] if words else ():
        if len(found) < limit and (offer := placed(facts, idea, spot)):
            found.append(offer)
    return found


def in_words(text: str, words: str, line: int | None = None) -> Offer | None:
    """Keeps the words as a rule that only people follow."""
    facts = facts_of(re.sub(r"\r\n?", "\n", text))
    said = " ".join(_checked(words).replace("#", "").split())
    return placed(facts, Idea(f"In words: {said}", "section"), spot_at(facts, line, False)) if said else None


def ideas_for(facts: Facts, words: str, spot: Spot) -> list[Idea]:
    best: dict[tuple[str, str, int], Idea] = {}
    for idea in sorted(_ideas(facts, words, spot), key=lambda idea: -idea.score):
        best.setdefault((unmarked(idea.sentence).lower(), idea.kind, idea.line), idea)
    return list(best.values())


def _ideas(facts: Facts, words: str, spot: Spot) -> Iterator[Idea]:
    yield from verbatim.ideas(facts, words, spot)


def _checked(words: str) -> str:
    if len(words) > MAX_WORDS_LENGTH:
        raise LabError(f"Write one rule at a time, in at most {MAX_WORDS_LENGTH} letters.")
    return dedent(unmarked("\n".join(words.splitlines()))).strip()
