"""A request written as the command line, or the `lab.` call, that gives the same numbers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from playtest_engine.catalog import built_in_games, load_game
from playtest_engine.errors import LabError
from playtest_engine.experiments.command_line import command_line
from playtest_engine.game import Game
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import is_template
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.house_rules import added_house_rules
from playtest_engine.options import Settings

if TYPE_CHECKING:
    from playtest_engine.experiments.request import Request


class Invocation:
    def __init__(self, request: "Request") -> None:
        self.request = request
        self.base, *others = request.refs
        has_texts = any(ref.language and ref != self.base for ref in others)
        self.others = [] if not has_texts else others[:1] if len(set(others)) == 1 else others
        """The texts that the base is compared with."""
        game = _loaded(self.base)
        self.house_rules = (
            added_house_rules(game, others[0])
            if len(self.others) == 1 and isinstance(game, RulebookGame)
            else []
        )
        settings, defaults = request.variants[0].settings, _defaults(self.base)
        self.options = {name: value for name, value in settings.items() if defaults.get(name) != value}
        self.patches = self._patches()

    def _patches(self) -> list[Settings]:
        base, *variants = self.request.variants
        patches = []
        for variant, ref in zip(variants, self.request.refs[1:], strict=True):
            defaults = _defaults(ref if self.others else self.base)
            before = defaults | (self.options if self.others else base.settings)
            patches.append({k: v for k, v in (defaults | variant.settings).items() if before.get(k) != v})
        if self.others and len(self.others) == len(patches) and not any(patches):
            return []
        # A command needs some --patch even for a version that plays like the base.
        whole = [_defaults(self.base) | variant.settings for variant in variants]
        return [patch or dict(list(each.items())[:1]) for patch, each in zip(patches, whole, strict=True)]

    def command(self, path: str | None, other_paths: Sequence[str | None]) -> str:
        """Empty if it needs a rulebook that is in no known file."""
        request = self.request
        game = path or self._name(self.base)
        paths = other_paths if len(other_paths) == len(self.others) else [None] * len(self.others)
        others = [given or self._name(ref) for given, ref in zip(paths, self.others, strict=True)]
        if not game or not (self.house_rules or all(others)):
            return ""
        words = ["playtest-lab", request.kind, game, *_flags("--set", self.options)]
        for each in self.house_rules or others:
            words += ["--house-rule" if self.house_rules else "--with", each]
        for n, patch in enumerate(self.patches):
            pairs = ",".join(f"{name}={value}" for name, value in patch.items())
            words += ["--versus", pairs] if n else _flags("--patch", patch)
        for name, values in request.vary.items():
            words += ["--vary", f"{name}={','.join(map(str, values))}" if values else name]
        for name, value in self._arguments().items():
            text = ",".join(value) if isinstance(value, list) else str(value)
            words += (
                [f"--{name}"] if value is True else ["--brief"] if value is False else [f"--{name}", text]
            )
        if request.timed:
            words += [
                "--timed",
                ",".join(f"{length:.12g}:{minutes:.12g}" for length, minutes in request.timed),
            ]
        return command_line(words)

    def python(self) -> str:
        """It holds the text of any rulebook that does not ship with the lab."""
        request, patches = self.request, self.patches
        given: dict[str, Any] = {
            "options": self.options,
            "house_rules": self.house_rules,
            "patch": patches[0] if len(patches) == 1 else patches,
            "vary": request.vary,
            "timed": request.timed,
            "labels": [variant.label for variant in request.variants] if request.variants[1:] else [],
        }
        arguments = {name: value for name, value in given.items() if value} | self._arguments()
        written = [self._expression(self.base), *(f"{name}={value!r}" for name, value in arguments.items())]
        if self.others and not self.house_rules:
            written.insert(1, f"other=[{', '.join(map(self._expression, self.others))}]")
        return f"lab.{request.kind}({', '.join(written)})"

    def _name(self, ref: GameRef) -> str:
        """A built-in game's id means its rulebook only where texts are compared."""
        is_known = is_template(ref) and (self.others or ref.id not in built_in_games())
        return ref.id if is_known or not ref.language else ""

    def _expression(self, ref: GameRef) -> str:
        return repr(name) if (name := self._name(ref)) else f"lab.rulebook({ref.source!r}, {ref.id!r})"

    def _arguments(self) -> dict[str, Any]:
        request = self.request
        found: dict[str, Any] = {"targets": ", ".join(map(str, request.targets)), "bots": request.bots}
        found |= {"metric": request.metric != "length" and request.metric, "games": request.games}
        found = {name: value for name, value in found.items() if value} | {"seed": request.seed}
        if request.rotate and request.kind not in ("skill", "tournament"):
            found["rotate"] = True
        return found | ({"explain": False} if request.kind == "compare" and not request.explain else {})


def _loaded(ref: GameRef) -> Game | None:
    try:
        return load_game(ref)
    except LabError:
        return None


def _defaults(ref: GameRef) -> Settings:
    game = _loaded(ref)
    return game.defaults if game else {}


def _flags(flag: str, values: Settings) -> list[str]:
    return [word for name, value in values.items() for word in (flag, f"{name}={value}")]
