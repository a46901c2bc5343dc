"""The visible sheets of an XLSX workbook as rows of text, with each part checked before it is loaded."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import IO, Any
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.cell_range import CellRange

from playtest_engine.errors import LabError

from .rows import Row, StoredNumber, check_shape, tidy

MAX_UNPACKED = 20_000_000
MAX_ELEMENTS = 500_000
_LAST_ROW = 1_048_576
_MAX_OPENINGS = 4
_DAMAGED = "The workbook is damaged; open it in a spreadsheet program and save it again as XLSX or CSV."
_TOO_BIG = "The workbook is too large once unpacked; copy the table into a new workbook, or save it as CSV."
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    warning: str = ""


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with _GuardedArchive(data) as archive, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.archive = archive
            reader.read()
            return [_sheet(s, archive) for s in reader.wb.worksheets if s.sheet_state == "visible"]
    except LabError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file, and wraps some of ours.
        raise (error.__cause__ if isinstance(error.__cause__, LabError) else LabError(_DAMAGED)) from None


class _GuardedArchive(zipfile.ZipFile):
    """Hands openpyxl a part only after measuring it, and notes the merged cells that it would miss."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        if "[Content_Types].xml" not in self.namelist() or "xl/workbook.xml" not in self.namelist():
            raise LabError("The file is not an XLSX workbook; save it as XLSX or CSV.")
        self.merged: dict[str, list[CellRange]] = {}
        self.uncalculated: set[str] = set()
        self._openings: Counter[str] = Counter()
        self._unpacked = self._elements = self._cells = 0

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        part = self.getinfo(name) if isinstance(name, str) else name
        self._openings[part.filename] += 1
        first = self._openings[part.filename] == 1
        self._unpacked += part.file_size if first else 0
        if self._unpacked > MAX_UNPACKED or self._openings[part.filename] > _MAX_OPENINGS:
            raise LabError(_TOO_BIG)
        # Only these two methods can be stopped at the size that the archive claims.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LabError(_DAMAGED)
        with super().open(part) as packed:
            content = packed.read(part.file_size)
        if first and content:
            self._scan(part.filename, content)
        return io.BytesIO(content)

    def spend(self, cells: int) -> None:
        self._cells += cells
        check_shape(0, 0, self._cells)

    def _scan(self, name: str, content: bytes) -> None:
        merged = self.merged.setdefault(name, [])

        def element(tag: str, attributes: dict[str, str]) -> None:
            self._elements += 1
            if self._elements > MAX_ELEMENTS:
                raise LabError(_TOO_BIG)
            if tag.rpartition(":")[2] == "mergeCell":
                merged.append(CellRange(attributes["ref"]))

        def doctype(*_: object) -> None:
            raise LabError(_DAMAGED)

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = element, doctype
        parser.Parse(content, True)
        if _UNCALCULATED.search(content):
            self.uncalculated.add(name)


def _sheet(sheet: Any, archive: _GuardedArchive) -> Sheet:
    grid = dict(_filled_rows(sheet, archive))
    part = sheet._worksheet_path
    # A cell merged downwards, such as a team's name, belongs to each row beside it.
    for merged in archive.merged.get(part, []):
        column = merged.min_col - 1
        for value in grid.get(merged.min_row, [])[column : column + 1]:
            archive.spend(merged.max_row - merged.min_row)
            for number in range(merged.min_row + 1, merged.max_row + 1):
                if (cells := grid.get(number)) is not None:
                    archive.spend(max(0, column - len(cells)))
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = value
    warning = "Formulas with no saved result were read as empty; open the workbook and save it again."
    rows = [Row(number, tuple(cells)) for number, cells in grid.items()]
    return Sheet(sheet.title, rows, warning if part in archive.uncalculated else "")


def _filled_rows(sheet: Any, archive: _GuardedArchive) -> Iterator[tuple[int, list[str]]]:
    # The stated dimensions are often wrong.
    sheet.reset_dimensions()
    count = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise LabError(_DAMAGED)
        archive.spend(len(row))
        cells = []
        for cell in row:
            cells.append(_text(cell))
            # One shared string may fill any number of cells, so long text counts as several.
            archive.spend(len(cells[-1]) // 100)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            count += 1
            check_shape(count, len(cells), 0)
            yield number, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).upper()
    if isinstance(value, int | float):
        digits = format(Decimal(f"{value:.15g}" if isinstance(value, float) else value), "f")
        if digits.isdigit() and re.fullmatch("0{1,30}", cell.number_format):
            digits = digits.zfill(len(cell.number_format))
        return StoredNumber(digits)
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        # A spreadsheet takes a typed 12:30 for hours. Given as shown, the column's title can say otherwise.
        shows_seconds = seconds or "s" in cell.number_format.lower()
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(shows_seconds)
    return tidy(str(value))
