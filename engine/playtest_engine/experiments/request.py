"""What to run, as JSON. A request holds no Python and no path, so it is safe to store and to receive."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    ValidationError,
    model_validator,
)

from playtest_engine.errors import LabError
from playtest_engine.experiments.invocation import Invocation
from playtest_engine.experiments.targets import MAX_TARGETS, Target
from playtest_engine.game import MAX_SEED, check_seed
from playtest_engine.game_ref import GameRef
from playtest_engine.options import Settings
from playtest_engine.wording import quoted

Kind: TypeAlias = Literal[
    "simulate", "compare", "diagnose", "sweep", "suggest", "explore", "skill", "tournament"
]
MAX_GAMES = 100_000_000
MAX_VARIANTS = 40
MAX_TIMED = 30
DEFAULT_SEED = 1

_Word = Annotated[str, Field(max_length=200)]
_Amount = Annotated[float, Field(ge=0.01, le=1e9)]


def _read_ref(given: object) -> GameRef:
    try:
        return given if isinstance(given, GameRef) else GameRef.from_json(given)
    except LabError as error:
        raise ValueError(str(error).rstrip(".")) from None


_Ref = Annotated[GameRef, PlainValidator(_read_ref), PlainSerializer(GameRef.to_json)]


class Variant(BaseModel):
    """A rules version to play, with the name that charts give it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    label: str = Field(max_length=300)
    settings: dict[_Word, int | float | _Word] = Field(max_length=200)
    game: _Ref | None = None
    """None is the installed game that the request names. A checked request always gives it."""
    worded_rules: list[Annotated[str, Field(max_length=100_000)]] = Field(default=[], max_length=10_000)
    """Rules of this version that bots cannot follow. The result says that it was played without them."""
    lost_options: list[_Word] = Field(default=[], max_length=200, exclude_if=lambda lost: not lost)
    """Its options that a built-in game's rulebook lacks, when it is played from that. The result says so."""
    bots_version: _Word = ""
    """The game's `About.bots_version` when the request was checked."""

    def __init__(self, label: str = "", settings: Settings | None = None, **more: Any) -> None:
        super().__init__(label=label, settings={} if settings is None else settings, **more)

    # Data from outside is validated as fields, and never passes through this positional shorthand.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    kind: Kind
    game: _Word
    """The id of the first variant's game, never a path."""
    variants: list[Variant] = Field(min_length=1, max_length=MAX_VARIANTS)
    """A comparison has several, its base first. Every other kind has one."""
    bots: list[_Word] = Field(default=[], max_length=24)
    games: StrictInt | None = Field(default=None, ge=1, le=MAX_GAMES)
    """For each variant, point or lineup. None chooses a number that suits the cost of the bots."""
    seed: StrictInt = Field(default=DEFAULT_SEED, ge=0, le=MAX_SEED)
    rotate: bool = False
    vary: dict[_Word, list[int | float | _Word]] = Field(default={}, max_length=200)
    """The values to sweep, or the options that a suggestion may change (no values: any)."""
    metric: _Word = "length"
    """What a sweep charts, or what a comparison tells first. Only when that is luck is luck measured."""
    targets: list[Target] = Field(default=[], max_length=MAX_TARGETS)
    explain: bool = True
    """Whether a comparison of two variants also tries each option alone, and other bots."""
    timed: list[tuple[_Amount, _Amount]] = Field(default=[], max_length=MAX_TIMED)
    """For explore: the length and the minutes of games that people played."""

    @model_validator(mode="before")
    @classmethod
    def _from_first_format(cls, data: Any) -> Any:
        """Release 1.0 stored one version for all variants, and a hash in place of the bots' version."""
        if not isinstance(data, dict) or not data.keys() & {"rules_version", "code_stamp"}:
            return data
        data = dict(data)
        digest, stamp = data.pop("rules_version", ""), data.pop("code_stamp", "")
        then = {"game": {"id": data.get("game"), "digest": digest}, "bots_version": "1" if stamp else ""}
        if isinstance(variants := data.get("variants"), list):
            data["variants"] = [then | each if isinstance(each, dict) else each for each in variants]
        return data

    @property
    def refs(self) -> list[GameRef]:
        """Each variant's game."""
        return [variant.game or GameRef(self.game) for variant in self.variants]

    def command(self, game: str | None = None, others: Sequence[str | None] = ()) -> str:
        """The command line that gives the same numbers, given where any files are. It may be empty."""
        return Invocation(self).command(game, others)

    def python(self) -> str:
        """The `lab.` call that gives the same numbers."""
        return Invocation(self).python()


def make_request(**fields: Any) -> Request:
    """A request from a person's input, refused in one sentence if need be."""
    games = fields.get("games")
    if games is not None and (type(games) is not int or not 1 <= games <= MAX_GAMES):
        raise LabError(f"The number of games must be a whole number from 1 to {MAX_GAMES:,}.")
    check_seed(fields.get("seed", DEFAULT_SEED))
    try:
        return Request.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = quoted(".".join(map(str, first["loc"][:3])))
        raise LabError(f"The experiment's {where} cannot be used: {first['msg'].lower()}.") from None
