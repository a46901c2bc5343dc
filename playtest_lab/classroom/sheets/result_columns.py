"""Which column of a sheet of results holds what."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from playtest_engine.wording import curly_quoted

from .layout import Layout, mostly
from .reader import Spreadsheet
from .result_rows import MEASURES, game_rows
from .rows import words
from .seats import LIST, is_seats, seat_columns
from .titles import Vocabulary
from .values import Ambiguous, Unreadable, is_absent, read_minutes, read_number, yes_or_no

ROLES = ("length", "minutes", "players", "winners", "finished", "score", "note", "played_on", "unfinished")

_TITLES = Vocabulary(
    {
        "length": "rounds, turns, number of rounds, number of turns, no of rounds, no of turns, round count,"
        "turn count, length in rounds, length in turns, length rounds, length turns, moves, number rounds,"
        "number turns, runden, züge, tours, manches, rondas, turnos",
        "minutes": "minutes, mins, min, duration, duration minutes, duration min, time minutes, time min,"
        "time taken, play time, playing time, game time, elapsed, elapsed time, hours, seconds, time,"
        "minuten, dauer, spielzeit, durée, minutos, duración, zeit, temps, tiempo",
        "span": "length, long, länge, longueur",
        "players": "players, number of players, number players, no of players, num players, player count,"
        "people, seats, spieler, joueurs, jugadores",
        "winners": "winners, winner, winning seat, winning seats, winner seat, winner seats, winning player,"
        "who won, won by, seat won, player won, gewinner, sieger, gagnant, vainqueur, ganador",
        "finished": "finished, completed, complete, finish, beendet, terminé",
        "unfinished": "incomplete, unfinished, abandoned",
        "score": "score, winning score, final score, winner score, points, top score, punkte, puntos",
        "note": "note, notes, comment, comments, remarks, observations, notiz, notizen, bemerkung, notas",
        "played_on": "played on, date, when, day, datum, fecha, timestamp, zeitstempel, marca temporal,"
        "horodateur, completion time",
    },
    padding="game games play played playing total take took last lasted any other",
    foreign="id name start end setup set average avg per",
)
_HOLDS = {
    "length": "turns or rounds",
    "minutes": "minutes",
    "players": "the players",
    "winners": "winning seats",
    "finished": "yes or no",
    "unfinished": "yes or no",
    "score": "scores",
    "played_on": "dates",
}
_TIME_UNIT = re.compile(r"\b(min(ute[ns]?|utos|s)?|h(ou)?rs?|hour|sec(ond)?s?|h|mm|ss)\b")
_TURN_UNIT = re.compile(r"\b(turns?|rounds?|moves?)\b")
_TIMED = re.compile(r"\d ?(h|m(?!ove)|s)|\d:\d\d", re.IGNORECASE)
_CLOCK = re.compile(r"(\d\d?):\d\d(:\d\d)?")
_BARE_TIME = ("time", "zeit", "temps", "tiempo")
_LONGEST_MINUTES = 600


def by_titles(titles: Sequence[str]) -> dict[str, int]:
    """The likeliest column for each role, or nothing if this row cannot be a header."""
    found = {role: columns[0] for role, columns in _TITLES.candidates(titles).items()} | seat_columns(titles)
    return found if found.keys() & {*MEASURES, "span", "win_1"} else {}


def result_columns(table: Spreadsheet, unit: str = "") -> Layout:
    """`unit` is what the game counts, turn or round, for a sheet that has both."""
    titles = table.titles
    # Totals and unused rows have no say in what a column holds.
    layout = Layout(replace(table, rows=game_rows(table, by_titles(titles), False)[0] or table.rows))
    candidates = _TITLES.candidates(titles)
    lengths = candidates.pop("span", [])
    for column in [*lengths, *candidates.get("length", []), *candidates.get("minutes", [])]:
        if role := _role_by_unit(titles[column], _values(layout, column) if column in lengths else []):
            for columns in (lengths, candidates.get("length", []), candidates.get("minutes", [])):
                columns[:] = [each for each in columns if each != column]
            candidates.setdefault(role, []).append(column)
    candidates.get("length", []).sort(key=lambda column: unit not in words(titles[column]))
    _take_seats(layout)
    for role in ROLES:
        columns = [c for c in candidates.get(role, []) if _values(layout, c)]
        if agreeing := [column for column in columns if not _objection(layout, role, column)]:
            layout.columns[role] = agreeing[0]
        elif columns:
            layout.ask(columns[0], role, _objection(layout, role, columns[0]))
    for column in lengths:
        _settle_length(layout, column)
    _ask_about_mentions(layout)
    return replace(layout, table=table)


def _values(layout: Layout, column: int) -> list[str]:
    return [value for value in layout.table.values(column) if not is_absent(value)]


def _role_by_unit(title: str, values: list[str]) -> str | None:
    timed, counted = _TIME_UNIT.search(words(title)), _TURN_UNIT.search(words(title))
    if bool(timed) != bool(counted):
        return "minutes" if timed else "length"
    if mostly(values, lambda cell: _TURN_UNIT.search(cell.casefold())):
        return "length"
    return "minutes" if mostly(values, _TIMED.search) else None


def _take_seats(layout: Layout) -> None:
    for role, column in seat_columns(layout.table.titles).items():
        values = _values(layout, column)
        agrees = {
            "name": lambda cell: re.search(r"[^\W\d]", cell),
            "position": lambda cell: re.fullmatch(r"\d\d?([.,]0+)?", cell),
            "win": lambda cell: yes_or_no(cell) is not None,
        }[role.partition("_")[0]]
        if mostly(values, agrees):
            layout.columns[role] = column


def _settle_length(layout: Layout, column: int) -> None:
    """“Length” with bare numbers is turns in one sheet and minutes in the next."""
    found, titles = layout.columns, list(map(words, layout.table.titles))
    left = [role for role in ("length", "minutes") if role not in found]
    if "play id" in titles:  # BoardGameGeek's log of plays.
        left = [role for role in left if role == "minutes"]
    if not left or not _values(layout, column):
        return
    if len(left) == 1 and not _objection(layout, left[0], column):
        found[left[0]] = column
        if left == ["minutes"] and not ("play id" in titles or "long" in titles[column]):
            layout.ask(column, "minutes", "names no unit, and is read as minutes; check it")
    else:
        layout.ask(column, left[0], "could be turns or minutes, and is left out until you choose")


def _ask_about_mentions(layout: Layout) -> None:
    for role, holds in _HOLDS.items():
        for column, title in enumerate(layout.table.titles):
            is_open = role not in layout.columns and layout.is_free(column)
            if is_open and _TITLES.mentions(title, role) and not re.search(r"\d", title):
                values = _values(layout, column)
                if values and not _objection(layout, role, column):
                    layout.ask(column, role, f"may hold {holds}, and is left out unless you choose it")


def _objection(layout: Layout, role: str, column: int) -> str:
    """Why a column's values are not what its title says, or nothing if they are."""
    values, title = _values(layout, column), layout.table.titles[column]
    if role == "minutes" and _is_time_of_day(title, values):
        return f"has values such as {curly_quoted(values[0])}, which may be the time of day, and is left out"
    named = "name_1" in layout.columns or (
        "players" in layout.columns and mostly(_values(layout, layout.columns["players"]), _lists_names)
    )
    tests: dict[str, Callable[[str], object]] = {
        "length": _reads(read_number),
        "minutes": _reads(lambda cell: read_minutes(cell, None, title)),
        "players": lambda cell: _lists_names(cell) or _reads(read_number)(cell),
        "winners": lambda cell: named or is_seats(cell),
        "finished": lambda cell: yes_or_no(cell) is not None,
        "unfinished": lambda cell: yes_or_no(cell) is not None,
        "score": _reads(read_number),
        "note": bool,
        "played_on": lambda cell: re.search(r"\d\D+\d|\d{5}", cell) and not _CLOCK.fullmatch(cell),
    }
    if mostly(values, tests[role]):
        return ""
    sample = curly_quoted(next(value for value in values if not tests[role](value)))
    hint = "; to use names, add the columns Player 1, Player 2 and so on" if role == "winners" else ""
    return f"has values such as {sample}, so it is not read as {_HOLDS[role]}{hint}"


def _lists_names(cell: str) -> bool:
    return bool(LIST.search(cell)) and cell[0].isalpha()


def _reads(read: Callable[[str], object]) -> Callable[[str], bool]:
    def test(cell: str) -> bool:
        try:
            read(cell)
        except Unreadable as why:
            return isinstance(why, Ambiguous)
        return True

    return test


def _is_time_of_day(title: str, values: list[str]) -> bool:
    if mostly(values, lambda cell: re.search(r"\d ?[ap]\.?m\b", cell, re.IGNORECASE)):
        return True
    clocks = [found for cell in values if (found := _CLOCK.fullmatch(cell))]
    if words(title) not in _BARE_TIME:
        late = [clock for clock in clocks if int(clock[1]) >= 6 and clock[2] not in (None, ":00")]
        return len(late) * 2 > len(values)
    if clocks:
        earliest = min(int(clock[1]) for clock in clocks)
        return earliest >= 6 or (earliest >= 1 and len(clocks) > 1)
    # 1430 and 14h30 are how some write half past two.
    hours = re.compile(r"([6-9]|1\d|2[0-3]) ?h ?\d\d")
    return mostly(
        values,
        lambda cell: (
            hours.fullmatch(cell) or (re.fullmatch(r"\d{3,4}", cell) and int(cell) > _LONGEST_MINUTES)
        ),
    )
