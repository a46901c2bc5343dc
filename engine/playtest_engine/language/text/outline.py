"""Cuts a text into sentences, nested by their indents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from playtest_engine.language.limits import MAX_CHARACTERS, MAX_LINES, MAX_NESTING, MAX_WORDS
from playtest_engine.language.problems import Problem, refusal
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import BLOCK, QUOTATION, Token, tokens_of

_FREE_TEXT = re.compile(r"(game|by|goal|note|ruling|in words)\s*:\s*", re.IGNORECASE)
_MARKS = re.compile(rf"{QUOTATION}|(?P<mark>[#:]|[.!](?![0-9]))")
_GRID = re.compile(r"\bgrid\b.*\b(drawn as|like this)$", re.IGNORECASE)
_LEGEND = re.compile(r"(\S)\s+(?:is|=)\s+(.*?)\.?", re.IGNORECASE)
# "When …, do this. If you cannot, do that." is one rule, as if its comma were a colon.
_RULE_THAT_GOES_ON = re.compile(
    r"(?:when|whenever|at the|before|instead of)\b[^,:.#]*"
    r"(?=,[^:.#]*\.\s+(?:if (?:you|they) (?:cannot|can['’]t|do)[^,.]{0,4},"
    r"|(?:otherwise|then|they|that player)\b))",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[-*•]|[0-9]+[.)])\s+")
INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff\u200b\ud800-\udfff]")


@dataclass(eq=False)
class Sentence:
    text: str
    line: int
    column: int
    children: list["Sentence"] = field(default_factory=list)
    has_colon: bool = False
    label: str = ""
    """For a line of free text, such as `Goal: …`, its label in lower case."""
    letter: str = ""
    """In the legend of a grid: the letter that the sentence explains."""
    node: Node | None = None
    """None if the sentence is free text, or could not be read."""
    ruled_out: tuple[tuple[int, int], ...] = ()
    number: int = 0
    """Its place among all the sentences of the text."""

    def tokens(self) -> tuple[Token, ...]:
        block = [Token(BLOCK, BLOCK, len(self.text))] if self.children else []
        return (*_tokens(self.text), *block)

    def problem(self, text: str, offset: int = 0, suggestions: tuple[str, ...] = ()) -> Problem:
        return Problem(self.line, self.column + offset, text, suggestions)


_tokens = lru_cache(maxsize=8192)(tokens_of)


def walk(sentences: list[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        yield sentence
        yield from walk(sentence.children)


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise refusal(1, f"A rulebook can have {MAX_CHARACTERS:,} characters at most.")


def outline(text: str) -> list[Sentence]:
    check_size(text)
    lines = re.split(r"\r\n|\r|\n", INVISIBLE.sub("", text).rstrip())
    if len(lines) > MAX_LINES:
        raise refusal(MAX_LINES + 1, f"A rulebook can have {MAX_LINES:,} lines at most.")
    root = Sentence("", 0, 0)
    open_lines = [(-1, root, 0)]
    for number, line in enumerate(lines, 1):
        margin = len(line) - len(line.lstrip())
        indent = len(line[:margin].expandtabs(4))
        grid = next(
            (each for at, each, _ in open_lines[-2:] if at < indent and _GRID.search(each.text)), None
        )
        if grid and not grid.label and line.strip():
            grid.children.append(_grid_line(line.strip(), number, margin + 1))
            continue
        if not line.strip() or line[margin] == "#":
            continue
        while indent <= open_lines[-1][0]:
            open_lines.pop()
        _, parent, depth = open_lines[-1]
        if parent.label:
            _continue_free_text(parent, Sentence(_uncommented(line.strip()), number, margin + 1), open_lines)
            continue
        last = None
        for last in _sentences(line, number, margin):
            if depth >= MAX_NESTING:
                raise refusal(number, f"Sentences can be nested {MAX_NESTING} deep at most.", last.column)
            parent.children.append(last)
            if last.has_colon:
                parent, depth = last, depth + 1
        if last and (parent is not open_lines[-1][1] and not last.has_colon):
            open_lines.append((indent, parent, depth))
        elif last:
            open_lines.append((indent, last, depth + (not last.has_colon)))
    for place, sentence in enumerate(walk(root.children)):
        sentence.number = place
        if place >= 2 * MAX_LINES:
            raise refusal(sentence.line, f"A rulebook can have {2 * MAX_LINES:,} sentences at most.")
        if not sentence.label and len(sentence.tokens()) > MAX_WORDS:
            text = f"A sentence can have {MAX_WORDS} words at most. Split this one."
            raise refusal(sentence.line, text, sentence.column)
    return root.children


def _continue_free_text(head: Sentence, more: Sentence, open_lines: list[tuple[int, Sentence, int]]) -> None:
    """Under a label with no text of its own, each line is one more of that kind."""
    siblings = open_lines[-2][1].children
    more.label, more.has_colon = head.label, True
    if not head.text:
        head.text, head.line, head.column, head.has_colon = more.text, more.line, more.column, True
    elif head.has_colon:
        siblings.append(more)
    else:
        head.text += " " + more.text


def _grid_line(text: str, number: int, column: int) -> Sentence:
    """A row of the drawing, or a line that says what one of its letters is."""
    if legend := _LEGEND.fullmatch(text):
        return Sentence(legend[2], number, column + legend.start(2), letter=legend[1])
    return Sentence("".join(text.split()), number, column, label="row")


def _uncommented(text: str) -> str:
    return re.split(r"(?:^|\s)#(?![0-9])", text, maxsplit=1)[0].strip()


def _sentences(line: str, number: int, start: int) -> Iterator[Sentence]:
    if bullet := _BULLET.match(line, start):
        start = bullet.end()
    if rule := _RULE_THAT_GOES_ON.match(line, start):
        line = f"{line[: rule.end()]}:{line[rule.end() + 1 :]}"
    marks = [(found["mark"], found.start()) for found in _MARKS.finditer(line, start) if found["mark"]]
    for mark, end in [*marks, ("#", len(line))]:
        text = line[start:end].strip()
        column = start + len(line[start:end]) - len(line[start:end].lstrip())
        if free := _FREE_TEXT.match(line, column):
            words = _uncommented(line[free.end() :])
            yield Sentence(words, number, free.end() + 1, label=free[1].lower())
            return
        if text:
            yield Sentence(text, number, column + 1, has_colon=mark == ":")
        if mark == "#":
            return
        start = end + 1
