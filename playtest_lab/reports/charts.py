"""Charts for print: Matplotlib lays them out as SVG, and their text stays text.

Typst or the browser then sets that text, so a chart has the same fonts and scripts as the page around it.
"""

import io
import math
import textwrap
import threading
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import matplotlib
import numpy as np
import typst
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, FuncFormatter, MaxNLocator
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from playtest_engine import dots
from playtest_engine.exhibits import MIN_BINS, PALETTE, Chart, Series
from playtest_lab.reports import fonts
from playtest_lab.reports.text import shortened

WIDTH = 6.3
"""In inches."""
_INK, _MUTED, _RULE = "#1f2933", "#5b6673", "#dfe3e8"
# Color is never the only signal: reports get printed in grey.
_DASHES = ("-", "--", "-.", ":")
_MARKERS = "osD^vPX*"
_HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----", "++++", "oo")
_STYLE: dict[Any, Any] = {
    "font.size": 7.5,
    "text.hinting": "no_hinting",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": _INK,
    "svg.fonttype": "none",
    "svg.hashsalt": "playtest-lab",
    "axes.edgecolor": "#9aa5b1",
    "axes.linewidth": 0.6,
    "axes.labelcolor": _MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "xtick.color": _MUTED,
    "ytick.color": _MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "grid.color": _RULE,
    "grid.linewidth": 0.5,
    "hatch.linewidth": 0.4,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.handlelength": 1.5,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.2,
    "legend.borderaxespad": 0,
}
_drawing = threading.Lock()
"""Matplotlib's settings are global."""


def chart_svg(chart: Chart, share: float = 1) -> str:
    """`share` is how much of the page's width it is drawn for; its type stays the same size."""
    with _drawing:
        return _svg(chart.model_dump_json(), float(share))


def chart_png(chart: Chart, share: float = 1, ppi: int = 200) -> bytes:
    page = b'#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg), format: "svg")'
    inputs = {"svg": chart_svg(chart, share)}
    return typst.compile(page, format="png", ppi=ppi, font_paths=fonts.typst_fonts(), sys_inputs=inputs)


def forget_charts() -> None:
    """Empty the cache that makes a preview's charts free the second time."""
    _svg.cache_clear()


def drawn_text(chart: Chart) -> list[str]:
    """The words inside the picture, as opposed to its caption."""
    labels = [chart.x_label, chart.y_label, chart.value_label, chart.reference_label]
    return [*labels, *map(str, chart.x), *(series.name for series in chart.series)]


@lru_cache(maxsize=256)
def _svg(described: str, share: float) -> str:
    chart = Chart.model_validate_json(described)
    family = ["DejaVu Sans", "sans-serif"]
    if any(ord(letter) >= 0x1100 and letter.isalpha() for letter in "".join(drawn_text(chart))):
        family.insert(1, _cjk_family())
    style = {**_STYLE, "font.family": family}
    if scripts := fonts.scripts_in("".join(drawn_text(chart))):
        # In a picture, Typst piles up the letters of these scripts, so Matplotlib sets them, as outlines.
        _add_typefaces()
        family[1:1] = [script.family for script in scripts]
        style["svg.fonttype"] = "path"
    with matplotlib.rc_context(style), warnings.catch_warnings():
        # Matplotlib only measures the text; `fonts.glyph_warnings` speaks for whoever draws it.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        out = io.StringIO()
        draw(chart, share).savefig(out, format="svg", metadata={"Date": None, "Creator": None, "Type": None})
    svg = out.getvalue()
    return svg[svg.index("<svg") :]


@cache
def _add_typefaces() -> None:
    for file in fonts.TYPEFACES.glob("*.ttf"):
        font_manager.fontManager.addfont(file)


@cache
def _cjk_family() -> str:
    font_manager.fontManager.addfont(fonts.CJK_FILE)
    return fonts.CJK_FAMILY


def draw(chart: Chart, share: float = 1) -> Figure:
    figure = Figure(figsize=(WIDTH * share, 2.0))
    axes = figure.add_subplot()
    if not chart.x or all(value is None for series in chart.series for value in series.values):
        figure.set_figheight(0.6)
        axes.set_axis_off()
        axes.text(0.5, 0.5, "Nothing to draw yet", ha="center", va="center", color=_MUTED)
    elif chart.kind == "heatmap":
        _heatmap(figure, axes, chart)
    elif chart.kind == "dots":
        _dots(figure, axes, chart)
    else:
        sideways = chart.kind == "bars" and (chart.compact or _is_crowded(chart))
        if chart.kind == "bars":
            marks = _bars(figure, axes, chart, sideways)
        else:
            marks = _histogram(axes, chart) if chart.kind == "histogram" else _lines(axes, chart)
        _dress(axes, chart, sideways)
        _fit(figure, axes, top=_legend(figure, axes, chart, marks))
    return figure


def _dots(figure: Figure, axes: Axes, chart: Chart) -> None:
    rows = dots.dot_rows(chart)
    height = dots.dot_height(rows)
    figure.set_figheight(min(7.5, 0.55 + 0.095 * height))
    _positions(axes, chart)
    for index, row in enumerate(rows):
        axes.plot(row.x, row.y, "o", color=_color(index), ms=5)
        axes.axhline(row.floor, color=_RULE, lw=0.8)
        if rows[1:]:
            axes.text(0, row.top, shortened(row.name, 60), transform=axes.get_yaxis_transform(), va="bottom")
    axes.set(xlim=dots.dot_range(chart), ylim=(0, height), yticks=[], xlabel=shortened(chart.x_label, 90))
    _fit(figure, axes, top=0)


def _histogram(axes: Axes, chart: Chart) -> list[Any]:
    starts = _positions(axes, chart)
    edges = np.append(starts, starts[-1] + chart.bin_width)
    if chart.bin_width == 1 and np.all(starts % 1 == 0):
        edges = edges - 0.5  # A bin that holds one whole number stands over that number.
    if len(starts) < MIN_BINS:
        left = edges[0] - (MIN_BINS - len(starts)) / 2 * chart.bin_width
        left = max(left, min(edges[0], 0)) if starts[0] >= 0 else left
        axes.set_xlim(left, left + MIN_BINS * chart.bin_width)
    marks: list[Any] = []
    for index, series in enumerate(chart.series):
        if series.dots:
            bins, heights = dots.dots_over_bars(chart, series)
            middles = edges[bins] + chart.bin_width / 2
            marks += axes.plot(middles, heights, _MARKERS[index % 8], color=_color(index), ms=5, zorder=5)
            continue
        values, color = np.nan_to_num(_numbers(series.values, len(starts))), _color(index)
        style: dict[str, Any] = {
            "facecolor": f"{color}40",
            "edgecolor": color,
            "linestyle": _DASHES[index % 4],
        }
        marks.append(axes.stairs(values, edges, fill=True, linewidth=1.1, **style))
    return marks


def _lines(axes: Axes, chart: Chart) -> list[Any]:
    x = _positions(axes, chart)
    marks = []
    for index, series in enumerate(chart.series):
        values, low, high = _with_interval(series, len(x))
        axes.fill_between(x, low, high, color=_color(index), alpha=0.18, linewidth=0)
        marker = _MARKERS[index % 8] if len(x) <= 25 else ""
        marks += axes.plot(
            x, values, color=_color(index), ls=_DASHES[index % 4], marker=marker, ms=3.5, lw=1.3
        )
    return marks


def _bars(figure: Figure, axes: Axes, chart: Chart, sideways: bool) -> list[Any]:
    count, groups = len(chart.x), len(chart.series)
    thickness = min(0.76 / groups, 0.12 * count + 0.1)
    narrow = figure.get_figwidth() < WIDTH
    marks = []
    for index, series in enumerate(chart.series):
        places = np.arange(count) + (index - (groups - 1) / 2) * thickness
        values, low, high = _with_interval(series, count)
        bar = axes.barh if sideways else axes.bar
        style: dict[str, Any] = {
            "facecolor": _color(index),
            "edgecolor": "white",
            "hatch": _HATCHES[index % 8],
        }
        marks.append(bar(places, np.nan_to_num(values), thickness, linewidth=0.5, **style))
        (axes.hlines if sideways else axes.vlines)(places, low, high, color=_INK, linewidth=0.9)
        if count * groups <= (40 if sideways else 14) and _has_short_whiskers(chart):
            for place, value, top in zip(places, values, np.fmax(values, high), strict=True):
                text = _number(value, chart.percent).removesuffix("%" if narrow else "")
                _label_bar(axes, text, place, np.fmax(top, 0), sideways)
    if sideways:
        figure.set_figheight(min(7.5, 0.75 + count * max(0.28, 0.1 + 0.13 * groups)))
        axes.set_yticks(range(count), _labels(chart.x, 36))
        axes.set_ylim(count - 0.5, -0.5)
        axes.margins(x=0.1)
    else:
        axes.set_xticks(range(count), _labels(chart.x, _letters_across(figure) // count))
        axes.set_xlim(-0.6, count - 0.4)
        axes.margins(y=0.14)
    return marks


def _has_short_whiskers(chart: Chart) -> bool:
    """A bar's value is written past its whisker, where it would misname the end of a long one."""
    values, _, high = np.nan_to_num(np.hstack([_with_interval(each, len(chart.x)) for each in chart.series]))
    return bool(np.max(high - values) <= 0.2 * np.max(np.abs(values)))


def _label_bar(axes: Axes, text: str, place: float, end: float, sideways: bool) -> None:
    axes.annotate(
        text,
        (end, place) if sideways else (place, end),
        (3, 0) if sideways else (0, 2),
        textcoords="offset points",
        ha="left" if sideways else "center",
        va="center" if sideways else "bottom",
        fontsize=6.5,
        zorder=5,
        bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.4},
        in_layout=False,
    )


def _heatmap(figure: Figure, axes: Axes, chart: Chart) -> None:
    columns, rows = len(chart.x), len(chart.series)
    figure.set_layout_engine("constrained")
    cells = np.ma.masked_invalid([_numbers(series.values, columns) for series in chart.series])
    figure.set_figheight(min(6, 0.9 + 0.3 * max(rows, 3)))
    mesh = axes.pcolormesh(cells, cmap="Blues", edgecolors="white", linewidth=0.8)
    _category_ticks(axes, chart.x, offset=0.5)
    axes.set_yticks(np.arange(rows) + 0.5, _labels([series.name for series in chart.series], 28))
    axes.set(xlabel=shortened(chart.x_label, 90), ylabel=textwrap.fill(shortened(chart.y_label), 30))
    axes.spines["bottom"].set_visible(False)
    scale = figure.colorbar(mesh, format=_formatter(chart.percent), pad=0.02, aspect=14)
    scale.set_label(textwrap.fill(shortened(chart.value_label), 28))
    scale.ax.spines["outline"].set_visible(False)
    if columns <= 12 and rows <= 20:
        darkest_light = cells.min() + 0.6 * (cells.max() - cells.min())
        for row, column in np.argwhere(~np.ma.getmaskarray(cells)):
            value = cells[row, column]
            ink = "white" if value > darkest_light else _INK
            text = _number(value, chart.percent)
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, in_layout=False)


def _dress(axes: Axes, chart: Chart, sideways: bool) -> None:
    categories, values = (axes.yaxis, axes.xaxis) if sideways else (axes.xaxis, axes.yaxis)
    categories.set_label_text(shortened(chart.x_label, 30 if sideways else 90))
    values.set_label_text(textwrap.fill(shortened(chart.y_label), 90 if sideways else 28))
    values.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    values.set_major_formatter(_formatter(chart.percent))
    values.grid(True)
    if chart.reference is not None:
        (axes.axvline if sideways else axes.axhline)(chart.reference, color=_MUTED, ls=(0, (4, 3)), lw=0.8)


def _legend(figure: Figure, axes: Axes, chart: Chart, marks: list[Any]) -> float:
    """Make room for a legend above the chart, and give its height in inches."""
    names = [series.name for series in chart.series]
    if len(names) == 1:
        marks, names = [], []
    if chart.reference is not None and chart.reference_label:
        marks, names = [*marks, axes.lines[-1]], [*names, chart.reference_label]
    if not names:
        return 0
    room = _letters_across(figure) + 5
    names = [shortened(name, min(48, room - 6)) for name in names]
    widths = [len(name) + 6 for name in names]
    columns = len(names) if sum(widths) <= room else room // max(widths)
    height = 0.05 + 0.15 * math.ceil(len(names) / columns)
    # The first row fits within the chart's height, so that charts side by side end level.
    figure.set_figheight(figure.get_figheight() + height - 0.2)
    legend = figure.legend(marks, ["."] * len(names), loc="upper center", ncols=columns)
    # Set afterwards, because Matplotlib treats a label that starts with an underscore as hidden.
    for label, name in zip(legend.get_texts(), names, strict=True):
        label.set_text(name)
    return height


def _fit(figure: Figure, axes: Axes, top: float) -> None:
    """Leave room for the axes' labels. One measurement does it; a layout engine would double the time."""
    width, height = figure.get_size_inches()
    beside, below = (_thickness(axis, figure) for axis in (axes.yaxis, axes.xaxis))
    left, bottom = min(beside.width + 0.1, width / 2), min(below.height + 0.1, height / 2)
    axes.set_position(
        (left / width, bottom / height, 1 - (left + 0.12) / width, 1 - (bottom + top + 0.08) / height)
    )


def _thickness(axis: Axis, figure: Figure) -> Bbox:
    return (axis.get_tightbbox() or Bbox.from_bounds(0, 0, 0, 0)).transformed(
        figure.dpi_scale_trans.inverted()
    )


def _letters_across(figure: Figure) -> int:
    return int(figure.get_figwidth() * 15)


def _is_crowded(chart: Chart) -> bool:
    """Whether the bars' names need the room that lying on their side gives them."""
    names, room = [_name(value) for value in chart.x], 90 // len(chart.x)
    return any(len(name) > 2 * room or max(map(len, name.split()), default=0) > room for name in names)


def _positions(axes: Axes, chart: Chart) -> NDArray[np.float64]:
    if isinstance(chart.x[0], str):
        _category_ticks(axes, chart.x)
        return np.arange(len(chart.x), dtype=float)
    x = np.array(chart.x, dtype=float)
    axes.xaxis.set_major_locator(MaxNLocator(10, steps=[1, 2, 5, 10], integer=bool(np.all(x % 1 == 0))))
    axes.xaxis.set_major_formatter(_formatter(False))
    return x


def _category_ticks(axes: Axes, x: Sequence[float | str], offset: float = 0) -> None:
    every = math.ceil(len(x) / 12)
    shown = x[::every]
    axes.set_xticks(np.arange(0, len(x), every) + offset, _labels(shown, 84 // len(shown)))


def _labels(values: Sequence[float | str], width: int) -> list[str]:
    return [textwrap.fill(shortened(_name(value), 2 * max(width, 6)), max(width, 6)) for value in values]


def _name(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _with_interval(series: Series, count: int) -> list[NDArray[np.float64]]:
    return [_numbers(each, count) for each in (series.values, series.low, series.high)]


def _numbers(values: Sequence[float | None], count: int) -> NDArray[np.float64]:
    return np.array([*values, *[None] * count][:count], dtype=float)


def _number(value: float, percent: bool) -> str:
    if math.isnan(value):
        return "–"
    if percent:
        return f"{value:.1%}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _formatter(percent: bool) -> Formatter:
    return FuncFormatter(lambda value, _: f"{value * 100:.6g}%" if percent else f"{round(value, 10):,.10g}")


def _color(index: int) -> str:
    return PALETTE[index % len(PALETTE)]
