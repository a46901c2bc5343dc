"""Distributions on shared bins."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from playtest_engine.exhibits import Chart, Series

MAX_BINS = 60
TAIL = 0.002
"""The share of games at the top that may be gathered in the last bin, so that outliers squash nothing."""


def histogram(
    chart_id: str, title: str, x_label: str, counts: Mapping[str, Mapping[float, float]], caption: str = ""
) -> Chart:
    """Overlay distributions, each given as how often each value came up."""
    counts = {name: each for name, each in counts.items() if each}
    values = [value for each in counts.values() for value in each] or [0]
    top = max((_upper_end(each) for each in counts.values()), default=0)
    width = _bin_width(top - min(values), whole=all(float(value).is_integer() for value in values))
    start = math.floor(min(values) / width) * width
    starts = [round(start + n * width, 9) for n in range(int((top - start) / width + 1e-9) + 1)]
    series = []
    for name, each in counts.items():
        shares, total = [0.0] * len(starts), sum(each.values())
        for value, count in each.items():
            shares[bin_of(value, starts, width)] += count / total
        series.append(Series(name=name, values=[round(share, 9) for share in shares]))
    if max(values) >= starts[-1] + width:
        caption = f"{caption} The last bar also holds the few games beyond it, up to {max(values):,g}."
    return Chart(
        id=chart_id,
        kind="histogram",
        title=title,
        caption=caption.strip(),
        x_label=x_label,
        y_label="Share of games",
        x=starts,
        series=series,
        bin_width=width,
        percent=True,
    )


def length_histogram(lengths: Mapping[str, Iterable[float]], unit: str = "turn", caption: str = "") -> Chart:
    """Overlay the lengths of several sets of games, by name."""
    counts = {name: Counter(each) for name, each in lengths.items()}
    return histogram("length", "How long games last", f"Length in {unit}s", counts, caption)


def bin_of(value: float, starts: Sequence[float], width: float) -> int:
    return max(0, min(len(starts) - 1, int((value - starts[0]) / width + 1e-9)))


def quantile(counts: Mapping[float, float], share: float) -> float:
    """The smallest value that at least `share` of the games do not exceed."""
    wanted, seen = share * sum(counts.values()), 0.0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            return value
    return max(counts)


def _upper_end(counts: Mapping[float, float]) -> float:
    return quantile(counts, 1 - TAIL) if max(counts) - min(counts) > MAX_BINS / 2 else max(counts)


def _bin_width(span: float, whole: bool) -> float:
    if span <= 0:
        return 1 if whole else 0.5
    power = 10.0 ** math.floor(math.log10(span / MAX_BINS))
    width = next(step * power for step in (1, 2, 5, 10) if span / (step * power) <= MAX_BINS)
    return max(1, width) if whole else width
