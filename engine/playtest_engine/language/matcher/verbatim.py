"""The student's own words, where they are a sentence already or need only a small repair."""

import difflib
import re
from collections.abc import Iterator
from itertools import islice

from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import Idea, Kind, capital, guess
from playtest_engine.language.matcher.placement import Spot
from playtest_engine.language.matcher.spelling import CONCEPTS
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.text.explanations import is_known
from playtest_engine.language.text.grammar import might_be, vocabulary
from playtest_engine.language.text.names import RANKS, SUITS, Names
from playtest_engine.language.text.outline import outline
from playtest_engine.language.text.parser import Reading, parse
from playtest_engine.language.text.words import BLOCK, Token, tokens_of

EXACT = 10.0
_REPAIRED, NEW_NAME, _UNTIMED = 0.97, 0.95, 0.66
_RUNNING_ON = 0.84
"""Without a comma, the language may end the condition somewhere else than the student does."""
_MAX_REPAIRS = 14
_MAX_WORK = 10_000
_KINDS: dict[str, Kind] = {
    "section": "section",
    "definition": "rule",
    "rule": "rule",
    "fact": "rule",
    "sentence": "action",
    "setting": "setting",
    "piece": "piece",
    "card": "piece",
}


def ideas(facts: Facts, words: str, spot: Spot) -> Iterator[Idea]:
    try:
        sentences = outline(words)
    except RulebookError:
        return
    if not sentences:
        return
    first, names = sentences[0], facts.parsed.names
    if first.label:
        yield Idea(words, "section", EXACT)
        return
    if re.search(r"\d[-–]\d", re.sub(r'"[^"]*"', "", words)):
        # The language has no such ranges, and would read "2-4" as "2 or 4".
        return
    opens = bool(first.children) or (first.has_colon and spot.replaces)
    whole = capital(words) + "." * (words[-1] not in ".:!")
    readings = _readings(first.text, opens, names, spot)
    if any(each.node for each in readings.values()):
        # What beats what changes nothing in a game that never asks.
        is_idle = re.fullmatch(r"(?i)(?!if |when )[^,]* beats? [^,]*", words) and not (
            facts.says(r"\bbeats?\b") or facts.is_unwritten or spot.line
        )
        runs_on = re.fullmatch(r"(?i)(if|when)\b[^,:]*", words)
        yield from (
            () if is_idle else _as_read(facts, whole, readings, spot, _RUNNING_ON if runs_on else EXACT)
        )
    elif len(sentences) == 1 and not first.children:
        stuck, work = max((each.stuck_at for each in readings.values()), default=0), 0
        for text in islice(dict.fromkeys(_repairs(first.text, names, stuck)), _MAX_REPAIRS):
            readings = _readings(text, opens, names, spot)
            # Nearly any words can be the name of a new piece, so those are not taken for a repair.
            kept = {c: r for c, r in readings.items() if c == spot.category or c not in ("piece", "setting")}
            yield from _as_read(facts, capital(text) + ".:"[opens], kept, spot, _REPAIRED)
            work += sum(each.work for each in readings.values())
            if work > _MAX_WORK or any(each.node for each in kept.values()):
                return


def _readings(text: str, opens: bool, names: Names, spot: Spot) -> dict[str, Reading]:
    tokens = (*tokens_of(text), *[Token(BLOCK, BLOCK)] * opens)
    categories = sorted(_KINDS, key=lambda category: category != spot.category)
    return {
        each: parse(tokens, names.spans(tokens), each)
        for each in categories
        if (each != "card" or spot.category == "card") and (each == "sentence" or might_be(each, tokens))
    }


def _as_read(
    facts: Facts, text: str, readings: dict[str, Reading], spot: Spot, score: float
) -> Iterator[Idea]:
    category = next((each for each, reading in readings.items() if reading.node), None)
    if category is None:
        return
    if text.startswith("Add ") and "piece" in readings and readings["piece"].node:
        category = "piece"
    kind = _KINDS[category]
    if kind == "action" and spot.category != "sentence":
        order = text[:1].lower() + text[1:]
        if order.startswith("deal"):
            yield Idea(text, "set-up", score)
        moment = "At the start of your turn" if facts.has_turns else "At the end of each round"
        yield Idea(f"{guess(moment)}, {order}", "rule", _UNTIMED)
        if not spot.replaces:
            yield Idea(text, "action", _UNTIMED - 0.01)
    elif not spot.line and (kind == "setting" or (kind == "piece" and text.startswith(("Add ", "Aces ")))):
        yield Idea(text, "rule", score)
    elif kind in ("piece", "setting") and spot.category != category and not text.startswith("Add "):
        # "There is a ladder from 4 to 14" reads as a counter, so a reader that understands it comes first.
        yield Idea(text, kind, NEW_NAME)
    else:
        yield Idea(text, kind, score)


def _repairs(text: str, names: Names, stuck: int) -> Iterator[str]:
    """With its spelling mended, or with one small word added."""
    tokens = tokens_of(text)
    known = [*names.spellings.values(), *RANKS, *SUITS, "hand", *vocabulary().values()]
    by_lower = {word.lower(): word for word in reversed(known)}
    unknown = [token for token in tokens if not is_known(token, names)]
    if len(unknown) > 3:
        return

    def replaced(text: str, token: Token, word: str) -> str:
        return " ".join((text[: token.column] + word + text[token.column + len(token.text) :]).split())

    def close(token: Token) -> list[str]:
        matches = [
            by_lower[each] for each in difflib.get_close_matches(token.text.lower()[:40], by_lower, 2, 0.74)
        ]
        return [each + "s" * (token.is_plural and not each.endswith("s")) for each in matches]

    # A "ladder" is no slip for a "leader".
    spellings = {token: [] if token.text.lower() in CONCEPTS else close(token) for token in unknown}
    for choice in range(2 if unknown and all(spellings.values()) else 0):
        mended = text
        for token in reversed(unknown):
            mended = replaced(mended, token, (spellings[token][choice:] or spellings[token])[0])
        yield mended
    for token in () if unknown else tokens[stuck : stuck + 1]:
        # "Up to 3" is another amount than 3.
        is_amount = re.search(r"(?i)\b(up|down) $", text[: token.column])
        small = ("the", "a", "your") if is_amount else ("the", "a", "to", "your")
        yield from (replaced(text, token, f"{word} {token.text}") for word in small)
