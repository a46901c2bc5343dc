"""Lets Hypothesis choose options and seeds, and explains a failure with the shortest game that shows it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

import hypothesis
from hypothesis import strategies
from hypothesis.errors import NoSuchExample

from playtest_engine.conformance.walk import Walk, cap_name, quick_bots
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.options import Option, Settings, changes
from playtest_engine.plain.game import PlainGame

_LINES_FOR_ONE_CALL = 1_000_000
_SEEDS_FOR_THE_SHORTEST = 25


class Nonconforming(LabError):
    """The game failed a check. The message has several lines: the fault, then a game that shows it."""


@dataclass(frozen=True)
class Checked:
    title: str
    games: int
    moves: int

    def __repr__(self) -> str:
        return f"{self.title} passed every check, in {self.games} games and {self.moves:,} moves."


def check_game(game: Game, examples: int = 40, cap: int = 60, compare_forms: bool = False) -> Checked:
    """Play `examples` games of at most `cap` turns. `compare_forms` also checks simulation against tables."""
    passed: list[Walk] = []
    failed: list[tuple[Walk, LabError]] = []

    def fails(case: tuple[dict[str, Any], int]) -> bool:
        options, seed = case
        try:
            settings = game.settings(options={cap_name(game): min(cap, _default_cap(game))} | options)
        except LabError as refusal:
            if type(refusal) is not LabError:
                raise
            return False
        walk = Walk(game, settings, seed)
        try:
            with _watchdog(game) if isinstance(game, PlainGame) else nullcontext():
                walk.run()
                if compare_forms:
                    bots = quick_bots(game)
                    walk.compare_forms(
                        [bots[(len(passed) + s) % len(bots)] for s in range(game.seats(settings))]
                    )
        except LabError as fault:
            failed.append((walk, fault))
            return True
        passed.append(walk)
        return False

    # The default options come first: a fault there needs no patch to show it.
    if not any(fails(({}, seed)) for seed in range(max(1, examples // 4))):
        config = hypothesis.settings(
            max_examples=examples,
            deadline=None,
            database=None,
            derandomize=True,
            phases=[hypothesis.Phase.generate],
        )
        with suppress(NoSuchExample):
            hypothesis.find(
                strategies.tuples(_options(game, cap), strategies.integers(0, 2**32)), fails, settings=config
            )
    if not failed:
        return Checked(game.about.title, len(passed), sum(len(walk.moves) for walk in passed))
    options = dict(failed[0][0].settings)
    for name, declared in game.options.items():
        simpler = options | {name: declared.default}
        if name != cap_name(game) and simpler != options and fails((simpler, failed[-1][0].seed)):
            options = simpler
    failed[:] = failed[-1:]
    for seed in range(0 if "never returned" in str(failed[0][1]) else _SEEDS_FOR_THE_SHORTEST):
        fails((options, seed))
    raise Nonconforming(_explained(*min(failed, key=lambda failure: len(failure[0].moves))))


def _default_cap(game: Game) -> int:
    return int(game.options[cap_name(game)].default)


def _options(game: Game, cap: int) -> strategies.SearchStrategy[dict[str, Any]]:
    def values(declared: Option) -> strategies.SearchStrategy[Any]:
        if declared.kind == "choice":
            return strategies.sampled_from(declared.choices)
        if declared.kind == "number":
            return strategies.floats(declared.low, declared.high)
        high = min(cap, declared.high) if declared.name == cap_name(game) else declared.high
        return strategies.integers(int(declared.low), int(max(declared.low, high)))

    return strategies.fixed_dictionaries(
        {}, optional={name: values(each) for name, each in game.options.items()}
    )


def _explained(walk: Walk, fault: LabError) -> str:
    defaults: Settings = walk.game.settings()
    patch = [
        f"{name}={new}"
        for name, (_, new) in changes(defaults, walk.settings).items()
        if name != cap_name(walk.game)
    ]
    options = ", ".join(patch) or "the default options"
    moves = [f"  {number}. {move}" for number, move in enumerate(walk.moves, 1)]
    shown = f"The shortest game found that shows it has {options} and seed {walk.seed}"
    return "\n".join(
        [str(fault), "", f"{shown}:" if moves else f"{shown}. It happens before the first move.", *moves]
    )


@contextmanager
def _watchdog(game: PlainGame) -> Iterator[None]:
    """Stops a method of the game that runs too many lines. A count, unlike a clock, is repeatable."""
    file, depth, lines = game.rules_type.setup.__code__.co_filename, 0, 0

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal depth, lines
        if frame.f_code.co_filename != file:
            return None
        lines, depth = lines if depth else 0, depth + 1
        return on_line

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal depth, lines
        depth -= event == "return"
        lines += 1
        if lines > _LINES_FOR_ONE_CALL:
            raise LabError(
                f"{frame.f_code.co_name}() never returned: it was still near line {frame.f_lineno} after "
                f"running {_LINES_FOR_ONE_CALL:,} lines. Look for a while loop that never ends."
            )
        return on_line

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
