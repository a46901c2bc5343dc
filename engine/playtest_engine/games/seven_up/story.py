"""7 UP 7 DOWN in words, and the view that its board draws."""

from playtest_engine.game import Json
from playtest_engine.games.seven_up.counters import Happening
from playtest_engine.games.seven_up.knowledge import FACE_DOWN, Knowledge
from playtest_engine.games.seven_up.options import Die, Reveal, Rules
from playtest_engine.games.seven_up.rules import DECLINE, strength, value_of
from playtest_engine.kit.cards import NO_CARD, card_name
from playtest_engine.kit.piles import cards
from playtest_engine.kit.state import NOBODY, among, sees
from playtest_engine.wording import counted

__all__ = ["Happening", "label", "prompt", "tell", "view"]


def view(k: Knowledge, r: Rules) -> Json:
    def card(number: int) -> Json:
        return {"id": number, "name": card_name(number), "value": value_of(number, r)}

    def player(seat: int) -> Json:
        hand = sorted(cards(k.hands[seat]), key=lambda each: (strength(each, r), each))
        played = k.played[seat]
        return {
            "cards": k.sizes[seat],
            "hand": [card(each) for each in hand] if sees(k.seat, seat) else None,
            "played": None if played == NO_CARD else "face-down" if played == FACE_DOWN else card(played),
            "stuck": among(k.stuck, seat),
        }

    return {
        "round": k.length,
        "die": k.die,
        "faces": [1, 2, 3, 4, 6 if r.die == Die.MISPRINT else 5, 6],
        "values": [value_of(rank * 4, r) for rank in range(13)],
        "parity": _parity(k.die),
        "phase": "over" if not k.due else "discard" if k.drops_left else "pick",
        "order": k.order[: r.players] if r.reveal == Reveal.IN_TURN else None,
        "players": [player(seat) for seat in range(r.players)],
        "highest": None if k.highest == NOBODY else k.highest,
        "lowest": None if k.lowest == NOBODY else k.lowest,
        "drops_left": k.drops_left,
        "dropped": [card(each) for each in cards(k.dropped)],
        "deck": k.deck_size,
        "discards": k.discards.size,
        "top_discard": card(cards(k.discards)[-1]) if k.discards.size else None,
    }


def label(k: Knowledge, r: Rules, action: int) -> str:
    if action == DECLINE:
        return "Keep my cards"
    return f"{'Discard' if k.drops_left else 'Play'} {card_name(action)}"


def prompt(k: Knowledge, r: Rules) -> str:
    if k.drops_left:
        return "Your card was the highest. You may discard any card."
    how = "face up" if r.reveal == Reveal.IN_TURN else "face down"
    return f"The die shows {k.die}: play an {_parity(k.die)} card {how}."


def tell(kind: Happening, seat: int, numbers: tuple[int, ...], r: Rules) -> str | None:
    who = f"{{seat:{seat}}}"
    a, b, c, _ = numbers or (0, 0, 0, 0)
    card = card_name(a) if numbers else "a card"
    return {
        Happening.ROLL: f"Round {b}: the die showed {a}, {_parity(a)}.",
        Happening.READY: None,
        Happening.STUCK: f"{who} had no {_parity(a)} card, and got stuck.",
        Happening.PICK: f"{who} put {card} face down." if numbers else "",
        Happening.PLAY: f"{who} played {card}.",
        Happening.REVEAL: f"{who} turned over {card}.",
        Happening.HIGHEST: f"{who} had the highest card, {card}"
        + (f", and earned {counted(b, 'extra discard')}." if b else "."),
        Happening.DROP: f"{who} discarded {card}.",
        Happening.DECLINE: f"{who} chose not to discard.",
        Happening.LOWEST: f"{who} had the lowest card, {card}"
        + (". It was a last card, but the draw comes first." if b and c else "."),
        Happening.PENALTY: f"{who} drew {card} for coming lowest.",
        Happening.STUCK_DRAW: f"{who} drew {card} for being stuck.",
        Happening.RESHUFFLE: f"The deck ran out, so {counted(a, 'discard')} became a new one.",
        Happening.NO_DRAW: f"{who} had to draw, but no card was left.",
        Happening.OUT: f"{who} went out.",
    }[kind]


def _parity(die: int) -> str:
    return "odd" if die % 2 else "even"
