"""Lays the inventory out in memory, a column for each fact about things."""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.translation.assembler import Assembler
from playtest_engine.language.translation.inventory import (
    CARD,
    HIDDEN,
    OPEN,
    OTHERS_ONLY,
    OWNER_ONLY,
    PAWN,
    PIECES,
    PLAYER,
    SPACE,
    TABLE,
    Attribute,
    Inventory,
    Thing,
)

SUITS_APART = 8
"""A card's strength is its value times this, plus its suit's place if suits are ranked."""


class Layout:
    def __init__(self, asm: Assembler, inventory: Inventory) -> None:
        self.asm, self.inventory = asm, inventory
        things, players, memory = inventory.things, inventory.players, asm.memory
        self.size = len(things)
        self.everyone = (2 << players) - 1
        self.identity: list[int] = []
        """The columns that say what a card is, rather than where. A guess shuffles these."""
        self._columns: dict[object, int] = {}
        self._sizes: dict[object, int] = {}
        self._copies: dict[int, int] = {}
        self._fixed: set[int] = set()
        assert asm.cells(i.CORE_COLUMNS * self.size) == i.COLUMNS
        self.where, self.above, self.below, self.top, self.bottom, self.count, self.seen, self.sees = (
            i.COLUMNS + n * self.size for n in range(i.CORE_COLUMNS)
        )
        memory[i.PLAYERS], memory[i.THINGS] = players, self.size
        memory[i.TEAMS : i.TEAMS + players + 1] = inventory.teams
        self.owner = self.fixed("owner", {n: thing.owner for n, thing in enumerate(things)})
        self.home = self.fixed("home", {n: thing.place for n, thing in enumerate(things)})
        self.bit = self.fixed("bit", {p: 1 << (p - 1) for p in range(1, players + 1)})
        cards = inventory.ids(CARD)
        self.face = memory[i.FACES] = self.filled("face", {card: card for card in cards})
        order = {suit: place for place, suit in enumerate(inventory.suit_order, 1)}
        self.suit_place = self.fixed("suit place", order)
        self.strength = self.column("strength")
        self.identity += [self.face, self.strength]
        self.steps = asm.cells(8 * self.size * bool(inventory.steps))
        for (direction, space), neighbor in inventory.steps.items():
            memory[self.steps + direction * self.size + space] = neighbor
        for number, thing in enumerate(things):
            memory[self.sees + number] = self._watchers(thing)
        for number, thing in enumerate(things):
            if thing.kind in PIECES:
                self._place(number, thing.place)
        for card in cards:
            suit = order.get(inventory.suit.values.get(card, 0), 0)
            memory[self.strength + card] = inventory.value.values.get(card, 0) * SUITS_APART + suit
        for attribute in inventory.attributes:
            if attribute.holders:
                self._lay_attribute(attribute)

    def column(self, key: object, size: int | None = None) -> int:
        if key not in self._columns:
            self._columns[key] = self.asm.cells(size or self.size)
            self._sizes[key] = size or self.size
        return self._columns[key]

    def changing(self, left_out: list[object]) -> list[tuple[int, int]]:
        """The start and size of all that play can change."""
        return [(i.COLUMNS, i.CORE_COLUMNS * self.size)] + [
            (start, self._sizes[key])
            for key, start in self._columns.items()
            if start not in self._fixed and key not in left_out
        ]

    def spare_copy(self, start: int, size: int) -> int:
        return self._copies.get(start) or self._copies.setdefault(start, self.asm.cells(size))

    def existing(self, key: object) -> int | None:
        return self._columns.get(key)

    def by_player(self, key: object) -> int:
        return self.column(key, self.inventory.players + 1)

    def cell(self, key: object) -> int:
        return self.column(key, 1)

    def filled(self, key: object, values: dict[int, int]) -> int:
        column = self.column(key)
        for thing, value in values.items():
            self.asm.memory[column + thing] = value
        return column

    def fixed(self, key: object, values: dict[int, int]) -> int:
        self._fixed.add(column := self.filled(key, values))
        return column

    def get(self, column: int, thing: int) -> int:
        """Reads a column, at once if both it and the thing are fixed."""
        known = self.asm.known(thing)
        if known is not None and column in self._fixed:
            return self.asm.constant(self.asm.memory[column + known])
        return self.asm.load(column, thing)

    def _watchers(self, thing: Thing) -> int:
        if thing.piles is None:
            return self.everyone if thing.kind == SPACE else 0
        teams, own = self.inventory.teams, (1 << thing.owner) >> 1
        team = sum(1 << (p - 1) for p in range(1, len(teams)) if teams[p] == teams[thing.owner])
        others = (self.everyone >> 1) & ~own
        return {OPEN: self.everyone, HIDDEN: 0, OWNER_ONLY: own, OTHERS_ONLY: others}.get(
            thing.piles.sight, team
        )

    def _place(self, piece: int, zone: int) -> None:
        memory = self.asm.memory
        under = memory[self.top + zone]
        memory[self.where + piece], memory[self.below + piece] = zone, under
        memory[self.above + under if under else self.bottom + zone] = memory[self.top + zone] = piece
        memory[self.count + zone] += 1
        is_pawn = self.inventory.things[piece].kind == PAWN
        memory[self.seen + piece] = self.everyone if is_pawn else memory[self.sees + zone]

    def _lay_attribute(self, attribute: Attribute) -> None:
        inventory, memory = self.inventory, self.asm.memory
        if attribute.holders == {TABLE}:
            memory[self.cell(attribute)] = attribute.start
            return
        column = self.by_player(attribute) if attribute.holders == {PLAYER} else self.column(attribute)
        for number, thing in enumerate(inventory.things):
            if thing.kind in attribute.holders:
                memory[column + number] = attribute.values.get(number, attribute.start)
        if attribute.is_secret:
            seen = self.by_player((attribute, "seen"))
            memory[seen + 1 : seen + inventory.players + 1] = [1 << seat for seat in range(inventory.players)]
        if CARD in attribute.holders:
            self.identity.append(column)
