"""Changing counters, as events that rules can be about."""

from typing import Literal

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import members, read, write
from playtest_engine.language.translation.decisions import attempt_of, begin, fail
from playtest_engine.language.translation.events import happening
from playtest_engine.language.translation.inventory import NUMBER, PLAYER, TABLE, THINGS, Attribute
from playtest_engine.language.translation.picks import choose_one, pick
from playtest_engine.language.translation.selections import counter_amount, kind_of, number, phrase
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Event, Mistake, Value, Wanted

Home = tuple[Attribute, Value | None]


def change(c: Translator, home: Home, amount: int, is_loss: bool = False) -> None:
    """Adds to a counter, or takes away, for each of its holders."""
    attribute, holders = home
    if attribute.kind != NUMBER:
        raise Mistake(None, f"The {attribute.name} is not a number.")
    with members(c, holders or Value(NUMBER, i.ZERO)) as (each, _):
        holder = each if holders else None
        who = each if each.kind == PLAYER else c.anyone()
        with happening(
            c, Event(f"{'lose' if is_loss else 'gain'} {attribute.name}", who, Value(NUMBER, amount))
        ):
            now = read(c, attribute, holder).at
            assign(c, attribute, holder, c.asm.calculate(i.SUBTRACT if is_loss else i.ADD, now, amount))


def assign(c: Translator, attribute: Attribute, holder: Value | None, new: int) -> None:
    write(c, attribute, holder, new)
    # Read from the cell itself when the log is written, so that simulation does no work for it.
    shown = Value(attribute.kind, i.ZERO, domain=attribute.domain, home=(attribute, holder), is_live=True)
    c.say(
        "{0}'s {1}: {2}." if holder else "The {1}: {2}.", holder or "", attribute.name, shown, kind="counter"
    )


def own_counter(c: Translator, attribute: Attribute, node: Node) -> Home:
    if c.subject and c.subject.kind in attribute.holders:
        return attribute, c.subject
    return attribute, None if attribute.holders == {TABLE} else c.actor(node)


def amount_in(c: Translator, node: Node, most: int | None = None) -> tuple[Attribute, int]:
    """The counter and the number in "2 coins". For "up to 2 coins", the actor chooses the number."""
    found = counter_amount(c, node)
    if found is None:
        raise Mistake(node, "Name a counter and an amount, as in “2 coins”.")
    attribute, wanted = found
    if isinstance(wanted, Value):
        return attribute, wanted.at
    if wanted.mode == v.EVERY:
        return attribute, read(c, *own_counter(c, attribute, node)).at if most is None else most
    count = number(c, wanted.count)
    if wanted.mode in (v.SOME, v.EXACTLY):
        return attribute, count
    if wanted.mode not in (v.AT_LEAST, v.AT_MOST) or (wanted.mode == v.AT_LEAST and most is None):
        raise Mistake(node, "Say how many, or “up to” how many.")
    return attribute, choose_one(c, "choose", lambda: _amounts(c, wanted, count, most), "{0}").at


def _amounts(c: Translator, wanted: Wanted, count: int, most: int | None) -> Value:
    asm, found = c.asm, c.asm.new_list(200)
    each = asm.fresh(count if wanted.mode == v.AT_LEAST else i.ZERO)
    with asm.times(asm.constant(200)) as loop:
        for limit in (most, count if wanted.mode == v.AT_MOST else None):
            if limit is not None:
                asm.jump_if(each, i.MORE, limit, loop.done)
        asm.push(found, each)
        asm.add(each, 1)
    return Value(NUMBER, found, is_list=True)


def _home(c: Translator, node: Node | None, attribute: Attribute, whole: Node, label: str) -> Home:
    """Whose counter it is: the actor's, another player's, or one that is named, such as "the pot"."""
    if node is None:
        return own_counter(c, attribute, whole)
    with c.asm.muted():
        found = phrase(c, node, THINGS)
    if isinstance(found, Value) and found.home and found.kind == NUMBER:
        found = phrase(c, node, THINGS)
        assert isinstance(found, Value) and found.home
        return found.home
    return attribute, c.mention(pick(c, node, "choose", tuple(sorted(attribute.holders)), label=label))


def hand_over(
    c: Translator, n: Node, source: Node | Literal[False] | None, to: Node | Literal[False] | None
) -> None:
    """Moves counters. None stands for the actor, and False for the bank. Paying is all or nothing."""
    asm, found = c.asm, counter_amount(c, n["things"])
    assert found
    attribute, wanted = found
    if isinstance(wanted, Value) and wanted.home and source is False:
        # "Take the pot" empties it into the counter that it is measured in.
        raise Mistake(n["things"], "Say what to add it to.", "Add the pot to your coins.")
    is_whole = isinstance(wanted, Value) and not (n["things"].is_plural or n["things"].says("all", "half"))
    if is_whole and n.says("pay", "spend") and not (to and kind_of(c, to) == NUMBER):
        # "Pay your bid" would only empty the counter called "bid".
        words = n["things"].words
        raise Mistake(
            n["things"], "Say what this is paid in.", f"Pay coins equal to {words}.", f"Pay all {words}."
        )
    giver = None if source is False else _home(c, source, attribute, n, "Take from {0}")
    is_alone = giver is not None and not (giver[1] and giver[1].is_list)
    funds = read(c, *giver).at if giver and is_alone else None
    _, amount = amount_in(c, n["things"], funds)
    is_payment = n.says("pay", "spend")
    if funds is not None and (is_payment or attempt_of(c).probe is not None):
        with asm.only_if(funds, i.LESS, amount if is_payment else asm.constant(1)):
            fail(c, f"a player had too few {attribute.name} to pay", "If you cannot, do nothing.")
            asm.jump(attempt_of(c).end)
    begin(c)
    taker = None if to is False else _home(c, to, attribute, n, "Give to {0}")
    with members(c, (giver and giver[1]) or Value(NUMBER, i.ZERO)) as (each, _):
        with members(c, (taker and taker[1]) or Value(NUMBER, i.ZERO)) as (other, _):
            moved = asm.fresh(amount)
            if giver:
                holder = each if giver[1] else None
                held = asm.fresh(read(c, giver[0], holder).at)
                with asm.only_if(held, i.LESS, i.ZERO):
                    asm.copy(held, i.ZERO)
                with asm.only_if(held, i.LESS, moved):
                    asm.copy(moved, held)
                    fail(c, f"there were too few {attribute.name} to hand over", "If you cannot, do nothing.")
                change(c, (giver[0], holder), moved, is_loss=True)
            if taker:
                change(c, (taker[0], other if taker[1] else None), moved)
    c.mention(Value(NUMBER, amount))


def shift(c: Translator, source: Node, to: Node, amount: int | None = None) -> None:
    """Moves an amount, or else all, from one named counter to another."""
    asm, giver, taker = c.asm, phrase(c, source, THINGS), phrase(c, to, THINGS)
    if not (isinstance(giver, Value) and giver.home and isinstance(taker, Value) and taker.home):
        raise Mistake(to, "Name two counters from “Pieces:”.")
    moved = asm.fresh(giver.at if amount is None else amount)
    if amount is not None:
        with asm.only_if(giver.at, i.LESS, moved):
            asm.copy(moved, giver.at)
            fail(c, f"there was too little in the {giver.home[0].name}", "If you cannot, do nothing.")
    begin(c)
    change(c, giver.home, moved, is_loss=True)
    change(c, taker.home, moved)
    c.mention(Value(NUMBER, moved))
