"""The questions that a group adds to its survey.

An answer is stored under the words that were asked, so rewording a question never relabels its old answers.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.wording import quoted
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import (
    MAX_OWN_QUESTIONS,
    OwnAnswers,
    OwnQuestion,
    one_line,
)
from playtest_lab.classroom.journal.journals import log_change
from playtest_lab.classroom.journal.rights import change_journal, require_version
from playtest_lab.classroom.schema.journal import DetailEdit, Journal
from playtest_lab.classroom.store import Store


def questions_of(journal: Journal) -> list[OwnQuestion]:
    return [OwnQuestion.model_validate(each) for each in journal.questions]


def own_questions(store: Store, actor: Actor, version_id: str) -> list[OwnQuestion]:
    """For anyone who may answer a survey about this version."""
    with store.reading() as db:
        return questions_of(require_version(db, actor, version_id)[1])


def set_own_questions(store: Store, actor: Actor, journal_id: str, questions: Sequence[OwnQuestion]) -> None:
    """Ask these from now on. One with no text is left out."""
    tidy = (each.model_copy(update={"text": one_line(each.text, "A question")}) for each in questions)
    asked = [each for each in tidy if each.text]
    if len(asked) > MAX_OWN_QUESTIONS:
        raise LabError(f"A group can add {MAX_OWN_QUESTIONS} questions to its survey.")
    if len({each.text for each in asked}) < len(asked):
        raise LabError("Your two questions are the same. Change one, or leave it empty.")
    with store.writing() as db:
        journal = change_journal(db, actor, journal_id)
        old, new = ([each.text for each in side] for side in (questions_of(journal), asked))
        gone, added = [each for each in old if each not in new], [each for each in new if each not in old]
        for before, after in zip_longest(gone, added, fillvalue=""):
            log_change(db, actor, journal.id, "question", before, after)
        journal.questions = [each.model_dump() for each in asked]


def asked_answers(db: Session, journal: Journal, answers: Mapping[str, int | str] | None) -> OwnAnswers:
    """The answers to store. An earlier question counts too: its survey may have been open on a phone."""
    given = {question: answer for question, answer in (answers or {}).items() if answer}
    if other := given.keys() - {each.text for each in questions_of(journal)}:
        earlier = db.scalars(select(DetailEdit.before).filter_by(journal_id=journal.id, part="question"))
        if unasked := other - set(earlier):
            raise LabError(f"This survey never asked {quoted(min(unasked))}.")
    return given
