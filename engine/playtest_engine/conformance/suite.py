"""Lets Hypothesis choose options and seeds, and explains a failure with the shortest game that shows it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import hypothesis
from hypothesis import strategies
from hypothesis.errors import NoSuchExample

from playtest_engine.conformance.repeatability import check_repeatable
from playtest_engine.conformance.shared_lists import check_shared_lists
from playtest_engine.conformance.typos import misspelled_attributes, typos
from playtest_engine.conformance.walk import Walk, cap_name, quick_bots
from playtest_engine.conformance.watchdog import NeverReturned, silenced, watchdog
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.options import Option, Settings, changes
from playtest_engine.plain.game import PlainGame
from playtest_engine.plain.match import PlainMatch

_WHOLE_GAMES = 8
_MOVES_SHOWN = 12
_SEEDS_FOR_THE_SHORTEST = 25


class Nonconforming(LabError):
    """The game failed a check. The message has several lines: the fault, then a game that shows it."""


@dataclass(frozen=True)
class Checked:
    title: str
    games: int
    moves: int
    notes: tuple[str, ...] = ()
    """What may be a mistake, and may be meant."""

    def __repr__(self) -> str:
        passed = f"{self.title} passed every check, in {self.games} games and {self.moves:,} moves."
        return "\n".join([passed, *(f"Note: {note}" for note in self.notes)])


def check_game(game: Game, examples: int = 40, cap: int = 60, compare_forms: bool = False) -> Checked:
    """Play `examples` games of at most `cap` turns. `compare_forms` also checks simulation against tables."""
    notes = _read_and_play_through(game) if isinstance(game, PlainGame) else []
    if not game.capabilities.can_redeal:
        notes.append("This game cannot redeal its secrets, so it was not checked for leaks.")
    passed: list[Walk] = []
    failed: list[tuple[Walk, LabError]] = []

    def fails(case: tuple[dict[str, Any], int]) -> bool:
        options, seed = case
        try:
            with _watched(game):
                settings = game.settings(options={cap_name(game): _short_cap(game, cap)} | options)
        except LabError as refusal:
            if type(refusal) is not LabError:
                raise
            return False
        walk = Walk(game, settings, seed)
        try:
            with _watched(game):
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
        return Checked(game.about.title, len(passed), sum(len(walk.moves) for walk in passed), tuple(notes))
    options = dict(failed[0][0].settings)
    for name, declared in game.options.items():
        simpler = options | {name: declared.default}
        if name != cap_name(game) and simpler != options and fails((simpler, failed[-1][0].seed)):
            options = simpler
    raise _shortest(*failed[-1], Walk.run)


def _read_and_play_through(game: PlainGame) -> list[str]:
    """Notes on whole games under the default options. The closer checks stop before many games' endings."""
    if found := list(typos(game)):
        raise Nonconforming("\n".join(found))
    notes: list[str] = []
    with _watched(game):
        settings, finished, moves = game.settings(), 0, 0
    for seed in range(_WHOLE_GAMES):
        walk = Walk(game, settings, seed)
        try:
            with _watched(game):
                start, end = game.start(settings, seed), walk.skim()
        except LabError as fault:
            raise _shortest(walk, fault, Walk.skim) from None
        assert isinstance(end, PlainMatch)
        notes += misspelled_attributes(set(vars(start.game)), set(vars(end.game)))
        finished += bool((outcome := end.outcome()) and outcome.finished)
        moves += len(walk.moves)
    if not (finished or moves):
        raise Nonconforming("Nobody ever has a move: actions() is empty for every seat, in every turn.")
    if not finished:
        notes.append(
            f"None of {_WHOLE_GAMES} games between random bots ended within {settings['max_turns']} "
            f"{game.about.unit}s. Does play reach self.win() or self.highest_wins()?"
        )
    try:
        notes += check_repeatable(game)
        with _watched(game):
            notes += check_shared_lists(game)
    except LabError as fault:
        raise Nonconforming(str(fault)) from None
    return list(dict.fromkeys(notes))


def _shortest(walk: Walk, fault: LabError, play: Callable[[Walk], object]) -> Nonconforming:
    """Other seeds are played only for as long as they could still be shorter."""
    game = walk.game
    for seed in range(_SEEDS_FOR_THE_SHORTEST):
        if not walk.moves or isinstance(fault, NeverReturned):
            break
        shorter = Walk(game, walk.settings, seed, most_moves=len(walk.moves) - 1)
        try:
            with _watched(game):
                play(shorter)
        except LabError as found:
            walk, fault = shorter, found
    if isinstance(game, PlainGame) and not isinstance(fault, NeverReturned):
        # Once more, so that the student's print() calls show for this game alone.
        with suppress(LabError), watchdog(game):
            Walk(game, walk.settings, walk.seed, most_moves=len(walk.moves)).skim()
    return Nonconforming(_explained(walk, fault))


@contextmanager
def _watched(game: Game) -> Iterator[None]:
    with ExitStack() as stack:
        if isinstance(game, PlainGame):
            stack.enter_context(silenced())
            stack.enter_context(watchdog(game))
        yield


def _short_cap(game: Game, cap: int) -> int:
    declared = game.options[cap_name(game)]
    return max(int(declared.low), min(cap, int(declared.default)))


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
    if len(moves) > 2 * _MOVES_SHOWN:
        moves[_MOVES_SHOWN:-_MOVES_SHOWN] = ["  …"]
    shown = f"The shortest game found that shows it has {options} and seed {walk.seed}"
    return "\n".join(
        [str(fault), "", f"{shown}:" if moves else f"{shown}. It happens before the first move.", *moves]
    )
