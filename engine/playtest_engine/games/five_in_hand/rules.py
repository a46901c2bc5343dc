"""The rules of Five in Hand. An action is a card, or SKIP."""

from typing import Annotated

from playtest_engine.games.five_in_hand.counters import Counts, Happening
from playtest_engine.games.five_in_hand.options import Draw, EmptyDeck, Rules, Win
from playtest_engine.kit.cards import DECK, NO_CARD, rank_of
from playtest_engine.kit.piles import Pile, add, cards, move_all, remove, take_random
from playtest_engine.kit.state import NOBODY, Actions, GameState, allow, emit, emit_private, only

SEATS = 6
SKIP = DECK


class State(GameState):
    counts: Counts
    active: int
    attack: int
    """The card played this turn, while others discard to it."""
    hands: Annotated[list[Pile], SEATS]
    deck: Pile
    discards: Pile


def setup(s: State, r: Rules) -> None:
    for card in range(DECK):
        add(s.deck, card)
    for seat in range(r.players):
        for _ in range(r.start_cards):
            add(s.hands[seat], take_random(s.deck, s.dice))
    start_turn(s, r, 0)


def list_actions(s: State, r: Rules, seat: int, legal: Actions) -> None:
    if s.attack == NO_CARD:
        allow(legal, SKIP)
    for card in cards(s.hands[seat]):
        if s.attack == NO_CARD or rank_of(card) < rank_of(s.attack):
            allow(legal, card)


def apply(s: State, r: Rules, seat: int, action: int) -> None:
    s.due = 0
    if action == SKIP:
        emit(s, Happening.SKIP, seat)
    else:
        remove(s.hands[seat], action)
        add(s.discards, action)
        if s.attack == NO_CARD:
            s.attack = action
            emit(s, Happening.PLAY, seat, action)
        else:
            emit(s, Happening.DISCARD, seat, action, s.attack)
        call_next_discard(s, r, seat)
    if s.due == 0:
        start_turn(s, r, (s.active + 1) % r.players)


def standing(s: State, r: Rules, seat: int) -> float:
    return float(s.hands[seat].size)


def call_next_discard(s: State, r: Rules, after: int) -> None:
    seat = (after + 1) % r.players
    while seat != s.active:
        for card in cards(s.hands[seat]):
            if rank_of(card) < rank_of(s.attack):
                s.due = only(seat)
                return
        emit(s, Happening.SAFE, seat, s.attack)
        seat = (seat + 1) % r.players


def start_turn(s: State, r: Rules, seat: int) -> None:
    s.attack = NO_CARD
    if s.length == r.max_turns:
        return
    s.length += 1
    s.active = seat
    emit(s, Happening.TURN, seat, s.length)
    draws = 1 if r.draw == Draw.OWN_TURN else r.players if seat == 0 else 0
    if r.win == Win.SURVIVE and s.hands[seat].size >= r.goal:
        declare_winner(s, seat)
    elif r.empty_deck == EmptyDeck.MOST_CARDS and s.deck.size < draws:
        emit(s, Happening.DECK_OUT, NOBODY)
        largest_hands_win(s, r)
    else:
        for drawer in range(seat, seat + draws):
            draw(s, drawer)
        for drawer in range(seat, seat + draws):
            if r.win == Win.AT_ONCE and s.hands[drawer].size >= r.goal:
                declare_winner(s, drawer)
    if s.winners == 0:
        s.due = only(seat)


def draw(s: State, seat: int) -> None:
    if s.deck.size == 0:
        move_all(s.discards, s.deck)
        emit(s, Happening.RESHUFFLE, NOBODY, s.deck.size)
    card = take_random(s.deck, s.dice)
    add(s.hands[seat], card)
    emit_private(s, only(seat), Happening.DRAW, seat, card)


def largest_hands_win(s: State, r: Rules) -> None:
    largest = 0
    for seat in range(r.players):
        largest = max(largest, s.hands[seat].size)
    for seat in range(r.players):
        if s.hands[seat].size == largest:
            declare_winner(s, seat)


def declare_winner(s: State, seat: int) -> None:
    s.winners |= only(seat)
    emit(s, Happening.WIN, seat, s.hands[seat].size)


def components(s: State, r: Rules) -> list[int]:
    return sorted(card for pile in (s.deck, s.discards, *s.hands) for card in cards(pile))
