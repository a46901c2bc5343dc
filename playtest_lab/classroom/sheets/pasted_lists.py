"""Class lists with no header: telling a list from a table, and guessing the table's columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from .names import EMAIL, is_team_name, split_address
from .reader import SAMPLE_ROWS, Spreadsheet
from .rows import Row, check_shape, tidy


def as_list(table: Spreadsheet) -> Spreadsheet:
    """Text with no header may be a list and no table: then each entry becomes one name and one address."""
    if table.source is None:
        return table
    text = table.source.text
    lines = [(row.number, text[slice(*row.span)].strip()) for row in table.rows]
    run_on = any(len(EMAIL.findall(line)) > 1 for _, line in lines) and (
        len(lines) == 1
        or all(
            EMAIL.search(cell) or "<" in line
            for row, (_, line) in zip(table.rows, lines, strict=True)
            for cell in row.cells
            if cell
        )
    )
    if run_on:
        entries = [(number, entry) for number, line in lines for entry in _addresses(line)]
    elif len(lines) == 1 and _is_row_of_names(table):
        entries = [(lines[0][0], cell) for cell in table.rows[0].cells]
    elif table.delimiter == "," and not _is_table(table.rows, text):
        entries = [(row.number, ", ".join(filter(None, row.cells))) for row in table.rows]
    else:
        return table
    check_shape(len(entries), 0, 0)
    return replace(table, rows=[Row(n, (tidy(entry),)) for n, entry in entries if tidy(entry)])


def _addresses(line: str) -> list[str]:
    ends = [found.end() for found in EMAIL.finditer(line)]
    starts = [0, *ends]
    return [line[a:b].strip(" >),;\t") for a, b in zip(starts, [*ends, len(line)], strict=True)]


def _is_row_of_names(table: Spreadsheet) -> bool:
    cells = table.rows[0].cells
    if any(re.search(r"[\d@]", cell) for cell in cells):
        return False
    return len(cells) > 2 or all(" " in cell for cell in cells)


def _is_table(rows: Sequence[Row], text: str) -> bool:
    """Whether the commas are a program's, or set off more than the halves of a name and an address."""
    regular = ", " not in text and all(len(row.cells) > 1 for row in rows)
    return regular or bool(by_content(rows).keys() & {"id", "group"})


def by_content(rows: Sequence[Row]) -> dict[str, int]:
    """A guess at the columns of a table that has no header."""
    rows = rows[:SAMPLE_ROWS]
    width = max((len(row.cells) for row in rows), default=0)
    if width == 1:
        return {"name": 0}
    found: dict[str, int] = {}
    texts: list[int] = []
    for column in range(width):
        values = [row.cell(column) for row in rows if row.cell(column)]
        if _mostly(rows, column, EMAIL.fullmatch):
            found.setdefault("email", column)
        elif _mostly(rows, column, is_team_name):
            found.setdefault("group", column)
        elif _mostly(rows, column, re.compile(r"#?[A-Za-z]{0,4}\d[\w+-]{3,}|\d[.,]\d+E\+\d+").fullmatch):
            found.setdefault("id", column)
        elif texts and len(values) >= 4 and len(set(values)) * 2 <= len(values):
            found.setdefault("group", column)
        elif _mostly(rows, column, lambda cell: re.search(r"[^\W\d]", split_address(cell)[0])):
            texts.append(column)
    if len(texts) > 1 and texts[1] == texts[0] + 1:
        return found | {"first_name": texts[0], "last_name": texts[1]}
    return found | ({"name": texts[0]} if texts else {})


def _mostly(rows: Sequence[Row], column: int, test: Callable[[str], object]) -> bool:
    values = [row.cell(column) for row in rows[:SAMPLE_ROWS] if row.cell(column)]
    return sum(bool(test(value)) for value in values) * 2 > len(values)
