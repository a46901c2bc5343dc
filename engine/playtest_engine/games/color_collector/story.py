"""Color Collector in words, and the view that its board draws."""

from playtest_engine.game import Json
from playtest_engine.games.color_collector.counters import Happening
from playtest_engine.games.color_collector.knowledge import Knowledge
from playtest_engine.games.color_collector.loops import COLORS, NO_COLOR, count, first_color, shared, size
from playtest_engine.games.color_collector.options import Rules
from playtest_engine.games.color_collector.state import (
    ACCEPT,
    ASK,
    DECLINE,
    OBJECT,
    PARTNER,
    TAKE,
    Phase,
    other_side,
)
from playtest_engine.kit.state import NOBODY, sees
from playtest_engine.wording import counted, either

__all__ = ["Happening", "label", "prompt", "tell", "view"]

NAMES = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "teal", "brown")
_ANSWERS = {ACCEPT: "Accept", DECLINE: "Decline", TAKE: "Take the loops", OBJECT: "Object"}


def view(k: Knowledge, r: Rules) -> Json:
    """Loops are listed as a count for each color."""
    table = k.open

    def counts(loops: int) -> list[int]:
        return [count(loops, color) for color in range(r.colors)]

    def player(seat: int) -> Json:
        known = k.seats[seat]
        return {
            "loops": table.picks_made if table.box else r.colors,
            "hand": counts(known.hand) if sees(k.seat, seat) else None,
            "goal": None if known.goal == NO_COLOR else known.goal,
            "giving": counts(known.giving) if known.giving else None,
            "named": first_color(known.asking) if known.asking else None,
            "owes": counts(table.owed[seat]) if table.owed[seat] else None,
        }

    return {
        "turn": k.length,
        "phase": Phase(table.phase).name.lower() if k.due else "over",
        "colors": list(NAMES[: r.colors]),
        "needed": r.players - r.spare,
        "max_trade": min(r.max_trade, r.colors),
        "max_offers": r.max_offers,
        "handover": r.handover.name.lower(),
        "forced": r.forced.name.lower(),
        "box": counts(table.box),
        "picks_made": table.picks_made,
        "declined": table.declined,
        **{
            role: None if seat == NOBODY else seat
            for role, seat in (
                ("active", table.active),
                ("partner", table.partner),
                ("offerer", table.offerer),
            )
        },
        "players": [player(seat) for seat in range(r.players)],
    }


def label(k: Knowledge, r: Rules, action: int) -> str:
    if action < ASK:
        return f"Give {NAMES[action]}"
    if action < PARTNER:
        return f"{'Grab' if k.open.phase == Phase.SCRAMBLE else 'Ask for'} {NAMES[action - ASK]}"
    return _ANSWERS.get(action) or f"Trade with seat {action - PARTNER + 1}"


def prompt(k: Knowledge, r: Rules) -> str:
    table = k.open
    phase = Phase(table.phase)
    if phase == Phase.SCRAMBLE:
        return f"Grab a loop from the box ({table.picks_made + 1} of {r.colors})."
    if phase == Phase.PARTNER:
        return "Choose a partner to trade with."
    other = other_side(table, k.seat)
    mine, theirs = table.owed[k.seat], table.owed[other]
    if phase == Phase.SWAP and (named := shared(k.seats[k.seat].hand, k.seats[other].asking)):
        return f"Your partner named {NAMES[first_color(named)]}, so you must hand one over."
    return {
        Phase.OFFER: "Make an offer: loops to give, and as many to ask for.",
        Phase.ANSWER: f"You are offered {_listed(theirs)} for {_listed(mine)}. Accept or decline.",
        Phase.HANDOVER: f"You agreed to give {_listed(mine)}. Put forward {counted(size(mine), 'loop')}.",
        Phase.INSPECT: "Look at the loops put forward. Take them, or object.",
        Phase.NAME: "No deal, so you must swap. Name the color that you want.",
        Phase.SWAP: "No deal, so you must swap. Choose a loop to give.",
    }[phase]


def tell(kind: Happening, seat: int, numbers: tuple[int, ...], r: Rules) -> str | None:
    if not numbers:
        # Even that a pick was served, and so in what order, would tell the others too much.
        return None
    who, (a, b, c, _) = f"{{seat:{seat}}}", numbers
    whom = f"{{seat:{a}}}"
    match kind:
        case Happening.GRAB if a != b:
            return f"{who} reached for {NAMES[b]} too late, and got {NAMES[a]}."
        case Happening.GRAB:
            return f"{who} grabbed {NAMES[a]}."
        case Happening.GOAL:
            return f"{who} drew the {NAMES[a]} goal card."
        case Happening.PARTNER:
            return f"Turn {b}: {who} chose {whom} as partner."
        case Happening.OFFER:
            return f"{who} offered {_listed(b)} for {_listed(c)}."
        case Happening.ACCEPT | Happening.DECLINE:
            return f"{who} {'accepted' if kind == Happening.ACCEPT else 'declined'}."
        case Happening.SWITCH:
            return f"{who} put forward {_listed(a)} in place of {_listed(b)}{', and got away with it' * c}."
        case Happening.TRADE if b:
            return f"Someone objected, so {who} and {whom} exchanged the agreed loops."
        case Happening.TRADE:
            return f"{who} and {whom} traded."
        case Happening.MUST_SWAP:
            return f"With no deal, {who} and {whom} had to swap."
        case Happening.NAME:
            return f"{who} named {NAMES[a]}."
        case Happening.SWAP:
            return f"{who} and {whom} swapped a loop."
        case Happening.RECEIVE:
            return f"{who} received {_listed(b)} from {whom}."
        case Happening.WIN:
            return f"{who} collected {NAMES[a]}, and won{' before the first turn' * (b == 0)}."


def _listed(loops: int) -> str:
    return either([f"{count(loops, c)} {NAMES[c]}" for c in range(COLORS) if count(loops, c)], "and")
