"""Reads and writes the sentences that say how cards and spaces look."""

from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.language.editing.pieces_text import Source, listed, typed
from playtest_engine.language.forms.looks import checked_look
from playtest_engine.language.limits import MAX_FACE_TEXT
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import name_keys
from playtest_engine.language.text.words import in_quotes

PARTS = ("color", "icon", "photo", "text")
Look = dict[str, str]


class Looks:
    """Of cards or of spaces, by the name that a sentence gives them."""

    def __init__(self, source: Source, noun: str) -> None:
        self._source, self._noun = source, noun
        self._sentences: dict[tuple[str, ...], list[Sentence]] = {}
        self._looks: dict[tuple[str, ...], Look] = {}
        self.names: list[str] = []
        for sentence, node in source.having("looks_of"):
            if (name := node.get("it")) and node.says(noun):
                self.names.append(name.words)
                self._sentences.setdefault(name.keys, []).append(sentence)
                for each in node["looks"].listed():
                    part, words = next(filter(each.says, PARTS)), each["quoted"].words
                    self._looks.setdefault(name.keys, {})[part] = _usual(part, words)

    def of(self, name: str) -> Look:
        return self._looks.get(name_keys(name), {})

    def set(self, name: str, look: Look) -> list[str]:
        """Changes the sentence that there is. Gives the line to add if there is none."""
        sentences = self._sentences.get(name_keys(name), [])
        if look == self.of(name):
            return []
        shown = listed([f"the {part} {in_quotes(look[part])}" for part in PARTS if part in look])
        words = f"{in_quotes(name)} {self._noun}s show {shown}"
        for sentence in sentences[:-1] if look else sentences:
            self._source.remove(sentence)
        if look and sentences:
            self._source.rewrite(sentences[-1], words)
        return [f"{words}."] if look and not sentences else []


def _usual(part: str, words: str) -> str:
    try:
        return checked_look(part, words)
    except ValueError:
        return words


def look_in(given: dict[str, Any]) -> Look:
    parts = {part: typed(given.get(part) or "", f"The {part}", MAX_FACE_TEXT, False) for part in PARTS}
    try:
        return {part: checked_look(part, words) for part, words in parts.items() if words}
    except ValueError as error:
        raise LabError(str(error)) from None
