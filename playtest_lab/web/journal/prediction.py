"""The taps that say what would show a bug, and what a patch will do."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from playtest_engine.experiments.concerns import OWN, Concern
from playtest_engine.experiments.forecasts import Direction, Forecast, size_words
from playtest_lab.classroom.journal.predictions import (
    PEOPLE,
    PEOPLE_NAME,
    Prediction,
    suggested_metric,
    version_concerns,
)
from playtest_lab.classroom.journal.rules import RulesVersion, available_game
from playtest_lab.classroom.journal.snapshot import Bug
from playtest_lab.web.drafts import choice_key, draft_text, form_round
from playtest_lab.web.text import plain

OWN_COUNT = "One of the game’s own counts"
SAME = "No change"
REASON = "Your prediction, and why"
_WHY = "One short sentence: why do you expect that?"
_IN_WORDS = "What will players notice, and why?"


def prediction_form(
    version: RulesVersion, bugs: Sequence[Bug], key: str, now: Mapping[str, Any] | None = None
) -> Prediction:
    """For `add_patch`. Each tap changes the next, so it cannot stand inside an `st.form`.

    `version` is the one being patched, `key` the prefix of the page's drafts, and `now` a stored patch.
    """
    offered = version_concerns(version)
    before = Forecast.model_validate(now["forecast"]) if now and now.get("forecast") else None
    if before:
        offered.setdefault(before.metric, before.concern)
    named = [bug.metric or suggested_metric(bug.kind, offered) for bug in bugs]
    start = next((each for each in named if each in offered), PEOPLE if bugs else "length")
    if now:
        start = before.metric if before else PEOPLE
    # One container, so that the text field keeps its place, and its focus, as the rows above it change.
    with st.container():
        concern = offered.get(metric_picker("What will change?", offered, start, key))
        forecast = _forecast(version, concern, key, before) if concern else None
    hint = _WHY if concern else _IN_WORDS
    reason = draft_text(REASON, f"{key}-prediction", (now or {}).get("prediction", ""), placeholder=hint)
    return Prediction(reason, forecast)


def metric_picker(label: str, offered: Mapping[str, Concern], start: str, key: str) -> str:
    """The id of a concern, or PEOPLE."""
    own = [each for each in offered if each.startswith(OWN)]
    ids = {each.name: each.id for each in offered.values() if each.id not in own}
    ids |= ({OWN_COUNT: OWN} if own else {}) | {PEOPLE_NAME: PEOPLE}
    names = {value: name for name, value in ids.items()}
    first = OWN_COUNT if start in own else names.get(start, PEOPLE_NAME)
    widget = choice_key(key, f"metric-{list(ids).index(first)}", first)
    chosen = ids[st.pills(label, list(ids), default=first, required=True, key=widget) or first]
    if chosen == OWN:
        at = own.index(start) if start in own else 0
        chosen = st.selectbox(
            "Which count?", own, at, lambda each: offered[each].name, key=f"{form_round(key)}-count-{at}"
        )
    if chosen in offered and offered[chosen].meaning:
        st.caption(plain(offered[chosen].meaning))
    return chosen


def _forecast(version: RulesVersion, concern: Concern, key: str, before: Forecast | None) -> Forecast | None:
    before = before if before and before.metric == concern.id else None
    game = available_game(version.game)
    unit = before.unit if before else game.about.unit if game else "turn"
    ways: dict[str, Direction] = {concern.down: "down", SAME: "same", concern.up: "up"}
    direction = _pick("Which way?", ways, before and before.direction, key, f"way-{concern.id}")
    if direction is None:
        return None
    size = None
    if direction != "same":
        every = sorted({*concern.sizes, *([before.size] if before and before.size else [])})
        sizes = {size_words(concern, each, unit): each for each in every}
        size = _pick("By about how much?", sizes, before and before.size, key, f"size-{concern.id}")
    own = concern.id.startswith(OWN)
    described: dict[str, Any] = {"name": concern.name, "percent": concern.percent} if own else {}
    return Forecast(metric=concern.id, direction=direction, size=size, unit=unit, **described)


def _pick(label: str, values: Mapping[str, Any], start: object, key: str, part: str) -> Any:
    first = next((name for name, value in values.items() if value == start), None)
    widget = choice_key(key, part, first)
    return values.get(st.pills(label, list(values), default=first, format_func=plain, key=widget) or "")
