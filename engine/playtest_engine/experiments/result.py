"""What an experiment gives back: JSON, an exhibit, a DataFrame, and itself drawn in a notebook."""

import copy
import html
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playtest_engine.arguments import as_text
from playtest_engine.errors import LabError
from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import charts, frames, request_file, sweep
from playtest_engine.experiments.estimates import Estimate
from playtest_engine.experiments.request import Request
from playtest_engine.experiments.study import Study
from playtest_engine.experiments.target_checks import find_metric
from playtest_engine.game import Json
from playtest_engine.options import unknown
from playtest_engine.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

MAX_CACHED_GAMES = 200_000
MAX_CACHED_COUNTS = 20_000_000
LONG_TABLE = 12


class Result:
    def __init__(
        self, study: Study, summary: Json, exhibit: Exhibit, rows: Sequence[list[Rows]] = ()
    ) -> None:
        self.study, self._summary, self._exhibit, self._rows = study, summary, exhibit, rows

    @property
    def request(self) -> Request:
        return self.study.request

    def summary(self) -> Json:
        """What `--json` prints."""
        return copy.deepcopy(self._summary)

    def exhibit(self) -> Exhibit:
        return self._exhibit

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each game of a simulation or comparison. For other kinds it is `table`."""
        if self.request.kind not in ("simulate", "compare"):
            return self.table
        return frames.games_frame(self.study, self._rows)

    @cached_property
    def table(self) -> "pd.DataFrame":
        """A row for each metric, finding, point, suggestion or bot."""
        import pandas as pd

        header, rows = frames.summary_table(self.request.kind, self._summary)
        return pd.DataFrame(rows, columns=header)

    def figure(self, name: str | None = None) -> Any:
        """One chart as a Plotly figure: the first, the one with this id, or for a sweep any metric."""
        from playtest_engine.plots import figure

        exhibit, name = self._exhibit, as_text(name, "A chart's name")
        if name and self.request.kind == "sweep" and name != "sweep":
            if name not in self._summary["definitions"]:
                name = find_metric(self.study.game, self.study.settings, name).id
            exhibit, name = sweep.with_metric(exhibit, self._summary, name), None
        drawn = {chart.id: chart for chart in exhibit.charts}
        if self.request.kind in ("simulate", "compare"):
            # The exhibit leaves it out when it is empty, but a script may ask for it whatever the results.
            endings = {
                version["label"]: {end: Estimate(**version[end]) for end in charts.ENDINGS if end in version}
                for version in self._summary.get("versions", [self._summary])
            }
            drawn.setdefault("endings", charts.endings_chart(endings))
        if exhibit.picture:
            drawn.setdefault(exhibit.picture.id, exhibit.picture)
        if (name or next(iter(drawn), "")) not in drawn:
            raise unknown("This result has no chart", name or "at all", drawn)
        return figure(drawn[name or next(iter(drawn))])

    def save(self, file: str | os.PathLike[str]) -> Path:
        """Write the experiment to a file that the app can attach to a journal, by running it again."""
        if not isinstance(file, str | os.PathLike):
            raise LabError("Give save the name of a file, in quotes.")
        if self.study.functions:
            raise LabError(
                "The app runs no code from files, so an experiment with your own bot cannot be saved."
            )
        return request_file.save_request(self.request, Path(file))

    def __repr__(self) -> str:
        return f"{self._exhibit.title}\n{self._exhibit.headline}"

    def _ipython_display_(self) -> None:
        display_exhibit(self._exhibit)


def display_exhibit(exhibit: Exhibit) -> None:
    """Show an exhibit in a notebook."""
    from IPython.display import display

    from playtest_engine.plots import figure

    opening = f"<h4>{_text(exhibit.title)}</h4><p><strong>{_text(exhibit.headline)}</strong></p>"
    closing = "".join(_grid_html(grid, n > 0) for n, grid in enumerate(exhibit.grids))
    closing += "".join(f"<p><small>{_text(note)}</small></p>" for note in exhibit.notes)
    if method := _text(exhibit.method):
        closing += f"<details><summary>How this was measured</summary><p>{method}</p></details>"
    show: Any = display
    show({"text/html": _no_maths(opening), "text/plain": f"{exhibit.title}\n{exhibit.headline}"}, raw=True)
    for n, chart in enumerate(exhibit.pictures):
        show(figure(chart))
        after = [*filter(None, [chart.finding, chart.caption]), *(exhibit.points if n == 0 else [])]
        if after:
            paragraphs = "".join(f"<p>{_text(each)}</p>" for each in after)
            show({"text/html": _no_maths(paragraphs), "text/plain": "\n".join(after)}, raw=True)
    show({"text/html": _no_maths(closing), "text/plain": exhibit.method}, raw=True)


def _grid_html(grid: Grid, foldable: bool) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{_text(c)}</{tag}>' for c in cells) + "</tr>"

    body = "".join(line(row, "td") for row in grid.rows)
    table = f"<table><thead>{line(grid.header, 'th')}</thead><tbody>{body}</tbody></table>"
    state = "" if foldable and len(grid.rows) > LONG_TABLE else " open"
    return f"<details{state}><summary><b>{_text(grid.title or 'Results')}</b></summary>{table}</details>"


def _no_maths(markup: str) -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


def _text(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")
