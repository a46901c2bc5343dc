"""What the table of forms allows close to a phrase: other words in one spot, one more part, or one fewer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from playtest_engine.language.editing.agreement import NOT_PRESENT
from playtest_engine.language.text.grammar import FORMS, Element, Form, Slot
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import Token, key_of, keys_of

_FILLER = frozenset(
    keys_of("the a an of to on onto in into at by for as with is do your their be that which so it up back")
    + keys_of("then now also both card space square step game rest again only already marked can own and")
    + keys_of("there")
)
"""Words that a form may have or lack without meaning anything else."""
_ALIKE = (
    "take steal collect, gain get earn receive, give pass, pay spend, choose pick, reveal show equal, "
    "look peek, remove trash destroy throw, swap exchange trade switch, move send push slide advance, "
    "put place lay return, say announce shout call, increase raise, decrease reduce, subtract deduct, "
    "reset clear forget, miss skip, highest higher largest larger biggest bigger greatest best longest, "
    "lowest lower smallest smaller, fewest least, more greater, less fewer, when whenever once soon if, "
    "start beginning, each every per, furthest farthest, closest nearest, forward ahead, backward back, "
    "have hold contain, roll reroll, adjacent neighboring neighbouring, empty free, pawn token marker, "
    "pieces components, track lane path, secret hidden, stopped unfinished, face court picture, card tile, "
    "totalling totaling, otherwise else, they themselves, you yourself, that this those, set change, "
    "reverse flip, another extra, eliminated knocked, try attempt, everyone anyone, play lead, land stop, "
    "matching match, would about"
)
_FIRST_OF_KIND = {key_of(word): keys_of(kind)[0] for kind in _ALIKE.split(",") for word in kind.split()}
_LITERAL = {"facing", "sight", "heading", "adjective", "times", "other_sight", "counter_changes", "owner"}
_LITERAL |= {"state", "quantity", "plain_noun", "at_a_moment", "once_a", "switch_setting", "preset_value"}
"""The forms, or their categories, in which every word counts."""
_LOOSE = {"comparison", "sight", "ending", "way", "poker_hand", "quantity", "adjective", "placing", "is_so"}
"""Where words of any number can stand for each other. Elsewhere one word is swapped for one."""
VERBS = ("draw", "play", "discard", "take", "reveal", "shuffle", "remove", "give", "put", "gain", "pay")
"""The forms of action that handle the same things, so that one verb can replace another."""
_OF_OWN_FORM = 12

Variant = tuple[Element, ...]


@dataclass(frozen=True)
class Splice:
    """Parts `start` up to `end` of a phrase give way to `elements`."""

    start: int
    end: int
    elements: Variant


def swaps(node: Node, token: Token) -> Iterator[Splice]:
    """Other words for the run of words that holds `token`. The phrases around it stay."""
    assert node.form
    parts, at = node.parts, node.parts.index(token)
    start = next((n for n in range(at, 0, -1) if isinstance(parts[n - 1], Node)), 0)
    end = next((n for n in range(at, len(parts)) if isinstance(parts[n], Node)), len(parts))
    own = _own_variant(node)
    before, after, run = _shape(own[:start]), _shape(own[end:]), _shape(own[start:end])
    seen, given = {(node.form, _meaning(node.form, own[start:end]))}, Counter[Form]()
    found = []
    others = [FORMS[name] for name in VERBS] if node.is_a(*VERBS) else []
    for form in dict.fromkeys([node.form, *others]):
        for shape, variant in _variants(form):
            stop = len(shape) - len(after)
            if stop <= start or shape[:start] != before or shape[stop:] != after:
                continue
            words, kept = _between(variant, start, stop), shape[start:stop]
            if any(isinstance(each, Slot) for each in words) or _tense(words) != _tense(own[start:end]):
                continue
            is_close = len(kept) == len(run) and sum(map(str.__ne__, kept, run)) == 1
            is_close &= kept[min(at - start, len(kept) - 1)] != token.key
            if is_close or _LOOSE & {form.name, form.category}:
                found.append((form is not node.form, _clumsiness(words), form, words))
    for *_, form, words in sorted(found, key=lambda each: each[:2]):
        meaning = (form, _meaning(form, words))
        if meaning not in seen and given[form] < (_OF_OWN_FORM if form is node.form else 1):
            seen.add(meaning)
            given[form] += 1
            yield Splice(start, end, words)


def optional_parts(node: Node) -> Iterator[Splice]:
    """Each part that the phrase's form lets it gain or lose."""
    assert node.form
    own = _own_variant(node)
    mine, found = _shape(own, True), dict[tuple[bool, tuple[str, ...], tuple[str, ...]], Splice]()
    for _, variant in sorted(_variants(node.form), key=lambda each: _length(each[1])):
        theirs = _shape(variant, True)
        short, long = sorted((mine, theirs), key=len)
        extra = len(long) - len(short)
        at = next((n for n in range(len(short)) if short[n] != long[n]), len(short))
        if not extra or long[at + extra :] != short[at:]:
            continue
        part = _between(variant, at, at + extra) if long is theirs else own[at : at + extra]
        slots = tuple(each.name for each in part if isinstance(each, Slot))
        meaning = _meaning(node.form, part)
        is_twice = long is theirs and not node.slots.keys().isdisjoint(slots)
        if (
            (slots or meaning)
            and not is_twice
            and not any(_is_block(each) for each in part)
            and len(slots) <= 2
        ):
            splice = Splice(at, at, part) if long is theirs else Splice(at, at + extra, ())
            found.setdefault((long is theirs, slots, () if slots else meaning), splice)
    for (is_added, slots, _), splice in found.items():
        if len(slots) < 2 or not any((is_added, (slot,), ()) in found for slot in slots):
            yield splice


def slot_category(parent: Node, child: Node) -> str:
    """What the parent's form asks for where `child` stands."""
    slot = _own_variant(parent)[parent.parts.index(child)]
    return slot.category if isinstance(slot, Slot) else child.category


def plain_variants(form: Form) -> list[Variant]:
    """One for each thing that the form can mean, with as few phrases in it as can be."""
    variants = [variant for _, variant in _variants(form) if variant]
    fewest = min((sum(isinstance(each, Slot) for each in variant) for variant in variants), default=0)
    found: dict[object, Variant] = {}
    for variant in sorted(variants, key=_clumsiness):
        if sum(isinstance(each, Slot) for each in variant) == fewest and not _tense(variant):
            found.setdefault(_meaning(form, variant), variant)
    return list(found.values())


@cache
def _variants(form: Form) -> list[tuple[tuple[str, ...], Variant]]:
    return [(_shape(variant), variant) for variant in dict.fromkeys(form.variants())]


def _shape(variant: Variant, by_name: bool = False) -> tuple[str, ...]:
    return tuple(
        f"{{{each.name if by_name else each.category}}}" if isinstance(each, Slot) else key_of(each)
        for each in variant
        if each != ","
    )


def _own_variant(node: Node) -> Variant:
    """The variant that the phrase follows, without its commas."""
    names = {id(part): name for name, part in node.slots.items()}
    shape = tuple(f"{{{names[id(part)]}}}" if isinstance(part, Node) else part.key for part in node.parts)
    assert node.form
    return _by_shape(node.form)[shape]


@cache
def _by_shape(form: Form) -> dict[tuple[str, ...], Variant]:
    variants = reversed([variant for _, variant in _variants(form)])
    return {_shape(variant, True): tuple(each for each in variant if each != ",") for variant in variants}


def _between(variant: Variant, start: int, end: int) -> Variant:
    """Its elements from `start` up to `end`, not counting commas. Each comes with the comma before it."""
    places = [-1, *(n for n, each in enumerate(variant) if each != ",")]
    return variant[places[start] + 1 : places[end] + 1]


def _meaning(form: Form, words: Variant) -> tuple[str, ...]:
    keys = [key_of(each) for each in words if isinstance(each, str) and each != ","]
    keys = keys[:1] if form.category == "ending" else keys
    filler = {"the", "a"} if {form.name, form.category} & _LITERAL else _FILLER
    return tuple(sorted({_FIRST_OF_KIND.get(key, key) for key in keys if key not in filler}))


def _length(variant: Variant) -> int:
    """Without the small words that make a sentence read well."""
    return sum(each not in (",", "and", "the", "a", "of", "by", "to") for each in variant)


def _clumsiness(words: Variant) -> int:
    """Patterns give their usual wording first, so only what reads badly is put back."""
    return sum(each in ("their", "they", "then", "now", "no", "or") for each in words)


def _tense(words: Variant) -> str:
    first = next((each for each in words if isinstance(each, str) and each != ","), "")
    return "ing" if first.endswith("ing") else "ed" if first.endswith("ed") or first in NOT_PRESENT else ""


def _is_block(element: Element) -> bool:
    return isinstance(element, Slot) and element.category.endswith("_lines")
