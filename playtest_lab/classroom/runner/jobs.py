"""What a worker can be asked to do."""

import json
import threading
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from playtest_engine.catalog import find_game
from playtest_engine.errors import GameFault, IllegalMove, LabError
from playtest_engine.game import EVERYTHING, Game, Json
from playtest_engine.options import Settings
from playtest_engine.recording import Recorder

Moves: TypeAlias = list[tuple[int, list[int]]]

KEPT_MATCHES = 256
CHANGED = "The game's rules code has changed since this game began."
GONE = "This game's rules code is no longer on the server."


@dataclass(frozen=True)
class Deal:
    """All that decides a game, apart from its moves."""

    table_id: str
    game_id: str
    rules_version: str
    settings: Settings
    seed: int
    index: int = 0
    position: str | None = None


@dataclass
class _Kept:
    game: Game
    recorder: Recorder
    moves: Moves = field(default_factory=list)
    settled: bool = True


_kept: OrderedDict[str, _Kept] = OrderedDict()
_loading: dict[str, threading.Thread] = {}


def opening(deal: Deal) -> Json:
    return _caught_up(deal, []).recorder.opening


def check(deal: Deal, moves: Moves, stored_view: Json) -> None:
    """Refuse a stored game that today's rules would play differently, even under the same version."""
    view = _caught_up(deal, moves).recorder.match.view(EVERYTHING)
    if json.loads(json.dumps(view)) != stored_view:
        raise GameFault(CHANGED)


def play(deal: Deal, moves: Moves, seat: int, move: list[int]) -> Json:
    kept = _settled(deal, moves)
    del _kept[deal.table_id]  # Rules that raise half-way leave a match that cannot be trusted.
    try:
        step = kept.recorder.play(seat, move)
    except IllegalMove:
        _kept[deal.table_id] = kept
        raise
    kept.moves.append((seat, move))
    if not kept.recorder.outcome():
        _kept[deal.table_id] = kept
    return step


def stop(deal: Deal, moves: Moves) -> Json:
    kept = _settled(deal, moves)
    del _kept[deal.table_id]
    return kept.recorder.stop()


def choose(deal: Deal, moves: Moves, seat: int, bot: str) -> list[int]:
    kept = _caught_up(deal, moves)
    return [int(action) for action in kept.recorder.match.bot_move(seat, kept.game.bot(bot))]


def play_to_end(deal: Deal, bots: list[str]) -> list[Json]:
    """The steps after the set-up, with a bot in every seat."""
    kept = _settled(deal, [])
    del _kept[deal.table_id]
    recorder, choices, steps = kept.recorder, [kept.game.bot(bot) for bot in bots], []
    while not recorder.outcome():
        seat = recorder.match.due()[0]
        move = recorder.match.bot_move(seat, choices[seat])
        steps.append(recorder.play(seat, [int(action) for action in move]))
    return steps


def load_file(game_id: str) -> None:
    with suppress(LabError):  # The request that follows says what is wrong.
        find_game(game_id)


def compile_game(game_id: str) -> None:
    find_game(game_id).prepare()


def load_compiled(game_id: str) -> bool:
    """Whether the compiled code is in use. It loads in a thread, so that other requests go on."""
    if game_id not in _loading:
        _loading[game_id] = threading.Thread(target=find_game(game_id).prepare, daemon=True)
        _loading[game_id].start()
    return not _loading[game_id].is_alive()


def _settled(deal: Deal, moves: Moves) -> _Kept:
    kept = _caught_up(deal, moves)
    if not kept.settled:
        kept.recorder.settle()
        kept.settled = True
    return kept


def _caught_up(deal: Deal, moves: Moves) -> _Kept:
    game = _rules_of(deal)
    kept = _kept.pop(deal.table_id, None)
    # A move that was made here but never stored leaves the kept match ahead of the table.
    if kept is None or kept.moves != moves[: len(kept.moves)]:
        match = game.start(deal.settings, deal.seed, deal.index, deal.position)
        kept = _Kept(game, Recorder(match, game.seats(deal.settings)))
    for seat, move in moves[len(kept.moves) :]:
        try:
            kept.recorder.skip(seat, move)
        except IllegalMove:
            raise GameFault(CHANGED) from None
        kept.moves.append((seat, move))
        kept.settled = False
    _kept[deal.table_id] = kept
    if len(_kept) > KEPT_MATCHES:
        _kept.popitem(last=False)
    return kept


def _rules_of(deal: Deal) -> Game:
    try:
        game = find_game(deal.game_id)
    except GameFault:
        raise
    except LabError:
        raise GameFault(GONE) from None
    if game.about.version != deal.rules_version:
        raise GameFault(CHANGED)
    return game
