"""Playing cards as numbers: rank × 4 + suit, plus 52 for a second deck."""

DECK = 52
NO_CARD = -1
ACE, JACK = 0, 10
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♦", "♣", "♥", "♠")


def rank_of(card: int) -> int:
    """0 for an Ace, up to 12 for a King."""
    return (card - DECK if card >= DECK else card) >> 2


def suit_of(card: int) -> int:
    return card & 3


def card_name(card: int) -> str:
    return RANKS[rank_of(card)] + SUITS[suit_of(card)]
