"""Where the pieces are, and what the counters hold, as far as one viewer can tell."""

from typing import Any

from playtest_engine.game import EVERYTHING, Json
from playtest_engine.language.faces import face_of
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.narrator import Sight
from playtest_engine.language.scene.setting import Setting
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.views import contents_of, marks_on


def scene_of(setting: Setting, sight: Sight) -> Json:
    inventory, layout = sight.program.inventory, sight.program.layout
    seats = range(1, inventory.players + 1)
    rounds = layout.existing("round number") if setting.game.about.unit == "round" else None
    return {
        "setting": setting.json,
        "zones": {str(zone): shown_in(setting, sight, zone) for zone in setting.zones},
        "spaces": {str(space): _space(setting, sight, space) for space in inventory.ids(inv.SPACE)},
        "counters": [
            [_counter(sight, each, holder) for holder in ([0] if inv.TABLE in each.holders else seats)]
            for each in setting.counters
        ],
        "marks": [marks_on(sight, seat) for seat in seats],
        "round": sight.m[rounds] if rounds else 0,
    }


def pieces_in(sight: Sight, zone: int) -> list[int]:
    """A zone's pieces in the order of this viewer's scene: from the bottom up, if they can see into it."""
    program, pieces = sight.program, contents_of(sight, zone)
    inventory = program.inventory
    if zone == inventory.tray.ids[0] and inventory.spare_dice:
        at = program.layout.existing("last roll") or i.ZERO
        return [int(die) for die in sight.m[at + 1 : at + 1 + sight.m[at]]] or pieces
    if sight.sees(sight.m[program.layout.sees + zone]):
        return pieces
    # Known pieces are sorted, since their places in a hand would tell where the others are.
    is_top_known = pieces and not inventory.things[zone].owner and sight.knows(pieces[-1])
    top = [pieces.pop()] if is_top_known else []
    known = sorted(
        filter(sight.knows, pieces), key=lambda piece: sight.name(inventory.things[piece].kind, piece) or ""
    )
    unseen = [piece for piece in pieces if not sight.knows(piece)]
    return [*known, *unseen, *top]


def is_uncounted(sight: Sight, zone: int) -> bool:
    """Whether this viewer may not know how many pieces the zone holds."""
    piles = sight.program.inventory.things[zone].piles
    can_see = sight.viewer == EVERYTHING or sight.sees(sight.m[sight.program.layout.sees + zone])
    return bool(piles and piles.hides_size and not can_see)


def listed_in(sight: Sight, zone: int) -> list[int]:
    """`pieces_in`, without the unseen pieces of a zone whose size is a secret."""
    pieces = pieces_in(sight, zone)
    return list(filter(sight.knows, pieces)) if is_uncounted(sight, zone) else pieces


def shown_in(setting: Setting, sight: Sight, zone: int) -> list[Json | None]:
    return [shown(setting, sight, piece) for piece in listed_in(sight, zone)]


def shown(setting: Setting, sight: Sight, piece: int) -> Json | None:
    """None for a card that this viewer has not seen. Not even its marks show, as they could be followed."""
    kind = sight.program.inventory.things[piece].kind
    if kind == inv.DIE:
        return {"face": setting.face_numbers[piece], "shows": sight.name(kind, piece)}
    if not sight.knows(piece):
        return None
    printed = sight.m[sight.program.layout.face + piece] or piece
    tags = [*marks_on(sight, piece), *_amounts(setting, sight, piece, printed)]
    return {"face": setting.face_numbers[printed]} | ({"tags": tags} if tags else {})


def _amounts(setting: Setting, sight: Sight, thing: int, printed: int) -> list[str]:
    """Its own counters, and any printed number that play has changed."""
    return [
        f"{each.name} {value}"
        for each in setting.numbers[sight.program.inventory.things[thing].kind]
        if (value := sight.cell(each, thing)) is not None
        and value != (0 if each.is_shown else setting.at_start(each, printed))
    ]


def _space(setting: Setting, sight: Sight, space: int) -> Json | None:
    inventory, marks = sight.program.inventory, marks_on(sight, space)
    tags = _amounts(setting, sight, space, space)
    if not (marks or tags or inventory.looks):
        return None
    face = face_of(inventory, space, marks).as_json() | {"tags": tags}
    return {key: value for key, value in face.items() if value} or None


def _counter(sight: Sight, attribute: inv.Attribute, holder: int) -> Any:
    """A number or words, "" if it holds nothing, and None if it is a secret."""
    value = sight.cell(attribute, holder)
    if value is None or attribute.kind == inv.NUMBER:
        return value
    return sight.name(attribute.kind, value) if value else ""
