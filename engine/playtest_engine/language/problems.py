"""What is wrong with a text, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from playtest_engine.errors import LabError


@dataclass(frozen=True, order=True)
class Problem:
    line: int
    column: int
    text: str
    suggestions: tuple[str, ...] = ()

    def tries(self) -> str:
        return "".join("\n    Try: " + each.replace("\n", "\n         ") for each in self.suggestions)

    def __str__(self) -> str:
        return f"Line {self.line}, column {self.column}: {self.text}{self.tries()}"


class RulebookError(LabError):
    """A text that cannot be played, with all of its problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__("\n".join(map(str, self.problems)))

    def __reduce__(self) -> tuple[type, tuple[tuple[Problem, ...]]]:
        return RulebookError, (self.problems,)


def refusal(line: int, text: str, column: int = 1) -> RulebookError:
    return RulebookError([Problem(line, column, text)])
