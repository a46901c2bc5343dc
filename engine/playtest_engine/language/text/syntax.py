"""The tree of one sentence, and its printer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from playtest_engine.language.text.words import BLOCK, QUOTED, Token, in_quotes, key_of, unquoted

if TYPE_CHECKING:
    from playtest_engine.language.text.grammar import Form


@dataclass(frozen=True, eq=False)
class Node:
    """A phrase. One with no `form` is a leaf: a numeral, a quotation, a name or a block."""

    category: str
    form: "Form | None"
    parts: tuple["Node | Token", ...]
    slots: dict[str, "Node"] = field(default_factory=dict)

    def __getitem__(self, slot: str) -> "Node":
        return self.slots[slot]

    def get(self, slot: str) -> "Node | None":
        return self.slots.get(slot)

    def says(self, *words: str) -> bool:
        """Whether one of `words` is among the form's own words here, rather than in a slot."""
        return not self._own_keys.isdisjoint(map(key_of, words))

    @cached_property
    def _own_keys(self) -> frozenset[str]:
        return frozenset(part.key for part in self.parts if isinstance(part, Token))

    def is_a(self, *forms: str) -> bool:
        return self.form is not None and self.form.name in forms

    def tokens(self) -> Iterator[Token]:
        for part in self.parts:
            if isinstance(part, Token):
                yield part
            else:
                yield from part.tokens()

    def walk(self) -> Iterator["Node"]:
        return iter(self._all)

    @cached_property
    def _all(self) -> tuple["Node", ...]:
        return (self, *(part for child in self.slots.values() for part in child.walk()))

    def listed(self) -> list["Node"]:
        """The items of a phrase such as "1, 2 and 3", whose form has the slots `item` and `more`."""
        more = self.get("more")
        return [self["item"], *(more.listed() if more else [])]

    @property
    def keys(self) -> tuple[str, ...]:
        """What identifies a name, with or without quotation marks."""
        return name_keys(self.words)

    @cached_property
    def words(self) -> str:
        """As the author wrote it, without quotation marks around a whole name."""
        tokens = list(self.tokens())
        return unquoted(tokens[0]) if [token.key for token in tokens] == [QUOTED] else printed(self)

    @property
    def number(self) -> int:
        return next(self.tokens()).number or 0

    @property
    def is_plural(self) -> bool:
        return list(self.tokens())[-1].is_plural

    def shape(self) -> object:
        """Equal for two trees that mean the same, wherever they stand and however they are spelled."""
        parts = [
            (unquoted(part) if part.key == QUOTED else part.key) if isinstance(part, Token) else part.shape()
            for part in self.parts
        ]
        return (self.form.name if self.form else self.category, *parts)


@lru_cache(maxsize=4096)
def name_keys(words: str) -> tuple[str, ...]:
    return tuple(key_of(word) for word in re.sub(r"(?<=\w)-(?=\w)", " ", words).split())


def printed(node: Node) -> str:
    text, end = "", 0
    for token in node.tokens():
        if token.key == BLOCK:
            continue
        gap = ", " if token.after_comma else " "
        if not text or token.key in ("'s", "%", ")") or text.endswith("("):
            gap = ""
        elif gap == " " and token.column == end + 1 and _hyphenated(text, token):
            gap = "-"
        text += gap + (in_quotes(unquoted(token)) if token.key == QUOTED else token.text)
        end = token.column + len(token.text)
    return text


def _hyphenated(before: str, token: Token) -> bool:
    return token.key in ("up", "off") and before.lower() in ("set", "roll")
