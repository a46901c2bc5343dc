"""A text as the editor sees it: lines, the places between them, and what a change to them gives."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from textwrap import indent

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.matcher.facts import facts_of, last_line
from playtest_engine.language.text.grammar import might_be
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.parser import parse
from playtest_engine.language.text.reader import ALTERNATIVES, category_under
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import BLOCK, Token, tokens_of

STEP = "  "
NOTHING_YET = "Do nothing."
"""Stands in a new block, so that the text plays. The block's first sentence takes its place."""
_OPENERS = ("section", "piece", "option", "sentence", "advice", "card")


@dataclass(frozen=True)
class Place:
    """Lines `start` up to `end`, counted from 0, give way to new ones."""

    start: int
    end: int
    margin: str
    category: str
    parent: Sentence | None = None
    opens: int = 0
    """A line that needs a colon, because it gets its first line under it."""


def checked_number(value: object, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise LabError("That part of the rulebook has changed. Tap it again.")
    return value


def checked_words(value: object, limit: int = 600) -> str:
    if not isinstance(value, str) or len(value) > limit:
        raise LabError(f"Write at most {limit} letters here.")
    return " ".join(value.split())


def checked_name(value: object) -> str:
    """For a name with no quotation marks around it, in which these signs would end the sentence."""
    name = checked_words(value, 200)
    if found := re.search(r'[.:!#,;"“”]', name):
        raise LabError(f"“{name}” cannot be a name here. Leave out the sign {found[0]}")
    return name


def margin_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


class Draft:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, text.split("\n")
        self.facts = facts_of(text)
        self.sentences, self.names = self.facts.parsed.sentences, self.facts.parsed.names
        self.parents = {child: each for each in self.sentences for child in each.children}

    @cached_property
    def by_line(self) -> dict[int, list[Sentence]]:
        found: dict[int, list[Sentence]] = {}
        for sentence in self.sentences:
            found.setdefault(sentence.line, []).append(sentence)
        return found

    def on_line(self, line: object) -> list[Sentence]:
        found = self.by_line.get(checked_number(line, 1, len(self.lines)))
        if not found:
            raise LabError("There is no sentence on this line.")
        return found

    def start_of(self, sentence: Sentence) -> int:
        """Where it starts in its line. The reader skips invisible characters, so its column may be early."""
        return max(
            self.lines[sentence.line - 1].find(sentence.text, sentence.column - 1), sentence.column - 1
        )

    def ancestors(self, sentence: Sentence | None) -> list[Sentence]:
        """It, and then the sentences that it stands under."""
        return [sentence, *self.ancestors(self.parents.get(sentence))] if sentence else []

    def read(self, words: str, category: str, has_block: bool = False) -> Node | None:
        """One sentence, with no full stop, where lines of `category` stand."""
        tokens = (*tokens_of(words), *[Token(BLOCK, BLOCK, len(words))] * has_block)
        spans = self.names.spans(tokens)
        likely = (each for each in ALTERNATIVES.get(category, (category,)) if might_be(each, tokens))
        return next(filter(None, (parse(tokens, spans, each).node for each in likely)), None)

    def category_in(self, parent: Sentence | None) -> str:
        if parent is None:
            return "section"
        if parent.node and parent.children:
            return category_under(parent)
        own = (self.category_in(self.parents.get(parent)), *_OPENERS)
        node = next(filter(None, (self.read(parent.text, each, True) for each in own)), None)
        return category_under(Sentence(parent.text, 0, 0, node=node))

    def place_of(self, sentence: Sentence, with_block: bool = True) -> Place:
        """The line of `sentence`, and with it the lines under it."""
        first = self.by_line[sentence.line][0]
        end = max(map(last_line, self.by_line[first.line])) if with_block else first.line
        parent = self.parents.get(first)
        return Place(
            first.line - 1, end, margin_of(self.lines[first.line - 1]), self.category_in(parent), parent
        )

    def place_after(self, line: object, under: object) -> Place:
        """After a line, in the block of the line `under`. With 0 for that, it is in no block."""
        at = checked_number(line, 0, len(self.lines))
        if not checked_number(under, 0, at):
            return Place(at, at, "", "section")
        here = self.on_line(under)
        parent = next((each for each in reversed(here) if each.has_colon), here[-1])
        below = [each for each in parent.children if each.line > parent.line]
        margin = margin_of(self.lines[(below or here)[0].line - 1]) + STEP * (not below)
        if [f"{each.text}." for each in below] == [NOTHING_YET]:
            return Place(below[0].line - 1, below[0].line, margin, self.category_in(parent), parent)
        opens = parent.line * (not parent.has_colon and not parent.children)
        return Place(at, at, margin, self.category_in(parent), parent, opens)

    def end_of(self, *forms: str) -> Place | None:
        """After the last line of the first section of one of these forms."""
        for section in self.facts.parsed.sections:
            node = section.node or self.read(section.text, "section", True)
            if node and node.is_a(*forms) and section.has_colon and not section.label:
                return self.place_after(last_line(section), section.line)
        return None

    def end(self) -> Place:
        return self.place_after(len(self.text.rstrip().split("\n")), 0)

    def with_lines(self, place: Place, new: str, pieces: tuple[str, ...] = ()) -> tuple[list[str], int]:
        """The lines with `new` at the place and `pieces` under "Pieces:", and the line where `new` starts."""
        lines, added, first = list(self.lines), indent(new, place.margin).split("\n"), place.start + 1
        if place.opens:
            head = self.by_line[place.opens][-1]
            end, old = self.start_of(head) + len(head.text), lines[place.opens - 1]
            lines[place.opens - 1] = f"{old[:end]}:{old[end:].removeprefix('.')}"
        above = lines[place.start - 1] if place.start else ""
        is_apart = (
            not place.margin and place.start == place.end and (added[0].endswith(":") or margin_of(above))
        )
        if is_apart and above.strip():
            added, first = ["", *added], first + 1
        changes = [(place.start, place.end, added)]
        if pieces:
            changes.append(more := self.declared(pieces))
            first += len(more[2]) * (more[0] <= place.start)
        for start, end, written in sorted(changes, key=lambda change: -change[0]):
            lines[start:end] = written
        return lines, first

    def declared(self, pieces: tuple[str, ...]) -> tuple[int, int, list[str]]:
        if place := self.end_of("pieces_heading"):
            return place.start, place.start, indent("\n".join(pieces), place.margin).split("\n")
        sections = self.facts.parsed.sections
        heads = (s for s in sections if s.label in ("game", "by", "goal") or s.text.lower() == "players")
        at = max(map(last_line, heads), default=0)
        return at, at, ["", "Pieces:", *indent("\n".join(pieces), STEP).split("\n")]

    def edit(self, lines: list[str], line: int) -> Json:
        """How to make `lines` of this text, without sending the whole of it. `line` is the one to show."""
        most = min(len(lines), len(self.lines))
        same = next((n for n in range(most) if lines[n] != self.lines[n]), most)
        tail = next((n for n in range(most - same) if lines[-1 - n] != self.lines[-1 - n]), most - same)
        written = lines[same : len(lines) - tail]
        return {"start": same, "remove": len(self.lines) - same - tail, "insert": written, "line": line}


@lru_cache(maxsize=16)
def draft_of(text: str) -> Draft:
    return Draft(text)
