"""Results of a paper prototype played at a real table, one row per game."""

from dataclasses import dataclass
from datetime import date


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
