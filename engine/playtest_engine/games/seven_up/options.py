"""What a patch may change, and the rulebook sentence for each."""

from enum import IntEnum
from typing import Any

from playtest_engine.kit.cards import DECK
from playtest_engine.options import Options, option
from playtest_engine.wording import counted


class Reveal(IntEnum):
    TOGETHER = 0
    IN_TURN = 1


class Order(IntEnum):
    ROLLED = 0
    ROTATING = 1
    FIXED = 2


class Stuck(IntEnum):
    DRAW = 0
    PASS = 1


class FaceValues(IntEnum):
    WRITTEN = 0
    STANDARD = 1


class Ace(IntEnum):
    LOW = 0
    HIGH = 1


class Die(IntEnum):
    FAIR = 0
    MISPRINT = 1


class Tie(IntEnum):
    SHARED = 0
    HIGHEST_CARD = 1


_ORDERS = {
    Order.ROLLED: "The order of play is drawn afresh each round.",
    Order.ROTATING: "Play goes clockwise, and the lead moves on one seat each round, starting with seat 1.",
    Order.FIXED: "Play goes clockwise, and seat 1 always leads.",
}


def _extra_discards(r: Any) -> str:
    return (
        f"Whoever played the highest card may discard {'up to ' * (r.winner_drops > 1)}"
        f"{counted(r.winner_drops, 'more card')}, odd or even."
    ) * bool(r.winner_drops > 0)


def _penalty(r: Any) -> str:
    cards = counted(r.loser_draws, "card")
    return f"If two or more cards were played, whoever played the lowest draws {cards}." * bool(
        r.loser_draws > 0
    )


def _ace(r: Any) -> str:
    high = 16 if r.face_values == FaceValues.WRITTEN else 14
    return f"An Ace is worth {1 if r.ace == Ace.LOW else high}."


class Rules(Options):
    players = option(
        4, 2, 7, help="How many people play.", says="{players} people play.", called="{} players"
    )
    hand_size = option(
        7,
        1,
        26,
        help="Cards dealt to each player.",
        says=lambda r: f"Deal {counted(r.hand_size, 'card')} to each player.",
        called="Hands of {}",
    )
    decks = option(
        1,
        1,
        2,
        help="How many 52-card decks are shuffled together.",
        says={
            1: "Shuffle one 52-card deck.",
            2: "Shuffle two 52-card decks together. Of two identical cards, the lower seat's ranks higher.",
        },
        alone={1: "Play with one deck.", 2: "Play with two decks."},
        called={1: "One deck", 2: "Two decks"},
    )
    reveal = option(
        Reveal.TOGETHER,
        help="Whether cards are picked face down at once, or played face up one at a time.",
        says={
            Reveal.TOGETHER: "Everyone picks one card of that kind, face down. All are revealed together.",
            Reveal.IN_TURN: "One at a time, everyone plays one card of that kind, face up.",
        },
        alone={
            Reveal.TOGETHER: "Everyone plays a card at the same time, face down.",
            Reveal.IN_TURN: "Players play one at a time, face up.",
        },
        called={Reveal.TOGETHER: "Face-down play", Reveal.IN_TURN: "Play in turn"},
    )
    order = option(
        Order.ROLLED,
        help="Who plays first when cards are played in turn.",
        says=lambda r: _ORDERS[r.order] * (r.reveal == Reveal.IN_TURN),
        alone={
            Order.ROLLED: "The order of play is random in each round.",
            Order.ROTATING: "The next player starts each new round.",
            Order.FIXED: "Seat 1 starts every round.",
        },
        called={Order.ROLLED: "Random order", Order.ROTATING: "Rotating start", Order.FIXED: "Seat 1 starts"},
    )
    stuck = option(
        Stuck.DRAW,
        help="What a player does who has no card that fits the die.",
        says={Stuck.DRAW: "Each stuck player draws one card.", Stuck.PASS: "Stuck players draw nothing."},
        alone={
            Stuck.DRAW: "A player who cannot play draws a card.",
            Stuck.PASS: "A player who cannot play passes.",
        },
        called={Stuck.DRAW: "Draw when stuck", Stuck.PASS: "Pass when stuck"},
    )
    winner_drops = option(
        1,
        0,
        3,
        help="Extra discards for the highest card.",
        says=_extra_discards,
        alone=lambda r: f"Whoever plays the highest card may discard {counted(r.winner_drops, 'more card')}.",
        called="Highest discards {}",
    )
    loser_draws = option(
        1,
        0,
        3,
        help="Cards drawn for the lowest card.",
        says=_penalty,
        alone=lambda r: f"Whoever plays the lowest card draws {counted(r.loser_draws, 'card')}.",
        called="Lowest draws {}",
    )
    face_values = option(
        FaceValues.WRITTEN,
        help="Jack, Queen and King are worth 13, 14 and 15 as written, or the standard 11, 12 and 13.",
        says={
            FaceValues.WRITTEN: "A Jack is worth 13, a Queen 14 and a King 15.",
            FaceValues.STANDARD: "A Jack is worth 11, a Queen 12 and a King 13.",
        },
        called={FaceValues.WRITTEN: "Jack is 13", FaceValues.STANDARD: "Jack is 11"},
    )
    ace = option(
        Ace.LOW,
        help="An Ace is worth 1, or one more than a King.",
        says=_ace,
        called={Ace.LOW: "Aces low", Ace.HIGH: "Aces high"},
    )
    die = option(
        Die.FAIR,
        help="A fair die, or one whose 5 shows a 6.",
        says={Die.FAIR: "Roll a six-sided die.", Die.MISPRINT: "Roll a die marked 1, 2, 3, 4, 6 and 6."},
        called={Die.FAIR: "Fair die", Die.MISPRINT: "Uneven die"},
    )
    tie = option(
        Tie.SHARED,
        help="Who wins when several players go out in one round.",
        says={
            Tie.SHARED: "Players who go out in the same round share the win.",
            Tie.HIGHEST_CARD: "If several go out in one round, the one who played the highest card wins.",
        },
        called={Tie.SHARED: "Shared wins", Tie.HIGHEST_CARD: "Highest card wins ties"},
    )
    max_rounds = option(
        200,
        1,
        2000,
        help="The game is stopped, unfinished, after this many rounds.",
        says=lambda r: f"If nobody has won after {counted(r.max_rounds, 'round')}, the game ends unfinished.",
        alone=lambda r: f"The game is stopped after {counted(r.max_rounds, 'round')}.",
        called="Stop at round {}",
    )

    def conflict(self) -> str | None:
        needed = self.players * self.hand_size
        if needed <= DECK * self.decks:
            return None
        supply = "one deck has 52" if self.decks == 1 else "two decks have 104"
        return f"{self.players} players with {self.hand_size} cards each need {needed} cards; {supply}."
