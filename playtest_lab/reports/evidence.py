"""Experiments, exhibits and photos as blocks: each is shown once, and its figures are numbered."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import Request
from playtest_engine.experiments.pipeline import METHOD
from playtest_lab.classroom.journal.outcomes import answered_exhibit
from playtest_lab.classroom.journal.snapshot import Evidence, Experiment, JournalSnapshot, PhotoInfo
from playtest_lab.classroom.outlines import Outline
from playtest_lab.reports.model import Block, DataTable, Figure, FigurePair, Heading, Paragraph, Photo, Rerun

LONG_TABLE = 12
EARLIER_RELEASE = "An earlier release made this result. Its ranges may differ from those of a new run."
_DEPEND_ON_METHOD = {
    "method",
    "low",
    "high",
    "more_games",
    "sure",
    "findings",
    "notes",
    "contributions",
    "other_bots",
    "answers",
}
_INTERVAL = re.compile(r"\(\S+ to \S+\)")


@dataclass(frozen=True)
class Source:
    """Where a run of figures came from, for the appendix."""

    name: str
    exhibit: Exhibit
    figures: range
    command: str
    from_bots: bool


class Showcase:
    """Remembers what the report has shown so far, so sections must ask in the order they are printed."""

    def __init__(self, snapshot: JournalSnapshot, outline: Outline) -> None:
        self.snapshot = snapshot
        self.sources: list[Source] = []
        self.definitions: dict[str, str] = {}
        """What the metrics in the tables so far mean."""
        self._outline = outline
        self._notes: set[str] = set()
        self._figures = 0
        self._shown: dict[str, str] = {}

    def evidence(self, items: Iterable[Evidence]) -> list[Block]:
        blocks: list[Block] = []
        for item in items:
            if item.kind == "experiment" and (experiment := self.snapshot.experiment(item.experiment_id)):
                blocks += self.experiment(experiment, level=3)
            elif item.kind == "photo" and (photo := self.snapshot.photo(item.photo_id)):
                blocks += self.photo(photo)
        return blocks

    def in_words(self, items: Iterable[Evidence]) -> str:
        """The evidence that has no picture, such as a moment in a replay."""
        return "\n".join(item.text for item in items if item.kind in ("moment", "simulated"))

    def experiment(self, experiment: Experiment, level: int) -> list[Block]:
        exhibit = answered_exhibit(
            self.snapshot, experiment.version_ids, experiment.summary, experiment.exhibit
        )
        headline = Paragraph(text=exhibit.headline, style="lead")
        if experiment.id in self._outline.hidden:
            return [headline] if level == 3 else []
        if name := self._shown.get(experiment.id):
            return [Paragraph(text=f"{exhibit.headline} See {name.lower()}, above.")] if level == 3 else []
        name = self._shown[experiment.id] = f"Experiment {len(self._shown) + 1}"
        # Rebuilt from the request, never taken as text: an imported journal must not choose what gets run.
        request = _request(experiment)
        blocks: list[Block] = [Heading(text=f"{name}: {exhibit.title}", level=3 if level == 3 else 2)]
        blocks += self.exhibit(exhibit, name, request.command() if request else "", from_bots=True)
        if experiment.summary.get("method") != METHOD:
            blocks.append(Paragraph(text=EARLIER_RELEASE, style="note"))
        if request:
            blocks.append(Rerun(python=request.python(), summary=_repeatable(experiment.summary)))
        return blocks

    def exhibit(self, exhibit: Exhibit, name: str, command: str = "", from_bots: bool = False) -> list[Block]:
        numbers = range(self._figures + 1, self._figures + 1 + len(exhibit.pictures))
        self._figures += len(numbers)
        self.sources.append(Source(name, exhibit, numbers, command, from_bots))
        notes = [note for note in exhibit.notes if note not in self._notes]
        self._notes.update(notes)
        return [
            Paragraph(text=exhibit.headline, style="lead"),
            *_figures(exhibit.pictures[:1], numbers[:1]),
            *(Paragraph(text=point) for point in exhibit.points),
            *_figures(exhibit.pictures[1:], numbers[1:]),
            *map(_table, self._grids(exhibit)),
            *(Paragraph(text=note, style="note") for note in notes),
        ]

    def _grids(self, exhibit: Exhibit) -> list[Grid]:
        """Definitions wait for the appendix, and long side tables, folded away on screen, are optional."""
        glossaries = [grid for grid in exhibit.grids if grid.header[1:] == ["Definition"]]
        grids = [grid for grid in exhibit.grids if grid not in glossaries]
        spare = (
            [] if self._outline.every_metric else [grid for grid in grids[1:] if len(grid.rows) > LONG_TABLE]
        )
        unseen = {row[0] for grid in spare for row in grid.rows if row and row[0] not in exhibit.headline}
        rows = (row for grid in glossaries for row in grid.rows if len(row) == 2)
        self.definitions |= {name: meaning for name, meaning in rows if name not in unseen}
        return [grid for grid in grids if grid not in spare]

    def photo(self, photo: PhotoInfo) -> list[Block]:
        if not photo.data:
            return []
        return [Photo(jpeg=photo.data, width=photo.width, height=photo.height, caption=photo.caption)]


def _table(grid: Grid) -> DataTable:
    rows = [
        [_INTERVAL.sub(lambda found: found[0].replace(" ", "\xa0"), cell) for cell in row]
        for row in grid.rows
    ]
    return DataTable(title=grid.title, header=grid.header, rows=rows)


def _figures(charts: list[Chart], numbers: range) -> list[Block]:
    blocks: list[Block] = []
    for number, chart in zip(numbers, charts, strict=True):
        if chart.finding:
            blocks.append(Paragraph(text=chart.finding))
        last = blocks[-1] if blocks else None
        if isinstance(last, Figure) and (room := _room(last.chart) + _room(chart)) <= 22:
            share = round(_room(last.chart) / room, 2)
            left = last.model_copy(update={"share": share})
            blocks[-1] = FigurePair(figures=(left, Figure(number=number, chart=chart, share=1 - share)))
        else:
            blocks.append(Figure(number=number, chart=chart))
    return blocks


def _room(chart: Chart) -> int:
    """The width that a chart needs, in bars. Only a few bars with short names can share a line."""
    if chart.kind != "bars" or any(len(str(name)) > 14 for name in chart.x):
        return 99
    return 4 + max(4, len(chart.x) * max(2, len(chart.series)))


def _request(experiment: Experiment) -> Request | None:
    """None if it cannot be run again."""
    try:
        request = Request.model_validate(experiment.request)
    except ValidationError:
        return None
    # An earlier release compared equal rules, and searched for suggestions in another way.
    sides = {
        (ref, repr(sorted(each.settings.items())))
        for ref, each in zip(request.refs, request.variants, strict=True)
    }
    if request.kind == "suggest" and experiment.summary.get("method") != METHOD:
        return None
    return None if request.kind == "compare" and len(sides) == 1 else request


def _repeatable(summary: dict[str, Any]) -> dict[str, Any]:
    """What a rerun must give again. Under another method, that is the figures without their ranges."""

    def figures(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: figures(each) for key, each in part.items() if key not in _DEPEND_ON_METHOD}
        return [*map(figures, part)] if isinstance(part, list) else part

    return summary if summary.get("method") == METHOD else dict(figures(summary))
