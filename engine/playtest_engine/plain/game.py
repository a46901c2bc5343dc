"""The `Game` adapter for a Prototype class."""

import inspect
import re
from collections.abc import Mapping, Sequence

from playtest_engine.bots import common_bots
from playtest_engine.errors import GameFault, LabError
from playtest_engine.game import About, BotChoice, Capabilities, Game, Measure, check_seed
from playtest_engine.game_ref import GameRef
from playtest_engine.match_loop import bot_moves, seated, simulate_matches
from playtest_engine.options import Option, Settings
from playtest_engine.plain.code_walk import outside_luck
from playtest_engine.plain.faults import guarded
from playtest_engine.plain.match import DEFAULT_BUDGET, MAX_SEATS, PlainMatch
from playtest_engine.plain.prototype import Prototype
from playtest_engine.rows import Rows

PLAIN_BOTS = common_bots(1e-3, 2e-2, DEFAULT_BUDGET)
PLAIN_CAPABILITIES = Capabilities(free_text_log=True)
_HELPERS = {name for name in dir(Prototype) if not name.startswith("_")} - {"players", "max_turns"}
_NEEDED_BY_THE_ENGINE = ("turn", "turn_number", "seats", "say", "name_of", "choice", "shuffle", "win", "of")
HOOKS = {
    "setup": (),
    "actions": ("seat",),
    "play": ("seat", "action"),
    "start_turn": (),
    "end_turn": (),
    "standing": ("seat",),
    "game_score": (),
    "components": (),
    "conflict": (),
    "redeal": ("seat",),
}
"""The methods that a game may define, each with what it is given after `self`."""


class PlainGame(Game):
    rules_type: type[Prototype]
    capabilities = PLAIN_CAPABILITIES

    def __init__(self, prototype: type[Prototype], ref: GameRef | None = None, source: bytes = b"") -> None:
        """`source` is the file that the class came from, as it was read."""
        self.source = source
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", prototype.__name__)
        title = " ".join(str(prototype.title or words).split())[:80]
        _check_declarations(prototype, title)
        _check_methods(prototype, title)
        self.rules_type = prototype
        lineage = prototype.__mro__[: prototype.__mro__.index(Prototype)]
        text = inspect.cleandoc(next((each.__doc__ for each in lineage if each.__doc__), "Win the game."))
        goal, _, rules = text.partition("\n")
        unit = "round" if prototype.together else "turn"
        self.rulebook_template = _rulebook(goal, rules, prototype.declared(), unit)
        defaults = {name: str(each.default) for name, each in prototype.declared().items()}
        self._ref = ref or GameRef(words.lower().replace(" ", "-"), "1")
        self.about = About(
            id=self._ref.id,
            title=title,
            goal=re.sub(r"\{(\w+)\}", lambda slot: defaults.get(slot[1], slot[0]), goal),
            credit=str(prototype.credit),
            kind="A class's own game",
            unit=unit,
            version=self._ref.digest,
            keeps_score=prototype.game_score is not Prototype.game_score,
            opponents=("search", "random"),
        )
        self.bots = PLAIN_BOTS
        self.counter_names = list(prototype.measures)
        self.measures = [
            Measure(name, name.replace("_", " ").capitalize(), str(definition), name, rule=True)
            for name, definition in prototype.measures.items()
        ]
        self.has_standing = prototype.standing is not Prototype.standing
        self.outside_luck = outside_luck(prototype)

    @property
    def ref(self) -> GameRef:
        return self._ref

    def settings(self, preset: str | None = None, options: Mapping[str, object] | None = None) -> Settings:
        with guarded(self.about.title):
            return super().settings(preset, options)

    def start(self, settings: Settings, seed: int, index: int = 0, position: str | None = None) -> PlainMatch:
        if position is not None:
            raise LabError(f"{self.about.title} has no positions to load.")
        with guarded(self.about.title):
            return PlainMatch(self.about.title, self.rules_type.of(settings), check_seed(seed), index)

    def simulate(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
    ) -> Rows:
        return simulate_matches(self, settings, bots, seed, first, count, rotate)

    def trace(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, index: int, rotate: bool
    ) -> list[tuple[int, list[int]]]:
        return list(bot_moves(self.start(settings, seed, index), seated(bots, index, rotate)))


def _rulebook(goal: str, rules: str, options: dict[str, Option], unit: str) -> str:
    """An option that the text does not mention gets a line, so that every patch shows in the rulebook."""
    lines = ["# Goal", goal, *(["# Rules", rules] if rules.strip() else [])]
    unsaid = [
        each for name, each in options.items() if f"{{{name}}}" not in goal + rules and name != "max_turns"
    ]
    if unsaid:
        lines.append("# Options")
    lines += [f"- {{{each.name}}}" if each.says else f"- {each.label}: {{{each.name}}}" for each in unsaid]
    return "\n".join([*lines, f"If nobody has won after {{max_turns}} {unit}s, the game ends unfinished."])


def _check_methods(prototype: type[Prototype], title: str) -> None:
    if prototype.__init__ is not Prototype.__init__:
        raise GameFault(f"{title} must lay out its state in setup(), not in __init__().")
    for method in ("setup", "actions", "play"):
        if getattr(prototype, method) is getattr(Prototype, method):
            raise GameFault(f"{title} needs a method called {method}().")
    for name in _NEEDED_BY_THE_ENGINE:
        if inspect.getattr_static(prototype, name) is not inspect.getattr_static(Prototype, name):
            raise GameFault(f"{title} cannot define {name}, which Prototype uses. Give it another name.")
    for name, given in HOOKS.items():
        try:
            inspect.signature(getattr(prototype, name)).bind("self", *given)
        except TypeError:
            raise GameFault(
                f"{title} must write {name} as def {name}({', '.join(['self', *given])}), "
                "since the lab calls it."
            ) from None


def _check_declarations(prototype: type[Prototype], title: str) -> None:
    for kind in ("public", "private", "counted"):
        names = getattr(prototype, kind)
        if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
            raise GameFault(f'{title} must give {kind} as a list of names, as in {kind} = ["hands"].')
    if both := set(prototype.public) & set(prototype.private):
        raise GameFault(f"{title} names {both.pop()!r} as both public and private.")
    if not isinstance(prototype.measures, dict):
        raise GameFault(f"{title} must give measures as a dict of names and their definitions.")
    options = prototype.declared()
    for name, declared in options.items():
        if name in _HELPERS:
            raise GameFault(f"{title} cannot have an option called {name}, which Prototype uses.")
        if callable(declared.says):
            raise GameFault(
                f"{title} must give says= for {name} as text, or as a dict with text for each value."
            )
    if options["max_turns"].kind != "whole" or options["max_turns"].low < 1:
        raise GameFault(f"{title} must give max_turns as a whole number, 1 or more.")
    players = options.get("players")
    least, most = (players.low, players.high) if players else (prototype.players,) * 2
    if not (isinstance(least, int) and 1 <= least <= most <= MAX_SEATS):
        raise GameFault(f"{title} must have from 1 to {MAX_SEATS} players.")
