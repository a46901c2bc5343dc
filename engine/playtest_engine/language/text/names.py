"""The names that a text has declared, so that the parser can find them in its other sentences."""

import re

from playtest_engine.language.text.parser import LAST_RESORT, MAX_NAME_WORDS, NameSpans
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.text.words import QUOTED, Token, key_of, keys_of, unquoted

SUITS = ("clubs", "diamonds", "hearts", "spades")
COLORS = ("red", "black")
RANKS = {"Ace": 1, "Jack": 11, "Queen": 12, "King": 13, "Joker": 0}
STANDARD_NAMES = (
    "value",
    "rank",
    "suit",
    "color",
    "name",
    "row",
    "column",
    "face",
    "position",
    "roll",
    "hand",
    "supply",
    "victories",
)

_CORE_WORDS = frozenset(
    keys_of(
        "a the you your they their it each every all any no another other card deck pile hand die roll pawn "
        "piece space square player opponent everyone turn round game team top bottom first last next random "
        "highest lowest most number on off none"
    )
)
"""A card called "Extra turn" must not change what "take an extra turn" means. Texts rely on this list."""

_CATEGORIES = {
    "new_name": "name",
    "new_setting": "name",
    "new_word": "word",
    "new_step": "step",
    "new_adjective": "own_adjective",
}


class Names:
    def __init__(self) -> None:
        self.categories: dict[tuple[str, ...], set[str]] = {}
        self.spellings: dict[str, str] = {}
        """Each word of the author's, by its key."""
        self._options: set[tuple[str, ...]] = set()
        self._quoted: dict[tuple[str, ...], set[str]] = {}
        """Names that were declared in quotation marks, and so can be used in them."""
        self._standard = {keys_of(word): "word" for word in (*SUITS, *COLORS, *RANKS)}
        self._standard |= {keys_of(word): "name" for word in STANDARD_NAMES}
        self._first_words = {keys[0] for keys in self._standard}

    def declare(self, node: Node) -> None:
        for part in node.walk():
            if part.category in _CATEGORIES:
                self.add(part.words, _CATEGORIES[part.category], _is_quoted(part))
            for flag in part.form.flags if part.form else ():
                if flag.startswith("names:"):
                    self.add(flag.removeprefix("names:"), "name")
            if (name := part.get("new_name")) and part.says("pile", "deck"):
                for other in other_names(name.words, "deck" if part.says("deck") else "pile"):
                    self.add(other, "name", _is_quoted(name) and needs_quotes(name.words))

    def add(self, words: str, category: str, is_quoted: bool = False) -> None:
        keys = name_keys(words)
        if is_quoted and (category == "name" or needs_quotes(words)):
            self._quoted.setdefault(keys, set()).add(category)
        if is_quoted and _has_core_word(keys):
            category += LAST_RESORT
        if (keys, category) == (("score",), "name"):
            self.add("points", category)
        self.spellings |= {key_of(word): word for word in words.replace("-", " ").split()}
        for each in step_spellings(keys) if category == "step" else [keys]:
            self.categories.setdefault(each, set()).add(category)
            self._first_words.update(each[:1])

    def add_option(self, words: str) -> None:
        """The name of an option can be a verb, but never hides another meaning."""
        self._options.add(keys := name_keys(words))
        self._first_words.update(keys[:1])

    def spans(self, tokens: tuple[Token, ...]) -> NameSpans:
        keys, found = tuple(token.key for token in tokens), []
        for start in (at for at, key in enumerate(keys) if key in self._first_words):
            for end in range(start + 1, min(start + MAX_NAME_WORDS + 1, len(keys)) + 1):
                words = keys[start:end]
                categories = self.categories.get(words) or filter(None, [self._standard.get(words)])
                found += [(start, end, category) for category in sorted(categories) if QUOTED not in words]
                found += [(start, end, "option_name")] * (words in self._options)
        for at in (at for at, key in enumerate(keys) if key == QUOTED):
            named = self._quoted.get(name_keys(unquoted(tokens[at])), ())
            found += [(at, at + 1, category) for category in sorted(named)]
        return tuple(found)


def needs_quotes(name: str) -> bool:
    """Whether a sentence could be misread if it had this name without quotation marks."""
    keys = name_keys(name)
    is_plain = all(word.isalpha() for word in re.split("[ -]", name)) and keys_of(name) == keys
    return not is_plain or len(keys) > MAX_NAME_WORDS or _has_core_word(keys)


def _has_core_word(keys: tuple[str, ...]) -> bool:
    return any(key in _CORE_WORDS or key.isdigit() for key in keys)


def _is_quoted(name: Node) -> bool:
    return next(name.tokens()).key == QUOTED


def step_spellings(keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    """A step named "score your hand" is also "scoring their hand" and "scored your hand"."""
    verb = keys[0]
    stems = (verb, verb.removesuffix("e"), verb + verb[-1:])
    verbs = [verb, *(key_of(stem + ending) for stem in stems for ending in ("ing", "ed"))]
    rests = [keys[1:], tuple({"your": "their"}.get(key, key) for key in keys[1:])]
    return list(dict.fromkeys((each, *rest) for each in verbs for rest in rests))


def other_names(name: str, noun: str) -> list[str]:
    """A pile called "discard" is also the "discard pile". An "action deck" holds "action cards"."""
    stem = re.sub(rf"(?i)\s+{noun}$", "", name)
    return [f"{stem} {noun}", *[f"{stem} card"] * (noun == "deck")]
