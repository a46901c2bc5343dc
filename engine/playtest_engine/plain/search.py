"""The search bot for plain games, and its guess at what a seat cannot see."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from playtest_engine.bots import LOSS, WIN
from playtest_engine.errors import LabError
from playtest_engine.kit.dice import Dice, next_word, roll, seed_dice
from playtest_engine.plain import turns
from playtest_engine.plain.pieces import Card
from playtest_engine.plain.prototype import Flow, Prototype
from playtest_engine.plain.views import state_names

_MOVES_WITH_STANDING = 2
"""Turns for each seat that a playout lasts, when the game can say who is ahead."""
_LONGEST_PLAYOUT = 100
_Place = tuple[Any, Any]


def begun(game: Prototype, seed: int, index: int) -> Prototype:
    """`game`, which holds only its options, set up and run on to the first decision."""
    vars(game).update(deepcopy(_state_on_class(type(game))))
    game._flow = Flow(Dice())
    seed_dice(game._flow.dice, seed, index, 0)
    game.setup()
    turns.advance(game)
    return game


def _state_on_class(game: type[Prototype]) -> dict[str, Any]:
    """Lists written in the class's body, which every game would share. UPPER_CASE names are constants."""
    found = {name: value for base in reversed(game.__mro__) for name, value in vars(base).items()}
    return {
        name: value
        for name, value in found.items()
        if isinstance(value, list | dict | set)
        and not (name.isupper() or name.startswith("__") or hasattr(Prototype, name))
    }


def redealt(game: Prototype, seat: int, dice: Dice) -> Prototype:
    """A copy with new dice, the others' face-down choices taken back, and the unseen cards shuffled."""
    world = deepcopy(game)
    flow = world._flow
    seed_dice(flow.dice, next_word(dice), 0, 0)
    flow.chosen = {mover: choice for mover, choice in flow.chosen.items() if mover == seat}
    flow.counts = {}
    if _has_own_redeal(game):
        world.redeal(seat)
        return world
    places = [place for secret in _secrets(world, seat) for place in _card_places(*secret)]
    cards = sorted(holder[key] for holder, key in places)
    world.shuffle(cards)
    for (holder, key), card in zip(places, cards, strict=True):
        holder[key] = card
    return world


def search(game: Prototype, seat: int, budget: int, dice: Dice) -> int:
    """The place, in the list of actions, of the one that fares best."""
    count = len(turns.choices(game, seat))
    if count == 1:
        return 0
    tried = min(count, budget)
    offset, totals = roll(dice, count), [0.0] * tried
    for _ in range(budget // tried):
        world = redealt(game, seat, dice)
        try:
            _borrow_other_secrets(world, seat, dice)
            worths = [_play_on(deepcopy(world), seat, (offset + i) % count) for i in range(tried)]
        except LabError:
            raise
        except Exception:
            # A guess can be a position that the rules never reach. Real play reports real faults.
            continue
        totals = [total + worth for total, worth in zip(totals, worths, strict=True)]
    return (offset + totals.index(max(totals))) % count


def _has_own_redeal(game: Prototype) -> bool:
    return type(game).redeal is not Prototype.redeal


def _secrets(game: Prototype, seat: int) -> Iterator[_Place]:
    for name in state_names(game):
        if name in game.private:
            yield from ((getattr(game, name), other) for other in game.seats if other != seat)
        elif name not in game.public:
            yield vars(game), name


def _card_places(holder: Any, key: Any) -> Iterator[_Place]:
    value = holder[key]
    if isinstance(value, Card):
        yield holder, key
    elif isinstance(value, list):
        for place in range(len(value)):
            yield from _card_places(value, place)


def _is_only_cards(value: Any) -> bool:
    return all(map(_is_only_cards, value)) if isinstance(value, list) else isinstance(value, Card)


def _borrow_other_secrets(world: Prototype, seat: int, dice: Dice) -> None:
    """Secrets that are not cards come from another game of the same length, played at random."""
    secrets = list(_secrets(world, seat))
    if _has_own_redeal(world) or all(_is_only_cards(holder[key]) for holder, key in secrets):
        return
    other = type(world)()
    vars(other).update({name: getattr(world, name) for name in world.declared()})
    begun(other, next_word(dice), 0)
    while other.turn_number < world.turn_number and turns.due(other):
        _move_at_random(other)
    for holder, key in secrets:
        if _is_only_cards(holder[key]):
            continue
        if holder is vars(world):
            holder[key] = getattr(other, key)
        else:
            holder[key] = getattr(other, next(n for n in world.private if getattr(world, n) is holder))[key]


def _move_at_random(game: Prototype) -> None:
    seat = turns.due(game)[0]
    turns.choose(game, seat, game.choice(turns.choices(game, seat)))


def _play_on(game: Prototype, seat: int, place: int) -> float:
    has_standing = game.standing(seat) is not None
    depth = (
        _MOVES_WITH_STANDING * (1 if game.together else game.players) if has_standing else _LONGEST_PLAYOUT
    )
    horizon = game.turn_number + depth
    turns.choose(game, seat, turns.choices(game, seat)[place])
    while turns.due(game) and game.turn_number < horizon:
        _move_at_random(game)
    standings = [game.standing(each) or 0.0 for each in game.seats]
    worth = standings[seat] - (sum(standings) - standings[seat]) / max(1, game.players - 1)
    if game.players == 1 and not has_standing:
        worth = game.game_score() or 0.0
    winners = game._flow.winners
    return worth if winners is None else worth + (WIN if seat in winners else LOSS)
