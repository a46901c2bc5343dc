"""A rulebook's game in progress."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from playtest_engine.errors import IllegalMove
from playtest_engine.function_bots import ask
from playtest_engine.game import EVERYTHING, Action, BotChoice, Event, Json, Match, Move, Outcome
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine import interpreter
from playtest_engine.language.machine.bots import tree_size
from playtest_engine.language.machine.compiled import PLAIN, fastest
from playtest_engine.language.narrator import Sight, Telling, as_text, every_sight, listed, option_label, tell
from playtest_engine.language.program import Program
from playtest_engine.language.scene import scene_of
from playtest_engine.language.scene.changes import changes_seen, places_of
from playtest_engine.language.scene.choice import choice_of, is_reaction
from playtest_engine.language.scene.refusals import Refusals, noted
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.values import DECIDES, FORBIDS, Decision, Note, Value
from playtest_engine.language.views import view_of

if TYPE_CHECKING:
    from playtest_engine.language.game import RulebookGame

PUT_BACK = -3
"""`[PUT_BACK, n]` takes pick number `n` out of a group that is not complete yet. Bots never do that."""
_MAX_TELLINGS = 400
"""In one move. A chain of rules that never stops would otherwise fill the log."""


class RulebookMatch(Match):
    """A group may be sent whole, or a pick at a time: the seat then stays due until the group is complete."""

    def __init__(self, game: "RulebookGame", program: Program, seed: int, index: int) -> None:
        self._game, self._program, self._code = game, program, program.narrated.instructions
        self._m = list(program.narrated.memory)
        self._told: list[Telling] = []
        self._memories: dict[tuple[int, str], Json] = {}
        self._setting, self._places = game.setting(program), places_of(program, self._m)
        self._refusals: dict[int, Refusals] = {}
        self._picks: dict[int, tuple[dict[int, int], ...]] = {}
        """By seat: the cells that each pick of its newest group changed. Other seats may pick in between."""
        self._deciding_line = 0
        interpreter.seed_chance(self._m, seed, index, 0)
        self._m[i.NARRATING] = 1
        self._narrate(interpreter.proceed(self._code, self._m, self._m[i.START_ENTRY]))

    def _narrate(self, status: int) -> None:
        m, code, told = self._m, self._code, 0
        while status == i.NOTED:
            note = self._program.notes[code[m[i.PLACE] - i.WIDTH + 1]]
            if note.kind == FORBIDS:
                self._note_refusals(note)
            elif note.kind == DECIDES:
                self._deciding_line = note.line or self._deciding_line
            else:
                telling = self._telling(note)
                joined = self._told[-1].joined(telling) if told else None
                self._told[len(self._told) - bool(joined) :] = [joined or telling]
                told += 1
            m[i.NARRATING] = int(told < _MAX_TELLINGS)
            status = interpreter.proceed(code, m, m[i.PLACE])
        m[i.NARRATING] = int(bool(told) or m[i.NARRATING])
        self._places = places_of(self._program, m)

    def _telling(self, note: Note) -> Telling:
        before, self._places = self._places, places_of(self._program, self._m)
        changes = changes_seen(self._setting, every_sight(self._program, self._m), note, before, self._places)
        return replace(tell(self._program, self._m, note), changes=changes)

    def _note_refusals(self, note: Note) -> None:
        sight, who = Sight(self._program, self._m, EVERYTHING), note.values[0]
        assert isinstance(who, Value)
        for player in sight.items(who):
            so_far = self._refusals.get(player - 1, Refusals())
            self._refusals = self._refusals | {player - 1: noted(self._setting, sight, note, so_far)}

    def due(self) -> list[int]:
        return [seat for seat in range(self._m[i.PLAYERS]) if self._m[i.PENDING + seat + 1]]

    def _decision(self, seat: int) -> Decision:
        return self._program.decisions[self._code[self._m[i.PENDING + seat + 1] + 5]]

    def _options(self, seat: int) -> list[int]:
        at = interpreter.options_of(self._code, self._m, seat + 1)
        return self._m[at + 1 : at + 1 + self._m[at]]

    def choices(self, seat: int) -> int:
        return 1 if self._decision(seat).chance is not None else len(self._options(seat))

    def actions(self, seat: int) -> list[Action]:
        if seat not in self.due():
            return []
        sight, decision = Sight(self._program, self._m, seat), self._decision(seat)
        return [
            Action(n, option_label(sight, decision, each, n)) for n, each in enumerate(self._options(seat))
        ]

    def play(self, seat: int, move: Move) -> None:
        if seat not in self.due():
            raise IllegalMove("It is not your move." if self.due() else "This game is over.")
        if len(move) == 2 and move[0] == PUT_BACK:
            self._put_back(seat, move[1])
            return
        before = (list(self._m), list(self._told)) if len(move) > 1 else (self._m, self._told)
        noticed = self._places, self._refusals, self._picks
        for n, pick in enumerate(move or [-1]):
            may_pick = n == 0 or interpreter.is_composing(self._code, self._m, seat + 1)
            if not may_pick or type(pick) is not int or not 0 <= pick < len(self._options(seat)):
                (self._m, self._told), (self._places, self._refusals, self._picks) = before, noticed
                raise IllegalMove("The rules do not allow that move now.")
            self._answer(seat, pick)

    def _group(self, seat: int) -> list[int] | None:
        """The things picked so far, if the seat is choosing several."""
        decision = self._decision(seat)
        if decision.picked is None or decision.picked.kind != decision.kind:
            return None
        return Sight(self._program, self._m, seat).items(decision.picked)

    def _answer(self, seat: int, pick: int) -> None:
        group = self._group(seat)
        before = None if group is None else list(self._m)
        self._narrate(interpreter.answer(self._code, self._m, seat + 1, pick))
        if before and interpreter.is_composing(self._code, self._m, seat + 1):
            earlier = self._picks.get(seat, ()) if group else ()
            self._picks = self._picks | {seat: (*earlier, changed_cells(before, self._m))}

    def _put_back(self, seat: int, n: int) -> None:
        group, picks = self._group(seat) or [], self._picks.get(seat, ())
        if type(n) is not int or not 0 <= n < len(group):
            raise IllegalMove("There is nothing to put back there.")
        for cells in reversed(picks[n:]):
            restore_cells(self._m, cells)
        self._picks = self._picks | {seat: picks[:n]}
        for thing in group[n + 1 :]:
            if thing in (options := self._options(seat)):
                self._answer(seat, options.index(thing))

    def take_events(self) -> list[Event]:
        told, self._told = self._told, []
        return [event for telling in told for event in telling.events()]

    def view(self, viewer: int) -> Json:
        sight = Sight(self._program, self._m, viewer)
        view = view_of(sight)
        if viewer in self.due() and (picked := self._decision(viewer).picked) and sight.items(picked):
            view["picked_so_far"] = listed(sight.names(picked), picked.kind)
        if worded := self._game.worded_in(self._program):
            view["rules_in_words"] = as_text(" ".join(worded))
        return view

    def scene(self, viewer: int) -> Json:
        sight, choice = Sight(self._program, self._m, viewer), None
        if viewer in self.due():
            decision, refusals = self._decision(viewer), self._refusals.get(viewer, Refusals())
            forbidden = refusals.lines if refusals.line == decision.line else {}
            choice = choice_of(self._setting, sight, decision, self._options(viewer), forbidden)
            choice["may_put_back"] = 0 < len(choice["picked"]) == len(self._group(viewer) or ())
        # Only the one who is asked learns which sentence asks, since that may hang on what they hold.
        ended_by = self._deciding_line if self._m[i.FINISHED] else 0
        return scene_of(self._setting, sight) | {"choice": choice, "ended_by": ended_by}

    def passing_move(self, seat: int) -> list[int] | None:
        sight, options = Sight(self._program, self._m, seat), self._options(seat)
        return [options.index(i.DECLINE)] if is_reaction(sight, self._decision(seat), options) else None

    def known_to(self, seat: int) -> object:
        return self.view(seat), self.scene(seat)

    def prompt(self, seat: int) -> str:
        decision = self._decision(seat)
        return as_text(decision.prompt) + ("?" if decision.chance is not None else ".")

    def bot_move(self, seat: int, bot: BotChoice) -> list[int]:
        if seat not in self.due():
            raise IllegalMove("It is not your move.")
        trial, move = self.copied(), []
        trial._m[i.NARRATING] = 0
        while True:
            if bot.function:
                memory = self._memories.setdefault((seat, str(bot)), {})
                move.append(ask(bot, trial.view(seat) | {"seat": seat}, memory, trial.actions(seat)))
            else:
                move.append(trial._pick(seat, bot, self.use_compiled))
            if not trial._decision(seat).may_go_on:
                return move
            interpreter.answer(self._code, trial._m, seat + 1, move[-1])
            if not interpreter.is_composing(self._code, trial._m, seat + 1):
                return move

    def _pick(self, seat: int, bot: BotChoice, use_compiled: bool) -> int:
        row = self._game.bot_row(bot, self._program.narrated)
        looks_ahead = bot.name in ("search", "sensible")
        machine = fastest() if use_compiled and looks_ahead else PLAIN
        code = self._code if machine is PLAIN else self._program.narrated.array
        m, cells = machine.cells(self._m), machine.cells
        tree = cells([0] * tree_size(row[1], len(self._options(seat)))) if looks_ahead else cells([])
        return int(machine.choose(code, m, seat + 1, cells(row), 0, copy(m) if looks_ahead else m, tree))

    def length(self) -> int:
        return self._m[i.LENGTH]

    def outcome(self) -> Outcome | None:
        m = self._m
        if not m[i.OVER]:
            return None
        winners = tuple(seat for seat in range(m[i.PLAYERS]) if m[i.WINNERS] >> seat & 1 and m[i.FINISHED])
        return Outcome(bool(m[i.FINISHED]), winners, m[i.LENGTH], self.score())

    def is_one_side(self) -> bool:
        return bool(self._m[i.ONE_SIDE])

    def is_endless(self) -> bool:
        return bool(self._m[i.ENDLESS])

    def standing(self, seat: int) -> float | None:
        if not self._program.has_standing:
            return None
        interpreter.run_aside(self._code, self._m, self._m[i.STANDING_ENTRY])
        return float(self._m[i.STANDINGS + seat + 1])

    def score(self) -> float | None:
        return self.standing(0) if self._game.about.keeps_score else None

    def counters(self) -> Mapping[str, float]:
        return {
            name: self._m[at]
            for name, at in zip(
                self._game.counter_names, self._game.counter_cells(self._program), strict=True
            )
        }

    def components(self) -> object:
        layout, things = self._program.layout, self._program.inventory.things
        found: list[Any] = []
        for zone in (n for n, thing in enumerate(things) if thing.kind in inv.ZONES):
            piece = self._m[layout.bottom + zone]
            while piece:
                found.append(self._m[layout.face + piece] or piece)
                piece = self._m[layout.above + piece]
        return sorted(found)

    def copied(self) -> Self:
        other = copy(self)
        other._m, other._told, other._memories = list(self._m), [], {}
        return other

    def redealt(self, seat: int, seed: int) -> Self:
        other = self.copied()
        interpreter.guess(self._code, other._m, seat + 1, seed, 0)
        # Bots' own luck hangs on these, and is no secret.
        for cell in (i.SEED, i.GAME, i.NARRATING):
            other._m[cell] = self._m[cell]
        other._m[i.STREAM] = 100 + seed % 2**20
        return other


def changed_cells(before: list[int], after: list[int]) -> dict[int, int]:
    """What each cell that changed held before."""
    return {cell: old for cell, (old, new) in enumerate(zip(before, after, strict=True)) if old != new}


def restore_cells(m: list[int], cells: dict[int, int]) -> None:
    for cell, old in cells.items():
        m[cell] = old
