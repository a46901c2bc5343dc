"""CSV and XLSX files in which text never becomes a formula and numbers stay numbers."""

import csv
import io
import math
import numbers
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

_FORMULA_START = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A spreadsheet set to another separator starts a cell after any of these, whatever the quoting.
_FORMULA_INSIDE = r"([{0}] *\"*)(?=[=@]|[+\-][^;\t]*[(!|])"
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MAX_XLSX_CELL_LENGTH = 32_767
_WIDEST_COLUMN = 60


def inert(text: str, delimiter: str = ",") -> str:
    """The text for a CSV cell, with an apostrophe wherever a spreadsheet would start a formula."""
    others = ",;\t\r\n".replace(delimiter, "")
    text = re.sub(_FORMULA_INSIDE.format(others), r"\1'", _UNWRITABLE.sub("", text))
    return f"'{text}" if _FORMULA_START.match(text) else text


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A UTF-8 CSV file, with the byte-order mark that Excel needs to show accents."""
    out = io.StringIO()
    writer = csv.writer(out)
    for row in (header, *rows):
        writer.writerow(inert(value) if isinstance(value, str) else value for value in map(_plain, row))
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A workbook of one sheet, with a bold header that stays in view."""
    book = Workbook()
    sheet = book.worksheets[0]
    widths: dict[int, int] = {}
    for row_number, row in enumerate((header, *rows), start=1):
        for column, value in enumerate(map(_plain, row), start=1):
            cell = sheet.cell(row_number, column)
            if isinstance(value, str):
                cell.value = _UNWRITABLE.sub("", value)[:_MAX_XLSX_CELL_LENGTH]
                # openpyxl takes "=..." for a formula and "#N/A" for an error unless told otherwise.
                cell.data_type = "s"
                if _FORMULA_START.match(value):
                    cell.quotePrefix = True
            else:
                cell.value = value
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, _WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _plain(value: object) -> str | int | float | date | None:
    """The value as one of the few types that both formats hold."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, datetime):
        # Spreadsheets have no time zones, so the clock time is kept as given.
        return value.replace(tzinfo=None, microsecond=0)
    return value if isinstance(value, date) else str(value)
