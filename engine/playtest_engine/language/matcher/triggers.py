"""When a gist says that something happens: a moment, an event or a condition."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.ideas import guess
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.matcher.patterns import Found, find_at
from playtest_engine.language.matcher.query import Query


@dataclass(frozen=True)
class Trigger:
    deed: str = ""
    """For an event: what the player does, as in "play a 7"."""
    clause: str = ""
    """As a condition, or as an event that is nobody's deed."""
    is_event: bool = False
    who: str = ""
    face: str = ""
    meets: bool = False
    """Whether it involves a second player, who is then "that player"."""


Words: TypeAlias = Callable[[Found, Query], Trigger | None]
_TRIGGERS: list[tuple[str, Words, bool]] = []
MOMENT = "{x:turnstart/turnend/roundstart/roundend/gamestart/gameend/eachturn/eachround/anytime}"
MOMENTS = {
    "turnstart": "At the start of your turn",
    "turnend": "At the end of your turn",
    "eachturn": "At the start of your turn",
    "roundstart": "At the start of each round",
    "roundend": "At the end of each round",
    "eachround": "At the end of each round",
    "gamestart": "At the start of the game",
    "gameend": "At the end of the game",
    "anytime": "At any time",
}
_COMPARED = {
    "atleast": "at least ",
    "atmost": "at most ",
    "morethan": "more than ",
    "lessthan": "fewer than ",
    "exact": "exactly ",
    "": "",
}
_HOW = "[{x:atleast/atmost/morethan/lessthan/exact}]"
STUCK = 'you are "stuck"'


def trigger_at(q: Query, gist: str, at: int, is_marked: bool) -> tuple[Found, Trigger] | None:
    """Without an "if" before it, only some can be told from an action."""
    usable = ((pattern, words) for pattern, words, stands_alone in _TRIGGERS if is_marked or stands_alone)
    matches = ((found, words) for pattern, words in usable if (found := find_at(pattern, gist, at)))
    worded = ((found, words(found, q)) for found, words in sorted(matches, key=lambda each: -each[0].end))
    return next(((found, trigger) for found, trigger in worded if trigger), None)


def _trigger(*patterns: str, stands_alone: bool = False) -> Callable[[Words], Words]:
    def added(words: Words) -> Words:
        _TRIGGERS.extend((pattern, words, stands_alone) for pattern in patterns)
        return words

    return added


def _event(f: Found, deed: str, clause: str = "", meets: bool = False) -> Trigger:
    return Trigger(deed, clause or f"you {deed}", True, f["who"], f["face"], meets)


def _state(f: Found, q: Query, said: str) -> Trigger:
    """`said` is about "you", and is reworded for another player."""
    if f["who"] in ("", "@you", "@they", "@someone", "@another"):
        return Trigger(clause=said, who=f["who"])
    who = w.player(f["who"], q.facts).replace("each", "every")
    clause = f"{who}'s {said[5:]}" if said.startswith("your ") else w.done_by(who, said[4:])
    return Trigger(clause=clause, who=f["who"])


@_trigger(
    "[{who}] [have] {x:play/draw/discard/lead} [1] {face} [on {other}]",
    "{face} is/get {x:play/draw/discard/lead}",
    stands_alone=True,
)
def _card_event(f: Found, q: Query) -> Trigger | None:
    if not (w.is_card_of(f["face"], q.facts) and q.facts.does(f["x"].replace("lead", "play"))):
        return None
    card = w.one(f["face"], q.facts) + (f" on {w.one(f['other'], q.facts)}" if f["other"] else "")
    return _event(f, f"{f['x']} {card}", f"your last played card is {card}")


@_trigger("[{who}] play {n} {face} inarow", "[{who}] play {face} {n} time inarow")
def _run_of_cards(f: Found, q: Query) -> Trigger | None:
    card = w.one(f["face"], q.facts)
    return _event(f, f"play {card} {_in_a_row(f['n'])}") if q.facts.does("play") else None


def _in_a_row(times: str) -> str:
    return "twice in a row" if times == "2" else f"{times} times in a row"


@_trigger(
    "[{who}] [have/get/make/put] {n} [pawn] inarow", "[{who}] [have/get/make] line of {n}", stands_alone=True
)
def _line(f: Found, q: Query) -> Trigger | None:
    is_placed = q.facts.has_grid and q.facts.pawns
    return _state(f, q, f"you have {f['n']} {w.pawns(q.facts)} in a line") if is_placed else None


@_trigger(
    "[{who}] [have] {x:play/draw/discard} [1] [any] [card] -({n} | {face} | samerank/samesuit/samecolor)",
    "card is {x:play/draw/discard}",
)
def _any_card(f: Found, q: Query) -> Trigger | None:
    return _event(f, f"{f['x']} a card") if q.facts.does(f["x"]) else None


@_trigger("[{who}] have 1 card +($ | , | task)", stands_alone=True)
def _one_card_left(f: Found, q: Query) -> Trigger | None:
    return _state(f, q, "you have 1 card") if q.gist.task else None


@_trigger("[{who}] play last card")
def _last_card(f: Found, q: Query) -> Trigger:
    return _state(f, q, "your hand is empty")


@_trigger(
    "[{who}] [have] roll [single | total of | sum of] {face} [on any/either die]",
    "[any/either/1 [of]] (die | @they) show/is {face}",
    "{face} is roll",
    "[{who}] [roll/get] {n} {face} [inarow]",
    "[{who}] [roll/get] {face} {n} time inarow",
    "[{who}] roll doubles",
    "doubles",
    stands_alone=True,
)
def _roll(f: Found, q: Query) -> Trigger | None:
    if not q.facts.does("roll") or (f["face"] and not w.is_die_face(f["face"])):
        return None
    if not f["face"]:
        return _event(f, "roll doubles")
    number = w.rolled(f["face"])
    # With one die, three 6s can only come one after another.
    has_one_die = not (q.find("{n}/many die") or q.facts.says(r"\bdice\b"))
    if f.says("inarow") or (has_one_die and f["n"] not in ("", "1", "2")):
        return _event(f, f"roll {number} {_in_a_row(f['n'])}")
    if f["n"] not in ("", "1"):
        return _event(f, f"roll the die and every die shows {f['face'][1:]}")
    many = q.find("(2/3/4/5/6/many die)") or f.says("any", "either", "single")
    if many and not f.says("total", "sum"):
        return _event(f, f"roll {number} on any die")
    if not q.facts.has_turns:
        return Trigger(clause=f"the die shows {number.removeprefix('a ')}", is_event=True)
    return _event(f, f"roll {number}")


@_trigger("[{who}] roll {x:atleast/atmost/morethan/lessthan} {n}", "[{who}] roll [die]")
def _roll_range(f: Found, q: Query) -> Trigger | None:
    how = _COMPARED[f["x"]].replace("fewer", "less")
    return _event(f, f"roll {how + f['n'] or 'the die'}") if q.facts.does("roll") else None


@_trigger("[single] {face}", "[{who}] get/take/win/draw {face}", stands_alone=True)
def _face_alone(f: Found, q: Query) -> Trigger | None:
    facts = q.facts
    verb = next((each for each in ("play", "draw", "discard") if facts.does(each)), "")
    is_card = bool(verb) and w.is_card_of(f["face"], facts)
    if not is_card or (w.is_die_face(f["face"]) and q.find("die/roll") and facts.does("roll")):
        return _roll(f, q)
    if f.says("get", "take", "win", "draw"):
        return _event(f, f"draw {w.one(f['face'], facts)}") if facts.does("draw") else None
    return _event(f, f"{verb} {w.one(f['face'], facts)}")


@_trigger(
    "[{who}] [pawn] {x:land/overtake} [on] [space/same] [space] [as/with] -(@both) {to} [pawn]",
    "[{who}] [pawn] {x:land} same space +(@both | , | $)",
    "[{who}] [pawn] {x:land} (pawn | another pawn)",
    stands_alone=True,
)
def _meeting(f: Found, q: Query) -> Trigger | None:
    deed = "land on another player" if f["x"] == "land" else "pass another player"
    return _event(f, deed, meets=True) if q.facts.pawns and f["to"] != "@you" else None


@_trigger(
    "[{who}] [pawn] {x:land/reach} (space {n} [or/and [space] {m}] | finish | center | {mark} [space])",
    "[{who}] [pawn] {x:land} ({n} | {face})",
    "[on] space {n} [or/and [space] {m}] -(to)",
    stands_alone=True,
)
def _landing(f: Found, q: Query) -> Trigger | None:
    number = " or ".join(filter(None, (f["n"] or f["face"][1:], f["m"])))
    space = f"space {number}" if number else "the center" if f.says("center") else "the last space"
    space = f'a "{own_name(f["mark"], q.facts)}" space' if f["mark"] else space
    deed = f"reach {space}" if f["x"] == "reach" else f"land on {space}"
    return _event(f, deed, f"you are on {space}") if q.facts.pawns else None


@_trigger("[{who}] [have] [{word} or] [choose/pick] {own} [or {word}]")
def _own_deed(f: Found, q: Query) -> Trigger:
    name = own_name(f["own"], q.facts)
    if name not in q.facts.options:
        return _event(f, name)
    step = q.facts.step_with(f'"{name}"')
    return _event(f, step if step and f.says("or") else f'choose "{name}"')


@_trigger("[{who}] [have/do] move [pawn] +($ | , | {who})")
def _moved(f: Found, q: Query) -> Trigger | None:
    """Where moving is one option of a step, "after you move" is about the whole step."""
    step = q.facts.step_with('"move"')
    is_afterward = re.search(r"(?i)\b(after|once|following)\b", q.gist.said)
    return _event(f, step) if step and is_afterward else None


@_trigger("[{who}] {x:gain/lose} [1] {counter}")
def _change(f: Found, q: Query) -> Trigger:
    return _event(f, f"{f['x']} {own_name(f['counter'], q.facts)}")


@_trigger("[{who}] emptyhand", stands_alone=True)
def _empty_hand(f: Found, q: Query) -> Trigger | None:
    return _state(f, q, "your hand is empty") if q.facts.has_hand else None


@_trigger("emptydeck", stands_alone=True)
def _empty_deck(f: Found, q: Query) -> Trigger:
    return Trigger(clause="the deck runs out", is_event=True)


@_trigger("fullboard")
def _full_board(f: Found, q: Query) -> Trigger | None:
    return Trigger(clause="no space is empty") if q.facts.has_grid else None


@_trigger("[{who}] stuck", stands_alone=True)
def _stuck(f: Found, q: Query) -> Trigger:
    return Trigger(clause=STUCK, who=f["who"])


@_trigger(f"[{{who}}] (have/hold/reach | get to) {_HOW} {{n}} card")
def _hand_size(f: Found, q: Query) -> Trigger | None:
    return _state(f, q, f"you have {_COMPARED[f['x']]}{f['n']} card{'s' * (f['n'] != '1')}")


@_trigger("[{who}] have/hold [{x:no}] ({face} | pair | {n} ofakind)")
def _holding(f: Found, q: Query) -> Trigger | None:
    if not f["face"]:
        return _state(f, q, f"you have {f['n'] or 2} cards of the same rank")
    return _state(f, q, f"you {'do not ' * bool(f['x'])}have {w.one(f['face'], q.facts)}")


@_trigger(
    f"[{{who}}] (have/reach/gain | get to) {_HOW} {{n}} [in] {{counter}}",
    f"[{{who}}] (reach | get to | have) {_HOW} {{n}} -(card | die | pawn | ofakind | inarow | {{face}})",
    f"[{{who}}] {{counter}} is/reach/go/get {_HOW} {{n}}",
    "[{who}] (have no | run out of | is out of) [more] {counter}",
    "[{who}] reset {counter}",
)
def _level(f: Found, q: Query) -> Trigger | None:
    if not f["counter"] and q.facts.aim[0] == "cards":
        return _hand_size(f, q)
    if not f["counter"] and q.facts.track and not q.facts.counters:
        return _event(f, f"reach space {f['n']}")
    name = own_name(f["counter"] or w.main_counter(q.facts), q.facts)
    how = _COMPARED[f["x"]].replace("fewer", "less") or "at least "
    level = f"{how}{f['n']}" if f["n"] not in ("", "0") else "at most 0"
    if name in q.facts.table_counters:
        return Trigger(clause=f"the {name} is {level}")
    return _state(f, q, f"your {name} {'are' if name.endswith('s') else 'is'} {level}")


@_trigger("[{who}] {x:islast/isfirst}")
def _standing(f: Found, q: Query) -> Trigger:
    return _state(f, q, f"you are in {f['x'][2:]} place")


@_trigger("[{who}] have/hold {x:most/fewest/least/highest/lowest} (card | {counter})")
def _extreme(f: Found, q: Query) -> Trigger:
    ranking = w.ranking(f["x"] in ("most", "highest"), f["counter"] or "card", q.facts)
    return _state(f, q, f"you have {ranking}")


@_trigger("opening [{n}] {x:round/turn/move/go}", stands_alone=True)
def _opening(f: Found, q: Query) -> Trigger:
    if f["n"]:
        return Trigger(clause=f"the round number is at most {f['n']}")
    return Trigger(clause=f"it is the first {'turn' if q.find('@seat1') else 'round'}")


def moment_at(q: Query, gist: str, at: int) -> tuple[Found, str] | None:
    if found := find_at(MOMENT, gist, at):
        moment = found["x"] if q.facts.has_turns else found["x"].replace("turn", "round")
        return found, MOMENTS[moment]
    if found := find_at("everyn [{n} | {nth}] {x:round/turn}", gist, at):
        unit = found["x"] if q.facts.has_turns else "round"
        return found, f"Every {found['n'] or found['nth'][:-2] or 2} {unit}s"
    return None


def usual_moment(q: Query, is_about_you: bool) -> str:
    return guess(MOMENTS["turnstart" if is_about_you and q.facts.has_turns else "roundend"])
