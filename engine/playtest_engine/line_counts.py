"""What simulated games show about single lines of a rulebook: its gaps, and how often each sentence ran.

These are not metrics. A line's number means nothing in another text, so they are listed and never compared.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from playtest_engine.errors import EndlessGames
from playtest_engine.language.limits import MAX_ENDLESS_GAMES
from playtest_engine.rows import Rows
from playtest_engine.wording import either, shorten

MAX_BLAMED = 5


@dataclass(frozen=True)
class LineCounter:
    kind: Literal["gap", "endless", "sentence"]
    column: int
    """In a game's row."""
    line: int
    text: str
    """The sentence, or for a gap what happened, such as "a player could not play"."""
    fixes: tuple[str, ...] = ()
    """Sentences that would close a gap."""
    parent: int | None = None
    """The column of the sentence under which this one stands."""
    twins: tuple[int, ...] = ()
    """The columns of the same gap in the other branches of one "If", which are counted with it."""

    @property
    def cited(self) -> str:
        return f"line {self.line}, “{shorten(self.text)}”"


@dataclass(frozen=True)
class FoundGap:
    line: int
    text: str
    share: float
    """Of games."""
    what: str
    suggestions: tuple[str, ...]
    game: int
    """The first that met it."""

    def json(self) -> dict[str, Any]:
        return vars(self) | {"suggestions": list(self.suggestions)}


@dataclass(frozen=True)
class LineCounts:
    """Whole numbers, so the sums do not depend on how the games were divided."""

    counters: Sequence[LineCounter] = ()
    games: int = 0
    totals: Mapping[int, float] = field(default_factory=dict)
    """By column, for those that are not zero."""
    first: Mapping[int, int] = field(default_factory=dict)
    looping: Sequence[LineCounter] = ()
    """The sentences that ran over and over in the first game that never stopped."""

    def plus(self, rows: Rows) -> "LineCounts":
        if not self.counters:
            return self
        sums = rows.sum(axis=0, dtype=np.float64).tolist()
        totals, first, looping = dict(self.totals), dict(self.first), self.looping
        for counter in self.counters:
            column, total = counter.column, sums[counter.column]
            values = rows[:, column]
            if counter.twins:
                values = rows[:, [column, *counter.twins]].max(axis=1)
                total = float(values.sum(dtype=np.float64))
            if not total:
                continue
            totals[column] = totals.get(column, 0) + total
            if column not in first:
                at = int((values > 0).argmax())
                first[column] = self.games + at
                looping = self._looping_in(rows[at]) if counter.kind == "endless" else looping
        return replace(self, games=self.games + len(rows), totals=totals, first=first, looping=looping)

    def _looping_in(self, row: Rows) -> list[LineCounter]:
        sentences = [each for each in self.counters if each.kind == "sentence" and row[each.column]]
        most = max((row[each.column] for each in sentences), default=0)
        return [each for each in sentences if row[each.column] >= most / 3][:MAX_BLAMED]

    @property
    def is_endless(self) -> bool:
        """Whether so many games never stopped that a run should."""
        endless = (self.totals.get(each.column, 0) for each in self.counters if each.kind == "endless")
        return sum(endless) >= MAX_ENDLESS_GAMES

    def require_ending(self, settings: Mapping[str, object]) -> None:
        if self.is_endless:
            raise EndlessGames(
                f"In {MAX_ENDLESS_GAMES} games a chain of rules never stopped, so the run ended. "
                + self._blame(),
                settings,
            )

    def _blame(self) -> str:
        return f"Look at {either([each.cited for each in self.looping], 'and') or 'the rules that repeat'}."

    def cite(self, line: int) -> str:
        """With its sentence, since printed rules have no line numbers."""
        there = [each for each in self.counters if each.kind == "sentence" and each.line == line]
        return there[0].cited if len(there) == 1 else f"line {line}"

    def gaps(self) -> list[FoundGap]:
        """Those that any game met, the commonest first."""
        found = [
            self._gap(each)
            for each in self.counters
            if each.kind != "sentence" and each.column in self.totals
        ]
        return sorted(found, key=lambda gap: -gap.share)

    def _gap(self, counter: LineCounter) -> FoundGap:
        share = self.totals[counter.column] / self.games
        what, *default = re.split(r"(?=, (?:so|which) )", counter.text, maxsplit=1)
        line, text = counter.line, f"In {_percent(share)} of games {what}"
        if counter.kind == "endless":
            line = self.looping[0].line if self.looping else 1
            text += f", so the game was left unfinished. {self._blame()}"
        else:
            text += f", and the rules do not say what happens{''.join(default)}."
        return FoundGap(line, text, share, counter.text, counter.fixes, self.first[counter.column])


def never_ran(counts: Sequence[LineCounts]) -> list[LineCounter]:
    """In any of these games of one text. The sentences under such a sentence go without saying."""
    idle = {
        each.column: each
        for each in counts[0].counters
        if each.kind == "sentence" and not any(each.column in other.totals for other in counts)
    }
    return [each for each in idle.values() if each.parent not in idle]


def _percent(share: float) -> str:
    """Never rounded to none or to all."""
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
