"""What each kind of entry stores. These models are a stored format: add fields with defaults, change none."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playtest_engine.errors import LabError
from playtest_engine.experiments.forecasts import ConcernId, Forecast
from playtest_engine.wording import quoted
from playtest_lab.classroom.access import check_line, check_text

BugKind = Literal["unclear rule", "missing rule", "balance", "pacing", "loophole", "dead end", "not fun"]
Severity = Literal["minor", "major", "blocker"]
Verdict = Literal["keep", "revert", "revise"]
Status = Literal["open", "fixed", "won't fix"]
Scale = Literal["clarity", "fun", "fairness", "pace"]
BUG_KINDS: tuple[str, ...] = get_args(BugKind)
SEVERITIES: tuple[str, ...] = get_args(Severity)
VERDICTS: tuple[str, ...] = get_args(Verdict)
STATUSES: tuple[str, ...] = get_args(Status)

QUESTIONS = {
    "clarity": "I always knew what I was allowed to do.",
    "fun": "I would like to play this again.",
    "fairness": "Everyone had a fair chance of doing well.",
    "pace": "The game moved at a good speed and lasted about the right time.",
}
REVIEW_QUESTIONS = {
    "understood": "The rules, as you understood them",
    "confused": "What confused you",
    "enjoyed": "What you enjoyed",
    "pace": "How the length and pace felt",
    "suggestion": "One change you would try",
}

MAX_TITLE = 120
MAX_TEXT = 4_000
MAX_RULES = 30_000
MAX_GAMES = 2_000
MAX_SEATS = 100
MAX_EVIDENCE = 30
MAX_OWN_QUESTIONS = 2
# Room beyond what one person may write, because colliding edits keep both texts.
MAX_MERGED_LINE = 1_000
MAX_MERGED_TEXT = 25 * MAX_TEXT
COLLISION = "[Written at the same time:]"

Prose = Annotated[str, Field(max_length=MAX_MERGED_TEXT)]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Seat = Annotated[int, Field(ge=1, le=MAX_SEATS)]
Rating = Annotated[int, Field(ge=1, le=5)]
OwnAnswers = dict[str, int | str]
M = TypeVar("M", bound=BaseModel)


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")


class BugFields(Stored):
    happened: Prose
    expected: Prose = ""
    kind: BugKind = "unclear rule"
    severity: Severity = "major"
    metric: ConcernId = ""
    """What would show it. Empty if nobody said, and then its kind suggests one."""
    sentence: Prose = ""
    line: Annotated[int, Field(ge=0, le=10**6)] = 0
    """The sentence of the rulebook that it is about, and its line in the text of the bug's version."""
    status: Status | Literal[""] = ""
    """Empty while the status follows the bug's patches."""


class PatchFields(Stored):
    title: Prose
    bug_ids: list[str] = []
    prediction: Prose
    """The student's own words: the reason for `forecast`, or without one the whole prediction."""
    forecast: Forecast | None = None
    verdict: Verdict | Literal[""] = ""
    reason: Prose = ""
    fixed_bug_ids: list[str] | None = None
    """Those of its bugs that the group found fixed. Read it with `fixed_bugs`."""


def fixed_bugs(patch: Mapping[str, Any]) -> list[str]:
    """Release 1.0 did not ask, and took every bug of a kept patch as fixed."""
    said = patch.get("fixed_bug_ids")
    return [bug for bug in patch["bug_ids"] if patch["verdict"] == "keep" and (said is None or bug in said)]


class NoteFields(Stored):
    kind: Literal["note", "observation", "reflection"] = "note"
    text: Prose
    table_id: str = ""


class PlaytestFields(Stored):
    table_id: str = ""
    player_ids: list[str] = []
    player_names: list[str] = []
    """Only on imported playtests, whose players have no ids here."""
    finished: bool
    winners: list[Seat] = []
    length: Amount
    score: float | None = None
    unit: str = "turn"
    free_moves: Annotated[int, Field(ge=0, lt=2**31)] = 0


class OwnQuestion(Stored):
    """One that a group adds to its survey."""

    text: Prose
    kind: Literal["rating", "words"] = "rating"


class SurveyFields(Stored):
    table_id: str = ""
    ratings: dict[Scale, Rating] = {}
    own_answers: Annotated[dict[Prose, Rating | Prose], Field(max_length=MAX_OWN_QUESTIONS)] = {}
    """By the question, in the words that it had when it was asked."""
    best: Prose = ""
    worst: Prose = ""


class PaperGame(Stored):
    length: Amount | None = None
    minutes: Amount | None = None
    players: Seat | None = None
    winners: list[Seat] = []
    finished: bool = True
    score: Annotated[float, Field(ge=-1e12, le=1e12)] | None = None
    note: Prose = ""
    played_on: date | None = None


class ResultsFields(Stored):
    games: Annotated[list[PaperGame], Field(min_length=1, max_length=MAX_GAMES)]
    source: Prose = ""


class ReviewFields(Stored):
    subject: Prose = ""
    """Names the game in a review that this journal's group wrote. Empty in one that it received."""
    understood: Prose = ""
    confused: Prose = ""
    enjoyed: Prose = ""
    pace: Prose = ""
    suggestion: Prose = ""


KINDS: dict[str, type[Stored]] = {
    "bug": BugFields,
    "patch": PatchFields,
    "note": NoteFields,
    "playtest": PlaytestFields,
    "survey": SurveyFields,
    "results": ResultsFields,
    "review": ReviewFields,
}
PROSE = {
    "happened": "What happened",
    "expected": "What you expected",
    "sentence": "The bug's sentence",
    "title": "The patch's name",
    "prediction": "The prediction",
    "reason": "The reason",
    "text": "The note",
    "best": "The best moment",
    "worst": "The worst moment",
    "source": "The file's name",
    "subject": "The game's name",
    **REVIEW_QUESTIONS,
}
"""The fields that people write, with what a refusal calls them."""
EDITABLE = {
    "bug": set(BugFields.model_fields) - {"sentence", "line"},
    "patch": set(PatchFields.model_fields),
    "note": {"text"},
    "survey": {"ratings", "own_answers", "best", "worst"},
    "review": set(ReviewFields.model_fields),
}
_NEEDS_ONE_OF = {
    "bug": [(["happened"], "Say what happened, so that the bug can be found again.")],
    "patch": [
        (["title"], "Give the patch a name."),
        (["prediction"], "Write what you predict this patch will do before you test it."),
    ],
    "note": [(["text"], "Write the note first.")],
    "survey": [(["ratings", "own_answers", "best", "worst"], "Answer at least one question.")],
    "review": [(list(REVIEW_QUESTIONS), "Answer at least one of the review's questions.")],
}


def written(text: str, what: str, limit: int = MAX_TEXT) -> str:
    return check_text(text, what, limit)


def one_line(text: str, what: str) -> str:
    return check_line(text, what, MAX_TITLE, required=False)


def both_texts(theirs: str, mine: str, line: bool) -> str:
    """Two edits of one field, made at the same time. Sending the later one again changes nothing."""
    if not (theirs and mine) or theirs.endswith(f"{COLLISION} {mine}"):
        return theirs or mine
    both = (" " if line else "\n\n").join([theirs, f"{COLLISION} {mine}"])
    if len(both) > (MAX_MERGED_LINE if line else MAX_MERGED_TEXT):
        raise LabError("A teammate has just filled this field; shorten their text, then add yours.")
    return both


def tidied(given: Mapping[str, Any]) -> dict[str, Any]:
    """`given` with the text that people wrote checked for length."""
    return {name: _tidy(name, value) for name, value in given.items()}


def _tidy(name: str, value: Any) -> Any:
    if name == "own_answers" and isinstance(value, dict):
        answers = {
            question: written(answer, "An answer") if isinstance(answer, str) else answer
            for question, answer in value.items()
        }
        return {question: answer for question, answer in answers.items() if answer}
    if name in PROSE and isinstance(value, str):
        return (one_line if name in ("title", "subject") else written)(value, PROSE[name])
    return value


def checked(kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON to store for an entry of this kind."""
    fields = validated(KINDS[kind], given, f"This {kind} cannot be saved").model_dump(mode="json")
    for names, refusal in _NEEDS_ONE_OF.get(kind, []):
        if not any(fields[name] for name in names):
            raise LabError(refusal)
    return fields


def validated(model: type[M], given: object, opening: str) -> M:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise LabError(f"{opening}: {first_problem(error)}.") from None


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    where = " ".join(str(part) for part in problem["loc"] if "[" not in str(part))
    cause = problem["msg"].removeprefix("Value error, ")[:200].rstrip(".")
    cause = cause[0].lower() + cause[1:]
    return f"at {quoted(where)}, {cause}" if where else cause
