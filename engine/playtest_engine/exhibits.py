"""Results described as data, once, for the screen, notebooks and documents to draw. All text is plain."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

PALETTE = ("#2f6fb3", "#d9730d", "#2a9071", "#a4509b", "#b8433a", "#7a6a2b", "#4aa3c7", "#6b7280")
MAX_DOTS = 100
"""In one series."""
MIN_BINS = 7
"""A histogram's axis has room for this many, or a single game would fill it, between fractional ticks."""


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Series(_Data):
    """Values along a chart's `x`, with their 95% intervals where there are any."""

    name: str
    values: list[float | None]
    low: list[float | None] = []
    high: list[float | None] = []
    dots: bool = False
    """In a histogram: the values count a few games, each drawn as a dot."""


class Watchable(_Data):
    """A simulated game that a chart shows."""

    label: str
    variant: int
    index: int


class Chart(_Data):
    """`histogram` overlays its series on bins that start at `x`; `bars` groups them by category, with
    whiskers; `line` draws them with bands; `heatmap` has a series for each row; `dots` has a row for each
    series, whose values count the games or answers at each `x`, and draws a dot for each."""

    id: str
    kind: Literal["histogram", "bars", "line", "heatmap", "dots"]
    title: str
    finding: str = ""
    """What it shows, where the exhibit's headline does not say."""
    caption: str = ""
    x_label: str = ""
    y_label: str = ""
    value_label: str = ""
    """What a heat map's colors measure."""
    x: list[float] | list[str]
    series: list[Series]
    bin_width: float = 1
    percent: bool = False
    """Values are shares, to be shown as percentages."""
    reference: float | None = None
    """A level worth a dashed line, such as a fair share of wins."""
    reference_label: str = ""
    compact: bool = False
    """For a few bars that share a phone's screen with the answer: low, and on their side."""
    replays: list[Watchable] = []


class Grid(_Data):
    title: str = ""
    header: list[str]
    rows: list[list[str]]
    caption: str = ""
    """A sentence on how to read it."""


class Exhibit(_Data):
    """One result, ready to show or to store."""

    title: str
    headline: str
    """The conclusion, in a sentence or two."""
    picture: Chart | None = None
    """What shows the conclusion, unless the first chart does."""
    points: list[str] = []
    """What to read after the picture, such as side effects. All the rest may be folded away."""
    unfolded: int = 1
    """How many pictures belong to the conclusion."""
    tables_open: bool = False
    """True where the tables are the conclusion."""
    charts: list[Chart] = []
    grids: list[Grid] = []
    notes: list[str] = []
    method: str = ""
    """The seed, bots and number of games behind it, and how its intervals were made."""
    command: str = ""
    """The command line that gives the same numbers."""

    @property
    def pictures(self) -> list[Chart]:
        """The picture and the charts, in order, each once."""
        return [self.picture, *(c for c in self.charts if c != self.picture)] if self.picture else self.charts
