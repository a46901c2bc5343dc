"""House rules that many games share, and that take several sentences."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeAlias

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.actions import action_at
from playtest_engine.language.matcher.clauses import scan
from playtest_engine.language.matcher.cookbook import (
    CATCH_UP,
    INTERACTION,
    SPEED,
    TENSION,
    TIES,
    entries,
    help_and_harm,
)
from playtest_engine.language.matcher.ideas import Idea, capital, guess
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.matcher.patterns import Found, find_all
from playtest_engine.language.matcher.query import Query

Words: TypeAlias = Callable[[Found, Query], str | None]
_IDIOMS: list[tuple[str, tuple[str, ...], Words]] = []
_SURE = 1.02
"""Above any rule that is composed from parts of the same words."""
FOR_A_PURPOSE = 0.7
_NOT = "not/no/never/cannot/nolonger"
_PURPOSES = {
    CATCH_UP: "catch up | catchup | comeback | come back | help … @last/@loser | @last/@loser … help/chance"
    " | @leader … (win | run away) | fair/fairer/unfair/balance/balanced/advantage/snowball/runaway",
    SPEED: "faster/quicker/shorter/speed/slow/drag/forever/fast/quick | never end | take/is/last long",
    TENSION: "tension/tense/exciting/excitement/suspense/boring/risk/risky/surprise/predictable/drama",
    INTERACTION: "interaction/interactive/interact/attack/sabotage/mess | affect @another/@others",
    TIES: "tie/tiebreak/tiebreaker",
}


def ideas(q: Query) -> Iterator[Idea]:
    for name, patterns, words in _IDIOMS:
        found = next(filter(None, map(q.find_in_full, patterns)), None)
        if found and (sentence := words(found, q)):
            yield Idea(sentence, "rule", _SURE, name)
    for purpose in (each for each, pattern in _PURPOSES.items() if q.find_in_full(pattern)):
        if not re.search(r"[#\d]", q.gist.text):
            recipes = [each for each in entries(q.facts) if each.purpose == purpose]
            yield from (each.idea(FOR_A_PURPOSE - 0.01 * n) for n, each in enumerate(recipes))


def _idiom(name: str, *patterns: str) -> Callable[[Words], Words]:
    def added(words: Words) -> Words:
        _IDIOMS.append((name, patterns, words))
        return words

    return added


def _first_action(q: Query, after: str) -> str:
    start = found.end if (found := q.find(after)) else len(q.gist.text)
    starts = (each.start() for each in re.finditer(r"\S+", q.gist.text) if each.start() >= start)
    return next((read[1] for at in starts if (read := action_at(q.gist.text, at, q.facts))), "")


@_idiom(
    "Stacking",
    "stack/stackable/accumulate/cumulative/chain",
    "add/pile/build up … draw",
    "may play #2 on [another] #2",
    "{face} … pass … penalty/on … @next",
)
def _stacking(f: Found, q: Query) -> str | None:
    if not (q.facts.does("play") and q.facts.has_turns and q.facts.has_hand) or "stack" in q.facts.own_piles:
        return None
    if q.find_in_full(f"{_NOT} [is] [{{word}}] stack/stackable | stack … is not/forbid | stack cannot"):
        return None
    face = q.find("{face}")
    if not face and (draws := q.find("^ draw {n}")):
        face, draws["face"] = draws, f"#{draws['n']}"
    card = w.one(face["face"], q.facts) if face else guess("a 2")
    more = face["face"][1:] if face and face["face"] in ("#2", "#3", "#4") else guess(2)
    return (
        f"A counter called the penalty.\nWhen you play {card}, add {more} to the penalty.\n"
        f"If the penalty is more than 0, instead of taking your turn:\n  You may play {card}.\n"
        "  If you do not, draw as many cards as the penalty and set the penalty to 0."
    )


@_idiom("Jump in", "play … outofturn", "outofturn … play", "jump/cut in", "exactcard … play … anytime")
def _jump_in(f: Found, q: Query) -> str | None:
    if not (q.facts.does("play") and q.facts.has_turns and q.facts.has_standard_deck):
        return None
    is_twin = not q.find("samerank") or q.find("exactcard/samesuit")
    return (
        "Add a second standard deck.\n"
        * bool(is_twin and not q.facts.says("(second|2) standard deck"))
        + f"When a player plays a card:\n  Any other player may play a "
        f"card of the same {'suit and ' * bool(is_twin)}rank as it.\n"
        + "  If someone does, the player after them goes next."
        + "\nWhen your hand is empty, you win." * (q.facts.aim == ("cards", False))
    )


@_idiom(
    "Several at once",
    "play (several/multiple/many/more/2/3/4/all/morethan/atleast | any number) … samerank/samesuit/ofakind",
    "samerank … play … together",
    "play (pair/doubles/set | several/multiple card | morethan 1 card) [or/and … ] +(together | $)",
)
def _several(f: Found, q: Query) -> str | None:
    if q.find(f"{_NOT} [is] play -(… samerank … play)"):
        return None
    same = "suit" if f.says("samesuit") else "rank"
    return f"When you play a card, you may play a card of the same {same} as it." * q.facts.does("play")


@_idiom(
    "Up or down",
    "die/coin/$coin/roll … (up/high/highest/higher … or/and … down/low/lowest/lower "
    "| down/low/lowest/lower … or … up/high/highest/higher)",
    "(up [or/and] down | high/highest [or/and] low/lowest) … die/$coin",
    "die/$coin … up/high/highest … , … down/low/lowest",
)
def _up_or_down(f: Found, q: Query) -> str | None:
    if not (w.round_winner_sentence(q.facts) and q.facts.has_cards):
        return None
    # Taking values from an even number turns their order round, and keeps odd cards odd.
    return (
        "A die called the arrow with the faces up and down.\nAt the start of each round, roll the arrow.\n"
        "Each card counts as 20 minus its value if the arrow shows down."
    )


@_idiom("Dice by place", "roll {n} [die] … bottom/start/begin/low/first/base … {m} … center/halfway … {k}")
def _dice_by_place(f: Found, q: Query) -> str | None:
    third, step = q.facts.track // 3, q.facts.step_with("roll the die")
    first, second, last = (w.counted(f[each], "die") for each in "nmk")
    return (
        f"Instead of {w.doing(step or 'roll the die')}:\n"
        f"  If your pawn is on space 1 to {guess(third)}, roll {first}.\n"
        f"  Otherwise, if your pawn is on space {guess(third + 1)} to {guess(2 * third)}, roll {second}.\n"
        f"  Otherwise, roll {last}."
    ) * bool(third)


@_idiom(
    "Special power", "@all (start/begin with | have/get/gain/draw) [{n}] {word} card/$token … play/use/pay"
)
def _power(f: Found, q: Query) -> str | None:
    if f["word"] not in q.gist.unknown:
        return None
    token = f"{f['word']} {'card' if f.says('card') else 'token'}"
    harm = help_and_harm(q.facts)[1]
    effect = _first_action(q, "play/use/pay")
    effect = f"to {effect}" if effect else f"and {guess('each other player ' + harm)}"
    when = "At any time" if q.find("anytime") else guess("At the start of your turn")
    return f"Each player has {f['n'] or 1} {token}.\n{when}, you may pay 1 {token} {effect}."


@_idiom("Request limit", "ask/name/~ask … samerank … limit/atmost/time/again")
def _request_limit(f: Found, q: Query) -> str | None:
    times = q.find("{n} time")
    limit = times["n"] if times else "1" if q.find("cannot … again") else guess(2)
    limit = str(int(limit) - 1) if times and q.find("cannot") and not q.find("morethan") else limit
    return (
        f"Each card has 0 requests.\nWhen you name a card:\n"
        f"  If the named card's requests are at least {limit}, end your turn.\n"
        "  Add 1 to the named card's requests."
    ) * bool(q.facts.says("^name a card"))


@_idiom(
    "Open draft",
    "pick/choose/take/draw/draft … from … [{n}] faceup",
    "{n} faceup card … pick/choose/take/draft",
    "draft/market",
)
def _draft(f: Found, q: Query) -> str | None:
    if not q.facts.does("draw") or not q.facts.has_hand or "market" in q.facts.piles:
        return None
    size = next(
        (each["n"] for each in find_all("{n} [card] [is/play] (faceup | openhands)", q.gist.text)), ""
    )
    head = "A face-up pile called the market.\n"
    if step := q.facts.step_with("each player draws"):
        return (
            f"{head}Instead of {w.doing(step)}:\n  Deal {w.number_or(size, 6)} cards to the market.\n"
            f"  Repeat {guess(max(1, int(size or 6) // 2))} times:\n"
            f"    Each player takes a card from the market."
        )
    return (
        f"{head}At the start of the game, deal {w.number_or(size, 3)} cards to the market.\n"
        "Instead of drawing a card, take a card from the market and deal a card to the market."
    )


@_idiom("New effect", "{face} … then/instead/insteadof/nolonger/may/move")
def _new_effect(f: Found, q: Query) -> str | None:
    """A card whose effect is a named step gets that step explained afresh."""
    steps = [each for each in q.facts.named("new_step") if w.one(f["face"], q.facts) in each]
    effect = _first_action(q, "then/may/instead") or _first_action(q, "{face}")
    return f"To {steps[0]}:\n  {capital(effect)}.\n  If you cannot, do nothing." if steps and effect else None


@_idiom(
    "Prize card",
    "take/win/get/capture/collect/have/draw … {face}",
    "{face} … take/win/get",
    "^ {face} lose/gain {n}",
)
def _prize_card(f: Found, q: Query) -> str | None:
    """In a game of tricks, cards are won without being drawn or taken."""
    change = q.find("{x:gain/lose} {n}")
    if not change or "winnings" not in q.facts.own_piles or "score" not in q.facts.counters:
        return None
    card = w.one(f["face"], q.facts)
    if card.startswith("the"):
        said = f"the player who has {card} in their winnings {change['x']}s {change['n']} points"
    else:
        said = (
            f"each player {change['x']}s {change['n']} points "
            f"for each {card.split(' ', 1)[1]} in their winnings"
        )
    return f"At the end of the game, {said}."


@_idiom("Passing", "give/pass [{n}] [card] … @left/left … @right/right")
def _passing(f: Found, q: Query) -> str | None:
    ways = {"left": "on your left", "right": "on your right", "across": "opposite", "keep": ""}
    ways |= dict.fromkeys(("no", "not", "none", "hold", "nothing", "nobody", "skip"), "")
    said = [word.lstrip("@") for word in q.gist.full.split() if word.lstrip("@") in ways]
    # "No pass, keep them" is one deal.
    order = [next(same) for _, same in groupby(said, ways.get)]
    lines = "".join(
        f"\n    If the deal number is {n}, pass {w.number_or(f['n'], 3)} cards to the player {ways[way]}."
        for n, way in enumerate(order, 1)
        if ways[way]
    )
    first = q.facts.says(r"^the player who has .* goes first")
    sentence = f"A match lasts {len(order)} deals.\nAt the start of the game:\n  Everyone at once:{lines}"
    return (sentence + (f"\n  {first[0]}." if first else "")) * q.facts.has_hand


@_idiom(
    "Moon choice",
    "moon … or/choose/choice/decide/pick/option/either",
    "choose/choice/decide/pick/option/either … moon",
)
def _moon(f: Found, q: Query) -> str | None:
    points = q.facts.says(r"whose score is (\d+) wins")
    return points and (
        "Instead of winning:\n  Set your score to 0.\n"
        f"  Either subtract {points[1]} from your score, or add {points[1]} to each other player's score."
    )


@_idiom(
    "Several cards",
    "flip/play/reveal/draw/show {n} [card] … total/add",
    "{n} card … total/add … win/take/winround",
    "total of {n} card",
)
def _several_flips(f: Found, q: Query) -> str | None:
    step = q.facts.step_with("play the top card")
    return step and f"Instead of {w.doing(step)}, {step} {f['n']} times."


@_idiom(
    "Out of turn",
    "@someone/@all/@others/@another may {own}",
    "{own} … outofturn/anytime",
    "outofturn … {own}",
)
def _out_of_turn(f: Found, q: Query) -> str | None:
    steps, step = q.facts.named("new_step"), own_name(f["own"], q.facts)
    others = [each for each in steps if each != step and q.facts.says(f"^{re.escape(each)}$")]
    return f"After you {guess(others[0])}, any other player may {step}." if step in steps and others else None


@_idiom(
    "Bounce back",
    "bounce",
    "overshoot/past/over/extra/many/much/far … back",
    "back … overshoot/extra/difference/rest",
)
def _bounce(f: Found, q: Query) -> str | None:
    if q.find("not/no/nolonger/without -(… exact … back/bounce)") or not (
        f.says("bounce") or q.find("finish/exact/overshoot")
    ):
        return None
    return _finish(q, "bouncing back from the end")


@_idiom("Exact finish", "exact … finish/win/end/land", "land/reach … finish exact")
def _exact_finish(f: Found, q: Query) -> str | None:
    if q.find("not/no/nolonger/without -(… back/bounce)"):
        return _finish(q, "stopping at the end")
    return None if q.find("bounce/back") else _finish(q, "needing the exact number to finish")


@_idiom("No bouncing", "not/no/nolonger/without/remove -(… exact) … bounce")
def _no_bounce(f: Found, q: Query) -> str | None:
    return _finish(q, "stopping at the end")


def _finish(q: Query, how: str) -> str | None:
    move = q.facts.says(r"^move your pawn forward by the \w+")
    return move and f"Instead of moving your pawn, {move[0].lower()}, {how}."


@_idiom("Low wins", "lowest/smallest/low/lower/smaller [card/number/1] win/winround/beat")
def _low_wins(f: Found, q: Query) -> str | None:
    if not (w.round_winner_sentence(q.facts) and q.facts.has_cards) or _up_or_down_is_said(q):
        return None
    rule = scan(q, q.gist.text[: q.gist.text.find(f.words[0])])[0][0]
    tests = [each.clause for each in (rule.event, *(each for _, each in rule.conditions)) if each]
    if rule.has_unread_test or rule.moment or (q.find("if") and not tests):
        return None
    return f"Each card counts as 20 minus its value{' if ' * bool(tests)}{' and '.join(tests)}."


def _up_or_down_is_said(q: Query) -> bool:
    return bool(q.find_in_full("up/down/$coin"))
