"""Rows of text, which is what every kind of spreadsheet is read into, and the limits on them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from playtest_engine.errors import LabError
from playtest_engine.wording import shorten

MAX_BYTES = 5_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
MAX_CELLS = 500_000

# Joiners stay, because Persian and Indic names are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)


class StoredNumber(str):
    """A workbook's numeric cell. Its point is a decimal point, whatever the writer's language."""


@dataclass(frozen=True)
class Row:
    """`number` counts from 1: a line of a text file, or a row of a workbook."""

    number: int
    cells: tuple[str, ...]
    span: tuple[int, int] = (0, 0)  # Where the row lies in a text file.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return shorten(", ".join(cell for cell in self.cells if cell), 80)


@dataclass(frozen=True)
class Skipped:
    """A row that was not blank and was left out."""

    row: int
    text: str
    reason: str


def tidy(text: str) -> str:
    """The text composed, without invisible marks, and with single spaces and plain line breaks."""
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


@lru_cache(maxsize=4096)
def words(title: str) -> str:
    """A title reduced for comparison: 'Prénom_2' and 'prenom 2' are the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:200])
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return " ".join(spelled(unicodedata.normalize("NFC", bare)))


def spelled(text: str) -> list[str]:
    """The words of a text. Vowel signs are part of them, though `\\w` leaves those out."""
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LabError(f"The file is larger than {MAX_BYTES // 1_000_000} MB, the limit for a spreadsheet.")


def check_shape(rows: int, columns: int, cells: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise LabError(f"The spreadsheet has more than {limit:,} {what}, which is the limit.")
