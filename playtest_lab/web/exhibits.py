"""Shows an exhibit: its conclusion, charts and tables, with the method one click away."""

import re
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
PICTURE_WIDTH = 720
RANGES = (
    "Numbers in brackets are a range. Other games would give a slightly different figure, and 19 times in 20 "
    "such a range holds the true one."
)
SEEDS = "A seed is a number that fixes every shuffle and roll, so the same seed gives the same games again."
_OPENING = re.compile(r"[A-Z][a-z ]{0,24}:(?= )")
_RANGE = re.compile(r"\(\S+ to \S+\)")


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
    after_answer: Callable[[], None] | None = None,
) -> None:
    """The answer and its picture first, and the rest a tap away.

    `key` must be unique on the page. `draw` replaces `show_chart`, for charts that respond to a click.
    """
    draw_chart, pictures = draw or show_chart, exhibit.pictures
    st.info(plain(exhibit.headline))
    for n, chart in enumerate(pictures[: max(exhibit.unfolded, 1)]):
        with st.container(width=PICTURE_WIDTH, gap="xsmall"):
            draw_chart(chart, f"{key}-chart-{n}")
        if n == 0:
            _show_points(exhibit)
    if not pictures:
        _show_points(exhibit)
    if after_answer:
        after_answer()
    if more := pictures[max(exhibit.unfolded, 1) :]:
        with st.expander("More pictures"):
            for start in range(0, len(more), 2):
                pair = more[start : start + 2]
                for n, (column, chart) in enumerate(zip(st.columns(len(pair)), pair, strict=True), start):
                    with column:
                        draw_chart(chart, f"{key}-chart-{len(pictures) - len(more) + n}")
    if exhibit.grids:
        with st.expander("All the numbers", expanded=exhibit.tables_open or not pictures):
            if any(_RANGE.search(cell) for grid in exhibit.grids for row in grid.rows for cell in row):
                st.caption(RANGES)
            for grid in exhibit.grids:
                show_grid(grid)
    for note in exhibit.notes:
        st.caption(plain(note))
    if exhibit.method or exhibit.command:
        with st.expander("How this was measured"):
            st.markdown(plain(exhibit.method))
            if "seed" in exhibit.method:
                st.caption(SEEDS)
            if exhibit.command:
                st.caption("This command gives the same numbers on any computer that has Playtest Lab:")
                st.code(exhibit.command, language="bash", wrap_lines=True)


def _show_points(exhibit: Exhibit) -> None:
    for point in exhibit.points:
        opening = _OPENING.match(point)
        st.markdown(
            f"**{plain(opening[0])}** {plain(point[opening.end() + 1 :])}" if opening else plain(point)
        )


def show_chart(chart: Chart, key: str, clickable: bool = False) -> tuple[int, int] | None:
    """Draw one chart. If it is clickable, give the series and the place along x of the chosen bar."""
    st.markdown(f"**{plain(chart.title)}**")
    if chart.finding:
        st.markdown(plain(chart.finding))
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


def show_grid(grid: Grid) -> None:
    if grid.title:
        st.markdown(f"**{plain(grid.title)}**")
    if grid.caption:
        st.caption(plain(grid.caption))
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
