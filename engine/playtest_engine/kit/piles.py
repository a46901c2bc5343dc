"""Unordered heaps of cards. A deck is drawn from at random, so it has no order to keep secret."""

from typing import Annotated

from playtest_engine.kit.dice import Dice, roll
from playtest_engine.kit.records import Record


class Pile(Record):
    size: int
    cards: Annotated[list[int], 104]


def add(pile: Pile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


def take_at(pile: Pile, place: int) -> int:
    card = pile.cards[place]
    pile.size -= 1
    pile.cards[place] = pile.cards[pile.size]
    return card


def take_random(pile: Pile, dice: Dice) -> int:
    return take_at(pile, roll(dice, pile.size))


def remove(pile: Pile, card: int) -> None:
    for place in range(pile.size):
        if pile.cards[place] == card:
            take_at(pile, place)
            return


def add_all(target: Pile, source: Pile) -> None:
    for place in range(source.size):
        add(target, source.cards[place])


def move_all(source: Pile, target: Pile) -> None:
    add_all(target, source)
    source.size = 0


def cards(pile: Pile) -> list[int]:
    """The cards, for reading only."""
    return pile.cards[: pile.size]
