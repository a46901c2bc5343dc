"""Simulated games played again move by move, for what a row of totals does not hold."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from playtest_engine.experiments.study import Arm
from playtest_engine.game import Game, Outcome
from playtest_engine.match_loop import WaitClock
from playtest_engine.wording import shorten

MAX_POINTS = 120
_SEAT = re.compile(r"\{seat:\d+\}")
_RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_CARD = re.compile(r"(?<!\w)(10|[2-9AJQK])([♠♥♦♣])")


@dataclass(frozen=True)
class Walk:
    index: int
    outcome: Outcome
    moves: list[Counter[str]]
    """How often each seat made each move, by its label."""
    standings: dict[int, list[float]]
    """Each seat's, by the length played so far. Empty if the game does not say who is ahead."""
    waits: list[int]
    steps: int
    """Moves, with those made at once counted as one."""

    @property
    def size(self) -> int:
        return sum(each.total() for each in self.moves)


def walk(game: Game, arm: Arm, index: int) -> Walk:
    seats = range(len(arm.bots))
    match, clock = game.start(arm.settings, arm.seed, index), WaitClock(len(seats))
    moves, standings = [Counter[str]() for _ in seats], {}

    def look() -> None:
        if game.has_standing:
            standings[match.length()] = [float(match.standing(seat) or 0) for seat in seats]

    look()
    for seat, move in game.trace(arm.settings, arm.bots, arm.seed, index, arm.rotate):
        actions, length = match.actions(seat), match.length()
        clock.note(seat, match.due(), forced=match.choices(seat) == len(move) == 1)
        label = next((each.label for each in actions if each.id == move[0]), "Another move")
        moves[seat]["Choose a player" if _SEAT.fullmatch(label) else _SEAT.sub("a player", label)] += 1
        match.play(seat, move)
        match.take_events()
        if match.length() > length or not match.due():
            look()
    outcome = match.outcome() or Outcome(False, (), match.length())
    lengths = [length for length, each in standings.items() if all(map(math.isfinite, each))]
    kept = {*lengths[:: math.ceil(len(lengths) / MAX_POINTS) or 1], *lengths[-1:]}
    return Walk(index, outcome, moves, {n: standings[n] for n in sorted(kept)}, clock.waits(), clock.now)


def walk_chunk(game: Game, arm: Arm, first: int, count: int, most_moves: int) -> list[Walk]:
    """Up to `count` games, stopping after the one that passes `most_moves`."""
    walks: list[Walk] = []
    while len(walks) < count and most_moves > 0:
        walks.append(walk(game, arm, first + len(walks)))
        most_moves -= walks[-1].size
    return walks


def names_of(label: str) -> list[str]:
    """What a move counts as. One of 52 cards comes up too seldom, so it counts for its rank and its suit."""
    if len(_CARD.findall(label)) == 1:
        rank, suit = _CARD.findall(label)[0]
        return [shorten(_CARD.sub(f"any {part}", label), 40) for part in (_RANKS.get(rank, rank), suit)]
    return [shorten(label, 40)]
