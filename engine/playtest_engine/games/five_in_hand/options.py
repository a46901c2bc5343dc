"""What a patch may change, and the rulebook sentence for each."""

from enum import IntEnum
from typing import Any

from playtest_engine.kit.cards import DECK
from playtest_engine.options import Options, option
from playtest_engine.wording import counted


class Draw(IntEnum):
    OWN_TURN = 0
    TOGETHER = 1


class Win(IntEnum):
    AT_ONCE = 0
    SURVIVE = 1


class HandSizes(IntEnum):
    SHOWN = 0
    HIDDEN = 1


class EmptyDeck(IntEnum):
    RESHUFFLE = 0
    MOST_CARDS = 1


def _start(r: Any) -> str:
    return f"Everyone starts with {counted(r.start_cards, 'card') if r.start_cards else 'no cards'}."


class Rules(Options):
    players = option(
        4,
        2,
        6,
        help="How many people play.",
        says="{players} people play, with one 52-card deck.",
        alone="{players} people play.",
        called="{} players",
    )
    goal = option(
        5,
        2,
        12,
        help="Cards needed to win.",
        says="Be the first to hold {goal} cards.",
        called="{} cards to win",
    )
    start_cards = option(
        0, 0, 11, help="Cards dealt to each player at the start.", says=_start, called="Start with {}"
    )
    draw = option(
        Draw.OWN_TURN,
        help="Each player draws on their own turn, or everyone draws when seat 1's turn begins.",
        says={
            Draw.OWN_TURN: "Draw one card.",
            Draw.TOGETHER: "If it is seat 1's turn, everyone draws one card. Nobody draws at any other time.",
        },
        alone={
            Draw.OWN_TURN: "Each player draws a card on their own turn.",
            Draw.TOGETHER: "Everyone draws at the same time, when seat 1's turn begins.",
        },
        called={Draw.OWN_TURN: "Draw in turn", Draw.TOGETHER: "Draw together"},
    )
    win = option(
        Win.AT_ONCE,
        help="Reaching the goal wins at once, or only if you still hold it when your next turn begins.",
        says={
            Win.AT_ONCE: "Anyone who now holds {goal} cards wins at once.",
            Win.SURVIVE: "If you began this turn with {goal} cards, you win instead of drawing.",
        },
        alone={
            Win.AT_ONCE: "A player who holds {goal} cards wins at once.",
            Win.SURVIVE: "To win, you must still hold {goal} cards when your next turn begins.",
        },
        called={Win.AT_ONCE: "Win at once", Win.SURVIVE: "Survive a round"},
    )
    hand_sizes = option(
        HandSizes.SHOWN,
        help="Whether the table shows how many cards the others hold.",
        says={
            HandSizes.SHOWN: "Everyone can see how many cards you hold.",
            HandSizes.HIDDEN: "Nobody can see how many cards you hold: they must keep count.",
        },
        called={HandSizes.SHOWN: "Hand sizes shown", HandSizes.HIDDEN: "Hand sizes hidden"},
    )
    empty_deck = option(
        EmptyDeck.RESHUFFLE,
        help="When the deck runs out, reshuffle, or end the game in favour of the largest hand.",
        says={
            EmptyDeck.RESHUFFLE: "When the deck runs out, shuffle the discard pile into a new one.",
            EmptyDeck.MOST_CARDS: "When the deck cannot cover a turn's draws, the largest hands win.",
        },
        called={EmptyDeck.RESHUFFLE: "Reshuffle the deck", EmptyDeck.MOST_CARDS: "No reshuffle"},
    )
    max_turns = option(
        1000,
        1,
        10000,
        help="The game is stopped, unfinished, after this many turns.",
        says=lambda r: f"If nobody has won after {counted(r.max_turns, 'turn')}, the game ends unfinished.",
        alone=lambda r: f"The game is stopped after {counted(r.max_turns, 'turn')}.",
        called="Stop at turn {}",
    )

    def conflict(self) -> str | None:
        if (needed := self.players * self.goal) > DECK:
            return f"{self.players} players with a goal of {self.goal} need {needed} cards; the deck has 52."
        if self.start_cards >= self.goal:
            return f"start_cards must be below the goal of {self.goal}, or everyone has already won."
        if self.win == Win.SURVIVE and self.draw == Draw.TOGETHER:
            return "win=survive cannot be used with draw=together, since it is checked before your own draw."
        return None
