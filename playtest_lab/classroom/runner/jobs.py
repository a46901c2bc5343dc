"""What a worker can be asked to do."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from playtest_engine.catalog import load_game
from playtest_engine.errors import GameChanged, GameFault, IllegalMove, LabError
from playtest_engine.game import EVERYTHING, Game, Json
from playtest_engine.game_ref import GameRef
from playtest_engine.options import Settings
from playtest_engine.recording import Recorder

T = TypeVar("T")
Moves: TypeAlias = list[tuple[int, list[int]]]

MAX_CACHED_MATCHES = 256
CHANGED = "The game's rules code has changed since this game began."
GONE = "This game's rules code is no longer on the server."


@dataclass(frozen=True)
class MatchSpec:
    """All that decides a game, apart from its moves."""

    table_id: str
    game: GameRef
    settings: Settings
    seed: int
    index: int = 0
    position: str | None = None


@dataclass(frozen=True)
class Behind:
    """The worker holds only this many of a game's moves, and needs the rest from `catch_up`."""

    moves: int


@dataclass
class _CachedMatch:
    game: Game
    recorder: Recorder
    moves: Moves = field(default_factory=list)
    settled: bool = True


_matches: OrderedDict[str, _CachedMatch] = OrderedDict()
_loading: dict[str, threading.Thread] = {}


def after_moves(
    job: Callable[..., T], spec: MatchSpec, first: int, recent: Moves, *more: object
) -> T | Behind:
    """`job(spec, moves, *more)`, given only the moves from number `first` on."""
    held = _moves_held(spec)
    if first and held[first:] != recent[: max(0, len(held) - first)]:
        del _matches[spec.table_id]
        return Behind(0)
    return Behind(len(held)) if len(held) < first else job(spec, held[:first] + recent, *more)


def catch_up(spec: MatchSpec, first: int, moves: Moves) -> int:
    """Play a stretch of a long game, and say how many of its moves this worker now holds."""
    held = _moves_held(spec)
    if first <= len(held) < first + len(moves):
        _caught_up(spec, held[:first] + moves)
    return len(_moves_held(spec))


def _moves_held(spec: MatchSpec) -> Moves:
    return _matches[spec.table_id].moves if spec.table_id in _matches else []


def opening(spec: MatchSpec) -> Json:
    return _caught_up(spec, []).recorder.opening


def check(spec: MatchSpec, moves: Moves, stored_view: Json) -> None:
    """Refuse a stored game that today's rules would play differently, even under the same version."""
    view = _caught_up(spec, moves).recorder.match.scene(EVERYTHING)
    if json.loads(json.dumps(view)) != stored_view:
        raise GameFault(CHANGED)


def play(spec: MatchSpec, moves: Moves, seat: int, move: list[int]) -> Json:
    cached = _settled(spec, moves)
    del _matches[spec.table_id]  # Rules that raise half-way leave a match that cannot be trusted.
    try:
        step = cached.recorder.play(seat, move)
    except IllegalMove:
        _matches[spec.table_id] = cached
        raise
    cached.moves.append((seat, move))
    if not cached.recorder.outcome():
        _matches[spec.table_id] = cached
    return step


def stop(spec: MatchSpec, moves: Moves) -> Json:
    cached = _settled(spec, moves)
    del _matches[spec.table_id]
    return cached.recorder.stop()


def choose(spec: MatchSpec, moves: Moves, seat: int, bot: str) -> list[int]:
    cached = _caught_up(spec, moves)
    return [int(action) for action in cached.recorder.match.bot_move(seat, cached.game.bot(bot))]


def play_to_end(spec: MatchSpec, bots: list[str]) -> list[Json]:
    """The steps after the set-up, with a bot in every seat."""
    cached = _settled(spec, [])
    del _matches[spec.table_id]
    recorder, choices, steps = cached.recorder, [cached.game.bot(bot) for bot in bots], []
    while not recorder.outcome():
        seat = recorder.match.due()[0]
        move = recorder.match.bot_move(seat, choices[seat])
        steps.append(recorder.play(seat, [int(action) for action in move]))
    return steps


def compile_game(ref: GameRef) -> None:
    load_game(ref).prepare()


def load_compiled(ref: GameRef) -> bool:
    """Whether the compiled code is in use. It loads in a thread, so that other requests go on."""
    game = load_game(ref)
    if game.build_name not in _loading:
        _loading[game.build_name] = threading.Thread(target=game.prepare, daemon=True)
        _loading[game.build_name].start()
    return not _loading[game.build_name].is_alive()


def _settled(spec: MatchSpec, moves: Moves) -> _CachedMatch:
    cached = _caught_up(spec, moves)
    if not cached.settled:
        cached.recorder.settle()
        cached.settled = True
    return cached


def _caught_up(spec: MatchSpec, moves: Moves) -> _CachedMatch:
    game = _rules_of(spec)
    cached = _matches.pop(spec.table_id, None)
    # A move that was made here but never stored leaves the cached match ahead of the table.
    if cached is None or cached.moves != moves[: len(cached.moves)]:
        match = game.start(spec.settings, spec.seed, spec.index, spec.position)
        cached = _CachedMatch(game, Recorder(match, game.seats(spec.settings)))
    for seat, move in moves[len(cached.moves) :]:
        try:
            cached.recorder.skip(seat, move)
        except IllegalMove:
            raise GameFault(CHANGED) from None
        cached.moves.append((seat, move))
        cached.settled = False
    _matches[spec.table_id] = cached
    if len(_matches) > MAX_CACHED_MATCHES:
        _matches.popitem(last=False)
    return cached


def _rules_of(spec: MatchSpec) -> Game:
    try:
        return load_game(spec.game, exact=True, run_here=True)
    except GameChanged:
        raise GameFault(CHANGED) from None
    except GameFault:
        raise
    except LabError:
        raise GameFault(GONE) from None
