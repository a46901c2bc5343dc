"""Bots play through the `Match` protocol, uncompiled: for plain games and for bots written as functions."""

import math
from collections.abc import Iterator, Sequence

from playtest_engine.game import BotChoice, Game, Match
from playtest_engine.options import Settings
from playtest_engine.rows import FIRST_COUNTER, ONE_SIDE, Rows, blank_rows, lineup_place


def seated(bots: Sequence[BotChoice], index: int, rotate: bool) -> list[BotChoice]:
    return [bots[lineup_place(seat, len(bots), index, rotate)] for seat in range(len(bots))]


def bot_moves(match: Match, bots: Sequence[BotChoice]) -> Iterator[tuple[int, list[int]]]:
    """Play `match` to its end, giving each seat and move once it is made."""
    while due := match.due():
        move = match.bot_move(due[0], bots[due[0]])
        match.play(due[0], move)
        yield due[0], move


def simulate_matches(
    game: Game, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
) -> Rows:
    rows = blank_rows(count, len(game.counter_names))
    for row, index in zip(rows, range(first, first + count), strict=True):
        match = game.start(settings, seed, index)
        row[:FIRST_COUNTER] = measured(match, seated(bots, index, rotate))
        counters = match.counters()
        row[FIRST_COUNTER:] = [counters.get(name, 0) for name in game.counter_names]
    return rows


class WaitClock:
    """Counts waits as `Column.WAITS` describes."""

    def __init__(self, seats: int) -> None:
        self.now = 0
        self._decided, self._together = [0] * seats, set[int]()
        self._waits: list[int] = []

    def note(self, seat: int, due: Sequence[int], forced: bool) -> None:
        """`seat` has moved, and `due` were due before it did."""
        if seat not in self._together:
            self.now, self._together = self.now + 1, set(due)
        self._together.remove(seat)
        if not forced:
            wait = self.now - self._decided[seat] - 1
            if wait >= (1 if self._decided[seat] else len(self._decided)):
                self._waits.append(wait)
            self._decided[seat] = self.now

    def waits(self) -> list[int]:
        """Once the game is over."""
        last = (self.now - each for each in self._decided)
        return [*self._waits, *(wait for wait in last if wait >= len(self._decided))]


def measured(match: Match, bots: Sequence[BotChoice]) -> list[float]:
    """Play `match` to its end, and give its standard columns."""
    moves = choices = forced = 0
    leaders: list[int] = []
    clock = WaitClock(len(bots))
    while due := match.due():
        seat, length = due[0], match.length()
        legal = match.choices(seat)
        move = match.bot_move(seat, bots[seat])
        match.play(seat, move)
        moves, choices, forced = moves + 1, choices + legal, forced + (legal == len(move) == 1)
        clock.note(seat, due, forced=legal == len(move) == 1)
        if len(bots) > 1 and (match.length() > length or not match.due()):
            leaders.append(_sole_leader(match, len(bots)))
    outcome = match.outcome()
    assert outcome
    waits = clock.waits()
    led = [seat for seat in leaders if seat >= 0]
    return [
        outcome.length,
        outcome.finished,
        sum(1 << seat for seat in outcome.winners) + ONE_SIDE * match.is_one_side(),
        math.nan if outcome.score is None else outcome.score,
        moves,
        choices,
        forced,
        sum(map(int.__ne__, led, led[1:])),
        leaders[len(leaders) // 2 - 1] if len(leaders) > 1 else -1,
        sum(waits),
        len(waits),
    ]


def _sole_leader(match: Match, seats: int) -> int:
    standings = [match.standing(seat) or 0 for seat in range(seats)]
    best = max(standings)
    return standings.index(best) if standings.count(best) == 1 else -1
