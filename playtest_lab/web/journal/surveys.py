"""The short survey after a game, and an observer's notes during one."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import QUESTIONS, OwnAnswers, OwnQuestion
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import (
    choice_key,
    draft_group,
    draft_text,
    forget_drafts,
    once_key,
    settle_drafts,
)
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast


def survey_fields(key: str, now: Mapping[str, Any], questions: Sequence[OwnQuestion] = ()) -> dict[str, Any]:
    """`questions` are the group's own. Answers that are being edited bring theirs with them."""
    given = now.get("own_answers", {})
    answered = [
        OwnQuestion(text=text, kind="words" if isinstance(answer, str) else "rating")
        for text, answer in given.items()
    ]
    st.caption("How much do you agree? 1 is not at all, and 5 is completely. Skip any that do not apply.")
    with draft_group(key):
        ratings = {
            scale: _rating(question, key, scale, now.get("ratings", {}).get(scale))
            for scale, question in QUESTIONS.items()
        }
        return {
            "ratings": {scale: rating for scale, rating in ratings.items() if rating},
            "own_answers": _own_answers(key, answered or questions, given),
            "best": draft_text("The best moment", f"{key}-best", now.get("best", ""), height=68),
            "worst": draft_text("The worst moment", f"{key}-worst", now.get("worst", ""), height=68),
        }


def _rating(question: str, key: str, part: str, now: int | None) -> int | None:
    widget = choice_key(key, part, now)
    return st.segmented_control(question, [1, 2, 3, 4, 5], default=now, key=widget, width=320)


def _own_answers(key: str, questions: Sequence[OwnQuestion], now: Mapping[str, Any]) -> OwnAnswers:
    answers: dict[str, int | str | None] = {}
    for question in sorted(questions, key=lambda each: each.kind == "words"):
        # Named by its words, so that a draft never moves to another question.
        text, part = question.text, hashlib.sha256(repr(question).encode()).hexdigest()[:12]
        if question.kind == "words":
            answers[text] = draft_text(plain(text), f"{key}-{part}", now.get(text, ""), height=68)
        else:
            answers[text] = _rating(plain(text), key, part, now.get(text))
    return {text: answer for text, answer in answers.items() if answer}


def _as_shown(key: str, current: Callable[[], list[OwnQuestion]]) -> list[OwnQuestion]:
    """A form that is being sent keeps the questions that it showed, even if they have just been reworded."""
    shown: dict[str, list[OwnQuestion]] = st.session_state.setdefault("survey_questions", {})
    if not (key in shown and st.session_state.get(f"{key}-send")):
        shown[key] = current()
    return shown[key]


def survey_form(table_id: str) -> None:
    """The survey for a table that has ended. It shows nothing to someone who did not play."""
    key, state = f"survey-{table_id}", journal.survey_state(store(), actor(), table_id)
    if state == "answered":
        st.success("Thank you. Your answers are in the journal.", icon=":material/check:")
        settle_drafts(key)
    elif state:
        with st.form(key):
            st.markdown("**How was that game?**")
            questions = _as_shown(key, lambda: journal.table_questions(store(), actor(), table_id))
            answers = survey_fields(key, {}, questions)
            if st.form_submit_button("Send answers", type="primary", key=f"{key}-send"):
                with refusals():
                    journal.answer_survey(store(), actor(), table_id, **answers)
                    forget_drafts(key)
                    st.rerun()


def paper_survey_form(version_id: str) -> None:
    key = f"survey-{version_id}"
    with st.form(key, border=False):
        questions = _as_shown(key, lambda: journal.own_questions(store(), actor(), version_id))
        answers = survey_fields(key, {}, questions)
        if st.form_submit_button("Save these answers", type="primary", key=f"{key}-send"):
            with refusals():
                journal.answer_paper_survey(
                    store(), actor(), version_id, **answers, key=once_key(key, answers)
                )
                forget_drafts(key)
                queue_toast("Answers saved. Pass the phone to the next player.")
                st.rerun()


def observer_form(table_id: str) -> None:
    key = f"observe-{table_id}"
    with st.form(key, border=False):
        hint = "Where do players hesitate, laugh, argue or look something up?"
        text = draft_text("Observer's note", f"{key}-text", placeholder=hint, height=90)
        if st.form_submit_button("Add to the journal"):
            with refusals():
                journal.add_observation(store(), actor(), table_id, text, once_key(key, text))
                forget_drafts(key)
                queue_toast("Note saved.")
                st.rerun()
