"""Survey scores by version: the whole class's, then each group's."""

import statistics
from collections import defaultdict
from collections.abc import Sequence

from playtest_engine.wording import counted
from playtest_lab.classroom.discussion import GroupWork
from playtest_lab.classroom.discussion.findings import Rated
from playtest_lab.classroom.journal.fields import QUESTIONS
from playtest_lab.web.discussion.slide import Slide, bar, note, whole
from playtest_lab.web.journal.markup import Html, element

LAST_ROW = 6
"""Later versions share it."""
VERSIONS_OF_A_GROUP = 3
"""Its first and its newest."""


def surveys(slide: Slide) -> Html:
    works = [each for each in slide.topic.works if each.found.surveys]
    if not works:
        return whole("No survey answers yet", note("Players are asked a few questions after each game."))
    rows: dict[int, list[Rated]] = defaultdict(list)
    for work in works:
        for number, answers in _by_version(work).items():
            rows[min(number, LAST_ROW)] += answers
    whole_class = [
        _row(f"v{number}" + " and later" * (number == LAST_ROW), rows[number]) for number in sorted(rows)
    ]
    return whole(
        f"What players said, in {counted(sum(map(len, rows.values())), 'answer')}",
        _table("The whole class", whole_class),
        note("Averages, from 1 (not at all) to 5 (completely). Each group has its own v2, v3 and so on."),
        _table("Each group", [row for work in works for row in _group_rows(slide, work)]),
    )


def _by_version(work: GroupWork) -> dict[int, list[Rated]]:
    found = defaultdict(list)
    for each in work.found.surveys:
        found[work.found.versions[each.version_id].number].append(each)
    return dict(sorted(found.items()))


def _group_rows(slide: Slide, work: GroupWork) -> list[Html]:
    first, *later = _by_version(work).items()
    rows = []
    for number, answers in [first, *later[1 - VERSIONS_OF_A_GROUP :]]:
        version_id = answers[0].version_id
        buttons = slide.buttons(work, version_id, work.found.replays.get(version_id))
        rows.append(_row(f"{work.name}, v{number}", answers, buttons))
    return rows


def _table(title: str, rows: Sequence[str]) -> Html:
    names = [title, *map(str.capitalize, QUESTIONS)]
    head = element("tr", *(element("th", name, scope="col") for name in names), element("td"))
    return element("table", element("thead", head), element("tbody", *rows))


def _row(name: str, answers: Sequence[Rated], buttons: str = "") -> Html:
    cells = []
    for scale in QUESTIONS:
        given = [each.ratings[scale] for each in answers if scale in each.ratings]
        mean = statistics.fmean(given) if given else None
        score = [element("b", f"{mean:.1f}"), bar(mean / 5)] if mean else ["–"]
        cells.append(element("td", element("div", *score, css="score")))
    count = element("small", counted(len(answers), "answer"))
    label = element("th", element("bdi", name), " ", count, scope="row")
    return element("tr", label, *cells, element("td", buttons))
