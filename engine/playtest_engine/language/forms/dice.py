"""Actions with dice"""

from dataclasses import replace

from playtest_engine.language.forms.cards import keep_cards, take
from playtest_engine.language.limits import MAX_ROLLED_DICE
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import (
    as_list,
    as_number,
    contents,
    members,
    new_list,
    overrides,
    pile_of,
    zone_for,
)
from playtest_engine.language.translation.comparisons import leaders
from playtest_engine.language.translation.decisions import begin, fail
from playtest_engine.language.translation.dice import keep_only, roll_one
from playtest_engine.language.translation.events import announce, before
from playtest_engine.language.translation.picks import pick
from playtest_engine.language.translation.selections import kind_of, last_roll, number, phrase
from playtest_engine.language.translation.transfers import transfer
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Event, Mistake, Value, Wanted


def _at_hand(c: Translator, n: Node) -> Value:
    """The player's own dice, or the table's where there are any."""
    inventory = c.inventory
    if not inventory.count(inv.DIE):
        raise Mistake(n, "This game has no die. Add one under “Pieces:”.", "A die.")
    if not inventory.has_pool:
        return contents(c, zone_for(c, c.actor(n), inv.DIE), inv.DIE)
    plain = inventory.plain_dice()
    if len(plain) == 1:
        return c.constant(inv.DIE, plain[0])
    dice = contents(c, pile_of(c, inventory.tray), inv.DIE)
    return replace(
        dice, at=c.asm.keep(dice.at, c.layout.fixed("plain dice", dict.fromkeys(plain, 1)), i.MORE, i.ZERO)
    )


def _lying(c: Translator, n: Node) -> Value:
    """The dice that can be rolled again, spare ones included."""
    dice = as_list(c, _at_hand(c, n))
    if not c.inventory.spare_dice:
        return dice
    with_spares = new_list(c, inv.DIE)
    for some in (dice, last_roll(c)):
        with members(c, some) as (die, _):
            c.asm.push_once(with_spares.at, die.at)
    return with_spares


def _so_many(c: Translator, n: Node, count: int) -> Value:
    """That many dice. Spare ones make up the number if the table has too few."""
    asm, taken = c.asm, new_list(c, inv.DIE)
    for dice in (_at_hand(c, n), Value(inv.DIE, asm.table(c.inventory.spare_dice), is_list=True)):
        with members(c, dice) as (die, _), asm.only_if(taken.at, i.LESS, count):
            asm.push(taken.at, die.at)
    with asm.only_if(taken.at, i.LESS, count):
        fail(c, f"there were too few dice to roll ({MAX_ROLLED_DICE} at most)", "If you cannot, do nothing.")
    return taken


@form(
    "action",
    "roll/reroll/throw [{things}] [again]",
    example=("Roll the die.", "Roll 3 dice.", "Roll any number of your dice again."),
    cost=3,
    flags="begins",
)
def roll(c: Translator, n: Node) -> None:
    """“The dice” are the table's, or the player's own if the table has none. “Roll 3 dice” works even when
    the game lists only one die. When some dice are rerolled, the others stay part of the roll."""
    asm, layout, node = c.asm, c.layout, n.get("things")
    if node and node.is_a("every") and node.get("things") and not n.says("reroll", "again"):
        # "All the dice" must not be those of the last roll, since there may have been none.
        node = node["things"] if node["things"].is_a("the_dice") else node
    with asm.muted():
        found = phrase(c, node, (inv.DIE,)) if node and not node.is_a("the_dice") else None
    is_counted = isinstance(found, Wanted) and found.description.is_bare and not found.description.owner
    is_counted = is_counted and not (n.says("reroll") and c.inventory.count(inv.DIE) > 1)
    is_partial = False
    if (
        node
        and isinstance(found, Wanted)
        and is_counted
        and found.mode == v.SOME
        and found.description.noun.says("die")
    ):
        begin(c)
        dice = _so_many(c, n, number(c, found.count))
    elif node and found:
        is_partial = n.says("reroll", "again")
        dice = pick(
            c, node, "roll", (inv.DIE,), lambda: _lying(c, n) if is_partial else as_list(c, _at_hand(c, n))
        )
        begin(c)
    else:
        begin(c)
        dice = (
            _so_many(c, n, asm.constant(1))
            if node and not node.is_plural and len(c.inventory.plain_dice()) != 1
            else _at_hand(c, n)
        )
    who, total = c.anyone(), asm.fresh(i.ZERO)
    with asm.skippable() as stopped:
        before(c, Event("roll", who), stopped)
        earlier = (
            asm.copied((last_roll(c) if c.inventory.has_pool else _at_hand(c, n)).at) if is_partial else None
        )
        asm.copy(last_roll(c).at, i.ZERO)
        if earlier is not None:
            with members(c, Value(inv.DIE, earlier, is_list=True)) as (die, loop):
                asm.jump_if(asm.occurrences(as_list(c, dice).at, die.at), i.MORE, i.ZERO, loop.next)
                asm.emit(i.ADD, total, total, asm.load(layout.column(c.inventory.value), die.at))
                asm.push(last_roll(c).at, die.at)
        with members(c, dice) as (die, _):
            asm.emit(i.ADD, total, total, roll_one(c, die.at))
            asm.push(last_roll(c).at, die.at)
            if {c.inventory.cups.sight, c.inventory.tray.sight} != {inv.OPEN} or c.inventory.spare_dice:
                watchers = asm.load(layout.sees, zone := asm.load(layout.where, die.at))
                with asm.only_if(zone, i.EQUAL, asm.constant(c.inventory.box.ids[0])):
                    asm.put(watchers, layout.everyone)
                asm.store(layout.seen, die.at, watchers)
        if overrides(c, c.inventory.value):
            asm.copy(total, as_number(c, last_roll(c)))
        asm.copy(layout.cell("previous roll"), layout.cell("roll"))
        asm.copy(layout.cell("roll"), total)
        asm.store(layout.column(c.inventory.roll), who.at, total)
        c.say("{0} rolls {1}." if asm.known(who.at) != 0 else "The roll is {1}.", who, dice, kind="roll")
        announce(c, Event("roll", who, Value(inv.NUMBER, total)))
    c.mention(dice)


@form(
    "action",
    "keep [only] the {extreme} [{count:numeral}] [die]",
    "keep [only] {things}",
    example=(
        "Roll 3 dice and keep the highest 2.",
        "Roll 2 dice and keep 1 of them.",
        "Draw 3 cards and keep 1.",
    ),
    cost=3,
    flags="begins",
)
def keep_dice(c: Translator, n: Node) -> None:
    """Of the dice last rolled, only these are then “the dice”, and their total is “the roll”. Of cards just
    drawn or looked at, these go to the hand and the rest are discarded, unless you say otherwise."""
    latest = next((each for each in reversed(c.recent) if each.kind in (inv.CARD, inv.DIE)), None)
    if latest and latest.kind == inv.CARD and not n.says("die"):
        keep_cards(c, n, as_list(c, latest))
        return
    asm, rolled = c.asm, last_roll(c)
    if not c.inventory.count(inv.DIE):
        raise Mistake(n, "Only dice just rolled, or cards just drawn or looked at, can be kept.")
    if n.get("things"):
        kept = pick(c, n["things"], "keep", (inv.DIE,), lambda: replace(rolled, at=asm.copied(rolled.at)))
    else:
        kept = leaders(c, rolled, (n["extreme"],), number(c, n.get("count") or 1))
    begin(c)
    keep_only(c, kept)
    c.say("Kept: {0}.", kept)
    c.mention(kept)


@form(
    "action",
    "return/put {things} [back] to/on/in/into the table/middle/pool",
    "take {things} from the table/middle/pool",
    example="Roll the die.\nTake a die from the table.\nReturn your dice to the table.",
    cost=40,
    flags="begins",
)
def draft_dice(c: Translator, n: Node) -> None:
    """Dice that a player has taken are “their dice”, and are not rolled with the table's until returned."""
    if not c.inventory.has_pool or kind_of(c, n["things"], (inv.DIE, inv.CARD)) != inv.DIE:
        text = "Only shared dice lie on the table. For cards, name a pile from “Pieces:”."
        raise Mistake(n, text, "A face-up pile called the middle.")
    if n.says("take"):
        take(c, n)
        return

    def own() -> Value | None:
        is_own = (c.you or c.subject) and not n["things"].is_a("every")
        return contents(c, zone_for(c, c.actor(n), inv.DIE), inv.DIE) if is_own else None

    dice = pick(c, n["things"], "return", (inv.DIE,), own)
    begin(c)
    transfer(c, n, "", dice, pile_of(c, c.inventory.tray), "{0} puts {1} back.")
