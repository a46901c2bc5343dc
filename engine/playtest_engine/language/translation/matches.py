"""Several games in a row. The table is copied before the first, and put back before each of the others."""

from functools import partial

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.attributes import members, narrowed, read, write
from playtest_engine.language.translation.inventory import NUMBER, PLAYER, Attribute
from playtest_engine.language.translation.selections import number, players
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Rule, Test, Value

VICTORIES = "victories"
_LASTING = ("game number", "turns before")


def _victories(c: Translator) -> Attribute:
    found = c.inventory.find(VICTORIES, Attribute, PLAYER)
    assert found
    return found


def _copy_table(c: Translator, is_saving: bool) -> None:
    """Built last, when every column is known."""
    kept = [_victories(c), *c.kept]
    for start, size in c.layout.changing([*_LASTING, *kept, *((each, "seen") for each in kept)]):
        copy = c.layout.spare_copy(start, size)
        c.asm.block(*((copy, start) if is_saving else (start, copy)), size)


def begin_game(c: Translator) -> None:
    asm, count = c.asm, c.layout.cell("game number")
    if not c.rules["match"]:
        asm.memory[count] = 1
        return
    c.call("save the table", partial(_copy_table, c, True))
    asm.place(c.label_of("next game"))
    asm.add(count, 1)
    c.say("Game {0}.", Value(NUMBER, count), kind="game")


def go_on_unless_over(c: Translator) -> Value:
    """After a game's winners are named. Gives those with the most victories, if the match is over."""
    asm, layout, victories = c.asm, c.layout, _victories(c)
    seats = players(c, with_those_out=True)
    has_won = Test(
        lambda each, no: asm.jump_if(
            asm.calculate(i.OR, i.WINNERS, layout.get(layout.bit, each.at)), i.UNEQUAL, i.WINNERS, no
        )
    )
    with members(c, winners := narrowed(c, seats, has_won)) as (winner, _):
        write(c, victories, winner, asm.calculate(i.ADD, read(c, victories, winner).at, asm.constant(1)))
    rule = c.rules["match"][-1]
    with c.reporting(rule.sentence), asm.skippable() as over:
        c.count_run()
        c.say("This game is won by {0}.", winners, kind="game")
        asm.copy(i.WINNERS, i.ZERO)
        asm.copy(i.ONE_SIDE, i.ZERO)
        asm.emit(i.FOLD, most := asm.temp(), seats.at, layout.column(victories), i.HIGHEST)
        _stop_if_over(c, rule, most, over)
        # A game may end before its first turn, and the cap must still stop a match of those.
        asm.jump_if(layout.cell("game number"), i.AT_LEAST, layout.cell("cap"), c.label_of("endless"))
        asm.copy(i.STACK, layout.cell("stack base"))
        c.call("restore the table", partial(_copy_table, c, False))
        asm.copy(layout.cell("turns before"), i.LENGTH)
        asm.jump(c.label_of("next game"))
    return Value(PLAYER, asm.keep(seats.at, layout.column(victories), i.EQUAL, most), is_list=True)


def _stop_if_over(c: Translator, rule: Rule, most: int, over: int) -> None:
    asm, n = c.asm, rule.node
    if condition := n.get("condition"):
        with asm.skippable() as not_yet:
            c.translate(condition, not_yet)
            asm.jump(over)
        return
    count = number(c, n["term"])
    if n.says("best"):
        asm.jump_if(most, i.MORE, asm.calculate(i.DIVIDE, count, asm.constant(2)), over)
    asm.jump_if(most if n.says("first") else c.layout.cell("game number"), i.AT_LEAST, count, over)


def turn_number(c: Translator) -> int:
    """Within this game of the match."""
    if not c.rules["match"]:
        return i.LENGTH
    return c.asm.calculate(i.SUBTRACT, i.LENGTH, c.layout.cell("turns before"))
