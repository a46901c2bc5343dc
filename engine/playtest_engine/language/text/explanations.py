"""Explains a sentence that cannot be read: the word, and what could stand there."""

from playtest_engine.language.problems import Problem
from playtest_engine.language.text.grammar import vocabulary
from playtest_engine.language.text.names import Names
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.parser import Reading, parse
from playtest_engine.language.text.words import BLOCK, QUOTED, Token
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
_WHEN = ("At the start of your turn", "At the end of each round", "At the start of the game")
_PLACES = {
    "sentence": "This says what to do, but not when. Indent it under a heading such as “On your turn:”.",
    "rule": "This is a rule of its own. Start it at the left margin, outside any other block.",
    "piece": "This describes a piece. Move it under “Pieces:”.",
}


def unreadable(sentence: Sentence, tried: dict[str, Reading], names: Names, looks_further: bool) -> Problem:
    tokens = sentence.tokens()
    if any(reading.is_tangled for reading in tried.values()):
        return sentence.problem("This sentence can be read in too many ways. Split it into shorter ones.")
    if looks_further and (misplaced := _misplaced(sentence, tuple(tried), names)):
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
    return sentence.problem(text + _expected(furthest), token.column if token else len(sentence.text))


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
