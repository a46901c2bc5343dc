"""A report as plain data, which every format draws and a hand-in freezes as JSON.

All text is plain: nothing in it is markup. Frozen reports outlive the code, so add fields with defaults,
never rename one, and raise FORMAT when an older program could no longer draw a report.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Chart

FORMAT = 1
Paper = Literal["a4", "letter"]
Mark = Literal["same", "removed", "added"]

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# XML cannot hold these, and no reader would miss them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(value: Any) -> Any:
    """`value` without control characters in any of its text."""
    if isinstance(value, str):
        return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", value)).replace("\t", " ")
    if isinstance(value, list | tuple):
        return [printable(each) for each in value]
    if isinstance(value, dict):
        return {name: printable(each) for name, each in value.items()}
    return printable(value.model_dump()) if isinstance(value, Chart) else value


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    @field_validator("*", mode="before")
    @classmethod
    def _printable(cls, value: Any) -> Any:
        return printable(value)


class Heading(_Part):
    """A heading inside a section, with a short status beside it."""

    kind: Literal["heading"] = "heading"
    text: str
    level: Literal[2, 3] = 2
    tag: str = ""


class Paragraph(_Part):
    kind: Literal["paragraph"] = "paragraph"
    text: str
    style: Literal["body", "lead", "note"] = "body"
    label: str = ""
    """Says whose words these are, when they are the app's. They are then set in a box."""


class Items(_Part):
    kind: Literal["items"] = "items"
    items: list[str]
    start: int | None = None
    """The first item's number; None for bullets."""
    depths: list[int] = []
    """How far each bullet is set in, for a rule inside a rule. Empty if none is."""

    def with_depths(self) -> list[tuple[int, str]]:
        return list(zip(self.depths or [0] * len(self.items), self.items, strict=True))


class Facts(_Part):
    """Labels, each with its text."""

    kind: Literal["facts"] = "facts"
    rows: list[tuple[str, str]]


class DataTable(_Part):
    kind: Literal["table"] = "table"
    title: str = ""
    header: list[str]
    rows: list[list[str]]

    def cells(self) -> list[list[str]]:
        """The header and the rows, all of one length."""
        width = max(1, *(len(row) for row in [self.header, *self.rows]))
        return [row + [""] * (width - len(row)) for row in [self.header, *self.rows]]

    def shares(self) -> list[float]:
        """How much of the width each column deserves."""
        wanted = self._letters()
        return [each / sum(wanted) for each in wanted]

    def is_dense(self) -> bool:
        """Whether it has so many figures in a row that smaller type reads better than broken lines."""
        return len(self.header) > 3 and sum(self._letters()) > 100

    def _letters(self) -> list[float]:
        wanted = []
        for title, *cells in zip(*self.cells(), strict=True):
            line = max((len(line) for cell in cells for line in cell.split("\n")), default=0)
            word = max(map(len, title.split()), default=0)
            # Long text wraps well, so it asks for less than its length.
            wanted.append(4 + max(min(word, 20) * 1.25, min(line, 30 + (min(line, 90) - 30) / 2)))
        return wanted


class Figure(_Part):
    kind: Literal["figure"] = "figure"
    number: int
    chart: Chart
    share: float = 1
    """How much of the page's width it takes."""

    @property
    def caption(self) -> str:
        title = self.chart.title
        return f"{title}{'' if title.endswith(('.', '?', '!')) else '.'} {self.chart.caption}".strip()


class FigurePair(_Part):
    """Two small charts side by side."""

    kind: Literal["figure-pair"] = "figure-pair"
    figures: tuple[Figure, Figure]


class Photo(_Part):
    kind: Literal["photo"] = "photo"
    jpeg: bytes
    width: int
    height: int
    caption: str = ""

    def size_within(self, width: float, height: float) -> tuple[float, float]:
        scale = min(width / self.width, height / self.height)
        return self.width * scale, self.height * scale


class Gap(_Part):
    """Something the journal leaves undone, shown where it belongs."""

    kind: Literal["gap"] = "gap"
    label: str
    text: str


class Diff(_Part):
    """Rulebook lines that changed, each as runs of words."""

    kind: Literal["diff"] = "diff"
    lines: list[list[tuple[Mark, str]]]


class Command(_Part):
    kind: Literal["command"] = "command"
    text: str


class Rerun(_Part):
    """Python that repeats an experiment, and the numbers it gave. Only a notebook shows this."""

    kind: Literal["rerun"] = "rerun"
    python: str
    summary: dict[str, Any]


Block = (
    Heading
    | Paragraph
    | Items
    | Facts
    | DataTable
    | Figure
    | FigurePair
    | Photo
    | Gap
    | Diff
    | Command
    | Rerun
)


class Section(_Part):
    id: str
    title: str
    """Empty for text that stands before the first heading."""
    blocks: list[Block]


class Report(_Part):
    format: int = FORMAT
    title: str
    label: str = "Lab report"
    """What kind of document this is, printed above the title."""
    subtitle: str = ""
    authors: list[str] = []
    date: str = ""
    tallies: list[tuple[str, str]] = []
    """Counts for the first page, such as ("4", "bugs logged")."""
    key: str = ""
    """Tells the reader which words are the app's."""
    paper: Paper = "a4"
    sections: list[Section] = []

    def blocks(self) -> Iterator[Block]:
        return (block for section in self.sections for block in section.blocks)

    def figures(self) -> Iterator[Figure]:
        for block in self.blocks():
            if isinstance(block, Figure | FigurePair):
                yield from block.figures if isinstance(block, FigurePair) else [block]

    def to_json(self) -> bytes:
        return self.model_dump_json().encode()

    @classmethod
    def from_json(cls, data: bytes | str) -> "Report":
        try:
            if _Stamp.model_validate_json(data).format > FORMAT:
                raise LabError("This report was made by a newer Playtest Lab; update to open it.")
            return cls.model_validate_json(data)
        except ValidationError:
            raise LabError("This stored report is damaged and cannot be opened.") from None


class _Stamp(BaseModel):
    format: int


@dataclass(frozen=True)
class Rendered:
    data: bytes
    media_type: str
    suffix: str
    """With its dot."""
    warnings: tuple[str, ...] = ()
    """Sentences for whoever downloads it, such as characters that no font could draw."""
