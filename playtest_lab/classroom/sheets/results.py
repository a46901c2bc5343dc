"""Results of a paper prototype played at a real table, one row per game."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, shorten

from .reader import Corrections, Spreadsheet, read_spreadsheet
from .rows import Row, Skipped, words
from .titles import Vocabulary, is_summary
from .values import Unreadable, day_comes_first, decimal_mark, read_date, read_minutes, read_number

ROLES = ("length", "minutes", "players", "winners", "finished", "score", "note", "played_on")
MAX_GAMES = 2_000
MAX_PLAYERS = 100
MAX_NOTE = 2_000

_TITLES = Vocabulary(
    {
        "length": "length, game length, rounds, turns, number of rounds, number of turns, rounds played,"
        "turns played, no of rounds, total rounds, total turns, length in rounds, length in turns, moves,"
        "of rounds, of turns, runden, züge, tours, manches, rondas, turnos",
        "minutes": "minutes, mins, min, duration, duration in minutes, duration min, duration minutes,"
        "minutes played, time in minutes, time min, time minutes, time taken, play time, playing time,"
        "game time, length minutes, length min, length in minutes, time, minuten, dauer, durée, minutos",
        "players": "players, number of players, no of players, num players, player count, seats, spieler,"
        "of players, joueurs, jugadores",
        "winners": "winners, winner, winning seat, winning seats, winner seat, winner seats, winning player,"
        "who won, won by, gewinner, sieger, gagnant, vainqueur, ganador",
        "finished": "finished, completed, complete, game finished, did it finish, beendet, terminé",
        "score": "score, winning score, final score, winner score, points, top score, punkte, puntos",
        "note": "note, notes, comment, comments, remarks, observations, notiz, notizen, bemerkung, notas",
        "played_on": "played on, date, date played, when, day, timestamp, datum, fecha",
    }
)
_MEASURES = {"length", "minutes", "winners", "finished", "score"}
_ABSENT = {"", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "nan"}
_YES = {
    "yes",
    "y",
    "true",
    "t",
    "1",
    "x",
    "✓",
    "✔",
    "finished",
    "done",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "sí",
    "si",
}
_NO = {"no", "n", "false", "f", "0", "✗", "unfinished", "abandoned", "dnf", "nein", "falsch", "non", "faux"}
_TICKS = {"x", "✓", "✔"}
_NOBODY = {"none", "nobody", "no one", "no winner"}
_UNFINISHED = {"unfinished", "abandoned", "dnf", "did not finish"}
_LIST = re.compile(r"[,;+&/|]| and ")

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
    table = read_spreadsheet(data, _recognise, encoding=encoding, sheet=sheet, header_row=header_row)
    titles = table.titles
    found = table.correct(_recognise(titles), columns, ROLES)
    if not found.keys() & _MEASURES:
        raise LabError("No column is titled Rounds, Minutes, Winner, Finished or Score; add or choose one.")
    rows, skipped = _game_rows(table, found, header_row)
    numbers = [row.cell(found.get(role)) for row in rows for role in ("length", "minutes", "score")]
    if day_first is None:
        day_first = day_comes_first(row.cell(found.get("played_on")) for row in rows)
    endings = {row.cell(found.get("finished")).casefold() for row in rows}
    ticked = bool(endings & _TICKS) and endings <= _TICKS | {""}
    reader = _GameReader(table, titles, found, decimal or decimal_mark(numbers), day_first, ticked)
    games = [reader.game(row) for row in rows]
    warnings = list(table.warnings)
    if "" in endings and endings & _YES and not ticked:
        warnings.append(f"Games with nothing under “{titles[found['finished']]}” count as finished.")
    unused = [t for c, t in enumerate(titles) if c not in found.values() and any(r.cell(c) for r in rows)]
    if unused:
        warnings.append(f"These columns are not saved: {shorten(', '.join(unused), 200)}.")
    return Results(games, warnings, titles, found, skipped, table.sheets)


def results_header(
    data: bytes | str, *, encoding: str | None = None, sheet: str | None = None, header_row: int | None = None
) -> tuple[tuple[str, ...], dict[str, int]]:
    """The titles and the columns found, for offering corrections when `read_results` refuses the rows."""
    titles = read_spreadsheet(data, _recognise, encoding=encoding, sheet=sheet, header_row=header_row).titles
    return titles, _recognise(titles)


def _recognise(titles: Sequence[str]) -> dict[str, int]:
    found = {role: columns[0] for role, columns in _TITLES.candidates(titles).items()}
    return found if found.keys() & _MEASURES else {}


def _game_rows(
    table: Spreadsheet, found: dict[str, int], header_row: int | None
) -> tuple[list[Row], list[Skipped]]:
    body, skipped = table.body()
    rows = []
    for row in body:
        filled = [cell for cell in row.cells if cell]
        wordy = not any(re.search(r"\d", cell) for cell in filled)
        remark = len(filled) == 1 and len(found) > 1 and re.search(r"^#|:( |$)|\w+ \w+ \w", filled[0][:200])
        if is_summary(filled[0]) and filled[0] != row.cell(found.get("note")):
            reason = "a total"
        elif row is body[0] and wordy and not table.header and header_row is None:
            reason = "a header"
        elif remark or all(row.cell(found.get(role)).casefold() in _ABSENT for role in _MEASURES):
            reason = "no result"
        elif table.source and table.header and any(row.cells[len(table.header.cells) :]):
            raise LabError(
                f"{table.place(row)} has more cells than the header; put quotes around its commas."
            )
        else:
            rows.append(row)
            continue
        skipped.append(Skipped(row.number, row.text, reason))
    if not rows:
        raise LabError("The file has no games in it.")
    if len(rows) > MAX_GAMES:
        raise LabError(f"The file has more than {MAX_GAMES:,} games, which is the limit.")
    return rows, sorted(skipped, key=lambda row: row.row)


@dataclass(frozen=True)
class _GameReader:
    table: Spreadsheet
    titles: Sequence[str]
    columns: dict[str, int]
    decimal: str | None
    day_first: bool | None
    ticked: bool  # Finished games are ticked, so an empty cell means no.

    def game(self, row: Row) -> GameResult:
        players, names = self._read(row, "players", _players) or (None, [])
        finished = self._read(row, "finished", _yes_or_no)
        if finished is None:
            finished = not self.ticked and words(row.cell(self.columns.get("winners"))) not in _UNFINISHED
        return GameResult(
            length=self._read(row, "length", lambda cell: _not_negative(read_number(cell, self.decimal))),
            minutes=self._read(row, "minutes", self._minutes),
            players=players,
            winners=self._read(row, "winners", lambda cell: _winners(cell, players, names)) or (),
            finished=finished,
            score=self._read(row, "score", lambda cell: read_number(cell, self.decimal)),
            note=self._read(row, "note", _note) or "",
            played_on=self._read(row, "played_on", lambda cell: read_date(cell, self.day_first)),
        )

    def _minutes(self, cell: str) -> float:
        return _not_negative(read_minutes(cell, self.decimal, self.titles[self.columns["minutes"]]))

    def _read(self, row: Row, role: str, read: Callable[[str], Value]) -> Value | None:
        cell = row.cell(self.columns.get(role))
        if cell.casefold() in _ABSENT:
            return None
        try:
            return read(cell)
        except Unreadable as why:
            title = shorten(self.titles[self.columns[role]], 40)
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
    answer = re.sub(r"[.,]0+$", "", cell[:20].casefold())
    if answer not in _YES | _NO:
        raise Unreadable("is not yes or no")
    return answer in _YES


def _players(cell: str) -> tuple[int, list[str]]:
    """How many played, and their names in seat order if the cell lists them."""
    names = [words(name) for name in _LIST.split(cell)]
    listed = len(names) > 1 and all(name[:1].isalpha() for name in names)
    count = float(len(names)) if listed else read_number(cell)
    if not count.is_integer() or not 1 <= count <= MAX_PLAYERS:
        raise Unreadable(f"is not a whole number from 1 to {MAX_PLAYERS}")
    return int(count), names if listed else []


def _winners(cell: str, players: int | None, names: list[str]) -> tuple[int, ...]:
    if words(cell) in _NOBODY | _UNFINISHED:
        return ()
    if words(cell) in ("all", "everyone") or (words(cell) in ("tie", "draw") and players == 2):
        if players is None:
            raise Unreadable("needs the number of players")
        return tuple(range(1, players + 1))
    seats = set()
    for part in _LIST.split(re.sub(r"^(\d+)[.,]0+$", r"\1", cell)):
        if names.count(words(part)) == 1:
            seats.add(names.index(words(part)) + 1)
        elif re.fullmatch(
            r"( ?(seats?|players?|p|#)? ?\d{1,3}(?!\d)(st|nd|rd|th)?)+", part[:60].strip().lower()
        ):
            seats.update(map(int, re.findall(r"\d+", part[:60])))
        else:
            raise Unreadable("is not a seat; write the winner's place in turn order, or 1+3 for a tie")
    if min(seats) < 1 or max(seats) > (players or MAX_PLAYERS):
        raise Unreadable(f"is not a seat from 1 to {players or MAX_PLAYERS}")
    return tuple(sorted(seats))
