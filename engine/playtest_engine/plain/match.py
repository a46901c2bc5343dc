"""A plain game in progress."""

import re
from collections.abc import Mapping
from copy import copy, deepcopy
from typing import Any, Self

from playtest_engine.errors import IllegalMove
from playtest_engine.function_bots import ask
from playtest_engine.game import EVERYTHING, PUBLIC, Action, BotChoice, Event, Json, Match, Move, Outcome
from playtest_engine.kit.dice import Dice, roll, seed_dice
from playtest_engine.plain import determinization, search, turns
from playtest_engine.plain.faults import guarded
from playtest_engine.plain.prototype import Prototype
from playtest_engine.plain.views import board_view, bot_view

DEFAULT_BUDGET = 40
MAX_SEATS = 8
_MAX_LINE_LENGTH = 500


class PlainMatch(Match):
    def __init__(self, title: str, game: Prototype, seed: int, index: int) -> None:
        self._title, self._seed, self._index = title, seed, index
        self._moves_made = [0] * game.players
        self._memories: dict[tuple[int, str], Any] = {}
        with guarded(title):
            self.game = turns.begun(game, seed, index)

    def due(self) -> list[int]:
        return turns.due(self.game)

    def choices(self, seat: int) -> int:
        return len(self._choices(seat))

    def actions(self, seat: int) -> list[Action]:
        listed = self._choices(seat) if seat in self.due() else []
        return [Action(place, self._worded(label)) for place, (label, _) in enumerate(listed)]

    def play(self, seat: int, move: Move) -> None:
        if seat not in self.due():
            raise IllegalMove("It is not your move." if self.due() else "This game is over.")
        listed = self._choices(seat)
        if len(move) != 1 or type(move[0]) is not int or not 0 <= move[0] < len(listed):
            raise IllegalMove("The rules do not allow that move now.")
        with guarded(self._title):
            turns.choose(self.game, seat, listed[move[0]])
        self._moves_made[seat] += 1

    def take_events(self) -> list[Event]:
        said, self.game._flow.said = self.game._flow.said, []
        everyone = (*self.game.seats, PUBLIC, EVERYTHING)
        return [
            Event("say", PUBLIC, (), self._worded(text), everyone if seat is None else (seat, EVERYTHING))
            for text, seat in said
        ]

    def view(self, viewer: int) -> Json:
        with guarded(self._title):
            return board_view(self.game, viewer)

    def prompt(self, seat: int) -> str:
        return "Everyone chooses at once." if len(self.game._flow.waiting) > 1 else "Choose what to do."

    def bot_move(self, seat: int, bot: BotChoice) -> list[int]:
        if seat not in self.due():
            raise IllegalMove("It is not your move.")
        key = (seat, str(bot))
        if bot.function:
            with guarded(self._title):
                view = bot_view(self.game, seat)
                legal = [
                    Action(place, self._worded(label), deepcopy(value))
                    for place, (label, value) in enumerate(self._choices(seat))
                ]
            return [ask(bot, view, self._memories.setdefault(key, {}), legal)]
        if key not in self._memories:
            self._memories[key] = Dice()
            stream = 1 + seat + MAX_SEATS * self._moves_made[seat]
            seed_dice(self._memories[key], self._seed, self._index, stream)
        if bot.name == "random":
            return [roll(self._memories[key], self.choices(seat))]
        budget = int(bot.values.get("budget", DEFAULT_BUDGET))
        with guarded(self._title):
            return [search.search(self.game, seat, budget, self._memories[key])]

    def length(self) -> int:
        return self.game.turn_number

    def outcome(self) -> Outcome | None:
        flow = self.game._flow
        if not flow.over:
            return None
        return Outcome(flow.winners is not None, tuple(flow.winners or ()), flow.length, self.score())

    def standing(self, seat: int) -> float | None:
        with guarded(self._title):
            standing = self.game.standing(seat)
            if standing is None and type(self.game).standing is not Prototype.standing:
                raise TypeError("standing() must return a number, and returned nothing. Is a return missing?")
            return None if standing is None else float(standing)

    def score(self) -> float | None:
        with guarded(self._title):
            score = self.game.game_score()
            return None if score is None else float(score)

    def counters(self) -> Mapping[str, float]:
        return self.game._flow.counts

    def components(self) -> object:
        with guarded(self._title):
            return deepcopy(self.game.components())

    def copied(self) -> Self:
        other = copy(self)
        with guarded(self._title):
            other.game = deepcopy(self.game)
        other._moves_made, other._memories = list(self._moves_made), {}
        return other

    def redealt(self, seat: int, seed: int) -> Self:
        other, dice = self.copied(), Dice()
        seed_dice(dice, seed, 0, 0)
        with guarded(self._title):
            other.game = determinization.redealt(self.game, seat, dice)
        return other

    def with_one_secret_changed(self, seat: int, seed: int) -> list[tuple[str, Self]]:
        found = []
        for name, world in determinization.with_one_secret_changed(self.game, seat, seed):
            other = copy(self)
            other.game = world
            found.append((name, other))
        return found

    def _choices(self, seat: int) -> list[tuple[str, Any]]:
        with guarded(self._title):
            return turns.choices(self.game, seat)

    def _worded(self, text: str) -> str:
        seats = "|".join(map(str, self.game.seats))
        return re.sub(rf"\{{seat:(?!(?:{seats})\}})", "{ seat:", text[:_MAX_LINE_LENGTH])
