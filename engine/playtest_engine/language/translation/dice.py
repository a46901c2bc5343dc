"""Rolling dice."""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.attributes import as_number, members
from playtest_engine.language.translation.inventory import DIE
from playtest_engine.language.translation.selections import last_roll
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Value


def roll_one(c: Translator, die: int) -> int:
    """Turns a random face up, and gives the cell with its number."""
    asm, layout, inventory = c.asm, c.layout, c.inventory
    dice = {each: inventory.things[each].faces for each in inventory.ids(DIE)}
    if (known := asm.known(die)) in dice:
        dice = {known: dice[known]}
    faces = {each: asm.table([number for number, _ in dice[each]]) for each in dice}
    if len(set(dice.values())) == 1:
        table = next(iter(faces.values()))
        side = asm.random(table)
        number = asm.load(table + 1, side)
    else:
        start = asm.load(layout.filled("faces", faces), die)
        side = asm.random(asm.load(0, start))
        number = asm.load(1, asm.calculate(i.ADD, start, side))
    asm.store(layout.column(inventory.value), die, number)
    if DIE in inventory.symbol.holders:
        words = layout.filled(
            "face words", {each: asm.table([word for _, word in dice[each]]) for each in dice}
        )
        word = asm.load(1, asm.calculate(i.ADD, asm.load(words, die), side))
        asm.store(layout.column(inventory.symbol), die, word)
    return number


def keep_only(c: Translator, kept: Value) -> None:
    """These are then "the dice", and their total is "the roll"."""
    asm, rolled = c.asm, last_roll(c)
    asm.copy(rolled.at, i.ZERO)
    with members(c, kept) as (die, _):
        asm.push(rolled.at, die.at)
    asm.copy(c.layout.cell("roll"), total := as_number(c, kept))
    asm.store(c.layout.column(c.inventory.roll), c.anyone().at, total)
