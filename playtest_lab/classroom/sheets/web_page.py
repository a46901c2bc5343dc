"""Tables in a web page, which many registrars' systems hand out under the name of an Excel file."""

import re
from html.parser import HTMLParser

from playtest_engine.errors import LabError

from .rows import Row, check_shape, tidy


def is_web_page(text: str) -> bool:
    return bool(re.match(r"\s*<(!doctype|!--|\?xml|(html|head|meta|body|table|style|div)[\s>])", text, re.I))


def read_web_page(text: str) -> list[Row]:
    parser = _Cells()
    try:
        parser.feed(text)
    except (AssertionError, ValueError):
        raise LabError("The file is a damaged web page; save the list as CSV or XLSX.") from None
    rows = [Row(n, tuple(tidy("".join(cell)) for cell in row)) for n, row in enumerate(parser.rows, 1)]
    if not (rows := [row for row in rows if any(row.cells)]):
        raise LabError("The file is a web page or XML with no table in it; save the list as CSV or XLSX.")
    return rows


class _Cells(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] | None = None
        self._count = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and self.rows:
            span = dict(attrs).get("colspan") or ""
            covered = int(span) - 1 if re.fullmatch("[1-9][0-9]?", span) else 0
            self._cell = []
            self.rows[-1] += [self._cell, *([] for _ in range(covered))]
            self._count += 1 + covered
        elif tag == "br":
            self.handle_data(" ")
        check_shape(len(self.rows), len(self.rows[-1]) if self.rows else 0, self._count)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self._cell.append(data.replace("\n", " "))
