"""The bots of Five in Hand."""

from playtest_engine.games.five_in_hand.knowledge import Knowledge
from playtest_engine.games.five_in_hand.options import Rules
from playtest_engine.games.five_in_hand.rules import SKIP
from playtest_engine.kit.cards import NO_CARD
from playtest_engine.kit.dice import happens
from playtest_engine.kit.piles import cards
from playtest_engine.kit.state import Actions, BotState, allowed


class Watcher(BotState):
    attention: float


def hoarder(k: Knowledge, r: Rules, legal: Actions, bot_state: Watcher) -> int:
    """Always skips, and gives up its lowest card when it must discard."""
    if k.attack == NO_CARD:
        return SKIP
    lowest = legal.ids[0]
    for card in allowed(legal):
        lowest = min(lowest, card)
    return lowest


def watchful(k: Knowledge, r: Rules, legal: Actions, bot_state: Watcher) -> int:
    """Hoards, but plays its highest card whenever someone else is one card from winning."""
    hand = k.hands[k.seat]
    if k.attack != NO_CARD or hand.size == 0 or not _is_threatened(k, r):
        return hoarder(k, r, legal, bot_state)
    highest = 0
    for card in cards(hand):
        highest = max(highest, card)
    return highest


def distracted(k: Knowledge, r: Rules, legal: Actions, bot_state: Watcher) -> int:
    """Plays like watchful on the turns when it is paying attention, and like hoarder on the rest."""
    if k.attack == NO_CARD and happens(bot_state.dice, bot_state.attention):
        return watchful(k, r, legal, bot_state)
    return hoarder(k, r, legal, bot_state)


def _is_threatened(k: Knowledge, r: Rules) -> bool:
    for seat in range(r.players):
        if seat != k.seat and k.sizes[seat] >= r.goal - 1:
            return True
    return False
