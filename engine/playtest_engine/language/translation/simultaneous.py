"""Runs one block for several players at once.

Each seat gets its own copy of the code, as a coroutine that stops twice at each decision. The scheduler runs
them in seat order: first up to their next decisions, then to list their options. It waits for every answer,
and starts again. So the order in which answers arrive can change nothing.
"""

from collections.abc import Callable

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.attributes import one_of
from playtest_engine.language.translation.flow import stop_if_asked
from playtest_engine.language.translation.inventory import PLAYER
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Value


def all_at_once(c: Translator, who: Value, build: Callable[[], None]) -> None:
    if c.together:
        raise Mistake(None, "This is already inside “Everyone at once”.")
    asm, seats, is_reachable = c.asm, range(1, c.inventory.players + 1), c.asm.reachable
    scheduler, unfinished, reopen = asm.temp(), asm.temp(), c.layout.cell("reopen")
    places, asked_at = {p: asm.temp() for p in seats}, {p: asm.temp() for p in seats}
    starts, wait, ask_again, done = {p: asm.label() for p in seats}, asm.label(), asm.label(), asm.label()
    asm.put(unfinished, len(seats))
    asm.put(reopen, ask_again)
    for p in seats:
        asm.put(places[p], starts[p])
    with asm.forever():
        for p in seats:
            asm.emit(i.SWITCH, scheduler, places[p])
        asm.jump_if(unfinished, i.EQUAL, i.ZERO, done)
        for p in seats:
            asm.copy(asked_at[p], places[p])
            asm.emit(i.SWITCH, scheduler, places[p])
        asm.put(scheduler, wait)
        asm.place(wait)
        asm.emit(i.WAIT)
    # A bot that looks ahead must not know what the others have chosen, so in its guess they choose again.
    asm.place(ask_again)
    for p in seats:
        with asm.only_if(i.SEAT, i.UNEQUAL, asm.constant(p)):
            asm.copy(i.PENDING + p, i.ZERO)
            asm.copy(places[p], asked_at[p])
            asm.emit(i.SWITCH, scheduler, places[p])
    asm.put(scheduler, wait)
    asm.emit(i.HALT)
    is_everyone = who.at == asm.table(seats)
    for p in seats:
        asm.place(starts[p], entry=is_reachable)
        player = c.constant(PLAYER, p)
        with asm.skippable() as left_out:
            if not is_everyone:
                one_of(c, who).check(player, left_out)
            recent = [*c.recent, *filter(None, [c.you])]
            with c.using(you=player, subject=None, together=(player, places[p], scheduler), recent=recent):
                with c.using(outcome=None, loop_end=None, otherwise=[]):
                    build()
        asm.add(unfinished, -1)
        with asm.forever():
            asm.emit(i.SWITCH, places[p], scheduler)
    asm.place(done)
    asm.copy(reopen, i.ZERO)
    stop_if_asked(c)
