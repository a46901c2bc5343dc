"""Distances, lines and neighbors on a board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import contents, members, new_list, one_of, space_of
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Test, Value

STRAIGHT = (inv.UP, inv.DOWN, inv.LEFT, inv.RIGHT)
DIAGONAL = (inv.UP_LEFT, inv.DOWN_RIGHT, inv.UP_RIGHT, inv.DOWN_LEFT)
FAR = 10_000
_FACING = (inv.UP, inv.DOWN, inv.RIGHT, inv.LEFT)
"""Which way is forward on a grid, by team or seat."""
_SLANTS = {
    inv.UP: (inv.UP_LEFT, inv.UP_RIGHT),
    inv.DOWN: (inv.DOWN_LEFT, inv.DOWN_RIGHT),
    inv.LEFT: (inv.UP_LEFT, inv.DOWN_LEFT),
    inv.RIGHT: (inv.UP_RIGHT, inv.DOWN_RIGHT),
}


def need_board(c: Translator, node: Node | None) -> None:
    if not c.inventory.count(inv.SPACE):
        raise Mistake(
            node,
            "This game has no board. Add one under “Pieces:”.",
            "A track of 30 spaces.",
            "A grid of 8 by 8.",
        )


def step(c: Translator, direction: int, space: int) -> int:
    """The neighbor, or 0. `direction` is a cell."""
    if not c.inventory.steps:
        return i.ZERO
    if (known := c.asm.known(direction)) is not None:
        return c.asm.load(c.layout.steps + known * c.layout.size, space)
    offset = c.asm.calculate(i.MULTIPLY, direction, c.asm.constant(c.layout.size))
    return c.asm.load(c.layout.steps, c.asm.calculate(i.ADD, offset, space))


def directions_in(n: Node, usual: Sequence[int] = STRAIGHT + DIAGONAL) -> tuple[int, ...]:
    """The directions that a phrase names."""
    words = {token.key for token in n["way"].tokens()} if n.get("way") else set()
    if words & {"any", "counting"}:
        return STRAIGHT + DIAGONAL
    if words & {"diagonally", "diagonal"}:
        return DIAGONAL
    return STRAIGHT if words else tuple(usual)


def facing(c: Translator, player: Value, backward: bool, is_slanted: bool) -> int:
    """The list of directions that are forward, or backward, for a player."""
    asm, inventory = c.asm, c.inventory
    ways = asm.new_list(2)
    for side in range(1 + is_slanted):
        by_player = {}
        for seat in range(1, inventory.players + 1):
            way = (
                _FACING[(inventory.teams[seat] - 1) % 4] ^ backward
                if inventory.grid
                else inv.RIGHT - backward
            )
            by_player[seat] = _SLANTS[way][side] if is_slanted else way
        asm.push(
            ways, c.layout.get(c.layout.fixed(("facing", backward, is_slanted, side), by_player), player.at)
        )
    return ways


@contextmanager
def along(c: Translator, start: int, direction: int, reach: int) -> Iterator[tuple[int, int, int]]:
    """Builds the block for each space in a direction. Gives it, how far it is, and a label that stops."""
    asm, space = c.asm, c.asm.fresh(start)
    with asm.times(reach) as loop:
        asm.copy(space, step(c, direction, space))
        asm.jump_if(space, i.EQUAL, i.ZERO, loop.done)
        asm.jump_if(space, i.EQUAL, start, loop.done)
        yield space, loop.item, loop.done


def rays(
    c: Translator, origins: Value, ways: int, nearest: int, reach: int, is_blocked: bool = False
) -> Value:
    """The spaces in those directions. If `is_blocked`, each line stops at its first space that is not
    empty."""
    asm, found = c.asm, new_list(c, inv.SPACE)
    with (
        members(c, origins) as (origin, _),
        asm.each(ways) as way,
        along(c, origin.at, way.item, reach) as (space, far, stop),
    ):
        with asm.only_if(far, i.AT_LEAST, nearest):
            (asm.push_once if origins.is_list or c.inventory.tracks else asm.push)(found.at, space)
        if is_blocked:
            asm.jump_if(asm.load(c.layout.count, space), i.MORE, i.ZERO, stop)
    return found


def apart(c: Translator, x: int, y: int) -> int:
    gap = c.asm.fresh(c.asm.calculate(i.SUBTRACT, x, y))
    with c.asm.only_if(gap, i.LESS, i.ZERO):
        c.asm.emit(i.SUBTRACT, gap, i.ZERO, gap)
    return gap


def distance(c: Translator, here: Value, there: Value, with_diagonals: bool = False) -> int:
    """In steps. A piece that is off the board is far from everything."""
    asm, layout, inventory = c.asm, c.layout, c.inventory
    need_board(c, None)
    rows, columns = (
        apart(c, *(asm.load(layout.column(attribute), space.at) for space in (here, there)))
        for attribute in (inventory.row, inventory.column)
    )
    for spaces in inventory.tracks:
        if (inv.RIGHT, spaces.ids[-1]) in inventory.steps and inventory.steps[
            inv.RIGHT, spaces.ids[-1]
        ] == spaces.ids[0]:
            is_on_loop = layout.fixed((spaces, "among"), dict.fromkeys(spaces.ids, 1))
            other_way = asm.calculate(i.SUBTRACT, asm.constant(len(spaces.ids)), columns)
            with (
                asm.only_if(asm.load(is_on_loop, here.at), i.MORE, i.ZERO),
                asm.only_if(other_way, i.LESS, columns),
            ):
                asm.copy(columns, other_way)
    if with_diagonals:
        with asm.only_if(columns, i.MORE, rows):
            asm.copy(rows, columns)
    else:
        asm.emit(i.ADD, rows, rows, columns)
    for space in (here, there):
        with asm.only_if(asm.load(layout.column(inventory.position), space.at), i.EQUAL, i.ZERO):
            asm.put(rows, FAR)
    return rows


def on_spaces(c: Translator, kind: str, spaces: Value, node: Node) -> Test:
    """Passes those spaces, or the pieces on them, or the players whose pawns are."""
    among = one_of(c, spaces)
    if kind == inv.SPACE:
        return among

    def check(thing: Value, no: int) -> None:
        with c.asm.skippable() as yes:
            with members(c, space_of(c, thing, node)) as (space, loop):
                among.check(space, loop.next)
                c.asm.jump(yes)
            c.asm.jump(no)

    return Test(
        check, source=(lambda: contents(c, spaces, kind)) if kind in inv.PIECES else None, reads_faces=False
    )


def longest_line(c: Translator, things: Value, node: Node, ways: Sequence[int]) -> int:
    asm, layout = c.asm, c.layout
    if not c.inventory.grid:
        raise Mistake(node, "Lines need a grid. Add one under “Pieces:”.", "A grid of 8 by 8.")
    spaces = things.at
    if things.kind != inv.SPACE:
        spaces = asm.map(things.at, layout.where)
        asm.keep(spaces, layout.column(c.inventory.row), i.MORE, i.ZERO, spaces)
    if not c.inventory.steps:
        return spaces
    one_way = asm.table([way for way in ways if way % 2])
    asm.emit(i.LINE, length := asm.temp(), spaces, layout.steps, one_way, layout.column("line marks"))
    return length
