"""The routine that deals afresh whatever one player cannot know, so that a bot can look ahead fairly."""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.dice import roll_one
from playtest_engine.language.translation.inventory import CARD, DIE, NUMBER, PLAYER, Attribute
from playtest_engine.language.translation.translator import Translator

_WIDEST_GUESS = 1000


def build_guess(c: Translator) -> int:
    asm, layout, inventory = c.asm, c.layout, c.inventory
    entry = asm.place(asm.label(), entry=True)
    bit = asm.load(layout.bit, i.SEAT)
    decks: dict[int, list[int]] = {}
    for card in inventory.ids(CARD):
        decks.setdefault(inventory.things[card].place, []).append(card)
    # Cards stay where they are and trade faces, so nothing that points at a card needs to change.
    for cards in decks.values():
        _trade_faces(c, asm.keep(asm.table(cards), layout.seen, i.LACKS, bit))
    if inventory.count(DIE):
        with asm.each(asm.keep(asm.table(inventory.ids(DIE)), layout.seen, i.LACKS, bit)) as loop:
            roll_one(c, loop.item)
    for attribute in inventory.attributes:
        if attribute.is_secret:
            seats = asm.table(inventory.ids(PLAYER))
            with asm.each(asm.keep(seats, layout.column((attribute, "seen")), i.LACKS, bit)) as loop:
                asm.store(layout.column(attribute), loop.item, _any_value(c, attribute))
    with asm.only_if(reopen := layout.cell("reopen"), i.UNEQUAL, i.ZERO):
        asm.jump_to_held(reopen)
    asm.emit(i.HALT)
    return entry


def _trade_faces(c: Translator, unseen: int) -> None:
    asm, layout = c.asm, c.layout
    # First into the order of their faces, so that the guess owes nothing to the truth.
    holder = layout.column("holder of face")
    wanted = asm.new_list(asm.room[unseen])
    with asm.each(unseen) as loop:
        asm.store(holder, asm.load(layout.face, loop.item), loop.item)
    with asm.each(asm.keep(asm.table(c.inventory.ids(CARD)), holder, i.UNEQUAL, i.ZERO)) as loop:
        place = asm.calculate(
            i.ADD, asm.random(asm.calculate(i.ADD, wanted, asm.constant(1))), asm.constant(1)
        )
        asm.push(wanted, asm.load(wanted, place))
        asm.store(wanted, place, asm.load(holder, loop.item))
        asm.store(holder, loop.item, i.ZERO)
    values = asm.new_list(asm.room[unseen])
    for column in layout.identity:
        asm.copy(values, i.ZERO)
        with asm.each(wanted) as loop:
            asm.push(values, asm.load(column, loop.item))
        with asm.times(unseen) as loop:
            asm.store(column, asm.load(unseen, loop.item), asm.load(values, loop.item))


def _any_value(c: Translator, attribute: Attribute) -> int:
    asm = c.asm
    if attribute.kind == NUMBER and attribute.high - attribute.low < _WIDEST_GUESS:
        values = list(range(attribute.low, attribute.high + 1))
    elif attribute.kind == NUMBER:
        # With no range to go by, the best guess at another player's is one's own.
        return asm.load(c.layout.column(attribute), i.SEAT)
    else:
        values = attribute.domain.words if attribute.domain else c.inventory.ids(attribute.kind)
        values = values or sorted(set(c.inventory.rank.values.values())) or [0]
    return asm.load(asm.table(values) + 1, asm.random(asm.constant(len(values))))
