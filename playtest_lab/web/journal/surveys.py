"""The short survey after a game, and an observer's notes during one."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import QUESTIONS
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import (
    choice_key,
    draft_group,
    draft_text,
    forget_drafts,
    once_key,
    settle_drafts,
)
from playtest_lab.web.toasts import queue_toast


def survey_fields(key: str, now: Mapping[str, Any]) -> dict[str, Any]:
    st.caption("How much do you agree? 1 is not at all, and 5 is completely. Skip any that do not apply.")
    with draft_group(key):
        ratings = {
            scale: st.segmented_control(
                question,
                [1, 2, 3, 4, 5],
                default=now.get("ratings", {}).get(scale),
                key=choice_key(key, scale, now.get("ratings", {}).get(scale)),
                width=320,
            )
            for scale, question in QUESTIONS.items()
        }
        return {
            "ratings": {scale: rating for scale, rating in ratings.items() if rating},
            "best": draft_text("The best moment", f"{key}-best", now.get("best", ""), height=68),
            "worst": draft_text("The worst moment", f"{key}-worst", now.get("worst", ""), height=68),
        }


def survey_form(table_id: str) -> None:
    """The survey for a table that has ended. It shows nothing to someone who did not play."""
    key, state = f"survey-{table_id}", journal.survey_state(store(), actor(), table_id)
    if state == "answered":
        st.success("Thank you. Your answers are in the journal.", icon=":material/check:")
        settle_drafts(key)
    elif state:
        with st.form(key):
            st.markdown("**How was that game?**")
            answers = survey_fields(key, {})
            if st.form_submit_button("Send answers", type="primary"):
                with refusals():
                    journal.answer_survey(store(), actor(), table_id, **answers)
                    forget_drafts(key)
                    st.rerun()


def paper_survey_form(version_id: str) -> None:
    key = f"survey-{version_id}"
    with st.form(key, border=False):
        answers = survey_fields(key, {})
        if st.form_submit_button("Save these answers", type="primary"):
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
