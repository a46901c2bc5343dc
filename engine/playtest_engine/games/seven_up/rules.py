"""The rules of 7 UP 7 DOWN. An action is a card, or DECLINE."""

from typing import Annotated

from playtest_engine.games.seven_up.counters import Counts, Happening
from playtest_engine.games.seven_up.options import Ace, Die, FaceValues, Order, Reveal, Rules, Stuck, Tie
from playtest_engine.kit.cards import ACE, DECK, JACK, NO_CARD, rank_of, suit_of
from playtest_engine.kit.dice import roll
from playtest_engine.kit.piles import Pile, add, cards, move_all, remove, take_random
from playtest_engine.kit.state import (
    MAX_SEATS,
    NOBODY,
    Actions,
    GameState,
    allow,
    among,
    emit,
    emit_private,
    only,
)

DECLINE = 2 * DECK


class State(GameState):
    counts: Counts
    die: int
    stuck: int
    order: Annotated[list[int], MAX_SEATS]
    played: Annotated[list[int], MAX_SEATS]
    highest: int
    lowest: int
    drops_left: int
    """Above zero while the highest card's player chooses extra discards."""
    dropped: Pile
    hands: Annotated[list[Pile], MAX_SEATS]
    deck: Pile
    discards: Pile


def value_of(card: int, r: Rules) -> int:
    rank = rank_of(card)
    if rank == ACE and r.ace == Ace.HIGH:
        rank = 13
    return rank + (3 if rank >= JACK and r.face_values == FaceValues.WRITTEN else 1)


def strength(card: int, r: Rules) -> int:
    return value_of(card, r) * 4 + suit_of(card)


def fits(card: int, die: int, r: Rules) -> bool:
    return value_of(card, r) & 1 == die & 1


def setup(s: State, r: Rules) -> None:
    for card in range(DECK * r.decks):
        add(s.deck, card)
    for seat in range(r.players):
        for _ in range(r.hand_size):
            add(s.hands[seat], take_random(s.deck, s.dice))
    start_round(s, r)


def list_actions(s: State, r: Rules, seat: int, legal: Actions) -> None:
    for card in cards(s.hands[seat]):
        if s.drops_left > 0 or fits(card, s.die, r):
            allow(legal, card)
    if s.drops_left > 0:
        allow(legal, DECLINE)


def apply(s: State, r: Rules, seat: int, action: int) -> None:
    s.due &= ~only(seat)
    if s.drops_left > 0:
        drop_extra(s, seat, action)
    else:
        play_card(s, r, seat, action)
    if s.due == 0:
        end_round(s, r)
        start_round(s, r)


def standing(s: State, r: Rules, seat: int) -> float:
    return -float(s.hands[seat].size)


def start_round(s: State, r: Rules) -> None:
    """Roll until someone can play, or the game is over."""
    while s.winners == 0 and s.length < r.max_rounds:
        s.length += 1
        s.die = 1 + roll(s.dice, 6)
        if s.die == 5 and r.die == Die.MISPRINT:
            s.die = 6
        emit(s, Happening.ROLL, NOBODY, s.die, s.length)
        s.stuck, s.highest, s.lowest = 0, NOBODY, NOBODY
        for seat in range(r.players):
            s.played[seat] = NO_CARD
            can_play = holds_fitting_card(s.hands[seat], s.die, r)
            emit(s, Happening.READY if can_play else Happening.STUCK, seat, s.die, s.hands[seat].size)
            if can_play:
                s.due |= only(seat)
            else:
                s.stuck |= only(seat)
        if r.reveal == Reveal.IN_TURN:
            set_order(s, r)
            s.due = next_in_turn(s, r)
        if s.due != 0:
            return
        end_round(s, r)


def holds_fitting_card(hand: Pile, die: int, r: Rules) -> bool:
    for card in cards(hand):
        if fits(card, die, r):
            return True
    return False


def set_order(s: State, r: Rules) -> None:
    lead = (s.length - 1) % r.players if r.order == Order.ROTATING else 0
    for place in range(r.players):
        s.order[place] = (lead + place) % r.players
        if r.order == Order.ROLLED:
            other = roll(s.dice, place + 1)
            s.order[place], s.order[other] = s.order[other], s.order[place]


def next_in_turn(s: State, r: Rules) -> int:
    for place in range(r.players):
        seat = s.order[place]
        if s.played[seat] == NO_CARD and not among(s.stuck, seat):
            return only(seat)
    return 0


def play_card(s: State, r: Rules, seat: int, card: int) -> None:
    remove(s.hands[seat], card)
    s.played[seat] = card
    if r.reveal == Reveal.IN_TURN:
        emit(s, Happening.PLAY, seat, card)
        s.due = next_in_turn(s, r)
    else:
        emit_private(s, only(seat), Happening.PICK, seat, card)
    if s.due == 0:
        compare_cards(s, r)


def compare_cards(s: State, r: Rules) -> None:
    top, bottom = -1, 1000
    for seat in range(r.players):
        if s.played[seat] != NO_CARD:
            if r.reveal == Reveal.TOGETHER:
                emit(s, Happening.REVEAL, seat, s.played[seat])
            power = strength(s.played[seat], r)
            # Of two identical cards, the lower seat's ranks higher.
            if power > top:
                top, s.highest = power, seat
            if power <= bottom:
                bottom, s.lowest = power, seat
    if s.lowest == s.highest:
        s.lowest = NOBODY
    s.drops_left = min(r.winner_drops, s.hands[s.highest].size)
    emit(s, Happening.HIGHEST, s.highest, s.played[s.highest], s.drops_left)
    if s.drops_left > 0:
        s.due = only(s.highest)


def drop_extra(s: State, seat: int, action: int) -> None:
    if action == DECLINE:
        s.drops_left = 0
        emit(s, Happening.DECLINE, seat)
        return
    remove(s.hands[seat], action)
    add(s.dropped, action)
    emit(s, Happening.DROP, seat, action)
    s.drops_left -= 1
    if s.drops_left > 0:
        s.due = only(seat)


def end_round(s: State, r: Rules) -> None:
    if s.lowest != NOBODY:
        emit(s, Happening.LOWEST, s.lowest, s.played[s.lowest], s.hands[s.lowest].size == 0, r.loser_draws)
        for _ in range(r.loser_draws):
            draw(s, s.lowest, Happening.PENALTY)
    if r.stuck == Stuck.DRAW:
        for seat in range(r.players):
            if among(s.stuck, seat):
                draw(s, seat, Happening.STUCK_DRAW)
    find_winners(s, r)
    for seat in range(r.players):
        if s.played[seat] != NO_CARD:
            add(s.discards, s.played[seat])
            s.played[seat] = NO_CARD
    move_all(s.dropped, s.discards)


def draw(s: State, seat: int, reason: int) -> None:
    if s.deck.size == 0 and s.discards.size > 0:
        move_all(s.discards, s.deck)
        emit(s, Happening.RESHUFFLE, NOBODY, s.deck.size)
    if s.deck.size == 0:
        emit(s, Happening.NO_DRAW, seat)
        return
    card = take_random(s.deck, s.dice)
    add(s.hands[seat], card)
    emit_private(s, only(seat), reason, seat, card)


def find_winners(s: State, r: Rules) -> None:
    best = -1
    for seat in range(r.players):
        if s.hands[seat].size == 0:
            emit(s, Happening.OUT, seat)
            if r.tie == Tie.SHARED:
                s.winners |= only(seat)
            elif strength(s.played[seat], r) > best:
                best, s.winners = strength(s.played[seat], r), only(seat)


def components(s: State, r: Rules) -> list[int]:
    on_table = [card for card in s.played[: r.players] if card != NO_CARD]
    return sorted(
        on_table + [card for pile in (s.deck, s.discards, s.dropped, *s.hands) for card in cards(pile)]
    )
