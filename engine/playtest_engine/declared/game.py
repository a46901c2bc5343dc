"""The `Game` adapter for declared-state games."""

import hashlib
import inspect
import platform
import sys
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playtest_engine.bots import common_bots
from playtest_engine.declared import cache, playout, search
from playtest_engine.declared.layout import dtype_of, flattened, packed, packed_rules
from playtest_engine.declared.match import DeclaredMatch
from playtest_engine.declared.parts import Mechanics, OwnBot, Story
from playtest_engine.declared.twin import Twin
from playtest_engine.game import About, Bot, BotChoice, Capabilities, Game, Measure, check_seed
from playtest_engine.kit.state import MAX_SEATS, Actions, BotState
from playtest_engine.match_loop import bot_moves, seated, simulate_matches
from playtest_engine.options import Options, Settings
from playtest_engine.rows import FIRST_COUNTER, Column, Rows, blank_rows

_MAX_GAME_LENGTH = 20_002


class DeclaredGame(Game):
    def __init__(
        self,
        about: About,
        mechanics: Mechanics,
        story: Story,
        bots: Sequence[OwnBot],
        measures: Sequence[Measure],
        folder: Path,
        game_cost: float = 1e-5,
        playout_cost: float = 5e-5,
        budget: int = 100,
    ) -> None:
        self.about, self.mechanics, self.story, self.measures = about, mechanics, story, measures
        self.folder = folder
        own_board = (folder / "board.js").is_file()
        self.capabilities = Capabilities(trusted=True, compiled=True, own_board=own_board)
        self.rules_type = mechanics.Rules
        self.rulebook_template = (folder / "rulebook.md").read_text(encoding="utf-8")
        self.counter_names = list(flattened(mechanics.Counts()))
        self.bots = common_bots(game_cost, playout_cost, budget) | dict(map(_described, bots))
        self._functions = [search.random, search.search, *(bot.function for bot in bots)]
        self._compiled: dict[str, Any] = {}
        self._compiling = threading.Lock()

    def start(
        self, settings: Settings, seed: int, index: int = 0, position: str | None = None
    ) -> DeclaredMatch:
        return DeclaredMatch(self, self.rules_type.of(settings), check_seed(seed), index, position)

    def simulate(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
    ) -> Rows:
        self.prepare()
        if any(bot.function for bot in bots):
            return simulate_matches(self, settings, bots, seed, first, count, rotate)
        return self._run(self.rules_type.of(settings), bots, check_seed(seed), first, count, rotate, 0)[0]

    def trace(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, index: int, rotate: bool
    ) -> list[tuple[int, list[int]]]:
        self.prepare()
        if any(bot.function for bot in bots):
            return list(bot_moves(self.start(settings, seed, index), seated(bots, index, rotate)))
        rules, room = self.rules_type.of(settings), 50_000
        while True:
            _, trace, taken = self._run(rules, bots, check_seed(seed), index, 1, rotate, room)
            if taken <= room:
                break
            room = taken
        moves, move = [], []
        for seat, action, composing in trace[:taken].tolist():
            move.append(action)
            if not composing:
                moves.append((seat, move))
                move = []
        return moves

    def is_ready(self) -> bool:
        return bool(self._compiled) or cache.is_built(self._build_folder)

    def prepare(self) -> None:
        with self._compiling:
            if self._compiled:
                return
            from playtest_engine.declared.compiled import CompiledTwin, compile_for

            rules, bot_states = self.rules_type.of({}), packed([self.mechanics.BotState()])
            samples = {
                "simulate": self._arguments(rules, bot_states, 0, 0, 0, False, 0),
                "decide": (
                    packed([self.mechanics.Knowledge()]),
                    packed_rules(rules),
                    packed([Actions()]),
                    bot_states,
                ),
            }
            with cache.building(self._build_folder) as anchor:
                twin = CompiledTwin(self.mechanics, self._functions, anchor)
                self._compiled = {
                    name: compile_for(twin.entry(getattr(playout, name)), arguments)
                    for name, arguments in samples.items()
                }

    @property
    def compiled_decide(self) -> Any:
        """The compiled bots, once `prepare` has run in this process."""
        return self._compiled.get("decide")

    @cached_property
    def uncompiled(self) -> Twin:
        return Twin(self.mechanics, self._functions)

    def new_bot_state(self, bot: BotChoice) -> BotState:
        bot_state = self.mechanics.BotState()
        bot_state.bot = list(self.bots).index(bot.name)
        for name, parameter in self.bots[bot.name].parameters.items():
            setattr(bot_state, name, parameter.meaning(bot.values.get(name, parameter.default)))
        return bot_state

    @cached_property
    def _build_folder(self) -> Path:
        twin = Twin(self.mechanics, self._functions)
        twin.copy(playout.simulate), twin.copy(playout.decide)
        machinery = (Path(__file__).parent / "compiled.py").read_bytes()
        layout = packed_rules(self.rules_type.of({})).dtype
        parts = (twin.fingerprint(), machinery, layout, version("numba"), sys.version, platform.machine())
        return cache.build_folder(self.about.id, hashlib.sha256(repr(parts).encode()).hexdigest())

    def _run(
        self,
        rules: Options,
        bots: Sequence[BotChoice],
        seed: int,
        first: int,
        count: int,
        rotate: bool,
        room: int,
    ) -> tuple[Rows, NDArray[np.int64], int]:
        lineup = packed([self.new_bot_state(bot) for bot in bots])
        arguments = self._arguments(rules, lineup, seed, int(first), count, bool(rotate), room)
        taken = self._compiled["simulate"](*arguments)
        rows, counts, _, _, trace = arguments[-5:]
        rows[:, FIRST_COUNTER:] = counts.view(np.int64).reshape(count, len(self.counter_names))
        if not self.about.keeps_score:
            rows[:, Column.SCORE] = np.nan
        return rows, trace, taken

    def _arguments(
        self, rules: Options, lineup: NDArray[Any], seed: int, first: int, count: int, rotate: bool, room: int
    ) -> tuple[Any, ...]:
        rows = blank_rows(count, len(self.counter_names))
        counts = np.zeros(count, dtype_of(self.mechanics.Counts))
        leaders, trace = np.zeros(_MAX_GAME_LENGTH, np.int8), np.zeros((room, 3), np.int64)
        filled = rows, counts, leaders, np.zeros(MAX_SEATS, np.int64), trace
        return packed_rules(rules), lineup, lineup.copy(), seed, first, rotate, *filled


def _described(bot: OwnBot) -> tuple[str, Bot]:
    name = bot.function.__name__
    parameters = {key: replace(declared, name=key) for key, declared in bot.parameters.items()}
    return name, Bot(name, " ".join((inspect.getdoc(bot.function) or "").split()), parameters, bot.cost)
