"""Shows an exhibit: its conclusion, charts and tables, with the method one click away."""

from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import plotly.io as pio
import streamlit as st

from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.plots import figure_data
from playtest_lab.web.text import plain

CHART_TOOLS = {"displayModeBar": False}
GRID_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
LONG_TABLE = 12


class ReadyFigure(go.Figure):  # type: ignore[misc]
    """Streamlit has Plotly check and copy every value of a chart, which takes longer than the rest of a page.

    Tests do that checking for each kind of chart.
    """

    def __init__(self, chart: Chart) -> None:
        self._ready = figure_data(chart, titled=False)
        self._ready["layout"]["template"] = _template()

    def to_dict(self) -> dict[str, Any]:
        return self._ready


@cache
def _template() -> dict[str, Any]:
    """Streamlit's own, in which the browser fills in the theme's colors."""
    return dict(pio.templates["streamlit"].to_plotly_json())


def show_exhibit(
    exhibit: Exhibit,
    key: str,
    draw: Callable[[Chart, str], None] | None = None,
    after_headline: Callable[[], None] | None = None,
) -> None:
    """`key` must be unique on the page. `draw` replaces `show_chart`, for charts that respond to a click."""
    st.info(plain(exhibit.headline), icon=":material/insights:")
    if after_headline:
        after_headline()
    for start in range(0, len(exhibit.charts), 2):
        pair = exhibit.charts[start : start + 2]
        for n, (column, chart) in enumerate(zip(st.columns(len(pair)), pair, strict=True), start):
            with column:
                (draw or show_chart)(chart, f"{key}-chart-{n}")
    for n, grid in enumerate(exhibit.grids):
        if n and len(grid.rows) > LONG_TABLE:
            with st.expander(plain(grid.title or "Table")):
                show_grid(grid, titled=False)
        else:
            show_grid(grid)
    for note in exhibit.notes:
        st.caption(plain(note))
    if exhibit.method or exhibit.command:
        with st.expander("How this was measured"):
            st.markdown(plain(exhibit.method))
            if exhibit.command:
                st.code(exhibit.command, language="bash", wrap_lines=True)


def show_chart(chart: Chart, key: str, clickable: bool = False) -> tuple[int, int] | None:
    """Draw one chart. If it is clickable, give the series and the place along x of the chosen bar."""
    st.markdown(f"**{plain(chart.title)}**")
    drawn, chosen = ReadyFigure(chart), None
    if clickable:
        event = st.plotly_chart(
            drawn, key=key, config=CHART_TOOLS, on_select="rerun", selection_mode="points"
        )
        for point in event["selection"]["points"]:
            chosen = int(point["curve_number"]), int(point["point_index"])
    else:
        st.plotly_chart(drawn, key=key, config=CHART_TOOLS)
    if chart.caption:
        st.caption(plain(chart.caption))
    return chosen


def show_grid(grid: Grid, titled: bool = True) -> None:
    if titled and grid.title:
        st.markdown(f"**{plain(grid.title)}**")
    # One element: st.table reads every cell as Markdown, which takes a phone seconds.
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in grid.header)
    body = "".join(f"<tr>{_cells(grid.header, row)}</tr>" for row in grid.rows if row)
    kind = "wide" if len(grid.header) > 2 else ""
    table = f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    st.html(f'<div class="exhibit-grid"><style>{GRID_STYLE}</style>{table}</div>')


def _cells(header: list[str], row: list[str]) -> str:
    rest = zip(header[1:], row[1:], strict=False)
    cells = "".join(f'<td data-heading="{escape(name)}">{escape(text)}</td>' for name, text in rest)
    return f'<th scope="row">{escape(row[0])}</th>{cells}'
