"""Phrases of each category for one game: the usual ones, its own, the manual's, and then every form's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from playtest_engine.language.editing import palette
from playtest_engine.language.editing.agreement import span_of, uncapital
from playtest_engine.language.editing.draft import Draft
from playtest_engine.language.editing.examples import examples, manual_game
from playtest_engine.language.editing.lexicon import blank, lexicon_of
from playtest_engine.language.editing.variants import Variant, plain_variants
from playtest_engine.language.matcher.ideas import CLOSE, OPEN, unmarked
from playtest_engine.language.text.grammar import FORMS, Slot
from playtest_engine.language.text.syntax import Node

_FAMILIES = {
    "value": ("value", "term", "product", "amount", "bracket"),
    "condition": ("condition", "conjunction", "simple_condition"),
    "description": ("description", "head", "noun", "named", "property_name"),
    "action": ("action", "actions", "last_actions", "alternatives"),
    "sentence": ("sentence", "simple_sentence"),
    "ranking": ("ranking", "rankings", "placing", "placings"),
    "name": ("name", "names"),
    "event": ("event", "passive"),
    "things": ("things", "first_with"),
    "predicate": ("predicate", "first_to"),
}
_FAMILY = {category: family for family, categories in _FAMILIES.items() for category in categories}
_KINDS_OF_THINGS = ("cards", "player", "pile", "counter", "amounts", "board")
_THINGS = {
    "player": ("player",),
    "cards": ("cards", "amounts"),
    "pile": ("pile", "cards", "player"),
    "number": ("counter", "amounts", "value"),
}
_BY_SLOT = {"to": ("pile", "player"), "source": ("pile", "player"), "place": ("pile", "board")}
_LEAVES = {
    "numeral": ["2", "1", "10"],
    "quoted": ['"something"'],
    "new_name": ["bonus"],
    "new_word": ["blue"],
    "word_list": ["1, 2 and 3"],
}
_FILLINGS = 3


def family_of(category: str) -> str:
    return _FAMILY.get(category, category)


def marked(pattern: str) -> str:
    """A pattern of the palette, with its examples as blanks."""
    return pattern.replace("[", OPEN).replace("]", CLOSE)


def usual_phrases(draft: Draft, family: str, kind: str = "") -> list[str]:
    """`kind` is what the phrase is about, as `Lexicon.kind_of` gives it."""
    lexicon = lexicon_of(draft)
    if family == "state" and kind.startswith("values of"):
        return lexicon.kinds[kind]
    if family == "things":
        kinds = _THINGS.get(kind, _KINDS_OF_THINGS)
        return [phrase for each in kinds for phrase in usual_phrases(draft, each)]
    if family in ("action", "sentence"):
        entries = (each for group in palette.SENTENCES["sentence"].values() for each in group)
        simple = [marked(each)[:-1] for each in entries if isinstance(each, str) and ":" not in each]
        found = [uncapital(draft, unmarked(text)) for each in simple for text in [*lexicon.filled(each)][:2]]
        orders = (re.sub(r"^you (may )?", "", each) for each in found if not each.startswith("the "))
        return found if family == "sentence" else list(orders)
    patterns = palette.PHRASES.get(f"{family} of {kind}", palette.PHRASES.get(family, "")).split("|")
    fillings = [[" ".join(text.split()) for text in lexicon.filled(each)] for each in patterns if each]
    # A deck with many names must not push every other kind of phrase off the first page.
    return [
        *(text for each in fillings for text in each[:8]),
        *(text for each in fillings for text in each[8:]),
    ]


@lru_cache(maxsize=256)
def rare_phrases(draft: Draft, family: str) -> list[str]:
    lexicon = lexicon_of(draft)
    found = [*_phrases_in(draft)[family], *map(lexicon.adapted, _phrases_of_manual()[family])]
    for form in FORMS.values():
        if family_of(form.category) == family and "same" not in form.flags:
            is_words = not any("{" in pattern for pattern in form.patterns)
            for variant in (
                plain_variants(form)[: None if is_words else 1] if is_words or not form.examples else ()
            ):
                found += map(unmarked, written(draft, variant))
    return list(dict.fromkeys(found))


def written(draft: Draft, variant: Variant, depth: int = 0) -> Iterator[str]:
    """The elements as words, in a few ways. What fills a slot is a blank."""
    options = [fillers(draft, each, depth) if isinstance(each, Slot) else [each] for each in variant]
    for n in range(min(max(map(len, options), default=1), _FILLINGS * 3) if all(options) else 0):
        words = (
            blank(each[n % len(each)]) if isinstance(element, Slot) else each[0]
            for element, each in zip(variant, options, strict=True)
        )
        yield re.sub(r" (?=,|'s|%|\))|(?<=\() ", "", " ".join(words))


def fillers(draft: Draft, slot: Slot, depth: int = 0, kind: str = "") -> list[str]:
    """A few phrases that are likely to fit the slot."""
    family = family_of(slot.category)
    if family == "things":
        kinds = _BY_SLOT.get(slot.name) or _THINGS.get(kind, _KINDS_OF_THINGS)
        return [phrase for each in kinds for phrase in usual_phrases(draft, each)[: 9 // len(kinds) + 1]]
    if family == "value":
        return _LEAVES["numeral"]
    found = _LEAVES.get(family) or usual_phrases(draft, family, kind)
    if not found and depth < 2:
        forms = (
            form for form in FORMS.values() if form.category == slot.category and "same" not in form.flags
        )
        variants = (variant for form in forms for variant in plain_variants(form)[:_FILLINGS])
        found = [text for each in variants for text in [*written(draft, each, depth + 1)][:_FILLINGS]]
    return found[: _FILLINGS * 3]


@lru_cache(maxsize=16)
def _phrases_in(draft: Draft) -> dict[str, list[str]]:
    found = defaultdict(list)
    for sentence in draft.sentences:
        for family, words in _parts(draft, sentence.text, sentence.node):
            found[family].append(words)
    return found


@cache
def _phrases_of_manual() -> dict[str, list[str]]:
    found = defaultdict(list)
    for example in examples():
        for text, node in example.read:
            # Only the phrase that the example is there for, and those of forms that have no example.
            for family, words in _parts(manual_game(), text, node, example.form.name):
                found[family].append(words)
    return found


def _parts(draft: Draft, text: str, root: Node | None, form: str = "") -> Iterator[tuple[str, str]]:
    for node in root.walk() if root else ():
        is_wanted = node.form and (not form or node.form.name == form or not node.form.examples)
        if is_wanted and not any(part.category.endswith("_lines") for part in node.walk()):
            start, end = span_of(node)
            words = text[start:end] if start else uncapital(draft, text[start:end])
            for family in (family_of(node.category), *_ALSO.get(family_of(node.category), ())):
                yield family, words


_ALSO = {"things": ("value",), "adjective": ("state",), "quality": ("state",), "pattern": ("quality",)}
"""Where else a phrase of the family may stand."""
