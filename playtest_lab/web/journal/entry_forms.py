"""Forms for bugs, notes and reviews. Each returns the new entry's id once it is saved."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from playtest_engine.experiments.concerns import Concern, concern_named
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import REVIEW_QUESTIONS
from playtest_lab.classroom.journal.photos import MAX_PHOTO_BYTES, PHOTO_SUFFIXES
from playtest_lab.classroom.journal.predictions import PEOPLE, suggested_metric, version_concerns
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import choice_key, draft_text, forget_drafts, form_round, once_key
from playtest_lab.web.journal.prediction import metric_picker

SEVERITY_HELP = "Minor: a nuisance. Major: it spoils some games. Blocker: play cannot go on."


def photo_field(label: str, key: str) -> list[bytes]:
    limit = MAX_PHOTO_BYTES // 2**20
    uploads = st.file_uploader(
        label, list(PHOTO_SUFFIXES), accept_multiple_files=True, key=key, max_upload_size=limit
    )
    return [upload.getvalue() for upload in uploads]


def choice(label: str, options: tuple[str, ...], value: str, form: str, **more: Any) -> str:
    key = choice_key(form, label.lower(), value)
    return st.pills(label, options, default=value, required=True, key=key, **more) or value


def bug_fields(
    key: str, now: Mapping[str, Any], offered: Mapping[str, Concern], words: bool = True
) -> dict[str, Any]:
    """Not for an `st.form`, since the kind suggests what would show the bug."""
    fields = {}
    if words:
        hint = "Nobody knew who draws when two cards tie."
        fields["happened"] = draft_text(
            "What happened?", f"{key}-happened", now.get("happened", ""), placeholder=hint
        )
        fields["expected"] = draft_text(
            "What did you expect?", f"{key}-expected", now.get("expected", ""), height=68
        )
    fields["kind"] = choice("Kind", journal.BUG_KINDS, now.get("kind", journal.BUG_KINDS[0]), key)
    kept = now.get("metric") if now.get("kind") == fields["kind"] else ""
    start = kept or suggested_metric(fields["kind"], offered)
    if start != PEOPLE and start not in offered:
        offered = {**offered, start: concern_named(start)}
    with st.container():
        fields["metric"] = metric_picker("What should bots measure?", offered, start, key)
    severity = now.get("severity", "major")
    fields["severity"] = choice("Severity", journal.SEVERITIES, severity, key, help=SEVERITY_HELP)
    return fields


def review_fields(key: str, now: Mapping[str, Any]) -> dict[str, str]:
    return {
        name: draft_text(question, f"{key}-{name}", now.get(name, ""), height=90)
        for name, question in REVIEW_QUESTIONS.items()
    }


def bug_form(version_id: str, key: str) -> str | None:
    with st.container():
        fields = bug_fields(key, {}, version_concerns(journal.get_version(store(), actor(), version_id)))
        photos = photo_field("Photos (optional)", f"{form_round(key)}-photos")
        if st.button("Save the bug", type="primary", key=f"{key}-save"):
            with refusals():
                pictures = [journal.read_photo(each) for each in photos]
                once = once_key(key, fields)
                entry_id = journal.log_bug(
                    store(), actor(), version_id, **fields, key=once, pictures=pictures
                )
                forget_drafts(key)
                return entry_id
    return None


def note_form(version_id: str, key: str) -> str | None:
    with st.form(key, border=False):
        text = draft_text(
            "Note", f"{key}-text", height=160, placeholder="An idea, a decision, or something you saw."
        )
        kind = choice("Kind", ("note", "observation", "reflection"), "note", key)
        if st.form_submit_button("Save the note", type="primary"):
            with refusals():
                entry_id = journal.add_note(store(), actor(), version_id, text, kind, once_key(key, text))
                forget_drafts(key)
                return entry_id
    return None


def review_form(version_id: str, key: str, in_gallery: bool) -> str | None:
    """For a game outside the gallery, `version_id` only says which journal keeps the review."""
    with st.form(key, border=False, enter_to_submit=False):
        subject = "" if in_gallery else draft_text("The game, and whose it is", f"{key}-subject", line=True)
        answers = review_fields(key, {})
        if st.form_submit_button("Send the review" if in_gallery else "Save the review", type="primary"):
            with refusals():
                once = once_key(key, subject, answers)
                if in_gallery:
                    entry_id = journal.add_review(store(), actor(), version_id, answers, once)
                else:
                    entry_id = journal.review_other_game(store(), actor(), version_id, subject, answers, once)
                forget_drafts(key)
                return entry_id
    return None
