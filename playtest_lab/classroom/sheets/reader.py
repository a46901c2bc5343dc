"""The one reader of spreadsheets. It goes by content: the file's name is never looked at."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from playtest_engine.errors import LabError
from playtest_engine.text_files import TextFile, decode
from playtest_engine.wording import curly_quoted

from .delimited import DELIMITERS, declared_delimiter, split_rows
from .rows import MAX_BYTES, MAX_COLUMNS, Row, Skipped, check_size, words
from .web_page import is_web_page, read_web_page
from .workbook import Sheet, read_workbook

HEADER_WITHIN = 30
SAMPLE_ROWS = 500
_SAMPLE_CELLS = 25_000

# Gives the column of each role that a row names, or nothing if the row cannot be the header.
Recogniser = Callable[[Sequence[str]], dict[str, int]]
# A person's corrections: for a role, a column's index from 0, its title, or None for no column.
Corrections = Mapping[str, int | str | None]

_GARBLED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€™")
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an Excel 97–2003 or password-protected workbook",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@dataclass(frozen=True)
class Spreadsheet:
    """The rows that are not blank, around the header if there is one."""

    above: Sequence[Row]
    header: Row | None
    rows: Sequence[Row]
    warnings: tuple[str, ...] = ()
    source: TextFile | None = None  # Only for delimited text.
    delimiter: str = ""
    sheets: tuple[str, ...] = ()

    @property
    def unit(self) -> str:
        return "line" if self.source else "row"

    @cached_property
    def titles(self) -> tuple[str, ...]:
        width = max((len(row.cells) for row in (self.header, *self.rows) if row), default=0)
        header = self.header or Row(0, ())
        return tuple(" ".join(header.cell(n).split()) or f"Column {n + 1}" for n in range(width))

    def values(self, column: int) -> list[str]:
        """The filled cells near the top of a column."""
        return self._values.get(column, [])

    @cached_property
    def _values(self) -> dict[int, list[str]]:
        # Fewer rows of a very wide sheet are enough, and keep the preview quick.
        rows = self.rows[: min(SAMPLE_ROWS, _SAMPLE_CELLS // max(1, len(self.titles)))]
        rows = [row for row in rows if not self.header or row.cells != self.header.cells]
        return {n: [cell for row in rows if (cell := row.cell(n))] for n in range(len(self.titles))}

    def place(self, row: Row) -> str:
        return f"{self.unit.capitalize()} {row.number}"

    def body(self) -> tuple[list[Row], list[Skipped]]:
        """The rows of data, and the titles and repeated headers that are not."""
        skipped = [Skipped(row.number, row.text, "above the header") for row in self.above]
        rows = []
        for row in self.rows:
            if self.header and row.cells == self.header.cells:
                skipped.append(Skipped(row.number, row.text, "the header again"))
            else:
                rows.append(row)
        return rows, skipped

    def column(self, choice: int | str) -> int:
        titles = self.titles
        if isinstance(choice, int):
            if 0 <= choice < len(titles):
                return choice
            raise LabError(f"There is no column {choice + 1}: the file has {len(titles)}.")
        if choice in titles:
            return titles.index(choice)
        for index, title in enumerate(titles):
            if words(title) == words(choice):
                return index
        raise LabError(f"The file has no column called {curly_quoted(choice)}.")


def load_file(path: Path) -> bytes:
    """A file's bytes, never more of them than the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LabError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data))
    return data


def read_spreadsheet(
    data: bytes | str,
    recognise: Recogniser,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Spreadsheet:
    """Read a file, or pasted text. `header_row` counts from 1, and 0 says that there is no header."""
    check_size(len(data))
    if isinstance(data, bytes):
        for start, kind in _FOREIGN.items():
            if data.startswith(start):
                raise LabError(f"The file is {kind}; save the table as plain XLSX or CSV, or paste it.")
        if data.startswith(b"PK\x03\x04"):
            sheets = read_workbook(data)
            return _around_header(_choose_sheet(sheets, sheet, recognise), recognise, header_row)
    source = decode(data, encoding) if isinstance(data, bytes) else TextFile(data.lstrip("\ufeff"))
    if control := re.search("[\x00-\x08]", source.text.rstrip("\x00")):
        line = source.text.count("\n", 0, control.start()) + 1
        raise LabError(f"Line {line} holds bytes that are not text; save the table again as XLSX or CSV.")
    warnings: tuple[str, ...] = ()
    if not source.is_unicode and encoding is None:
        warnings += (
            f"The file does not name its encoding and was read as {source.encoding_name}; "
            "if letters look wrong, choose another encoding or save it as CSV UTF-8.",
        )
    if _GARBLED.search(source.text):
        warnings += ("Some letters were already garbled (�, Ã©) when the file was saved; export it again.",)
    if is_web_page(source.text):
        table = Spreadsheet((), None, read_web_page(source.text), warnings)
    else:
        delimiter = declared_delimiter(source.text) or _choose_delimiter(source.text, recognise)
        table = Spreadsheet((), None, list(split_rows(source.text, delimiter)), warnings, source, delimiter)
    return _around_header(table, recognise, header_row)


def _best_header(rows: Sequence[Row], recognise: Recogniser) -> tuple[int, int]:
    """How many roles the likeliest header names, and its index. A label such as 'Name:' loses a tie."""
    scores = [
        (len(recognise(row.cells)), not row.cell(0).endswith(":"), len(row.cells) > 1)
        for row in rows[:HEADER_WITHIN]
    ]
    return (max(scores)[0], scores.index(max(scores))) if scores else (0, 0)


def _choose_delimiter(text: str, recognise: Recogniser) -> str:
    def fit(delimiter: str) -> tuple[int, bool, float]:
        rows: list[Row] = []
        try:
            rows.extend(islice(split_rows(text, delimiter), 2 * HEADER_WITHIN))
        except LabError:
            if not rows and text.partition("\n")[0].count(delimiter) >= MAX_COLUMNS:
                raise  # Any other delimiter would read that header as one long cell.
            # The rows so far still count: the fault is reported if this delimiter wins.
            rows = rows or [Row(0, ())]
        named, at = _best_header(rows, recognise)
        if named:
            # Under a header of one column, a comma belongs to the name or the number.
            split = len(rows[at].cells) > 1
            return named, split, 0 if split else -sum(len(row.cells) > 1 for row in rows)
        widths = Counter(len(row.cells) > 1 for row in rows)
        return 0, widths[True] > 0 and widths[True] >= widths[False], 0

    return max(DELIMITERS, key=fit)


def _choose_sheet(sheets: list[Sheet], name: str | None, recognise: Recogniser) -> Spreadsheet:
    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise LabError("The workbook is empty.")
    if not (candidates := [sheet for sheet in filled if name in (None, sheet.name)]):
        raise LabError(f"The workbook has no filled sheet called {curly_quoted(name or '')}.")
    named = [_best_header(sheet.rows, recognise)[0] for sheet in candidates]
    chosen = candidates[named.index(max(named))]
    warnings = [chosen.warning] if chosen.warning else []
    if sum(bool(count) == any(named) for count in named) > 1:
        warnings.append(f"Only the sheet “{chosen.name}” was read; the workbook has others that may fit.")
    return Spreadsheet((), None, chosen.rows, tuple(warnings), sheets=tuple(sheet.name for sheet in filled))


def _around_header(table: Spreadsheet, recognise: Recogniser, header_row: int | None) -> Spreadsheet:
    rows = table.rows
    if not rows:
        raise LabError("There is nothing to read: the file or text is empty.")
    if header_row == 0:
        return table
    if header_row is None:
        named, at = _best_header(rows, recognise)
        if not named:
            return table
    elif (at := next((n for n, row in enumerate(rows) if row.number == header_row), -1)) < 0:
        raise LabError(f"The header cannot be {table.unit} {header_row}, which is empty.")
    return replace(table, above=rows[:at], header=rows[at], rows=rows[at + 1 :])
