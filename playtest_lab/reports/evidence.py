"""Experiments, exhibits and photos as blocks: each is shown once, and its figures are numbered."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import ValidationError

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import Request
from playtest_lab.classroom.journal.snapshot import Evidence, Experiment, JournalSnapshot
from playtest_lab.classroom.journal.snapshot import Photo as JournalPhoto
from playtest_lab.reports.model import Block, Figure, Heading, Paragraph, Photo, Rerun, Table


@dataclass(frozen=True)
class Source:
    """Where a run of figures came from, for the appendix."""

    name: str
    exhibit: Exhibit
    figures: range
    command: str


class Showcase:
    """Remembers what the report has shown so far, so sections must ask in the order they are printed."""

    def __init__(self, snapshot: JournalSnapshot, hidden: Iterable[str] = ()) -> None:
        self.snapshot = snapshot
        self.sources: list[Source] = []
        self._hidden = set(hidden)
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
        exhibit = experiment.exhibit
        headline = Paragraph(text=exhibit.headline, style="lead")
        if experiment.id in self._hidden:
            return [headline] if level == 3 else []
        if name := self._shown.get(experiment.id):
            return [Paragraph(text=f"{exhibit.headline} See {name.lower()}, above.")] if level == 3 else []
        name = self._shown[experiment.id] = f"Experiment {len(self._shown) + 1}"
        # Rebuilt from the request, never taken as text: an imported journal must not choose what gets run.
        request = _request(experiment)
        blocks: list[Block] = [Heading(text=f"{name}: {exhibit.title}", level=3 if level == 3 else 2)]
        blocks += self.exhibit(exhibit, name, request.command() if request else "")
        if request:
            blocks.append(Rerun(python=request.python(), summary=experiment.summary))
        return blocks

    def exhibit(self, exhibit: Exhibit, name: str, command: str = "") -> list[Block]:
        numbers = range(self._figures + 1, self._figures + 1 + len(exhibit.charts))
        self._figures += len(numbers)
        self.sources.append(Source(name, exhibit, numbers, command))
        return [
            Paragraph(text=exhibit.headline, style="lead"),
            *(Figure(number=n, chart=chart) for n, chart in zip(numbers, exhibit.charts, strict=True)),
            *(Table(title=grid.title, header=grid.header, rows=grid.rows) for grid in exhibit.grids),
            *(Paragraph(text=note, style="note") for note in exhibit.notes),
        ]

    def photo(self, photo: JournalPhoto) -> list[Block]:
        if not photo.data:
            return []
        return [Photo(jpeg=photo.data, width=photo.width, height=photo.height, caption=photo.caption)]


def _request(experiment: Experiment) -> Request | None:
    try:
        return Request.model_validate(experiment.request)
    except ValidationError:
        return None
