"""Puts a game's things into words, for each viewer by what that viewer has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from playtest_engine.game import EVERYTHING, PUBLIC, Event, Json
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine.interpreter import Cells
from playtest_engine.language.program import Program
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.decisions import YES
from playtest_engine.language.translation.flow import CONTINUE
from playtest_engine.language.translation.values import Decision, Note, Value
from playtest_engine.wording import counted, either

_RANKS = {0: "Joker", 1: "Ace", 11: "Jack", 12: "Queen", 13: "King", 14: "Ace"}
_MAX_LISTED = 13


@dataclass(frozen=True)
class Sight:
    """What one viewer can tell of a game's memory."""

    program: Program
    m: Cells
    viewer: int

    def sees(self, mask: int) -> bool:
        bit = self.program.inventory.players if self.viewer == PUBLIC else self.viewer
        return self.viewer == EVERYTHING or bool(mask >> bit & 1)

    def knows(self, piece: int) -> bool:
        return self.sees(self.m[self.program.layout.seen + piece])

    def items(self, value: Value) -> list[int]:
        at = self.program.address(value.at)
        return [
            int(each) for each in (self.m[at + 1 : at + 1 + self.m[at]] if value.is_list else [self.m[at]])
        ]

    def cell(self, attribute: inv.Attribute, holder: int) -> int | None:
        """None if it is a secret from this viewer."""
        layout = self.program.layout
        if attribute.is_secret and not self.sees(self.m[layout.column((attribute, "seen")) + holder]):
            return None
        return int(self.m[layout.column(attribute) + holder])

    def name(self, kind: str, thing: int) -> str | None:
        """None for a card or a die that this viewer has not seen."""
        inventory, layout = self.program.inventory, self.program.layout
        if kind in inv.NUMBERS:
            return _RANKS.get(thing, str(thing)) if kind == inv.RANK else str(thing)
        if thing <= 0:
            return "nobody" if kind == inv.PLAYER else "none"
        found = inventory.things[thing]
        whose = f"{{seat:{found.owner - 1}}}"
        if found.kind == inv.PLAYER:
            return whose
        if found.kind in (inv.CARD, inv.DIE) and not self.knows(thing):
            return None
        if found.kind == inv.DIE:
            word = self.cell(inventory.symbol, thing) if inv.DIE in inventory.symbol.holders else 0
            return self.name(inv.WORD, word) if word else str(self.cell(inventory.value, thing))
        name = as_text(
            inventory.things[self.m[layout.face + thing] if found.kind == inv.CARD else thing].name
        )
        return (
            name
            if found.kind not in (inv.PILE, inv.PAWN)
            else f"{whose}'s {name}"
            if found.owner
            else f"the {name}"
        )

    def names(self, value: Value | str) -> list[str | None]:
        if isinstance(value, str):
            return [as_text(value)]
        if value.home and (value.is_live or value.home[0].is_secret):
            attribute, holder = value.home
            held = self.cell(attribute, self.items(holder)[0] if holder and self.items(holder) else 0)
            if held is None or value.is_live:
                return ["a secret" if held is None else self.name(value.kind, held)]
        return [self.name(value.kind, thing) for thing in self.items(value)]


def as_text(words: str) -> str:
    """An author's words must not pass for the slot in which a seat is named."""
    return words.replace("{seat:", "{ seat:")


def listed(names: Sequence[str | None], kind: str) -> str:
    known = [name for name in names if name is not None]
    noun, plural = ("die", "dice") if kind == inv.DIE else (kind, "")
    if len(known) > _MAX_LISTED:
        return counted(len(names), noun, plural)
    unseen = len(names) - len(known)
    hidden = [f"a {noun}" if unseen == 1 else counted(unseen, noun, plural)] * (unseen > 0)
    return either([*known, *hidden], "and") or "nothing"


@dataclass(frozen=True)
class Telling:
    """One note as each viewer reads it."""

    note: Note
    seat: int
    slots: dict[int, list[list[str | None]]]
    changes: dict[int, list[Json]] = field(default_factory=dict)

    def joined(self, other: "Telling") -> "Telling | None":
        """ "Draws a card" twice over is "draws 2 cards"."""
        pieces = [
            isinstance(value, Value) and value.kind in (inv.CARD, inv.DIE) for value in self.note.values
        ]
        mine, theirs = self.slots[EVERYTHING], other.slots[EVERYTHING]
        if other.note is not self.note or not any(pieces) or self.note.kind == "roll":
            return None
        if any(a != b for a, b, is_piece in zip(mine, theirs, pieces, strict=True) if not is_piece):
            return None
        slots = {
            viewer: [
                a + b if is_piece else a
                for a, b, is_piece in zip(own, other.slots[viewer], pieces, strict=True)
            ]
            for viewer, own in self.slots.items()
        }
        changes = {viewer: own + other.changes.get(viewer, []) for viewer, own in self.changes.items()}
        return replace(self, slots=slots, changes=changes)

    def events(self) -> list[Event]:
        """Each carries the line of the rule behind it as its number."""
        kinds = [value.kind if isinstance(value, Value) else "" for value in self.note.values]
        readers: dict[tuple[str, str], list[int]] = {}
        for viewer, slots in self.slots.items():
            text = self.note.text.format(*map(listed, slots, kinds))
            readers.setdefault((text[:1].upper() + text[1:], repr(self.changes.get(viewer))), []).append(
                viewer
            )
        return [
            Event(
                self.note.kind, self.seat, (self.note.line,), text, (*who,), (*self.changes.get(who[0], ()),)
            )
            for (text, _), who in readers.items()
        ]


def every_sight(program: Program, m: Cells) -> list[Sight]:
    return [Sight(program, m, viewer) for viewer in (*range(program.inventory.players), PUBLIC, EVERYTHING)]


def tell(program: Program, m: Cells, note: Note) -> Telling:
    sights = every_sight(program, m)
    doer = note.values[0] if note.values else ""
    actors = sights[0].items(doer) if isinstance(doer, Value) and doer.kind == inv.PLAYER else []
    seat = actors[0] - 1 if len(actors) == 1 else PUBLIC
    return Telling(
        note, seat, {sight.viewer: [sight.names(value) for value in note.values] for sight in sights}
    )


def option_label(sight: Sight, decision: Decision, option: int, place: int) -> str:
    if option in (i.DECLINE, i.DONE):
        return "Done" if option == i.DONE else "No" if decision.kind == YES else "Skip"
    if decision.labels:
        return as_text(decision.labels[option - 1])
    if decision.kind in (YES, CONTINUE):
        return as_text(decision.label.format())
    name = sight.name(decision.kind, option) or f"hidden {decision.kind} {place + 1}"
    where = sight.m[sight.program.layout.where + option] if decision.kind in inv.PIECES else 0
    if sight.program.inventory.things[where].kind == inv.SPACE:
        name += f" on {sight.name(inv.SPACE, where)}"
    text = decision.label.format(name)
    return text[:1].upper() + text[1:]
