"""What a player can do to pieces and counters by hand, with the interpreter's own operations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_

from playtest_engine.errors import IllegalMove
from playtest_engine.game import PUBLIC, Event, Json
from playtest_engine.language import free_places as places
from playtest_engine.language.free_places import TOP, Tap
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine import interpreter
from playtest_engine.language.narrator import Sight, as_text, every_sight, listed
from playtest_engine.language.scene import Setting, counters_of
from playtest_engine.language.scene.zones import listed_in, shown_in
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.views import contents_of

AS_IT_LIES, FACE_DOWN, UNDERNEATH = range(3)
MAX_DEALT = 100
KIND = "free"
"""Of the events."""


def values_of(inventory: inv.Inventory, counter: inv.Attribute) -> list[int]:
    """What a counter that holds no number can be set to. Naming a card or a die could show it."""
    if counter.kind == inv.RANK:
        return sorted(set(inventory.rank.values.values()))
    if counter.domain:
        return counter.domain.words
    return inventory.ids(counter.kind) if counter.kind in (inv.PLAYER, inv.SPACE) else []


class FreeMove:
    """One move by hand. It changes the memory of `tap.now`, also when it is then refused."""

    def __init__(self, setting: Setting, tap: Tap, prefix: str) -> None:
        self._setting = setting
        self._tap, self._prefix, self._seat = tap, prefix, tap.now.viewer
        self._program, self._m = tap.now.program, tap.now.m
        self._inventory, self._layout = self._program.inventory, self._program.layout
        self.events: list[Event] = []
        self.touched: set[int] = set()
        self.is_final = False
        """Set once it has shown a secret or the result of luck, which no undo could take back."""

    def say(
        self, words: str | Callable[[Sight], str], changes: Callable[[Sight], tuple[Json, ...]] = lambda _: ()
    ) -> None:
        """Everyone reads that it happened, and each reads the names of only what they know."""
        told: dict[str, Event] = {}
        for sight in every_sight(self._program, self._m):
            text = f"{self._prefix}{{seat:{self._seat}}} {words if isinstance(words, str) else words(sight)}."
            event = Event(KIND, self._seat, (0,), text, (), changes(sight))
            same = told.get(repr(event), event)
            told[repr(event)] = replace(same, viewers=(*same.viewers, sight.viewer))
        self.events += told.values()

    def move(self, zone: int, place: int, count: int, to: int, manner: int) -> None:
        pieces = self._pieces(zone, place, count)
        if manner not in (AS_IT_LIES, FACE_DOWN, UNDERNEATH):
            raise IllegalMove("A piece goes on top, face down or underneath.")
        if any(to not in places.zones_for(self._inventory, kind) for kind in set(map(self._kind, pieces))):
            raise IllegalMove("That piece cannot go there.")
        manner = manner if self._kind(pieces[0]) == inv.CARD else AS_IT_LIES
        is_whole = place == TOP and not count
        # A whole pile keeps its order.
        for piece in pieces[::-1] if is_whole and manner != UNDERNEATH else pieces:
            self._carry(piece, to, manner, is_from_top=place == TOP)
        source, target = self._name(zone), self._name(to)
        if place == TOP and count and places.own_zones(self._inventory, inv.CARD)[self._seat :][:1] == [to]:
            verb, rest = "draws", f"from {source}"
        else:
            how = {FACE_DOWN: "face down to", UNDERNEATH: "to the bottom of"}.get(manner, "to")
            verb, rest = "moves", f"from {source} {how} {target}"
        self.say(lambda sight: f"{verb} {self._listed(sight, pieces, zone)} {rest}")
        self._cover(pieces, to, manner)

    def deal(self, zone: int, count: int) -> None:
        hands, seats = places.own_zones(self._inventory, inv.CARD), self._inventory.players
        if not hands or not 1 <= count <= MAX_DEALT:
            raise IllegalMove(f"Deal from 1 to {MAX_DEALT} cards each, to players who have hands.")
        cards = self._pieces(zone, TOP, count * seats, inv.CARD)
        for first in range(min(seats, len(cards))):
            hand, own = hands[(self._seat + 1 + first) % seats], cards[first::seats]
            for card in own:
                self._carry(card, hand, AS_IT_LIES, is_from_top=True)
            rest = f"from {self._name(zone)} to {self._name(hand)}"
            self.say(lambda sight, own=own, rest=rest: f"deals {self._listed(sight, own)} {rest}")  # type: ignore[misc]
            self._cover(own, hand, AS_IT_LIES)

    def turn_up(self, zone: int, place: int, count: int) -> None:
        self._reveal(zone, place, count, self._layout.everyone, "shows", " to everyone")

    def show(self, zone: int, place: int, count: int, seat: int) -> None:
        self._reveal(zone, place, count, 1 << self._checked(seat), "shows", f" to {{seat:{seat}}}")

    def look(self, zone: int, place: int, count: int) -> None:
        self._reveal(zone, place, count, 1 << self._seat, "looks at", "")

    def turn_down(self, zone: int, place: int, count: int) -> None:
        cards = self._pieces(zone, place, count, inv.CARD)
        self._require_may_cover(zone)
        if places.is_hand(self._inventory, zone):
            # Someone who knows one of its cards must not learn whether it was that one.
            cards = contents_of(self._tap.now, zone)
        self.say(lambda sight: f"turns {self._listed(sight, cards, zone)} face down {self._where(zone)}")
        for card in cards:
            self._m[self._layout.seen + card] &= self._keepers(zone)

    def shuffle(self, zone: int) -> None:
        cards, seen = self._pieces(zone, TOP, 0, inv.CARD), self._layout.seen
        known = reduce(and_, (self._m[seen + card] for card in cards))
        end = len(self._m)
        self._m += [0] * (len(cards) + 1)
        interpreter.shuffle(self._m, zone, end)
        del self._m[end:]
        # Cards that lay face down on an open pile must not come up.
        for card in cards:
            self._m[seen + card] &= known
        self.say(f"shuffles {self._name(zone)}")

    def roll(self, zone: int, place: int, count: int) -> None:
        inventory, layout, m = self._inventory, self._layout, self._m
        dice = self._pieces(zone, place, count, inv.DIE)[::-1]
        for die in dice:
            faces = inventory.things[die].faces
            number, word = faces[interpreter.random_below(m, len(faces))]
            m[layout.column(inventory.value) + die], m[layout.seen + die] = number, m[layout.sees + zone]
            if inv.DIE in inventory.symbol.holders:
                m[layout.column(inventory.symbol) + die] = word
        self.is_final = True
        rolled = [place for place, die in enumerate(listed_in(self._tap.now, zone)) if die in dice]
        self.say(
            lambda sight: f"rolls {self._listed(sight, dice)}",
            lambda sight: ({"zone": zone, "dice": shown_in(self._setting, sight, zone), "rolled": rolled},),
        )

    def add(self, index: int, seat: int, amount: int) -> None:
        counter, cell = self._counter(index, seat)
        if counter.kind != inv.NUMBER:
            raise IllegalMove(f"The {counter.name} is not a number.")
        self.set(index, seat, max(counter.low, min(counter.high, self._m[cell] + amount)))

    def set(self, index: int, seat: int, value: int) -> None:
        counter, cell = self._counter(index, seat)
        old, name = self._m[cell], as_text(counter.name)
        if counter.kind == inv.NUMBER and not counter.low <= value <= counter.high:
            raise IllegalMove(f"The {counter.name} must be from {counter.low:,} to {counter.high:,}.")
        if counter.kind != inv.NUMBER and value not in values_of(self._inventory, counter):
            raise IllegalMove(f"The {counter.name} cannot be set to that.")
        if value == old and not counter.is_secret:
            raise IllegalMove(f"The {counter.name} stays as it is: it is at that value, or at its limit.")
        self._m[cell] = value
        if counter.is_secret:
            self._m[self._layout.column((counter, "seen")) + seat + 1] = 1 << seat
        whose = f"changes {{seat:{seat}}}'s {name}" if seat >= 0 else f"changes the {name}"
        self.say(
            lambda sight: (
                whose
                if sight.cell(counter, seat + 1) is None
                else f"{whose} from {sight.name(counter.kind, old)} to {sight.name(counter.kind, value)}"
            )
        )

    def show_counter(self, index: int, seat: int) -> None:
        counter, cell = self._counter(index, seat)
        if not counter.is_secret:
            raise IllegalMove(f"Everyone can already see the {counter.name}.")
        self._m[self._layout.column((counter, "seen")) + seat + 1] = self._layout.everyone
        self.is_final, value = True, self._tap.now.name(counter.kind, self._m[cell])
        self.say(f"shows {{seat:{seat}}}'s {as_text(counter.name)} to everyone: {value}")

    def _counter(self, index: int, seat: int) -> tuple[inv.Attribute, int]:
        counters = counters_of(self._inventory)
        holder = inv.TABLE if seat == PUBLIC else inv.PLAYER
        if not 0 <= index < len(counters) or counters[index].holders != {holder}:
            raise IllegalMove("This table has no such counter.")
        if counters[index].is_secret and seat != self._seat:
            raise IllegalMove("Only its owner can change or show a secret.")
        return counters[index], self._layout.column(counters[index]) + (
            0 if seat == PUBLIC else self._checked(seat) + 1
        )

    def _checked(self, seat: int) -> int:
        if not 0 <= seat < self._inventory.players:
            raise IllegalMove("This table has no such seat.")
        return seat

    def _kind(self, piece: int) -> str:
        return self._inventory.things[piece].kind

    def _pieces(self, zone: int, place: int, count: int, *kinds: str) -> list[int]:
        pieces = self._tap.pieces(zone, place, count)
        if kinds and any(self._kind(piece) not in kinds for piece in pieces):
            raise IllegalMove(f"That can be done only to a {' or a '.join(kinds)}.")
        self.touched.add(zone)
        return pieces

    def _carry(self, piece: int, to: int, manner: int, is_from_top: bool) -> None:
        inventory, layout, m, own = self._inventory, self._layout, self._m, 1 << self._seat
        source, seen = m[layout.where + piece], layout.seen
        is_card, others = self._kind(piece) == inv.CARD, contents_of(self._tap.now, source)
        is_covered = places.is_open(inventory, source) and m[seen + piece] != layout.everyone
        is_down = is_card and places.is_open(inventory, to) and (manner == FACE_DOWN or is_covered)
        if is_down:
            self._require_may_cover(to)
        is_tracked = places.is_open(inventory, source) or (
            not places.is_hand(inventory, source) and (is_from_top or piece == others[-1])
        )
        # If this hung on which card left a hand, the offer to undo would tell onlookers something.
        known = reduce(and_, (m[seen + each] for each in ([piece] if is_tracked else others)))
        self.is_final |= bool(m[layout.sees + to] & ~known) and not is_down
        mine = [each for each in others if m[seen + each] & own] if self._tap.now.knows(piece) else []
        how = i.FACE_DOWN * is_down | i.TO_BOTTOM * (manner == UNDERNEATH) | i.UNTRACKED * (not is_tracked)
        interpreter.move(m, piece, to, how)
        for each in mine:
            m[seen + each] |= own
        if self._kind(piece) == inv.PAWN:
            m[seen + piece] = layout.everyone
        self.touched.add(to)

    def _require_may_cover(self, zone: int) -> None:
        """Rules that never expect a face-down card would give it away, by what they let be played on it."""
        game, piles = self._setting.game, self._inventory.things[zone].piles
        if not (
            game.capabilities.has_bots and piles and (piles.sight, piles.holder) == (inv.OPEN, inv.TABLE)
        ):
            return
        steps = (each.node for each in game.parsed.sentences if each.node and each.node.category != "piece")
        if not any("face down" in node.words.lower().replace("-", " ") for node in steps):
            raise IllegalMove(f"In this game the cards on the {piles.name} must lie face up.")

    def _cover(self, pieces: Sequence[int], zone: int, manner: int) -> None:
        """A card that goes into a hand or a face-down pile is no longer face up."""
        if manner == FACE_DOWN or not places.is_open(self._inventory, zone):
            for card in (piece for piece in pieces if self._kind(piece) == inv.CARD):
                self._m[self._layout.seen + card] &= self._keepers(zone)

    def _keepers(self, zone: int) -> int:
        """Who still sees a card that lies face down there."""
        return 0 if places.is_open(self._inventory, zone) else int(self._m[self._layout.sees + zone])

    def _reveal(self, zone: int, place: int, count: int, viewers: int, verb: str, whom: str) -> None:
        pieces = self._pieces(zone, place, count, inv.CARD, inv.DIE)
        for piece in pieces:
            self._m[self._layout.seen + piece] |= viewers
        self.is_final = True
        is_top = place == TOP and count
        where = f"on top of {self._name(zone)}" if is_top else self._where(zone)
        # Others who know one card of a hand must not learn whether it was that one.
        is_private = places.is_hand(self._inventory, zone) and place != TOP

        def words(sight: Sight) -> str:
            is_told = not is_private or sight.sees(viewers | self._m[self._layout.sees + zone])
            names = self._listed(sight, pieces, zone) if is_told else f"a {self._kind(pieces[0])}"
            return f"{verb} {names} {where}{whom}"

        self.say(words)

    def _name(self, zone: int) -> str:
        return str(self._tap.now.name(self._kind(zone), zone))

    def _where(self, zone: int) -> str:
        return f"{'on' if places.is_open(self._inventory, zone) else 'in'} {self._name(zone)}"

    def _listed(self, sight: Sight, pieces: Sequence[int], zone: int = 0) -> str:
        piles = self._inventory.things[zone].piles
        names = [sight.name(self._kind(piece), piece) for piece in pieces]
        if piles and piles.hides_size and len(names) > 1 and None in names:
            return "some cards"
        if zone and places.is_hand(self._inventory, zone):
            names.sort(key=str)
        kinds = {self._kind(piece) for piece in pieces}
        return listed(names, kinds.pop() if len(kinds) == 1 else "piece")
