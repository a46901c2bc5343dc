"""The form in which a group adds its own questions to the survey."""

from typing import Literal

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import MAX_OWN_QUESTIONS, OwnQuestion
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import choice_key, draft_group, draft_text, forget_drafts
from playtest_lab.web.journal.view import View

KINDS: dict[str, Literal["rating", "words"]] = {"A number from 1 to 5": "rating", "Their own words": "words"}
EXAMPLES = (
    OwnQuestion(text="I had a real choice on my turn."),
    OwnQuestion(text="Which card would you take out?", kind="words"),
)


def questions_form(view: View) -> None:
    asked, key = view.journal.questions, f"questions-{view.journal.id}"
    title = "Change your own survey questions" if asked else "Add two questions of your own to the survey"
    with st.expander(title), st.form(key, border=False, enter_to_submit=False):
        st.caption(
            "Everyone who plays your game is asked them. For a number, write a sentence that a player can "
            "agree with. If you change a question, its old answers stay under its old words."
        )
        with draft_group(key):
            questions = [_fields(key, n, asked[n] if asked[n:] else None) for n in range(MAX_OWN_QUESTIONS)]
        if st.form_submit_button("Save questions"):
            with refusals():
                journal.set_own_questions(store(), actor(), view.journal.id, questions)
                forget_drafts(key)
                view.done("Your survey is saved.", part="feedback")


def _fields(key: str, place: int, now: OwnQuestion | None) -> OwnQuestion:
    example, name = EXAMPLES[place], f"Question {place + 1}"
    hint = f"For example: {example.text}"
    text = draft_text(name, f"{key}-{place}", now.text if now else "", line=True, placeholder=hint)
    usual = next(label for label, kind in KINDS.items() if kind == (now or example).kind)
    widget = choice_key(key, f"kind-{place}", usual)
    chosen = st.pills(f"Players answer {name.lower()} with", list(KINDS), default=usual, key=widget)
    return OwnQuestion(text=text, kind=KINDS[chosen or usual])
