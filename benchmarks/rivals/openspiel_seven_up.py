"""7 UP 7 DOWN's default rules, written for OpenSpiel's Python interface."""

from typing import Any

import pyspiel

PLAYERS, HAND, CAP, DECLINE = 4, 7, 200, 52
CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

_TYPE = pyspiel.GameType(
    short_name="python_seven_up",
    long_name="7 UP 7 DOWN",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=PLAYERS,
    min_num_players=PLAYERS,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=53,
    max_chance_outcomes=52,
    num_players=PLAYERS,
    min_utility=0.0,
    max_utility=1.0,
    max_game_length=CAP * (PLAYERS + 1),
)


class SevenUp(pyspiel.Game):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(_TYPE, _INFO, {})

    def new_initial_state(self) -> "Position":
        return Position(self)


class Position(pyspiel.State):  # type: ignore[misc]
    """Rolls and draws are chance nodes, as in OpenSpiel's own card games."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.deck, self.rounds, self.odd, self.over = list(range(52)), 0, 0, False
        self.hands: list[list[int]] = [[] for _ in range(PLAYERS)]
        self.drawers = list(range(PLAYERS)) * HAND
        self.pickers: list[int] = []
        self.played: dict[int, int] = {}
        self.spent: list[int] = []
        self.discards: list[int] = []
        self.dropper: int | None = None

    def current_player(self) -> int:
        if self.over:
            return TERMINAL
        if self.dropper is not None:
            return self.dropper
        return self.pickers[0] if self.pickers else CHANCE

    def is_terminal(self) -> bool:
        return self.over

    def returns(self) -> list[float]:
        return [float(self.over and not hand) for hand in self.hands]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.deck if self.drawers else range(6)
        chance = 1 / len(outcomes)
        return [(outcome, chance) for outcome in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        if self.dropper is not None:
            return [*sorted(self.hands[player]), DECLINE]
        return sorted(card for card in self.hands[player] if card // 4 % 2 != self.odd)

    def _apply_action(self, action: int) -> None:
        if self.dropper is not None:
            if action != DECLINE:
                self.hands[self.dropper].remove(action)
                self.spent.append(action)
            self.dropper = None
            self._call_draws()
        elif self.pickers:
            seat = self.pickers.pop(0)
            self.hands[seat].remove(action)
            self.played[seat] = action
            if not self.pickers:
                self._reveal()
        elif self.drawers:
            self.deck.remove(action)
            self.hands[self.drawers.pop(0)].append(action)
            self._ready_next_draw()
        else:
            self.rounds, self.odd = self.rounds + 1, action % 2
            self.pickers = [seat for seat in range(PLAYERS) if self._legal_actions(seat)]
            if not self.pickers:
                self._call_draws()

    def _reveal(self) -> None:
        highest = max(self.played, key=self.played.__getitem__)
        if self.hands[highest]:
            self.dropper = highest
        else:
            self._call_draws()

    def _call_draws(self) -> None:
        lowest = [min(self.played, key=self.played.__getitem__)] if len(self.played) > 1 else []
        self.drawers = lowest + [seat for seat in range(PLAYERS) if seat not in self.played]
        self._ready_next_draw()

    def _ready_next_draw(self) -> None:
        if self.drawers and not self.deck:
            self.deck, self.discards = self.discards, []
        if not (self.drawers and self.deck):
            self.discards += [*self.played.values(), *self.spent]
            self.drawers, self.played, self.spent = [], {}, []
            self.over = self.rounds == CAP or not all(self.hands)
