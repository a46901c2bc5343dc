"""What a seat knows, and a guess at the rest."""

from typing import Annotated

from playtest_engine.games.five_in_hand.options import Rules
from playtest_engine.games.five_in_hand.rules import SEATS, State
from playtest_engine.kit.cards import DECK
from playtest_engine.kit.piles import Pile, add, add_all, cards, take_random
from playtest_engine.kit.state import BaseKnowledge, sees


class Knowledge(BaseKnowledge):
    active: int
    attack: int
    sizes: Annotated[list[int], SEATS]
    """Anyone can count these from the draws and discards, even when the table does not show them."""
    deck_size: int
    hands: Annotated[list[Pile], SEATS]
    discards: Pile


def observe(s: State, r: Rules, k: Knowledge) -> None:
    k.active, k.attack, k.deck_size = s.active, s.attack, s.deck.size
    add_all(k.discards, s.discards)
    for seat in range(r.players):
        k.sizes[seat] = s.hands[seat].size
        if sees(k.seat, seat):
            add_all(k.hands[seat], s.hands[seat])


def redeal(s: State, r: Rules, k: Knowledge) -> None:
    s.active, s.attack = k.active, k.attack
    add_all(s.discards, k.discards)
    add_all(s.hands[k.seat], k.hands[k.seat])
    seen = 0
    for pile in (k.discards, k.hands[k.seat]):
        for card in cards(pile):
            seen |= 1 << card
    for card in range(DECK):
        if not (seen >> card) & 1:
            add(s.deck, card)
    for seat in range(r.players):
        while s.hands[seat].size < k.sizes[seat]:
            add(s.hands[seat], take_random(s.deck, s.dice))
