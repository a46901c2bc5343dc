"""Plays one game, checking every position on the way."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from playtest_engine.errors import GameFault, IllegalMove, LabError
from playtest_engine.game import EVERYTHING, PUBLIC, BotChoice, Game, Match, cap_option
from playtest_engine.match_loop import bot_moves, measured
from playtest_engine.options import Settings
from playtest_engine.recording import named
from playtest_engine.rows import FIRST_COUNTER

_CLOSE_LOOKS = 6
"""Positions in a game at which the costlier checks run: the first few, then ever more rarely."""


class Broken(LabError):
    """A check failed. The message says what went wrong and what usually causes it."""


@dataclass
class Walk:
    game: Game
    settings: Settings
    seed: int
    moves: list[str] = field(default_factory=list)
    """The game so far, in words."""
    most_moves: int | None = None
    """Where to give up, once a shorter game has shown the fault."""

    def run(self) -> None:
        match, twin = self._start(), self._start()
        components = match.components()
        self._seats = range(self.game.seats(self.settings))
        while True:
            self._check_same(match, twin)
            _require(
                match.components() == components,
                "A component appeared or vanished: components() differs from what it was at the start. "
                "Look for a card that is removed from one place and not added to another.",
            )
            if not (due := match.due()):
                return self._check_outcome(match)
            if len(self.moves) == self.most_moves:
                return None
            for seat in due:
                _require(bool(match.actions(seat)), f"Seat {seat + 1} is due to move, but has no action.")
            if len(self.moves) < _CLOSE_LOOKS or (len(self.moves) + self.seed) % 7 == 0:
                self._check_refusals(match, due)
                self._check_any_order(match, due)
                if self.game.capabilities.can_redeal:
                    self._check_secrecy(match, due[0], due[0])
                    self._check_other_secrets(match, due[0])
                    self._check_secrecy(match, (len(self.moves) + self.seed) % len(self._seats), due[0])
            move = self._noted_move(match, due[0])
            match.play(due[0], move)
            twin.play(due[0], move)

    def skim(self) -> Match:
        """The same game with no checks, which is quick enough to play to its real end."""
        match = self._start()
        while True:
            match.standing(0)
            match.view(EVERYTHING)
            if not (due := match.due()) or len(self.moves) == self.most_moves:
                match.outcome()
                return match
            match.play(due[0], self._noted_move(match, due[0]))

    def _noted_move(self, match: Match, seat: int) -> list[int]:
        move = match.bot_move(seat, self.game.bot("random"))
        label = next(action.label for action in match.actions(seat) if action.id == move[0])
        names = [f"seat {each + 1}" for each in range(self.game.seats(self.settings))]
        self.moves.append(f"Seat {seat + 1}: {named(label, names)}{'…' * (len(move) > 1)}")
        return move

    def compare_forms(self, bots: list[BotChoice]) -> None:
        """Simulation, compiled where the game is, must play the very game that a table would."""
        moves = list(bot_moves(self._start(), bots))
        _require(
            self.game.trace(self.settings, bots, self.seed, 0, False) == moves,
            "Simulation made other moves than the same bots make at a table.",
        )
        match = self._start()
        row = [*measured(match, bots), *(match.counters().get(name, 0) for name in self.game.counter_names)]
        simulated = self.game.simulate(self.settings, bots, self.seed, 0, 1, False)[0]
        _require(
            np.array_equal(np.array(row, np.float32), simulated, equal_nan=True),
            f"Simulation measured {simulated[:FIRST_COUNTER]}, and a table {row[:FIRST_COUNTER]}.",
        )

    def _start(self) -> Match:
        match = self.game.start(self.settings, self.seed)
        match.use_compiled = False
        return match

    def _check_same(self, match: Match, twin: Match) -> None:
        for viewer in (*self._seats, PUBLIC):
            json.dumps(match.view(viewer), allow_nan=False)
        _require(
            (match.view(EVERYTHING), match.due(), match.take_events())
            == (twin.view(EVERYTHING), twin.due(), twin.take_events())
            and all(match.actions(seat) == twin.actions(seat) for seat in match.due()),
            "The same seed and moves gave two different games, so replays would be wrong. Take all luck from "
            "self.roll, self.shuffle and self.choice rather than the random module, set every attribute in "
            "setup(), and change nothing in actions().",
        )

    def _check_outcome(self, match: Match) -> None:
        outcome, cap = match.outcome(), self.settings[cap_name(self.game)]
        _require(outcome is not None, "Nobody is due to move, but the game is not over.")
        assert outcome
        _require(outcome.length <= int(cap), f"The game ran to {outcome.length}, past its cap of {cap}.")
        _require(
            outcome.finished or ((outcome.length == cap or match.is_endless()) and not outcome.winners),
            "The game ended unfinished before its cap, or with a winner.",
        )

    def _check_refusals(self, match: Match, due: list[int]) -> None:
        before, legal = match.view(EVERYTHING), match.actions(due[0])[0].id
        attempts = [(due[0], [-1]), (due[0], []), *((s, [legal]) for s in self._seats if s not in due)]
        for seat, move in attempts:
            try:
                match.play(seat, move)
            except IllegalMove:
                continue
            raise Broken(f"Seat {seat + 1} was allowed the illegal move {move}.")
        _require(match.view(EVERYTHING) == before, "An illegal move was refused, but changed the game.")

    def _check_any_order(self, match: Match, due: list[int]) -> None:
        moves = {seat: match.copied().bot_move(seat, self.game.bot("random")) for seat in due}
        ends = []
        for order in (due, due[::-1], due[1:] + due[:1]) if len(due) > 1 else ():
            other = match.copied()
            for seat in order:
                other.play(seat, moves[seat])
            ends.append((other.view(EVERYTHING), other.due(), sorted(map(repr, other.take_events()))))
        _require(
            all(first == second for first, second in combinations(ends, 2)),
            "Moves made at the same time gave different results in different orders of arrival.",
        )

    def _check_secrecy(self, match: Match, seat: int, mover: int) -> None:
        real, guess = match.copied(), match.redealt(seat, self.seed + len(self.moves))
        changed = f"When only what seat {seat + 1} cannot see was changed,"
        _require(guess.components() == real.components(), f"{changed} a component appeared or vanished.")
        _require(
            guess.view(seat) == real.view(seat) and guess.known_to(seat) == real.known_to(seat),
            f"{changed} its view changed, so the view gives a secret away.",
        )
        if seat in real.due():
            _require(
                guess.actions(seat) == real.actions(seat),
                f"{changed} its actions changed, so they give a secret away. List only what it can see, "
                "or declare as public what the actions depend on.",
            )
            # A student's Python brings no bot of its own, and searching it is slow, so one look will do.
            is_early = len(self.moves) < _CLOSE_LOOKS
            looks = is_early if self.game.capabilities.trusted else len(self.moves) == self.seed % 4
            for bot in quick_bots(self.game) if looks else ():
                _require(
                    guess.bot_move(seat, bot) == real.bot_move(seat, bot),
                    f"{changed} the {bot.name} bot chose another move, so it is peeking.",
                )
        if not self.game.capabilities.free_text_log and guess.actions(mover):
            self._check_log(real, guess, seat, mover, changed)

    def _check_other_secrets(self, match: Match, seat: int) -> None:
        """Hidden numbers, bids and dice, which a shuffle of the unseen cards leaves as they are."""
        view, actions = match.view(seat), match.actions(seat)
        for name, guess in match.with_one_secret_changed(seat, self.seed + len(self.moves) + 1):
            changed = f"When only the part of self.{name} that seat {seat + 1} cannot see was changed,"
            # The borrowed value may make a position that the rules never reach.
            with suppress(GameFault):
                _require(
                    guess.view(seat) == view,
                    f"{changed} its view changed, so the view gives a secret away. If players are meant to "
                    "learn this, keep it in a public attribute of its own.",
                )
                _require(
                    guess.actions(seat) == actions,
                    f"{changed} its actions changed, so they give a secret away. List only what it can see, "
                    f"or name {name} in public if players know it.",
                )

    def _check_log(self, real: Match, guess: Match, seat: int, mover: int, changed: str) -> None:
        random = self.game.bot("random")
        is_face_down = len(real.due()) > 1 and mover != seat
        move = real.bot_move(mover, random)
        try:
            guess.play(mover, guess.bot_move(mover, random) if is_face_down else move)
        except IllegalMove:
            return
        real.play(mover, move)
        logs = [
            [(e.kind, e.seat, e.numbers, e.text) for e in m.take_events() if seat in e.viewers]
            for m in (real, guess)
        ]
        # A win may hang on a secret, such as a hidden goal, in the guess as well as in the real game.
        # A move may also show cards and hide them again, as in Memory.
        if any(kind == "turned-down" for kind, *_ in logs[0]):
            return
        if real.due() and guess.due() and real.known_to(seat) == guess.known_to(seat):
            _require(logs[0] == logs[1], f"{changed} its log of the next move changed: {logs[0]}, {logs[1]}.")


def cap_name(game: Game) -> str:
    name = cap_option(game.about.unit, game.options)
    assert name
    return name


def quick_bots(game: Game) -> list[BotChoice]:
    """Every bot, thinking as little as still exercises it."""
    return [game.bot("search:budget=4" if name == "search" else name) for name in game.bots]


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)
