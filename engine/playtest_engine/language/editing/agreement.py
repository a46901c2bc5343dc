"""Mends the English of a changed sentence. The reader takes "you draws 1 cards", but people should not."""

import re
from collections.abc import Iterator
from itertools import pairwise

from playtest_engine.language.editing.draft import Draft
from playtest_engine.language.text.grammar import vocabulary
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import BLOCK, QUOTED, Token, key_of, keys_of, tokens_of

PAST = {"draw": "drawn", "take": "taken", "give": "given", "choose": "chosen", "lose": "lost", "pay": "paid"}
NOT_PRESENT = {
    *PAST.values(),
    "drew",
    "took",
    "gave",
    "chose",
    "led",
    "stole",
    "stolen",
    "overtook",
    "overtaken",
}
_UNITS = keys_of(
    "card space square step turn round game team player row column joker pawn piece token deck die"
)
_UNCHANGING = ("can", "cannot", "may", "must", "either", "secretly", "did", "was", "were", "had")
_THIRD = {"is": "is", "have": "has", "do": "does", "go": "goes"}
_DOUBLED = ("put", "stop", "get", "win")

Change = tuple[Token, str]


def agreed(draft: Draft, text: str, category: str, has_block: bool, start: int = 0, end: int = 10**6) -> str:
    """Only phrases that touch the letters from `start` to `end` are mended, and the rest stays as it is."""
    node = draft.read(text, category, has_block)
    if node is None:
        return text
    changes: dict[Token, str] = {}
    for part in node.walk():
        low, high = span_of(part)
        if low <= end and high >= start:
            changes |= dict([*_numbers(draft, part), *_verbs(part)])
    tokens = tokens_of(text)
    for token, following in pairwise(tokens):
        if token.key == "a":
            changes[token] = (
                "an" if re.match(r'(?i)"?([aeio]|u(?!n[i]|s)|8|1[18]\b)', following.text) else "a"
            )
    for token in sorted(changes, key=lambda each: -each.column):
        at, word = token.column, changes[token]
        if text.startswith(token.text, at) and not text.startswith(("n't", "n’t"), at + len(token.text)):
            word = capital(word) if token.text[0].isupper() else word
            text = text[:at] + word + text[at + len(token.text) :]
    return text


def span_of(node: Node) -> tuple[int, int]:
    """Without the block at its end."""
    tokens = list(node.tokens())
    words = [each for each in tokens if each.key != BLOCK]
    return tokens[0].column, words[-1].column + len(words[-1].text) if words else tokens[0].column


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapital(draft: Draft, text: str) -> str:
    """For the middle of a sentence. A name keeps its capital."""
    key = next(iter(keys_of(text)), "")
    is_name = draft.names.spellings.get(key, "")[:1].isupper() and key not in vocabulary()
    return text if is_name or key in ("ace", "jack", "queen", "king") else text[:1].lower() + text[1:]


def _numbers(draft: Draft, node: Node) -> Iterator[Change]:
    if node.is_a("several", "some", "every", "as_many") and node.get("description"):
        count = node["quantity"].get("count") if node.get("quantity") else None
        is_one = bool(count and count.category == "numeral" and count.number == 1)
        is_many = not (is_one or node.is_a("some") or node.says("each", "every"))
        if not node.says("no", "any") and (noun := _head_noun(node["description"])):
            yield from _counted(draft, noun, is_many)
    for before, part in zip(node.parts, node.parts[1:], strict=False):
        if isinstance(before, Node) and before.category == "numeral" and isinstance(part, Token):
            if part.key == "times" and not node.is_a("times"):
                yield part, "time" if before.number == 1 else "times"
            elif part.key in _UNITS:
                yield from _counted(draft, part, before.number != 1)


def _head_noun(description: Node) -> Token | None:
    inner = description.get("description") or description.get("head") or description.get("noun")
    if inner:
        return _head_noun(inner)
    is_noun = description.is_a("plain_noun", "word_noun", "named_noun", "numeral_noun")
    return list(description.tokens())[-1] if is_noun else None


def _counted(draft: Draft, noun: Token, is_many: bool) -> Iterator[Change]:
    if noun.key == QUOTED or noun.is_plural == is_many:
        return
    declared = draft.names.spellings.get(noun.key, "")
    if noun.key == "die":
        word = "dice" if is_many else "die"
    elif not is_many:
        word = {"lives": "life"}.get(noun.text) or re.sub(
            r"(?<=ch|sh|ss)es$|s$", "", re.sub("ies$", "y", noun.text)
        )
    elif "name" in draft.names.categories.get((noun.key,), ()) and noun.key not in _UNITS:
        word = declared  # "Gold" has no plural, and only its author knows.
    else:
        word = _with_s(noun.text)
    if word and keys_of(word) == (noun.key,):
        yield noun, word


def _with_s(word: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")


def _verbs(node: Node) -> Iterator[Change]:
    subject = node.get("things") or node.get("value")
    if node.is_a("who_does_what"):
        is_third = _is_singular(subject) and not node.says("may", "must", "can")
        for action in node["actions"].listed():
            others = action["more"].listed() if action.is_a("one_or_other") else []
            for each in (action, *others):
                yield from _present(each, is_third)
    elif node.is_a("someone_does") and node.says("would", "about"):
        yield from _present(node["deed"], False)
    elif node.is_a("statement", "someone_does"):
        is_third = _is_singular(subject)
        # "The coins is" and "the passes are" both occur, and only a person's verb is sure.
        if is_third or (subject and subject.is_a("you", "they")):
            yield from _present(node.get("predicate") or node["deed"], is_third)
    elif node.is_a("relative"):
        yield from _present(node["predicate"], True)
    elif node.is_a("instead", "has_done") and (deed := node.get("deed")):
        verb = next(deed.tokens())
        if verb.key in vocabulary() and not _is_inflected(verb):
            stem = verb.key + verb.key[-1] * (verb.key in _DOUBLED)
            if node.is_a("instead"):
                word = stem.removesuffix("e") + "ing"
            else:
                word = PAST.get(verb.key, stem.removesuffix("e") + "ed") if node.says("have") else verb.text
            yield from [(verb, word)] * (key_of(word) in vocabulary())


def _is_singular(subject: Node | None) -> bool:
    if subject is None or subject.is_a("you", "they", "both_things", "plural", "several", "as_many"):
        return False
    noun = _head_noun(subject["description"]) if subject.get("description") else None
    return not (subject.says("all", "both") or (noun and noun.is_plural))


def _is_inflected(verb: Token) -> bool:
    return verb.text.lower() in NOT_PRESENT or verb.text.lower().endswith(("ed", "ing"))


def _present(phrase: Node, is_third: bool) -> Iterator[Change]:
    verb = next(phrase.tokens())
    if not verb.text.isalpha() or verb.text.lower() in _UNCHANGING or _is_inflected(verb):
        return
    word = _THIRD.get(verb.key) or _with_s(verb.key) if is_third else {"is": "are"}.get(verb.key, verb.key)
    if key_of(word) == verb.key:
        yield verb, word
