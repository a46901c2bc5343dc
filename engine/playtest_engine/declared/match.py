"""A declared-state game in progress, as plain Python objects."""

from collections.abc import Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, Self

from playtest_engine.declared import search
from playtest_engine.declared.layout import flattened, packed, packed_rules
from playtest_engine.errors import IllegalMove, LabError
from playtest_engine.function_bots import ask
from playtest_engine.game import EVERYTHING, PUBLIC, Action, BotChoice, Event, Json, Match, Move, Outcome
from playtest_engine.kit.dice import CHANCE, seed_dice
from playtest_engine.kit.records import copy_into
from playtest_engine.kit.state import (
    EVERYONE,
    MAX_SEATS,
    Actions,
    BaseKnowledge,
    Emitted,
    allowed,
    any_of,
    members,
)

if TYPE_CHECKING:
    from playtest_engine.declared.game import DeclaredGame


class DeclaredMatch(Match):
    def __init__(self, game: "DeclaredGame", rules: Any, seed: int, index: int, position: str | None) -> None:
        self.game, self.rules, self.mechanics = game, rules, game.mechanics
        rules.players = getattr(rules, "players", 1)
        self.state: Any = self.mechanics.State()
        self._seed, self._index = seed, index
        self._moves_made = [0] * rules.players
        self._bot_states: dict[tuple[int, str], Any] = {}
        self._untold: list[Emitted] = []
        seed_dice(self.state.dice, seed, index, CHANCE)
        if position is None:
            self.mechanics.setup(self.state, rules)
        elif self.mechanics.load_position:
            self.mechanics.load_position(self.state, rules, position)
        else:
            raise LabError(f"{game.about.title} has no positions to load.")
        self._count_events()

    def due(self) -> list[int]:
        return members(self.state.due)

    def choices(self, seat: int) -> int:
        return self._legal(self.state, seat).size

    def actions(self, seat: int) -> list[Action]:
        return self._labelled(self.state, seat) if seat in self.due() else []

    def play(self, seat: int, move: Move) -> None:
        if seat not in self.due():
            raise IllegalMove("It is not your move." if self.state.due else "This game is over.")
        if not move or (len(move) > 1 and not self.mechanics.composes):
            raise IllegalMove("That is not one whole move.")
        state = self._draft()
        for step, action in enumerate(move):
            if step and not state.composing:
                raise IllegalMove("That is more than one move.")
            if type(action) is not int or action not in allowed(self._legal(state, seat)):
                raise IllegalMove("The rules do not allow that move now.")
            self.mechanics.apply(state, self.rules, seat, action)
        if state.composing:
            raise IllegalMove("That move is not complete.")
        self.state = state
        self._moves_made[seat] += 1
        self._count_events()

    def take_events(self) -> list[Event]:
        untold, self._untold = self._untold, []
        everyone = [*range(self.rules.players), PUBLIC, EVERYTHING]
        events = []
        for number, seat, numbers, audience in untold:
            kind = self.game.story.Happening(number)
            insiders = everyone if audience == EVERYONE else [*members(audience), EVERYTHING]
            for told, viewers in ((numbers, insiders), ((), [v for v in everyone if v not in insiders])):
                if viewers and (text := self.game.story.tell(kind, seat, told, self.rules)) is not None:
                    events.append(Event(kind.name.lower(), seat, tuple(map(int, told)), text, tuple(viewers)))
        return events

    def knowledge(self, viewer: int, state: Any = None) -> BaseKnowledge:
        k = self.mechanics.Knowledge()
        self.game.uncompiled.copy(search.observed)(state or self.state, self.rules, viewer, k)
        return k

    def known_to(self, seat: int) -> str:
        return repr(packed([self.knowledge(seat)]).tolist())

    def view(self, viewer: int) -> Json:
        return self.game.story.view(self.knowledge(viewer), self.rules)

    def prompt(self, seat: int) -> str:
        return self.game.story.prompt(self.knowledge(seat), self.rules)

    def bot_move(self, seat: int, bot: BotChoice) -> list[int]:
        if seat not in self.due():
            raise IllegalMove("It is not your move.")
        state = self._draft()
        move = [self._decide(state, seat, bot)]
        while self.mechanics.composes:
            self.mechanics.apply(state, self.rules, seat, move[-1])
            if not state.composing:
                break
            move.append(self._decide(state, seat, bot))
        return move

    def length(self) -> int:
        return int(self.state.length)

    def outcome(self) -> Outcome | None:
        if self.state.due:
            return None
        return Outcome(
            self.state.winners != 0, tuple(members(self.state.winners)), self.length(), self.score()
        )

    def standing(self, seat: int) -> float:
        return self.mechanics.standing(self.state, self.rules, seat)

    def counters(self) -> Mapping[str, float]:
        return flattened(self.state.counts)

    def score(self) -> float | None:
        return self.state.score if self.game.about.keeps_score else None

    def position(self) -> str | None:
        write = self.mechanics.write_position
        return write(self.knowledge(PUBLIC)) if write else None

    def components(self) -> object:
        return self.mechanics.components(self.state, self.rules) if self.mechanics.components else None

    def copied(self) -> Self:
        other = copy(self)
        other.state = self.mechanics.State()
        copy_into(other.state, self.state)
        other._moves_made, other._bot_states, other._untold = list(self._moves_made), {}, []
        return other

    def redealt(self, seat: int, seed: int) -> Self:
        other, bot_state = self.copied(), self.mechanics.BotState()
        seed_dice(bot_state.dice, seed, 0, 0)
        other.state = self.mechanics.State()
        self.game.uncompiled.copy(search.imagine)(other.state, self.rules, self.knowledge(seat), bot_state)
        other.state.events = []
        return other

    def _draft(self) -> Any:
        """The state to make a move on: a copy, if the move could fail half-way."""
        if not self.mechanics.composes:
            return self.state
        draft = self.mechanics.State()
        copy_into(draft, self.state)
        return draft

    def _legal(self, state: Any, seat: int) -> Actions:
        legal = Actions()
        self.mechanics.list_actions(state, self.rules, seat, legal)
        return legal

    def _labelled(self, state: Any, seat: int) -> list[Action]:
        k, label = self.knowledge(seat, state), self.game.story.label
        return [Action(int(id), label(k, self.rules, id)) for id in allowed(self._legal(state, seat))]

    def _decide(self, state: Any, seat: int, bot: BotChoice) -> int:
        key = (seat, str(bot))
        if bot.function:
            view = self.game.story.view(self.knowledge(seat, state), self.rules) | {"seat": seat}
            return ask(bot, view, self._bot_states.setdefault(key, {}), self._labelled(state, seat))
        if key not in self._bot_states:
            self._bot_states[key] = self.game.new_bot_state(bot)
            # A bot that takes over mid-game, or after a restart, must not repeat the seat's first rolls.
            stream = 1 + seat + MAX_SEATS * self._moves_made[seat]
            seed_dice(self._bot_states[key].dice, self._seed, self._index, stream)
        bot_state, legal = self._bot_states[key], self._legal(state, seat)
        if bot.name == "random":
            return int(any_of(legal, bot_state.dice))
        k = self.knowledge(seat, state)
        if not (self.use_compiled and self.game.compiled_decide):
            return int(self.game.uncompiled.game.choose(k, self.rules, legal, bot_state))
        if isinstance(bot_state, self.mechanics.BotState):
            bot_state = self._bot_states[key] = packed([bot_state])
        return int(
            self.game.compiled_decide(packed([k]), packed_rules(self.rules), packed([legal]), bot_state)
        )

    def _count_events(self) -> None:
        for kind, seat, numbers, _ in self.state.events:
            self.mechanics.tally(self.state.counts, kind, seat, *numbers)
        self._untold += self.state.events
        self.state.events = []
