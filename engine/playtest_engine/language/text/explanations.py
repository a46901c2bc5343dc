"""Explains a sentence that cannot be read: the word, what could stand there, and the nearest sentences."""

import difflib
import math
from collections import Counter
from collections.abc import Iterator
from functools import cache

from playtest_engine.language.problems import Problem
from playtest_engine.language.text.grammar import FORMS, categories_under, vocabulary
from playtest_engine.language.text.names import RANKS, SUITS, Names
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.parser import Reading, parse
from playtest_engine.language.text.words import BLOCK, QUOTED, Token, keys_of, tokens_of
from playtest_engine.wording import either, quoted

_PHRASES = {
    "things": "a piece or a player",
    "description": "a kind of piece, such as “card”",
    "value": "a number",
    "term": "a number",
    "numeral": "a number",
    "condition": "a condition, such as “your hand is empty”",
    "sentence": "something to do, such as “draw a card”",
    "action": "something to do, such as “draw a card”",
    "actions": "something to do, such as “draw a card”",
    "event": "an event, such as “you play a Queen”",
    "predicate": "“is …” or “has …”",
    "quoted": "a name in quotation marks",
    "name": "a name from Pieces or Settings",
    "new_name": "a name",
    "new_word": "a name",
    "new_setting": "a name",
    "measure": "what to compare, such as “score”",
}
_SHOWN = 3
_MAX_REPAIRS = 30
_MAX_REPAIR_WORK = 10_000
_WHEN = ("At the start of your turn", "At the end of each round", "At the start of the game")
_PLACES = {
    "sentence": "This says what to do, but not when. Indent it under a heading such as “On your turn:”.",
    "rule": "This is a rule of its own. Start it at the left margin, outside any other block.",
    "piece": "This describes a piece. Move it under “Pieces:”.",
}


def unreadable(sentence: Sentence, tried: dict[str, Reading], names: Names, suggest: bool) -> Problem:
    tokens = sentence.tokens()
    if any(reading.is_tangled for reading in tried.values()):
        return sentence.problem("This sentence can be read in too many ways. Split it into shorter ones.")
    if suggest and (misplaced := _misplaced(sentence, tuple(tried), names)):
        return misplaced
    stuck = max(reading.stuck_at for reading in tried.values())
    furthest = [reading for reading in tried.values() if reading.stuck_at == stuck]
    token = tokens[stuck] if stuck < len(tokens) else None
    if token is None:
        text = "The sentence ends too soon."
    elif token.key == BLOCK:
        text = "This sentence is not finished, or cannot have indented lines under it."
    elif is_known(token, names):
        text = f"{quoted(token.text)} cannot stand here."
    else:
        text = f"{quoted(token.text)} is not a word of the language, or a name from Pieces or Settings."
    if suggest:
        offered = _nearest(sentence, tuple(tried), names, stuck)
    else:
        offered = tuple(_ranked_examples(set(keys_of(sentence.text)), tuple(tried))[:_SHOWN])
    return sentence.problem(
        text + _expected(furthest), token.column if token else len(sentence.text), offered
    )


def _reads(tokens: tuple[Token, ...], categories: tuple[str, ...], names: Names) -> bool:
    return any(parse(tokens, names.spans(tokens), category).node for category in categories)


def is_known(token: Token, names: Names) -> bool:
    known = token.key in vocabulary() or token.key in names.spellings or names.spans((token,))
    return bool(known) or token.number is not None or token.key in (QUOTED, "'s")


def _misplaced(sentence: Sentence, categories: tuple[str, ...], names: Names) -> Problem | None:
    tokens = sentence.tokens()
    if not sentence.children and _reads((*tokens, Token(BLOCK, BLOCK)), categories, names):
        return sentence.problem("Write what belongs under this line, indented below it.", len(sentence.text))
    if sentence.children and _reads(tokens[:-1], categories, names):
        text = "This line is indented, but the line above it does not open a block."
        return sentence.children[0].problem(text)
    for category, text in _PLACES.items():
        if category not in categories and _reads(tokens, (category,), names):
            order = sentence.text[:1].lower() + sentence.text[1:] + ".:"[bool(sentence.children)]
            return sentence.problem(
                text, 0, tuple(f"{when}, {order}" for when in _WHEN * (category == "sentence"))
            )
    return None


def _expected(readings: list[Reading]) -> str:
    phrases = [
        _PHRASES[each] for reading in readings for each in reading.expected_phrases if each in _PHRASES
    ]
    words = [f"“{word}”" for reading in readings for word in reading.expected_words if word.isalpha()]
    some = [*dict.fromkeys(phrases)][:3] + [*dict.fromkeys(words)][:8]
    return f" Here you could write {either(some)}." if some else " End the sentence here."


def _nearest(sentence: Sentence, categories: tuple[str, ...], names: Names, stuck: int) -> tuple[str, ...]:
    block = (Token(BLOCK, BLOCK),) * bool(sentence.children)
    found, work = [], 0
    for _, text in zip(range(_MAX_REPAIRS), _repairs(sentence, names, stuck), strict=False):
        tokens = (*tokens_of(text), *block)
        readings = [parse(tokens, names.spans(tokens), category) for category in categories]
        found += [text + ".:"[bool(block)]] * any(reading.node for reading in readings)
        work += sum(reading.work for reading in readings)
        if work > _MAX_REPAIR_WORK or len(found) >= 2:
            break
    return tuple(dict.fromkeys([*found, *similar_examples(sentence.text, categories, names)]))[:_SHOWN]


def _repairs(sentence: Sentence, names: Names, stuck: int) -> Iterator[str]:
    """The author's own sentence with its spelling mended, or with one word added or taken away."""
    text, tokens = sentence.text, tokens_of(sentence.text)
    known = [*names.spellings.values(), *RANKS, *SUITS, "hand", *vocabulary().values()]
    by_lower = {word.lower(): word for word in reversed(known)}
    unknown = [token for token in tokens if not is_known(token, names)][:4]

    def replaced(text: str, token: Token, word: str) -> str:
        word = word.capitalize() if token.column == 0 else word
        return " ".join((text[: token.column] + word + text[token.column + len(token.text) :]).split())

    @cache
    def close(token: Token) -> list[str]:
        word = token.text.lower()[:40]
        matches = [by_lower[each] for each in difflib.get_close_matches(word, by_lower, 3, 0.7)]
        return [each + "s" * (token.is_plural and not each.endswith("s")) for each in matches]

    for choice in range(3):
        mended = text
        for token in reversed(unknown):
            mended = replaced(mended, token, (close(token)[choice:] or close(token) or [token.text])[0])
        if mended != text:
            yield mended
    for token in tokens[stuck : stuck + 1]:
        yield from (replaced(text, token, word) for word in close(token))
        yield from (replaced(text, token, f"{word} {token.text}") for word in ("the", "a", "to", "your"))
        yield replaced(text, token, "").replace(" ,", ",")


def _ranked_examples(keys: set[str], categories: tuple[str, ...]) -> list[str]:
    """Examples from the table of forms, by the rare words that they share with a sentence."""
    examples, rarity = _examples()
    under = {each for category in categories for each in categories_under(category)}
    scores = {
        example: sum(map(rarity.__getitem__, keys & words)) / (8 + len(words))
        for example, (category, words) in examples.items()
        if category in under
    }
    return sorted(scores, key=lambda example: -scores[example])


def similar_examples(text: str, categories: tuple[str, ...], names: Names) -> list[str]:
    """The nearest examples, first those that can stand here with this game's pieces."""
    keys, (_, rarity) = set(keys_of(text)), _examples()
    for key in sorted(keys - rarity.keys())[:4]:
        keys.update(difflib.get_close_matches(key[:40], rarity, 1))
    ranked = _ranked_examples(keys, categories)

    def fits(example: str) -> bool:
        return _reads(tuple(tokens_of(example.rstrip("."))), categories, names)

    return sorted(ranked[:8], key=lambda example: not fits(example))[:_SHOWN]


@cache
def _examples() -> tuple[dict[str, tuple[str, frozenset[str]]], dict[str, float]]:
    examples = {
        example: (each.category, frozenset(keys_of(example)))
        for each in FORMS.values()
        for example in each.examples
        if "\n" not in example
    }
    uses = Counter(key for _, keys in examples.values() for key in keys)
    return examples, {key: math.log(len(examples) / used) for key, used in uses.items()}
