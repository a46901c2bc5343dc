"""Conditions of the form "something is, has or does something"."""

from collections.abc import Callable
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import (
    all_of,
    any_of,
    as_list,
    as_number,
    first,
    members,
    narrowed,
    owner_of,
    pawns_of,
    read,
)
from playtest_engine.language.translation.groups import find_group
from playtest_engine.language.translation.inventory import (
    DIE,
    NUMBER,
    PIECES,
    PILE,
    PLAYER,
    THINGS,
    Attribute,
)
from playtest_engine.language.translation.rewording import BOTH, EITHER, is_counted, sides
from playtest_engine.language.translation.selections import (
    about_each,
    check_amount,
    counter_amount,
    held_by,
    kind_of,
    number,
    phrase,
    project,
    resolve,
    select,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Test, Value, Wanted

_ON_A_GROUP = ("make_pattern",)


def check_statement(c: Translator, subject: Node, predicate: Node, no: int) -> None:
    hint = (PLAYER, *THINGS) if subject.is_a("they") and not predicate.is_a(*_ON_A_GROUP) else ()
    if subject.is_a(*BOTH) and any(each.is_a("some", "several") for each in sides(subject, BOTH)):
        for each in sides(subject, BOTH):
            check_statement(c, each, predicate, no)
        return
    found = phrase(c, subject, hint)
    asks_who_is_out = any(part.is_a("is_out") and not part.says("round") for part in predicate.walk())
    if isinstance(found, Value) or found.mode == v.THE:
        with c.using(keeps_ties=True, counts_those_out=asks_who_is_out):
            value = resolve(c, found)
        is_one = isinstance(found, Wanted) and not found.description.noun.is_plural and value.kind != DIE
        check_value(c, first(c, value) if is_one else value, predicate, no)
        if not subject.is_a("you", "they", "it") and value.kind in THINGS:
            c.mention(first(c, value) if is_one else value)
        return
    with c.using(counts_those_out=asks_who_is_out):
        things = resolve(c, replace(found, attribute=None), (PLAYER,) if found.attribute else ())
    if predicate.is_a(*_ON_A_GROUP) and things.kind in PIECES:
        _check_group(c, found, things, predicate, no)
        return
    is_anyone = things.kind == PLAYER or (things.kind == PILE and found.description.owner)
    if c.tested and is_anyone and (found.mode, found.count) == (v.SOME, 1) and not found.description.is_other:
        you = c.need_you()
        things = narrowed(
            c, things, Test(lambda each, no: c.asm.jump_if(owner_of(c, each).at, i.UNEQUAL, you.at, no))
        )
    with c.using(tested=None):
        passing = narrowed(c, things, _test_of(c, found, things.kind, predicate))
    if found.mode == v.EVERY:
        c.asm.jump_if(passing.at, i.UNEQUAL, as_list(c, things).at, no)
        return
    check_amount(c, found, passing.at, no)
    if things.kind == PILE and found.description.owner:
        c.mention(owner_of(c, first(c, passing)))
    c.mention(first(c, passing) if found.count == 1 or c.asm.known(number(c, found.count)) == 1 else passing)


def _check_group(c: Translator, found: Wanted, things: Value, predicate: Node, no: int) -> None:
    """Said of "all the dice", or of some "3 of your cards"."""
    if found.mode == v.EVERY:
        check_value(c, things, predicate, no)
        return
    if not predicate.get("pattern") or predicate.says("not") or found.mode not in (v.SOME, v.AT_LEAST):
        raise Mistake(
            predicate, "Say this of all of them, or of so many.", "If 3 dice are the same, draw a card."
        )
    group = replace(found, description=replace(found.description, patterns=(predicate["pattern"],)))
    c.asm.jump_if(c.mention(find_group(c, group, things)).at, i.EQUAL, i.ZERO, no)


def _test_of(c: Translator, found: Wanted, kind: str, predicate: Node) -> Test:
    if attribute := found.attribute:
        return about_each(
            c, lambda each: Test(lambda _, no: check_value(c, project(c, attribute, each), predicate, no))
        )
    if kind == PLAYER:
        return about_each(c, lambda each: c.translate(predicate, kind))
    test: Test = c.translate(predicate, kind)
    return test


def check_value(c: Translator, value: Value, predicate: Node, no: int) -> None:
    """Of several things it must hold for each, except that dice are taken as their total."""
    if predicate.is_a(*_ON_A_GROUP):
        c.translate(predicate, value.kind).check(as_list(c, value), no)
        return
    for part in predicate.walk() if value.choices else ():
        if part.category == "quoted" and c.inventory.word(part.words) not in value.choices:
            names = ", ".join(f'"{c.inventory.things[each].name}"' for each in value.choices)
            raise Mistake(part, f"This setting can only be {names}.")
    is_of_words = any(part.category in ("word", "quoted") for part in predicate.walk())
    if value.is_list and value.kind == DIE and predicate.is_a("is_so") and not is_of_words:
        value = Value(NUMBER, as_number(c, value))
    if value.is_list:
        c.asm.jump_if(value.at, i.EQUAL, i.ZERO, no)
        with members(c, value) as (each, _):
            check_value(c, each, predicate, no)
        return
    if value.kind in THINGS and value.may_be_none and not any(part.is_a("none") for part in predicate.walk()):
        is_denial = predicate.says("not")
        with c.asm.skippable() as yes:
            c.asm.jump_if(value.at, i.EQUAL, i.ZERO, yes if is_denial else no)
            check_value(c, replace(value, may_be_none=False), predicate, no)
        return
    is_other = value.kind == PLAYER and not (c.you and value.at == c.you.at)
    is_relative = any(part.is_a("next_player", "you") for part in predicate.walk())
    with c.using(subject=value if is_other and not is_relative else c.subject):
        c.translate(predicate, value.kind).check(value, no)


def has_test(c: Translator, node: Node) -> Test:
    if node.is_a(*BOTH):
        return all_of([has_test(c, each) for each in sides(node, BOTH)])
    ways = sides(node, EITHER)
    if (
        len(ways) > 1
        and ways[0].is_a("every")
        and ways[0].says("no")
        and all(each.is_a("plural") for each in ways[1:])
    ):
        # "No Kings or Queens" is neither.
        return all_of([has_test(c, replace(ways[0], slots=each.slots)) for each in ways])
    if len(ways) > 1 and any(map(is_counted, ways)) and not any(each.is_a("plural") for each in ways):
        return any_of(c, [has_test(c, each) for each in ways])

    def check(holder: Value, no: int) -> None:
        amount = counter_amount(c, node)
        found = amount[1] if amount else None
        if amount and isinstance(found, Wanted):
            count = read(c, amount[0], holder).at
            _compare(c, found, count, lambda rival: read(c, amount[0], rival).at, no)
            return
        with c.asm.muted():
            found = phrase(c, node, PIECES)
        things = held_by(c, node, holder)
        if isinstance(found, Value) or found.mode == v.THE or found.is_generic:
            c.asm.jump_if(things.at, i.EQUAL, i.ZERO, no)
        elif found.mode == v.EVERY:
            c.asm.jump_if(things.at, i.UNEQUAL, as_list(c, resolve(c, found, PIECES)).at, no)
        elif found.description.patterns:
            things = find_group(c, found, things)
            c.asm.jump_if(things.at, i.EQUAL, i.ZERO, no)
        else:
            _compare(c, found, things.at, lambda rival: held_by(c, node, rival).at, no)
        is_one = isinstance(found, Wanted) and found.count == 1 and found.mode in (v.SOME, v.THE)
        c.mention(first(c, things) if is_one else things)

    return Test(check)


def _compare(c: Translator, wanted: Wanted, count: int, count_of: Callable[[Value], int], no: int) -> None:
    """ "More cards than anyone else" is more than each of them, and "than another player" than at least
    one."""
    node = wanted.count
    if not isinstance(node, Node) or kind_of(c, node) != PLAYER:
        check_amount(c, wanted, count, no)
        return
    is_any = node.says("a", "another") or any(token.key == "someone" for token in node.tokens())
    with c.using(keeps_ties=True):
        rivals = select(c, node, (PLAYER,))
    with c.asm.skippable() as yes:
        with members(c, rivals) as (rival, loop):
            check_amount(c, wanted, count, loop.next if is_any else no, count_of(rival))
            if is_any:
                c.asm.jump(yes)
        if is_any:
            c.asm.jump(no)


def progress(c: Translator, thing: Value, goal: Node) -> tuple[int, int]:
    """How far a counter, a player or a pawn has got, and the number to reach."""
    amount = counter_amount(c, goal) if goal.category == "things" else None
    if amount and isinstance(amount[1], Wanted):
        return read(c, amount[0], thing).at, number(c, amount[1].count)
    if thing.kind != PLAYER:
        return as_number(c, thing), number(c, goal)
    scores = (c.inventory.find(name, Attribute, PLAYER) for name in ("score", "points"))
    score = next(filter(None, scores), None) if kind_of(c, goal, (NUMBER,)) == NUMBER else None
    return read(c, score, thing).at if score else as_number(c, pawns_of(c, thing, goal)), number(c, goal)
