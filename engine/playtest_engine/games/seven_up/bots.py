"""The bots of 7 UP 7 DOWN."""

from playtest_engine.games.seven_up.knowledge import Knowledge, unseen_cards
from playtest_engine.games.seven_up.options import Rules
from playtest_engine.games.seven_up.rules import DECLINE, fits, strength, value_of
from playtest_engine.kit.piles import Pile, cards
from playtest_engine.kit.state import Actions, BotState, allowed, among


def high(k: Knowledge, r: Rules, legal: Actions, bot_state: BotState) -> int:
    """Plays its highest card, and always discards its lowest as the extra."""
    return _extreme(legal, r, -1 if k.drops_left > 0 else 1)


def low(k: Knowledge, r: Rules, legal: Actions, bot_state: BotState) -> int:
    """Plays its lowest card, and always discards its lowest as the extra."""
    return _extreme(legal, r, -1)


def planner(k: Knowledge, r: Rules, legal: Actions, bot_state: BotState) -> int:
    """Weighs each card's chance of coming highest or lowest, given the cards it can see. Keeps odd and
    even cards in hand, and a high one to go out on."""
    unseen = Pile()
    unseen_cards(k, r, unseen)
    best, best_worth = legal.ids[0], -1e9
    for card in allowed(legal):
        if card != DECLINE:
            worth = _worth_of_rest(k.hands[k.seat], card, r)
            if k.drops_left == 0:
                worth += _worth_of_playing(k, r, card, unseen)
            if worth > best_worth:
                best, best_worth = card, worth
    return best


def _extreme(legal: Actions, r: Rules, direction: int) -> int:
    best = legal.ids[0]
    for card in allowed(legal):
        if card != DECLINE and direction * strength(card, r) > direction * strength(best, r):
            best = card
    return best


def _worth_of_playing(k: Knowledge, r: Rules, card: int, unseen: Pile) -> float:
    """Cards shed for coming highest, less cards drawn for coming lowest, on average."""
    mine, weaker, fitting = strength(card, r), 0, 0
    for other in cards(unseen):
        if fits(other, k.die, r):
            fitting += 1
            weaker += strength(other, r) < mine
    beats_unknown = weaker / max(fitting, 1)
    highest = lowest = 1.0
    for seat in range(r.players):
        if seat != k.seat and not among(k.stuck, seat):
            beats = beats_unknown if k.played[seat] < 0 else 1.0 * (strength(k.played[seat], r) < mine)
            highest *= beats
            lowest *= 1 - beats
    return highest * min(r.winner_drops, k.sizes[k.seat] - 1) - lowest * r.loser_draws


def _worth_of_rest(hand: Pile, without: int, r: Rules) -> float:
    odd = even = total = top = 0
    for card in cards(hand):
        if card != without:
            value = value_of(card, r)
            odd, even = odd + value % 2, even + 1 - value % 2
            total, top = total + value, max(top, value)
    return 0.07 * total + 0.02 * top + 0.3 * min(odd, even, 1) + 0.1 * min(odd, even, 2)
