"""Where pieces may be put by hand, and which pieces a tap meant."""

from dataclasses import dataclass

from playtest_engine.errors import IllegalMove
from playtest_engine.language.machine import interpreter
from playtest_engine.language.narrator import Sight
from playtest_engine.language.scene import pieces_in
from playtest_engine.language.scene.zones import listed_in
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.views import contents_of

TOP = -1
"""In place of a piece's place: so many from the top, or all of them for a count of 0."""
STALE = "Those pieces changed just before your move, so nothing was moved. Look again, then tap again."


def piles_for(inventory: inv.Inventory, kind: str) -> list[inv.Piles]:
    own = {inv.DIE: [inventory.cups, inventory.tray], inv.PAWN: [inventory.supply, inventory.stock]}
    others = [inventory.box, *own[inv.DIE], *own[inv.PAWN], *inventory.left_out]
    return own.get(kind) or [each for each in inventory.piles if each not in others]


def zones_for(inventory: inv.Inventory, kind: str) -> list[int]:
    """A pile holds one kind of piece, since the rules count on that."""
    piles = [zone for each in piles_for(inventory, kind) for zone in each.ids]
    return piles + inventory.ids(inv.SPACE) * (kind != inv.DIE)


def own_zones(inventory: inv.Inventory, kind: str) -> list[int]:
    """By seat, where a player keeps a piece that is given to them."""
    owned = [each for each in piles_for(inventory, kind) if each.holder == inv.PLAYER]
    return min(owned, key=lambda each: each.name.lower() != "hand").ids if owned else []


def is_open(inventory: inv.Inventory, zone: int) -> bool:
    piles = inventory.things[zone].piles
    return piles is None or piles.sight == inv.OPEN


def is_hand(inventory: inv.Inventory, zone: int) -> bool:
    """Whether others cannot tell its pieces apart by where they lie."""
    piles = inventory.things[zone].piles
    return piles is not None and piles.sight not in (inv.OPEN, inv.HIDDEN)


@dataclass(frozen=True)
class Tap:
    """A player's sight when they tapped, and now that the tap has arrived."""

    then: Sight
    now: Sight
    touched: frozenset[int] | None
    """The zones that have changed in between; None if any may have."""

    def pieces(self, zone: int, place: int, count: int) -> list[int]:
        """Those that the player meant, the top one first. Whether it refuses hangs on no secret."""
        inventory = self.now.program.inventory
        if not any(zone in zones_for(inventory, kind) for kind in inv.PIECES):
            raise IllegalMove("This table has no such pile or space.")
        is_same = self.touched is not None and zone not in self.touched
        found = self._top(zone, count, is_same) if place == TOP else self._one(zone, place, is_same)
        if not found:
            raise IllegalMove("There is nothing there." if is_same else STALE)
        return found

    def _top(self, zone: int, count: int, is_same: bool) -> list[int]:
        inventory = self.now.program.inventory
        if count < 0 or (count and is_hand(inventory, zone)):
            raise IllegalMove("Choose one piece there, or all of them.")
        then, now = (
            (pieces_in if zone in inventory.tray.ids else contents_of)(sight, zone)[::-1][: count or None]
            for sight in (self.then, self.now)
        )
        # Two who draw from a face-down pile at once each get a card, as they would at a real table.
        is_blind = count and not is_open(inventory, zone) and len(then) == len(now)
        is_blind = is_blind and not any(map(self.then.knows, then)) and not any(map(self.now.knows, now))
        return now if is_same or is_blind else []

    def _one(self, zone: int, place: int, is_same: bool) -> list[int]:
        then, now = listed_in(self.then, zone), listed_in(self.now, zone)
        if not 0 <= place < len(then):
            return []
        piece = then[place]
        if self.then.knows(piece):
            return [piece] if piece in now and self.now.knows(piece) else []
        if not is_same:
            return []
        if is_hand(self.now.program.inventory, zone):
            unseen = [each for each in now if not self.now.knows(each)]
            return [unseen[interpreter.random_below(self.now.m, len(unseen))]]
        return [piece]
