"""The answers to a group's own survey questions, under the words that each was asked in."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

from playtest_engine.exhibits import Chart, Exhibit, Grid, Series
from playtest_engine.experiments.estimates import MIN_GAMES
from playtest_engine.experiments.histograms import dot_chart
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.charts import answered_on, outside_note
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.snapshot import Survey

MAX_CHARTED = 4
"""The questions, and the versions of each, that were answered last. The table holds them all."""
SCALE = "1 is not at all, 5 is completely"
Ratings = dict[str, list[int]]
"""By version."""


def questions_exhibit(versions: Sequence[RulesVersion], surveys: Sequence[Survey]) -> Exhibit | None:
    numbers = {each.id: each.number for each in versions}
    rated: dict[str, Ratings] = defaultdict(lambda: defaultdict(list))
    written: dict[str, list[list[str]]] = defaultdict(list)
    answered = [each for each in surveys if each.own_answers]
    for survey in sorted(answered, key=lambda each: numbers[each.version_id]):
        version = f"v{numbers[survey.version_id]}"
        for question, answer in survey.own_answers.items():
            if isinstance(answer, str):
                written[question].append([answered_on(numbers[survey.version_id], survey), answer])
            else:
                rated[question][version].append(answer)
    if not answered:
        return None
    charts = [_chart(n, *each) for n, each in enumerate(list(rated.items())[-MAX_CHARTED:])]
    averages = [
        [question, version, f"{len(given):,}", f"{statistics.fmean(given):.1f}"]
        for question, ratings in rated.items()
        for version, given in ratings.items()
    ]
    grids = [Grid(header=["Question", "Version", "Answers", "Average, of 5"], rows=averages)] * bool(rated)
    grids += [Grid(title=each, header=["Version", "Answer"], rows=rows) for each, rows in written.items()]
    asked = counted(len({*rated, *written}), "question")
    return Exhibit(
        title="The group's own questions",
        headline=f"Players answered {asked} that the group wrote, in {counted(len(answered), 'survey')}.",
        charts=charts,
        unfolded=len(charts),
        grids=grids,
        tables_open=bool(written),
        notes=outside_note(answered),
    )


def _chart(number: int, question: str, ratings: Ratings) -> Chart:
    shown, name = dict(list(ratings.items())[-MAX_CHARTED:]), f"own-question-{number}"
    if max(map(len, shown.values())) < MIN_GAMES:
        counts = {version: Counter(map(str, given)) for version, given in shown.items()}
        return dot_chart(name, question, [*"12345"], counts, SCALE, "Each dot is one answer.")
    shares = [
        Series(name=version, values=[given.count(rating) / len(given) for rating in range(1, 6)])
        for version, given in shown.items()
    ]
    return Chart(
        id=name,
        kind="bars",
        title=question,
        x=[*"12345"],
        x_label=SCALE,
        y_label="Share of answers",
        series=shares,
        percent=True,
    )
