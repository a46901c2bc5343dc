"""The part of a prediction that can be checked: what will change, which way, and by roughly how much."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from playtest_engine.experiments.concerns import Concern, concern_named
from playtest_engine.wording import counted

ConcernId = Annotated[str, Field(max_length=200)]
Direction = Literal["down", "same", "up"]

# What is said for a fall and for a rise. The braces take "about 3 rounds ", or nothing.
_PHRASES = {
    "length": ("{}shorter", "{}longer"),
    "fairness": ("{}fewer wins for the best seat", "{}more wins for the best seat"),
    "choices": ("{}fewer choices per move", "{}more choices per move"),
    "luck": ("{}less luck", "{}more luck"),
    "comebacks": ("{}fewer comebacks", "{}more comebacks"),
    "waiting": ("{}less waiting", "{}more waiting"),
    "gaps": ("{}fewer games with a gap in the rules", "{}more games with a gap in the rules"),
    "unfinished": ("{}fewer unfinished games", "{}more unfinished games"),
    "ties": ("{}fewer ties", "{}more ties"),
    "score": ("scores {}lower", "scores {}higher"),
}
_OUT_OF_100 = {
    "fairness": " in 100 games",
    "comebacks": " in 100 games",
    "ties": " in 100 games",
    "gaps": ", out of 100",
    "unfinished": " in 100",
}


class Forecast(BaseModel):
    """A stored format: add fields with defaults, change none."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    metric: ConcernId = Field(min_length=1)
    """The id of a `Concern`."""
    direction: Direction
    size: Annotated[float, Field(gt=0, le=1e9)] | None = None
    """In the metric's unit, or for a share in percentage points."""
    unit: str = Field(default="turn", max_length=200)
    """What the game counts its length in."""
    name: str = Field(default="", max_length=1000)
    percent: bool = False
    """These two describe a game's own count, which a later version may no longer have."""

    @property
    def concern(self) -> Concern:
        return concern_named(self.metric, self.name, self.percent)

    @property
    def words(self) -> str:
        """What follows "You predicted": `about 3 rounds shorter`."""
        concern, up = self.concern, self.direction == "up"
        if self.direction == "same":
            return f"no change in {topic(concern)}"
        size = f"about {size_words(concern, self.size, self.unit, bare=True)} " if self.size else ""
        if self.metric not in _PHRASES:
            return f"“{concern.name}” {size}{'higher' if up else 'lower'}"
        phrase = _PHRASES[self.metric][up].format(size)
        if self.size == 1:
            phrase = phrase.replace("choices", "choice")
        if not size:
            return phrase + " games" * (self.metric == "length")
        return phrase + _OUT_OF_100.get(self.metric, "")


def topic(concern: Concern) -> str:
    """Its name inside a sentence."""
    if concern.id not in _PHRASES:
        return f"“{concern.name}”"
    return "gaps in the rules" if concern.id == "gaps" else concern.name.lower()


def size_words(concern: Concern, size: float, unit: str, bare: bool = False) -> str:
    """`3 rounds`. With `bare`, a unit that the rest of the phrase gives is left out."""
    if concern.id in _OUT_OF_100:
        return f"{size:g}" if bare else f"{size:g} in 100"
    nouns = {"length": unit, "waiting": "move", "score": "point"}
    noun = "percentage point" if concern.percent and bare else "point" * concern.percent
    noun = nouns.get(concern.id, noun)
    return counted(size, noun) if noun else f"{size:g}"
