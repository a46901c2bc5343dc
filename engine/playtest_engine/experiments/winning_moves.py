"""Which moves winners made more often than losers.

A move counts as a share of its player's own moves, since winners may simply move more. Each game gives one
figure, since the moves of one game are not independent. Intervals are widened for the number of moves tried.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playtest_engine.experiments.estimates import ALPHA, MIN_GAMES, Estimate, t_estimate
from playtest_engine.experiments.metrics import Numbers
from playtest_engine.experiments.walks import Walk, names_of

MAX_MOVES = 200
"""Only the commonest are tried."""


@dataclass(frozen=True)
class Use:
    move: str
    winners: float
    losers: float
    difference: Estimate
    games: int
    """In how many anyone made it."""

    @property
    def is_clear(self) -> bool:
        return self.difference.low > 0 or self.difference.high < 0


@dataclass(frozen=True)
class Uses:
    sides: tuple[str, str]
    """What to call those who did well, and the others."""
    games: int
    found: list[Use]
    """The clearest first."""


def uses(walks: Sequence[Walk]) -> Uses:
    """Within games that have winners and losers. Failing those, between games that went well and badly."""
    contested = [each for each in walks if len({*_won(each)}) == 2]
    if len(contested) >= MIN_GAMES:
        names, games = _names(contested)
        columns = _within([(_shares(each, names), np.array(_won(each))) for each in contested])
        return Uses(("winners", "losers"), len(contested), _listed(names, games, columns, len(contested)))
    played = [each for each in walks if each.size]
    sides, good = _good_games(played)
    if (fewer := int(min(good.sum(), (~good).sum()))) < MIN_GAMES / 2:
        return Uses(sides, 0, [])
    names, games = _names(played)
    shares = np.array([_shares(each, names).mean(axis=0) for each in played])
    columns = _between(shares, good)
    return Uses(sides, len(played), _listed(names, games, columns, fewer))


def _won(walk: Walk) -> list[bool]:
    """For each seat that moved."""
    return [seat in walk.outcome.winners for seat, moves in enumerate(walk.moves) if moves]


def _good_games(walks: Sequence[Walk]) -> tuple[tuple[str, str], NDArray[np.bool_]]:
    won = np.array([bool(each.outcome.winners) for each in walks], bool)
    scores = [each.outcome.score for each in walks if each.outcome.score is not None]
    if min(won.sum(), (~won).sum()) >= MIN_GAMES / 2 or not scores or len(scores) < len(walks):
        return ("winners", "losers"), won
    return ("high scorers", "low scorers"), np.array(scores) > np.median(scores)


def _counted(moves: Counter[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for label, count in moves.items():
        counts.update(dict.fromkeys(names_of(label), count))
    return counts


def _names(walks: Sequence[Walk]) -> tuple[list[str], Counter[str]]:
    """The moves that came up in enough games, and in how many."""
    games = Counter(name for each in walks for name in {n for moves in each.moves for n in _counted(moves)})
    commonest = sorted(games, key=lambda name: (-games[name], name))[:MAX_MOVES]
    return [name for name in commonest if games[name] >= MIN_GAMES], games


def _shares(walk: Walk, names: Sequence[str]) -> Numbers:
    """A row for each seat that moved."""
    counts = [(_counted(moves), moves.total()) for moves in walk.moves if moves]
    return np.array([[each[name] / total for name in names] for each, total in counts], np.float64)


def _within(games: Sequence[tuple[Numbers, NDArray[np.bool_]]]) -> list[Numbers]:
    """The winners' share, the losers', and the standard error of their difference."""
    winners = np.array([shares[won].mean(axis=0) for shares, won in games])
    losers = np.array([shares[~won].mean(axis=0) for shares, won in games])
    # The spread if the winner were picked by lot. A rare move's own spread can be far too small.
    by_lot = [shares.var(axis=0, ddof=1) * (1 / won.sum() + 1 / (~won).sum()) for shares, won in games]
    variance = np.maximum((winners - losers).var(axis=0, ddof=1), np.mean(by_lot, axis=0))
    return [winners.mean(axis=0), losers.mean(axis=0), np.sqrt(variance / len(games))]


def _between(shares: Numbers, good: NDArray[np.bool_]) -> list[Numbers]:
    sides = shares[good], shares[~good]
    apart = sum(side.var(axis=0, ddof=1) / len(side) for side in sides)
    by_lot = shares.var(axis=0, ddof=1) * sum(1 / len(side) for side in sides)
    return [sides[0].mean(axis=0), sides[1].mean(axis=0), np.sqrt(np.maximum(apart, by_lot))]


def _listed(names: Sequence[str], games: Counter[str], columns: Sequence[Numbers], count: int) -> list[Use]:
    rows = [row for row in zip(names, *(each.tolist() for each in columns), strict=True) if row[3] > 1e-9]
    rows.sort(key=lambda row: -round(abs(row[1] - row[2]) / row[3], 9))
    return [
        Use(name, ours, theirs, t_estimate(ours - theirs, error, count, ALPHA / len(rows)), games[name])
        for name, ours, theirs, error in rows
    ]
