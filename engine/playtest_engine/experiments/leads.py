"""How a comparison opens: the answer to the question asked, one picture, side effects, and what stayed."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from playtest_engine.exhibits import Chart
from playtest_engine.experiments import charts
from playtest_engine.experiments.answers import Answer, with_doubt
from playtest_engine.experiments.concerns import OWN, Concern
from playtest_engine.experiments.estimates import MIN_GAMES
from playtest_engine.experiments.forecasts import Forecast, topic
from playtest_engine.experiments.metrics import BOT, SEAT
from playtest_engine.wording import counted, either

Answers = Mapping[str, Answer]
CameTrue = Literal["yes", "partly", "no", "unclear"]

FIRST = ("score", "length", "unfinished", "gaps", "luck", "fairness", "ties")
"""With no question asked, a change in these is told before any other."""
MAX_SIDE_EFFECTS = 3
MAX_NAMED_COUNTS = 2
ROUGHLY = 2
"""A prediction's size is right if the change is within this factor of it."""
_DOTTED = {"length": "length", "score": "score", "fairness": "win_share", "ties": "win_share"}


def most_telling(answers: Answers) -> Answer:
    """The change that a designer would want to hear of first, or else length."""
    return next(iter(_changed(answers)), answers["length"])


def opening(
    answers: Answers,
    lead: Answer,
    others: Sequence[Chart],
    forecast: Forecast | None = None,
    bugs: Sequence[Answer] = (),
) -> dict[str, Any]:
    """An exhibit's `picture` and `points`. `others` are its charts, and `bugs` what would show the bugs."""
    dots = next((each for each in others if each.kind == "dots" and each.id == _DOTTED.get(lead.id)), None)
    few = lead.games < MIN_GAMES
    asked = {each.id: each for each in bugs}
    points = [f"For your bug: {with_doubt(each)}" for each in asked.values() if each.verdict != "identical"]
    points += _points({name: each for name, each in answers.items() if name not in asked}, lead)
    return {"picture": dots if few else _picture(lead, forecast), "points": points}


def came_true(forecast: Forecast, answer: Answer) -> tuple[CameTrue, str]:
    """Whether it did, and the sentence that says so."""
    if answer.verdict == "identical":
        return "unclear", "Every game went the same way in both versions, so test it with people."
    if answer.verdict == "cannot-tell":
        return "unclear", f"{counted(answer.games, 'game')} cannot tell if your prediction came true."
    change = answer.difference.mean
    if forecast.direction == "same":
        if answer.verdict != "changed":
            return "yes", "Your prediction came true."
        if abs(change) < answer.matters:
            return "partly", "Your prediction nearly came true: the change is small."
        return "no", "Your prediction did not come true."
    part = abs(change) / (forecast.size / (100 if answer.percent else 1)) if forecast.size else 1
    ends = sorted(end * (1 if forecast.direction == "up" else -1) for end in vars(answer.difference).values())
    # A change too small to matter can still be the very change that was predicted.
    is_as_small_as_said = forecast.size and ends[0] > 0 and part >= 1 / ROUGHLY
    if answer.verdict != "changed" and not is_as_small_as_said:
        return "no", "That is about the same, so your prediction did not come true."
    if ends[1] < 0:
        return "no", "It went the other way, so your prediction did not come true."
    if 1 / ROUGHLY <= part <= ROUGHLY:
        return "yes", "Your prediction came true."
    return "partly", f"The direction was right, but the change is much {'bigger' if part > 1 else 'smaller'}."


def predicted_line(forecast: Forecast, answer: Answer) -> str:
    return f"You predicted {forecast.words}. {answer.sentence} {came_true(forecast, answer)[1]}"


def unmeasured(concern: Concern) -> str:
    return f"These games gave no figure for {topic(concern)} in both versions."


def _changed(answers: Answers) -> list[Answer]:
    changed = sorted((each for each in answers.values() if each.verdict == "changed"), key=_rank)
    # Seats' wins add up, so one of them tells the story, and fairness tells it better.
    seats = [each for each in changed if each.id.startswith(SEAT)]
    spare = seats if any(each.id == "fairness" for each in changed) else seats[1:]
    return [each for each in changed if each not in spare]


def _rank(answer: Answer) -> tuple[int, float]:
    if answer.id in FIRST:
        return FIRST.index(answer.id), 0
    return len(FIRST) - answer.id.startswith((SEAT, BOT)) + answer.id.startswith(OWN), -answer.weight


def _points(answers: Answers, lead: Answer) -> list[str]:
    if lead.verdict == "identical":
        return []
    if lead.games < MIN_GAMES:
        return [f"{counted(lead.games, 'game')} cannot tell if anything else changed."]
    changed = [each for each in _changed(answers) if each != lead]
    rest = [
        each
        for each in answers.values()
        if each != lead and not (each.id.startswith(SEAT) and f"{SEAT}2" in answers)
    ]
    same = [each for each in rest if each.verdict in ("too-small", "constant")]
    unknown = [each for each in rest if each.verdict == "cannot-tell"]
    told, more = changed[:MAX_SIDE_EFFECTS], changed[MAX_SIDE_EFFECTS:]
    points = [" ".join(["Also changed:", *(each.sentence for each in told)])] if told else []
    if more:
        points[0] += f" The tables show more changes, in {_named(more)}."
    last = [f"About the same: {_named(same)}."] if same else []
    last += [f"Too few games to tell: {_named(unknown)}."] if unknown else []
    return [*points, " ".join(last)] if last else points


def _named(answers: Sequence[Answer]) -> str:
    own = [each for each in answers if each.id.startswith(OWN)]
    if len(own) <= MAX_NAMED_COUNTS:
        return either([each.topic for each in answers], "and")
    topics = [each.topic for each in answers if each not in own]
    return either([*topics, f"{len(own)} of the game’s own counts"], "and")


def _picture(answer: Answer, forecast: Forecast | None) -> Chart:
    expected = None
    if forecast and (forecast.size or forecast.direction == "same"):
        step = (forecast.size or 0) / (100 if answer.percent else 1)
        expected = answer.before.mean + {"down": -step, "same": 0, "up": step}[forecast.direction]
        expected = max(expected, min(0, answer.before.mean)) if answer.id != "score" else expected
    return Chart(
        id="answer",
        kind="bars",
        title=answer.label,
        x=["Before", "After"],
        series=[charts.series(answer.label, [answer.before, answer.after])],
        percent=answer.percent,
        reference=expected,
        reference_label="" if expected is None else "Your prediction",
        compact=True,
    )
