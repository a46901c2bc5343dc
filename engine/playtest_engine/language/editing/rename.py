"""Renames a piece, a setting, a step or an option wherever the parser read its name, and nowhere else."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import span_of
from playtest_engine.language.editing.pieces_text import Source, article, built, forms_of, spelled, typed
from playtest_engine.language.program import Program
from playtest_engine.language.text.names import COLORS, RANKS, STANDARD_NAMES, SUITS, needs_quotes
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.text.words import QUOTED, in_quotes
from playtest_engine.wording import either, shorten

NAME, WORD = "name", "word"
"""Piles, counters, dice, pawns and properties have names. Cards' names, marks and values are words."""
_MARKING = ("mark", "meaning", "marked_from_the_start", "looks_of")
_CHOICES = ("option", "variant_list")
_KINDS = {"name": NAME, "new_name": NAME, "new_setting": NAME, "word": WORD, "new_word": WORD}
_KINDS |= {"step": "step", "new_step": "step", "own_adjective": "adjective", "new_adjective": "adjective"}
_PLURALS = {"die": "dice", "man": "men", "mouse": "mice", "life": "lives", "knife": "knives"}
_PLURALS |= {word: f"{word[:-1]}ves" for word in ("wolf", "elf", "dwarf", "thief")}
_SUFFIXES = ("deck", "card", "pile")
_MAX_QUOTED = 3
_OFF = re.compile(r"(?m)^([ \t]*)# off: ")
"""How the editor's outline.js switches a line off."""
Use = tuple[Sentence, Node, Node]
"""A sentence, a phrase in it, and the name that is one of the phrase's parts."""


def name_at(text: str, line: int, column: int) -> Json:
    """The name that can be renamed at this place, or a `name` of None. Both numbers count from 1."""
    source = Source(text)
    for sentence, _, leaf in _uses(source):
        start, end = span_of(leaf)
        is_here = sentence.line == line and start <= column - sentence.column < end
        if is_here and (found := _declaration(source, leaf.words, _kind(leaf))):
            return {"name": found.words, "kind": _kind(found)}
    return {"name": None}


def rename(text: str, old: Any, new: Any, kind: Any = None) -> Json:
    """`kind` tells a card from a counter of the same name. The `note` names words that were left alone."""
    source, old, new = Source(text), typed(old, "The old name", 400), typed(new, "The new name")
    declared = _declaration(source, old, kind)
    if declared is None:
        raise LabError(f"“{old}” is not a name that this rulebook gives, so it cannot be renamed.")
    if name_keys(old) != declared.keys:
        # "The event deck" is declared as "event".
        old, new = declared.words, re.sub(rf"(?i)\s+{old.split()[-1]}$", "", new)
    # An option may well be called after a card.
    is_option = any(leaf is declared and phrase.is_a("option") for _, phrase, leaf in _uses(source))
    if name_keys(new) != declared.keys and not is_option:
        require_unused(source, new)
    before = built(source.text)
    # Without quotation marks reads better, but a few names can be told from the language only with them.
    # And "all their Ruby" would mean one of them, so a plural may be needed that the student did not type.
    ways = product(dict.fromkeys([needs_quotes(new), True]), dict.fromkeys([old, old.removesuffix("s")]))
    for is_quoted, like in ways:
        renamed = _renamed(source.text, declared, like, new, is_quoted)
        after = built(renamed)
        # Words are numbered as they are met, so only a new name is sure to leave the program as it was.
        plays_alike = _kind(declared) == WORD or _play(after[0]) == _play(before[0])
        if len(after[1]) <= len(before[1]) and plays_alike and _forms(renamed) == _forms(source.text):
            if _OFF.search(renamed):
                all_on = _renamed(_OFF.sub(r"\1", source.text), declared, like, new, is_quoted)
                renamed = _with_off_lines(renamed, all_on)
            return {"text": renamed, "note": _note(Source(renamed), old, new)}
    if declared.keys in map(name_keys, ("discard", "discard pile", "score", "points", *STANDARD_NAMES)):
        raise LabError(f"The rules depend on the word “{old}”, so this name cannot change.")
    reason = next(
        (each.text for each in after[1] if each not in before[1]), "The game would play differently."
    )
    raise LabError(f"“{old}” cannot be renamed to “{new}”. {reason}")


def require_unused(source: Source, name: str) -> None:
    keys = name_keys(name)
    for sentence, phrase, leaf in _uses(source):
        is_given = leaf.category.startswith("new_") and _kind(leaf) in (NAME, WORD)
        if leaf.keys == keys and (is_given or phrase.is_a(*_MARKING)):
            raise LabError(f"“{leaf.words}” is already a name, in {_quoted(sentence)}. Choose another.")
    standard = [*SUITS, *COLORS, *RANKS] if source.having("standard_deck") else []
    is_declared = any(each.startswith(NAME) for each in source.rulebook.names.categories.get(keys, ()))
    if is_declared or keys in map(name_keys, standard):
        raise LabError(f"“{name}” already means something else in this game. Choose another name.")


def _uses(source: Source) -> list[Use]:
    """An option that is called after a card is only words."""
    found = list(_mentions(source))
    cards = {leaf.keys for _, _, leaf in found if leaf.category == "new_word"}
    return [use for use in found if not (use[1].is_a("option") and use[2].keys in cards)]


def _mentions(source: Source) -> Iterator[Use]:
    for sentence in source.rulebook.sentences:
        for phrase in sentence.node.walk() if sentence.node else ():
            if phrase.is_a("some_words") and "without" in (t.key for t in sentence.tokens()):
                continue  # The ranks that a standard deck leaves out are the language's own.
            for leaf in phrase.slots.values():
                names_a_thing = leaf.category == "quoted" and phrase.is_a(
                    "word_noun", "word_adjective", "preset_value", *_MARKING, *_CHOICES
                )
                if names_a_thing or leaf.category in _KINDS:
                    yield sentence, phrase, leaf


def _kind(leaf: Node) -> str:
    return _KINDS.get(leaf.category, WORD)


def _declaration(source: Source, name: str, kind: Any) -> Node | None:
    keys = name_keys(name)
    stems = [keys, *[keys[:-1]] * (keys[-1:] in map(name_keys, _SUFFIXES))]
    declared = [
        leaf
        for _, phrase, leaf in _uses(source)
        if (
            leaf.category.startswith("new_")
            or (phrase.is_a(*_MARKING, *_CHOICES) and leaf.category == "quoted")
        )
        and (leaf.keys == keys or (leaf.keys in stems and _kind(leaf) == NAME))
        and kind in (None, _kind(leaf))
    ]
    return min(
        declared, key=lambda leaf: (leaf.keys != keys, leaf.words.lower() != name.lower()), default=None
    )


def _renamed(text: str, declared: Node, old: str, new: str, is_quoted: bool) -> str:
    source, kind, keys = Source(text), _kind(declared), declared.keys
    uses = [use for use in _uses(source) if _kind(use[2]) == kind]
    declarations = [(phrase, leaf) for _, phrase, leaf in uses if leaf.category == "new_name"]
    # "Trick" and "tricks" can be two names, and so can "event" and "event card".
    others = {leaf.words.lower() for _, leaf in declarations} - {declared.words.lower()}
    is_pile = any(
        leaf.keys == keys and phrase.is_a("custom_deck", "standard_deck", "pile")
        for phrase, leaf in declarations
    )
    for sentence, phrase, leaf in uses:
        if leaf.words.lower() in others and not (leaf.keys == keys and phrase.is_a("card_property")):
            continue
        last = leaf.words.split()[-1:]
        if leaf.keys == keys and kind == "step":
            words = _conjugated(new, declared.words, leaf.words)
        elif leaf.keys == keys or (keys, leaf.keys, kind) == (("score",), ("point",), NAME):
            # "Gold" does not show its number, so the "1" before it must.
            is_one = kind == NAME and re.search(r"(?<![\d,])\b1 +$", sentence.text[: span_of(leaf)[0]])
            words = _inflected(new, new if is_one else old, leaf.words)
        elif (
            is_pile
            and name_keys(" ".join(last)) in map(name_keys, _SUFFIXES)
            and leaf.keys[:-1] == _stem(keys)
        ):
            words = f"{re.sub(r'(?i) (deck|pile)$', '', new)} {last[0]}"
        else:
            continue
        _write(source, (sentence, phrase, leaf), words, is_quoted)
    return source.result()


def _with_off_lines(text: str, all_on: str) -> str:
    """`text`, whose switched-off lines are worded as in `all_on`, so that they fit when switched on again."""
    pairs = zip(text.split("\n"), all_on.split("\n"), strict=True)
    return "\n".join(off[0] + on[len(off[1]) :] if (off := _OFF.match(line)) else line for line, on in pairs)


def _stem(keys: tuple[str, ...]) -> tuple[str, ...]:
    return keys[:-1] if len(keys) > 1 and keys[-1] in ("deck", "pile") else keys


def _write(source: Source, use: Use, words: str, is_quoted: bool) -> None:
    sentence, _, leaf = use
    start, end = span_of(leaf)
    was_quoted = next(leaf.tokens()).key == QUOTED
    if is_quoted or leaf.category == "quoted" or (was_quoted and leaf.category == "new_word"):
        words = in_quotes(words)
    elif leaf.category.startswith("new_"):
        words = spelled(words)
    elif start == 0 and sentence.text[0].isupper():
        words = words[0].upper() + words[1:]
    if found := re.search(r"(?i)\b(an?) +$", sentence.text[:start]):
        fitting = article(words)
        source.replace(sentence, *found.span(1), fitting.capitalize() if found[1][0] == "A" else fitting)
    source.replace(sentence, start, end, words)


def _inflected(new: str, old: str, used: str) -> str:
    """As typed where the old name had the same number, and else in the singular or plural."""
    if _is_plural(used) == _is_plural(old) or _is_plural(used) == _is_plural(new):
        return new
    head, _, word = new.rpartition(" ")
    if _is_plural(used):
        endings = [_PLURALS.get(word.lower(), ""), re.sub(r"(?<=[^aeiou])y$", "ies", word)]
        endings += [word + ("es" if re.search("(s|sh|ch|x)$", word) else "s")]
    else:
        endings = [one for one, many in _PLURALS.items() if many == word.lower()]
        endings += [re.sub("ies$", "y", word), re.sub("(?<=sh|ch|ss)es$|(?<=x)es$", "", word), word[:-1]]
    for ending in endings:
        other = f"{head} {word[:1]}{ending[1:]}".strip()
        if (
            ending
            and other != new
            and word.isalpha()
            and word.isascii()
            and name_keys(other) == name_keys(new)
        ):
            return other
    return new


def _conjugated(new: str, old: str, used: str) -> str:
    """A step is a verb: each player "goes" to war."""
    verb, space, rest = new.partition(" ")
    if used.lower() == old.lower():
        return new
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|o)$", r"\1e", verb)) + f"s{space}{rest}"


def _is_plural(words: str) -> bool:
    word = words.lower().rpartition(" ")[2]
    return word in _PLURALS.values() or (word.endswith("s") and not word.endswith(("ss", "us")))


def _forms(text: str) -> list[list[str]]:
    return [forms_of(each) for each in Source(text).rulebook.sentences]


def _play(program: Program | None) -> object:
    """Equal for two texts that play alike."""
    return program and (program.quick.instructions, program.quick.memory)


def _note(source: Source, old: str, new: str) -> str:
    stem = re.escape(old.removesuffix("s"))
    said = [
        _quoted(each)
        for each in source.rulebook.sentences
        if each.label != "row" and re.search(rf"(?i)\b{stem}(e?s)?\b", _free_words(each).replace(new, ""))
    ]
    if not said:
        return ""
    where = either([*said[:_MAX_QUOTED], *["other lines"] * (len(said) > _MAX_QUOTED)], "and")
    return f"Your own words still say “{old}”, in {where}. Change them if you want."


def _quoted(sentence: Sentence) -> str:
    """The editor shows no line numbers."""
    return f"“{shorten(sentence.text.rstrip('.'), 50)}”"


def _free_words(sentence: Sentence) -> str:
    if sentence.node is None:
        return sentence.text
    return " ".join(
        part["quoted"].words
        for part in sentence.node.walk()
        if part.is_a("look", "option", "say") and part.get("quoted") and not part.says("icon", "color")
    )
