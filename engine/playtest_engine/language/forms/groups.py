"""Groups

A *pattern* says what must be true of several pieces together: “3 cards of the same rank”. A player picks such
a group one piece at a time, and is offered only the pieces that can still complete it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import FORMS, form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.assembler import Loop
from playtest_engine.language.translation.attributes import (
    as_list,
    as_number,
    column_test,
    contents,
    members,
    negated,
    new_list,
    read,
    zone_for,
)
from playtest_engine.language.translation.inventory import Attribute
from playtest_engine.language.translation.poker import HANDS, PLACE, poker_rank
from playtest_engine.language.translation.selections import last_roll, need, number, property_named, select
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import (
    AT_LEAST,
    SOME,
    Description,
    GroupTest,
    Mistake,
    Noun,
    Test,
    Value,
    Wanted,
)


def _property(c: Translator, n: Node, kind: str) -> Attribute:
    inventory = c.inventory
    if not n.get("name"):
        is_worded = kind == inv.DIE and inv.DIE in inventory.symbol.holders
        return (
            inventory.rank
            if kind in inventory.rank.holders
            else inventory.symbol
            if is_worded
            else inventory.value
        )
    named = property_named(c, n["name"].words, kind)
    if not isinstance(named, Attribute):
        raise Mistake(n["name"], f"A {kind} has no {n['name'].words} in this game.")
    return named


def _telling_apart(c: Translator) -> Attribute:
    """What makes two cards of an author's own the same."""
    inventory, cards = c.inventory, c.inventory.ids(inv.CARD)
    if all(inventory.title.values.get(card) for card in cards):
        return inventory.title
    printed = [each for each in (inventory.value, *inventory.attributes) if any(map(each.values.get, cards))]
    return inventory.value if "worth" in c.used else next(iter(printed), inventory.value)


@contextmanager
def _each_value(c: Translator, attribute: Attribute, group: Value) -> Iterator[tuple[int, Loop]]:
    """Wild pieces are left out, since they fit anything."""
    with members(c, group) as (thing, loop):
        yield read(c, attribute, thing, wild=loop.next).at, loop


@form(
    "pattern",
    "[all] (of/with/in/showing the same | of/with/in/showing different) {name}",
    "all (the same | different | equal)",
    "the same",
    "doubles",
    example=("Discard 2 cards of the same rank.", "When you roll doubles, take another turn."),
    cost=4,
)
def alike(c: Translator, n: Node, kind: str, most: int) -> GroupTest:
    """All alike, or no two alike. Unless you say, cards go by rank, or else by name, or else by value."""
    asm, attribute = c.asm, _property(c, n, kind)
    if kind == inv.CARD and not n.get("name") and attribute is c.inventory.value:
        attribute = _telling_apart(c)

    def check(group: Value, no: int) -> None:
        asm.jump_if(group.at, i.EQUAL, i.ZERO, no)
        met = asm.new_list(asm.room[group.at])
        with _each_value(c, attribute, group) as (value, _):
            if n.says("different"):
                asm.jump_if(asm.occurrences(met, value), i.MORE, i.ZERO, no)
            else:
                with asm.only_if(met, i.MORE, i.ZERO):
                    asm.jump_if(value, i.UNEQUAL, met + 1, no)
            asm.push(met, value)

    return GroupTest(check, check)


@form(
    "pattern",
    "in a run/sequence",
    "in sequence",
    example="Discard 3 or more cards of the same suit in a run.",
    cost=4,
)
def in_a_run(c: Translator, n: Node, kind: str, most: int) -> GroupTest:
    """Ranks, or values, that follow one another."""
    asm, attribute = c.asm, _property(c, n, kind)

    def within(length: int | None) -> Callable[[Value, int], None]:
        def check(group: Value, no: int) -> None:
            met = asm.new_list(asm.room[group.at])
            with _each_value(c, attribute, group) as (value, _):
                with asm.each(met) as other:
                    gap = asm.calculate(i.SUBTRACT, value, other.item)
                    asm.jump_if(gap, i.EQUAL, i.ZERO, no)
                    asm.jump_if(gap, i.AT_LEAST, group.at if length is None else length, no)
                    asm.jump_if(
                        asm.calculate(i.SUBTRACT, i.ZERO, gap),
                        i.AT_LEAST,
                        group.at if length is None else length,
                        no,
                    )
                asm.push(met, value)

        return check

    return GroupTest(within(None), within(most))


@form(
    "pattern",
    "([that/which] add up to | adding up to | totalling/totaling | whose values add up to | with a "
    "total of) {state}",
    example="Discard any number of cards that add up to 15.",
    cost=3,
)
def adding_up(c: Translator, n: Node, kind: str, most: int) -> GroupTest:
    """By their total value."""
    state = n["state"]
    if state.is_a("being"):
        test = column_test(c, 0, i.EQUAL, number(c, state["value"]))
    else:
        test = c.translate(state, inv.NUMBER)

    def check(group: Value, no: int) -> None:
        test.check(Value(inv.NUMBER, as_number(c, group)), no)

    def prune(group: Value, no: int) -> None:
        assert test.compare
        c.asm.jump_if(as_number(c, group), i.MORE, test.compare[2], no)

    has_ceiling = test.compare and test.compare[1] in (i.EQUAL, i.LESS, i.AT_MOST)
    # More pieces can only add to the total, unless some are worth less than nothing.
    may_be_negative = (
        any(
            token.key == "minus" or (token.number or 0) < 0
            for s in c.rulebook.sentences
            if s.node
            for token in s.node.tokens()
        )
        if has_ceiling
        else True
    )
    return GroupTest(check, None if may_be_negative else prune)


@form(
    "pattern",
    "such that {condition}",
    example="Discard 2 cards such that the lowest of them divides the highest of them.",
    cost=4,
)
def such_that(c: Translator, n: Node, kind: str, most: int) -> GroupTest:
    """Any condition at all, in which “them” is the group."""

    def check(group: Value, no: int) -> None:
        with c.using(recent=[*c.recent, group]):
            c.translate(n["condition"], no)

    return GroupTest(check)


@form(
    "things",
    "a {pattern:short_pattern} [{also:pattern}] [in/from {place:things}]",
    example="If you have a pair, discard them.",
    cost=4,
)
def short_group(c: Translator, n: Node) -> Wanted:
    """A pair or a set has one rank. A run has ranks in a row."""
    pattern = n["pattern"]
    qualities = (
        (Node("quality", FORMS["located"], n.parts[2:], {"value": n["place"]}),) if n.get("place") else ()
    )
    mode = AT_LEAST if pattern.says("more") else SOME
    patterns = (pattern, *filter(None, [n.get("also")]))
    return Wanted(Description(pattern, qualities, patterns=patterns), mode, pattern.get("size") or 2)


@form("short_pattern", "pair | set/run of {size:numeral} [or more] [card/die]", cost=1)
def short_pattern(c: Translator, n: Node, kind: str = "", most: int = 0) -> GroupTest | Noun:
    if not kind:
        return Noun(
            inv.DIE if n.says("die") or not c.inventory.count(inv.CARD) or c.hint == (inv.DIE,) else inv.CARD
        )
    return (in_a_run if n.says("run") else alike)(c, n, kind, most)


@form(
    "predicate",
    "[do not] (is [not] {pattern} | make/form {poker_hand})",
    "[do not] {pattern:total_pattern}",
    "[do not] {pattern:matching_pattern}",
    example=(
        "If your cards are all of the same color, draw a card.",
        "If your hand makes a full house, you win.",
    ),
    cost=1,
)
def make_pattern(c: Translator, n: Node, kind: str) -> Test:
    """Says it of some pieces as a whole. For a poker hand, it is the best five cards that count."""

    def check(things: Value, no: int) -> None:
        things = as_list(c, contents(c, things, inv.CARD) if things.kind == inv.PILE else things)
        if hand := n.get("poker_hand"):
            sort = c.asm.calculate(i.DIVIDE, poker_rank(c, things), c.asm.constant(PLACE))
            name = tuple(token.key for token in hand.tokens() if token.key not in ("a", "of", "or", "better"))
            c.asm.jump_unless(
                sort, i.AT_LEAST if hand.says("better") else i.EQUAL, c.asm.constant(HANDS.index(name)), no
            )
        else:
            c.translate(n["pattern"], things.kind, things.at).check(things, no)

    return negated(c, Test(check)) if n.says("not") else Test(check)


@form(
    "matching_pattern",
    "match [each other]",
    example="Draw 2 cards.\nIf they match, draw a card.",
    cost=8,
)
def matching_pattern(c: Translator, n: Node, kind: str, most: int) -> GroupTest:
    """Short for “are all the same”."""
    return alike(c, n, kind, most)


@form(
    "predicate",
    "[do not] have/hold/roll/rolled {poker_hand}",
    example=("If you have a full house, draw a card.", "If you rolled three of a kind, draw a card."),
    cost=12,
)
def has_poker_hand(c: Translator, n: Node, kind: str) -> Test:
    """Of the player's hand, or of the dice if it says “rolled” or the game has no cards."""
    need(Value(kind, i.ZERO), (inv.PLAYER,), None)

    def check(player: Value, no: int) -> None:
        if c.inventory.count(inv.CARD) and not n.says("roll", "rolled"):
            things = zone_for(c, player, inv.CARD, n)
        elif c.inventory.has_pool:
            things = last_roll(c)
        else:
            things = contents(c, zone_for(c, player, inv.DIE, n), inv.DIE)
        make_pattern(c, n, things.kind).check(things, no)

    return Test(check)


@form("total_pattern", "add up to {state}", cost=1)
def total_pattern(c: Translator, n: Node, kind: str, most: int) -> GroupTest:
    return adding_up(c, n, kind, most)


@form(
    "poker_hand",
    "[a] (pair | two pair | three of a kind | straight | flush | full house | four of a kind | "
    "straight flush | five of a kind) [or better]",
)
def poker_hand(c: Translator, n: Node) -> None: ...


@form(
    "term",
    "[the] poker (rank | hand) of/in {things} [(with | plus) {more:things}]",
    example="The player with the highest poker rank of their hand with the discard pile wins.",
    cost=1,
)
def poker_value(c: Translator, n: Node) -> Value:
    """A number that is higher for a better poker hand, from the best five of the cards or dice."""
    parts = [select(c, n[slot], (inv.CARD, inv.DIE, inv.PILE)) for slot in ("things", "more") if n.get(slot)]
    parts = [contents(c, part, inv.CARD) if part.kind == inv.PILE else as_list(c, part) for part in parts]
    joined = new_list(c, parts[0].kind)
    for part in parts:
        with members(c, need(part, (parts[0].kind,), n)) as (thing, _):
            c.asm.push(joined.at, thing.at)
    return Value(inv.NUMBER, poker_rank(c, replace(joined, is_secret=any(part.is_secret for part in parts))))
