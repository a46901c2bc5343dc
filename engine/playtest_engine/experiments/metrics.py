"""What is measured. Every metric is one per-game number summed over another, which is often just 1."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from playtest_engine.game import Game, Measure, cap_option
from playtest_engine.options import Settings
from playtest_engine.rows import FIRST_COUNTER, ONE_SIDE, Column, Rows

Numbers: TypeAlias = NDArray[np.float64]
Fraction: TypeAlias = tuple[Any, Any]
"""A numerator and a denominator for each game; either may be one number for all."""

SEAT = "win_share_seat_"
BOT = "win_share_bot_"
WAIT = "mean_wait"
GAP = "met_a_gap"
NEED_RIVALS = ("ties", "lead_changes", "comebacks", WAIT)


class Games:
    """Consecutive simulated games, a column at a time."""

    def __init__(self, rows: Rows, first: int, seats: int, rotate: bool) -> None:
        self.columns: Numbers = np.ascontiguousarray(rows.T, np.float64)
        self.first, self.count, self.seats, self.rotate = first, len(rows), seats, rotate

    @cached_property
    def _outcomes(self) -> NDArray[np.int64]:
        return np.asarray(self.columns[Column.WINNERS] * self.columns[Column.FINISHED], np.int64)

    @cached_property
    def winners(self) -> NDArray[np.int64]:
        return self._outcomes & (ONE_SIDE - 1)

    @cached_property
    def ties(self) -> NDArray[np.bool_]:
        """One team winning is no tie."""
        return np.asarray((self.winner_count > 1) & (self._outcomes & ONE_SIDE == 0))

    @cached_property
    def winner_count(self) -> NDArray[np.uint8]:
        return np.bitwise_count(self.winners)

    @cached_property
    def wins(self) -> Numbers:
        """Each seat's share of each game's win."""
        won = (self.winners >> np.arange(self.seats)[:, None]) & 1
        return np.asarray(won / np.maximum(self.winner_count, 1), np.float64)

    def wins_of(self, places: Sequence[int]) -> Numbers:
        """The mean win share of some places in the lineup, wherever rotation seated them."""
        each = np.arange(self.count)
        shift = (self.first + each) * self.rotate
        won = [self.wins[(place - shift) % self.seats, each] for place in places]
        return np.asarray(np.mean(won, axis=0), np.float64)

    def comebacks(self) -> Fraction:
        leader = self.columns[Column.HALF_TIME_LEADER].astype(np.int64)
        led = (leader >= 0) & (self.winners > 0)
        return led & ((self.winners >> np.maximum(leader, 0)) & 1 == 0), led

    def waits(self) -> Fraction:
        """A game in which nobody waits counts as one wait of no moves."""
        return self.columns[Column.WAITED], np.maximum(self.columns[Column.WAITS], 1)

    def scores(self) -> Fraction:
        kept = np.isfinite(self.columns[Column.SCORE])
        return np.where(kept, self.columns[Column.SCORE], 0), kept


@dataclass(frozen=True)
class Metric:
    id: str
    label: str
    definition: str
    kind: Literal["mean", "count", "share"]
    read: Callable[[Games], Fraction]
    group: str = ""
    rule: bool = False
    least: float = 0
    """The lowest possible value, unless a game shows a negative one."""
    cap: float = math.inf
    """For length: the most that a game can have."""
    own: bool = False
    """One of the game's own measures."""


def metrics_for(game: Game, settings: Settings, bots: Sequence[str] = ()) -> list[Metric]:
    """The metrics that apply to these rules. Each bot's wins are among them when `bots` differ."""
    skipped = not_applicable(game, settings)
    return [metric for metric in all_metrics(game, settings, bots) if metric.id not in skipped]


def not_applicable(game: Game, settings: Settings) -> dict[str, str]:
    """Why each metric that does not apply does not."""
    reasons = {}
    if not game.about.keeps_score:
        reasons["score"] = "this game keeps no score"
    if game.seats(settings) == 1:
        reasons |= dict.fromkeys(NEED_RIVALS, "there is only one player")
    elif not game.has_standing:
        reasons |= dict.fromkeys(("lead_changes", "comebacks"), "this game does not say who is ahead")
    rules = game.rules_type.of(settings)
    idle = [measure.id for measure in game.measures if measure.applies and not measure.applies(rules)]
    return reasons | dict.fromkeys(idle, "these options leave nothing to count")


def all_metrics(game: Game, settings: Settings, bots: Sequence[str] = ()) -> list[Metric]:
    unit = game.about.unit
    wins = (
        "Share of all games won. Two players who tie get half a win each. An unfinished game has no winner."
    )
    places = {bot: [n for n, each in enumerate(bots) if each == bot] for bot in bots}
    seats = [
        Metric(f"{SEAT}{seat + 1}", f"Seat {seat + 1} wins", wins, "share", partial(_seat_wins, seat))
        for seat in range(game.seats(settings))
    ]
    if len(seats) == 1:
        seats = [replace(seats[0], label="Games won", definition="Share of all games that the player won.")]
    standard = [
        Metric(
            "length",
            f"Length in {unit}s",
            f"Average {unit}s in a game, unfinished games included.",
            "mean",
            partial(_ratio, Column.LENGTH, None),
            cap=float(settings.get(cap_option(unit, game.options) or "", math.inf)),
        ),
        Metric(
            "unfinished",
            "Unfinished games",
            "Share of games that were stopped for being too long, and so have no winner.",
            "share",
            lambda games: (1 - games.columns[Column.FINISHED], 1),
        ),
        Metric(
            "ties",
            "Ties",
            "Share of games with more than one winner, other than one team.",
            "share",
            lambda games: (games.ties, 1),
        ),
        Metric("score", "Score", "Average final score, unfinished games included.", "mean", Games.scores),
        *seats,
        *(
            Metric(f"{BOT}{bot}", f"Wins by {bot}", f"{wins} Per seat it plays.", "share", partial(_wins, at))
            for bot, at in places.items()
            if len(places) > 1
        ),
        Metric(
            "choices",
            "Choices per move",
            "How many things a player can choose from in a move, on average.",
            "mean",
            partial(_ratio, Column.CHOICES, Column.MOVES),
            least=1,
        ),
        Metric(
            "forced",
            "Forced moves",
            "Share of moves in which the player had nothing to choose.",
            "share",
            partial(_ratio, Column.FORCED, Column.MOVES),
        ),
        Metric(
            "lead_changes",
            "Lead changes",
            f"Times per game that a different player is alone in the lead, checked once each {unit}.",
            "count",
            partial(_ratio, Column.LEAD_CHANGES, None),
        ),
        Metric(
            "comebacks",
            "Comebacks",
            "How often the player who is ahead halfway through goes on to lose. "
            "Games with no such player, or no winner, are left out.",
            "share",
            Games.comebacks,
        ),
        Metric(
            WAIT,
            "Moves between decisions",
            "Average number of moves that go by while a player waits for something to decide. "
            "Moves made at once count as one, and a forced move is no decision.",
            "mean",
            Games.waits,
        ),
    ]
    gaps = (each for each in game.line_counters(settings) if each.kind != "sentence")
    if columns := [column for each in gaps for column in (each.column, *each.twins)]:
        meaning = "Share of games that reached a point where the rules do not say what happens."
        standard.append(
            Metric(GAP, "Games with a gap in the rules", meaning, "share", partial(_any, columns))
        )
    taken = {metric.id for metric in standard}
    return standard + [_own_metric(game, measure, taken) for measure in game.measures]


def _own_metric(game: Game, measure: Measure, taken: set[str]) -> Metric:
    columns = {name: FIRST_COUNTER + n for n, name in enumerate(game.counter_names)}
    return Metric(
        f"own_{measure.id}" if measure.id in taken else measure.id,
        measure.label,
        measure.definition,
        "share" if measure.per else "count",
        partial(_ratio, columns[measure.count], columns[measure.per] if measure.per else None),
        measure.group,
        measure.rule,
        own=True,
    )


def _ratio(top: int, bottom: int | None, games: Games) -> Fraction:
    return games.columns[top], 1 if bottom is None else games.columns[bottom]


def _any(columns: Sequence[int], games: Games) -> Fraction:
    return games.columns[list(columns)].any(axis=0), 1


def _seat_wins(seat: int, games: Games) -> Fraction:
    return games.wins[seat], 1


def _wins(places: Sequence[int], games: Games) -> Fraction:
    return games.wins_of(places), 1
