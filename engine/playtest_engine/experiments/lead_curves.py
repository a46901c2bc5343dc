"""How the lead moves in a typical, a close and a lopsided game."""

import statistics
from collections.abc import Sequence

import numpy as np

from playtest_engine.exhibits import Chart, Series, Watchable
from playtest_engine.experiments.walks import Walk

EXTREME = 0.05
"""The close and the lopsided game are this far from the ends of the ranking, so that neither is a freak."""
MIDDLE = 0.1


def curve(walk: Walk) -> dict[int, float]:
    """The winner's lead over the best of the others. Where nobody loses, the best standing itself."""
    winners, seats = walk.outcome.winners, range(len(walk.moves))
    losers = [seat for seat in seats if seat not in winners] if winners else []
    return {
        length: max(each[seat] for seat in winners or seats) - max((each[seat] for seat in losers), default=0)
        for length, each in walk.standings.items()
    }


def chosen_games(walks: Sequence[Walk]) -> dict[str, Walk]:
    """By what to call each. With under three games to choose from, there are fewer."""
    told = [each for each in walks if len(each.standings) > 1]
    contested = [each for each in told if 0 < len(each.outcome.winners) < len(each.moves)]
    if contested:
        names = ("Close", "Lopsided")
        ranked = sorted(contested, key=lambda each: statistics.fmean(map(abs, curve(each).values())))
    else:
        names, ranked = ("Poor", "Good"), sorted(told, key=lambda each: [*curve(each).values()][-1])
    if not any(value for each in ranked for value in curve(each).values()):
        return {}
    if len(ranked) < 3:
        return {f"Game {each.index + 1}": each for each in ranked}
    end, middle, reach = int(EXTREME * len(ranked)), len(ranked) // 2, int(MIDDLE * len(ranked))
    usual = statistics.median(each.outcome.length for each in ranked)
    typical = min(ranked[middle - reach : middle + reach + 1], key=lambda w: abs(w.outcome.length - usual))
    chosen = {"Typical": typical, names[0]: ranked[end], names[1]: ranked[-1 - end]}
    if contested:
        # A winner who was far behind made a comeback, which nobody would call lopsided.
        others = [each for each in ranked if each is not typical and each is not ranked[end]]
        chosen["Lopsided"] = sorted(others, key=lambda w: statistics.fmean(curve(w).values()))[-1 - end]
    return chosen


def lead_chart(games: dict[str, Walk], unit: str) -> Chart:
    curves = {name: curve(each) for name, each in games.items()}
    x = sorted({length for each in curves.values() for length in each})
    is_contest = all(0 < len(each.outcome.winners) < len(each.moves) for each in games.values())
    return Chart(
        id="lead",
        kind="line",
        title="How the lead moves" if is_contest else "How a game goes",
        caption="Each line is one game. Above zero, the player who goes on to win is ahead. "
        "Below it, they are behind."
        if is_contest
        else "Each line is one game. Higher is better.",
        x_label=f"{unit.capitalize()}s played",
        y_label="The winner’s lead" if is_contest else "How well it is going",
        x=[float(length) for length in x],
        series=[Series(name=name, values=_along(x, each)) for name, each in curves.items()],
        reference=0 if is_contest else None,
        replays=[
            Watchable(
                label=f"Watch {name.lower()}"
                if name.startswith("Game")
                else f"Watch the {name.lower()} game",
                variant=0,
                index=each.index,
            )
            for name, each in games.items()
        ],
    )


def _along(x: Sequence[int], points: dict[int, float]) -> list[float | None]:
    """A long game keeps only some of its points, and a line stops where its game does."""
    values = np.interp(x, list(points), list(points.values())).tolist()
    return [round(value, 6) if at <= max(points) else None for at, value in zip(x, values, strict=True)]
