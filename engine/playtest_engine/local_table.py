"""One person against bots, inside this process: the table behind a notebook's board."""

import secrets
from collections.abc import Sequence
from typing import Any

from playtest_engine.errors import IllegalMove, LabError
from playtest_engine.game import (
    EVERYTHING,
    MAX_SEED,
    PUBLIC,
    BotChoice,
    Game,
    Json,
    Move,
    check_seed,
    is_free_move,
)
from playtest_engine.options import Settings
from playtest_engine.recording import Recorder, frames, next_frame, steps_for


class LocalTable:
    """The person sits in `seat`, or watches bots play if that is PUBLIC.

    `bots` names one bot for each other seat, or one for all of them. A free table has no bots, so the person
    follows the turn marker from seat to seat.
    """

    def __init__(
        self,
        game: Game,
        settings: Settings,
        bots: Sequence[Any] | None = None,
        seed: int | None = None,
        seat: int = 0,
        position: str | None = None,
    ) -> None:
        self.game, self.settings, self.seat = game, settings, seat
        seats = game.seats(settings)
        if isinstance(seat, bool) or not isinstance(seat, int) or not PUBLIC <= seat < seats:
            raise LabError(f"This table's seats run from 1 to {seats}.")
        if bots or seat == PUBLIC:
            game.require_bots()
        has_bots = game.capabilities.has_bots
        self.bots = _seat_bots(game, [each for each in range(seats) if each != seat and has_bots], bots)
        self.players = [
            bot_player(each, self.bots[each])
            if each in self.bots
            else {"name": "Player" if has_bots else f"Player {each + 1}", "bot": False, "away": False}
            for each in range(seats)
        ]
        self.restart(seed, position)

    def restart(self, seed: int | None = None, position: str | None = None) -> None:
        """Begin another game. A refused seed or position leaves the present one as it is."""
        seed = secrets.randbelow(MAX_SEED) if seed is None else check_seed(seed)
        self.recorder = Recorder(self.game.start(self.settings, seed, 0, position), len(self.players))
        self.seed = seed
        self.steps: list[Json] = []
        self.frames: list[Json] = []
        self._add_step(self.recorder.opening)
        self._let_bots_move()

    def play(self, move: Move) -> list[Json]:
        """Make the person's move and the bots' answers, and return their frames."""
        if not isinstance(move, list | tuple) or any(type(action) is not int for action in move):
            raise IllegalMove("A move is a list of action numbers.")
        if not is_free_move(move) or self.seat == PUBLIC:
            self._require_turn()
        shown = len(self.frames)
        self._add_step(self.recorder.play(self.seat, move))
        self._let_bots_move()
        return self.frames[shown:]

    def hint(self) -> list[int]:
        self._require_turn()
        return self.recorder.match.bot_move(self.seat, self.game.bot(self.game.about.best_bot))

    def replay(self) -> Json:
        """What `createReplay` needs. Other seats' secrets are left out until the game is over."""
        return replay_of(self.steps, self.players, None if self.recorder.outcome() else [self.seat])

    def answer(self, request: Json) -> Json:
        """The reply to a request from boards/local.js. A refusal is `{"error": sentence}`."""
        try:
            match request.get("type"):
                case "play":
                    seat, added = self.seat, self.play(request.get("move", []))
                    if seat == self.seat:
                        return {"frames": added}
                case "hint":
                    return {"move": self.hint()}
                case "load" if self.game.about.has_positions:
                    self.restart(self.seed, str(request.get("position")))
                case "again":
                    self.restart()
                case "open":
                    pass
                case _:
                    raise LabError("This table does not understand that request.")
        except LabError as refusal:
            return {"error": str(refusal)}
        return {
            "players": self.players,
            "frames": self.frames,
            "has_positions": self.game.about.has_positions,
            "has_bots": self.game.capabilities.has_bots,
        }

    def _require_turn(self) -> None:
        if self.recorder.outcome():
            raise IllegalMove("This game is over.")
        if self.seat not in self.recorder.match.due():
            raise IllegalMove("It is not your move.")

    def _let_bots_move(self) -> None:
        match = self.recorder.match
        while not match.outcome() and (due := [seat for seat in match.due() if seat in self.bots]):
            self._add_step(self.recorder.play(due[0], match.bot_move(due[0], self.bots[due[0]])))
        if not self.game.capabilities.has_bots and match.due() and self.seat not in match.due():
            self.seat = match.due()[0]
            self.frames = frames(self.steps, self.seat)

    def _add_step(self, step: Json) -> None:
        self.steps.append(step)
        self.frames.append(next_frame(self.frames[-1] if self.frames else None, step, self.seat))


def replay_of(steps: Sequence[Json], players: list[Json], viewers: list[int] | None = None) -> Json:
    """What `createReplay` needs to show these steps to `viewers`, who by default are everyone."""
    viewers = viewers or [EVERYTHING, *range(len(players)), PUBLIC]
    return {"steps": steps_for(steps, viewers), "viewers": viewers, "players": players}


def bot_player(seat: int, bot: BotChoice) -> Json:
    return {"name": f"Bot {seat + 1} ({bot.name})", "bot": True, "away": False}


def _seat_bots(game: Game, seats: list[int], written: Sequence[Any] | None) -> dict[int, BotChoice]:
    if written and len(written) not in (1, len(seats)):
        raise LabError(
            f"Name one bot for all the other seats or one for each of the {len(seats)}, not {len(written)}."
        )
    names = written or game.about.opponents
    return {seat: game.bot(names[min(at, len(names) - 1)]) for at, seat in enumerate(seats)}
