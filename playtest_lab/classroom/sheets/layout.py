"""What each column of a file holds. One is taken when its title and its values agree; otherwise we ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, shorten

from .reader import Corrections, Spreadsheet

_SAMPLES = 3


@dataclass(frozen=True)
class Question:
    """Why a person should say what a column holds. `role` is what it might hold."""

    column: int
    role: str
    text: str


@dataclass(frozen=True)
class Layout:
    """`columns` gives each role found its column. One that is also in `questions` is only a guess."""

    table: Spreadsheet
    columns: dict[str, int] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)

    def samples(self, column: int) -> list[str]:
        return [shorten(value, 40) for value in list(dict.fromkeys(self.table.values(column)))[:_SAMPLES]]

    def is_free(self, column: int) -> bool:
        return column not in self.columns.values()

    def ask(self, column: int, role: str, doubt: str) -> None:
        """`doubt` is worded to follow the column's title."""
        if all(question.column != column for question in self.questions):
            title = self.table.titles[column]
            named = title if title == f"Column {column + 1}" else f"The column {curly_quoted(title)}"
            self.questions.append(Question(column, role, f"{named} {doubt}."))

    def corrected(self, changes: Corrections | None, roles: Sequence[str]) -> "Layout":
        """A person's word overrules what was found, and answers the questions that it touches."""
        changes, chosen = changes or {}, {}
        for role, choice in changes.items():
            if role not in roles:
                raise LabError(f"A column cannot be {curly_quoted(role)}; choose from {', '.join(roles)}.")
            if choice is not None:
                chosen[role] = self.table.column(choice)
        kept = {r: c for r, c in self.columns.items() if r not in changes and c not in chosen.values()}
        left = [q for q in self.questions if q.role not in changes and q.column not in chosen.values()]
        return replace(self, columns=kept | chosen, questions=left)

    def doubts(self) -> list[str]:
        return [question.text for question in self.questions]


def mostly(values: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether at least half pass. The rest are slips, which are then named one by one."""
    return bool(values) and sum(bool(test(value)) for value in values) * 2 >= len(values)
