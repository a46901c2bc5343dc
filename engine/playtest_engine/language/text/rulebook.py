"""A text that has been read."""

from dataclasses import dataclass

from playtest_engine.language.problems import Problem
from playtest_engine.language.text.names import Names
from playtest_engine.language.text.outline import Sentence


@dataclass(frozen=True)
class Rulebook:
    sections: list[Sentence]
    sentences: list[Sentence]
    names: Names
    problems: list[Problem]
