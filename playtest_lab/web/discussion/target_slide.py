"""Every group's patches on one chart: a scale for each target, with each version in its place on it."""

from collections import defaultdict
from collections.abc import Sequence
from unicodedata import east_asian_width

from playtest_engine.figures import figure
from playtest_engine.wording import counted, shorten
from playtest_lab.classroom import discussion
from playtest_lab.classroom.discussion import Showing
from playtest_lab.classroom.discussion.standings import Reading, Standing
from playtest_lab.web.discussion.scale import Label, Scale, piles, scale_for
from playtest_lab.web.discussion.slide import Slide, note, whole
from playtest_lab.web.journal.markup import Html, element

LETTER = 0.01
"""The share of a scale that one letter of a label takes. slide.css sizes both by the screen's width."""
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
        "A flag points to a group's rules now, and a dot is an earlier patch. Tap one to see it."
        * bool(scales),
        "With ≈, it is too close to the target's edge to be sure." * is_narrow,
        "With *, bots left out a rule in words." * is_partial,
        "With †, the lab's bots cannot play its sentences, so other bots did."
        * any(each.measured.other_bots for each in found.measured),
        f"Bots could not play {counted(found.unplayable, 'version')}." * bool(found.unplayable),
        "No open lab sets targets for this game." * (slide.topic.targets is None),
    )
    return whole(_headline(slide, found), *(_chart(slide, marks) for marks in scales.values()), remarks)


def _headline(slide: Slide, found: discussion.Standings) -> str:
    current = [each for each in found.measured if each.is_current]
    if not (slide.topic.targets and current):
        return "Where each group's rules stand"
    groups = {each.work.letter for each in current}
    met = {each.work.letter for each in current if each.measured.meets_all}
    return f"{len(met)} of {counted(len(groups), 'group')} met every target" + ", so far" * bool(
        found.waiting
    )


def _chart(slide: Slide, marks: Marks) -> Html:
    first = marks[0][1]
    low, high = (first.target.low, first.target.high) if first.target else (None, None)
    scale = scale_for(
        [reading.value for _, reading in marks], [end for end in (low, high) if end is not None]
    )
    band = (0 if low is None else scale.place(low), 1 if high is None else scale.place(high))
    stacked = piles([_label(slide, *each, scale, band) for each in marks if each[0].is_current])
    rows = max((pile.row for pile in stacked), default=0) + 1
    parts = [element("i", css="band target", style=_across(band[0], band[1] - band[0]))] * bool(first.target)
    for pile in stacked:
        row = f"grid-row:{rows - pile.row}"
        parts.append(element("i", css="stem", style=f"{row}/{rows + 2};margin-left:{pile.place:.2%}"))
        labels = (Html(each.html) for each in pile.labels)
        parts.append(element("div", *labels, css="pile", style=f"{row};{_across(pile.start, pile.width)}"))
    line = [
        _at(scale.place(reading.value), _button(slide, standing, reading, "", "dot"))
        for standing, reading in marks
        if not standing.is_current
    ]
    for tick in scale.ticks:
        text = f"{tick * 100:.4g}%" if first.percent else f"{tick:,.10g}"
        line.append(_at(scale.place(tick), element("span", text, css="tick")))
    parts.append(element("div", *line, css="line", style=f"grid-row:{rows + 1}"))
    key = [" ", element("span", "Target", css="key target")] if first.target else []
    drawn = element("div", element("div", *parts, css="scale"), css="chart")
    return element("div", element("h2", first.title, *key), drawn)


def _across(start: float, width: float) -> str:
    return f"margin-left:{start:.2%};width:{width:.2%}"


def _at(place: float, part: Html) -> Html:
    return element("span", part, css="at", style=f"left:{place:.2%}")


def _label(
    slide: Slide, standing: Standing, reading: Reading, scale: Scale, band: tuple[float, float]
) -> Label:
    work, place = standing.work, scale.place(reading.value)
    text = shorten(work.name, 12) if slide.names else work.letter
    text += "≈" * (not reading.sure) + "*" * bool(standing.version.worded_rules)
    text += "†" * standing.measured.other_bots
    if not scale.holds(reading.value):
        beyond = f"{text}: {figure(reading.value, reading.percent)}"
        text = f"{beyond} →" if place else f"← {beyond}"
    is_inside = reading.met or reading.target is None
    stretch = band if is_inside else (0, band[0]) if place <= band[0] else (band[1], 1)
    letters = sum(2 if east_asian_width(each) in "WF" else 1 for each in text)
    return Label(_button(slide, standing, reading, text, "now"), place, LETTER * (letters + 2), stretch)


def _button(slide: Slide, standing: Standing, reading: Reading, text: str, css: str) -> Html:
    work, version = standing.work, standing.version
    verdict = (", met" if reading.met else ", missed") * (reading.target is not None)
    about = f"{work.name}, v{version.number}: {figure(reading.value, reading.percent)}{verdict}"
    return slide.button(work.found.replays.get(version.id) or Showing(version.id), text, about, css)
