"""Options are declared once; forms, validation, diffs, flags and the rulebook derive from that."""

import difflib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from typing import Any, Literal, Self, TypeAlias, TypeVar, cast

from playtest_engine.errors import LabError
from playtest_engine.wording import either, in_words, quoted

T = TypeVar("T")
Value: TypeAlias = int | float | str
Settings: TypeAlias = dict[str, Value]
"""Every option of a game, by name, as people write it: `{"hand_size": 7, "reveal": "together"}`."""
Sentence: TypeAlias = str | Mapping[Any, str] | Callable[[Any], str]

_SWITCH_WORDS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


@dataclass(frozen=True)
class Option:
    """One thing that a patch may change."""

    name: str
    kind: Literal["whole", "number", "choice"]
    default: Value
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    meanings: tuple[Any, ...] = ()
    """What the rules see for each choice: an enum member, a bool or the word itself."""
    says: Sentence = ""
    alone: Sentence = ""
    called: str | Mapping[Any, str] = ""

    @property
    def label(self) -> str:
        return in_words(self.name)

    def read(self, given: object) -> Value:
        """The value meant by `given`, which may be text from a form or a command line."""
        if self.kind == "choice":
            word = _word(given).strip().lower()
            for choice in self.choices:
                if choice.lower() in (word, word.replace("-", "_"), _SWITCH_WORDS.get(word)):
                    return choice
            raise LabError(f"{self.name} must be {either(self.choices)}, not {quoted(given)}.")
        try:
            number = math.nan if isinstance(given, bool) else float(cast(float, given))
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        whole = self.kind == "whole"
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            raise LabError(
                f"{self.name} must be a {'whole ' if whole else ''}number "
                f"from {self.low:g} to {self.high:g}, not {quoted(given)}."
            )
        return int(number) if whole else number

    def meaning(self, value: Value) -> Any:
        return self.meanings[self.choices.index(str(value))] if self.kind == "choice" else value


def option(
    default: T,
    low: float | None = None,
    high: float | None = None,
    *,
    choices: Sequence[str] = (),
    help: str = "",
    says: Sentence = "",
    alone: Sentence = "",
    called: str | Mapping[Any, str] = "",
) -> T:
    """Declare an option: a number with its range, a bool, an enum member, or a word with its `choices`.

    `says` is its sentence in the rulebook: text with `{option}` slots, a sentence for each value,
    or a function of the rules. `alone` says the same for a patch, where `says` needs the sentences around it.
    `called` names a version: a few words with `{}` for the number, or a few for each value.
    """
    meanings: tuple[Any, ...]
    if isinstance(default, bool):
        meanings = (True, False)
    elif isinstance(default, Enum):
        meanings = tuple(type(default))
    elif isinstance(default, str):
        meanings = tuple(choices)
        if default not in meanings:
            raise LabError(f"An option's default {default!r} must be among its choices=[...].")
    elif isinstance(default, int | float) and low is not None and high is not None and low <= default <= high:
        kind: Literal["whole", "number"] = "whole" if isinstance(default, int) else "number"
        return cast(T, Option("", kind, default, help, low, high, says=says, alone=alone, called=called))
    else:
        raise LabError(
            f"An option with the default {default!r} needs a range around it, as in option(5, 1, 9)."
        )
    words = tuple(_word(meaning) for meaning in meanings)
    return cast(T, Option("", "choice", _word(default), help, 0, 0, words, meanings, says, alone, called))


class Options:
    """Base of a game's `Rules` class. An instance holds the values that the rules code reads."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        rules: type = cls
        return dict(_declared(rules))

    @classmethod
    def of(cls, settings: Mapping[str, Value]) -> Self:
        """Rules for checked settings. An option added since they were stored takes its default."""
        rules = cls()
        for name, declared in cls.declared().items():
            setattr(rules, name, declared.meaning(declared.read(settings.get(name, declared.default))))
        return rules

    def conflict(self) -> str | None:
        """A sentence naming options that cannot work together, if there are any."""
        return None


@lru_cache(maxsize=256)
def _declared(rules: type) -> dict[str, Option]:
    found = {name: value for base in reversed(rules.__mro__) for name, value in vars(base).items()}
    return {name: replace(value, name=name) for name, value in found.items() if isinstance(value, Option)}


def read_values(
    options: Mapping[str, Option], given: Mapping[str, object], owner: str, noun: str
) -> Settings:
    """Check `given` against the declarations of `owner`, such as a game's options or a bot's parameters."""
    for name in given:
        if name not in options:
            raise unknown(f"{owner} has no {noun}", name, options)
    return {name: options[name].read(value) for name, value in given.items()}


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """`["hand_size=5"]` as `{"hand_size": "5"}`."""
    found = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise LabError(f"Write {quoted(pair)} as NAME=VALUE.")
        found[name.strip()] = value.strip()
    return found


def changes(before: Mapping[str, Value], after: Mapping[str, Value]) -> dict[str, tuple[Value, Value]]:
    """The options that differ, each with its old and new value."""
    return {name: (before[name], new) for name, new in after.items() if before.get(name, new) != new}


def unknown(opening: str, name: object, known: Iterable[str]) -> LabError:
    """The refusal of a name that is not among `known`, with the nearest one or the whole list."""
    names = list(known)
    close = difflib.get_close_matches(str(name)[:80], names, n=1)
    if close:
        return LabError(f"{opening} {quoted(name)}; did you mean {close[0]}?")
    return LabError(f"{opening} {quoted(name)}" + (f"; choose {either(names)}." if names else "."))


def _word(meaning: object) -> str:
    if isinstance(meaning, bool):
        return "yes" if meaning else "no"
    return meaning.name.lower() if isinstance(meaning, Enum) else str(meaning)
