"""Try it: a game on a draft. The browser keeps its moves, so nothing is stored and any worker can go on."""

import json
import time
from dataclasses import dataclass

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, Json
from playtest_engine.language.editing.samples import board_of, draft_game, why_not
from playtest_engine.recording import Recorder, steps_for

BOT = "sensible"
BOT_SECONDS = 0.15
MAX_BOT_MOVES = 20
"""For one call. The browser asks again while a bot is due."""
REMEMBERED = 32

Played = tuple[int, list[int]]


@dataclass(frozen=True)
class Trial:
    text: str
    seed: int
    players: int | None
    """None for the usual number."""
    with_bots: bool
    """Bots take every seat but the first."""


_games: dict[Trial, tuple[Recorder, list[Played]]] = {}


def start(trial: Trial) -> bytes:
    """The opening as JSON, or the `problem` that keeps the text from being played."""
    try:
        game = draft_game(trial.text)
    except LabError as error:
        sample = why_not(error)
        return json.dumps({"problem": sample.message, "line": sample.line}).encode()
    recorder, option = _after(trial, []), game.options["players"]
    about = {
        **board_of(game),
        "seats": len(recorder.turns),
        "fewest": option.low,
        "most": option.high,
        "has_bots": game.capabilities.has_bots,
        "worded": game.worded_rules(game.settings()),
    }
    return _answer(trial, recorder, [], [recorder.opening], about)


def go_on(trial: Trial, moves: list[Played], move: Played | None) -> bytes:
    """The steps of the person's `move`, if there is one, and of the bots' moves after it."""
    recorder = _after(trial, moves)
    steps = [recorder.play(*move)] if move else []
    bot_turn, deadline = _bot_due(trial, recorder), time.process_time() + BOT_SECONDS
    while bot_turn is not None and len(steps) < MAX_BOT_MOVES:
        choice = recorder.match.bot_move(bot_turn, draft_game(trial.text).bot(BOT))
        steps.append(recorder.play(bot_turn, choice))
        bot_turn = _bot_due(trial, recorder) if time.process_time() < deadline else None
    made = [(step["seat"], step["move"]) for step in steps]
    return _answer(trial, recorder, [*moves, *made], steps, {"moves": made})


def _bot_due(trial: Trial, recorder: Recorder) -> int | None:
    if not trial.with_bots or not draft_game(trial.text).capabilities.has_bots or recorder.outcome():
        return None
    return next((seat for seat in recorder.match.due() if seat), None)


def _answer(trial: Trial, recorder: Recorder, moves: list[Played], steps: list[Json], more: Json) -> bytes:
    _games[trial] = recorder, moves
    if len(_games) > REMEMBERED:
        del _games[next(iter(_games))]
    shown = steps_for(steps, [*range(len(recorder.turns)), EVERYTHING])
    return json.dumps({"steps": shown, "bot_due": _bot_due(trial, recorder) is not None, **more}).encode()


def _after(trial: Trial, moves: list[Played]) -> Recorder:
    """It is taken out of `_games`, so that a call which fails half-way leaves nothing behind."""
    recorder, held = _games.pop(trial, (None, []))
    if recorder is None or not held or held != moves[: len(held)]:
        game = draft_game(trial.text)
        option, players = game.options["players"], trial.players
        # An edit may have changed how many can play.
        fits = players is not None and (option.low or 1) <= players <= (option.high or 1)
        settings = game.settings(options={"players": players} if fits else None)
        recorder, held = Recorder(game.start(settings, trial.seed), game.seats(settings)), []
    for seat, move in moves[len(held) :]:
        recorder.skip(seat, move)
    if len(moves) > len(held):
        recorder.settle()
    return recorder
