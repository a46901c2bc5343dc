"""Draws a chart with Plotly, for the app and for notebooks."""

import html
import textwrap
from typing import Any

import plotly.graph_objects as go
from plotly.colors import get_colorscale

from playtest_engine import dots
from playtest_engine.exhibits import MIN_BINS, PALETTE, Chart, Series
from playtest_engine.figures import figures

# Series differ by more than color.
PATTERNS = ("", "/", ".", "x", "\\", "-", "+", "|")
DASHES = ("solid", "dash", "dot", "dashdot")
# Plotly gives each entry of a legend the width of the longest, unless each is a group of its own.
FLOWING = {"traceorder": "grouped", "tracegroupgap": 0}
GREY = "#8a8f98"
MAX_LABELLED_CELLS = 80
# A figure does not know its screen, so bars stand upright only if they would fit a phone's.
LETTERS_ACROSS = 42
MAX_UPRIGHT_BARS = 16
MAX_LINE_LENGTH = 18
DOT_PIXELS = 12
MAX_MARKED_POINTS = 25


def figure(chart: Chart, titled: bool = True) -> go.Figure:
    """The chart as a figure. A page that writes the title itself, so that it wraps, passes `titled=False`."""
    return go.Figure(figure_data(chart, titled))


def figure_data(chart: Chart, titled: bool = True) -> dict[str, Any]:
    """The figure as plotly.js takes it."""
    if chart.kind == "dots":
        return _dots(chart, titled)
    draw = {"histogram": _histogram, "bars": _bars, "line": _lines, "heatmap": _heatmap}[chart.kind]
    traces, heat = draw(chart), chart.kind == "heatmap"
    named = heat or chart.kind == "bars" or any(isinstance(x, str) for x in chart.x)
    sideways = chart.kind == "bars" and _is_crowded(chart)
    along, across = ("y", "x") if sideways else ("x", "y")
    height = _sideways_height(chart) if sideways else 280
    layout: dict[str, Any] = {
        "title": {"text": _plain(chart.title) if titled else ""},
        "height": height + 60 * titled,
        "margin": {"l": 10, "r": 10, "t": 80 if titled else 30, "b": 10},
        "barmode": "overlay" if chart.kind == "histogram" else "group",
        "bargap": 0.04 if chart.kind == "histogram" else 0.25,
        "showlegend": len(chart.series) > 1 and not heat,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", **FLOWING},
        # Dragging would trap a finger that is scrolling the page.
        "dragmode": False,
        f"{along}axis": _axis(chart.x_label, named) | _ticks(chart, sideways),
        f"{across}axis": _axis(chart.y_label, heat),
    }
    for axis in ("xaxis", "yaxis"):
        # A page shows no toolbar with which to undo a zoom.
        layout[axis]["fixedrange"] = not titled
    if chart.compact:
        layout["margin"]["t"] -= 0 if chart.reference_label else 25
    if chart.percent and not heat:
        layout[f"{across}axis"] |= {"tickformat": ".2~%", "rangemode": "tozero"}
    if chart.reference is not None and not heat:
        line = {"dash": "dash", "color": GREY, "width": 1.5}
        level = {f"{along}0": 0, f"{along}1": 1, f"{along}ref": "paper"}
        level |= {f"{across}0": chart.reference, f"{across}1": chart.reference}
        layout["shapes"] = [{"type": "line", "line": line, **level}]
        if chart.reference_label:
            layout["showlegend"] = True
            name = _plain(chart.reference_label)
            traces.append(
                _trace("scatter", x=[None], y=[None], mode="lines", line=line, name=name, legendgroup="level")
            )
    return {"data": traces, "layout": layout}


def _dots(chart: Chart, titled: bool) -> dict[str, Any]:
    rows = dots.dot_rows(chart)
    height, named = dots.dot_height(rows), dots.is_named(chart)
    traces = [
        _trace(
            "scatter",
            x=row.x,
            y=row.y,
            name=_plain(row.name),
            mode="markers",
            marker={"color": PALETTE[n % len(PALETTE)], "size": DOT_PIXELS - 2},
            hoverinfo="skip" if named else "x",
        )
        for n, row in enumerate(rows)
    ]
    along = _axis(chart.x_label, False) | {"range": list(dots.dot_range(chart)), "zeroline": False}
    if named:
        along |= {"tickvals": list(range(len(chart.x))), "ticktext": _names(chart, max(_room(chart), 5))}
    floor = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": {"color": GREY, "width": 1}}
    name = {"xref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
    layout = {
        "title": {"text": _plain(chart.title) if titled else ""},
        "height": round(DOT_PIXELS * height) + 70 + 60 * titled,
        "margin": {"l": 10, "r": 10, "t": 65 if titled else 5, "b": 10},
        "showlegend": False,
        "dragmode": False,
        "xaxis": along | {"fixedrange": not titled, "showgrid": not named},
        "yaxis": {"visible": False, "range": [0, height], "fixedrange": True},
        "shapes": [floor | {"y0": row.floor, "y1": row.floor} for row in rows],
        "annotations": [name | {"y": row.top, "text": _plain(row.name)} for row in rows if rows[1:]],
    }
    return {"data": traces, "layout": layout}


def _axis(label: str, named: bool) -> dict[str, Any]:
    return {"title": {"text": _plain(label)}, "type": "category" if named else "linear", "automargin": True}


def _ticks(chart: Chart, sideways: bool) -> dict[str, Any]:
    if chart.kind == "bars":
        return {"autorange": "reversed"} if sideways else {"tickangle": 0}
    if chart.kind != "histogram" or not 0 < len(chart.x) < MIN_BINS:
        return {}
    width, spare = chart.bin_width, (MIN_BINS - len(chart.x)) / 2
    first = float(chart.x[0]) - (0.5 if _is_whole(chart) else 0)
    start = first - spare * width
    start = max(start, min(first, 0)) if float(chart.x[0]) >= 0 else start
    return {"range": [start, start + MIN_BINS * width], "dtick": width}


def _is_whole(chart: Chart) -> bool:
    return chart.bin_width >= 1 and all(float(start).is_integer() for start in chart.x)


def _is_crowded(chart: Chart) -> bool:
    lines = [textwrap.wrap(name, _room(chart), break_long_words=False) for name in _words(chart)]
    cramped = any(len(each) > 2 or max(map(len, each), default=0) > _room(chart) for each in lines)
    return chart.compact or cramped or len(chart.x) * len(chart.series) > MAX_UPRIGHT_BARS


def _sideways_height(chart: Chart) -> int:
    if chart.compact:
        return 45 + 36 * len(chart.x) + 25 * bool(chart.reference_label)
    lines = max(name.count("<br>") + 1 for name in _names(chart))
    return max(320, 130 + len(chart.x) * max(6 + 16 * lines, 14 + 11 * len(chart.series)))


def _room(chart: Chart) -> int:
    """The letters that fit under an upright bar."""
    return max(1, min(MAX_LINE_LENGTH, LETTERS_ACROSS // max(len(chart.x), 1)))


def _trace(kind: str, **properties: Any) -> dict[str, Any]:
    return {"type": kind} | {name: value for name, value in properties.items() if value is not None}


def _histogram(chart: Chart) -> list[Any]:
    width, starts = chart.bin_width, [float(x) for x in chart.x]
    reach = width - 1 if _is_whole(chart) else width
    spans = [f"{start:g} to {start + reach:g}" if reach else f"{start:g}" for start in starts]
    return [
        _dots_over_bars(chart, n, [start + reach / 2 for start in starts])
        if series.dots
        else _trace(
            "bar",
            name=_plain(series.name),
            x=[start + reach / 2 for start in starts],
            y=series.values,
            width=width * 0.96 if len(starts) == 1 else None,
            legendgroup=str(n),
            customdata=spans,
            opacity=0.65 if len(chart.series) > 1 else 1,
            marker=_marker(n),
            hovertemplate=f"%{{customdata}}: %{{y:{_format(chart)}}}",
        )
        for n, series in enumerate(chart.series)
    ]


def _dots_over_bars(chart: Chart, n: int, middles: list[float]) -> dict[str, Any]:
    bins, heights = dots.dots_over_bars(chart, chart.series[n])
    return _trace(
        "scatter",
        name=_plain(chart.series[n].name),
        x=[middles[each] for each in bins],
        y=heights,
        mode="markers",
        legendgroup=str(n),
        marker={
            "color": PALETTE[n % len(PALETTE)],
            "size": DOT_PIXELS,
            "line": {"color": "white", "width": 1},
        },
        hoverinfo="x",
    )


def _bars(chart: Chart) -> list[Any]:
    sideways = _is_crowded(chart)
    along, across = ("y", "x") if sideways else ("x", "y")
    names = _names(chart, MAX_LINE_LENGTH if sideways else _room(chart))
    return [
        _trace(
            "bar",
            orientation="h" if sideways else "v",
            marker=_marker(n),
            legendgroup=str(n),
            # Its title names a compact chart's bars, and a second row of legend would cover them.
            showlegend=False if chart.compact and len(chart.series) == 1 else None,
            **(_written_values(chart, series) if chart.compact and _has_room(series) else {}),
            **{along: names, f"error_{across}": _whiskers(series)},
            **_values(chart, series, along, across),
        )
        for n, series in enumerate(chart.series)
    ]


def _has_room(series: Series) -> bool:
    """Whether no whisker would strike through a figure written at the foot of its bar."""
    longest = max((abs(end or 0) for end in (*series.values, *series.high)), default=0)
    return all(
        low is None or low > longest / 4 or not value
        for low, value in zip(series.low, series.values, strict=False)
    )


def _written_values(chart: Chart, series: Series) -> dict[str, Any]:
    texts = figures([value or 0 for value in series.values], chart.percent)
    return {"text": texts, "insidetextanchor": "start", "insidetextfont": {"color": "white"}, "textangle": 0}


def _lines(chart: Chart) -> list[Any]:
    x = [_plain(x) if isinstance(x, str) else x for x in chart.x]
    traces, mode = [], "lines+markers" if len(x) <= MAX_MARKED_POINTS else "lines"
    for n, series in enumerate(chart.series):
        color = PALETTE[n % len(PALETTE)]
        if series.low and series.high:
            band = {"x": x, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
            shade = "rgba({},{},{},0.22)".format(*bytes.fromhex(color[1:]))
            traces.append(_trace("scatter", y=series.low, legendgroup=str(n), **band))
            traces.append(
                _trace("scatter", y=series.high, legendgroup=str(n), fill="tonexty", fillcolor=shade, **band)
            )
        line = {"color": color, "dash": DASHES[n % len(DASHES)]}
        traces.append(
            _trace("scatter", x=x, mode=mode, line=line, legendgroup=str(n), **_values(chart, series))
        )
    return traces


def _heatmap(chart: Chart) -> list[Any]:
    shown = f"%{{z:{'.0%' if chart.percent else ',.3~r'}}}"
    return [
        _trace(
            "heatmap",
            x=_names(chart),
            y=[_plain(series.name) for series in chart.series],
            z=[series.values for series in chart.series],
            text=[_intervals(chart, series) for series in chart.series],
            colorscale=get_colorscale("Viridis"),
            xgap=2,
            ygap=2,
            hoverongaps=False,
            texttemplate=shown if len(chart.x) * len(chart.series) <= MAX_LABELLED_CELLS else None,
            hovertemplate=f"%{{x}}, %{{y}}: %{{z:{_format(chart)}}}%{{text}}<extra></extra>",
            colorbar={
                "title": {"text": _plain(chart.value_label), "side": "right"},
                "tickformat": ".2~%" if chart.percent else "",
                "thickness": 12,
            },
        )
    ]


def _values(chart: Chart, series: Series, along: str = "x", across: str = "y") -> dict[str, Any]:
    return {
        "name": _plain(series.name),
        across: series.values,
        "customdata": _intervals(chart, series),
        "hovertemplate": f"%{{{along}}}: %{{{across}:{_format(chart)}}}%{{customdata}}",
    }


def _intervals(chart: Chart, series: Series) -> list[str]:
    form = ".2%" if chart.percent else ",.2f"
    return [
        "" if low is None or high is None else f" ({low:{form}} to {high:{form}})"
        for low, high in zip(series.low, series.high, strict=False)
    ] or [""] * len(series.values)


def _whiskers(series: Series) -> dict[str, Any] | None:
    def gaps(ends: list[float | None]) -> list[float | None]:
        pairs = zip(series.values, ends, strict=False)
        return [None if value is None or end is None else abs(end - value) for value, end in pairs]

    if not series.low or not series.high:
        return None
    return {"array": gaps(series.high), "arrayminus": gaps(series.low), "color": GREY, "thickness": 1.5}


def _marker(n: int) -> dict[str, Any]:
    pattern = {
        "shape": PATTERNS[n % len(PATTERNS)],
        "fillmode": "overlay",
        "fgcolor": "white",
        "solidity": 0.12,
    }
    return {"color": PALETTE[n % len(PALETTE)], "pattern": pattern}


def _words(chart: Chart) -> list[str]:
    return [x if isinstance(x, str) else f"{x:g}" for x in chart.x]


def _names(chart: Chart, width: int = MAX_LINE_LENGTH) -> list[str]:
    return ["<br>".join(map(_plain, textwrap.wrap(name, width))) for name in _words(chart)]


def _format(chart: Chart) -> str:
    return ".2%" if chart.percent else ",.2f"


def _plain(text: str) -> str:
    """Plotly reads tags in its text, and LaTeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")
