"""Asks each reader for ideas, and offers the best of those that load."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace as changed
from textwrap import dedent

from playtest_engine.errors import LabError
from playtest_engine.language.matcher import (
    composer,
    edits,
    idioms,
    luck,
    pieces,
    restrictions,
    rounds,
    statements,
    themes,
    variants,
    verbatim,
)
from playtest_engine.language.matcher.asides import likely_rules, without_asides
from playtest_engine.language.matcher.composer import TO_FILL_IN
from playtest_engine.language.matcher.cookbook import entries
from playtest_engine.language.matcher.facts import Facts, facts_of
from playtest_engine.language.matcher.ideas import Idea, unmarked
from playtest_engine.language.matcher.lexicon import concepts, gist_of
from playtest_engine.language.matcher.placement import Offer, Spot, placed, spot_at
from playtest_engine.language.matcher.query import Query
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.text.words import keys_of

MAX_WORDS_LENGTH = 600
MAX_TRIED, MAX_SECONDS = 8, 3.0
"""Each idea that is tried costs one loading of the game, which takes long for a very long text."""
LEAST_FIT = 0.58
BEHIND_THE_BEST = 0.2
"""An idea that fits this much worse than the best offer is another meaning, and is left out."""
_AS_GOOD = 0.9
_UNDERSTOOD = 0.88
"""Below this, a reading has left out words that a theme may account for."""
_READERS = (idioms, variants, edits, statements, restrictions, pieces, luck, rounds, composer)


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
    return [offer for _, offer in best(facts, words, spot_at(facts, line, replace), limit)]


def in_words(text: str, words: str, line: int | None = None) -> Offer | None:
    """Keeps the words as a rule that only people follow."""
    facts = facts_of(re.sub(r"\r\n?", "\n", text))
    said = " ".join(_checked(words).replace("#", "").split())
    return placed(facts, Idea(f"In words: {said}", "section"), spot_at(facts, line, False)) if said else None


def best(facts: Facts, words: str, spot: Spot, limit: int) -> list[tuple[Idea, Offer]]:
    found: list[tuple[Idea, Offer]] = []
    deadline = time.process_time() + MAX_SECONDS
    for idea in ideas_for(facts, words, spot)[:MAX_TRIED] if words else ():
        first = found[0][0] if found else None
        if time.process_time() > deadline:
            break
        if first and idea.score <= TO_FILL_IN < first.score:
            break
        if len(found) >= limit or (first and idea.score < min(first.score, 1) - BEHIND_THE_BEST):
            break
        # The language may not mean by the words what the student does, so one more reading is worth showing.
        if first and first.score == verbatim.EXACT and (len(found) > 1 or idea.score < _AS_GOOD):
            break
        if any(_key(idea) == _key(each) for each, _ in found):
            continue
        offer = placed(facts, pieces.with_needs(pieces.with_each_die(idea, facts), facts), spot)
        if offer and (offer.place == "house rule" or not spot.only_rules):
            found.append((idea, changed(offer, unused=_unused(facts, words, offer))))
    return found


def ideas_for(facts: Facts, words: str, spot: Spot) -> list[Idea]:
    # A rule that bots have tried from the cookbook goes in just as they tried it: as one house rule.
    every = [each.idea(verbatim.EXACT) for each in entries(facts) if each.plain == words]
    every += [*verbatim.ideas(facts, words, spot), *_read(facts, words, spot)]
    if spot.replaces:
        every = [changed(idea, score=idea.score - 0.3 * (idea.line not in (0, spot.line))) for idea in every]
    distinct: dict[object, Idea] = {}
    for idea in sorted(every, key=lambda idea: -idea.score):
        if idea.score >= LEAST_FIT:
            # Words taken as typed may fail to load where the same words, once understood, do not.
            is_typed = idea.score in (verbatim.EXACT, verbatim.NEW_NAME)
            distinct.setdefault((_key(idea), is_typed), idea)
    return list(distinct.values())


def _read(facts: Facts, words: str, spot: Spot) -> list[Idea]:
    """The ideas of the first reading that is understood, or else the best guesses of any."""
    rule = without_asides(words)
    guesses: list[Idea] = []
    for said in dict.fromkeys((rule, words, *likely_rules(rule))):
        q = Query(facts, gist_of(said, facts), spot)
        found = _ideas(q)
        if not spot.is_building and all(idea.score < _UNDERSTOOD for idea in found):
            found += _by_theme(q)
        if any(idea.score > idioms.FOR_A_PURPOSE for idea in found):
            return found
        guesses = guesses or found
    return guesses


def _ideas(q: Query) -> list[Idea]:
    return [idea for each in _READERS for idea in each.ideas(q) if idea.score >= LEAST_FIT]


def _by_theme(q: Query) -> Iterator[Idea]:
    for said in themes.restatements(q):
        if found := _ideas(changed(q, gist=gist_of(said, q.facts))):
            yield changed(max(found, key=lambda idea: idea.score), score=_UNDERSTOOD)


def _key(idea: Idea) -> object:
    return keys_of(unmarked(idea.sentence)), idea.kind, idea.line


def _unused(facts: Facts, words: str, offer: Offer) -> tuple[str, ...]:
    """The student's words that mean nothing to the matcher, and that the offer does not repeat."""
    lost = set(gist_of(words, facts).unknown) - set(concepts(offer.sentence, facts).split())
    said = dict.fromkeys(re.findall(r"[^\W\d_]{3,}", words))
    return tuple(word for word in said if concepts(word, facts).strip() in lost)


def _checked(words: str) -> str:
    if len(words) > MAX_WORDS_LENGTH:
        raise LabError(f"Write one rule at a time, in at most {MAX_WORDS_LENGTH} letters.")
    return dedent(unmarked("\n".join(words.splitlines()))).strip()
