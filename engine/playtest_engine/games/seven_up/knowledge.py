"""What a seat knows, and a guess at the rest."""

from typing import Annotated

from playtest_engine.games.seven_up.options import Reveal, Rules
from playtest_engine.games.seven_up.rules import State, fits
from playtest_engine.kit.cards import DECK, NO_CARD
from playtest_engine.kit.piles import Pile, add, add_all, cards, move_all, take_random
from playtest_engine.kit.records import Record
from playtest_engine.kit.state import MAX_SEATS, BaseKnowledge, among, sees

FACE_DOWN = -2


class Knowledge(BaseKnowledge):
    die: int
    stuck: int
    order: Annotated[list[int], MAX_SEATS]
    played: Annotated[list[int], MAX_SEATS]
    highest: int
    lowest: int
    drops_left: int
    sizes: Annotated[list[int], MAX_SEATS]
    deck_size: int
    hands: Annotated[list[Pile], MAX_SEATS]
    dropped: Pile
    discards: Pile


class _Seen(Record):
    card: Annotated[list[int], 2 * DECK]


def observe(s: State, r: Rules, k: Knowledge) -> None:
    k.die, k.stuck, k.highest, k.lowest = s.die, s.stuck, s.highest, s.lowest
    k.drops_left, k.deck_size = s.drops_left, s.deck.size
    add_all(k.dropped, s.dropped)
    add_all(k.discards, s.discards)
    face_up = r.reveal == Reveal.IN_TURN or s.drops_left > 0
    for seat in range(r.players):
        k.order[seat], k.sizes[seat] = s.order[seat], s.hands[seat].size
        shown = face_up or sees(k.seat, seat) or s.played[seat] == NO_CARD
        k.played[seat] = s.played[seat] if shown else FACE_DOWN
        if sees(k.seat, seat):
            add_all(k.hands[seat], s.hands[seat])


def unseen_cards(k: Knowledge, r: Rules, unseen: Pile) -> None:
    seen = _Seen()
    for pile in (k.hands[k.seat], k.dropped, k.discards):
        for card in cards(pile):
            seen.card[card] = 1
    for seat in range(r.players):
        if k.played[seat] >= 0:
            seen.card[k.played[seat]] = 1
    for card in range(DECK * r.decks):
        if not seen.card[card]:
            add(unseen, card)


def redeal(s: State, r: Rules, k: Knowledge) -> None:
    s.die, s.stuck, s.highest, s.lowest, s.drops_left = k.die, k.stuck, k.highest, k.lowest, k.drops_left
    add_all(s.dropped, k.dropped)
    add_all(s.discards, k.discards)
    add_all(s.hands[k.seat], k.hands[k.seat])
    unseen, fitting = Pile(), Pile()
    unseen_cards(k, r, unseen)
    for card in cards(unseen):
        add(fitting if fits(card, k.die, r) else s.deck, card)
    # Stuck players hold no card that fits the die, and those yet to play hold at least one.
    for seat in range(r.players):
        s.order[seat], s.played[seat] = k.order[seat], k.played[seat]
        if seat == k.seat:
            continue
        if among(k.stuck, seat):
            for _ in range(k.sizes[seat]):
                add(s.hands[seat], take_random(s.deck, s.dice))
        elif k.played[seat] == FACE_DOWN:
            s.played[seat] = take_random(fitting, s.dice)
        elif k.played[seat] == NO_CARD:
            add(s.hands[seat], take_random(fitting, s.dice))
    move_all(fitting, s.deck)
    for seat in range(r.players):
        while s.hands[seat].size < k.sizes[seat]:
            add(s.hands[seat], take_random(s.deck, s.dice))
