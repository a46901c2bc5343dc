"""What a rulebook is played with, as things to print, cut out or fetch."""

from collections import Counter
from dataclasses import dataclass

from playtest_engine.game import EVERYTHING
from playtest_engine.language.faces import Face, face_of
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.limits import MAX_NUMBER
from playtest_engine.language.narrator import Sight
from playtest_engine.language.scene import counters_of
from playtest_engine.language.scene.arrivals import Arrival, arrivals_on
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.views import marks_on
from playtest_engine.options import Settings
from playtest_engine.wording import counted, either

_MAX_TRACKED = 12
"""Counters that get printed tracks. More would bury the table in paper."""
_LONGEST_COUNT = 33
"""A wider range is counted with one chip for each digit."""
_CHIPS = 16


@dataclass(frozen=True)
class Card:
    face: Face
    pile: str
    """Where it starts."""
    details: tuple[str, ...]
    """Its properties and marks."""
    is_standard: bool


@dataclass(frozen=True)
class Token:
    name: str
    seat: int
    """From 1, or 0 if it is nobody's."""


@dataclass(frozen=True)
class Space:
    label: str
    notes: tuple[str, ...]
    face: Face


@dataclass(frozen=True)
class Track:
    name: str
    spaces: tuple[Space, ...]


@dataclass(frozen=True)
class Scale:
    """A row of boxes, with one chip that marks the present one."""

    boxes: tuple[str, ...]
    start: int
    """The place of the box on which the chip starts."""


@dataclass(frozen=True)
class CounterTrack:
    name: str
    seat: int
    """From 1, or 0 if it is the table's."""
    note: str
    scales: tuple[Scale, ...]


@dataclass(frozen=True)
class DieTable:
    """How to roll a die with faces of its own, using what people have."""

    name: str
    note: str
    faces: tuple[str, ...]
    """By the number that an ordinary die shows, from 1."""


@dataclass(frozen=True)
class Materials:
    listed: tuple[str, ...]
    """All of it in words, with the dice and whatever else is not printed."""
    cards: tuple[Card, ...]
    tokens: tuple[Token, ...]
    tracks: tuple[Track, ...]
    grid: tuple[tuple[Space | None, ...], ...]
    counters: tuple[CounterTrack, ...] = ()
    chips: tuple[Token, ...] = ()
    """For the counters that cards, pawns and spaces have."""
    dice: tuple[DieTable, ...] = ()


def materials_of(game: RulebookGame, settings: Settings, with_counters: bool = True) -> Materials:
    return _Box(game, settings).materials(with_counters)


def _is_ordinary(card: Card) -> bool:
    return card.is_standard and not (card.face.text or card.face.icon or card.face.photo)


def _what_happens(arrival: Arrival) -> str:
    """The space has room only for a rule that says no more than "When you land here, do this"."""
    is_plain = arrival.is_landing and arrival.sentence.text.lower().startswith("when ")
    then = arrival.rest[1:].strip() if is_plain and arrival.rest.startswith(",") else ""
    return then[:1].upper() + then[1:] or "See the rules"


def _number_scales(counter: inv.Attribute) -> tuple[Scale, ...]:
    low, high = counter.low, counter.high
    start = max(low, min(high, counter.start))
    if high - low < _LONGEST_COUNT:
        return (Scale(tuple(map(str, range(low, high + 1))), start - low),)
    if start < 0:
        return ()
    digits = max(2, len(str(high if high < MAX_NUMBER else start)))
    # The last row has an eleventh box, so that two rows reach 100.
    return tuple(
        Scale(tuple(str(n * 10**digit) for n in range(10 + (digit == digits - 1))), start // 10**digit % 10)
        for digit in range(digits)
    )


def _die_table(name: str, faces: list[str]) -> DieTable:
    if len(faces) > 6:
        note = f"Roll a die with {len(faces)} sides and find its number here. Or cut the boxes out, "
        return DieTable(name, note + "and take one from a cup without looking. Put it back.", tuple(faces))
    note = "Roll an ordinary die and find its number here. Or cut the boxes out, and glue them on a die."
    return DieTable(name, note, (*faces * (6 // len(faces)), *["Roll again"] * (6 % len(faces))))


class _Box:
    def __init__(self, game: RulebookGame, settings: Settings) -> None:
        program = game.program(settings)
        self.inventory, self.things = program.inventory, program.inventory.things
        self.sight = Sight(program, program.narrated.memory, EVERYTHING)
        self.arrivals = [
            each
            for track in self.inventory.tracks
            for each in arrivals_on(track, game.parsed.sentences, program)
        ]

    def materials(self, with_counters: bool) -> Materials:
        inventory = self.inventory
        cards = tuple(map(self._card, inventory.ids(inv.CARD)))
        tokens = tuple(Token(self.things[n].name, self.things[n].owner) for n in inventory.ids(inv.PAWN))
        tracks = tuple(
            Track(each.name, tuple(self._track_space(each, at) for at in range(len(each.ids))))
            for each in inventory.tracks
        )
        grid = tuple(
            tuple(
                Space(f"{r}, {c}", self._notes(space), self._face(space)) if space else None
                for c, space in enumerate(row, 1)
            )
            for r, row in enumerate(inventory.grid, 1)
        )
        dice, dice_tables = self._dice()
        kept = [each for each in inventory.attributes if each.is_shown and each not in inventory.left_out]
        kept *= with_counters
        tracked = [each for each in counters_of(inventory) if each in kept][:_MAX_TRACKED]
        counters = tuple(track for each in tracked for track in self._counter_tracks(each))
        on_pieces = [
            each for each in kept if each.kind == inv.NUMBER and not each.holders & {inv.PLAYER, inv.TABLE}
        ]
        chips = tuple(Token(each.name, 0) for each in on_pieces[:_MAX_TRACKED] for _ in range(_CHIPS))
        means = "The printed chips, or paper and a pencil" if counters or chips else "Paper and a pencil"
        names = ", ".join(dict.fromkeys(each.name for each in kept))
        listed = [
            *(
                f"{counted(count, 'card')} for {pile}"
                for pile, count in Counter(c.pile for c in cards).items()
            ),
            *(["Ordinary playing cards will do"] if cards and all(map(_is_ordinary, cards)) else []),
            *(f"{count} × {name}" for name, count in Counter(token.name for token in tokens).items()),
            *(f"The {each.name}, with {counted(len(each.spaces), 'space')}" for each in tracks),
            *(
                [f"A grid of {counted(len(grid), 'row')} and {counted(len(grid[0]), 'column')}"]
                if grid
                else []
            ),
            *dice,
            *([f"{means}, to keep track of: {names}"] if kept else []),
        ]
        return Materials(tuple(listed), cards, tokens, tracks, grid, counters, chips, dice_tables)

    def _face(self, piece: int) -> Face:
        return face_of(self.inventory, piece, marks_on(self.sight, piece))

    def _card(self, card: int) -> Card:
        inventory, face = self.inventory, self._face(card)
        pile, is_standard = self.things[self.things[card].place], card in inventory.rank.values
        lines = []
        if is_standard:
            value, rank = self.sight.cell(inventory.value, card), inventory.rank.values[card]
            lines += [f"Value: {value}"] * (value != rank)
        for each in () if is_standard else inventory.attributes:
            # From the game's memory, since a sentence may say what a card is worth.
            value = (inv.CARD in each.holders and not each.is_shown and self.sight.cell(each, card)) or 0
            shown = self.things[value].name if each.kind == inv.WORD else str(value)
            is_printed = value or (card in each.values and each is not inventory.value)
            if each is not inventory.title and is_printed and shown != face.name:
                lines.append(f"{each.name[:1].upper()}{each.name[1:]}: {shown}")
        where = f"seat {pile.owner}’s {pile.name}" if pile.owner else f"the {pile.name}"
        return Card(face, where, (*lines, *marks_on(self.sight, card)), is_standard)

    def _notes(self, space: int) -> tuple[str, ...]:
        starting = Counter(
            f"{each.name} of seat {each.owner}" if each.owner else each.name
            for each in self.things
            if each.kind == inv.PAWN and each.place == space
        )
        start = "Start" if len(starting) > 1 else f"Start: {next(iter(starting), '')}"
        return (*marks_on(self.sight, space), *[start] * bool(starting))

    def _track_space(self, track: inv.Pieces, at: int) -> Space:
        inventory, space = self.inventory, track.ids[at]
        ways = inventory.forks.get(space) or [inventory.steps.get((inv.RIGHT, space), 0)]
        notes = list(self._notes(space))
        if any(ways) and ways != track.ids[at + 1 : at + 2]:
            notes.append(f"Leads to {either([self.things[way].name for way in ways])}")
        notes += dict.fromkeys(_what_happens(each) for each in self.arrivals if each.space == space)
        return Space(str(at + 1), tuple(notes), self._face(space))

    def _dice(self) -> tuple[list[str], tuple[DieTable, ...]]:
        dice = [self.things[n] for n in self.inventory.ids(inv.DIE) if n not in self.inventory.spare_dice]
        listed, tables = [], []
        for faces, count in Counter(die.faces for die in dice).items():
            shown = [self.things[word].name if word else str(number) for number, word in faces]
            if shown == [str(n + 1) for n in range(len(faces))]:
                kind = f"{len(faces)} sides (not printed)"
            else:
                names = dict.fromkeys(die.name for die in dice if die.faces == faces)
                tables.append(_die_table(", ".join(names), shown))
                kind = f"the faces {either(shown, 'and')} (see the sheet “dice and counters”)"
            listed.append(f"{counted(count, 'die', 'dice')} with {kind}")
        return listed, tuple(tables)

    def _counter_tracks(self, counter: inv.Attribute) -> list[CounterTrack]:
        """None for a counter that remembers a card or a space, which is easier to write down."""
        seats = range(1, self.inventory.players + 1)
        scales: tuple[Scale, ...] = ()
        if counter.kind == inv.NUMBER:
            scales = _number_scales(counter)
        elif counter.kind == inv.PLAYER:
            scales = (Scale(("nobody", *(f"Seat {seat}" for seat in seats)), 0),)
        elif counter.kind == inv.WORD and counter.domain and len(counter.domain.words) < _LONGEST_COUNT:
            words = [*[0] * (counter.start not in counter.domain.words), *counter.domain.words]
            boxes = tuple(self.things[word].name if word else "none" for word in words)
            scales = (Scale(boxes, words.index(counter.start) if counter.start in words else 0),)
        note = "Before the set-up, put a chip on each gray box." + " Add the rows up." * (len(scales) > 1)
        note += " Hide this from the other players." * counter.is_secret
        holders = [0] if inv.TABLE in counter.holders else seats
        return [CounterTrack(counter.name, seat, note, scales) for seat in holders if scales]
