"""Every group's patches on one chart: a scale for each target, with each version in its place on it."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from playtest_engine.figures import figure
from playtest_engine.wording import counted, shorten
from playtest_lab.classroom import discussion
from playtest_lab.classroom.discussion import Showing
from playtest_lab.classroom.discussion.standings import Reading, Standing
from playtest_lab.web.discussion.slide import Slide, note, whole
from playtest_lab.web.journal.markup import Html, element

STEPS = 9
"""About this many along a scale."""
Marks = Sequence[tuple[Standing, Reading]]


def patches(slide: Slide) -> Html:
    found = discussion.standings(slide.actor, slide.topic)
    scales: dict[str, list[tuple[Standing, Reading]]] = defaultdict(list)
    for each in found.measured:
        for name, reading in each.measured.readings.items():
            scales[name].append((each, reading))
    is_partial = any(each.version.worded_rules for each in found.measured)
    is_narrow = any(not reading.sure for marks in scales.values() for _, reading in marks)
    remarks = note(
        f"Bots are still playing {counted(found.waiting, 'version')}." * bool(found.waiting),
        "A letter is a group's rules now, and a dot is an earlier patch. Tap one to see it." * bool(scales),
        "With ≈, it is too close to the target's edge to be sure." * is_narrow,
        "With *, bots left out a rule in words." * is_partial,
        "With †, the lab's bots cannot play its sentences, so other bots did."
        * any(each.measured.other_bots for each in found.measured),
        f"Bots could not play {counted(found.unplayable, 'version')}." * bool(found.unplayable),
        "No open lab sets targets for this game." * (slide.topic.targets is None),
    )
    return whole(_headline(slide, found), *(_scale(slide, marks) for marks in scales.values()), remarks)


def _headline(slide: Slide, found: discussion.Standings) -> str:
    current = [each for each in found.measured if each.is_current]
    if not (slide.topic.targets and current):
        return "Where each group's rules stand"
    groups = {each.work.letter for each in current}
    met = {each.work.letter for each in current if each.measured.meets_all}
    return f"Every target is met by {len(met)} of {counted(len(groups), 'group')}"


def edges(values: Sequence[float], bounds: Sequence[float]) -> list[float]:
    """Round numbers that cut a scale into steps. A target's ends are among them, so no step straddles one.

    The first and last steps have no outer end, so one wild version cannot squeeze the others together.
    """
    ordered = sorted(values)
    spare = len(ordered) // 10
    low, high = min([ordered[spare], *bounds]), max([ordered[-1 - spare], *bounds])
    rough = (high - low) / STEPS or abs(high) / STEPS or 0.01
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    even = (round(n * step, 10) for n in range(math.floor(low / step), math.floor(high / step) + 2))
    apart = [each for each in even if each and all(abs(each - end) > step * 0.49 for end in bounds)]
    return sorted({*apart, *bounds})


def _scale(slide: Slide, marks: Marks) -> Html:
    first = marks[0][1]
    low, high = (first.target.low, first.target.high) if first.target else (None, None)
    cuts = edges([reading.value for _, reading in marks], [each for each in (low, high) if each is not None])
    piles: dict[int, list[Html]] = defaultdict(list)
    for standing, reading in sorted(marks, key=lambda each: not each[0].is_current):
        # A figure right at the target's upper end meets it.
        place = bisect_right(cuts, reading.value) - (reading.value == high)
        piles[place].append(_mark(slide, standing, reading))
    steps = []
    for place, (start, end) in enumerate(pairwise([-math.inf, *cuts, math.inf])):
        is_above, is_below = low is None or start >= low, high is None or end <= high
        is_target = first.target is not None and is_above and is_below
        tick = f"{start * 100:.4g}%" if first.percent else f"{start:,.10g}"
        label = [element("span", tick, css="tick")] if place else []
        steps.append(element("div", *piles[place], *label, css="step target" if is_target else "step"))
    key = [" ", element("span", "Target", css="key target")] if first.target else []
    return element("div", element("h2", first.title, *key), element("div", *steps, css="scale"))


def _mark(slide: Slide, standing: Standing, reading: Reading) -> Html:
    work, version = standing.work, standing.version
    verdict = (", met" if reading.met else ", missed") * (reading.target is not None)
    about = f"{work.name}, v{version.number}: {figure(reading.value, reading.percent)}{verdict}"
    showing = work.found.replays.get(version.id) or Showing(version.id)
    if not standing.is_current:
        return slide.button(showing, "", about, "dot")
    signs = "≈" * (not reading.sure) + "*" * bool(version.worded_rules) + "†" * standing.measured.other_bots
    return slide.button(
        showing, (shorten(work.name, 12) if slide.names else work.letter) + signs, about, "now"
    )
