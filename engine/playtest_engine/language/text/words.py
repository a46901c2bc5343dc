"""Cuts a sentence into words. Each word's `key` ignores case, spelling, plurals and number words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

QUOTED = '"'
BLOCK = ":"
"""Stands for the indented lines under a sentence."""

QUOTATION = r"""(?<!\\)["“”„«](?:\\.|[^"“”„«»\\])*["“”»]|(?<!\w)['‘][^'‘’"“”]+['’](?!\w)"""
_TOKEN = re.compile(
    rf"""(?P<quoted>{QUOTATION})
    |(?P<number>(?:(?<![\w)])[-−])?(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]+))(?:s|st|nd|rd|th)?(?!\w)
    |(?P<negated>[a-z]+n['’]t\b)
    |(?P<owner>['’]s\b|(?<=s)['’])
    |(?P<word>[^\s!-/:-@\[-^`{{-~‘’“”„«»–—×−]+)
    |(?P<range>(?<=[0-9])(?:-|\s*[–—]\s*)(?=[0-9]))
    |(?P<comma>[,;–—])
    |(?<=\w)-(?=\w)
    |(?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"hundred": 100, "thousand": 1000}
_SAME = {
    "is": "are was were be been",
    "have": "has had",
    "do": "does did",
    "a": "an",
    "die": "dice",
    "life": "lives",
    "wolf": "wolves",
    "elf": "elves",
    "dwarf": "dwarves",
    "man": "men",
    "mouse": "mice",
    "thief": "thieves",
    "knife": "knives",
    "your": "yours",
    "their": "theirs his her",
    "everyone": "everybody",
    "anyone": "anybody",
    "someone": "somebody",
    "neighbor": "neighbour neighbours",
    "color": "colour colours",
    "center": "centre",
    "gray": "grey",
    "forward": "forwards",
    "plus": "+",
    "minus": "- −",
    "times": "× * time",
}
_KEYS = {other: key for key, others in _SAME.items() for other in (key, *others.split())}
_KEYS |= {word: word for word in ("its", "this", "yes", "as")}
_NEGATED = {"ca": ["cannot"], "wo": ["will", "not"]}


class Token(NamedTuple):
    key: str
    text: str
    column: int = 0
    """From the start of its sentence, counting from 0."""
    after_comma: bool = False

    @property
    def number(self) -> int | None:
        return _number_in(self.key)

    @property
    def is_plural(self) -> bool:
        word = (self.text[1:-1] if self.key == QUOTED else self.text).lower()
        return word in ("dice", "men", "mice") or (word.endswith("s") and not word.endswith(("ss", "us")))


@lru_cache(maxsize=8192)
def _number_in(key: str) -> int | None:
    return int(key) if re.fullmatch(r"-?[0-9]{1,18}", key) else None


@lru_cache(maxsize=8192)
def key_of(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).casefold()
    if word in _KEYS:
        return _KEYS[word]
    if len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    if len(word) > 2:
        # So that "match" and "matches", or "ruby" and "rubies", end alike.
        word = re.sub(r"(?<=ss|sh|ch|us)e$|(?<=[xo])e$", "", re.sub(r"ie$", "y", word))
    return str(_NUMBERS.get(word, word))


def tokens_of(sentence: str) -> list[Token]:
    tokens: list[Token] = []
    comma = False
    for found in _TOKEN.finditer(sentence):
        kind, text, column = found.lastgroup, found[0], found.start()
        if kind in (None, "comma"):
            comma |= kind == "comma"
            continue
        if kind == "negated":
            words = _NEGATED.get(text[:-3].lower(), [text[:-3], "not"])
            pairs = [(key_of(word), word) for word in words]
        elif kind == "range":
            pairs = [("to", "to")]
        elif text.lower() == "twice":
            pairs = [("2", "2"), ("times", "times")]
        elif kind == "number":
            pairs = [(str(int(found[kind].replace(",", "").replace("−", "-")[:18])), text)]
        else:
            pairs = [({"quoted": QUOTED, "owner": "'s"}.get(str(kind)) or _plain_key(text), text)]
        for key, shown in pairs:
            _append(tokens, Token(key, shown, column, comma))
            comma = False
    return tokens


def keys_of(words: str) -> tuple[str, ...]:
    return tuple(token.key for token in tokens_of(words))


def unquoted(token: Token) -> str:
    return " ".join(unescaped(token.text[1:-1]).split())


def unescaped(text: str) -> str:
    return re.sub(r'\\(["“”„«»\\])', r"\1", text)


def in_quotes(words: str) -> str:
    """Any words as one quotation, which `unquoted` reads back."""
    return '"' + re.sub(r'["“”„«»\\]', r"\\\g<0>", " ".join(words.split())) + '"'


def _plain_key(text: str) -> str:
    # A stray mark must not pass for a quotation or a block.
    return "?" + text if text in (QUOTED, BLOCK) else key_of(text)


def _append(tokens: list[Token], token: Token) -> None:
    """Joins words that mean one thing: "twenty five", "two hundred", "can not"."""
    if tokens and not token.after_comma:
        last, joined = tokens[-1], None
        spelled = last.text[:1].isalpha() and token.text.lower() in _NUMBERS
        before, now = last.number, token.number
        if spelled and now in (100, 1000) and (last.key == "a" or 0 < (before or 0) < now):
            joined = str((before or 1) * now)
        elif spelled and before and now and before >= 20 and before % (10 if now < 10 else 100) == 0:
            joined = str(before + now) if now < 100 else None
        elif (last.key, token.key) == ("can", "not"):
            joined = "cannot"
        if joined:
            tokens[-1] = last._replace(key=joined, text=f"{last.text} {token.text}")
            return
    tokens.append(token)
