"""Where each dot of a chart stands, so that the screen and documents draw the same picture."""

from dataclasses import dataclass

from playtest_engine.exhibits import Chart, Series

ABREAST = 4
"""Dots over a name stand this many side by side. Over a number they stand in one column, at that number."""
GAP = 0.19
HEADROOM = 2.6
"""Above each row, in dots, for its name."""


@dataclass(frozen=True)
class DotRow:
    name: str
    x: list[float]
    y: list[float]
    floor: float
    top: float


def is_named(chart: Chart) -> bool:
    return any(isinstance(x, str) for x in chart.x)


def dot_rows(chart: Chart) -> list[DotRow]:
    """A row for each series, the first on top. One dot is one unit high, and names stand at 0, 1, 2..."""
    rows, floor = [], 0.0
    abreast = ABREAST if is_named(chart) else 1
    for series in reversed(chart.series):
        x, y = [], []
        for place, given in enumerate(series.values[: len(chart.x)]):
            count = int(given or 0)
            for n in range(count):
                middle = place if is_named(chart) else float(chart.x[place])
                x.append(middle + GAP * (n % abreast - (min(count, abreast) - 1) / 2))
                y.append(floor + 0.7 + n // abreast)
        top = max(y, default=floor + 0.7) + 0.6
        rows.append(DotRow(series.name, x, y, floor, top))
        floor = top + (HEADROOM if len(chart.series) > 1 else 0.5)
    return rows[::-1]


def dot_height(rows: list[DotRow]) -> float:
    return max(rows[0].top + (HEADROOM - 0.6 if len(rows) > 1 else 0.5), 3) if rows else 3


def dot_range(chart: Chart) -> tuple[float, float]:
    if is_named(chart) or not chart.x:
        return -0.5, max(len(chart.x), 1) - 0.5
    low, high = min(map(float, chart.x)), max(map(float, chart.x))
    spare = max(0.06 * (high - low), (5 - (high - low)) / 2, 0.6)
    return max(low - spare, -0.06 * (high + spare)) if low >= 0 else low - spare, high + spare


def dots_over_bars(chart: Chart, series: Series) -> tuple[list[int], list[float]]:
    """For a histogram's series of a few games: each dot's bin, and its height among the others' bars."""
    tallest = max((value or 0 for each in chart.series if not each.dots for value in each.values), default=1)
    counts = [int(value or 0) for value in series.values]
    step = (tallest or 1) / max(14, *counts, 0)
    dots = [(place, step * (n + 0.7)) for place, count in enumerate(counts) for n in range(count)]
    return [place for place, _ in dots], [height for _, height in dots]
