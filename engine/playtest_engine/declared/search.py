"""The generic bots. `game` is bound to one game's mechanics by twin.py."""

from typing import Annotated, Any

from playtest_engine.bots import LOSS, WIN
from playtest_engine.kit.dice import next_word, roll, seed_dice
from playtest_engine.kit.records import Record, copy_into
from playtest_engine.kit.state import MAX_ACTIONS, Actions, BaseKnowledge, BotState, GameState, among, any_of

game: Any = None


class Totals(Record):
    of: Annotated[list[float], MAX_ACTIONS]


def first_due(s: GameState) -> int:
    seat = 0
    while not among(s.due, seat):
        seat += 1
    return seat


def observed(s: GameState, rules: Any, viewer: int, k: BaseKnowledge) -> None:
    k.seat, k.due, k.length, k.score = viewer, s.due, s.length, s.score
    game.observe(s, rules, k)


def imagine(world: GameState, rules: Any, k: BaseKnowledge, bot_state: BotState) -> None:
    """Fill a new state with one guess at what `k` cannot see, and with dice that foresee nothing."""
    seed_dice(world.dice, next_word(bot_state.dice), 0, 0)
    world.due, world.length, world.score = k.due, k.length, k.score
    game.redeal(world, rules, k)


def random(k: BaseKnowledge, rules: Any, legal: Actions, bot_state: BotState) -> int:
    return any_of(legal, bot_state.dice)


def search(k: BaseKnowledge, rules: Any, legal: Actions, bot_state: BotState) -> int:
    if legal.size == 1:
        return legal.ids[0]
    tried = min(legal.size, bot_state.budget)
    offset = roll(bot_state.dice, legal.size)
    totals, trial, spare = Totals(), game.State(), Actions()
    for _ in range(bot_state.budget // tried):
        # Every action meets the same guess and the same dice, so luck cancels out.
        world = game.State()
        imagine(world, rules, k, bot_state)
        for i in range(tried):
            copy_into(trial, world)
            _play_on(trial, rules, k.seat, legal.ids[(offset + i) % legal.size], spare)
            totals.of[i] += _worth(trial, rules, k.seat)
    best = 0
    for i in range(tried):
        if totals.of[i] > totals.of[best]:
            best = i
    return legal.ids[(offset + best) % legal.size]


def _play_on(s: GameState, rules: Any, seat: int, action: int, legal: Actions) -> None:
    horizon = s.length + game.search_depth
    while True:
        game.apply(s, rules, seat, action)
        if not s.composing:
            if s.due == 0 or s.length >= horizon:
                return
            seat = first_due(s)
        legal.size = 0
        game.list_actions(s, rules, seat, legal)
        action = any_of(legal, s.dice)


def _worth(s: GameState, rules: Any, seat: int) -> float:
    worth: float = game.standing(s, rules, seat)
    if rules.players == 1:
        return worth
    rivals = 0.0
    for other in range(rules.players):
        if other != seat:
            rivals += game.standing(s, rules, other)
    worth -= rivals / (rules.players - 1)
    if s.winners != 0:
        worth += WIN if among(s.winners, seat) else LOSS
    return worth  # type: ignore[no-any-return]
