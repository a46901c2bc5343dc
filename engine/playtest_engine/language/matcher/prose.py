"""Starts a rulebook from a student's own description of their game."""

import re
import time

from playtest_engine.language.matcher.facts import Facts, facts_of
from playtest_engine.language.matcher.ideas import OPEN, Idea, unmarked
from playtest_engine.language.matcher.lexicon import gist_of
from playtest_engine.language.matcher.pieces import with_needs
from playtest_engine.language.matcher.placement import Offer, Spot, placed
from playtest_engine.language.matcher.query import Query
from playtest_engine.language.matcher.search import MAX_WORDS_LENGTH, ideas_for
from playtest_engine.language.matcher.verbatim import EXACT, NEW_NAME
from playtest_engine.language.problems import RulebookError

_SURE = 0.85
"""Below this, part of the sentence was not understood, and would be lost."""
_SECONDS = 5.0
_GOAL = re.compile(r"(?:the |your )?(?:goal|aim|object(?:ive)?)(?: of the game)?(?: is(?: to)?|:) (.*)", re.I)
_BREAK = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|[\r\n]+")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|[0-9]+[.)])[ \t]+|\*\*", re.MULTILINE)
_HEADING = re.compile(
    r"(?:pieces|components|materials|you need|set.?up|(?:how to )?play|rules|ending|end|winning): *", re.I
)
_PARTS = re.compile(r"[,;] (?:and |then )?| and (?:then )?| then ")
_SUBJECT = re.compile(r"(?:each|every|all)\b.*?\b(?:has|have|gets?|with|takes?|receives?) ", re.I)
_THINGS = ("piece", "section", "set-up")
_PASSES = (
    ("piece", "section"),
    _THINGS,
    (*_THINGS, "action", "rule", "before"),
    ("rule", "before", "replace"),
)
"""Pieces come first, so that a rule may name one that is described after it. Rules about what happens in a
turn are tried again once the turn is known."""
_SAID_ALREADY = {
    "shuffle [deck/card] [well]": r"\bdeck\b",
    "[{who}] take turn [@left] | [play/turn] [go] @left": "^on your turn",
    "[{who}] may ~stop [anytime | if @you want]": '^"stop"',
    "[@all] [pawn] start/begin [at/on/from] (start/gamestart | space 1 | first space)": "on space 1",
    "rest [of card] is deck": r"\bdeck\b",
}
"""What needs no sentence of its own, once the rulebook says this."""


def rulebook_from_words(title: str, prose: str) -> str:
    """A sentence that is understood stands under a comment with the student's words. The rest stay words."""
    said = list(filter(None, map(_one_line, _BREAK.split(_BULLET.sub("", prose)))))
    goals = {each: goal[1] for each in said if (goal := _GOAL.fullmatch(each))}
    text = f"Game: {_one_line(title)}\n"
    text += "".join(f"Goal: {goal[:1].upper()}{goal[1:]}\n" for goal in goals.values())
    left = {
        n: each for n, each in enumerate(said) if _bare(each) and each.lower() != _one_line(title).lower()
    }
    deadline = time.process_time() + _SECONDS
    for kinds in _PASSES:
        for n, words in list(left.items()):
            if time.process_time() > deadline or len(words) > MAX_WORDS_LENGTH:
                continue
            if offer := _understood(text, goals.get(words) or _bare(words), kinds, words in goals):
                text = _with_origin(offer, left.pop(n))
            elif kinds == _THINGS and words not in goals:
                text, is_whole = _with_listed_things(text, words)
                left = {at: each for at, each in left.items() if at != n or not is_whole}
    worded = "".join(
        f"# You wrote this, which the rules above say already: {words}\n"
        if time.process_time() < deadline and _is_said_already(text, _bare(words))
        else f"In words: {words}\n"
        for words in left.values()
        if words not in goals
    )
    return text + "\n" * bool(worded) + worded


def _one_line(words: str) -> str:
    return " ".join(re.sub(r"#(?![0-9])", "", unmarked(words)).split())


def _bare(words: str) -> str:
    heading = _HEADING.match(words)
    return words[heading.end() :] if heading else words


def _facts(text: str) -> Facts | None:
    try:
        return facts_of(text)
    except RulebookError:
        return None


def _with_listed_things(text: str, words: str) -> tuple[str, bool]:
    """Takes the pieces out of a list, and says whether that was all of it."""
    parts = _PARTS.split(_bare(words).rstrip("."))
    if len(parts) < 2 or re.search(r"\b(if|when|whenever|turn|round|can|may|wins?)\b", words, re.I):
        return text, False
    subject, is_whole = _SUBJECT.match(parts[0]), True
    for n, part in enumerate(parts):
        own = subject[0] + part if subject and n and re.match(r"\d|an? |one |two |three ", part) else part
        if offer := _understood(text, own, _THINGS, False, as_typed=False):
            text = _with_origin(offer, words)
        else:
            is_whole &= bool(re.fullmatch(r"(?i)shuffle( the \w+)?", part)) or _is_said_already(text, part)
    return text, is_whole and f"# You wrote: {words}" in text


def _is_said_already(text: str, words: str) -> bool:
    if len(words) > MAX_WORDS_LENGTH or not (facts := _facts(text)):
        return False
    q = Query(facts, gist_of(words, facts), Spot())
    found = ((q.find_in_full(pattern), needed) for pattern, needed in _SAID_ALREADY.items())
    return any(each and q.fit(each.words) == 1 and facts.says(needed) for each, needed in found)


def _understood(
    text: str, words: str, kinds: tuple[str, ...], is_goal: bool, as_typed: bool = True
) -> Offer | None:
    if not (facts := _facts(text)):
        return None
    spot = Spot(line=text.count("\n"), is_building=True)
    sure = (each for each in ideas_for(facts, words, spot) if _is_sure(each, words, as_typed))
    # The usual wording is plainer about who is meant than the student's own, even where that is valid too.
    for idea in sorted(sure, key=lambda idea: -min(idea.score, 0.84 if idea.score == EXACT else 2))[:2]:
        if idea.kind not in kinds or (idea.kind == "action" and is_goal):
            return None
        if offer := placed(facts, with_needs(idea, facts), spot):
            return offer
    return None


def _is_sure(idea: Idea, words: str, as_typed: bool) -> bool:
    # Nearly any words can be read as the name of a new piece.
    is_new_name = idea.score == NEW_NAME and not re.search(r'"|called|\bpile\b', words)
    if is_new_name or (not as_typed and idea.score == EXACT):
        return False
    numbers = set(re.findall(r"\d\d+|[2-9]", words)) - {"52"}
    return (
        idea.score >= _SURE
        and OPEN not in idea.sentence
        and numbers <= set(re.findall(r"\d+", idea.sentence))
    )


def _with_origin(offer: Offer, words: str) -> str:
    lines = offer.applied_text.split("\n")
    first = lines[offer.applied_line - 1]
    margin = first[: len(first) - len(first.lstrip())]
    lines.insert(offer.applied_line - 1, f"{margin}# You wrote: {words}")
    return "\n".join(
        line + "  # Added, since a rule needs it" * (line.strip() in offer.also) for line in lines
    )
