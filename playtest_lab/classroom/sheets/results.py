"""Results of a paper prototype played at a real table, one row per game."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, shorten

from .layout import Layout
from .names import name_key
from .reader import Corrections, Spreadsheet, read_spreadsheet
from .result_columns import ROLES, by_titles, result_columns
from .result_rows import MEASURES, game_rows
from .rows import Row, Skipped, words
from .seats import MAX_SEAT_COLUMNS, SEAT_ROLES, UNFINISHED, is_tie, read_players, read_winners
from .values import (
    Unreadable,
    day_comes_first,
    decimal_mark,
    is_absent,
    read_date,
    read_minutes,
    read_number,
    yes_or_no,
)

MAX_GAMES = 2_000
MAX_NOTE = 2_000

_TICKS = {"x", "✓", "✔"}

Value = TypeVar("Value")


@dataclass(frozen=True)
class GameResult:
    """One game. Seats count from 1; no winners means that nobody won, and several mean a tie."""

    length: float | None = None
    minutes: float | None = None
    players: int | None = None
    winners: tuple[int, ...] = ()
    finished: bool = True
    score: float | None = None
    note: str = ""
    played_on: date | None = None


@dataclass(frozen=True)
class Results:
    """Exactly what would be saved. `columns` gives each role found its index in `header`."""

    games: list[GameResult]
    warnings: list[str]
    header: tuple[str, ...]
    columns: dict[str, int]
    skipped: list[Skipped] = field(default_factory=list)
    sheets: tuple[str, ...] = ()


def read_results(
    data: bytes | str,
    columns: Corrections | None = None,
    *,
    decimal: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Results:
    """Read results. `columns` corrects any of ROLES; `decimal` and `day_first` settle 1,234 and 1/2/26."""
    if decimal not in (None, ".", ","):
        raise LabError("The decimal mark must be a point or a comma.")
    layout = results_layout(data, encoding=encoding, sheet=sheet, header_row=header_row)
    layout = layout.corrected(columns, (*ROLES, *SEAT_ROLES))
    table, titles, found = layout.table, layout.table.titles, layout.columns
    if not table.rows:
        raise LabError("The file has no games in it.")
    if not found.keys() & {*MEASURES, "win_1"}:
        cause = "No column is known to hold rounds, minutes, winners, scores or whether a game was finished."
        raise LabError(" ".join([cause, *layout.doubts()[:2], "Add or choose one."]))
    rows, skipped = game_rows(table, found, header_row is None)
    _check_rows(table, rows)
    numbers = [row.cell(found.get(role)) for row in rows for role in ("length", "minutes", "score")]
    if day_first is None:
        day_first = day_comes_first(row.cell(found.get("played_on")) for row in rows)
    endings = {row.cell(found.get("finished")).casefold() for row in rows}
    ticked = bool(endings & _TICKS) and endings <= _TICKS | {""}
    won = [row.cell(found.get("winners")) for row in rows]
    only_two = not any(re.search(r"[3-9]|\d\d", re.sub(r"[.,]0+$", "", cell)) for cell in won)
    reader = _GameReader(table, found, decimal or decimal_mark(numbers), day_first, ticked, only_two)
    games = [reader.game(row) for row in rows]
    warnings = [*table.warnings, *layout.doubts(), *_doubts(layout, rows, games)]
    if "" in endings and any(map(yes_or_no, endings)) and not ticked:
        warnings.append(f"Games with nothing under “{titles[found['finished']]}” count as finished.")
    unused = [t for c, t in enumerate(titles) if layout.is_free(c) and any(r.cell(c) for r in rows)]
    if unused:
        warnings.append(f"These columns are not saved: {shorten(', '.join(unused), 200)}.")
    return Results(games, warnings, titles, found, skipped, table.sheets)


def results_layout(
    data: bytes | str,
    *,
    unit: str = "",
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Layout:
    """What each column seems to hold, also when `read_results` refuses the rows."""
    table = read_spreadsheet(data, by_titles, encoding=encoding, sheet=sheet, header_row=header_row)
    return result_columns(table, unit)


def _check_rows(table: Spreadsheet, rows: list[Row]) -> None:
    if not rows:
        raise LabError("The file has no games in it.")
    if len(rows) > MAX_GAMES:
        raise LabError(f"The file has more than {MAX_GAMES:,} games, which is the limit.")
    for row in rows:
        if table.source and table.header and any(row.cells[len(table.header.cells) :]):
            raise LabError(
                f"{table.place(row)} has more cells than the header; put quotes around its commas."
            )


def _doubts(layout: Layout, rows: list[Row], games: list[GameResult]) -> list[str]:
    table, found, doubts = layout.table, layout.columns, []
    pairs = list(zip(rows, games, strict=True))
    if odd := next((row for row, game in pairs if game.length and game.length % 1), None):
        doubts.append(f"{table.place(odd)} has a length that is not a whole number; check that it is a game.")
    if any(game.players is None and is_tie(row.cell(found.get("winners"))) for row, game in pairs):
        doubts.append(
            "The file does not say how many played, so a draw is read as one between seats 1 and 2."
        )
    if "win_1" in found and not all(row.cell(found.get("position_1")) for row in rows):
        doubts.append("Where no start positions are given, the players are taken to be listed in turn order.")
    for column, title in enumerate(table.titles):
        if words(title) == "game name" and len(played := {row.cell(column) for row in rows}) > 1:
            doubts.append(
                f"The file has plays of {len(played)} different games, and all would be saved here."
            )
    return doubts


@dataclass(frozen=True)
class _GameReader:
    table: Spreadsheet
    columns: dict[str, int]
    decimal: str | None
    day_first: bool | None
    ticked: bool  # Finished games are ticked, so an empty cell means no.
    only_two: bool  # No seat beyond the second ever wins, so a draw is between those two.

    def game(self, row: Row) -> GameResult:
        players, names = self._read(row, "players", read_players) or (None, [])
        seated = self._seated(row)
        if seated and not names:
            names = [name_key(row.cell(self.columns.get(f"name_{n}"))) for n in seated]
            players = players or len(seated)
        at_most = 2 if players is None and self.only_two and is_tie(self._cell(row, "winners")) else players
        winners = self._read(row, "winners", lambda cell: read_winners(cell, at_most, names)) or tuple(
            seat for seat, n in enumerate(seated, 1) if self._read(row, f"win_{n}", _yes_or_no)
        )
        finished = self._read(row, "finished", _yes_or_no)
        if finished is None:
            given_up = words(self._cell(row, "winners")) in UNFINISHED
            finished = not (self.ticked or given_up or self._read(row, "unfinished", _yes_or_no))
        return GameResult(
            length=self._read(row, "length", lambda cell: _not_negative(read_number(cell, self.decimal))),
            minutes=self._read(row, "minutes", self._minutes),
            players=players,
            winners=winners,
            finished=finished,
            score=self._read(row, "score", lambda cell: read_number(cell, self.decimal)),
            note=self._read(row, "note", _note) or "",
            played_on=self._read(row, "played_on", lambda cell: read_date(cell, self.day_first)),
        )

    def _cell(self, row: Row, role: str) -> str:
        return row.cell(self.columns.get(role))

    def _seated(self, row: Row) -> list[int]:
        """The numbers of the players who have columns of their own, in turn order."""
        present = [
            n
            for n in range(1, MAX_SEAT_COLUMNS + 1)
            if self._cell(row, f"name_{n}" if f"name_{n}" in self.columns else f"win_{n}").strip("-–—")
        ]
        places = {n: self._read(row, f"position_{n}", read_number) for n in present}
        if not any(places.values()):
            return present
        # Often only the player who began is marked, and the others follow round the table.
        if [place for place in places.values() if place] == [1]:
            first = list(places.values()).index(1)
            return present[first:] + present[:first]
        if sorted(place or 0 for place in places.values()) != list(range(1, len(present) + 1)):
            raise LabError(f"{self.table.place(row)}: the start positions are not 1 to {len(present)}.")
        return sorted(present, key=lambda n: places[n] or 0)

    def _minutes(self, cell: str) -> float:
        return _not_negative(read_minutes(cell, self.decimal, self.table.titles[self.columns["minutes"]]))

    def _read(self, row: Row, role: str, read: Callable[[str], Value]) -> Value | None:
        cell = row.cell(self.columns.get(role))
        if is_absent(cell):
            return None
        try:
            return read(cell)
        except Unreadable as why:
            title = shorten(self.table.titles[self.columns[role]], 40)
            raise LabError(
                f"{self.table.place(row)}, column “{title}”: {curly_quoted(cell)} {why}."
            ) from None


def _not_negative(number: float) -> float:
    if number < 0:
        raise Unreadable("is less than zero")
    return number


def _note(cell: str) -> str:
    if len(cell) > MAX_NOTE:
        raise Unreadable(f"is longer than {MAX_NOTE:,} characters")
    return str(cell)


def _yes_or_no(cell: str) -> bool:
    if (answer := yes_or_no(cell)) is None:
        raise Unreadable("is not yes or no")
    return answer
