"""People's recorded games, beside the bots' games of the same version."""

import math
from collections import Counter
from collections.abc import Sequence

from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.experiments import Estimate, mean_estimate, qualifiers
from playtest_engine.experiments.charts import with_range
from playtest_engine.experiments.histograms import histogram, quantile
from playtest_engine.game import Json, Outcome, cap_option
from playtest_engine.wording import counted
from playtest_lab.classroom import tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.experiments.records import ExperimentInfo
from playtest_lab.classroom.store import Store

FEW_GAMES = 30


def people_exhibits(store: Store, actor: Actor, experiment: ExperimentInfo) -> list[Exhibit]:
    """One for each version of a simulation or comparison that people have played to its end or its cap."""
    summary = experiment.summary
    if not summary or experiment.imported or experiment.request.kind not in ("simulate", "compare"):
        return []
    exhibits = []
    for version_id, played in zip(experiment.version_ids, summary.get("versions", [summary]), strict=False):
        games = [table for table in tables.recorded_games(store, actor, version_id) if not table.branch]
        cap = played["options"].get(cap_option(played["unit"], played["options"]), math.inf)
        ended = [(table.outcome, table.free_moves) for table in games if table.outcome]
        # A game that its players stopped says nothing of length. One that hit the cap counts, as bots' do.
        kept = [(outcome, free) for outcome, free in ended if outcome.finished or outcome.length >= cap]
        if kept:
            by_hand = sum(free > 0 for _, free in kept)
            exhibit = beside_bots(played, [outcome for outcome, _ in kept], len(ended) - len(kept), by_hand)
            exhibits.append(
                exhibit.model_copy(update={"headline": qualifiers.headline(summary, exhibit.headline)})
            )
    return exhibits


def beside_bots(bots: Json, outcomes: Sequence[Outcome], stopped: int, by_hand: int = 0) -> Exhibit:
    """`by_hand` is how many of the games had free moves."""
    unit, games = bots["unit"], counted(len(outcomes), "game")
    who = f"People ({games}, {by_hand} with free moves)" if by_hand else f"People ({games})"
    free = f" {by_hand} had free moves, which bots never make." if by_hand else ""
    values: dict[str, list[float]] = {
        "length": [outcome.length for outcome in outcomes],
        "score": [outcome.score for outcome in outcomes if outcome.score is not None],
    }
    charts, rows, inside = [], [], 0
    for metric, label in (("length", f"Length in {unit}s"), ("score", "Score")):
        theirs = {value: count for value, count, _ in bots["distributions"][metric]}
        if not values[metric] or not theirs:
            continue
        counts = {f"Bots ({bots['games']:,} games)": theirs, who: Counter(values[metric])}
        charts.append(histogram(f"people-{metric}", f"{label}: people and bots", label, counts))
        low, high = quantile(theirs, 0.025), quantile(theirs, 0.975)
        inside += sum(low <= value <= high for value in values[metric] if metric == "length")
        cap = (
            bots["options"].get(cap_option(unit, bots["options"]), math.inf)
            if metric == "length"
            else math.inf
        )
        people = (
            with_range(mean_estimate(values[metric]).within(-math.inf, cap), len(values[metric]))
            if values[metric][1:]
            else f"{values[metric][0]:g}"
        )
        rows.append(
            [label, people, with_range(Estimate(**bots[metric]), bots["games"]), f"{low:g} to {high:g}"]
        )
    capped = sum(not outcome.finished for outcome in outcomes)
    unfinished = with_range(Estimate(**bots["unfinished"]), bots["games"], True)
    rows.append(["Unfinished games", f"{capped} of {len(outcomes)}", unfinished, ""])
    at_cap = f" {capped} reached the cap on {unit}s, unfinished." if capped else ""
    left_out = f"{counted(stopped, 'game')} that the players stopped, and any" if stopped else "Stopped and"
    few = f" With only {games}, treat this as a hint, not a result." if len(outcomes) < FEW_GAMES else ""
    return Exhibit(
        title=f"People beside bots: {bots['label']}",
        headline=f"People have played {games} of {bots['label']}, and {inside} of those lasted "
        f"about as long as the bots' games do.{at_cap}{free}{few}",
        charts=charts,
        grids=[Grid(header=["Metric", who, "Bots", "95 in 100 bot games"], rows=rows)],
        notes=[f"Tables with bots in some seats count too. {left_out} branched games do not."],
    )
