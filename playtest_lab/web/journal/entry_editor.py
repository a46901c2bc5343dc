"""Editing an entry, giving a patch its verdict, and reading an entry's history."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import streamlit as st

from playtest_engine.experiments.forecasts import Forecast
from playtest_engine.wording import shorten
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import PROSE, STATUSES, fixed_bugs
from playtest_lab.classroom.journal.predictions import metric_name, suggested_metric, version_concerns
from playtest_lab.classroom.journal.search import entry_name
from playtest_lab.classroom.journal.snapshot import Bug, Entry, JournalSnapshot, Patch, Review, Survey
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import choice_key, draft_text, forget_drafts, form_round, text_key
from playtest_lab.web.journal.entry_forms import bug_fields, choice, review_fields
from playtest_lab.web.journal.markup import element, meta, passage, show
from playtest_lab.web.journal.prediction import prediction_form
from playtest_lab.web.journal.rulebooks import show_diff
from playtest_lab.web.journal.surveys import survey_fields
from playtest_lab.web.journal.view import View
from playtest_lab.web.text import plain

AUTOMATIC = "let its patches decide"
FIXED, NOT_FIXED = "Yes, it is fixed", "Not yet"
UNDECIDED = "undecided"
COLLIDED = "Someone else edited this meanwhile. Both texts are kept; edit again to combine them."
VERDICT_HELP = "Keep it, revert to the rules before it, or revise it with another patch."
_FIELD_NAMES = {
    "own_answers": "The group's questions",
    "bug_ids": "Bugs",
    "fixed_bug_ids": "Fixed",
    "forecast": "Predicted",
    "metric": "Shown by",
}


def edit_form(view: View, entry: Entry, seen: str) -> None:
    """`seen` is the revision that the edit began from. The address keeps it, should the connection drop."""
    history = journal.entry_history(store(), actor(), entry.id)
    base = next((each for each in history if str(each.number) == seen), history[-1])
    key = f"edit-{entry.id}"
    st.subheader(f"Edit {entry_name(entry).lower()}", anchor=False)
    with st.container():
        changes = _fields(view, entry, key, base.fields)
        with st.container(horizontal=True):
            saving = st.button("Save changes", type="primary")
            cancelled = st.button("Discard changes")
    if cancelled:
        forget_drafts(key)
        view.done(entry=entry.id)
    if saving:
        _save(view, entry, key, changes, base.number)


def _save(view: View, entry: Entry, key: str, changes: Mapping[str, Any], seen: int) -> None:
    with refusals():
        collided = journal.edit_entry(store(), actor(), entry.id, changes, seen)
        forget_drafts(key)
        view.done("" if collided else "Saved.", entry=entry.id, collided=bool(collided))


def _fields(view: View, entry: Entry, key: str, now: Mapping[str, Any]) -> dict[str, Any]:
    widgets = form_round(key)
    match entry:
        case Bug():
            offered = version_concerns(view.journal.version(entry.version_id))
            fields = bug_fields(key, now, offered, words=not entry.from_group)
            if not now.get("metric") and fields["metric"] == suggested_metric(fields["kind"], offered):
                del fields["metric"]  # Nobody named one, so it goes on following the kind.
            status = choice("Status", (AUTOMATIC, *STATUSES), now["status"] or AUTOMATIC, key)
            return fields | {"status": "" if status == AUTOMATIC else status}
        case Patch():
            fields = {"title": draft_text("Name", f"{key}-title", now["title"], line=True)}
            fields["bug_ids"] = bug_picker(view.journal, now["bug_ids"], f"{widgets}-bugs")
            made = prediction_form(view.journal.version(entry.base_id or entry.version_id), [], key, now)
            fields["prediction"] = made.reason
            fields["forecast"] = made.forecast and made.forecast.model_dump(mode="json")
            if entry.tested:
                st.caption(
                    "This patch has been tested, so a reworded prediction is marked as written afterwards."
                )
            options = (UNDECIDED, *journal.VERDICTS)
            verdict = choice("Verdict", options, now["verdict"] or UNDECIDED, key)
            fields["verdict"] = "" if verdict == UNDECIDED else verdict
            fields["fixed_bug_ids"] = _fixed(_ask_if_fixed(view, entry, key, now if now["verdict"] else None))
            return fields | {"reason": draft_text("Why", f"{key}-reason", now["reason"])}
        case Survey():
            return survey_fields(key, now)
        case Review():
            named = (
                {"subject": draft_text("Game", f"{key}-subject", now["subject"], line=True)}
                if now["subject"]
                else {}
            )
            return named | review_fields(key, now)
    return {"text": draft_text("Note", f"{key}-text", now["text"], height=160)}


def bug_picker(shown: JournalSnapshot, chosen: list[str], key: str) -> list[str]:
    bugs = sorted(shown.bugs, key=lambda bug: (not bug.is_open, -bug.number))
    if not bugs:
        return []
    names = {bug.id: f"Bug {bug.number}: {shorten(bug.happened, 60)}" for bug in bugs}
    default = [each for each in chosen if each in names]
    return st.multiselect(
        "Which bugs does it fix?", list(names), default, names.__getitem__, key=key, placeholder="None"
    )


def verdict_was_open(patch: Patch) -> bool:
    """The form is on this page and has not been sent, so a teammate's verdict must not take it away."""
    return text_key(f"verdict-{patch.id}-reason") in st.session_state


def verdict_form(view: View, patch: Patch) -> None:
    key = f"verdict-{patch.id}"
    with st.form(key):
        st.markdown("**Did it do what you predicted?**")
        with st.container():
            if patch.verdict:
                st.info(
                    f"A teammate has just chosen **{patch.verdict.capitalize()}**. If you send yours too, "
                    "your choice counts, and both reasons are saved."
                )
        reason = draft_text("What the test showed", f"{key}-reason", height=80)
        answers = _ask_if_fixed(view, patch, key)
        st.caption(VERDICT_HELP)
        with st.container(horizontal=True, gap="xsmall"):
            pressed = [each for each in journal.VERDICTS if st.form_submit_button(each.capitalize())]
    if pressed == ["keep"] and not all(answers.values()):
        st.error("Before you keep this patch, say whether each of its bugs is fixed.")
    elif pressed:
        history = journal.entry_history(store(), actor(), patch.id)
        # From before any verdict, so that one given meanwhile keeps its reason beside this one.
        undecided = [each.number for each in history if not each.fields["verdict"]] or [patch.revision]
        verdict = {"verdict": pressed[0], "fixed_bug_ids": _fixed(answers)}
        _save(view, patch, key, verdict | ({"reason": reason} if reason else {}), undecided[-1])


def _ask_if_fixed(
    view: View, patch: Patch, form: str, decided: Mapping[str, Any] | None = None
) -> dict[str, str | None]:
    """The answer for each of the patch's bugs. A patch can be worth keeping and still leave a bug open."""
    answers = {}
    for bug in (each for each in view.journal.bugs if each.id in patch.bug_ids):
        before = None if decided is None else FIXED if bug.id in fixed_bugs(decided) else NOT_FIXED
        question = plain(f"Is bug {bug.number} fixed? {shorten(bug.happened, 60)}")
        key = choice_key(form, f"fixed-{bug.id}", before or "")
        answers[bug.id] = st.pills(question, (FIXED, NOT_FIXED), default=before, key=key)
    return answers


def _fixed(answers: Mapping[str, str | None]) -> list[str]:
    return [bug_id for bug_id, answer in answers.items() if answer == FIXED]


def show_history(view: View, entry: Entry) -> None:
    history = journal.entry_history(store(), actor(), entry.id)
    for old, new in reversed(list(pairwise(history))):
        show(element("div", f"Edited by {new.author}", css="jn-name"), meta(view.when(new.created_at)))
        for name, value in new.fields.items():
            if value == old.fields.get(name) or not (value or old.fields.get(name)):
                continue
            if name in PROSE:
                st.caption(PROSE[name])
                show_diff(old.fields.get(name, ""), value)
            else:
                before, after = (_words(view, name, each) for each in (old.fields.get(name), value))
                show(passage(f"{before} → {after}", _FIELD_NAMES.get(name, name.capitalize())))
    show(
        element("div", f"Written by {history[0].author}", css="jn-name"),
        meta(view.when(history[0].created_at)),
    )


def _words(view: View, name: str, value: object) -> str:
    if value and name == "forecast":
        value = Forecast.model_validate(value).words
    elif value and name == "metric":
        value = metric_name(str(value))
    elif isinstance(value, list):
        value = ", ".join(f"bug {bug.number}" for bug in view.journal.bugs if bug.id in value)
    elif isinstance(value, dict):
        value = ", ".join(f"{scale} {rating}" for scale, rating in value.items())
    return str(value or "none")
