"""The calls that go to an experiment's workers. They take and give only what can be pickled."""

import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from playtest_engine.catalog import load_game
from playtest_engine.errors import GameChanged, GameFault, LabError
from playtest_engine.experiments.study import Arm
from playtest_engine.experiments.walks import Walk, walk_chunk
from playtest_engine.game import Game, Json, Move
from playtest_engine.game_ref import GameRef
from playtest_engine.packed_steps import pack_steps
from playtest_engine.recording import iter_steps, record
from playtest_engine.rows import Rows
from playtest_engine.worker_process import MAX_MEGABYTES, Stopped, WorkerProcess, with_retries

T = TypeVar("T")
CALL_SECONDS = 60.0


def call_in(
    process: WorkerProcess, job: Callable[..., T], *arguments: Any, seconds: float = CALL_SECONDS
) -> T:
    return answer_of(lambda: process.call(job, *arguments, seconds=seconds), seconds)


def answer_of(attempt: Callable[[], T], seconds: float) -> T:
    """Repeat a call whose worker was killed, and say in a run's words why it gave no answer."""
    try:
        return with_retries(attempt)
    except Stopped as stopped:
        sentences = {
            "memory": f"The game used over {MAX_MEGABYTES} MB of memory, so the run was stopped.",
            "time": f"The bots finished no game in {seconds:g} seconds, so the run was stopped; "
            "the game's code may never return, or these bots are too slow for it.",
            "killed": "The computer kept stopping the process that plays the games, and may be short of "
            "memory; run it again.",
            "ended": "The process playing the games stopped, so the run has no result.",
        }
        raise GameFault(sentences[stopped.cause]) from None


def load_unchanged(ref: GameRef) -> Game:
    """The game as it was when the run began. Its file may be saved again at any moment."""
    try:
        return load_game(ref, exact=True, run_here=True)
    except GameChanged:
        raise LabError("The game's code changed during this run; run it again.") from None
    except LabError as error:
        # An editor empties a file for a moment as it saves.
        kind = GameFault if isinstance(error, GameFault) else LabError
        raise kind(f"The game may have changed during this run, and no longer loads: {error}") from error


def prepare(ref: GameRef) -> None:
    load_unchanged(ref).prepare()


def play_chunk(
    arms: Sequence[Arm], first: int, count: int, load: Callable[[GameRef], Game] = load_unchanged
) -> tuple[list[Rows], float]:
    """Each arm's rows for games `first` onward, and the seconds that they took."""
    games = {ref: load(ref) for ref in {arm.game for arm in arms}}
    started = time.perf_counter()
    rows = [games[a.game].simulate(a.settings, a.bots, a.seed, first, count, a.rotate) for a in arms]
    return rows, time.perf_counter() - started


def walk_games(
    arm: Arm, first: int, count: int, most_moves: int, load: Callable[[GameRef], Game] = load_unchanged
) -> list[Walk]:
    return walk_chunk(load(arm.game), arm, first, count, most_moves)


def seconds_per_game(arms: Sequence[Arm], most: int, seconds: float) -> float:
    """Times games of all arms for about `seconds`. It is CPU time, so that a busy moment does not count."""
    played, spent = 0, 0.0
    while played < most and spent < seconds:
        count, started = min(played + 1, most - played), time.process_time()
        play_chunk(arms, played, count)
        played, spent = played + count, spent + time.process_time() - started
    return spent / played


def record_game(arm: Arm, index: int, load: Callable[[GameRef], Game] = load_unchanged) -> list[Json]:
    game = load(arm.game)
    moves = game.trace(arm.settings, arm.bots, arm.seed, index, arm.rotate)
    return record(game, arm.settings, arm.seed, moves, index)


def trace_game(arm: Arm, index: int) -> Sequence[tuple[int, Move]]:
    return load_unchanged(arm.game).trace(arm.settings, arm.bots, arm.seed, index, arm.rotate)


def pack_game(arm: Arm, index: int, moves: Sequence[tuple[int, Move]]) -> bytes:
    return pack_steps(iter_steps(load_unchanged(arm.game), arm.settings, arm.seed, moves, index))
