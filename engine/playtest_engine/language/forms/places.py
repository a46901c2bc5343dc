"""Places on a board

These qualities fit spaces, the pieces on them, and players by their pawns.
"""

from playtest_engine.language.forms.qualities import number_test, range_test
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import (
    as_number,
    first,
    members,
    narrowed,
    new_list,
    space_of,
)
from playtest_engine.language.translation.geometry import (
    DIAGONAL,
    FAR,
    STRAIGHT,
    along,
    directions_in,
    distance,
    facing,
    need_board,
    on_spaces,
    rays,
    step,
)
from playtest_engine.language.translation.inventory import Pieces
from playtest_engine.language.translation.selections import about, kind_of, number, select
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Noun, Test, Value

_WAYS = {"above": inv.UP, "below": inv.DOWN, "left": inv.LEFT, "right": inv.RIGHT}
_PLACED = (inv.SPACE, inv.PAWN, inv.CARD, inv.PLAYER)


def _spaces(c: Translator, node: Node) -> Value:
    need_board(c, node)
    return space_of(c, select(c, node, _PLACED), node)


def _all_spaces(c: Translator) -> Value:
    return Value(inv.SPACE, c.asm.table(c.inventory.ids(inv.SPACE)), is_list=True)


@form(
    "things",
    "space/square {numbers} [of/on the {name}]",
    "space/square [number] ({at:bracket} | number {at:term}) [of/on the {name}]",
    example=("Put your pawn on space 13.", "If your pawn is on space 4, 9 or 16, draw a card."),
    cost=3,
)
def numbered_space(c: Translator, n: Node) -> Value:
    """By its number on the first track or the grid, or on the track that you name."""
    asm, inventory = c.asm, c.inventory
    need_board(c, n)
    named = inventory.find(n["name"].words, Pieces) if n.get("name") else next(iter(inventory.tracks), None)
    if n.get("name") and named not in inventory.tracks:
        raise Mistake(n["name"], f"“{n['name'].words}” is not a track.")
    by_number = {
        inventory.position.values[space]: space
        for space in (named.ids if named else inventory.ids(inv.SPACE))
    }
    if at := n.get("at"):
        found = asm.keep(
            asm.table([*by_number.values()]), c.layout.column(inventory.position), i.EQUAL, number(c, at)
        )
        return first(c, Value(inv.SPACE, found, is_list=True))
    spaces = []
    for part in (each for each in n["numbers"].walk() if each.category == "numbers"):
        low, high = part["item"].number, (part.get("high") or part["item"]).number
        for end in (low, high):
            if end not in by_number and not c.has_sized_board:
                raise Mistake(part, f"There is no space {end}. They go from 1 to {max(by_number)}.")
        spaces += [space for position, space in by_number.items() if low <= position <= high]
    if n["numbers"].get("more") or n["numbers"].get("high"):
        return Value(inv.SPACE, asm.table(list(dict.fromkeys(spaces))), is_list=True)
    return c.constant(inv.SPACE, next(iter(spaces), 0))


@form("numbers", "{item:numeral} [to {high:numeral}] [, [and/or] {more:numbers}]", cost=1)
def number_list(c: Translator, n: Node) -> None: ...


@form("bracket", "<< {value} >>", cost=1)
def bracket(c: Translator, n: Node) -> Value:
    return Value(inv.NUMBER, number(c, n["value"]))


@form(
    "things",
    "[the space/square at/in] row {row:term} , [and] column {column:term}",
    "the center [space/square]",
    "the start/finish",
    example=("Put a disc on row 2, column 3.", "Put your pawn on the start."),
    cost=3,
)
def named_space(c: Translator, n: Node) -> Value:
    """A space of the grid, or the first or last of the track."""
    asm, layout, inventory = c.asm, c.layout, c.inventory
    if n.says("start", "finish") and inventory.tracks:
        return c.constant(inv.SPACE, inventory.tracks[0].ids[0 if n.says("start") else -1])
    if n.says("start", "finish") or not inventory.grid:
        raise Mistake(
            n, f"This needs a {'track' if n.says('start', 'finish') else 'grid'}. Add one under “Pieces:”."
        )
    if n.says("center"):
        return c.constant(
            inv.SPACE, inventory.grid[(len(inventory.grid) - 1) // 2][(len(inventory.grid[0]) - 1) // 2]
        )
    in_row = asm.keep(_all_spaces(c).at, layout.column(inventory.row), i.EQUAL, number(c, n["row"]))
    found = asm.keep(in_row, layout.column(inventory.column), i.EQUAL, number(c, n["column"]))
    return first(c, Value(inv.SPACE, found, is_list=True))


@form(
    "way",
    "diagonally | in any direction | counting diagonals | in a straight line | along a row or "
    "column | straight | orthogonally | up , down , left , or right",
    cost=1,
    example="Move a disc to an empty space up to 2 steps from it in any direction.",
)
def way(c: Translator, n: Node) -> None:
    """Which ways count on a grid. “In a straight line” is along a row or a column, and “in any direction”
    adds the diagonals. “Counting diagonals” also allows turns on the way."""


@form(
    "quality",
    "[diagonally] (next to | beside | adjacent to) {things} [, {way}]",
    "around/touching {things}",
    example="Move a disc to an empty space next to it.",
    cost=4,
)
def next_to(c: Translator, n: Node, kind: str) -> Test:
    """One step away along a row, a column or a track. “Around” is all eight ways."""
    usual = DIAGONAL if n.says("diagonally") else STRAIGHT + DIAGONAL * n.says("around", "touching")
    ways, one_step = c.asm.table(directions_in(n, usual)), c.asm.constant(1)
    return on_spaces(c, kind, rays(c, _spaces(c, n["things"]), ways, one_step, one_step), n)


@form(
    "quality",
    "[somewhere | directly | diagonally] (above | below | [to the] left/right of | ahead of | in "
    "front of | behind) {value}",
    example=("Put a disc on an empty space above a disc.", "Each player ahead of you discards a card."),
    cost=4,
)
def toward(c: Translator, n: Node, kind: str) -> Test:
    """On a grid, one step that way, or any number with “somewhere”. Seat 1 faces up the grid and seat 2 down.
    On a track, “ahead of” and “behind” are any distance, unless “directly”."""
    asm = c.asm
    if kind_of(c, n["value"], _PLACED) in (*inv.NUMBERS, inv.DIE) and n.says("above", "below"):
        return number_test(c, kind, i.MORE if n.says("above") else i.LESS, number(c, n["value"]), n)
    is_far = n.says("somewhere") or not (c.inventory.grid or n.says("directly"))
    reach, origins = asm.constant(FAR if is_far else 1), _spaces(c, n["value"])
    if n.says("ahead", "front", "behind"):
        player = about(c, n) if c.inventory.grid else c.constant(inv.PLAYER, 1)
        if is_far and not c.inventory.grid:
            test, place = i.LESS if n.says("behind") else i.MORE, as_number(c, first(c, origins))
            passes = Test(lambda space, no: asm.jump_unless(as_number(c, space), test, place, no))
            return on_spaces(c, kind, narrowed(c, _all_spaces(c), passes), n)
        ways = facing(c, player, n.says("behind"), n.says("diagonally"))
    else:
        direction = next(way for word, way in _WAYS.items() if n.says(word))
        slants = [
            way
            for way in DIAGONAL
            if any(a == b != 0 for a, b in zip(inv.STEPS[way], inv.STEPS[direction], strict=True))
        ]
        ways = asm.table(slants if n.says("diagonally") else [direction])
    return on_spaces(c, kind, rays(c, origins, ways, asm.constant(1), reach), n)


@form(
    "quality",
    "(within {far:term} steps/spaces/squares of | [up to | exactly] {far:term} steps/spaces/squares "
    "[away] from) {things} [, {way}]",
    example="Move a disc to an empty space within 2 steps of it.",
    cost=3,
)
def within(c: Translator, n: Node, kind: str) -> Test:
    """So many steps away, whatever is in between. The place itself does not count."""
    asm, far, origins = c.asm, number(c, n["far"]), _spaces(c, n["things"])
    nearest = asm.constant(1) if n.says("within", "up") else far
    if n.get("way") and not n["way"].says("counting"):
        return on_spaces(c, kind, rays(c, origins, asm.table(directions_in(n)), nearest, far), n)

    def check(space: Value, no: int) -> None:
        with asm.skippable() as yes:
            with members(c, origins) as (origin, loop):
                steps = distance(c, space, origin, bool(n.get("way")))
                asm.jump_if(steps, i.LESS, nearest, loop.next)
                asm.jump_if(steps, i.AT_MOST, far, yes)
            asm.jump(no)

    return on_spaces(c, kind, narrowed(c, _all_spaces(c), Test(check)), n)


@form(
    "quality",
    "(in line with | in sight of) {things} [, {way}]",
    example="Capture another player's disc in sight of the center.",
    cost=3,
)
def in_line(c: Translator, n: Node, kind: str) -> Test:
    """In the same row, column or diagonal. “In sight of” also needs the spaces between to be empty."""
    asm = c.asm
    spaces = rays(
        c,
        _spaces(c, n["things"]),
        asm.table(directions_in(n)),
        asm.constant(1),
        asm.constant(FAR),
        n.says("sight"),
    )
    return on_spaces(c, kind, spaces, n)


@form(
    "quality",
    "between {low:value} and {high:value}",
    example="Capture each disc between the center and row 1, column 1.",
    cost=5,
)
def between(c: Translator, n: Node, kind: str) -> Test:
    """On the straight line between two places, without its ends. Between two numbers, the ends count."""
    if kind_of(c, n["low"], _PLACED) in (*inv.NUMBERS, inv.DIE):
        return range_test(c, n, kind)
    asm, found = c.asm, new_list(c, inv.SPACE)
    start, end = (first(c, _spaces(c, n[side])) for side in ("low", "high"))
    with asm.skippable() as reached, asm.each(asm.table(STRAIGHT[::-1] + DIAGONAL)) as each:
        with along(c, start.at, each.item, asm.constant(FAR)) as (space, _, _):
            asm.jump_if(space, i.EQUAL, end.at, reached)
            asm.push(found.at, space)
        asm.copy(found.at, i.ZERO)
    return on_spaces(c, kind, found, n)


@form(
    "quality",
    "on the edge | in a corner | in/on the top/bottom/far row",
    example="Put a disc on an empty space on the edge.",
    cost=3,
)
def on_edge(c: Translator, n: Node, kind: str) -> Test:
    """Parts of the grid. The far row is the one that the player faces."""
    asm, inventory = c.asm, c.inventory
    need_board(c, n)
    spaces = [space for row in inventory.grid for space in row if space]

    def lacking(*ways: int) -> list[int]:
        return [space for space in spaces if any((way, space) not in inventory.steps for way in ways)]

    if n.says("far"):
        ahead = asm.load(facing(c, about(c, n), False, False), asm.constant(1))
        is_last = Test(lambda space, no: asm.jump_if(step(c, ahead, space.at), i.UNEQUAL, i.ZERO, no))
        return on_spaces(c, kind, narrowed(c, Value(inv.SPACE, asm.table(spaces), is_list=True), is_last), n)
    if n.says("row"):
        chosen = [
            space for row in inventory.grid[:: 1 if n.says("top") else -1][:1] for space in row if space
        ]
    elif n.says("corner"):
        chosen = [space for space in lacking(inv.UP, inv.DOWN) if space in lacking(inv.LEFT, inv.RIGHT)]
    else:
        chosen = lacking(*STRAIGHT)
    return on_spaces(c, kind, Value(inv.SPACE, asm.table(chosen), is_list=True), n)


@form(
    "noun",
    "corner/edge [space/square] | top/bottom/far row",
    example="When your disc reaches the far row, you win.",
    cost=20,
)
def part_of_the_grid(c: Translator, n: Node) -> Noun:
    """Any space of that part of the grid."""
    return Noun(inv.SPACE, on_edge(c, n, inv.SPACE))


@form("adjective", "adjacent/neighboring/neighbouring", example="Move a disc to an adjacent empty space.")
def adjacent(c: Translator, n: Node, kind: str) -> Test:
    """Next to the pawn mentioned last, or else to your pawn."""
    need_board(c, n)
    origin = next((each for each in reversed(c.recent) if each.kind == inv.PAWN), None) or about(c, n)
    ways, one_step = c.asm.table(STRAIGHT), c.asm.constant(1)
    return on_spaces(c, kind, rays(c, space_of(c, origin, n), ways, one_step, one_step), n)
