"""A designer's targets, such as "8 to 12 rounds, no seat above 30%, under 1% unfinished"."""

import re
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from playtest_engine.errors import LabError
from playtest_engine.game import About
from playtest_engine.wording import quoted

MAX_TARGETS = 12
MAX_TEXT_LENGTH = 600
EVERY_SEAT = "win_share"
EXAMPLE = "8 to 12 rounds, no seat above 30%, under 1% unfinished"

_NUMBER = r"(?<![\w.])(-?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12}))(?!\.?\d)\s*(%|percent\b)?"
_RANGE = re.compile(rf"(?:between |from )?{_NUMBER}\s*(?:to|and|-|\.\.)\s*{_NUMBER}")
_BELOW = r"under|below|at most|less than|fewer than|shorter than|up to|<=|<|≤"
_ABOVE = r"over|above|at least|more than|longer than|>=|>|≥"
_BOUND = re.compile(rf"(?:(?P<below>{_BELOW})|{_ABOVE})\s*{_NUMBER}")
FILLER = {"a", "an", "average", "be", "each", "every", "game", "games", "is", "of", "on", "per", "the"}
_UNIT = re.compile("round|turn|action|move")
_NAMES = {
    "length": rf"length|(lasts? )?({_UNIT.pattern})s?( long)?",
    EVERY_SEAT: r"(seats?|win share)( wins?| winning)?",
    f"{EVERY_SEAT}_seat_1": r"(first (player|seat)|player 1)( wins?| winning)?",
    "ties": r"tie[sd]?",
    "score": r"scores?|points?",
}


class Target(BaseModel):
    """A range for a metric's mean. Shares run from 0 to 1; `win_share` must hold for every seat."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    metric: str = Field(min_length=1, max_length=80, pattern=r"^\w[\w-]*$")
    low: float | None = None
    high: float | None = None

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.low is None and self.high is None:
            raise ValueError("a target needs a low or a high end")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("a target's low end cannot be above its high end")
        return self

    def bounds(self, percent: bool = False) -> str:
        low, high = (_number(end or 0, percent) for end in (self.low, self.high))
        if self.low is None:
            return f"at most {high}"
        return f"at least {low}" if self.high is None else f"{low} to {high}"

    def __str__(self) -> str:
        """Text that `read_targets` reads back."""
        return f"{self.metric} {self.bounds(self.metric in (EVERY_SEAT, 'ties', 'unfinished'))}"


def read_targets(text: str, about: About | None = None) -> list[Target]:
    """Targets written in words, separated by commas, semicolons or lines.

    A Target has no unit, so only here can `12 rounds` be refused for a game that is counted in turns.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise LabError(f"Targets can take at most {MAX_TEXT_LENGTH} characters.")
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text.lower())
    text = re.sub(r"(?<=\d),(?=\d)", ".", text).replace("−", "-")
    text = re.sub(r"(?<=[\d%])\s*[-–—]\s*(?=\d)", " to ", text)
    parts = [" ".join(part.split()).rstrip(".") for part in re.split(r"[,;\n]|\band (?![\d-])", text)]
    targets = [_read_target(part, about) for part in parts if part]
    if not 1 <= len(targets) <= MAX_TARGETS:
        raise LabError(f"Give 1 to {MAX_TARGETS} targets, such as '{EXAMPLE}'.")
    return targets


def _read_target(text: str, about: About | None) -> Target:
    unclear = LabError(f"The target {quoted(text)} is unclear; write targets like '{EXAMPLE}'.")
    found = _RANGE.search(text) or _BOUND.search(text)
    if not found:
        raise unclear
    words = [word for word in f"{text[: found.start()]} {text[found.end() :]}".split() if word not in FILLER]
    negated = bool({"no", "not"} & set(words))
    name = " ".join(word for word in words if word not in ("no", "not"))
    if not re.fullmatch(r"\w[\w -]{0,79}", name) or (negated and found.re is _RANGE):
        raise unclear
    metric = next((key for key, known in _NAMES.items() if re.fullmatch(known, name)), name.replace(" ", "_"))
    unit = _UNIT.search(name) if metric == "length" else None
    if about and unit and unit[0] != about.unit and _UNIT.fullmatch(about.unit):
        raise LabError(f"{about.title} counts its length in {about.unit}s, not in {unit[0]}s.")
    if found.re is _RANGE:
        scale = 100 if found[2] or found[4] else 1
        low, high = sorted((float(found[1]) / scale, float(found[3]) / scale))
        return Target(metric=metric, low=round(low, 12), high=round(high, 12))
    end = round(float(found[2]) / (100 if found[3] else 1), 12)
    return (
        Target(metric=metric, high=end) if bool(found["below"]) != negated else Target(metric=metric, low=end)
    )


def _number(value: float, percent: bool) -> str:
    return f"{value * (100 if percent else 1):.9f}".rstrip("0").rstrip(".") + ("%" if percent else "")
