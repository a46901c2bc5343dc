"""A checked request with its games, and the arms and batches into which it is divided."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from playtest_engine.experiments.metrics import Metric, metrics_for
from playtest_engine.experiments.request import Request
from playtest_engine.game import MAX_SEED, BotChoice, Game
from playtest_engine.game_ref import GameRef
from playtest_engine.options import Settings

ROUND_COUNTS = (10_000, 5_000, 2_000, 1_000, 500, 200, 100, 50, 20)
DEFAULT_SECONDS = 10.0
FUNCTION_COST = 0.01
"""Rough seconds for a game with a plain function in it, which runs the rules uncompiled."""


@dataclass(frozen=True)
class Arm:
    """One set of rules, played by one lineup."""

    label: str
    game: GameRef
    settings: Settings
    bots: Sequence[BotChoice]
    seed: int
    rotate: bool = False

    @property
    def names(self) -> list[str]:
        return [str(bot) for bot in self.bots]

    def has_rules_of(self, other: "Arm") -> bool:
        return (self.game, self.settings) == (other.game, other.settings)

    @property
    def mixed(self) -> bool:
        return len(set(self.names)) > 1


@dataclass(frozen=True)
class Batch:
    """Arms that play the same games, so that each can be compared with the first."""

    arms: Sequence[Arm]
    games: int
    purpose: str = ""
    more_metrics: Sequence[Metric] = ()
    """Measured here besides the usual ones."""


@dataclass(frozen=True)
class Study:
    request: Request
    loaded: Mapping[GameRef, Game]
    """The game of each variant."""
    path: str | None = None
    """Where the game's file is, as it was typed, for the command line. It never travels with the request."""
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """Plain-function bots, by the names that the request uses."""
    other_paths: Sequence[str | None] = ()
    """As `path`, for the rulebooks that it is compared with."""

    @property
    def game(self) -> Game:
        """The first variant's. Only a comparison has others."""
        return self.loaded[self.request.refs[0]]

    def game_of(self, arm: Arm) -> Game:
        return self.loaded[arm.game]

    @property
    def settings(self) -> Settings:
        return self.request.variants[0].settings

    @property
    def seats(self) -> int:
        return self.game.seats(self.settings)

    def arm(
        self,
        label: str,
        settings: Settings,
        bots: Sequence[str] = (),
        rotate: bool | None = None,
        variant: int = 0,
    ) -> Arm:
        """An arm of a variant's game, with the request's seed, and its bots and rotation unless given."""
        request, ref = self.request, self.request.refs[variant]
        named = [
            BotChoice(name, function=self.functions[name]) if name in self.functions else name
            for name in bots or request.bots
        ]
        lineup = self.loaded[ref].lineup(settings, named)
        return Arm(label, ref, settings, lineup, request.seed, request.rotate if rotate is None else rotate)

    def variant_arms(self, bots: Sequence[str] = ()) -> list[Arm]:
        variants = enumerate(self.request.variants)
        return [self.arm(each.label, each.settings, bots, variant=n) for n, each in variants]

    def metrics(self, arm: Arm) -> list[Metric]:
        return metrics_for(self.game_of(arm), arm.settings, arm.names)

    def cost(self, *arms: Arm) -> float:
        """Rough seconds for one game of each arm. It comes from declarations, never from a clock."""
        return sum(sum(_bot_cost(self.game_of(arm), bot) for bot in arm.bots) / len(arm.bots) for arm in arms)

    def games_for(self, *arms: Arm, seconds: float = DEFAULT_SECONDS) -> int:
        """The round number of games that these arms play in about `seconds`."""
        cost = self.cost(*arms)
        return next((count for count in ROUND_COUNTS if count * cost <= seconds), ROUND_COUNTS[-1])

    def games(self, *arms: Arm, seconds: float = DEFAULT_SECONDS) -> int:
        return self.request.games or self.games_for(*arms, seconds=seconds)


def _bot_cost(game: Game, bot: BotChoice) -> float:
    if bot.function:
        return FUNCTION_COST
    declared = game.bots[bot.name]
    if "budget" in bot.values:
        return (
            game.bot_cost(bot.name)
            * float(bot.values["budget"])
            / float(declared.parameters["budget"].default)
        )
    return game.bot_cost(bot.name)


def fresh_seed(seed: int, purpose: object) -> int:
    """A seed whose games have nothing in common with those of `seed`."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:8], "big") & MAX_SEED
