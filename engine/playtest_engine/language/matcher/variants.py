"""Well-known variants that rewrite a game's own steps, and so fit only a game that has those steps."""

import re
from collections.abc import Iterator

from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import Idea, guess
from playtest_engine.language.matcher.query import Query

_FIT = 1.02
"""Above a rule that is composed from half of the same words."""


def ideas(q: Query) -> Iterator[Idea]:
    yield from _bids_by_product(q)
    if not q.spot.only_rules:
        yield from _exact_cards(q)
        yield from _countdown(q)


def _mentions(q: Query, cues: tuple[str, ...], never: str) -> bool:
    return all(map(q.find_in_full, cues)) and not q.find_in_full(never)


def _reworded(facts: Facts, changes: dict[str, str]) -> tuple[tuple[int, str], ...]:
    old = "|".join(map(re.escape, changes))
    return tuple(
        (each.line, re.sub(old, lambda was: changes[was[0]], each.text) + ".:"[each.has_colon])
        for each in facts.parsed.sentences
        if each.node and re.search(old, each.text)
    )


def _bids_by_product(q: Query) -> Iterator[Idea]:
    cues = (
        "product/multiply/multiplied/multiplication | $quantity/count/worth/number/die/amount/many time/x",
        "face/worth/number/pip/$quantity",
    )
    if not (
        _mentions(q, cues, "{n} time | cannot/nolonger")
        and (step := q.facts.step_with("choose the claimed number|become the bidder"))
    ):
        return
    sentence = (
        f"A counter called the last product.\nTo {step}:\n"
        "  Set the last product to the quantity times the claimed number.\n"
        "  Choose the quantity from the last product divided by 6 plus 1 to the dice in play.\n"
        "  Choose the claimed number from the last product divided by the quantity plus 1 to 6.\n"
        "  Become the bidder."
    )
    yield Idea(sentence, "rule", _FIT, "Bids by product")


def _exact_cards(q: Query) -> Iterator[Idea]:
    cues = (
        "~ask/ask",
        "exactcard/exact/specific/particular/precise "
        "| specify/name/include … suit | suit … rank/number | rank/number … suit",
    )
    if not (
        _mentions(q, cues, "cannot/nolonger/never/limit/time | suit (insteadof | , not)")
        and (step := q.facts.step_with("choose the wanted rank"))
    ):
        return
    sentence = (
        "A suit called the wanted suit.\n"
        "A card is wanted if its rank is the wanted rank and its suit is the wanted suit.\n"
        f"To {step}:\n  Choose the target from the other players who have any cards.\n"
        "  Reveal a card.\n  Set the wanted rank to its rank.\n  Choose the wanted suit."
    )
    changes = {
        "has a card of the wanted rank": "has a wanted card",
        "every card of the wanted rank": "every wanted card",
        "the rank of the drawn card is the wanted rank": "the drawn card is wanted",
    }
    yield Idea(sentence, "rule", _FIT, "Exact cards", others=_reworded(q.facts, changes))


def _countdown(q: Query) -> Iterator[Idea]:
    cues = (
        "wild",
        "emptyhand/finish/countdown | go out",
        "down/decrease/lower/drop/countdown | 7/#7 … 8/#8 | 8/#8 … 7/#7",
    )
    wild = _mentions(q, cues, "cannot/finishon") and q.facts.says(
        r"^(A card is playable if )it is (an? (\d+))(, .*)"
    )
    if not wild:
        return
    sentence = (
        f"Each player has a level, starting at {wild[3]}.\n{wild[1]}its value is your level{wild[4]}.\n"
        "If your level is more than 1, instead of winning, reduce your level by 1 and draw "
        f"{guess('as many cards as your level')}.\n"
        "When the deck runs out, shuffle all cards in the discard pile except the top card into it.\n"
        "Who is ahead: the lowest level, then the fewest cards in hand."
    )
    changes = {f"When you play {wild[2]} and": "When you play a card whose value is your level and"}
    yield Idea(sentence, "rule", _FIT, "Countdown", others=_reworded(q.facts, changes))
