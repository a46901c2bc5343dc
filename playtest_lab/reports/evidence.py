"""Experiments, exhibits and photos as blocks: each is shown once, and its figures are numbered."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import Request
from playtest_engine.experiments.charts import WHISKERS
from playtest_engine.experiments.pipeline import METHOD
from playtest_lab.classroom.journal.outcomes import answered_exhibit
from playtest_lab.classroom.journal.snapshot import Evidence, Experiment, JournalSnapshot, PhotoInfo
from playtest_lab.classroom.outlines import Outline
from playtest_lab.reports.model import Block, DataTable, Figure, FigurePair, Heading, Photo, Rerun
from playtest_lab.reports.voice import by_number, remark, reported, small_print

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
_MORE_GAMES = re.compile(r"(?<=^can’t tell) yet: about [\d,]+ more games$")
_INTERVAL = re.compile(r"\(\S+ to \S+\)")


@dataclass(frozen=True)
class Source:
    """An experiment that the report shows, for the note on methods."""

    number: int
    exhibit: Exhibit
    command: str
    needs_notebook: bool
    """It can be run again, but no command can hold its rules."""


class Showcase:
    """Remembers what the report has shown so far, so sections must ask in the order they are printed."""

    def __init__(self, snapshot: JournalSnapshot, outline: Outline) -> None:
        self.snapshot, self.outline = snapshot, outline
        self.definitions: dict[str, str] = {}
        """What the metrics in the tables so far mean."""
        self.has_ranges = False
        self._sources: dict[str, Source] = {}
        self._said: set[str] = set()
        self._figures = 0

    @property
    def sources(self) -> list[Source]:
        return list(self._sources.values())

    def evidence(self, items: Iterable[Evidence], told: bool = False) -> list[Block]:
        """`told` is for an entry that has itself said what its experiment found."""
        blocks: list[Block] = []
        for item in items:
            if item.kind == "experiment" and (experiment := self.snapshot.experiment(item.experiment_id)):
                blocks += self._cite(experiment) if told else self.answer(experiment)
            elif item.kind == "photo" and (photo := self.snapshot.photo(item.photo_id)):
                blocks += self.photo(photo)
        return blocks

    def in_words(self, items: Iterable[Evidence]) -> str:
        """The evidence that has no picture, such as a moment in a replay."""
        return "\n".join(
            item.text if item.kind == "moment" else f"Game {item.index + 1:,} of an experiment with bots"
            for item in items
            if item.kind in ("moment", "simulated")
        )

    def answer(self, experiment: Experiment, predicted: str = "") -> list[Block]:
        """For the story: its conclusion and one picture. `predicted` has just been printed."""
        exhibit = self._exhibit_of(experiment)
        found = remark(exhibit.headline.replace(f"You predicted {predicted}. ", "", 1), "Bots found")
        if experiment.id in self.outline.hidden:
            return [found]
        if experiment.id in self._sources:
            return self._cite(experiment)
        return [found, *self._pictures(exhibit.pictures[:1]), *self._cite(experiment, exhibit.points)]

    def _cite(self, experiment: Experiment, points: Iterable[str] = ()) -> list[Block]:
        if experiment.id in self.outline.hidden:
            return []
        rerun = self._add_source(experiment)
        where = f"This is from experiment {self._sources[experiment.id].number}."
        return [*small_print(" ".join([*points, where])), *rerun]

    def numbers(self) -> list[Block]:
        """The tables behind the experiments that the story has told."""
        blocks: list[Block] = []
        for source in self.sources:
            exhibit, everything = source.exhibit, self.outline.every_metric
            pictures = self._pictures(exhibit.pictures[1:] * everything)
            if details := [*pictures, *self._details(exhibit, None if everything else 1)]:
                blocks += [Heading(text=f"Experiment {source.number}: {exhibit.title}"), *details]
        return blocks

    def experiment(self, experiment: Experiment) -> list[Block]:
        """One that the story does not tell."""
        if experiment.id in self.outline.hidden:
            return []
        rerun = self._add_source(experiment)
        source = self._sources[experiment.id]
        heading = Heading(text=f"Experiment {source.number}: {source.exhibit.title}")
        return [heading, *self.exhibit(source.exhibit, "Bots found"), *rerun]

    def _add_source(self, experiment: Experiment) -> list[Block]:
        if experiment.id in self._sources:
            return []
        # Rebuilt from the request, never taken as text: an imported journal must not choose what gets run.
        request = _request(experiment)
        command = request.command() if request else ""
        number, exhibit = len(self._sources) + 1, self._exhibit_of(experiment)
        self._sources[experiment.id] = Source(number, exhibit, command, bool(request and not command))
        is_old = experiment.summary.get("method") != METHOD
        blocks: list[Block] = [*small_print(EARLIER_RELEASE * is_old)]
        if request:
            blocks.append(Rerun(python=request.python(), summary=_repeatable(experiment.summary)))
        return blocks

    def _exhibit_of(self, experiment: Experiment) -> Exhibit:
        snapshot = self.snapshot
        exhibit = answered_exhibit(snapshot, experiment.version_ids, experiment.summary, experiment.exhibit)
        return by_number(exhibit, snapshot.versions, _labels(experiment))

    def exhibit(self, exhibit: Exhibit, label: str) -> list[Block]:
        """All of it. `label` says where its conclusion comes from."""
        return [
            remark(exhibit.headline, label),
            *self._pictures(exhibit.pictures[:1]),
            *small_print(" ".join(exhibit.points)),
            *self._pictures(exhibit.pictures[1:]),
            *self._details(exhibit),
        ]

    def _pictures(self, charts: list[Chart]) -> list[Block]:
        numbers = range(self._figures + 1, self._figures + 1 + len(charts))
        self._figures += len(charts)
        self.has_ranges |= any(series.low for chart in charts for series in chart.series)
        return _figures(charts, numbers)

    def _details(self, exhibit: Exhibit, most_tables: int | None = None) -> list[Block]:
        """Definitions wait for the methods, and long side tables, folded away on screen, are optional."""
        glossaries = [grid for grid in exhibit.grids if grid.header[1:] == ["Definition"]]
        grids = [grid for grid in exhibit.grids if grid not in glossaries]
        if not self.outline.every_metric:
            grids = grids[:1] + [grid for grid in grids[1:most_tables] if len(grid.rows) <= LONG_TABLE]
        cells = [cell for grid in grids for row in grid.rows for cell in row]
        rows = (row for grid in glossaries for row in grid.rows if len(row) == 2)
        self.definitions |= {name: meaning for name, meaning in rows if name in cells}
        self.has_ranges |= any(map(_INTERVAL.search, cells))
        return [*map(_table, grids), *self._once(exhibit.notes)]

    def _once(self, notes: Iterable[str]) -> list[Block]:
        new = [note for note in notes if note not in self._said]
        self._said.update(new)
        return [block for note in new for block in small_print(note)]

    def photo(self, photo: PhotoInfo) -> list[Block]:
        if not photo.data:
            return []
        return [Photo(jpeg=photo.data, width=photo.width, height=photo.height, caption=photo.caption)]


def _table(grid: Grid) -> DataTable:
    def printed(cell: str) -> str:
        return _INTERVAL.sub(lambda found: found[0].replace(" ", "\xa0"), _MORE_GAMES.sub("", cell))

    rows = [[*map(printed, row)] for row in grid.rows]
    return DataTable(title=grid.title, header=grid.header, rows=rows)


def _figures(charts: list[Chart], numbers: range) -> list[Block]:
    blocks: list[Block] = []
    for number, chart in zip(numbers, charts, strict=True):
        blocks += small_print(chart.finding)
        # The methods say once what a thin line means.
        caption = reported(chart.caption.replace(WHISKERS, ""))
        worded = {"caption": caption, "reference_label": reported(chart.reference_label)}
        chart = chart.model_copy(update=worded)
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


def _labels(experiment: Experiment) -> list[str]:
    """What it called its versions. An imported request may hold anything."""
    variants = experiment.request.get("variants")
    listed = variants if isinstance(variants, list) else []
    return [str(each.get("label")) for each in listed if isinstance(each, dict)]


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
