"""Distributions on shared bins."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from playtest_engine.exhibits import Chart, Series
from playtest_engine.experiments.estimates import MIN_GAMES

EACH_DOT = "Each dot is one game."
MAX_BINS = 60
TAIL = 0.002
"""The share of games at the top that may be gathered in the last bin, so that outliers squash nothing."""


def histogram(
    chart_id: str, title: str, x_label: str, counts: Mapping[str, Mapping[float, float]], caption: str = ""
) -> Chart:
    """Overlay distributions, each given as how often each value came up. A few games are a dot each."""
    counts = {name: each for name, each in counts.items() if each}
    few = [name for name, each in counts.items() if sum(each.values()) < MIN_GAMES]
    caption = f"{EACH_DOT} {caption}".strip() if few else caption
    if few and len(few) == len(counts):
        every = sorted({value for each in counts.values() for value in each})
        return dot_chart(chart_id, title, every, counts, x_label, caption)
    values = [value for each in counts.values() for value in each] or [0]
    top = max((_upper_end(each) for each in counts.values()), default=0)
    width = _bin_width(top - min(values), whole=all(float(value).is_integer() for value in values))
    start = math.floor(min(values) / width) * width
    starts = [round(start + n * width, 9) for n in range(int((top - start) / width + 1e-9) + 1)]
    series = []
    for name, each in counts.items():
        shares, total = [0.0] * len(starts), 1 if name in few else sum(each.values())
        for value, count in each.items():
            shares[bin_of(value, starts, width)] += count / total
        series.append(Series(name=name, values=[round(share, 9) for share in shares], dots=name in few))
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


def dot_chart(
    chart_id: str,
    title: str,
    x: list[float] | list[str],
    counts: Mapping[str, Mapping[Any, float]],
    x_label: str = "",
    caption: str = EACH_DOT,
) -> Chart:
    """A row of dots for each of `counts`, which says how many stand at each `x`."""
    series = [Series(name=name, values=[each.get(at, 0) for at in x]) for name, each in counts.items()]
    return Chart(id=chart_id, kind="dots", title=title, caption=caption, x_label=x_label, x=x, series=series)


def winner_dots(chart_id: str, seats: int, endings: Mapping[str, Mapping[str, float]]) -> Chart:
    """`endings` counts each version's games by `ending`."""
    names = [ending([seat], True, False, seats) for seat in range(seats)]
    met = {name for each in endings.values() for name in each}
    return dot_chart(
        chart_id, "Who won" if seats > 1 else "How games ended", [*names, *sorted(met - {*names})], endings
    )


def ending(winners: Sequence[int], finished: bool, tied: bool, seats: int) -> str:
    """How one game ended, in a word or two. Seats count from 0."""
    if not finished or not winners:
        return "No winner" if finished else "Unfinished"
    if winners[1:]:
        return "Tie" if tied else "Seats " + "+".join(str(seat + 1) for seat in winners)
    return f"Seat {winners[0] + 1}" if seats > 1 else "Won"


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
