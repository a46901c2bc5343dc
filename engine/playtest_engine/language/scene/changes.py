"""What each line of the log did to the table, so that a board can act a move out one line at a time.

A viewer is told only what left and what entered each zone, as they see it. Which piece went where is never
sent, so the animation shows no more than two scenes would.
"""

from playtest_engine.game import Json
from playtest_engine.language.machine.interpreter import Cells
from playtest_engine.language.narrator import Sight
from playtest_engine.language.program import Program
from playtest_engine.language.scene.setting import Setting
from playtest_engine.language.scene.zones import is_uncounted, listed_in, shown_in
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.values import Note, Value

Places = list[tuple[int, int]]
"""By thing: its zone, and who has seen it."""


def places_of(program: Program, m: Cells) -> Places:
    layout = program.layout
    return list(
        zip(
            m[layout.where : layout.where + layout.size],
            m[layout.seen : layout.seen + layout.size],
            strict=True,
        )
    )


def changes_seen(
    setting: Setting, sights: list[Sight], note: Note, before: Places, after: Places
) -> dict[int, list[Json]]:
    """By viewer: `{zone, face, by}` for each face that a zone gained or lost, and `{zone, dice, rolled}`."""
    things = setting.program.inventory.things
    moved = [
        (piece, old, new)
        for piece, (old, new) in enumerate(zip(before, after, strict=True) if before != after else ())
        if old != new and things[piece].kind != inv.DIE
    ]
    return {sight.viewer: _moves(setting, sight, moved) + _rolls(setting, sight, note) for sight in sights}


def _moves(
    setting: Setting, sight: Sight, moved: list[tuple[int, tuple[int, int], tuple[int, int]]]
) -> list[Json]:
    program, gains = sight.program, dict[tuple[int, int], int]()
    box = program.inventory.box.ids[0]
    for piece, *places in moved:
        number = setting.face_numbers[sight.m[program.layout.face + piece] or piece]
        for (zone, seen), by in zip(places, (-1, 1), strict=True):
            face = number if sight.sees(seen) else -1
            if zone != box and (face >= 0 or not is_uncounted(sight, zone)):
                gains[zone, face] = gains.get((zone, face), 0) + by
    return [{"zone": zone, "face": face, "by": by} for (zone, face), by in sorted(gains.items()) if by]


def _rolls(setting: Setting, sight: Sight, note: Note) -> list[Json]:
    dice = note.values[-1] if note.kind == "roll" else None
    if not isinstance(dice, Value):
        return []
    inventory, rolled = sight.program.inventory, sight.items(dice)
    lying = {sight.m[sight.program.layout.where + die] for die in rolled}
    zones = {inventory.tray.ids[0] if zone == inventory.box.ids[0] else zone for zone in lying}
    return [
        {
            "zone": zone,
            "dice": shown_in(setting, sight, zone),
            "rolled": [place for place, die in enumerate(listed_in(sight, zone)) if die in rolled],
        }
        for zone in sorted(zones & {*setting.zones})
    ]
