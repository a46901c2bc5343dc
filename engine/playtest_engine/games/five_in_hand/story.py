"""Five in Hand in words, and the view that its board draws."""

from playtest_engine.game import Json
from playtest_engine.games.five_in_hand.counters import Happening
from playtest_engine.games.five_in_hand.knowledge import Knowledge
from playtest_engine.games.five_in_hand.options import HandSizes, Rules, Win
from playtest_engine.games.five_in_hand.rules import SKIP
from playtest_engine.kit.cards import NO_CARD, card_name
from playtest_engine.kit.piles import cards
from playtest_engine.kit.state import sees
from playtest_engine.wording import counted

__all__ = ["Happening", "label", "prompt", "tell", "view"]


def view(k: Knowledge, r: Rules) -> Json:
    def player(seat: int) -> Json:
        mine = sees(k.seat, seat)
        return {
            "cards": k.sizes[seat] if mine or r.hand_sizes == HandSizes.SHOWN or not k.due else None,
            "hand": [_card(card) for card in sorted(cards(k.hands[seat]))] if mine else None,
        }

    return {
        "turn": k.length,
        "goal": r.goal,
        "must_survive": r.win == Win.SURVIVE,
        "phase": "over" if not k.due else "play" if k.attack == NO_CARD else "discard",
        "active": k.active,
        "attack": None if k.attack == NO_CARD else _card(k.attack),
        "players": [player(seat) for seat in range(r.players)],
        "deck": k.deck_size,
        "discards": k.discards.size,
        "top_discard": _card(cards(k.discards)[-1]) if k.discards.size else None,
    }


def label(k: Knowledge, r: Rules, action: int) -> str:
    return "Skip" if action == SKIP else f"{'Play' if k.attack == NO_CARD else 'Discard'} {card_name(action)}"


def prompt(k: Knowledge, r: Rules) -> str:
    if k.attack != NO_CARD:
        return f"{card_name(k.attack)} was played: discard a lower card."
    if not k.hands[k.seat].size:
        return "You have no card to play, so skip."
    return "Skip to keep your cards, or play one to make the others discard a lower card."


def tell(kind: Happening, seat: int, numbers: tuple[int, ...], r: Rules) -> str | None:
    who = f"{{seat:{seat}}}"
    a, b, _, _ = numbers or (0, 0, 0, 0)
    card = card_name(a) if numbers else "a card"
    return {
        Happening.TURN: "",
        Happening.DRAW: f"{who} drew {card}.",
        Happening.SKIP: f"{who} skipped.",
        Happening.PLAY: f"{who} played {card}.",
        Happening.DISCARD: f"{who} had to discard {card}, lower than {card_name(b)}.",
        Happening.SAFE: f"{who} had nothing lower than {card}.",
        Happening.RESHUFFLE: f"The deck ran out, so {counted(a, 'discard')} became a new one.",
        Happening.DECK_OUT: "The deck ran out, which ended the game.",
        Happening.WIN: f"{who} held {counted(a, 'card')}, and won.",
    }[kind]


def _card(number: int) -> Json:
    return {"id": number, "name": card_name(number)}
