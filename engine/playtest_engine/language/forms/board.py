"""Boards

A game can have tracks, and one grid. Spaces hold any number of pawns and cards.
"""

from playtest_engine.language.limits import MAX_SPACES
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.declarations import declare
from playtest_engine.language.translation.inventory import Pieces, Thing
from playtest_engine.language.translation.selections import fixed_number
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake


def _check_size(c: Translator, n: Node, *sides: int) -> None:
    size = sides[0] * sides[-1] if len(sides) > 1 else sides[0]
    if min(sides) < 1 or size + c.inventory.count(inv.SPACE) > MAX_SPACES:
        raise Mistake(n, f"A board needs at least 1 space, and a game can have {MAX_SPACES} at most.")


def _add_space(c: Translator, name: str, position: int, row: int, column: int) -> int:
    inventory = c.inventory
    space = inventory.add(Thing(inv.SPACE, name))
    for attribute, value in (
        (inventory.position, position),
        (inventory.row, row),
        (inventory.column, column),
    ):
        inventory.print_on(space, attribute, value)
    return space


@form(
    "piece",
    "a track/loop/lane/path of {amount} spaces [, in a loop] [, called the {new_name}]",
    example="A loop of 12 spaces called the ring.",
    flags="names:track",
)
def track(c: Translator, n: Node) -> None:
    """Spaces in a line, numbered from 1. On a loop, space 1 follows the last. With several tracks, say
    “space 3 of the ring”."""
    inventory, size = c.inventory, fixed_number(c, n["amount"])
    _check_size(c, n["amount"], size)
    c.has_sized_board |= n["amount"].category != "numeral"
    spaces = Pieces(n["new_name"].words if n.get("new_name") else "track", inv.SPACE)
    declare(c, n.get("new_name") or n, spaces)
    suffix = f" of the {spaces.name}" if inventory.tracks else ""
    # Far apart, so that nothing on one track is near anything on another.
    row = -MAX_SPACES * (len(inventory.tracks) + 1)
    spaces.ids = [_add_space(c, f"space {at}{suffix}", at, row, at) for at in range(1, size + 1)]
    for here, there in zip(spaces.ids, spaces.ids[1:] + spaces.ids[:1] * n.says("loop"), strict=False):
        inventory.steps[inv.RIGHT, here], inventory.steps[inv.LEFT, there] = there, here
    inventory.tracks.append(spaces)


@form(
    "piece",
    "space {here:amount} [of the {first:name}] [also] leads to space {there:amount} [of the {second:name}]",
    example="Space 5 also leads to space 20.",
    cost=5,
)
def link(c: Translator, n: Node) -> None:
    """Joins two spaces. With “also” it is a fork, where the player who moves chooses the way."""
    inventory = c.inventory
    here, there = (
        track_space(c, n[at], n.get(name)) for at, name in (("here", "first"), ("there", "second"))
    )
    if not c.is_on:
        return
    if n.says("also") and (inv.RIGHT, here) in inventory.steps:
        inventory.forks.setdefault(here, [inventory.steps[inv.RIGHT, here]]).append(there)
    else:
        inventory.steps[inv.RIGHT, here] = there
    inventory.steps.setdefault((inv.LEFT, there), here)


def track_space(c: Translator, number: Node, name: Node | None) -> int:
    spaces = c.inventory.find(name.words, Pieces) if name else next(iter(c.inventory.tracks), None)
    if spaces not in c.inventory.tracks or spaces is None:
        raise Mistake(name or number, "Name a track that is declared above this line.")
    position = fixed_number(c, number)
    if not 1 <= position <= len(spaces.ids):
        raise Mistake(number, f"The {spaces.name} has spaces 1 to {len(spaces.ids)}.")
    return spaces.ids[position - 1]


@form(
    "piece",
    "a grid of {rows:amount} (by/x/times {columns:amount} [spaces/squares] | rows and/by "
    "{columns:amount} columns)",
    "a grid of {columns:amount} columns and/by {rows:amount} rows",
    "a {rows:amount} by/x/times {columns:amount} grid",
    example="A grid of 6 rows and 7 columns.",
    cost=5,
)
def grid(c: Translator, n: Node) -> None:
    """Row 1 is at the top, and column 1 on the left. The spaces are also numbered, row by row."""
    rows, columns = fixed_number(c, n["rows"]), fixed_number(c, n["columns"])
    _check_size(c, n, rows, columns)
    _make_grid(c, n, ["." * columns] * rows, set())


def _make_grid(c: Translator, n: Node, rows: list[str], holes: set[str]) -> None:
    inventory = c.inventory
    if inventory.grid:
        raise Mistake(n, "A game can have only one grid.")
    for row, letters in enumerate(rows, 1):
        inventory.grid.append([])
        for column, letter in enumerate(letters, 1):
            position = (row - 1) * len(letters) + column
            space = (
                0 if letter in holes else _add_space(c, f"row {row}, column {column}", position, row, column)
            )
            inventory.grid[-1].append(space)
    spaces = {(r, k): space for r, row in enumerate(inventory.grid) for k, space in enumerate(row) if space}
    for (r, k), space in spaces.items():
        for direction, (down, right) in enumerate(inv.STEPS):
            if (r + down, k + right) in spaces:
                inventory.steps[direction, space] = spaces[r + down, k + right]


@form(
    "piece",
    "a grid , (drawn as | like this) {legend_lines}",
    example='A grid drawn as:\n  . w x\n  A . B\n  w is "water".\n  x is no space.\n  A is seat '
    "1's disc.\n  B is seat 2's disc.",
)
def drawn_grid(c: Translator, n: Node) -> None:
    """One letter for each space, and a dot for a plain one. Each letter gets a line that says what it is: a
    mark, a piece that starts there, or no space at all."""
    lines = c.sentence.children
    rows = [line for line in lines if line.label == "row"]
    legend = {line.letter: line for line in lines if line.letter}
    _check_size(c, n, len(rows), len(rows[0].text) if rows else 0)
    for line in rows:
        unknown = sorted(set(line.text) - {".", *legend})
        if len(line.text) != len(rows[0].text):
            c.problems.append(line.problem(f"Each row needs {len(rows[0].text)} letters, like the first."))
            return
        if unknown:
            text = f"Say what “{unknown[0]}” is, on a line under the drawing."
            c.problems.append(line.problem(text, 0, (f'{unknown[0]} is "water".',)))
    holes = {letter for letter, line in legend.items() if line.node and line.node["item"].says("no")}
    _make_grid(c, n, [line.text for line in rows], holes)
    for line, spaces in zip(rows, c.inventory.grid, strict=True):
        c.inventory.drawn += [
            (legend[letter], space)
            for letter, space in zip(line.text, spaces, strict=True)
            if space and letter in legend
        ]


@form("legend", "{item:meaning} [, [and/with] {more:legend}]")
def legend_list(c: Translator, n: Node) -> None: ...


@form("meaning", "no space", "[a] {quoted} [space]", "(seat {numeral} 's | a | the) (pawn/piece | {name})")
def meaning(c: Translator, n: Node, space: int) -> None:
    inventory = c.inventory
    if mark := n.get("quoted"):
        inventory.marked.append((space, inventory.word(mark.words)))
    elif not n.says("no"):
        owner = n["numeral"].number if n.get("numeral") else 0
        group = inventory.find(n["name"].words, Pieces) if n.get("name") else None
        pawns = [inventory.things[each] for each in (group.ids if group else inventory.ids(inv.PAWN))]
        waiting = [
            p
            for p in pawns
            if p.kind == inv.PAWN and p.owner == owner and inventory.things[p.place].kind == inv.PILE
        ]
        if waiting:
            waiting[0].place = space
        elif owner <= inventory.players:
            raise Mistake(n, "The drawing has more of these than “Pieces:” gives.")
