"""Guesses at what one seat of a plain game cannot see, for the search bot and the secrecy check."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import PUBLIC
from playtest_engine.kit.dice import Dice, next_word, seed_dice
from playtest_engine.plain import turns
from playtest_engine.plain.pieces import Card
from playtest_engine.plain.prototype import Prototype
from playtest_engine.plain.views import state_names, visible

_SAMPLE_GAMES = 4
_SAMPLE_MOVES = 30
_Options = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class _Secret:
    """A hidden attribute, or one seat's item of a private one."""

    name: str
    owner: int | None = None

    def place(self, game: Prototype) -> tuple[Any, Any]:
        return (vars(game), self.name) if self.owner is None else (getattr(game, self.name), self.owner)

    def read(self, game: Prototype) -> Any:
        holder, key = self.place(game)
        return holder[key]

    def borrow(self, game: Prototype, lender: Prototype) -> None:
        holder, key = self.place(game)
        if self.name in vars(lender):
            holder[key] = self.read(lender)
        elif self.owner is None:
            del holder[key]
        else:
            holder[key] = None


@contextmanager
def unless_impossible() -> Iterator[None]:
    """A guess can be a position that the rules never reach. Real play reports real faults."""
    try:
        yield
    except LabError:
        raise
    except Exception:
        return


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
    places = [place for secret in _secrets(world, seat) for place in _card_places(*secret.place(world))]
    cards = sorted(holder[key] for holder, key in places)
    world.shuffle(cards)
    for (holder, key), card in zip(places, cards, strict=True):
        holder[key] = card
    return world


def borrow_secrets(world: Prototype, seat: int, dice: Dice) -> None:
    """Replace the secrets that a shuffle does not hide with those of another game."""
    if secrets := _unshuffled(world, seat):
        lender = _game_as_long(world, next_word(dice))
        for secret in secrets:
            secret.borrow(world, lender)


def with_one_secret_changed(game: Prototype, seat: int, seed: int) -> list[tuple[str, Prototype]]:
    """For each secret that a shuffle does not hide, its name and a copy in which it alone is borrowed."""
    worlds = []
    with unless_impossible():
        secrets = _unshuffled(game, seat)
        lender = _game_as_long(game, seed) if secrets else game
        for secret in secrets:
            with unless_impossible():
                world = deepcopy(game)
                seen = visible(world, seat).get(secret.name)
                secret.borrow(world, lender)
                # The size of a counted list is no secret.
                if visible(world, seat).get(secret.name) == seen:
                    worlds.append((secret.name, world))
    return worlds


def _has_own_redeal(game: Prototype) -> bool:
    return type(game).redeal is not Prototype.redeal


def _secrets(game: Prototype, seat: int) -> Iterator[_Secret]:
    for name in state_names(game):
        if name in game.private:
            yield from (_Secret(name, other) for other in game.seats if other != seat)
        elif name not in game.public:
            yield _Secret(name)


def _unshuffled(game: Prototype, seat: int) -> list[_Secret]:
    secrets = [] if _has_own_redeal(game) else list(_secrets(game, seat))
    if not secrets:
        return []
    kind: type = type(game)
    keeps_its_deck, not_for_cards = _sampled(kind, _options(game))
    if not keeps_its_deck:
        # Shuffling a hand that was dealt from a deck since thrown away gives the same hand.
        return secrets
    return [
        secret
        for secret in secrets
        if not _is_only_cards(secret.read(game))
        # That a list of bids is empty is a secret too.
        or (secret.name in not_for_cards and not any(_card_places(*secret.place(game))))
    ]


@lru_cache(maxsize=256)
def _sampled(kind: type[Prototype], options: _Options) -> tuple[bool, set[str]]:
    """Whether every game starts with the same cards, and the secrets that come to hold other things."""
    decks, not_for_cards = set(), set()
    for seed in range(_SAMPLE_GAMES):
        with unless_impossible():
            game = _new_game(kind, options, seed)
            places = (place for name in state_names(game) for place in _card_places(vars(game), name))
            # Two names for one list hold its cards once.
            decks.add(tuple(sorted({(id(holder), key): holder[key] for holder, key in places}.values())))
            for _ in range(_SAMPLE_MOVES):
                not_for_cards |= {s.name for s in _secrets(game, PUBLIC) if not _is_only_cards(s.read(game))}
                if turns.due(game):
                    turns.move_at_random(game)
    return len(decks) == 1, not_for_cards


def _game_as_long(game: Prototype, seed: int) -> Prototype:
    """Another game under the same options, played at random to the same point."""

    def point(each: Prototype) -> tuple[int, int]:
        return each.turn_number, each._flow.asks_this_turn

    other = _new_game(type(game), _options(game), seed)
    while point(other) < point(game) and turns.due(other):
        turns.move_at_random(other)
    return other


def _options(game: Prototype) -> _Options:
    return tuple((name, getattr(game, name)) for name in game.declared())


def _new_game(kind: type[Prototype], options: _Options, seed: int) -> Prototype:
    game = kind()
    vars(game).update(options)
    return turns.begun(game, seed, 0)


def _card_places(holder: Any, key: Any) -> Iterator[tuple[Any, Any]]:
    value = holder[key]
    if isinstance(value, Card):
        yield holder, key
    elif isinstance(value, list):
        for place in range(len(value)):
            yield from _card_places(value, place)


def _is_only_cards(value: Any) -> bool:
    return all(map(_is_only_cards, value)) if isinstance(value, list) else isinstance(value, Card)
