"""A rulebook as a Game: the third kind, beside the built-in games and students' Python."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from playtest_engine.errors import LabError
from playtest_engine.game import About, Bot, BotChoice, Capabilities, Game, Match, Measure, check_seed
from playtest_engine.game_ref import GameRef
from playtest_engine.language.free_match import FreeMatch
from playtest_engine.language.free_table import is_free_table
from playtest_engine.language.header import Header, slug
from playtest_engine.language.limits import DEFAULT_LENGTH, MAX_BOT_SETTINGS, MAX_CHOICES, MAX_LENGTH
from playtest_engine.language.machine import bots, compiled
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.match import RulebookMatch
from playtest_engine.language.pace import game_seconds
from playtest_engine.language.printout import printed_rules
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.program import Code, Program, build
from playtest_engine.language.scene import Setting
from playtest_engine.language.text.outline import Sentence, check_size, walk
from playtest_engine.language.text.reader import read
from playtest_engine.language.translation.values import Gap
from playtest_engine.line_counts import LineCounter, LineCounts
from playtest_engine.match_loop import bot_moves, seated, simulate_matches
from playtest_engine.options import Option, Options, Settings
from playtest_engine.rows import FIRST_COUNTER, Column, Rows, blank_rows
from playtest_engine.wording import shorten

LANGUAGE = "rulebook"
ENDLESS = Gap(0, "a chain of rules never stopped", ("End your turn.", "Repeat 10 times:"))
_SEARCH_BUDGET = 200
_BOT_KINDS = {"random": bots.RANDOM, "sensible": bots.SENSIBLE, "search": bots.SEARCH}
_GAME_COST = 5e-5


class RulebookGame(Game):
    """Raises RulebookError, with all of its problems, for a text that cannot be played."""

    capabilities = Capabilities(trusted=True, compiled=True)

    def __init__(self, ref: GameRef) -> None:
        self._ref, self.text = ref, ref.source
        self.parsed, self.header = read(ref.source), Header()
        self.header.read(self.parsed.sections)
        is_free = is_free_table(self.parsed)
        self.capabilities = replace(self.capabilities, has_bots=not is_free)
        has_turns = is_free or any(s.node and s.node.is_a("each_turn") for s in self.parsed.sentences)
        unit = "turn" if has_turns else "round"
        self.header.finish(unit)
        self._cap = f"max_{unit}s"
        cap = self.header.cap[0] if self.header.cap else DEFAULT_LENGTH
        help_text = f"The game is stopped, unfinished, after this many {unit}s."
        options = {
            **self.header.options,
            self._cap: Option(self._cap, "whole", cap, help_text, 1, MAX_LENGTH),
        }
        self._programs = lru_cache(maxsize=64)(self._build)
        self.setting = lru_cache(maxsize=8)(partial(Setting, self))
        self._defaults: Settings = {name: each.default for name, each in options.items()}
        usual = self.program(self._defaults)
        self.rules_type = _rules_type(self, options)
        self.has_standing = usual.has_standing
        self.about = self._about(unit)
        self.bots = {} if is_free else self._bots()
        self.gaps = {f"gap_{n}": gap for n, gap in enumerate(sorted(usual.gaps, key=lambda gap: gap.line), 1)}
        self.gaps["gap_endless"] = ENDLESS
        self.sentences = {
            f"ran_{each.number + 1}": each for each in sorted(usual.runs, key=lambda each: each.number)
        }
        self._counts = {slug(name) or "count": name for name in usual.counts}
        self.counter_names = [*self._counts, *self.gaps, *self.sentences]
        self.measures = [
            Measure(key, name[:1].upper() + name[1:], "Counted by the rulebook, per game.", key)
            for key, name in self._counts.items()
        ]

    @property
    def ref(self) -> GameRef:
        return self._ref

    @property
    def build_name(self) -> str:
        return compiled.BUILD_NAME

    def __reduce__(self) -> tuple[Any, ...]:
        return RulebookGame, (self._ref,)

    def said(self, label: str) -> list[Sentence]:
        """The lines of free text with this label, such as "goal"."""
        return [sentence for sentence in self.parsed.sentences if sentence.label == label]

    def _about(self, unit: str) -> About:
        title, goal, credit = (
            " ".join(each.text for each in self.said(label)) for label in ("game", "goal", "by")
        )
        return About(
            id=self._ref.id,
            title=shorten(title, 80) or "Untitled game",
            goal=goal,
            credit=credit and f"By {credit}",
            kind="Rulebook",
            unit=unit,
            version=self._ref.digest,
            keeps_score=self.header.options["players"].high == 1 and self.has_standing,
            presets=self.header.presets,
            opponents=("search",),
            house_rules={name: _called(name, each) for name, each in self.header.house_rules.items()},
        )

    def _bots(self) -> dict[str, Bot]:
        budget = Option("budget", "whole", _SEARCH_BUDGET, "Futures imagined for each decision.", 1, 5000)
        looks = "Guesses what it cannot see, and"
        return {
            "random": Bot("random", "Picks any legal move, all equally likely.", cost=_GAME_COST),
            "sensible": Bot(
                "sensible",
                f"{looks} takes the move that puts it furthest ahead at once.",
                cost=20 * _GAME_COST,
            ),
            "search": Bot(
                "search",
                f"{looks} plays many futures to find the best move.",
                {"budget": budget},
                10 * _GAME_COST * _SEARCH_BUDGET,
            ),
            **{
                name: Bot(
                    name,
                    shorten(" ".join(f"{line.text}." for line in each.sentence.children), 200),
                    each.settings,
                    2 * _GAME_COST,
                )
                for name, each in self.header.personas.items()
            },
        }

    def bot_cost(self, name: str) -> float:
        return max(self.bots[name].cost, self._seconds.get(name, 2 * self._seconds["random"]))

    @cached_property
    def _seconds(self) -> dict[str, float]:
        return game_seconds(self.program(self._defaults), _SEARCH_BUDGET)

    def line_counters(self, settings: Settings) -> list[LineCounter]:
        first, idle = FIRST_COUNTER + len(self._counts), self.program(settings).idle
        columns = {each: n for n, each in enumerate(self.sentences.values(), first + len(self.gaps))}
        parents: dict[Sentence, int | None] = {}
        for each in self.parsed.sentences:
            parents |= dict.fromkeys(each.children, columns.get(each, parents.get(each)))
        choices = dict(_outermost_ifs(self.parsed.sections))
        gaps: dict[tuple[int, str], LineCounter] = {}
        for n, gap in enumerate(self.gaps.values(), first):
            key = choices.get(gap.line, gap.line), gap.what
            gaps[key] = (
                replace(gaps[key], twins=(*gaps[key].twins, n))
                if key in gaps
                else LineCounter("endless" if gap is ENDLESS else "gap", n, gap.line, gap.what, gap.fixes)
            )
        return [
            *gaps.values(),
            *(
                LineCounter("sentence", n, each.line, each.text, parent=parents.get(each))
                for each, n in columns.items()
                if each not in idle
            ),
        ]

    def program(self, settings: Settings) -> Program:
        return self._programs(tuple(settings.get(name, usual) for name, usual in self._defaults.items()))

    def _build(self, values: tuple[Any, ...]) -> Program:
        settings = dict(zip(self._defaults, values, strict=True))
        return build(self.parsed, self.header, settings, settings[self._cap], settings == self._defaults)

    def counter_cells(self, program: Program) -> list[int]:
        """Where each of `counter_names` is kept."""
        gaps = [i.ENDLESS if gap is ENDLESS else program.gaps.get(gap, i.ZERO) for gap in self.gaps.values()]
        counts = [program.counts.get(name, i.ZERO) for name in self._counts.values()]
        return [
            *counts,
            *gaps,
            *(program.runs.get(each, i.ZERO) for each in self.sentences.values()),
        ]

    def rulebook(self, settings: Settings) -> str:
        values = self.settings(options=settings)
        return printed_rules(self.parsed, self.header, values, self.program(values).idle)

    def fair_shares(self, settings: Settings) -> list[float]:
        teams = self.program(settings).inventory.teams[1:]
        return [1 / (len(set(teams)) * teams.count(team)) for team in teams]

    def worded_rules(self, settings: Settings) -> list[str]:
        return self.worded_in(self.program(settings))

    def worded_in(self, program: Program) -> list[str]:
        return [each.text for each in self.said("in words") if each not in program.idle and each.text]

    def bot_row(self, bot: BotChoice, code: Code) -> list[int]:
        if bot.name in _BOT_KINDS:
            return [
                _BOT_KINDS[bot.name],
                int(bot.values.get("budget", _SEARCH_BUDGET)),
                *[0] * MAX_BOT_SETTINGS,
            ]
        own = []
        for name, option in self.header.personas[bot.name].settings.items():
            value = option.meaning(bot.values.get(name, option.default))
            own.append(
                round(value * i.MILLION)
                if option.kind == "number"
                else code.word(value)
                if isinstance(value, str)
                else int(value)
            )
        return [code.personas[bot.name], 0, *own, *[0] * (MAX_BOT_SETTINGS - len(own))]

    def start(self, settings: Settings, seed: int, index: int = 0, position: str | None = None) -> Match:
        if position is not None:
            raise LabError(f"{self.about.title} cannot start from a position written as text.")
        program = self.program(settings)
        takes_free_moves = not self.capabilities.has_bots or self.worded_in(program)
        return (FreeMatch if takes_free_moves else RulebookMatch)(self, program, check_seed(seed), index)

    def is_ready(self) -> bool:
        return compiled.is_ready()

    def prepare(self) -> None:
        compiled.compiled()

    def play_out(
        self,
        settings: Settings,
        lineup: Sequence[BotChoice],
        seed: int,
        first: int,
        count: int,
        rotate: bool,
        machine: compiled.Machine | None = None,
        trace: Any = None,
    ) -> tuple[Rows, int]:
        """Rows for `count` games, or fewer if several never stopped. Also gives the picks made."""
        machine, program = machine or compiled.compiled(), self.program(settings)
        code, cells = program.quick, machine.cells
        bot_rows = [self.bot_row(bot, code) for bot in lineup]
        rows, start = blank_rows(count, len(self.counter_names)), cells(code.memory)
        played, picks = machine.simulate(
            code.instructions if machine is compiled.PLAIN else code.array,
            *(
                start,
                start.copy(),
                cells([cell for row in bot_rows for cell in row]),
                seed,
                first,
                int(rotate),
                start.copy(),
            ),
            cells(
                [0]
                * bots.tree_size(
                    max(row[1] for row in bot_rows), MAX_CHOICES + 2 if any(row[1] for row in bot_rows) else 0
                )
            ),
            *(
                cells(self.counter_cells(program)),
                rows,
                cells([0] * (int(settings.get(self._cap, MAX_LENGTH)) + 2)),
                cells([0] * (len(lineup) + 1)),
            ),
            cells([]) if trace is None else trace,
        )
        if not self.about.keeps_score:
            rows[:, Column.SCORE] = math.nan
        return rows[:played], picks

    def simulate(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
    ) -> Rows:
        if any(bot.function for bot in bots):
            return simulate_matches(self, settings, bots, seed, first, count, rotate)
        rows, _ = self.play_out(settings, bots, seed, first, count, rotate)
        if len(rows) < count:
            LineCounts(self.line_counters(settings)).plus(rows).require_ending(settings)
        return rows

    def trace(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, index: int, rotate: bool
    ) -> list[tuple[int, list[int]]]:
        if any(bot.function for bot in bots):
            return list(bot_moves(self.start(settings, seed, index), seated(bots, index, rotate)))
        _, picks = self.play_out(settings, bots, seed, index, 1, rotate)
        trace = np.zeros(3 * picks, np.int64)
        self.play_out(settings, bots, seed, index, 1, rotate, trace=trace)
        moves: dict[int, tuple[int, list[int]]] = {}
        for seat, pick, move in trace.reshape(-1, 3).tolist():
            moves.setdefault(move, (seat, []))[1].append(pick)
        return list(moves.values())


def _outermost_ifs(sentences: list[Sentence], within: int = 0) -> Iterator[tuple[int, int]]:
    """Each line that is a branch of an "If" or its "Otherwise", with the line on which that "If" starts."""
    start = 0
    for each in sentences:
        is_branch = each.node and each.node.is_a("if_so", "otherwise")
        if not (each.node and each.node.is_a("otherwise")):
            start = each.line
        if within or is_branch:
            yield each.line, within or start
        yield from _outermost_ifs(each.children, (within or start) if is_branch else 0)


def _called(option: str, house_rule: Sentence) -> str:
    """One that has only a number for a name is known by what it says."""
    assert house_rule.node
    name = house_rule.node["quoted"].words
    is_numbered = re.fullmatch(r"house_rule_\d+", option) and house_rule.children
    return shorten(" ".join(each.text for each in walk(house_rule.children)), 90) if is_numbered else name


def _rules_type(game: RulebookGame, options: dict[str, Option]) -> type[Options]:
    class Rules(Options):
        @classmethod
        def declared(cls) -> dict[str, Option]:
            return dict(options)

        @classmethod
        def of(cls, settings: Any) -> Any:
            """Settings are kept apart from methods, since an author may call one "conflict"."""
            rules = cls()
            values = {name: each.read(settings.get(name, each.default)) for name, each in options.items()}
            vars(rules).update(settings=values, players=values["players"])
            return rules

        def conflict(self) -> str | None:
            try:
                return game.program(vars(self)["settings"]).conflict
            except RulebookError as error:
                return f"With these settings the rules cannot be played. {error.problems[0]}"

    return Rules


def rulebook_game(text: str, game_id: str = "rulebook") -> RulebookGame:
    check_size(text)
    return RulebookGame(GameRef.of_source(game_id, LANGUAGE, text))
