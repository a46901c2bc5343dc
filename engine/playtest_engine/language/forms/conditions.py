"""Conditions

A *condition* follows “If”, “When”, “unless” or “until”. Most are some *things* and then a *predicate*.
"""

from contextlib import suppress
from dataclasses import replace

from playtest_engine.language.forms.qualities import like
from playtest_engine.language.header import slug
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import (
    all_of,
    any_of,
    as_list,
    as_number,
    first,
    negated,
    one_of,
    read,
    strength,
    zone_for,
)
from playtest_engine.language.translation.comparisons import best
from playtest_engine.language.translation.decisions import check_possible
from playtest_engine.language.translation.events import remembered_column, tally_column
from playtest_engine.language.translation.geometry import directions_in, longest_line, on_spaces
from playtest_engine.language.translation.groups import find_group
from playtest_engine.language.translation.inventory import Fixed
from playtest_engine.language.translation.matches import turn_number
from playtest_engine.language.translation.rewording import worded
from playtest_engine.language.translation.selections import (
    check_amount,
    held_by,
    kind_of,
    matcher,
    number,
    one,
    phrase,
    players,
    select,
    select_of,
    word_value,
)
from playtest_engine.language.translation.statements import check_statement, has_test, progress
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import in_rule, match_thing
from playtest_engine.language.translation.turn_order import current_player
from playtest_engine.language.translation.values import Mistake, Test, Trigger, Value, Wanted, WrongKind

includes("condition", "conjunction")
includes("conjunction", "simple_condition")


@form(
    "condition",
    "[either] {left:condition} , or {right:conjunction}",
    example="If the die is 6 or your hand is empty, draw a card.",
)
def either_holds(c: Translator, n: Node, no: int) -> None:
    """One or both. “And” binds more tightly than “or”."""
    with c.asm.skippable() as yes:
        with c.asm.skippable() as not_left:
            c.translate(n["left"], not_left)
            c.asm.jump(yes)
        c.translate(n["right"], no)


@form(
    "conjunction",
    "{left:conjunction} , and/but {right:simple_condition}",
    example="If the die is 6 and you have a heart, draw a card.",
)
def both_hold(c: Translator, n: Node, no: int) -> None:
    """Both."""
    c.translate(n["left"], no)
    c.translate(n["right"], no)


@form(
    "simple_condition",
    "[not] << {condition} >>",
    example="If (the die is 1 or the die is 2) and you have a heart, draw a card.",
)
def bracketed_condition(c: Translator, n: Node, no: int) -> None:
    """Brackets say what belongs together."""
    with c.asm.skippable() as yes:
        c.translate(n["condition"], yes if n.says("not") else no)
        if n.says("not"):
            c.asm.jump(no)


@form("simple_condition", "{value} {predicate}", example="If every player has a heart, draw a card.", cost=5)
def statement(c: Translator, n: Node, no: int) -> None:
    """Says something of one thing, of “a” thing, of “every” or “no” thing, or of so many."""
    check_statement(c, n["value"], n["predicate"], no)


@form(
    "simple_condition",
    "there is {things}",
    example="If there are at least 3 cards in the discard pile, draw a card.",
)
def there_is(c: Translator, n: Node, no: int) -> None:
    """Counts the things that fit."""
    with c.asm.muted():
        found = phrase(c, n["things"])
    things = as_list(c, select(c, n["things"]))
    if isinstance(found, Wanted) and found.description.patterns:
        things = find_group(c, found, things)
    if isinstance(found, Wanted) and found.mode not in (v.THE, v.EVERY):
        check_amount(c, found, things.at, no)
    else:
        c.asm.jump_if(things.at, i.EQUAL, i.ZERO, no)
    c.mention(first(c, things) if isinstance(found, Wanted) and found.count == 1 else things)


@form(
    "simple_condition",
    "it/this is [not] {owner} turn",
    "it/this is [not] (the first turn/round | turn/round {numeral})",
    example=("If it is seat 1's turn, draw a card.", "If it is the first round, draw a card."),
    cost=2,
)
def time_is(c: Translator, n: Node, no: int) -> None:
    """Whose turn it is, or which turn or round."""
    if n.get("owner"):
        now, wanted = current_player(c).at, one(c, n["owner"], inv.PLAYER).at
    else:
        now, wanted = (
            turn_number(c) if n.says("turn") else c.layout.cell("round number"),
            number(c, n.get("numeral") or 1),
        )
    c.asm.jump_if(now, i.EQUAL if n.says("not") else i.UNEQUAL, wanted, no)


@form(
    "moment",
    "in/on/during (the first [{numeral}] turn/round/trick | turn/round {numeral})",
    "on/during your/their first turn",
    "as your/their last card",
    example=("You cannot play a King in the first 2 rounds.", "You cannot play an 8 as your last card."),
    cost=2,
)
def moment(c: Translator, n: Node, no: int) -> None:
    """When a “cannot” or “must” rule applies. “Your first turn” is any of yours in the first round."""
    if n.says("card"):
        held = c.asm.load(c.layout.count, zone_for(c, c.actor(n), inv.CARD, n).at)
        c.asm.jump_if(held, i.UNEQUAL, c.asm.constant(1), no)
        return
    now = turn_number(c) if n.says("turn") and not n.says("your", "their") else c.layout.cell("round number")
    c.asm.jump_if(now, i.MORE if n.says("first") else i.UNEQUAL, number(c, n.get("numeral") or 1), no)


@form(
    "simple_condition",
    "[the] [house rule] {quoted} is on/off",
    example='If "Lucky six" is on, draw a card.',
    cost=2,
)
def house_rule_is(c: Translator, n: Node, no: int) -> None:
    """Whether a house rule is switched on."""
    value = c.settings.get(slug(n["quoted"].words))
    if value not in ("yes", "no"):
        raise Mistake(n["quoted"], "No house rule has this name.")
    if (value == "yes") != n.says("on"):
        c.asm.jump(no)


@form(
    "simple_condition",
    "a {chance} chance (comes up | succeeds)",
    "a chance of {chance} (comes up | succeeds)",
    example="If a 1 in 4 chance comes up, draw a card.",
)
def by_chance(c: Translator, n: Node, no: int) -> None:
    """Luck without a die."""
    if c.is_pure and not c.bot:
        raise Mistake(n, "Luck cannot decide this. Put it in a sentence of its own, with “If”.")
    c.asm.jump_if(c.asm.random(c.asm.constant(i.MILLION)), i.AT_LEAST, c.translate(n["chance"]), no)


@form("chance", "{numeral} %", "{numeral} in {of:numeral}", "the {name}")
def chance(c: Translator, n: Node) -> int:
    if name := n.get("name"):
        setting = c.inventory.find(name.words, Fixed)
        if setting is None or setting.kind != inv.CHANCE:
            raise Mistake(name, "This must be a setting that is a chance, such as “The risk is 25%.”")
        return i.BOT_SETTINGS + setting.value if setting.is_of_bot else c.asm.constant(setting.value)
    times, of = n["numeral"].number, n["of"].number if n.get("of") else 100
    if not 0 <= times <= of or of == 0:
        raise Mistake(n, "A chance is from 0% to 100%.")
    return c.asm.constant(i.MILLION * times // of)


def _maybe_not(c: Translator, n: Node, test: Test) -> Test:
    return negated(c, test) if n.says("not", "cannot") else test


@form(
    "predicate",
    "(is [not] | [do not] show | [do not] equal) {state}",
    example="If the die shows 1, end your turn.",
    cost=2,
)
def is_so(c: Translator, n: Node, kind: str) -> Test:
    """Any adjective, quality, number or thing."""
    return _maybe_not(c, n, c.translate(n["state"], kind))


@form(
    "predicate",
    "[do not] have/hold/contain {things}",
    example=("If you have 3 coins, draw a card.", "If the discard pile has a Queen, draw a card."),
    cost=3,
)
def has(c: Translator, n: Node, kind: str) -> Test:
    """Of counters, cards in a hand or a pile, dice and pawns."""
    return _maybe_not(c, n, has_test(c, n["things"]))


@form(
    "predicate",
    "([do not] have/hold | is [not]) {rankings}",
    example="If you have the most coins, discard a card.",
    cost=1,
)
def leads(c: Translator, n: Node, kind: str) -> Test:
    """Nobody has more. A tie counts."""
    things = (
        players(c) if kind == inv.PLAYER else Value(kind, c.asm.table(c.inventory.ids(kind)), is_list=True)
    )
    return _maybe_not(c, n, one_of(c, best(c, things, tuple(n["rankings"].listed()))))


@form("predicate", "is [not] first/last", example="If you are last, draw a card.", cost=30)
def stands(c: Translator, n: Node, kind: str) -> Test:
    """Short for “is in first place” and “is in last place”."""
    if kind != inv.PLAYER:
        raise Mistake(n, f"Only a player can be first or last, not a {kind}.")
    place = worded("by_standing", "in last place" if n.says("last") else "in first place")
    return _maybe_not(c, n, one_of(c, best(c, players(c), (place,))))


@form(
    "predicate",
    "[do not] match {things} [in/by {names}]",
    example="Play a card that matches the top card of the discard pile in color or rank.",
    cost=3,
)
def matches(c: Translator, n: Node, kind: str) -> Test:
    """Has the same suit or rank, or the same of the properties that you name."""
    return _maybe_not(c, n, like(c, n, kind))


@form(
    "predicate",
    "[do not] beat {value}",
    example="Play a card that beats the top card of the discard pile.",
    cost=3,
)
def beats(c: Translator, n: Node, kind: str) -> Test:
    """Goes by the rules that say what beats what. Where none applies either way, the higher one wins."""
    asm, other = (
        c.asm,
        one(c, n["value"]) if kind_of(c, n["value"], (kind,)) != kind else one(c, n["value"], kind),
    )

    def check(thing: Value, no: int) -> None:
        with asm.skippable() as yes:
            for rule in c.rules["beats"]:
                for winner, loser, label in ((thing, other, yes), (other, thing, no)):
                    with in_rule(c, rule) as end, suppress(WrongKind), c.using(recent=[]):
                        tests = [
                            matcher(c, rule.node[side], each.kind)
                            for side, each in (("winner", winner), ("loser", loser))
                        ]
                        tests[0].check(winner, end)
                        tests[1].check(loser, end)
                        with asm.skippable() as one_way:
                            # "Jokers beat every card" does not settle two jokers.
                            tests[0].check(loser, one_way)
                            tests[1].check(winner, one_way)
                            asm.jump(end)
                        c.count_run()
                        asm.jump(label)
            if kind == inv.WORD:
                asm.jump(no)
            else:
                asm.jump_unless(strength(c, thing), i.MORE, strength(c, other, n["value"]), no)

    return _maybe_not(c, n, Test(check))


@form(
    "predicate",
    "[have [not] | do not] (reach | reached | get to) {value}",
    example=("If your score reaches 10, draw a card.", "Each player who has reached space 5 draws a card."),
    cost=3,
)
def reaches(c: Translator, n: Node, kind: str) -> Test:
    """Is there or beyond. A number alone is a player's score, or else the space of their pawn."""

    def check(thing: Value, no: int) -> None:
        now, goal = progress(c, thing, n["value"])
        c.asm.jump_if(now, i.LESS, goal, no)

    return _maybe_not(c, n, Test(check))


@form("predicate", "[do not] divide {value}", example="Discard a card that divides 12.", cost=3)
def divides(c: Translator, n: Node, kind: str) -> Test:
    """Goes into the other with nothing left over."""
    asm, other = c.asm, number(c, n["value"])

    def check(thing: Value, no: int) -> None:
        asm.jump_if(value := as_number(c, thing), i.EQUAL, i.ZERO, no)
        asm.jump_if(asm.calculate(i.MODULO, other, value), i.UNEQUAL, i.ZERO, no)

    return _maybe_not(c, n, Test(check))


@form("predicate", "can/cannot {action}", example="If you cannot play a red card, draw a card.", cost=3)
def can(c: Translator, n: Node, kind: str) -> Test:
    """Whether the player has a legal way to do it, with every “cannot” and “must” rule obeyed."""

    def check(player: Value, no: int) -> None:
        with c.using(subject=player):
            check_possible(c, n["action"], no)

    return _maybe_not(c, n, Test(check))


@form(
    "predicate",
    "[do not] have {things} in a line/row [{way}]",
    example="If you have 3 discs in a line, you win.",
    cost=1,
)
def has_line(c: Translator, n: Node, kind: str) -> Test:
    """Next to each other on a grid: across, down or diagonally."""

    def check(player: Value, no: int) -> None:
        length = longest_line(c, held_by(c, n["things"], player), n, directions_in(n))
        with c.asm.muted():
            wanted = phrase(c, n["things"], inv.PIECES)
        if not isinstance(wanted, Wanted):
            raise Mistake(n["things"], "Say how many, as in “4 discs in a line”.")
        check_amount(c, wanted, length, no)

    return _maybe_not(c, n, Test(check))


@form(
    "predicate",
    "[do not] roll/rolled ([a total of] {state} [on any die] | {state:pattern})",
    example="If you rolled a 6, draw a card.",
    cost=4,
)
def rolled(c: Translator, n: Node, kind: str) -> Test:
    """By the player's last roll. “Doubles” and “on any die” go by the dice last rolled."""
    if kind != inv.PLAYER:
        raise WrongKind(n, f"Only a player can roll, not a {kind}.")
    trigger = Trigger(("roll",), thing=n["state"], node=n)
    return _maybe_not(
        c, n, Test(lambda player, no: match_thing(c, trigger, read(c, c.inventory.roll, player), no))
    )


@form(
    "predicate",
    "[do not] draw/drew {things}",
    example="Draw cards until you draw a heart.",
    cost=4,
    flags="remembers",
)
def drew(c: Translator, n: Node, kind: str) -> Test:
    """By the last card that the player drew."""
    if kind != inv.PLAYER:
        raise WrongKind(n, f"Only a player can draw, not a {kind}.")
    column = remembered_column(c, "draw", Value(inv.CARD, 0))

    def check(player: Value, no: int) -> None:
        card = Value(inv.CARD, c.asm.load(column, player.at), is_secret=True)
        c.asm.jump_if(card.at, i.EQUAL, i.ZERO, no)
        matcher(c, n["things"], inv.CARD).check(card, no)

    return _maybe_not(c, n, Test(check))


@form(
    "simple_condition",
    "there is a tie for {rankings}",
    example="If there is a tie for the most coins, draw a card.",
    cost=2,
)
def is_tied(c: Translator, n: Node, no: int) -> None:
    """Two or more players come first. They are then “those players”."""
    tied = best(c, players(c), tuple(n["rankings"].listed()))
    c.asm.jump_if(tied.at, i.LESS, c.asm.constant(2), no)
    c.mention(tied)


@form(
    "predicate",
    "(chose | picked | did not choose) {state}",
    example='Each player who chose "Hold" draws a card.',
    cost=1,
    flags="remembers",
)
def chose(c: Translator, n: Node, kind: str) -> Test:
    """By the player's last choice of that sort."""
    value = n["state"].get("value")
    is_quoted = any(part.category == "quoted" for part in n.walk())
    sort = Value(inv.WORD if is_quoted else kind_of(c, value) if value else inv.NUMBER, 0)
    if not is_quoted and (word := next((part for part in n.walk() if part.category == "word"), None)):
        sort = word_value(c, word)
    test: Test = c.translate(n["state"], sort.kind)
    column = remembered_column(c, "choose", sort)
    return _maybe_not(
        c, n, Test(lambda player, no: test.check(replace(sort, at=c.asm.load(column, player.at)), no))
    )


@form(
    "predicate",
    "[have/did [not] [already]] {deed} [{times:quantity} times] this turn/round/game",
    example="If you have not played a card this turn, draw a card.",
    cost=0,
    flags="tally",
)
def has_done(c: Translator, n: Node, kind: str) -> Test:
    """What a player has done lately."""
    if kind != inv.PLAYER:
        raise WrongKind(n, f"Only a player can have done this, not a {kind}.")
    return _maybe_not(
        c, n, Test(lambda player, no: _check_tally(c, n, c.translate(n["deed"]), player.at, no))
    )


@form(
    "simple_condition",
    "{event:passive} [{times:quantity} times] this turn/round/game",
    example="If at least 2 cards were played this round, draw a card.",
    cost=0,
    flags="tally",
)
def was_done(c: Translator, n: Node, no: int) -> None:
    """What anyone has done lately."""
    trigger: Trigger = c.translate(n["event"])
    with c.asm.skippable() as yes:
        _check_tally(c, n, trigger, i.ZERO, yes if n["event"].says("not") else no)
        if n["event"].says("not"):
            c.asm.jump(no)


def _check_tally(c: Translator, n: Node, trigger: Trigger, whose: int, no: int) -> None:
    count = c.asm.load(tally_column(c, n), whose)
    with c.asm.muted(), c.using(you=c.you or Value(inv.PLAYER, i.ZERO)):
        is_counted = (
            trigger.thing and trigger.thing.category == "things" and trigger.verbs[0] not in ("roll",)
        )
        wanted = phrase(c, trigger.thing, inv.PIECES) if is_counted and trigger.thing else None
    if times := n.get("times"):
        check_amount(c, Wanted(v.Description(n), *c.translate(times)), count, no)
    elif isinstance(wanted, Wanted) and wanted.mode not in (v.THE, v.EVERY):
        check_amount(c, wanted, count, no)
    else:
        c.asm.jump_if(count, i.EQUAL, i.ZERO, no)


@form(
    "predicate",
    "{left:predicate} , and/or/but {right:predicate}",
    example="Each player who has a heart and has no coins draws a card.",
    cost=12,
)
def joined_predicates(c: Translator, n: Node, kind: str) -> Test:
    """Both, or either."""
    tests = [c.translate(n[side], kind) for side in ("left", "right")]
    return any_of(c, tests) if n.says("or") else all_of(tests)


@form(
    "predicate",
    "[do not] land/landed on {things}",
    example="If you land on space 4 or 5, draw a card.",
    cost=30,
)
def landed(c: Translator, n: Node, kind: str) -> Test:
    """Is on that space now. For every time that a pawn lands there, write a “When” rule."""
    return _maybe_not(c, n, on_spaces(c, kind, select_of(c, n["things"], inv.SPACE), n))
