"""Who plays after whom."""

from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.attributes import as_list, first, new_list
from playtest_engine.language.translation.inventory import PLAYER
from playtest_engine.language.translation.selections import ELIMINATING
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Value

OUT, OUT_THIS_ROUND = 1, 2
_REORDERING = frozenset({"reverse", "play_reverses", "order_of_play"})


def ring(c: Translator, forward: bool = True) -> int:
    """The column of each player's neighbor in the order of play."""
    key = "after" if forward else "before"
    if (column := c.layout.existing(key)) is not None:
        return column
    return seating(c, 1 if forward else -1, key, is_fixed=not c.used & _REORDERING)


def seating(c: Translator, step: int, key: object = None, is_fixed: bool = True) -> int:
    seats = c.inventory.players
    neighbors = {player: (player - 1 + step) % seats + 1 for player in range(1, seats + 1)}
    return (c.layout.fixed if is_fixed else c.layout.filled)(key or ("seat", step), neighbors)


def neighbor(c: Translator, player: Value, column: int) -> Value:
    """The first player along `column` who is not out."""
    asm, found = c.asm, c.layout.get(column, first(c, player).at)
    if c.used & ELIMINATING:
        found = asm.fresh(found)
        with asm.times(asm.constant(c.inventory.players)) as loop:
            asm.jump_if(asm.load(c.layout.by_player("out"), found), i.EQUAL, i.ZERO, loop.done)
            asm.emit(i.LOAD, found, column, found)
    return Value(PLAYER, found, may_be_none=player.may_be_none)


def current_player(c: Translator) -> Value:
    return Value(PLAYER, c.asm.fresh(c.layout.cell("current")), may_be_none=False)


def in_order_of_play(c: Translator, players: Value, after: bool = False, start: Value | None = None) -> Value:
    """`players` in the order of play, from you or whoever's turn it is, or from the player after."""
    asm, players = c.asm, as_list(c, players)
    player = asm.fresh((start or c.you or current_player(c)).at)
    with asm.only_if(player, i.EQUAL, i.ZERO):
        asm.put(player, 1)
    if after and (c.you or start):
        asm.emit(i.LOAD, player, ring(c), player)
    ordered = new_list(c, PLAYER)
    with asm.times(asm.constant(c.inventory.players)):
        with asm.only_if(asm.occurrences(players.at, player), i.MORE, i.ZERO):
            asm.push(ordered.at, player)
        asm.emit(i.LOAD, player, ring(c), player)
    return replace(players, at=ordered.at)


def set_order(c: Translator, ordered: Value) -> None:
    """The players in this list play one after another, from the first."""
    asm = c.asm
    previous = asm.load(ordered.at, ordered.at)
    with asm.each(ordered.at) as loop:
        asm.store(ring(c), previous, loop.item)
        asm.store(ring(c, forward=False), loop.item, previous)
        asm.copy(previous, loop.item)
    go_next(c, first(c, ordered))


def go_next(c: Translator, player: Value) -> None:
    c.asm.copy(c.layout.cell("next up"), player.at)
    with c.asm.only_if(c.layout.cell("in turn"), i.EQUAL, i.ZERO):
        c.asm.copy(c.layout.cell("current"), player.at)
