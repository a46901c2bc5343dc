"""A rulebook's game in which any seat may also move the pieces by hand, at any time.

A free move is `[FREE_MOVE, verb, n, ...]`, where `n` is the number of moves that the player had seen. It
names pieces by where they were then, so a late tap finds the piece that was meant, or is refused. For the
same reason a board sends an ordinary move as `[DATED, n, ...]`.
"""

from dataclasses import dataclass, field
from inspect import signature
from typing import TYPE_CHECKING, Self

from playtest_engine.errors import IllegalMove
from playtest_engine.game import PUBLIC, Event, Json, Move, is_free_move
from playtest_engine.language import free_places as places
from playtest_engine.language.free_decisions import list_again, on_offer
from playtest_engine.language.free_moves import FreeMove, values_of
from playtest_engine.language.free_places import STALE, Tap
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.match import RulebookMatch, changed_cells, restore_cells
from playtest_engine.language.narrator import Sight
from playtest_engine.language.program import Program
from playtest_engine.language.scene import counters_of
from playtest_engine.language.scene.changes import places_of
from playtest_engine.language.scene.refusals import Refusals
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.flow import CONTINUE

if TYPE_CHECKING:
    from playtest_engine.language.game import RulebookGame

DATED = -2
VERBS = (
    *("move", "deal", "turn_up", "turn_down", "look", "show", "shuffle", "roll", "add", "set"),
    *("show_counter", "pass_turn", "end", "undo"),
)
"""Stored games hold their numbers, so new ones go last."""
REMEMBERED = 50
"""How many moves late a tap may be, and how many can be undone."""
_LUCK = (i.DRAWN, i.LEFT, *range(i.WORDS, i.WORDS + 4))
_UNKNOWN = "This table does not understand that move."


@dataclass(frozen=True)
class Change:
    cells: dict[int, int]
    """What each cell that changed held before."""
    zones: frozenset[int] | None
    """None if the rules ran, and so may have changed any."""
    choosers: frozenset[int]
    """The seats whose choices changed with no move of the rules."""
    text: str = ""
    refusals: dict[int, Refusals] = field(default_factory=dict)


class FreeMatch(RulebookMatch):
    def __init__(self, game: "RulebookGame", program: Program, seed: int, index: int) -> None:
        super().__init__(game, program, seed, index)
        self._is_free_table = not game.capabilities.has_bots
        self._count = 0
        self._past: tuple[Change, ...] = ()
        self._undoable: tuple[Change, ...] = ()
        self._events: list[Event] = []

    def play(self, seat: int, move: Move) -> None:
        if any(type(number) is not int for number in move):
            raise IllegalMove(_UNKNOWN)
        before = list(self._m)
        if is_free_move(move):
            try:
                change = self._play_free(seat, move, before)
            except IllegalMove:
                self._m = before
                raise
        else:
            if len(move) > 1 and move[0] == DATED:
                if any(seat in each.choosers for each in self._since(move[1])):
                    raise IllegalMove("A free move changed your choices just now. Look again, then choose.")
                move = move[2:]
            super().play(seat, move)
            change, self._undoable = Change(changed_cells(before, self._m), None, frozenset()), ()
        self._count, self._past = self._count + 1, (*self._past, change)[-REMEMBERED:]

    def _since(self, seen: int) -> tuple[Change, ...]:
        if not 0 <= self._count - seen <= len(self._past):
            raise IllegalMove(STALE)
        return self._past[len(self._past) - self._count + seen :]

    def _play_free(self, seat: int, move: Move, before: list[int]) -> Change:
        program, seats = self._program, range(self._program.inventory.players)
        if self._m[i.OVER]:
            raise IllegalMove("This game is over.")
        if len(move) < 3 or not 0 <= move[1] < len(VERBS) or seat not in seats:
            raise IllegalMove(_UNKNOWN)
        verb, since, then = VERBS[move[1]], self._since(move[2]), list(before)
        for each in reversed(since):
            restore_cells(then, each.cells)
        zones = [each.zones for each in since]
        touched = None if None in zones else frozenset(zone for each in zones for zone in each or ())
        tap = Tap(Sight(program, then, seat), Sight(program, self._m, seat), touched)
        free = FreeMove(self._setting, tap, "" if self._is_free_table else "Free move: ")
        deed = getattr(free, verb, None)
        arguments = move[3:] if deed else [free, tap, since, *move[3:]]
        deed = deed or getattr(self, f"_{verb}")
        if len(arguments) != len(signature(deed).parameters):
            raise IllegalMove(_UNKNOWN)
        self._events += super().take_events()
        refusals = self._refusals
        deed(*arguments)
        if hasattr(free, verb):
            self._refusals = refusals | list_again(self._setting, before, self._m)
        self._places = places_of(program, self._m)
        self._events += free.events
        change = Change(
            changed_cells(before, self._m),
            None if verb == "pass_turn" and free.is_final else frozenset(free.touched),
            frozenset(
                at for at in seats if on_offer(program, before, at + 1) != on_offer(program, self._m, at + 1)
            ),
            next(event.text for event in free.events if PUBLIC in event.viewers),
            refusals,
        )
        if verb != "undo":
            self._undoable = () if free.is_final else (*self._undoable, change)[-REMEMBERED:]
        return change

    def _marker(self) -> int | None:
        """The seat that holds a free table's turn marker, unless the rules wait for a choice."""
        due = self.due() if self._is_free_table else []
        if len(due) != 1 or self._decision(due[0]).kind != CONTINUE:
            return None
        paused = self._program.narrated.place(self._program.pauses[due[0]].label)
        return None if self._m[i.PENDING + due[0] + 1] == paused else due[0]

    def _pass_turn(self, free: FreeMove, tap: Tap, since: tuple[Change, ...], to: int) -> None:
        holder, m = self._marker(), self._m
        if holder is None or not 0 <= to < m[i.PLAYERS]:
            raise IllegalMove("The turn marker cannot be passed there now.")
        if tap.then.m[i.LENGTH] != m[i.LENGTH]:
            raise IllegalMove("The turn marker moved just before your move. Look again, then tap again.")
        free.say(f"passes the turn marker to {{seat:{to}}}")
        m[self._program.layout.cell("next up")], luck = to + 1, [m[cell] for cell in _LUCK]
        super().play(holder, [0])
        ran_rules = any(each.note.kind not in ("turn", "round") for each in self._told)
        free.is_final = ran_rules or luck != [m[cell] for cell in _LUCK]

    def _end(self, free: FreeMove, tap: Tap, since: tuple[Change, ...], winners: int) -> None:
        m, teams = self._m, self._program.inventory.teams
        if not 0 <= winners < 1 << m[i.PLAYERS]:
            raise IllegalMove("This table has no such seat.")
        seats = [seat for seat in range(m[i.PLAYERS]) if winners >> seat & 1]
        m[i.OVER], m[i.FINISHED], m[i.WINNERS] = 1, 1, winners
        m[i.ONE_SIDE] = int(len(seats) > 1 and len({teams[seat + 1] for seat in seats}) == 1)
        m[i.PENDING : i.PENDING + m[i.PLAYERS] + 1] = [0] * (m[i.PLAYERS] + 1)
        names = ", ".join(f"{{seat:{seat}}}" for seat in seats) or "nobody"
        free.say(f"ends the game. Won by {names}")
        free.is_final = True

    def _undo(self, free: FreeMove, tap: Tap, since: tuple[Change, ...]) -> None:
        if since:
            raise IllegalMove("Another move came just before yours, so nothing was undone.")
        if not self._undoable:
            raise IllegalMove("Only a free move can be undone, and not one that showed a secret or a roll.")
        last, self._undoable = self._undoable[-1], self._undoable[:-1]
        # Luck is never wound back, so nobody can try it out first.
        restore_cells(self._m, {cell: old for cell, old in last.cells.items() if cell not in _LUCK})
        self._refusals = last.refusals
        free.touched |= last.zones or set()
        free.say(f"undoes this: {last.text.removeprefix('Free move: ').removesuffix('.')}")

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events + super().take_events()

    def scene(self, viewer: int) -> Json:
        inventory, sight = self._program.inventory, Sight(self._program, self._m, viewer)
        kinds = [kind for kind in inv.PIECES if inventory.count(kind)]
        free = {
            "is_table": self._is_free_table,
            "marker": self._marker(),
            "undo": self._undoable[-1].text if self._undoable else "",
            "piles": {k: [z for each in places.piles_for(inventory, k) for z in each.ids] for k in kinds},
            "own": {kind: places.own_zones(inventory, kind) for kind in kinds},
            "counters": [
                {
                    "is_number": each.kind == inv.NUMBER,
                    "is_secret": each.is_secret,
                    "values": [[value, sight.name(each.kind, value)] for value in values_of(inventory, each)],
                }
                for each in counters_of(inventory)
            ],
        }
        return super().scene(viewer) | {"free": free}

    def copied(self) -> Self:
        other = super().copied()
        other._events = []
        return other
