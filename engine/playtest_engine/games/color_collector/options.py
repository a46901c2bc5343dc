"""What a patch may change, and the rulebook sentence for each."""

from enum import IntEnum
from typing import Any

from playtest_engine.options import Options, option
from playtest_engine.wording import counted


class Setup(IntEnum):
    SCRAMBLE = 0
    DEALT = 1


class GoalDrawn(IntEnum):
    AFTER = 0
    BEFORE = 1


class Goals(IntEnum):
    SECRET = 0
    PUBLIC = 1


class Forced(IntEnum):
    CHOSEN = 0
    BLIND = 1
    NAMED = 2


class Handover(IntEnum):
    PLAYERS_CHECK = 0
    REFEREED = 1


_SWAPS = {
    Forced.CHOSEN: "both pick a loop of their own at the same time, and swap them unseen by the others.",
    Forced.BLIND: "each takes a random loop from the other's hand, at the same time.",
    Forced.NAMED: "each names a color, and gets a loop of it if the other holds one, "
    "or else a loop of the other's choice.",
}
_HANDOVERS = {
    Handover.PLAYERS_CHECK: "Once an offer is accepted, both put forward the agreed number of loops, in any "
    "colors. Each looks at the other's loops, and takes them or objects. After an objection the agreed loops "
    "are exchanged; otherwise those put forward are, for good. The table learns only that someone objected.",
    Handover.REFEREED: "Once an offer is accepted, the agreed loops are exchanged at once.",
}


def _goal(r: Any) -> str:
    return f"Hold {f'all but {r.spare} of the' if r.spare else 'all'} {r.players} loops of your goal color."


def _goal_drawn(r: Any) -> str:
    when = " before" if r.goal_drawn == GoalDrawn.BEFORE else " after"
    return f"Each player draws a goal card{f'{when} the scramble' * (r.setup == Setup.SCRAMBLE)}."


def _offers(r: Any) -> str:
    most = min(r.max_trade, r.colors)
    size = (
        "one loop that you hold, and asks for one"
        if most == 1
        else (f"1 to {most} loops that you hold, and asks for as many")
    )
    return (
        f"Make an offer, aloud. It gives {size}, with no color on both sides. Your partner accepts, if they "
        "hold what it asks, or declines without saying why and makes the next offer."
    ) * bool(r.max_offers > 0)


def _forced_when(r: Any) -> str:
    return (
        f"After {counted(r.max_offers, 'declined offer')} you must swap:"
        if r.max_offers
        else "You must swap:"
    )


class Rules(Options):
    players = option(
        5,
        4,
        6,
        help="How many people play, and the loops of each color.",
        says="{players} people play.",
        called="{} players",
    )
    colors = option(
        7,
        4,
        9,
        help="How many colors there are, which is also the hand size.",
        says="There are {colors} colors, with {players} loops and one goal card of each.",
        alone="There are {colors} colors.",
        called="{} colors",
    )
    setup = option(
        Setup.SCRAMBLE,
        help="Players grab their loops from an open box, or are dealt them.",
        says={
            Setup.SCRAMBLE: "Scramble: {colors} times, everyone picks a color from the open box. Picks "
            "are served in a random order; if yours has run out, you get a random loop last.",
            Setup.DEALT: "Deal {colors} random loops to each player.",
        },
        alone={
            Setup.SCRAMBLE: "Players grab their loops from an open box.",
            Setup.DEALT: "Loops are dealt at random.",
        },
        called={Setup.SCRAMBLE: "Grab the loops", Setup.DEALT: "Dealt loops"},
    )
    goal_drawn = option(
        GoalDrawn.AFTER,
        help="Goals are drawn after the scramble, or before it.",
        says=_goal_drawn,
        alone={
            GoalDrawn.AFTER: "Players draw their goal cards after they grab their loops.",
            GoalDrawn.BEFORE: "Players draw their goal cards before they grab their loops.",
        },
        called={GoalDrawn.AFTER: "Goals drawn last", GoalDrawn.BEFORE: "Goals drawn first"},
    )
    goals = option(
        Goals.SECRET,
        help="Whether everyone can see your goal card.",
        says={
            Goals.SECRET: "Goals and hands are secret.",
            Goals.PUBLIC: "Goals lie face up; hands are secret.",
        },
        alone={Goals.SECRET: "Goal cards are secret.", Goals.PUBLIC: "Goal cards lie face up."},
        called={Goals.SECRET: "Secret goals", Goals.PUBLIC: "Open goals"},
    )
    spare = option(
        0,
        0,
        2,
        help="Loops of your color that you may be missing and still win.",
        says=_goal,
        alone=lambda r: (
            f"You need {f'all but {r.spare}' if r.spare else 'all'} of your color's loops to win."
        ),
        called="Win with {} missing",
    )
    max_trade = option(
        7,
        1,
        9,
        help="The most loops on each side of an offer.",
        says=_offers,
        alone=lambda r: f"Each side of a trade gives at most {counted(r.max_trade, 'loop')}.",
        called="Trades of up to {}",
    )
    max_offers = option(
        4,
        0,
        10,
        help="Declined offers before a swap is forced.",
        says=_forced_when,
        alone=lambda r: f"Players must swap after {counted(r.max_offers, 'declined offer')}.",
        called="Offer limit of {}",
    )
    forced = option(
        Forced.CHOSEN,
        help="In a forced swap the giver chooses the loop, it is taken blind, or the taker names it.",
        says=_SWAPS,
        alone={
            Forced.CHOSEN: "In a forced swap, you choose the loop that you give.",
            Forced.BLIND: "In a forced swap, you take a random loop.",
            Forced.NAMED: "In a forced swap, you name the color that you want.",
        },
        called={Forced.CHOSEN: "Chosen swaps", Forced.BLIND: "Blind swaps", Forced.NAMED: "Named swaps"},
    )
    handover = option(
        Handover.PLAYERS_CHECK,
        help="Players check the loops themselves, so that switching is possible, or a referee does.",
        says=lambda r: _HANDOVERS[r.handover] * (r.max_offers > 0),
        alone={
            Handover.PLAYERS_CHECK: "Players check traded loops themselves, so they can cheat.",
            Handover.REFEREED: "The agreed loops are always the ones traded.",
        },
        called={Handover.PLAYERS_CHECK: "Cheating possible", Handover.REFEREED: "No cheating"},
    )
    max_turns = option(
        300,
        1,
        5000,
        help="The game is stopped, unfinished, after this many turns.",
        says=lambda r: f"If nobody has won after {counted(r.max_turns, 'turn')}, the game ends unfinished.",
        alone=lambda r: f"The game is stopped after {counted(r.max_turns, 'turn')}.",
        called="Stop at turn {}",
    )

    def conflict(self) -> str | None:
        if self.colors < self.players:
            return f"{self.players} players each need a goal color, but colors is only {self.colors}."
        return None
