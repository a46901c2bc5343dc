"""The events of Color Collector, what is counted from them, and the metrics made of those counts."""

from enum import IntEnum, auto
from typing import Any

from playtest_engine.game import Measure
from playtest_engine.games.color_collector.options import Handover
from playtest_engine.kit.records import Record


class Happening(IntEnum):
    GRAB = auto()  # color got, color picked
    GOAL = auto()  # color
    PARTNER = auto()  # partner, turn
    OFFER = auto()  # partner, loops given, loops asked for
    ACCEPT = auto()
    DECLINE = auto()
    SWITCH = auto()  # loops put forward, loops agreed, whether it stood
    TRADE = auto()  # partner, whether someone objected
    MUST_SWAP = auto()  # partner
    NAME = auto()  # color
    SWAP = auto()  # partner
    RECEIVE = auto()  # partner, loops
    WIN = auto()  # color, turn


class Counts(Record):
    turns: int
    offers: int
    accepted: int
    forced_swaps: int
    switches: int
    switches_stood: int
    objections: int
    games: int
    won_at_start: int
    starter: int
    wins: int
    starter_wins: int


def tally(counts: Counts, kind: int, seat: int, a: int, b: int, c: int, d: int) -> None:
    counts.turns += kind == Happening.PARTNER
    counts.offers += kind == Happening.OFFER
    counts.accepted += kind == Happening.ACCEPT
    counts.forced_swaps += kind == Happening.SWAP
    counts.switches += kind == Happening.SWITCH
    counts.switches_stood += kind == Happening.SWITCH and c != 0
    counts.objections += kind == Happening.TRADE and b != 0
    counts.games = 1
    if kind == Happening.PARTNER and b == 1:
        counts.starter = seat
    elif kind == Happening.WIN and b == 0:
        counts.won_at_start = 1
    elif kind == Happening.WIN:
        counts.wins += 1
        counts.starter_wins += seat == counts.starter


def _can_switch(r: Any) -> bool:
    return bool(r.handover == Handover.PLAYERS_CHECK and r.max_offers > 0)


MEASURES = [
    Measure(
        "offers_accepted",
        "Offers accepted",
        "How often an offer is accepted.",
        "accepted",
        per="offers",
        applies=lambda r: r.max_offers > 0,
    ),
    Measure(
        "forced_swaps", "Forced swaps", "Turns per game that end in a forced swap.", "forced_swaps", rule=True
    ),
    Measure(
        "forced_share",
        "Turns with no deal",
        "How often a turn ends in a forced swap.",
        "forced_swaps",
        per="turns",
    ),
    Measure(
        "switches",
        "Switches",
        "Times per game that a player puts forward loops other than those agreed.",
        "switches",
        rule=True,
        applies=_can_switch,
    ),
    Measure(
        "switches_stood",
        "Switches that stood",
        "How often a switch meets no objection.",
        "switches_stood",
        per="switches",
        applies=_can_switch,
    ),
    Measure(
        "objections",
        "Objections",
        "Handovers per game at which someone objects.",
        "objections",
        rule=True,
        applies=_can_switch,
    ),
    Measure(
        "won_at_start",
        "Wins before the first turn",
        "The share of games that someone wins with their starting hand.",
        "won_at_start",
        per="games",
    ),
    Measure(
        "starter_wins",
        "Wins by whoever started",
        "The share of all wins that go to the player who took the first turn.",
        "starter_wins",
        per="wins",
    ),
]
