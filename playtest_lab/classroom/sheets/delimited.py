"""Text split at a delimiter: reading its rows, and changing cells with every other character kept."""

import csv
import io
import re
from collections.abc import Iterator

from playtest_engine.errors import LabError

from .rows import MAX_COLUMNS, Row, check_shape, tidy

DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,|]*[\r\n]', re.IGNORECASE)
# Registrars write ="00123" to stop Excel from dropping the zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def declared_delimiter(text: str) -> str | None:
    hint = _EXCEL_HINT.match(text)
    return hint[1] if hint else None


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank."""
    source = io.StringIO(text, newline="")
    exhausted = False

    def lines() -> Iterator[str]:
        nonlocal exhausted
        for line in source:
            check_shape(0, 0, line.count(delimiter))
            yield line
        exhausted = True

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    number, start, rows, total = 1, 0, 0, 0
    try:
        for raw in reader:
            # The reader looks past the last line before giving a row only from inside quotation marks.
            if exhausted:
                raise csv.Error
            while raw and not raw[-1]:
                raw.pop()
            total += len(raw) or 1
            check_shape(rows, len(raw), total)
            cells = tuple(tidy(quoted[1] if (quoted := _TEXT_FORMULA.fullmatch(c)) else c) for c in raw)
            if any(cells) and not (number == 1 and declared_delimiter(text)):
                rows += 1
                check_shape(rows, 0, 0)
                yield Row(number, cells, (start, source.tell()))
            number, start = reader.line_num + 1, source.tell()
    except csv.Error:
        raise LabError(f"Line {number} has a quotation mark that is never closed, or a huge cell.") from None


class WrittenRow:
    """One row as it is written in the file, quotation marks and line ending included."""

    def __init__(self, written: str, delimiter: str) -> None:
        body = written.rstrip("\r\n")
        self._ending, self._delimiter = written[len(body) :], delimiter
        field = re.compile(rf'(?: *"(?:[^"]|"")*+")?[^{re.escape(delimiter)}]*')
        self._fields: list[str] = []
        at = 0
        while at <= len(body) and (found := field.match(body, at)):
            self._fields.append(found[0])
            at = found.end() + 1
        self._always_quoted = all(field.startswith('"') for field in self._fields)

    def put(self, column: int, value: str) -> None:
        self._widen(column + 1)
        self._fields[column] = self._quoted(value)

    def insert(self, column: int, value: str) -> None:
        self._widen(column)
        self._fields.insert(column, self._quoted(value))

    def __str__(self) -> str:
        return self._delimiter.join(self._fields) + self._ending

    def _widen(self, width: int) -> None:
        self._fields += [""] * (min(width, MAX_COLUMNS) - len(self._fields))

    def _quoted(self, value: str) -> str:
        if self._always_quoted or any(mark in value for mark in f'{self._delimiter}"\r\n'):
            return '"' + value.replace('"', '""') + '"'
        return value
