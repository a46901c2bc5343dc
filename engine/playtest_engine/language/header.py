"""What a rulebook says of itself: its title, players, settings, presets and bots."""

import re
from dataclasses import dataclass, field

from playtest_engine.errors import LabError
from playtest_engine.language.limits import MAX_SETTINGS
from playtest_engine.language.problems import Problem
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.translation.values import Mistake
from playtest_engine.options import Option, Settings, Value, read_values


@dataclass
class Persona:
    name: str
    sentence: Sentence
    settings: dict[str, Option] = field(default_factory=dict)


@dataclass
class Header:
    options: dict[str, Option] = field(default_factory=dict)
    """Without the cap on length, whose name depends on whether the game has turns."""
    house_rules: dict[str, Sentence] = field(default_factory=dict)
    presets: dict[str, dict[str, Value]] = field(default_factory=dict)
    personas: dict[str, Persona] = field(default_factory=dict)
    cap: tuple[int, str, Sentence] | None = None
    problems: list[Problem] = field(default_factory=list)
    sentence: Sentence = field(default_factory=lambda: Sentence("", 1, 1))
    """The one being read."""
    persona: Persona | None = None
    house_rule: str = ""
    changes: list[tuple[str, str, Value]] = field(default_factory=list)
    """A house rule, a setting, and the value that it has while that rule is on."""
    preset_lines: list[tuple[str, Sentence, str, Value]] = field(default_factory=list)

    def read(self, sentences: list[Sentence], *more: object) -> None:
        """Follows the sentences that are headings or settings."""
        for sentence in sentences:
            node = sentence.node
            if node and node.form and node.category in ("section", "setting", "players", "preset", "version"):
                self.sentence = sentence
                try:
                    node.form.translate(self, node, *more)
                except Mistake as mistake:
                    column = next(mistake.node.tokens()).column if mistake.node else 0
                    self.problems.append(sentence.problem(str(mistake), column, mistake.suggestions))

    def add_option(self, option: Option) -> None:
        options = self.persona.settings if self.persona else self.options
        if self.house_rule and option.name in options and option.name not in self.house_rules:
            self._change(options[option.name], option)
            return
        if option.name in options or option.name in ("max_turns", "max_rounds"):
            raise Mistake(None, f"There is already a setting or house rule called {option.name}.")
        if not option.name:
            raise Mistake(None, "This name needs a letter or a digit.")
        if len(options) >= MAX_SETTINGS:
            raise Mistake(None, f"A rulebook can have {MAX_SETTINGS} settings and house rules at most.")
        options[option.name] = option

    def _change(self, usual: Option, new: Option) -> None:
        if new.kind != usual.kind or (usual.kind == "choice" and new.default not in usual.choices):
            raise Mistake(None, f"{usual.help.removesuffix('.')} is a setting, and cannot have this value.")
        self.changes.append((self.house_rule, usual.name, new.default))

    def in_force(self, settings: Settings) -> Settings:
        """With the values that house rules give."""
        return {**settings, **{name: value for rule, name, value in self.changes if settings[rule] != "no"}}

    def finish(self, unit: str) -> None:
        if "players" not in self.options:
            self.options["players"] = Option("players", "whole", 2, "", 2, 2)
        self.options = {"players": self.options["players"], **self.options}
        for preset, sentence, name, value in self.preset_lines:
            try:
                self.presets[preset] |= read_values(self.options, {name: value}, "This game", "setting")
            except LabError as error:
                self.problems.append(sentence.problem(str(error)))
        if self.cap and self.cap[1] != unit:
            self.problems.append(self.cap[2].problem(f"This game's length is counted in {unit}s."))


def slug(words: str, joiner: str = "_") -> str:
    """The id of a setting, preset or bot. "The die setting" is `die`, so that it differs from the die."""
    return joiner.join(
        re.findall(r"[^\W_]+", re.sub(r"(?<=\w) setting$", "", words.lower()).replace("'", ""))
    )
