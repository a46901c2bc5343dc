"""Actions with counters and marks

A mark is any word in quotation marks. It needs no declaring, and can go on a player, a card, a pawn or a
space.
"""

from dataclasses import replace

from playtest_engine.language.forms.pawns import put
from playtest_engine.language.forms.turns import need_turns
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.amounts import (
    Home,
    amount_in,
    assign,
    change,
    hand_over,
    own_counter,
    shift,
)
from playtest_engine.language.translation.attributes import (
    as_number,
    contents,
    first,
    mark_column,
    members,
    pile_of,
    read,
    zone_for,
)
from playtest_engine.language.translation.blocks import clause
from playtest_engine.language.translation.decisions import begin, require
from playtest_engine.language.translation.flow import MARK_LASTS, NEXT_TURN
from playtest_engine.language.translation.inventory import Attribute
from playtest_engine.language.translation.picks import pick
from playtest_engine.language.translation.rewording import BOTH, as_actions, sides, worded
from playtest_engine.language.translation.selections import (
    counter_amount,
    kind_of,
    need,
    number,
    phrase,
    select,
    select_of,
    single,
)
from playtest_engine.language.translation.translator import Translator, period_of
from playtest_engine.language.translation.values import Mistake, Rule, Value, Wanted


def home_of(c: Translator, node: Node) -> Home:
    """The counter that a phrase such as "your score" names, and whose it is."""
    found = pick(c, node, "choose", ())
    if found.home is None:
        raise Mistake(node, f"“{node.words}” cannot be changed. Name a counter from “Pieces:”.")
    return found.home


@form(
    "action",
    "set/reset/change {things} to {value}",
    "reset/clear/forget {things}",
    example=("Set your score to 0.", "Set the led suit to the suit of the top card of the discard pile."),
    cost=3,
    flags="of_anything",
)
def set_to(c: Translator, n: Node) -> None:
    """Changes a counter, or anything remembered. “Reset” alone goes back to how it started."""
    attribute, holders = home_of(c, n["things"])
    with members(c, holders or Value(inv.NUMBER, i.ZERO)) as (holder, _):
        is_each = holders is not None and holders.is_list
        with c.using(subject=holder if is_each else c.subject):
            new = _value_for(c, attribute, n["value"]) if n.get("value") else c.asm.constant(attribute.start)
        assign(c, attribute, holder if holders else None, new)


def _value_for(c: Translator, attribute: Attribute, node: Node) -> int:
    if attribute.kind == inv.NUMBER:
        with c.asm.muted():
            is_choice = isinstance(
                found := phrase(c, node, inv.NUMBERS), Wanted
            ) and found.description.noun.says("number")
        return (
            single(c, pick(c, node, "choose", inv.NUMBERS, label="{0}")).at if is_choice else number(c, node)
        )
    kinds = inv.NUMBERS[::-1] if attribute.kind == inv.RANK else (attribute.kind,)
    with c.asm.muted():
        is_choice = isinstance(phrase(c, node, kinds), Wanted)
    value = pick(c, node, "choose", kinds) if is_choice else need(phrase(c, node, kinds), kinds, node)  # type: ignore[arg-type]
    return single(c, value).at


@form(
    "action",
    "become the {name}",
    "is now the {name}",
    example="The next player becomes the dealer.",
    cost=3,
    flags="of_anything",
)
def become(c: Translator, n: Node) -> None:
    """The table remembers this player, or this piece, by that name."""
    subject = c.subject or c.actor(n)
    attribute = c.inventory.find(n["name"].words, Attribute, inv.TABLE)
    if attribute is None or attribute.kind != subject.kind:
        raise Mistake(
            n["name"], "Declare this under “Pieces:”.", f"A {subject.kind} called the {n['name'].words}."
        )
    assign(c, attribute, None, subject.at)


@form(
    "action",
    "add {value} to {things}",
    "subtract/deduct {value} from {things}",
    "lose {value:term} from {things:counter}",
    "increase/raise/decrease/reduce/lower {things} by {value}",
    example=("Add the die to your score.", "Reduce each other player's score by 1."),
    cost=4,
    flags="begins of_anything",
)
def add(c: Translator, n: Node) -> None:
    """Changes a counter by a number. Adding cards to a pile puts them there."""
    if n.says("add") and kind_of(c, n["things"]) in inv.ZONES:
        put(c, replace(n, slots={"things": n["value"], "to": n["things"]}))
        return
    begin(c)
    is_amount = isinstance((counter_amount(c, n["value"]) or (0, 0))[1], Wanted)
    amount = amount_in(c, n["value"])[1] if is_amount else number(c, n["value"])
    change(
        c,
        home_of(c, n["things"]),
        amount,
        n.says("subtract", "deduct", "lose", "decrease", "reduce", "lower"),
    )


@form(
    "action",
    "double/halve {things}",
    "multiply/divide {things} by {value}",
    example="Double your score.",
    cost=3,
    flags="of_anything",
)
def scale(c: Translator, n: Node) -> None:
    """Halving and dividing round down."""
    attribute, holders = home_of(c, n["things"])
    factor = number(c, n.get("value") or 2)
    if attribute.kind != inv.NUMBER:
        raise Mistake(n["things"], f"The {attribute.name} is not a number.")
    if n.says("divide"):
        with c.asm.only_if(factor, i.EQUAL, i.ZERO):
            c.gap("a number was divided by zero, which gave 0")
    with members(c, holders or Value(inv.NUMBER, i.ZERO)) as (each, _):
        holder = each if holders else None
        op = i.DIVIDE if n.says("halve", "divide") else i.MULTIPLY
        assign(c, attribute, holder, c.asm.calculate(op, read(c, attribute, holder).at, factor))


@form(
    "action",
    "gain/get/earn/win/score/receive/lose {things}",
    "score/lose {value}",
    example=("Gain 2 coins.", "Lose coins equal to the die.", "Score 3."),
    cost=4,
    flags="begins of_anything",
)
def gain(c: Translator, n: Node) -> None:
    """From or to the bank. A number alone goes to the player's score, as do “points”. Dice can be gained and
    lost too."""
    node = n.get("things") or n["value"]
    found = counter_amount(c, node) if node.category == "things" else None
    if not found and kind_of(c, node, (inv.DIE,)) == inv.DIE and not node.is_a("the_dice"):
        _move_dice(c, n)
        return
    begin(c)
    if found and (isinstance(found[1], Wanted) or n.says("lose")):
        attribute, amount = amount_in(c, node)
    else:
        scores = [c.inventory.find(name, Attribute, inv.PLAYER) for name in ("score", "points")]
        if not (score := scores[0] or scores[1]) or not n.says("score", "lose"):
            raise Mistake(node, "Name a counter from “Pieces:” and an amount, as in “2 coins”.")
        attribute, amount = score, number(c, node)
    change(c, own_counter(c, attribute, n), amount, n.says("lose"))


@form(
    "things",
    "half [of] {things:counter} [, rounded up/down]",
    example="Give half your coins to the next player.",
    cost=2,
)
def half_of(c: Translator, n: Node) -> Value:
    """It rounds down unless you say."""
    asm, whole = c.asm, select(c, n["things"], inv.NUMBERS)
    amount = asm.calculate(i.ADD, as_number(c, whole, n["things"]), asm.constant(int(n.says("up"))))
    home = whole.home if whole.kind == inv.NUMBER else None
    return Value(inv.NUMBER, asm.calculate(i.DIVIDE, amount, asm.constant(2)), home=home)


def _move_dice(c: Translator, n: Node) -> None:
    """Lost dice wait on the table, from where they can be gained again."""
    own, spare = (
        zone_for(c, c.actor(n), inv.DIE),
        pile_of(c, c.inventory.tray if c.inventory.has_pool else c.inventory.box),
    )
    source, to = (own, spare) if n.says("lose") else (spare, own)
    wanted = phrase(c, n["things"], (inv.DIE,))
    begin(c)
    with c.asm.times(number(c, wanted.count if isinstance(wanted, Wanted) else 1)):
        die = first(c, contents(c, source, inv.DIE))
        require(c, die.at, i.UNEQUAL, i.ZERO, f"there was no die to {'lose' if n.says('lose') else 'gain'}")
        c.asm.emit(i.MOVE, die.at, to.at, i.FACE_DOWN)
        c.say("{0} loses a die." if n.says("lose") else "{0} gains a die.", c.actor(n))


@form(
    "action",
    "move/take/transfer {numeral} from {source:counter} to {to:counter}",
    example="Move 1 from your coins to your score.",
    cost=1,
    flags="begins",
)
def move_amount(c: Translator, n: Node) -> None:
    """From one counter to another, as far as the first has enough. “Move the pot to your coins” moves all."""
    shift(c, n["source"], n["to"], number(c, n["numeral"]))


@form("action", "pay/spend {things}", example="You may pay 3 coins and draw a card.", cost=4, flags="begins")
def pay(c: Translator, n: Node) -> None:
    """All or nothing. A player who has too few pays nothing, and the rest of the sentence is skipped."""
    if not counter_amount(c, n["things"]):
        raise Mistake(n["things"], "Name a counter and an amount, as in “2 coins”. For cards, say “discard”.")
    hand_over(c, n, None, False)


@form(
    "action",
    "(is [now | marked] | become) {quoted} [[for] [the rest of] this turn/round | until your/their "
    "next turn]",
    "mark {things} [as] {quoted} [[for] [the rest of] this turn/round | until your/their next turn]",
    "is (no longer | not) {quoted}",
    "unmark {things} [as] {quoted}",
    example=('You are "safe" this round.', 'Mark the center "burnt".', 'Each player is no longer "safe".'),
    cost=26,
    flags="begins of_anything",
)
def mark(c: Translator, n: Node) -> None:
    """A mark lasts until it is taken off, or for this turn or round, or until a player's next turn. Test it
    with “is”."""
    things = pick(c, n["things"], "mark", inv.THINGS) if n.get("things") else c.subject or c.actor(n)
    begin(c)
    word, is_off = c.inventory.word(n["quoted"].words), n.says("no", "not", "unmark")
    period = NEXT_TURN if n.says("next") else period_of(n)
    if not is_off:
        c.marks_set[word].add((things.kind, period))
    with members(c, things) as (thing, _):
        lasts = c.asm.constant(0 if is_off else MARK_LASTS[period])
        if period == NEXT_TURN:
            need_turns(c, n)
            whose = c.need_you(n) if n.says("your") else thing if thing.kind == inv.PLAYER else c.actor(n)
            lasts = c.asm.calculate(i.ADD, lasts, whose.at)
        c.asm.store(mark_column(c, word), thing.at, lasts)
        c.say("{0} is no longer {1}." if is_off else "{0} is {1}.", thing, n["quoted"].words, kind="mark")
    if n.get("things"):
        c.mention(things)


@form(
    "simple_sentence",
    "{things:counter} (go up/down | rises | falls | drops | increases | decreases) by {value}",
    "{things:counter} (becomes | is set to | (goes | drops | falls) [back] to) {to:value}",
    example=("Your score goes up by 2.", "Your score goes back to 0."),
    cost=1,
)
def counter_changes(c: Translator, n: Node) -> None:
    """The same as “Raise”, “Lower” and “Set”."""
    if n.get("to"):
        action = worded("set_to", "set", ("things", n["things"]), "to", ("value", n["to"]))
    else:
        verb = "raise" if n.says("up", "rises", "increases") else "lower"
        action = worded("add", verb, ("things", n["things"]), "by", ("value", n["value"]))
    clause(c, None, as_actions(action), False)


@form("rule", "{sentence:head_start}", example="Seat 2 starts with 8 coins.", cost=0)
def starts_with(c: Translator, n: Node) -> None:
    """Sets a counter during the set-up."""
    c.rules["set-up"].append(Rule(c.sentence, n, c.is_on))


includes("simple_sentence", "head_start")


@form("head_start", "{who:things} starts [the game] with {things}", cost=1)
def head_start(c: Translator, n: Node) -> None:
    c.count_run()
    with members(c, select_of(c, n["who"], inv.PLAYER)) as (player, _), c.using(subject=player):
        for each in sides(n["things"], BOTH):
            if not counter_amount(c, each):
                text = "Name a counter and an amount. Cards are dealt under “Set-up:”."
                raise Mistake(each, text, "Deal 5 cards to each player.")
            attribute, amount = amount_in(c, each)
            assign(c, *own_counter(c, attribute, n), amount)
