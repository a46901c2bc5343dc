"""The table of sentence forms. The parser and the reference manual come from it.

A pattern is words, with `a/b` for either word, `[…]` for an optional part, `(… | …)` for alternatives,
`{slot:category}` for a phrase and `,` where a comma is expected. `<<` and `>>` are round brackets.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

from playtest_engine.language.text.words import Token, key_of

Translation = TypeVar("Translation", bound=Callable[..., Any])
_PARTS = re.compile(r"\{[^}]*\}|[\[\]()|,]|[^\s\[\]()|,{]+")
_BRACKETS = {"<<": "(", ">>": ")"}


class Slot(NamedTuple):
    name: str
    category: str


Element = str | Slot
"""A word, a comma or a slot."""


@dataclass(frozen=True, eq=False)
class Form:
    name: str
    category: str
    patterns: tuple[str, ...]
    examples: tuple[str, ...]
    """Whole sentences that use the form. The tests play each one."""
    translate: Callable[..., Any]
    cost: int
    """Where a sentence can be read in two ways, the reading whose forms cost least is taken."""
    flags: frozenset[str]

    @property
    def help(self) -> str:
        return " ".join((self.translate.__doc__ or "").split())

    def variants(self) -> Iterator[tuple[Element, ...]]:
        for pattern in self.patterns:
            yield from _expanded(iter(_PARTS.findall(pattern)))


FORMS: dict[str, Form] = {}


def form(
    category: str, *patterns: str, example: str | tuple[str, ...] = (), cost: int = 10, flags: str = ""
) -> Callable[[Translation], Translation]:
    """Adds a form to the table. The function is its translation, and its docstring is its manual entry."""

    def add(translate: Translation) -> Translation:
        name = translate.__name__
        assert name not in FORMS, name
        examples = (example,) if isinstance(example, str) else example
        FORMS[name] = Form(name, category, patterns, examples, translate, cost, frozenset(flags.split()))
        return translate

    return add


def includes(category: str, *others: str, cost: int = 1) -> None:
    """Lets a phrase of each of the `others` stand, as it is, where `category` is asked for."""
    for other in others:
        name = f"{other} as {category}"
        FORMS[name] = Form(name, category, (f"{{{other}}}",), (), lambda: None, cost, frozenset(["same"]))


def _expanded(parts: Iterator[str]) -> list[tuple[Element, ...]]:
    """Every sequence that the pattern allows, up to its closing bracket."""
    alternatives: list[list[list[tuple[Element, ...]]]] = [[]]
    for part in parts:
        if part in ")]":
            break
        if part == "|":
            alternatives.append([])
        elif part in "([":
            alternatives[-1].append(_expanded(parts) + [()] * (part == "["))
        elif part[0] == "{":
            name, _, category = part[1:-1].partition(":")
            alternatives[-1].append([(Slot(name, category or name),)])
        else:
            alternatives[-1].append([(_BRACKETS.get(word, word),) for word in part.split("/")])
    return [sum(chosen, ()) for sequence in alternatives for chosen in product(*sequence)]


class Ending(NamedTuple):
    form: Form
    names: tuple[str, ...]
    """The slot at each part, or "" at a word."""
    commas: frozenset[int]
    """The parts before which a comma is expected."""


@dataclass
class Branch:
    """A node of the tree that holds every pattern."""

    words: dict[str, "Branch"] = field(default_factory=dict)
    slots: dict[str, "Branch"] = field(default_factory=dict)
    endings: dict[str, Ending] = field(default_factory=dict)
    shown: str = ""
    """The word that leads here, as a pattern spells it."""


@cache
def patterns_of(category: str) -> Branch:
    root = Branch()
    for each in FORMS.values():
        for variant in each.variants() if each.category == category else ():
            names: list[str] = []
            branch, commas = root, set()
            for element in variant:
                if element == ",":
                    commas.add(len(names))
                    continue
                if isinstance(element, Slot):
                    edges, key, shown = branch.slots, element.category, ""
                else:
                    edges, key, shown = branch.words, key_of(element), element
                branch = edges.get(key) or edges.setdefault(key, Branch(shown=shown))
                names.append(element.name if isinstance(element, Slot) else "")
            if names:
                branch.endings.setdefault(each.name, Ending(each, tuple(names), frozenset(commas)))
    return root


@cache
def categories_under(category: str) -> tuple[str, ...]:
    """`category`, and every category that its phrases can contain."""
    found = [category]
    for current in found:
        found += [inner for inner in _slots_of(current) if inner not in found]
    return tuple(found)


@cache
def _slots_of(category: str) -> tuple[str, ...]:
    patterns = " ".join(
        text for each in FORMS.values() if each.category == category for text in each.patterns
    )
    return tuple(dict.fromkeys(re.findall(r"\{(?:\w+:)?(\w+)\}", patterns)))


def might_be(category: str, tokens: tuple[Token, ...]) -> bool:
    """A quick look: whether the sentence has the words of any pattern of the category, in order."""
    keys = [token.key for token in tokens]

    def follows(branch: Branch, at: int) -> bool:
        words = (
            follows(each, keys.index(key, at) + 1) for key, each in branch.words.items() if key in keys[at:]
        )
        return (
            bool(branch.endings) or any(words) or any(follows(each, at + 1) for each in branch.slots.values())
        )

    return follows(patterns_of(category), 0)


@cache
def vocabulary() -> dict[str, str]:
    """Every word of the language, by its key."""
    patterns = " ".join(re.sub(r"\{[^}]*\}", "", text) for each in FORMS.values() for text in each.patterns)
    return {key_of(word): word for word in reversed(re.findall(r"[a-z]+", patterns))}
