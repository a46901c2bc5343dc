"""What became of a patch's prediction: one answer for pages, reports and the class's discussion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import leads, qualifiers
from playtest_engine.experiments.answers import Answer, with_doubt
from playtest_lab.classroom.journal.people_answers import people_answer
from playtest_lab.classroom.journal.predictions import PEOPLE, suggested_metric
from playtest_lab.classroom.journal.snapshot import Experiment, JournalSnapshot, Patch

_ANSWERS = TypeAdapter(list[dict[str, Answer]])


@dataclass(frozen=True)
class PatchOutcome:
    predicted: str
    """The taps in words, such as `about 3 rounds shorter`. Empty for a prediction in words alone."""
    reason: str
    """The student's own words. All other text here is the app's."""
    happened: str
    """`Games went from 7.5 to 5.4 rounds.` Empty until something has been measured."""
    came_true: Literal["yes", "partly", "no", "unclear", "untested", "in words"]
    sentence: str
    """The prediction, what happened and whether it came true, addressed to the student."""
    answer: Answer | None = None
    """The figures, before and after."""
    source: Literal["bots", "people", ""] = ""
    experiment_id: str = ""


def patch_outcome(journal: JournalSnapshot, patch: Patch) -> PatchOutcome:
    """From the newest comparison of the patch with its base, or else from people's games of both.

    It works on a light snapshot too, and reads no database.
    """
    forecast, reason = patch.forecast, patch.prediction_reason
    predicted = forecast.words if forecast else ""
    tests = [(each, answers) for each in journal.experiments[::-1] if (answers := _answers_for(each, patch))]
    measured = ((each, _lead(journal, patch, answers)) for each, answers in tests)
    experiment, answer = next(((each, lead) for each, lead in measured if lead), (None, None))
    if (
        forecast
        and (answer is None or answer.verdict == "identical")
        and (played := people_answer(journal, patch, forecast))
    ):
        experiment, answer = None, played
    if answer is None and not forecast and (earlier := _earlier_test(journal, patch)):
        said = earlier.exhibit.headline
        return PatchOutcome(predicted, reason, said, "in words", said, None, "bots", earlier.id)
    if answer is None:
        opening = f"You predicted {predicted}. " * bool(forecast)
        came_true: Any = "untested" if forecast else "in words"
        return PatchOutcome(predicted, reason, "", came_true, opening + "Nothing has measured that yet.")
    source: Any = "bots" if experiment else "people"
    happened = answer.sentence if forecast else with_doubt(answer)
    came_true = leads.came_true(forecast, answer)[0] if forecast else "in words"
    sentence = leads.predicted_line(forecast, answer) if forecast else happened
    if experiment:
        sentence = qualifiers.headline(experiment.summary, sentence)
    return PatchOutcome(
        predicted, reason, happened, came_true, sentence, answer, source, experiment.id if experiment else ""
    )


def compared_patch(journal: JournalSnapshot, version_ids: Sequence[str]) -> Patch | None:
    """The patch that a comparison of these versions tests, if it tests exactly one."""
    return next((each for each in journal.patches if [each.base_id, each.version_id] == [*version_ids]), None)


def asked_metrics(
    journal: JournalSnapshot, patch: Patch, offered: Sequence[str] | Mapping[str, Any]
) -> list[str]:
    """What its prediction is about, then what would show its bugs."""
    bugs = (bug for bug in journal.bugs if bug.id in patch.bug_ids)
    named = [bug.metric or suggested_metric(bug.kind, offered) for bug in bugs]
    return [each for each in (*([patch.forecast.metric] if patch.forecast else []), *named) if each != PEOPLE]


def answered_exhibit(
    journal: JournalSnapshot, version_ids: Sequence[str], summary: Mapping[str, Any], exhibit: Exhibit
) -> Exhibit:
    """A comparison that tests a patch, opening with that patch's question. Any other is left as it is."""
    patch, stored = compared_patch(journal, version_ids), _read(summary)
    if not (patch and patch.simulated and stored):
        return exhibit
    answers, forecast = stored[0], patch.forecast
    lead = _lead(journal, patch, answers)
    if forecast and lead is None:
        missing = f"You predicted {forecast.words}. {leads.unmeasured(forecast.concern)}"
        conclusion = exhibit.headline.removeprefix(qualifiers.headline(dict(summary), ""))
        conclusion = conclusion.removeprefix(leads.unmeasured(forecast.concern) + " ")
        return exhibit.model_copy(
            update={"headline": qualifiers.headline(dict(summary), f"{missing} {conclusion}")}
        )
    if lead is None or (lead.verdict == "identical" and not forecast):
        return exhibit
    said = leads.predicted_line(forecast, lead) if forecast else with_doubt(lead)
    bugs = [answers[each] for each in asked_metrics(journal, patch, answers) if each in answers]
    opening = leads.opening(answers, lead, exhibit.charts, forecast, [each for each in bugs if each != lead])
    return exhibit.model_copy(update={"headline": qualifiers.headline(dict(summary), said), **opening})


def _lead(journal: JournalSnapshot, patch: Patch, answers: Mapping[str, Answer]) -> Answer | None:
    if patch.forecast:
        return answers.get(patch.forecast.metric)
    asked = (answers[each] for each in asked_metrics(journal, patch, answers) if each in answers)
    return next(asked, leads.most_telling(answers))


def _answers_for(experiment: Experiment, patch: Patch) -> dict[str, Answer]:
    """Nothing if it did not compare the patch with its base, or bots could not follow all of the patch."""
    if not patch.simulated or experiment.version_ids[:1] != [patch.base_id]:
        return {}
    return dict(zip(experiment.version_ids[1:], _read(experiment.summary), strict=False)).get(
        patch.version_id, {}
    )


def _earlier_test(journal: JournalSnapshot, patch: Patch) -> Experiment | None:
    """The first release stored a comparison's headline, and no answers."""
    sides = [patch.base_id, patch.version_id]
    tests = (each for each in journal.experiments[::-1] if patch.simulated and each.version_ids == sides)
    return next((each for each in tests if "answers" not in each.summary), None)


def _read(summary: Mapping[str, Any]) -> list[dict[str, Answer]]:
    """An earlier release stored none, and an imported summary may hold anything."""
    try:
        stored = _ANSWERS.validate_python(summary.get("answers") or [])
    except ValidationError:
        return []
    is_sound = all("length" in each for each in stored) and all(
        isinstance(summary.get(key, ""), str) for key in qualifiers.KEYS
    )
    return stored if is_sound else []
