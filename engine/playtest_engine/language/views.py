"""What a viewer sees of a rulebook's game, by name, for bots written as functions."""

from typing import Any

from playtest_engine.game import EVERYTHING, Json
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.narrator import Sight, as_text
from playtest_engine.language.translation import inventory as inv


def view_of(sight: Sight) -> Json:
    inventory = sight.program.inventory
    seats = range(1, inventory.players + 1)
    view: Json = {}

    def add(name: str, holder: str, show: Any) -> None:
        name = as_text(name).replace(" ", "_").lstrip("$")
        name += "_2" * (name in view)
        view[name] = {"$seats": [show(seat) for seat in seats]} if holder == inv.PLAYER else show(0)

    for spaces in inventory.tracks:
        add(spaces.name, inv.TABLE, lambda _, spaces=spaces: _track(sight, spaces))
    if inventory.grid:
        view["grid"] = [[_cell(sight, space) if space else None for space in row] for row in inventory.grid]
        view["$numbered"] = ["grid"]
    for piles in inventory.piles:
        if piles in (inventory.supply, inventory.stock):
            if any(inventory.things[pawn].place in piles.ids for pawn in inventory.ids(inv.PAWN)):
                add(
                    piles.name,
                    piles.holder,
                    lambda seat, piles=piles: len(contents_of(sight, piles.ids[seat - 1])),
                )
        elif piles in (inventory.tray, inventory.cups):
            if any(inventory.things[die].place in piles.ids for die in inventory.ids(inv.DIE)) or any(
                contents_of(sight, pile) for pile in piles.ids
            ):
                add(
                    piles.name,
                    piles.holder,
                    lambda seat, piles=piles: _pile(sight, piles, piles.ids[seat - 1]),
                )
        elif piles is not inventory.box and piles not in inventory.left_out:
            add(piles.name, piles.holder, lambda seat, piles=piles: _pile(sight, piles, piles.ids[seat - 1]))
    for attribute in inventory.attributes:
        is_shown = attribute.is_shown and attribute not in inventory.left_out
        if is_shown and attribute.holders <= {inv.PLAYER, inv.TABLE}:
            add(
                attribute.name,
                next(iter(attribute.holders)),
                lambda seat, each=attribute: _counter(sight, each, seat),
            )
    if any(marks_on(sight, seat) for seat in seats):
        add("marks", inv.PLAYER, lambda seat: ", ".join(marks_on(sight, seat)))
    notes = {
        str(sight.name(inv.SPACE, space)): text
        for spaces in inventory.tracks
        for space in spaces.ids
        if (text := _cell(sight, space, with_owned=False))
    }
    return view | ({"spaces": notes} if notes else {})


def contents_of(sight: Sight, zone: int) -> list[int]:
    layout, m, found = sight.program.layout, sight.m, []
    piece = m[layout.bottom + zone]
    while piece:
        found.append(int(piece))
        piece = m[layout.above + piece]
    return found


def _pile(sight: Sight, piles: inv.Piles, pile: int) -> Any:
    program, pieces = sight.program, contents_of(sight, pile)
    if piles is program.inventory.tray and program.inventory.spare_dice:
        at = program.layout.existing("last roll") or i.ZERO
        pieces = [int(die) for die in sight.m[at + 1 : at + 1 + sight.m[at]]] or pieces
    known = [_piece(sight, piece) for piece in pieces if sight.knows(piece)]
    if len(known) == len(pieces) and sight.sees(sight.m[program.layout.sees + pile]):
        return known
    hidden = {
        "$hidden": None if piles.hides_size and sight.viewer != EVERYTHING else len(pieces) - len(known)
    }
    # Sorted, since their order in a hand would tell where the others are.
    known.sort(key=str)
    return hidden if not known else known if hidden["$hidden"] == 0 else {"known": known, "others": hidden}


def _piece(sight: Sight, piece: int) -> Any:
    kind = sight.program.inventory.things[piece].kind
    name = str(sight.name(kind, piece))
    if kind == inv.DIE:
        return {"$die": int(name)} if name in tuple("123456") else "not rolled" if name == "0" else name
    return {"$card": name} if kind == inv.CARD else name


def _counter(sight: Sight, attribute: inv.Attribute, holder: int) -> Any:
    value = sight.cell(attribute, holder)
    if value is None:
        return {"$hidden": None}
    return (
        value
        if attribute.kind == inv.NUMBER
        else (sight.name(attribute.kind, value) or "hidden")
        if value
        else None
    )


def marks_on(sight: Sight, thing: int) -> list[str]:
    program, marks = sight.program, []
    for word in program.marks:
        if sight.m[program.layout.column(("mark", word)) + thing]:
            marks.append(as_text(program.inventory.things[word].name))
    out = program.layout.existing("out")
    return marks + ["out"] * bool(out and thing <= program.inventory.players and sight.m[out + thing])


def _track(sight: Sight, spaces: inv.Pieces) -> Json:
    things, where = sight.program.inventory.things, sight.program.layout.where
    places = {space: at for at, space in enumerate(spaces.ids, 1)}
    pawns: list[list[int]] = [[] for _ in range(sight.program.inventory.players)]
    for pawn in sight.program.inventory.ids(inv.PAWN):
        if things[pawn].owner and sight.m[where + pawn] in places:
            pawns[things[pawn].owner - 1].append(places[sight.m[where + pawn]])
    return {"$track": len(spaces.ids), "first": 1, "pawns": pawns}


def _cell(sight: Sight, space: int, with_owned: bool = True) -> str:
    inventory, words = sight.program.inventory, []
    has_sorts = len({inventory.things[pawn].name for pawn in inventory.ids(inv.PAWN)}) > 1
    for piece in contents_of(sight, space):
        thing = inventory.things[piece]
        if thing.kind != inv.PAWN:
            words.append(sight.name(thing.kind, piece) or "?")
        elif not thing.owner:
            words.append(as_text(thing.name))
        elif with_owned:
            words.append(f"{as_text(thing.name)} {thing.owner}" if has_sorts else str(thing.owner))
    return ", ".join([*words, *marks_on(sight, space)])
