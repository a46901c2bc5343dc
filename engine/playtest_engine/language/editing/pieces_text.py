"""A text that is being changed a few words or lines at a time, with all of the rest kept as it is."""

import re
from collections import Counter
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import span_of
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.problems import Problem, RulebookError
from playtest_engine.language.program import Program
from playtest_engine.language.text.names import needs_quotes
from playtest_engine.language.text.outline import INVISIBLE, Sentence, walk
from playtest_engine.language.text.parser import NOT_IN_PIECE_NAMES
from playtest_engine.language.text.reader import read
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.text.words import in_quotes
from playtest_engine.wording import either

MAX_NAME = 40
_OPENING = ("game", "goal", "by")


class Source:
    def __init__(self, text: str) -> None:
        self.text = INVISIBLE.sub("", text)
        self.rulebook = read(self.text)
        self.lines = re.split(r"\r\n|\r|\n", self.text)
        self._starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", self.text))]
        self._newline = "\r\n" if "\r\n" in self.text else "\n"
        self._edits: list[tuple[int, int, str]] = []

    def having(self, *forms: str) -> list[tuple[Sentence, Node]]:
        """Every phrase of these forms, with its sentence."""
        parsed = [(sentence, sentence.node) for sentence in self.rulebook.sentences if sentence.node]
        return [(sentence, part) for sentence, node in parsed for part in node.walk() if part.is_a(*forms)]

    def find(self, at: Any) -> Sentence:
        """The sentence that `place_of` described, even if a teammate's edit has moved it since."""
        if not (isinstance(at, dict) and isinstance(at.get("line"), int)):
            raise LabError("Choose a piece first.")
        alike = [each for each in self.rulebook.sentences if each.node and each.text == at.get("text")]
        if not alike:
            raise LabError("Someone has just changed this piece. Open it again.")
        return min(alike, key=lambda each: abs(each.line - at["line"]))

    def written(self, node: Node, sentence: Sentence) -> str:
        return sentence.text[slice(*span_of(node))]

    def indent(self, sentence: Sentence) -> str:
        line = self.lines[sentence.line - 1]
        return line[: len(line) - len(line.lstrip())]

    def replace(self, sentence: Sentence, start: int, end: int, words: str) -> None:
        """`start` and `end` count from the start of the sentence."""
        at = self._starts[sentence.line - 1] + sentence.column - 1
        self._edits.append((at + start, at + end, words))

    def replace_node(self, sentence: Sentence, node: Node, words: str) -> None:
        self.replace(sentence, *span_of(node), words)

    def rewrite(self, sentence: Sentence, words: str) -> None:
        self.replace(sentence, 0, len(sentence.text), words)

    def replace_line(self, number: int, words: str) -> None:
        line, at = self.lines[number - 1], self._starts[number - 1]
        self._edits.append((at + len(line) - len(line.lstrip()), at + len(line), words))

    def remove_line(self, number: int) -> None:
        self._edits.append((self._starts[number - 1], [*self._starts, len(self.text)][number], ""))

    def remove(self, sentence: Sentence) -> None:
        """With the sentences under it. Another sentence or a comment on its line stays."""
        own = list(walk([sentence]))
        for number in dict.fromkeys(each.line for each in own):
            here, line = [each for each in own if each.line == number], self.lines[number - 1]
            if here[0].letter or here[0].label:
                self.remove_line(number)
                continue
            start, end = here[0].column - 1, here[-1].column - 1 + len(here[-1].text)
            end = len(line) - len(re.sub(r"^\s*[.:!]?\s*", "", line[end:]))
            if re.fullmatch(r"\s*(?:[-*•]|[0-9]+[.)])?\s*", line[:start]) and end == len(line):
                self.remove_line(number)
            else:
                self._edits.append((self._starts[number - 1] + start, self._starts[number - 1] + end, ""))

    def add_lines(self, after: int, lines: list[str]) -> None:
        text = "".join(line + self._newline for line in lines)
        if after < len(self._starts):
            self._edits.append((self._starts[after], self._starts[after], text))
        elif lines:
            self._edits.append((len(self.text), len(self.text), self._newline + text))

    def add_after(self, sentence: Sentence, lines: list[str]) -> None:
        """Beside it, below all that is under it."""
        parent = next((each for each in self.rulebook.sentences if sentence in each.children), None)
        indent = self.indent(sentence) + "  " * bool(parent and parent.line == sentence.line)
        self.add_lines(max(each.line for each in walk([sentence])), [indent + line for line in lines])

    def add_pieces(self, lines: list[str]) -> None:
        """At the end of "Pieces:", which is made if the text has none."""
        sections = self.rulebook.sections
        for section in sections:
            if section.children and section.text.lower() == "pieces":
                self.add_after(section.children[-1], lines)
                return
        bare = next((each for each in sections if each.text.lower() == "pieces"), None)
        if bare:
            self.add_lines(bare.line, [f"{self.indent(bare)}  {line}" for line in lines])
            return
        opening = [
            each
            for each in sections
            if each.label in _OPENING or (each.node and each.node.is_a("players_heading", "settings_heading"))
        ]
        after = max((each.line for each in walk(opening)), default=0)
        # The next sentence's line, since free text may run on over several.
        after = min((each.line - 1 for each in sections if each.line > after), default=len(self.lines))
        self.add_lines(after, ["Pieces:", *(f"  {line}" for line in lines), ""])

    def result(self) -> str:
        parts, at = [], 0
        for start, end, words in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [self.text[at:start], words]
            at = max(at, end)
        return "".join(parts) + self.text[at:]

    def checked(self) -> Json:
        """The result, unless one of the lines that were written cannot be used."""
        text = self.result()
        lines, old = re.split(r"\r\n|\r|\n", text), Counter(each.text for each in built(self.text)[1])
        for problem in built(text)[1]:
            is_written = problem.line > len(lines) or lines[problem.line - 1] not in self.lines
            if (is_written or "at most" in problem.text) and not old[problem.text]:
                raise LabError(problem.text)
        before = [(each.text, forms_of(each)) for each in self.rulebook.sentences if each.node]
        for each in read(text).sentences:
            readings = [forms for words, forms in before if words == each.text]
            if each.node and readings and forms_of(each) not in readings:
                raise LabError(f"That name would change the meaning of “{each.text}”. Choose another name.")
        return {"text": text}


def built(text: str) -> tuple[Program | None, tuple[Problem, ...]]:
    try:
        return rulebook_game(text).program({}), ()
    except RulebookError as error:
        return None, error.problems


def forms_of(sentence: Sentence) -> list[str]:
    """How it is read, whatever its names are."""
    return [part.form.name for part in sentence.node.walk() if part.form] if sentence.node else []


def names_declared(sentence: Sentence) -> list[str]:
    """Without the discard pile, which the language finds by its name."""
    parts = sentence.node.walk() if sentence.node else ()
    return [each.words for each in parts if each.category == "new_name" and each.keys != ("discard",)]


def place_of(sentence: Sentence) -> Json:
    return {"line": sentence.line, "text": sentence.text}


def typed(value: Any, what: str, longest: int = MAX_NAME, needed: bool = True) -> str:
    """One line of what a student typed."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise LabError(f"{what} must be text.")
    words = " ".join(INVISIBLE.sub(" ", str(value)).split())
    if len(words) > longest:
        raise LabError(f"{what} can have {longest} characters at most.")
    if needed and not words:
        raise LabError(f"{what} is empty. Type one first.")
    return words


def whole(value: Any, what: str, low: int, high: int) -> int:
    if not (re.fullmatch(r"-?[0-9]{1,12}", str(value).strip()) and low <= int(value) <= high):
        raise LabError(f"{what} must be a whole number from {low:,} to {high:,}.")
    return int(value)


def items(value: Any, what: str, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise LabError(f"There can be {most:,} {what} at most.")
    return value


def spelled(name: str) -> str:
    """A name as its declaration writes it: in quotation marks only if it must be."""
    is_plain = not needs_quotes(name) and NOT_IN_PIECE_NAMES.isdisjoint(name_keys(name))
    return name if is_plain else in_quotes(name)


def article(words: str) -> str:
    return "an" if re.match(r'"?[aeio]|"?u(?!ni|se)', words, re.IGNORECASE) else "a"


def listed(words: list[str]) -> str:
    return either(words, "and")
