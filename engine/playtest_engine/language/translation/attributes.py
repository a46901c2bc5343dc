"""Reading, testing and changing what things have: counters, properties, marks, owners and contents."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from playtest_engine.language.limits import MAX_NUMBER
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.assembler import OPPOSITE, Loop
from playtest_engine.language.translation.inventory import (
    CARD,
    DIE,
    NUMBER,
    NUMBERS,
    OPEN,
    PAWN,
    PIECES,
    PILE,
    PLAYER,
    SPACE,
    TABLE,
    ZONES,
    Attribute,
    Piles,
)
from playtest_engine.language.translation.layout import SUITS_APART
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Rule, Test, Value, WrongKind


def new_list(c: Translator, kind: str, room: int | None = None) -> Value:
    return Value(kind, c.asm.new_list(c.inventory.count(kind) if room is None else room), is_list=True)


def as_list(c: Translator, value: Value) -> Value:
    if value.is_list:
        return value
    items = c.asm.new_list(1)
    with members(c, value) as (one, _):
        c.asm.push(items, one.at)
    return replace(value, at=items, is_list=True, home=None)


@contextmanager
def members(c: Translator, value: Value) -> Iterator[tuple[Value, Loop]]:
    """Builds the block for each thing in `value`, which may be one thing or none."""
    if value.is_list:
        with c.asm.each(value.at) as loop:
            yield replace(value, at=loop.item, is_list=False, may_be_none=False), loop
        return
    with c.asm.skippable() as end:
        if value.may_be_none and value.kind not in NUMBERS:
            c.asm.jump_if(value.at, i.EQUAL, i.ZERO, end)
        yield replace(value, may_be_none=False), Loop(value.at, end, end)


def first(c: Translator, value: Value) -> Value:
    if not value.is_list:
        return value
    found = c.asm.fresh(i.ZERO)
    with c.asm.only_if(value.at, i.MORE, i.ZERO):
        c.asm.copy(found, value.at + 1)
    return replace(value, at=found, is_list=False, may_be_none=True)


def mapped(c: Translator, value: Value, column: int, kind: str) -> Value:
    """The thing that `column` names for each thing in `value`."""
    if not value.is_list:
        return Value(kind, c.layout.get(column, value.at), may_be_none=True)
    found = new_list(c, kind)
    with members(c, value) as (one, _), members(c, mapped(c, one, column, kind)) as (other, _):
        c.asm.push_once(found.at, other.at)
    return found


def pile_of(c: Translator, piles: Piles, owner: Value | None = None) -> Value:
    is_secret = piles.sight != OPEN
    if owner is None or piles.holder == TABLE:
        return replace(c.constant(PILE, piles.ids[0]), is_secret=is_secret)
    found = mapped(c, owner, c.layout.fixed(piles, dict(enumerate(piles.ids, 1))), PILE)
    return replace(found, is_secret=is_secret, may_be_none=owner.may_be_none)


def hands(c: Translator, node: Node | None = None) -> Piles:
    if piles := c.inventory.find("hand", Piles, PLAYER):
        return piles
    text = "The players have no hands. Add them under “Pieces:”, or name the pile that you mean."
    raise Mistake(node, text, "Each player has a hand that only they see.")


def zone_for(c: Translator, holder: Value, kind: str, node: Node | None = None) -> Value:
    """Where `holder` keeps pieces of this kind."""
    if holder.kind in ZONES:
        return holder
    if holder.kind == PLAYER:
        piles = hands(c, node) if kind == CARD else c.inventory.cups if kind == DIE else c.inventory.supply
        return pile_of(c, piles, holder)
    if holder.kind in PIECES:
        return mapped(c, holder, c.layout.where, SPACE if holder.kind == PAWN else PILE)
    raise WrongKind(node, f"A pile, a space or a player is needed here, not a {holder.kind}.")


def contents(c: Translator, zones: Value, kind: str) -> Value:
    inventory, asm = c.inventory, c.asm
    is_mixed = zones.kind == SPACE and inventory.count(kind) < inventory.count(*PIECES)
    # Only cards go in piles, unless the text puts other pieces there.
    is_mixed |= zones.kind == PILE and (kind != CARD or c.mixes_piles)
    room = inventory.count(*PIECES) if is_mixed else inventory.count(kind)
    found = asm.new_list(room, empty=zones.is_list)
    if zones.is_list:
        with asm.each(zones.at) as loop:
            asm.emit(i.GATHER, found, loop.item, room, 1)
    else:
        asm.emit(i.GATHER, found, zones.at, room)
    if is_mixed:
        asm.keep(
            found, c.layout.fixed(("is", kind), dict.fromkeys(inventory.ids(kind), 1)), i.MORE, i.ZERO, found
        )
    return Value(kind, found, is_list=True, is_secret=zones.is_secret, is_in_order=True)


def owner_of(c: Translator, value: Value) -> Value:
    if value.kind == PLAYER:
        return value
    if value.kind in (CARD, DIE):
        value = mapped(c, value, c.layout.where, PILE)
    return mapped(c, value, c.layout.owner, PLAYER)


def space_of(c: Translator, value: Value, node: Node | None = None) -> Value:
    """The space that a piece, or a player's pawn, is on."""
    if value.kind == PLAYER:
        value = pawns_of(c, value, node)
    if value.kind not in (SPACE, *PIECES):
        raise WrongKind(node, f"A space or a piece is needed here, not a {value.kind}.")
    return value if value.kind == SPACE else mapped(c, value, c.layout.where, SPACE)


def pawns_of(c: Translator, player: Value, node: Node | None = None, ids: list[int] | None = None) -> Value:
    inventory = c.inventory
    if ids is None:
        owned = [pawn for pawn in inventory.ids(PAWN) if inventory.things[pawn].owner]
        ids = [pawn for pawn in owned if inventory.things[pawn].name == inventory.things[owned[0]].name]
    if not ids:
        raise Mistake(node, "The players have no pawns.", "Each player has a pawn on space 1.")
    by_owner = {inventory.things[pawn].owner: pawn for pawn in ids}
    if len(by_owner) == len(ids):
        return mapped(c, player, c.layout.fixed(("pawn", *ids), by_owner), PAWN)
    if not player.is_list:
        armies = [
            [pawn for pawn in ids if inventory.things[pawn].owner == p] for p in range(inventory.players + 1)
        ]
        size = max(map(len, armies[1:]))
        tables = {p: c.asm.table([*army, *[0] * size]) for p, army in enumerate([[], *armies[1:]])}
        lengths = c.layout.fixed(("army size", *ids), {p: len(army) for p, army in enumerate(armies) if p})
        found = new_list(c, PAWN, size)
        c.asm.put(to := c.asm.temp(), found.at)
        c.asm.emit(i.BLOCK, to, c.asm.load(c.layout.filled(("army", *ids), tables), player.at), size + 1)
        c.asm.copy(found.at, c.layout.get(lengths, player.at))
        return found
    found = new_list(c, PAWN)
    with (
        members(c, player) as (one, _),
        c.asm.each(c.asm.keep(c.asm.table(ids), c.layout.owner, i.EQUAL, one.at)) as loop,
    ):
        c.asm.push(found.at, loop.item)
    return found


def _holder(c: Translator, attribute: Attribute, thing: Value) -> Value:
    """A piece has the row, column and position of its space, and a player those of their pawn."""
    inventory = c.inventory
    if thing.kind in attribute.holders:
        return thing
    if attribute in (inventory.position, inventory.row, inventory.column) and attribute.holders:
        return first(c, space_of(c, thing))
    raise WrongKind(None, f"A {thing.kind} has no {attribute.name} in this game.")


def overrides(c: Translator, attribute: Attribute) -> list[Rule]:
    """The rules that make something count as another value of `attribute`."""
    return [rule for rule in c.rules[f"counts as {id(attribute)}"] if rule not in c.expanding]


def is_plain(c: Translator, attribute: Attribute, kind: str) -> bool:
    """Whether the attribute's column can be read as it is."""
    is_veiled = c.bot is not None and (kind in (CARD, DIE) or attribute.is_secret)
    return kind in attribute.holders and not is_veiled and not overrides(c, attribute)


def read(c: Translator, attribute: Attribute, thing: Value | None, wild: int | None = None) -> Value:
    """Jumps to `wild`, if that is given, for a piece that counts as any value."""
    asm, layout, home = c.asm, c.layout, (attribute, thing)
    if thing is None:
        return Value(attribute.kind, asm.fresh(layout.cell(attribute)), domain=attribute.domain, home=home)
    c.peeked |= thing.is_secret or attribute.is_secret
    if thing.is_list:
        return replace(_read_all(c, attribute, thing), home=home)
    holder = _holder(c, attribute, thing)
    at = asm.load(layout.column(attribute), holder.at)
    for rule in overrides(c, attribute):
        with c.expanded(rule, rule.sentence, "counts as"), c.using(recent=[holder], subject=None):
            assert rule.apply
            rule.apply(holder, at, wild)
    if c.bot is not None and (holder.kind in (CARD, DIE) or attribute.is_secret):
        seen = layout.column((attribute, "seen")) if attribute.is_secret else layout.seen
        with asm.only_if(asm.load(seen, holder.at), i.LACKS, layout.get(layout.bit, c.bot.at)):
            asm.copy(at, i.ZERO)
    return Value(attribute.kind, at, domain=attribute.domain, home=home, is_secret=attribute.is_secret)


def _read_all(c: Translator, attribute: Attribute, things: Value) -> Value:
    """The total of a number. Of anything else, the first thing's."""
    if attribute.kind != NUMBER:
        return read(c, attribute, first(c, things))
    total = c.asm.fresh(i.ZERO)
    if is_plain(c, attribute, things.kind):
        c.asm.emit(i.FOLD, total, things.at, c.layout.column(attribute), i.SUM)
    else:
        with members(c, things) as (one, _):
            c.asm.emit(i.ADD, total, total, read(c, attribute, one).at)
    return Value(NUMBER, total, is_secret=attribute.is_secret)


def write(c: Translator, attribute: Attribute, thing: Value | None, new: int) -> None:
    asm, layout = c.asm, c.layout
    for limit, test in ((attribute.low, i.LESS), (attribute.high, i.MORE)):
        if abs(limit) < MAX_NUMBER:
            new = asm.fresh(new)
            with asm.only_if(new, test, asm.constant(limit)):
                asm.put(new, limit)
    if thing is None:
        asm.copy(layout.cell(attribute), new)
        return
    if thing.kind not in attribute.holders or attribute in (
        c.inventory.position,
        c.inventory.row,
        c.inventory.column,
    ):
        raise WrongKind(None, f"The {attribute.name} of a {thing.kind} cannot be changed like this.")
    asm.store(layout.column(attribute), thing.at, new)
    if attribute.is_secret:
        asm.store(layout.column((attribute, "seen")), thing.at, layout.get(layout.bit, thing.at))
    if attribute is c.inventory.value and thing.kind == CARD:
        asm.store(layout.strength, thing.at, _strength_of(c, thing, new))


def _strength_of(c: Translator, card: Value, value: int) -> int:
    asm, layout, inventory = c.asm, c.layout, c.inventory
    scaled = asm.calculate(i.MULTIPLY, value, asm.constant(SUITS_APART))
    if not inventory.suit_order:
        return scaled
    return asm.calculate(i.ADD, scaled, asm.load(layout.suit_place, read(c, inventory.suit, card).at))


def strength(c: Translator, thing: Value, node: Node | None = None) -> int:
    """What "higher" and "lowest" compare."""
    if thing.kind != CARD or thing.is_list:
        return as_number(c, thing, node)
    if not is_plain(c, c.inventory.value, CARD):
        return _strength_of(c, thing, read(c, c.inventory.value, thing).at)
    c.peeked |= thing.is_secret
    return c.asm.load(c.layout.strength, thing.at)


def as_number(c: Translator, value: Value, node: Node | None = None) -> int:
    if value.kind in NUMBERS and not value.is_list:
        return value.at
    if value.kind in (CARD, DIE):
        return read(c, c.inventory.value, value).at
    if value.kind in (SPACE, PAWN) and c.inventory.position.holders:
        return read(c, c.inventory.position, value).at
    words = node.words if node else "it"
    if value.kind == PILE:
        text = f"“{words}” is a pile, and a number is needed here. Say “the number of cards in {words}”"
        raise WrongKind(node, f"{text} or “the total value of {words}”.")
    raise WrongKind(node, f"“{words}” is a {value.kind}, and a number is needed here.")


def column_test(c: Translator, column: int, test: int, other: int) -> Test:
    def check(thing: Value, no: int) -> None:
        c.asm.jump_unless(c.layout.get(column, thing.at) if column else thing.at, test, other, no)

    return Test(check, (column, test, other), reads_faces=False)


def attribute_test(
    c: Translator, attribute: Attribute, kind: str, test: int, other: int, takes_wild: bool = True
) -> Test:
    def check(thing: Value, no: int) -> None:
        with c.asm.skippable() as yes:
            c.asm.jump_unless(read(c, attribute, thing, yes if takes_wild else None).at, test, other, no)

    return Test(check, (c.layout.column(attribute), test, other) if is_plain(c, attribute, kind) else None)


def mark_column(c: Translator, word: int) -> int:
    return c.layout.column(("mark", word))


def negated(c: Translator, test: Test) -> Test:
    def check(thing: Value, no: int) -> None:
        with c.asm.skippable() as yes:
            test.check(thing, yes)
            c.asm.jump(no)

    compare = test.compare
    opposite = (compare[0], OPPOSITE[compare[1]], compare[2]) if compare and compare[1] in OPPOSITE else None
    return Test(check, opposite, reads_faces=test.reads_faces)


def any_of(c: Translator, tests: list[Test]) -> Test:
    def check(thing: Value, no: int) -> None:
        with c.asm.skippable() as yes:
            for test in tests:
                with c.asm.skippable() as next_one:
                    test.check(thing, next_one)
                    c.asm.jump(yes)
            c.asm.jump(no)

    return tests[0] if len(tests) == 1 else Test(check)


def all_of(tests: list[Test]) -> Test:
    def check(thing: Value, no: int) -> None:
        for test in tests:
            test.check(thing, no)

    return tests[0] if len(tests) == 1 else Test(check)


def one_of(c: Translator, things: Value) -> Test:
    """Passes the very things in `things`."""
    if not things.is_list:
        return replace(column_test(c, 0, i.EQUAL, things.at), source=lambda: things)

    def check(thing: Value, no: int) -> None:
        c.asm.jump_if(c.asm.occurrences(things.at, thing.at), i.EQUAL, i.ZERO, no)

    return Test(check, source=lambda: things, reads_faces=False)


def narrowed(c: Translator, things: Value, test: Test) -> Value:
    things = as_list(c, things)
    c.peeked |= things.is_secret and test.reads_faces
    if test.compare:
        return replace(things, at=c.asm.keep(things.at, *test.compare), is_in_order=False)
    kept = c.asm.new_list(c.asm.room[things.at])
    with members(c, things) as (one, loop):
        test.check(one, loop.next)
        c.asm.push(kept, one.at)
    return replace(things, at=kept, is_in_order=False)
