"""A whole journal at one moment, with names filled in: what pages show and reports are built from.

All text is plain and may be a student's. Lists run from oldest to newest. Moments are in UTC.
"""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments.forecasts import Forecast
from playtest_lab.classroom.journal.fields import OwnAnswers, OwnQuestion
from playtest_lab.classroom.journal.rules import RulesVersion, option_changes
from playtest_lab.classroom.journal.sentences import sentence_changes


class Frozen(BaseModel):
    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Signed(Frozen):
    id: str
    author: str = ""
    author_id: str | None = None
    """None for work that was imported or copied, and for people who have been erased."""
    created_at: datetime | None = None
    """None in a worked example, which has no dates."""


class Evidence(Frozen):
    kind: Literal["moment", "experiment", "simulated", "photo"]
    text: str = ""
    """What it is, in words: `Move 12 of playtest 3`."""
    table_id: str = ""
    move: int = 0
    experiment_id: str = ""
    variant: int = 0
    index: int = 0
    photo_id: str = ""


class Entry(Signed):
    number: int
    """Counts the entries of one kind in a journal: bug 3, patch 2."""
    version_id: str
    evidence: list[Evidence] = []
    revision: int = 1
    from_group: str = ""
    """The other group that wrote it, if it came from outside."""


class Bug(Entry):
    happened: str
    expected: str = ""
    kind: str
    severity: str
    metric: str = ""
    """What would show it: a concern's id, `people`, or empty if nobody said."""
    sentence: str = ""
    line: int = 0
    """The sentence of the rulebook that it is about, if any, and its line in the version's text."""
    status: str
    """`open`, `patched` (not yet judged), `fixed` or `won't fix`."""
    patch_ids: list[str] = []

    @property
    def is_open(self) -> bool:
        return self.status == "open"


class Patch(Entry):
    """`version_id` is the version that it made, and `base_id` the one that it changed."""

    title: str
    base_id: str | None = None
    bug_ids: list[str] = []
    fixed_bug_ids: list[str] = []
    """Those that the group said were fixed, when it kept the patch."""
    changes: list[str] = []
    words: str = ""
    """The part of the change that is written in words."""
    simulated: bool = True
    """False if bots cannot follow all of it."""
    prediction: str = ""
    """All of it as one text: the forecast in words, then the student's own."""
    forecast: Forecast | None = None
    prediction_reason: str = ""
    """The student's own words alone."""
    prediction_edited: bool = False
    """True if the prediction was written or reworded after the patch had been tested."""
    tested: bool = False
    verdict: str = ""
    """`keep`, `revert`, `revise`, or empty until the group has decided."""
    reason: str = ""


class Note(Entry):
    kind: Literal["note", "observation", "reflection"] = "note"
    text: str
    table_id: str = ""


class Survey(Entry):
    """One person's answers after one game."""

    table_id: str = ""
    ratings: dict[str, int] = {}
    """From 1 to 5, for `clarity`, `fun`, `fairness` and `pace`."""
    own_answers: OwnAnswers = {}
    """To the group's own questions, each as it was asked: a rating, or words."""
    best: str = ""
    worst: str = ""


class Playtest(Entry):
    """A game played at a table in the app."""

    table_id: str = ""
    players: list[str] = []
    player_ids: list[str] = []
    summary: str
    """`Seat 2 won after 14 rounds.`"""
    finished: bool = True
    length: float | None = None
    score: float | None = None
    winners: list[int] = []


class Results(Entry):
    """Games played at a real table, entered or imported together."""

    games: list[dict[str, Any]]
    source: str = ""
    summary: str = ""


class Review(Entry):
    subject: str
    """The game reviewed, with its version and group where known."""
    understood: str = ""
    confused: str = ""
    enjoyed: str = ""
    pace: str = ""
    suggestion: str = ""


class Experiment(Signed):
    """A finished experiment."""

    version_ids: list[str] = []
    request: dict[str, Any]
    """For `playtest_engine.experiments.Request.model_validate`."""
    summary: dict[str, Any] = {}
    exhibit: Exhibit


class PhotoInfo(Signed):
    caption: str = ""
    width: int
    height: int
    data: bytes = b""
    """A JPEG. Empty in a snapshot taken with `light=True`."""
    cover: bool = False
    """True for a photo of the prototype itself; the others are evidence, or on cards."""
    on_cards: bool = False


class PastEdit(Frozen):
    """An edit to the prototype's details, or to the version with that number."""

    part: str
    version_number: int | None = None
    before: str
    after: str
    author: str = ""
    created_at: datetime | None = None


class LooseEnd(Frozen):
    kind: Literal["bug-without-patch", "patch-not-retested", "patch-without-verdict", "change-without-patch"]
    text: str
    entry_id: str = ""
    version_id: str = ""


class Contribution(Frozen):
    name: str
    person_id: str | None = None
    bugs: int = 0
    patches: int = 0
    playtests: int = 0
    experiments: int = 0
    surveys: int = 0
    reviews: int = 0
    notes: int = 0
    edits: int = 0
    imported: dict[str, int] = Field(default={}, exclude=True)
    """The part of each count that came from an archive."""

    def done_here(self) -> dict[str, int]:
        """Anyone can edit an archive, so grading counts only what this server saw."""
        counts = self.model_dump(exclude={"name", "person_id"})
        return {what: count - self.imported.get(what, 0) for what, count in counts.items()}


class JournalSnapshot(Frozen):
    id: str
    title: str
    goal: str = ""
    players: str = ""
    materials: str = ""
    credit: str = ""
    questions: list[OwnQuestion] = []
    origin: Literal["own", "example", "copy", "import"] = "own"
    group: str = ""
    members: list[str] = []
    class_name: str = ""
    time_zone: str = "UTC"
    taken_at: datetime | None = None
    current_version_id: str
    versions: list[RulesVersion]
    bugs: list[Bug] = []
    patches: list[Patch] = []
    notes: list[Note] = []
    playtests: list[Playtest] = []
    surveys: list[Survey] = []
    results: list[Results] = []
    experiments: list[Experiment] = []
    photos: list[PhotoInfo] = []
    reviews_written: list[Review] = []
    reviews_received: list[Review] = []
    survey_exhibit: Exhibit | None = None
    questions_exhibit: Exhibit | None = None
    """The answers to the group's own questions."""
    results_exhibit: Exhibit | None = None
    changes: list[PastEdit] = []
    loose_ends: list[LooseEnd] = []
    contributions: list[Contribution] = []

    @property
    def current(self) -> RulesVersion:
        return self.version(self.current_version_id)

    @property
    def game_id(self) -> str | None:
        """Of the current version. None for a paper prototype."""
        return self.current.game_id

    def option_changes(self, version: RulesVersion) -> list[str]:
        """The options that differ from its parent's: `Deal 7 cards to each player (was 12)`."""
        return option_changes(self.version(version.parent_id or version.id), version)

    def changes_in(self, version: RulesVersion) -> list[str]:
        """The sentences and options that differ from its parent's."""
        parent = self.version(version.parent_id or version.id)
        return [*sentence_changes(parent, version), *self.option_changes(version)]

    def version(self, version_id: str) -> RulesVersion:
        return next(each for each in self.versions if each.id == version_id)

    def experiment(self, experiment_id: str) -> Experiment | None:
        return next((each for each in self.experiments if each.id == experiment_id), None)

    def photo(self, photo_id: str) -> PhotoInfo | None:
        return next((each for each in self.photos if each.id == photo_id), None)
