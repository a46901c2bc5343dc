"""Whether two things are alike, and which of several come first."""

from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.attributes import (
    any_of,
    as_list,
    as_number,
    attribute_test,
    column_test,
    first,
    members,
    new_list,
    one_of,
    owner_of,
)
from playtest_engine.language.translation.inventory import (
    CARD,
    DIE,
    NUMBER,
    NUMBERS,
    PILE,
    PLAYER,
    RANK,
    SPACE,
    WORD,
    Attribute,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import (
    Ranking,
    Test,
    Value,
    WrongKind,
)


def same_as(c: Translator, kind: str, other: Value, node: Node | None) -> Test:
    """Tests a thing against `other`, which may be of another kind: a card is "red", a die is 6."""
    inventory = c.inventory
    if other.kind == kind or {kind, other.kind} <= set(NUMBERS):
        return one_of(c, other)
    if kind == PILE and other.kind == PLAYER:
        owners = one_of(c, other)
        return Test(lambda pile, no: owners.check(owner_of(c, pile), no))
    if kind in NUMBERS:
        return column_test(c, 0, i.EQUAL, as_number(c, other, node))
    if other.is_list and other.kind in (WORD, RANK, NUMBER):

        def check(thing: Value, no: int) -> None:
            with c.asm.skippable() as yes:
                with members(c, other) as (each, loop):
                    same_as(c, kind, each, node).check(thing, loop.next)
                    c.asm.jump(yes)
                c.asm.jump(no)

        return Test(check)
    attributes: list[Attribute] = []
    if other.kind == WORD:
        word = c.asm.known(other.at)
        domain = [other.domain] if word is None and other.domain else inventory.attributes
        attributes = [a for a in domain if a.domain is a and kind in a.holders and word in (None, *a.words)]
    elif other.kind == RANK and kind == CARD:
        attributes = [inventory.rank]
    elif other.kind in (NUMBER, DIE, CARD) and kind in (CARD, DIE, SPACE):
        attributes = [inventory.position if kind == SPACE else inventory.value]
        other = Value(NUMBER, as_number(c, other, node))
    if not attributes:
        words = node.words if node else other.kind
        raise WrongKind(node, f"No {kind} in this game can be “{words}”.")
    return any_of(c, [attribute_test(c, each, kind, i.EQUAL, other.at) for each in attributes])


def best(c: Translator, things: Value, rankings: tuple[Node, ...]) -> Value:
    """The things that come first by each ranking in turn."""
    asm, things = c.asm, as_list(c, things)
    for node in rankings:
        ranking: Ranking = c.translate(node, things.kind)
        kept, record = asm.new_list(asm.room[things.at]), asm.temp()
        with members(c, things) as (thing, loop):
            key, is_better = ranking.key(thing, loop.next), asm.label()
            with asm.skippable() as is_level:
                asm.jump_if(kept, i.EQUAL, i.ZERO, is_better)
                asm.jump_if(key, i.LESS if ranking.is_highest else i.MORE, record, loop.next)
                asm.jump_if(key, i.EQUAL, record, is_level)
                asm.place(is_better)
                asm.copy(record, key)
                asm.copy(kept, i.ZERO)
            asm.push(kept, thing.at)
        things = replace(things, at=kept, is_in_order=False)
    return things


def leaders(c: Translator, things: Value, rankings: tuple[Node, ...], count: int) -> Value:
    rest = replace(as_list(c, things), at=c.asm.copied(as_list(c, things).at))
    taken = new_list(c, things.kind, c.asm.room[rest.at])
    with c.asm.times(count) as loop:
        c.asm.jump_if(rest.at, i.EQUAL, i.ZERO, loop.done)
        leader = first(c, best(c, rest, rankings))
        c.asm.jump_if(leader.at, i.EQUAL, i.ZERO, loop.done)
        c.asm.push(taken.at, leader.at)
        c.asm.keep(rest.at, 0, i.UNEQUAL, leader.at, rest.at)
    return replace(taken, is_secret=things.is_secret)
