"""The slides that list things: the groups, their bugs, and their predictions."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from playtest_engine.wording import counted
from playtest_lab.classroom.discussion import GroupWork
from playtest_lab.classroom.discussion.findings import FoundBug, TriedPatch
from playtest_lab.web.discussion.slide import Slide, bar, note, whole
from playtest_lab.web.journal.markup import Html, element

MAX_RULES = 8
MAX_BUGS_IN_A_ROW = 30
MAX_PREDICTIONS = 60
VERDICTS = {
    "no": "✗ Did not come true",
    "partly": "◐ Partly",
    "yes": "✓ Came true",
    "unclear": "? Cannot tell yet",
    "in words": "You decide",
    "untested": "Not tested yet",
}
"""Surprises first: a class learns most from them."""
Bugs = list[tuple[GroupWork, FoundBug]]


def groups(slide: Slide) -> Html:
    works = slide.topic.works
    count = len({each.letter for each in works})
    cards = element("ul", *(_group(slide, each) for each in works), css="cards")
    return whole(f"{slide.topic.title}: {counted(count, 'group')} at work", cards)


def _group(slide: Slide, work: GroupWork) -> Html:
    found = work.found
    counts = [
        counted(found.games, "game"),
        counted(len(found.bugs), "bug"),
        counted(len(found.patches), "patch", "patches"),
    ]
    last = [each.title for each in found.patches if each.version_id == found.current.id]
    title = [element("p", slide.typed(work.title))] if slide.names and work.title != slide.topic.title else []
    return element(
        "li",
        element("h2", element("bdi", work.name)),
        *title,
        element("p", f"v{found.current.number}", *([": ", slide.typed(last[0], 70)] if last else [])),
        note(" · ".join(counts)),
        slide.buttons(work, found.current.id, found.replay),
    )


def bugs(slide: Slide) -> Html:
    every = [(work, bug) for work in slide.topic.works for bug in work.found.bugs]
    if not every:
        return whole("No bugs yet", note("They appear here as soon as a group logs one."))
    kinds: dict[str, Bugs] = defaultdict(list)
    rules: dict[str, Bugs] = defaultdict(list)
    for work, bug in every:
        kinds[bug.kind.capitalize()].append((work, bug))
        for rule in bug.rules:
            rules[rule].append((work, bug))
    shown = dict(sorted(rules.items(), key=lambda each: -len(each[1]))[:MAX_RULES])
    unplaced = sum(not bug.rules for _, bug in every)
    remark = note(
        "A bug's rule is the sentence that it names, or what its patch changed.",
        f"No rule yet: {counted(unplaced, 'bug')}." * bool(unplaced),
        f"Not shown: {counted(len(rules) - len(shown), 'rule')} with fewer bugs." * (len(rules) > len(shown)),
    )
    finders = counted(len({work.letter for work, _ in every}), "group")
    return whole(
        f"{finders} found {counted(len(every), 'bug')}",
        element(
            "div",
            element(
                "div", element("h2", "By kind"), *_rows(slide, kinds), note("Tap a row to read its bugs.")
            ),
            element("div", element("h2", "By rule"), *_rows(slide, shown), remark),
            css="halves",
        ),
    )


def _rows(slide: Slide, sorts: Mapping[str, Bugs]) -> list[Html]:
    most = max(map(len, sorts.values()), default=1)
    rows = []
    for name, found in sorted(sorts.items(), key=lambda each: -len(each[1])):
        label = slide.typed(name, 90)
        summary = element("summary", label, bar(len(found) / most), element("b", f"{len(found):,}"))
        newest = sorted(found, key=lambda each: str(each[1].at), reverse=True)[:MAX_BUGS_IN_A_ROW]
        listed = element("ul", *(_bug(slide, *each) for each in newest), css="lines")
        rest = [note(f"These are the newest {len(newest)}.")] * (len(found) > len(newest))
        rows.append(element("details", summary, listed, *rest))
    return rows


def _bug(slide: Slide, work: GroupWork, bug: FoundBug) -> Html:
    said = element("p", element("b", element("bdi", work.name)), " ", slide.typed(bug.happened, 240))
    return element("li", said, slide.buttons(work, bug.version_id, bug.replay))


def predictions(slide: Slide) -> Html:
    every = [(work, patch) for work in slide.topic.works for patch in work.found.patches]
    if not every:
        return whole("No predictions yet", note("A group makes one with every patch."))
    counts = Counter(map(_verdict, (patch for _, patch in every)))
    judged = counts["yes"] + counts["partly"] + counts["no"]
    tiles = [
        element("li", element("b", str(counts[name])), " ", words, css=name.replace(" ", "-"))
        for name, words in VERDICTS.items()
        if counts[name]
    ]
    shown = sorted(every, key=lambda each: list(VERDICTS).index(_verdict(each[1])))[:MAX_PREDICTIONS]
    return whole(
        f"{counts['yes']} of {counted(judged, 'tested prediction')} came true"
        if judged
        else f"{counted(len(every), 'prediction')} so far",
        element("ul", *tiles, css="tiles"),
        element("ul", *(_prediction(slide, *each) for each in shown), css="predictions"),
        *[note(f"These are the first {len(shown)} of {len(every):,}.")] * (len(every) > len(shown)),
    )


def _verdict(patch: TriedPatch) -> str:
    """A prediction in words alone is for the class to judge, once there is a result to judge it by."""
    outcome = patch.outcome
    return outcome.came_true if outcome.happened else "untested"


def _prediction(slide: Slide, work: GroupWork, patch: TriedPatch) -> Html:
    outcome, verdict = patch.outcome, _verdict(patch)

    def cell(label: str, *text: str) -> Html:
        return element("p", element("small", label), *text)

    reason = element("q", slide.typed(outcome.reason, 140))
    predicted = [slide.typed(outcome.predicted[:1].upper() + outcome.predicted[1:]), ". "]
    return element(
        "li",
        cell(element("bdi", work.name), element("b", slide.typed(patch.title, 80))),
        cell("Predicted", *predicted * bool(outcome.predicted), reason),
        cell(element("b", VERDICTS[verdict], css=verdict.replace(" ", "-")), slide.typed(outcome.happened)),
        slide.buttons(work, patch.version_id, work.found.replays.get(patch.version_id)),
    )
