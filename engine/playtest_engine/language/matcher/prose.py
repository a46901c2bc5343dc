"""Starts a rulebook from a student's own description of their game."""

import re
import time

from playtest_engine.language.matcher.facts import facts_of
from playtest_engine.language.matcher.ideas import OPEN, unmarked
from playtest_engine.language.matcher.pieces import with_needs
from playtest_engine.language.matcher.placement import Offer, Spot, placed
from playtest_engine.language.matcher.search import MAX_WORDS_LENGTH, ideas_for
from playtest_engine.language.matcher.verbatim import EXACT
from playtest_engine.language.problems import RulebookError

_SURE = 0.85
"""Below this, part of the sentence was not understood, and would be lost."""
_SECONDS = 5.0
_GOAL = re.compile(r"(?:the |your )?(?:goal|aim|object(?:ive)?)(?: of the game)?(?: is(?: to)?|:) (.*)", re.I)
_BREAK = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|[\r\n]+")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|[0-9]+[.)])[ \t]+", re.MULTILINE)


def rulebook_from_words(title: str, prose: str) -> str:
    """A sentence that is understood stands under a comment with the student's words. The rest stay words."""
    said = list(filter(None, map(_one_line, _BREAK.split(_BULLET.sub("", prose)))))
    goals = {each: goal[1] for each in said if (goal := _GOAL.fullmatch(each))}
    text = f"Game: {_one_line(title)}\n"
    text += "".join(f"Goal: {goal[:1].upper()}{goal[1:]}\n" for goal in goals.values())
    left, deadline = dict(enumerate(said)), time.process_time() + _SECONDS
    # Pieces come first, so that a rule may name one that is described after it. Rules about what happens in
    # a turn are tried again once the turn is known.
    for kinds in (("piece", "section"), ("piece", "set-up", "action", "rule", "before"), ("rule",)):
        for n, words in list(left.items()):
            is_due = time.process_time() < deadline and len(words) <= MAX_WORDS_LENGTH
            if is_due and (offer := _understood(text, goals.get(words, words), kinds, words in goals)):
                text = _with_origin(offer, left.pop(n))
    worded = "".join(f"In words: {words}\n" for words in left.values() if words not in goals)
    return text + "\n" * bool(worded) + worded


def _one_line(words: str) -> str:
    return " ".join(re.sub(r"#(?![0-9])", "", unmarked(words)).split())


def _understood(text: str, words: str, kinds: tuple[str, ...], is_goal: bool) -> Offer | None:
    try:
        facts = facts_of(text)
    except RulebookError:
        return None
    spot = Spot(line=text.count("\n"), is_building=True)
    sure = (
        each for each in ideas_for(facts, words, spot) if each.score >= _SURE and OPEN not in each.sentence
    )
    # The usual wording is plainer about who is meant than the student's own, even where that is valid too.
    for idea in sorted(sure, key=lambda idea: -min(idea.score, 0.94 if idea.score == EXACT else 2))[:2]:
        if not set(re.findall(r"\d\d+|[2-9]", words)) <= set(re.findall(r"\d\d+|[2-9]", idea.sentence)):
            continue
        if idea.kind not in kinds or (idea.kind == "action" and is_goal):
            return None
        if offer := placed(facts, with_needs(idea, facts), spot):
            return offer
    return None


def _with_origin(offer: Offer, words: str) -> str:
    lines = offer.applied_text.split("\n")
    first = lines[offer.applied_line - 1]
    margin = first[: len(first) - len(first.lstrip())]
    lines.insert(offer.applied_line - 1, f"{margin}# You wrote: {words}")
    return "\n".join(
        line + "  # Added, since a rule needs it" * (line.strip() in offer.also) for line in lines
    )
