"""What a lab is. These models are the lab file's format: add fields with defaults, and change none."""

# Pydantic copies defaults, but ruff cannot tell that these are its models.

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.experiments.request import Kind as Tool
from playtest_engine.experiments.targets import MAX_TARGETS, Target, read_targets
from playtest_engine.game import About, Game, cap_option
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import ref_of_text
from playtest_engine.options import Settings
from playtest_lab.classroom.journal.fields import BugKind

FORMAT = 2
"""Format 2 added `sentences` and the lab's own rulebook. Every file of format 1 reads as it did."""
PAPER = "paper"
ANY_GAME = "any"
LAB_GAME = "lab-game-"
"""Starts the id of a game whose rulebook is in a lab, so that it is never taken for a built-in one."""
MAX_STEPS = 30
MAX_CRITERIA = 20

NAME = r"^[a-z0-9][a-z0-9-]{0,39}$"
Name = Annotated[str, Field(pattern=NAME)]
Line = Annotated[str, Field(min_length=1, max_length=120)]
Sentence = Annotated[str, Field(max_length=600)]
Count = Annotated[int, Field(ge=1, le=100)]
_ONE_OR_MANY = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
Lines = Annotated[list[Line], Field(max_length=MAX_TARGETS), _ONE_OR_MANY]


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Criterion(Fields):
    id: Name
    name: Line
    points: float = Field(gt=0, le=1000)
    earns: Sentence = ""
    """What earns full marks. Students read it."""


class NamesRules(Fields):
    preset: Line | None = None
    options: dict[Line, Line] = Field(default={}, max_length=60)


class Header(NamesRules):
    format: int = FORMAT
    title: Line
    game: Line
    minutes: int = Field(ge=1, le=10_000)
    aims: Annotated[list[Sentence], Field(min_length=1, max_length=12), _ONE_OR_MANY]
    rubric: list[Criterion] = Field(min_length=1, max_length=MAX_CRITERIA)


class Task(Fields):
    id: Name
    do: str
    minutes: int | None = Field(default=None, ge=1, le=10_000)


class Read(Task):
    show: Literal["rules", "example"] | None = None


class Play(Task, NamesRules):
    count: Count = 1
    rules: Literal["start", "patched", "any"] = "start"


class LogBugs(Task):
    count: Count = 1
    kinds: Annotated[list[BugKind], _ONE_OR_MANY] = []


class WritePatch(Task):
    count: Count = 1
    decided: bool = False
    sentences: bool = False
    """Whether only patches that change the rulebook's sentences count."""


class Simulate(Task, NamesRules):
    count: Count = 1
    tool: Tool | None = None
    bot: Line | None = None
    """The bot that the tool starts with. The group may choose another."""


class MeetTargets(Task):
    targets: Annotated[Lines, Field(min_length=1)]
    bots: Lines = []
    games: int = Field(default=5000, ge=20, le=200_000)
    fixed: Annotated[list[Line], Field(max_length=60), _ONE_OR_MANY] = []
    """Options that must stay as the lab starts them. The cap on a game's length always must."""
    sentences: bool = False
    """Whether a version of a built-in game may differ in its sentences, and not only in its options."""

    def ranges(self, about: About | None = None) -> list[Target]:
        return read_targets("\n".join(self.targets), about)


class WriteReview(Task):
    count: Count = 1
    publish: bool = False


class AnswerQuestion(Task):
    pass


class HandInReport(Task):
    reflection: Sentence = ""
    """The question that each student answers privately. Without one, none is asked for."""


TASKS: dict[str, type[Task]] = {
    "read": Read,
    "play": Play,
    "log bugs": LogBugs,
    "patch": WritePatch,
    "simulate": Simulate,
    "meet targets": MeetTargets,
    "review": WriteReview,
    "answer": AnswerQuestion,
    "hand in": HandInReport,
}
Lineage: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    """Markdown, by an instructor."""
    task: Task

    @property
    def id(self) -> str:
        return self.task.id


@dataclass(frozen=True)
class Lab:
    header: Header
    introduction: str
    steps: tuple[Step, ...]
    notes: str
    lines: dict[Lineage, int] = field(compare=False, repr=False)
    """Where in the file each setting is, as ("header", "game") or (step's id, "targets", 0)."""
    rulebook: str = ""
    """The game in sentences, if the lab brings its own. The header's `game` then only names it."""

    @property
    def title(self) -> str:
        return self.header.title

    @property
    def game_id(self) -> str | None:
        """None where each group brings a game of its own."""
        if self.rulebook:
            return LAB_GAME + self.header.game
        return None if self.header.game in (PAPER, ANY_GAME) else self.header.game

    @property
    def game_ref(self) -> GameRef:
        """As rules versions hold it. This and `game` are only for a lab with a `game_id`."""
        name = self.header.game
        return ref_of_text(self.rulebook, LAB_GAME + name) if self.rulebook else GameRef(name)

    @property
    def game(self) -> Game:
        return load_game(self.game_ref)

    @property
    def out_of(self) -> float:
        return round(sum(criterion.points for criterion in self.header.rubric), 2)

    @property
    def reflection(self) -> str:
        return next((step.task.reflection for step in self.steps if isinstance(step.task, HandInReport)), "")

    def for_students(self) -> "Lab":
        return replace(self, notes="")

    def step(self, step_id: str) -> Step:
        for step in self.steps:
            if step.id == step_id:
                return step
        raise LabError("That step is no longer in this lab; reload the page.")

    def rules(self, task: Task | None = None) -> tuple[str | None, dict[str, str]]:
        """The preset and options that a step starts from: the lab's, then its own."""
        if not isinstance(task, NamesRules):
            return self.header.preset, self.header.options
        if task.preset:
            return task.preset, task.options
        return self.header.preset, self.header.options | task.options

    def fixed_options(self, task: MeetTargets) -> list[str]:
        """With the cap on length, or a group could shorten its game by cutting it off."""
        cap = cap_option(self.game.about.unit, self.game.options) if self.game_id else None
        return [*task.fixed, cap] if cap and cap not in task.fixed else task.fixed

    def settings(self, task: Task | None = None) -> Settings:
        return self.game.settings(*self.rules(task))
