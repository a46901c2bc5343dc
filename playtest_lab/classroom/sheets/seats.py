"""Who sat where in a game on paper, and which seats won."""

import re
from collections.abc import Sequence

from .names import name_key
from .rows import words
from .values import Unreadable, read_number

MAX_PLAYERS = 100
MAX_SEAT_COLUMNS = 20
LIST = re.compile(r"[,;+&/|]| and ")
UNFINISHED = {"unfinished", "abandoned", "dnf", "did not finish"}
SEAT_ROLES = tuple(
    f"{what}_{n}" for what in ("name", "position", "win") for n in range(1, MAX_SEAT_COLUMNS + 1)
)
"""Columns that a sheet has for each player: their name, their place in turn order, and whether they won."""

_NOBODY = {"none", "nobody", "no one", "no winner"}
_EVERYONE = {"all", "everyone"}
_TIES = {"tie", "tied", "draw", "drawn", "unentschieden", "remis", "empate", "egalite", "match nul"}
_SEATS = re.compile(r"( ?(seats?|players?|p|#)? ?\d{1,3}(?!\d)(st|nd|rd|th)?( player| seat)?)+")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SEAT_TITLE = re.compile(
    r"(?:name (?:of )?)?(?:player|seat|p|spieler|joueur|jugador) ?(?P<seat>[1-9]\d?|[a-f]\b)(?: s)? ?"
    r"(?:name|(?P<position>start ?position|position|seat|order)|(?P<win>win|won|winner))?"
)


def seat_columns(titles: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, title in enumerate(titles):
        if said := _SEAT_TITLE.fullmatch(_numbered(words(title))):
            seat = int(said["seat"]) if said["seat"].isdigit() else "abcdef".index(said["seat"]) + 1
            what = "position" if said["position"] else "win" if said["win"] else "name"
            found.setdefault(f"{what}_{seat}", column)
    # “First player” alone says who began, and nothing of the others.
    if "name_2" not in found and "win_1" not in found:
        return {}
    return {role: column for role, column in found.items() if role in SEAT_ROLES}


def _numbered(text: str) -> str:
    """“Second player” as “player 2”."""
    first, _, rest = text.partition(" ")
    is_ordinal = first in _ORDINALS and rest in ("player", "seat", "")
    return f"player {_ORDINALS.index(first) + 1}" if is_ordinal else text


def is_tie(cell: str) -> bool:
    return words(cell) in _TIES


def is_seats(cell: str) -> bool:
    """Whether a cell says who won without naming anyone."""
    if words(cell) in _NOBODY | UNFINISHED | _EVERYONE | _TIES:
        return True
    return all(_SEATS.fullmatch(part) for part in _parts(cell))


def _parts(cell: str) -> list[str]:
    parts = LIST.split(re.sub(r"^(\d+)[.,]0+$", r"\1", cell))
    return [_numbered(part[:60].strip().lower()) for part in parts]


def read_players(cell: str) -> tuple[int, list[str]]:
    """How many played, and their names in seat order if the cell lists them."""
    names = [name_key(name) for name in LIST.split(cell)]
    listed = len(names) > 1 and all(name[:1].isalpha() for name in names)
    count = float(len(names)) if listed else read_number(cell)
    if not count.is_integer() or not 1 <= count <= MAX_PLAYERS:
        raise Unreadable(f"is not a whole number from 1 to {MAX_PLAYERS}")
    return int(count), names if listed else []


def read_winners(cell: str, players: int | None, names: list[str]) -> tuple[int, ...]:
    """`names` are keys, in seat order."""
    if names.count(name_key(cell)) == 1:
        return (names.index(name_key(cell)) + 1,)
    if words(cell) in _NOBODY | UNFINISHED:
        return ()
    if words(cell) in _EVERYONE or (is_tie(cell) and players == 2):
        if players is None:
            raise Unreadable("needs the number of players")
        return tuple(range(1, players + 1))
    seats = set()
    for part in _parts(cell):
        if names.count(name_key(part)) == 1:
            seats.add(names.index(name_key(part)) + 1)
        elif _SEATS.fullmatch(part):
            seats.update(map(int, re.findall(r"\d+", part)))
        elif names and not is_tie(cell):
            raise Unreadable("is not the name of exactly one of this game's players")
        else:
            raise Unreadable("is not a seat; write the winner's place in turn order, or 1+3 for a tie")
    if min(seats) < 1 or max(seats) > (players or MAX_PLAYERS):
        raise Unreadable(f"is not a seat from 1 to {players or MAX_PLAYERS}")
    return tuple(sorted(seats))
