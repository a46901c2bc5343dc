"""Numbers

A *value* is a whole number within ±1,000,000,000. Settings and counters are values, a card or a die stands
for its value, and a pawn for the number of its space. “Times” and “divided by” come before “plus” and
“minus”.
"""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import (
    as_list,
    as_number,
    contents,
    first,
    members,
    space_of,
)
from playtest_engine.language.translation.events import tally_column
from playtest_engine.language.translation.geometry import apart, directions_in, distance, longest_line
from playtest_engine.language.translation.matches import turn_number
from playtest_engine.language.translation.selections import (
    counter_amount,
    held_by,
    matcher,
    number,
    one,
    project,
    property_named,
    select,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Value

includes("value", "product")
includes("product", "term")
includes("term", "numeral", "things", "that_many", "line")


def _number(at: int) -> Value:
    return Value(inv.NUMBER, at)


@form("value", "{left:value} plus/minus {right:product}", example="Set your score to the die plus 2.", cost=5)
def plus(c: Translator, n: Node) -> Value:
    """Adds or subtracts."""
    return _number(
        c.asm.calculate(i.ADD if n.says("plus") else i.SUBTRACT, number(c, n["left"]), number(c, n["right"]))
    )


@form(
    "product",
    "{left:product} (times | multiplied by | divided by) {right:term} [, rounded up/down]",
    "the remainder of/when {left:value} [is] divided by {right:term}",
    "half [of] {left:term} [, rounded up/down]",
    example=("Add the die times 10 to your score.", "Set your score to half the die, rounded up."),
    cost=5,
)
def times(c: Translator, n: Node) -> Value:
    """Multiplies or divides. Division rounds down unless you say. Dividing by zero gives 0, and is a gap."""
    asm, left, right = c.asm, number(c, n["left"]), number(c, n.get("right") or 2)
    if not n.says("divided", "half"):
        return _number(asm.calculate(i.MULTIPLY, left, right))
    if not n.says("half"):
        with asm.only_if(right, i.EQUAL, i.ZERO):
            c.gap(
                "a number was divided by zero, which gave 0",
                "Put “If … is more than 0,” before the sentence.",
            )
    if n.says("up"):
        return _number(
            asm.calculate(
                i.SUBTRACT, i.ZERO, asm.calculate(i.DIVIDE, asm.calculate(i.SUBTRACT, i.ZERO, left), right)
            )
        )
    return _number(asm.calculate(i.MODULO if n.says("remainder") else i.DIVIDE, left, right))


@form(
    "term",
    "<< {value} >>",
    "double/minus {value:term}",
    example="Set your score to (the die plus 1) times 2.",
    cost=8,
)
def bracketed(c: Translator, n: Node) -> Value:
    """Brackets say what is worked out first."""
    factor = 2 if n.says("double") else -1 if n.says("minus") else 1
    return _number(c.asm.calculate(i.MULTIPLY, number(c, n["value"]), c.asm.constant(factor)))


@form(
    "term",
    "the (higher/larger/greater/lower/smaller of | difference between) {left:value} and {right:value}",
    example="Set your score to the higher of your score and the die.",
    cost=5,
)
def of_two(c: Translator, n: Node) -> Value:
    """The higher or lower of two numbers, or how far apart they are."""
    left, right = c.asm.fresh(number(c, n["left"])), number(c, n["right"])
    if n.says("difference"):
        return _number(apart(c, left, right))
    with c.asm.only_if(right, i.LESS if n.says("lower", "smaller") else i.MORE, left):
        c.asm.copy(left, right)
    return _number(left)


@form("term", "[the] number of players/seats", example="Draw as many cards as the number of players.", cost=1)
def player_total(c: Translator, n: Node) -> Value:
    """All who began the game. For the others, say “the number of players still in”."""
    return c.constant(inv.NUMBER, c.inventory.players)


@form(
    "term",
    "[the] number of {things} [{holder:things} has/hold]",
    "the size of {things}",
    example="Add the number of hearts in your hand to your score.",
    cost=2,
)
def how_many(c: Translator, n: Node) -> Value:
    """Counts things."""
    if holder := n.get("holder"):
        whose = one(c, holder, inv.PLAYER, *inv.ZONES)
        amount = counter_amount(c, n["things"])
        return project(c, amount[0], whose) if amount else _number(held_by(c, n["things"], whose).at)
    things = select(c, n["things"], (*inv.PIECES, inv.PLAYER))
    if things.kind == inv.NUMBER and not things.is_list:
        return things
    if things.kind == inv.PILE and (n.says("size") or not things.is_list):
        return _number(c.asm.load(c.layout.count, first(c, things).at))
    return _number(c.asm.fresh(as_list(c, things).at))


@form(
    "term",
    "[the] number of different {name} in/among/of/on {things}",
    example="Add the number of different suits in your hand to your score.",
    cost=1,
)
def how_many_different(c: Translator, n: Node) -> Value:
    """Counts the different suits, ranks or values."""
    things = _pieces(c, n["things"])
    found = c.asm.new_list(c.asm.room[things.at])
    with members(c, things) as (thing, _):
        c.asm.push_once(found, project(c, _named(c, n, things.kind), thing).at)
    return _number(found)


def _pieces(c: Translator, node: Node) -> Value:
    things = select(c, node, (*inv.PIECES, inv.PILE))
    return contents(c, things, inv.CARD) if things.kind == inv.PILE else as_list(c, things)


def _named(c: Translator, n: Node, kind: str) -> inv.Attribute | inv.Definition:
    if named := property_named(c, n["name"].words, kind):
        return named
    raise Mistake(n["name"], f"A {kind} has no {n['name'].words} in this game.")


@form(
    "term",
    "[the] total/sum [{name}] of/in/on {things}",
    "the {name} in/on {things}",
    example=("Add the total value of your hand to your score.", "Add the total of the dice to your score."),
    cost=3,
)
def total(c: Translator, n: Node) -> Value:
    """Adds up values, or any other property or counter."""
    things = _pieces(c, n["things"])
    if n.get("name"):
        found = project(c, _named(c, n, things.kind), things)
        return found if found.kind != inv.NUMBER or n.says("on") else _number(found.at)
    return _number(as_number(c, things, n["things"]))


@form(
    "term",
    "[the] total [value] of/in {things} , with/counting {soft:things} as {low:numeral} or {high:numeral} "
    ", up to {limit:term}",
    example="Set your score to the total of your hand, with Aces as 1 or 11, up to 21.",
    cost=0,
)
def soft_total(c: Translator, n: Node) -> Value:
    """Each such card counts as the higher number if the total then stays within the limit."""
    asm, things = c.asm, _pieces(c, n["things"])
    low, high = sorted((n["low"], n["high"]), key=lambda each: each.number or 0)
    is_soft, found, softs = matcher(c, n["soft"], things.kind), asm.fresh(i.ZERO), asm.fresh(i.ZERO)
    with members(c, things) as (each, _):
        worth = asm.fresh(as_number(c, each))
        with asm.skippable() as no:
            is_soft.check(each, no)
            asm.copy(worth, number(c, low))
            asm.add(softs, 1)
        asm.emit(i.ADD, found, found, worth)
    more, limit = asm.calculate(i.SUBTRACT, number(c, high), number(c, low)), number(c, n["limit"])
    with asm.times(softs) as loop:
        raised = asm.calculate(i.ADD, found, more)
        asm.jump_if(raised, i.MORE, limit, loop.next)
        asm.copy(found, raised)
    return _number(found)


@form(
    "term",
    "the turn/round number",
    "the number of turns/rounds [played]",
    example="Add the round number to your score.",
    cost=1,
)
def time_number(c: Translator, n: Node) -> Value:
    """Counted from 1. In a game of turns, a round is one time round the table."""
    return _number(c.asm.fresh(turn_number(c) if n.says("turn") else c.layout.cell("round number")))


@form(
    "term",
    "[the] number of times {things} [have] {deed} this turn/round/game",
    "[the] number of {event:passive_noun} this turn/round/game",
    example="Add the number of cards played this round to your score.",
    cost=0,
    flags="tally",
)
def how_often(c: Translator, n: Node) -> Value:
    """Counts what has happened lately."""
    whose = (
        i.ZERO
        if not n.get("things") or n["things"].is_a("some", "people")
        else one(c, n["things"], inv.PLAYER).at
    )
    return _number(c.asm.load(tally_column(c, n), whose))


@form("term", "{owner} seat [number]", example="Add your seat number to your score.", cost=4)
def seat_number(c: Translator, n: Node) -> Value:
    """Seats are numbered from 1."""
    return _number(one(c, n["owner"], inv.PLAYER).at)


@form("that_many", "that many/much", example="Choose a number from 1 to 3. Draw that many cards.", cost=3)
def that_many(c: Translator, n: Node) -> Value:
    """The number, the dice or the size of the group mentioned last."""
    for each in reversed(c.recent):
        if each.kind in (inv.NUMBER, inv.DIE):
            return _number(as_number(c, each))
        if each.is_list:
            return _number(each.at)
    raise Mistake(n, "No number has been mentioned here.")


@form(
    "term",
    "the distance (from {left:things} to | between {left:things} and) {right:things} [, {way}]",
    example="Add the distance from your pawn to the last space to your score.",
    cost=3,
)
def how_far(c: Translator, n: Node) -> Value:
    """In steps along rows and columns, unless you add “counting diagonals”."""
    here, there = (first(c, space_of(c, one(c, n[side]), n[side])) for side in ("left", "right"))
    return _number(distance(c, here, there, bool(n.get("way"))))


@form(
    "line",
    "[the] longest line of {things} [{way}]",
    example="Add the longest line of your discs to your score.",
    cost=0,
)
def line_length(c: Translator, n: Node) -> Value:
    """How many of them are next to each other in a straight line on the grid."""
    return _number(
        longest_line(c, as_list(c, select(c, n["things"], (inv.PAWN, inv.SPACE))), n, directions_in(n))
    )
