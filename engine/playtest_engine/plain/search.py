"""The search bot for plain games."""

from copy import deepcopy

from playtest_engine.bots import LOSS, WIN
from playtest_engine.kit.dice import Dice, roll
from playtest_engine.plain import turns
from playtest_engine.plain.determinization import borrow_secrets, redealt, unless_impossible
from playtest_engine.plain.prototype import Prototype

_MOVES_WITH_STANDING = 2
"""Turns for each seat that a playout lasts, when the game can say who is ahead."""
_MAX_PLAYOUT_MOVES = 100


def search(game: Prototype, seat: int, budget: int, dice: Dice) -> int:
    """The place, in the list of actions, of the one that fares best."""
    count = len(turns.choices(game, seat))
    if count == 1:
        return 0
    tried = min(count, budget)
    offset, totals = roll(dice, count), [0.0] * tried
    for _ in range(budget // tried):
        world = redealt(game, seat, dice)
        with unless_impossible():
            borrow_secrets(world, seat, dice)
            worths = [_play_on(deepcopy(world), seat, (offset + i) % count) for i in range(tried)]
            totals = [total + worth for total, worth in zip(totals, worths, strict=True)]
    return (offset + totals.index(max(totals))) % count


def _play_on(game: Prototype, seat: int, place: int) -> float:
    has_standing = game.standing(seat) is not None
    depth = (
        _MOVES_WITH_STANDING * (1 if game.together else game.players) if has_standing else _MAX_PLAYOUT_MOVES
    )
    horizon = game.turn_number + depth
    turns.choose(game, seat, turns.choices(game, seat)[place])
    while turns.due(game) and game.turn_number < horizon:
        turns.move_at_random(game)
    standings = [game.standing(each) or 0.0 for each in game.seats]
    worth = standings[seat] - (sum(standings) - standings[seat]) / max(1, game.players - 1)
    if game.players == 1 and not has_standing:
        worth = game.game_score() or 0.0
    winners = game._flow.winners
    return worth if winners is None else worth + (WIN if seat in winners else LOSS)
