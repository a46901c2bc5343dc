"""A journal as plain data. The database, an archive and a worked example all pass through this form.

It is what an archive stores, so a change here needs a new version of the archive's format.
"""

# Pydantic copies defaults, but ruff cannot tell that these are its models.
# ruff: noqa: RUF012

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Field, PlainSerializer, PlainValidator

from playtest_engine.exhibits import Exhibit
from playtest_engine.game_ref import GameRef
from playtest_engine.language.limits import MAX_CHARACTERS
from playtest_lab.classroom.journal.fields import (
    MAX_EVIDENCE,
    MAX_MERGED_LINE,
    MAX_OWN_QUESTIONS,
    MAX_RULES,
    REVIEW_QUESTIONS,
    OwnQuestion,
    Prose,
    Stored,
)

MAX_DRAFT = 2 * MAX_CHARACTERS
"""More than a rulebook may hold, so that a merge or a paste that is too long is kept while it is cut down."""


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year <= 2999:
        raise ValueError("the date is impossible")
    return moment.astimezone(UTC)


def _read_ref(given: object) -> GameRef:
    return given if isinstance(given, GameRef) else GameRef.from_json(given)


When = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Line = Annotated[str, Field(max_length=MAX_MERGED_LINE)]
StoredRef = Annotated[GameRef, PlainValidator(_read_ref), PlainSerializer(GameRef.to_json)]
Ordinal = Annotated[int, Field(ge=1, le=1_000_000)]


class Authored(Stored):
    author: Line = ""
    author_id: str | None = None
    created_at: When | None = None


class VersionRecord(Authored):
    id: Key
    number: Ordinal
    label: Line = ""
    parent_id: Key | None = None
    game: StoredRef | None = None
    settings: dict[Line, int | float | Line] = Field(default={}, max_length=200)
    rulebook: str = Field(max_length=4 * MAX_RULES)
    house_rules: list[Prose] = []
    credit: Line = ""
    published: bool = False
    published_note: Prose = ""


class DetailEditRecord(Authored):
    part: Literal["title", "goal", "players", "materials", "question", "name", "published"]
    version_number: Ordinal | None = None
    before: Prose
    after: Prose


class RevisionRecord(Authored):
    number: Ordinal
    fields: dict[str, Any]


class EntryRecord(Authored):
    id: Key
    kind: Literal["bug", "patch", "note", "playtest", "survey", "results", "review"]
    number: Ordinal
    version_id: Key
    fields: dict[str, Any]
    evidence: list[dict[str, Any]] = Field(default=[], max_length=MAX_EVIDENCE)
    revisions: list[RevisionRecord] = []
    from_group: Line = ""
    deleted_at: When | None = None


class PhotoRecord(Authored):
    id: Key
    caption: Line = ""
    cover: bool = False
    on_cards: bool = False
    width: int
    height: int
    data: bytes = Field(default=b"", exclude=True)
    deleted_at: When | None = None


class ExperimentRecord(Authored):
    id: Key
    version_ids: list[str] = []
    request: dict[str, Any]
    summary: dict[str, Any] = {}
    exhibit: Exhibit


class JournalRecord(Stored):
    id: Key
    title: Line = Field(min_length=1)
    goal: Prose = ""
    players: Line = ""
    materials: Prose = ""
    credit: Prose = ""
    questions: list[OwnQuestion] = Field(default=[], max_length=MAX_OWN_QUESTIONS)
    origin: Literal["own", "example", "copy", "import"] = "own"
    group: Line = ""
    members: dict[str, Line] = {}
    """Names by id. In an archive, each name is its own key."""
    class_name: Line = ""
    time_zone: Line = "UTC"
    taken_at: When | None = None
    current_version_id: Key
    versions: list[VersionRecord] = Field(min_length=1)
    entries: list[EntryRecord] = []
    reviews_sent: list[EntryRecord] = []
    """The group's reviews that live in other groups' journals."""
    photos: list[PhotoRecord] = []
    experiments: list[ExperimentRecord] = []
    changes: list[DetailEditRecord] = []
    drafts: dict[Key, Annotated[str, Field(max_length=MAX_DRAFT)]] = {}
    """Unsaved edits of the rules, by version. Only archives fill it."""


def without_repeated_reviews(record: JournalRecord) -> JournalRecord:
    """An import copies the reviews that the group sent, and that group may still have the originals."""
    seen = {_origin(review) for review in record.reviews_sent}
    entries = []
    for entry in record.entries:
        if entry.kind == "review" and not entry.from_group:
            if _origin(entry) in seen:
                continue
            seen.add(_origin(entry))
        entries.append(entry)
    return record if len(entries) == len(record.entries) else record.model_copy(update={"entries": entries})


def _origin(review: EntryRecord) -> tuple[object, ...]:
    """What a copy shares with its original, whatever was edited or renamed since."""
    first = review.revisions[0].fields if review.revisions else review.fields
    return review.created_at, *(first.get(name) for name in REVIEW_QUESTIONS)
