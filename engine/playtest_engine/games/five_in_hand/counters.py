"""The events of Five in Hand, what is counted from them, and the metrics made of those counts."""

from enum import IntEnum, auto

from playtest_engine.game import Measure
from playtest_engine.games.five_in_hand.options import EmptyDeck
from playtest_engine.kit.records import Record


class Happening(IntEnum):
    TURN = auto()  # its number
    DRAW = auto()  # card
    SKIP = auto()
    PLAY = auto()  # card
    DISCARD = auto()  # card, the card that forced it
    SAFE = auto()  # the card that forced nothing
    RESHUFFLE = auto()  # cards in the new deck
    DECK_OUT = auto()
    WIN = auto()  # cards held


class Counts(Record):
    cards_drawn: int
    decisions: int
    plays: int
    forced_discards: int
    reshuffles: int
    decks_out: int


def tally(counts: Counts, kind: int, seat: int, a: int, b: int, c: int, d: int) -> None:
    counts.cards_drawn += kind == Happening.DRAW
    counts.decisions += kind == Happening.PLAY or kind == Happening.SKIP
    counts.plays += kind == Happening.PLAY
    counts.forced_discards += kind == Happening.DISCARD
    counts.reshuffles += kind == Happening.RESHUFFLE
    counts.decks_out += kind == Happening.DECK_OUT


MEASURES = [
    Measure(
        "cards_drawn",
        "Cards drawn",
        "Cards drawn per game, not counting any dealt at the start.",
        "cards_drawn",
    ),
    Measure(
        "play_rate",
        "Turns with a card played",
        "How often a player plays rather than skips.",
        "plays",
        per="decisions",
    ),
    Measure(
        "forced_discards",
        "Forced discards",
        "Cards discarded per game because someone played a higher one.",
        "forced_discards",
        rule=True,
    ),
    Measure(
        "reshuffles",
        "Reshuffles",
        "Times per game that the discards became a new deck.",
        "reshuffles",
        rule=True,
        applies=lambda r: r.empty_deck == EmptyDeck.RESHUFFLE,
    ),
    Measure(
        "decks_out",
        "Ended by an empty deck",
        "Games won by the largest hand when the deck ran out, per game played.",
        "decks_out",
        rule=True,
        applies=lambda r: r.empty_deck == EmptyDeck.MOST_CARDS,
    ),
]
