"""What a rulebook is played with, as things to print, cut out or fetch."""

import re
from collections import Counter
from dataclasses import dataclass

from playtest_engine.game import EVERYTHING
from playtest_engine.language.faces import Face, face_of
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.narrator import Sight
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.views import marks_on
from playtest_engine.options import Settings
from playtest_engine.wording import counted, either

_LANDING = re.compile(r"when .* lands on (?:space (\d+)|the last space)(?:, *(.+))?", re.IGNORECASE)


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
class Materials:
    listed: tuple[str, ...]
    """All of it in words, with the dice and whatever else is not printed."""
    cards: tuple[Card, ...]
    tokens: tuple[Token, ...]
    tracks: tuple[Track, ...]
    grid: tuple[tuple[Space | None, ...], ...]


def materials_of(game: RulebookGame, settings: Settings, with_counters: bool = True) -> Materials:
    return _Box(game, settings).materials(with_counters)


def _is_ordinary(card: Card) -> bool:
    return card.is_standard and not (card.face.text or card.face.icon or card.face.photo)


class _Box:
    def __init__(self, game: RulebookGame, settings: Settings) -> None:
        program = game.program(settings)
        self.inventory, self.things = program.inventory, program.inventory.things
        self.sight = Sight(program, program.narrated.memory, EVERYTHING)
        self.sentences = [each for each in game.parsed.sentences if each.node and each not in program.idle]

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
            *self._dice(),
            *(self._counters() if with_counters else []),
        ]
        return Materials(tuple(listed), cards, tokens, tracks, grid)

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
        for sentence in self.sentences if track is inventory.tracks[0] else ():
            landing = _LANDING.fullmatch(sentence.text)
            if landing and int(landing[1] or len(track.ids)) == at + 1:
                then = landing[2] or "see the rules"
                notes.append(then[:1].upper() + then[1:])
        return Space(str(at + 1), tuple(notes), self._face(space))

    def _dice(self) -> list[str]:
        dice = [self.things[n] for n in self.inventory.ids(inv.DIE) if n not in self.inventory.spare_dice]
        listed = []
        for faces, count in Counter(die.faces for die in dice).items():
            shown = [self.things[word].name if word else str(number) for number, word in faces]
            is_usual = shown == [str(n + 1) for n in range(len(faces))]
            kind = f"{len(faces)} sides" if is_usual else f"the faces {either(shown, 'and')}"
            listed.append(f"{counted(count, 'die', 'dice')} with {kind} (not printed)")
        return listed

    def _counters(self) -> list[str]:
        inventory = self.inventory
        names = [
            each.name for each in inventory.attributes if each.is_shown and each not in inventory.left_out
        ]
        return [f"Paper and a pencil, to keep track of: {', '.join(dict.fromkeys(names))}"] if names else []
