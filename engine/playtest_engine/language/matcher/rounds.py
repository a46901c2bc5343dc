"""The shape of a turn or a round, in a game that is being described from the start."""

from collections.abc import Iterator

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.ideas import Idea
from playtest_engine.language.matcher.query import Query

_SPOT = "Each player has a face-up pile called their spot."
_CLEARING = "Move the cards in every spot to the discard pile"


def ideas(q: Query) -> Iterator[Idea]:
    if q.spot.is_building or q.facts.is_unwritten:
        yield from _everyone_plays(q)
        yield from _best_card(q)


def _everyone_plays(q: Query) -> Iterator[Idea]:
    found = q.find("@all [choose/pick and] play/flip/reveal/choose/pick [1] [top] card")
    if found and q.facts.is_unwritten and not q.find("if"):
        plays = "Each player plays a card to their spot."
        if q.find_in_full("together/facedown/hidden/secretly") or found.says("reveal", "flip"):
            plays = "Everyone at once:\n    Play a card to your spot."
        used = [*found.words, "eachround", "eachturn", "together", "facedown", "faceup", "hidden", "reveal"]
        yield Idea(f"Each round:\n  {plays}\n  {_CLEARING}.", "rule", q.fit(used) + 0.03, needs=(_SPOT,))


def _best_card(q: Query) -> Iterator[Idea]:
    clearing = next((each for each in q.facts.parsed.sentences if each.text == _CLEARING), None)
    best = q.find("{x:highest/biggest/best/higher/lowest/smallest/lower} [card/number] | {x:@winner}")
    if not (clearing and best and q.find("win/winround/gain")) or q.find("lasting/gameend/endgame/if"):
        return
    prize = q.find("gain [{n}] {counter}")
    amount = w.amount(prize["n"], prize["counter"], q.facts) if prize else "1 point"
    end = "lowest" if best["x"].startswith(("low", "small")) else "highest"
    used = [*best.words, "win", "winround", "play", *(prize.words if prize else ())]
    sentence = f"The player with the {end} card in their spot gains {amount}."
    yield Idea(sentence, "before", q.fit(used) + 0.05, line=clearing.line)
