"""A student at work on a lab: where they stand, opening a step, and answering."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor, Refused, check_text
from playtest_lab.classroom.journal.fields import COLLISION
from playtest_lab.classroom.people import names
from playtest_lab.classroom.schema.base import Id, now
from playtest_lab.classroom.schema.journal import IS_CURRENT, Journal, Version
from playtest_lab.classroom.schema.teaching import (
    Answer,
    ChosenJournal,
    GradedStudent,
    HandIn,
    HelpRequest,
    Reflection,
    Signer,
    Visit,
)
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import lab as tasks
from playtest_lab.classroom.teaching.assignments import (
    AssignmentInfo,
    class_assignments,
    for_student,
)
from playtest_lab.classroom.teaching.facts import gather, suits
from playtest_lab.classroom.teaching.lab_rulebooks import version_of_rulebook
from playtest_lab.classroom.teaching.progress import LabProgress, Marker

MAX_ANSWER_LENGTH = 8_000
MAX_SAVES = 200
SITTING = timedelta(hours=3)

_ASSIGNMENT, _PERSON = bindparam("assignment", type_=Id), bindparam("person", type_=Id)
_SIGNED_WITH = (
    select(HandIn.group_id)
    .join(Signer)
    .where(HandIn.assignment_id == _ASSIGNMENT, Signer.person_id == _PERSON)
    .order_by(HandIn.created_at.desc())
    .limit(1)
)
_REFLECTED_AND_ASKED = select(
    select(Reflection).filter_by(assignment_id=_ASSIGNMENT, person_id=_PERSON).exists(),
    select(HelpRequest)
    .filter_by(assignment_id=_ASSIGNMENT, group_id=bindparam("group"), closed_at=None)
    .exists(),
    select(HelpRequest)
    .filter_by(assignment_id=_ASSIGNMENT, group_id=bindparam("group"), reply_is_new=True)
    .exists(),
)


@dataclass(frozen=True)
class Standing:
    """One assignment, as it stands for one student."""

    assignment: AssignmentInfo
    person_id: str
    progress: LabProgress
    moved_on: bool
    """They handed in with another group, or no longer have the lab. Only receipts and a grade show."""
    left_out: bool
    """Their group has handed in, but they were not part of it."""
    owes_reflection: bool
    asked_for_help: bool
    has_new_reply: bool

    @property
    def finished(self) -> bool:
        return self.progress.next is None and not self.owes_reflection


@dataclass(frozen=True)
class Written:
    step_id: str
    question: str
    text: str
    number: int
    author: str
    at: datetime


def my_assignments(store: Store, actor: Actor) -> list[Standing]:
    """A student's open assignments: the unfinished first, and of those the soonest due."""
    with store.reading() as db:
        infos = class_assignments(db, actor, [actor.class_id] if actor.class_id else [])
        found = [each for info in infos if info.is_open and (each := _standing(db, actor, info))]

    def urgency(each: Standing) -> tuple[bool, bool, bool, str]:
        info, due = each.assignment, each.assignment.due_for(each.person_id)
        # A lab that was missed weeks ago must not be listed before today's.
        missed = info.is_late(each.person_id, now() - timedelta(days=1))
        return each.finished, missed, due is None, str(due)

    return sorted(found, key=urgency)


def my_standing(store: Store, actor: Actor, assignment_id: str) -> Standing:
    with store.reading() as db:
        standing = _standing(db, actor, for_student(db, actor, assignment_id, working=False))
    if standing is None:
        raise Refused("This assignment is for other groups than yours.")
    return standing


def signed_with(db: Session, assignment_id: str, person_id: str) -> str | None:
    """The group of the last hand-in that this student was part of."""
    return db.scalar(_SIGNED_WITH, {"assignment": assignment_id, "person": person_id})


def _standing(db: Session, actor: Actor, info: AssignmentInfo) -> Standing | None:
    signed = signed_with(db, info.id, actor.person_id)
    has_lab = info.is_for(actor.person_id)
    if not (signed or has_lab or db.get(GradedStudent, (info.id, actor.person_id))):
        return None
    group_id = signed or actor.group_id
    facts = gather(db, info, group_id)[group_id]
    left_out = not signed and facts.handed_in_at is not None
    if left_out:
        facts.handed_in_at, facts.done_at_hand_in = None, ()
    moved_on = group_id != actor.group_id or not has_lab
    progress = (
        LabProgress((), handed_in_at=facts.handed_in_at) if moved_on else Marker(info.lab).progress(facts)
    )
    whose = {"assignment": info.id, "person": actor.person_id, "group": actor.group_id}
    reflected, asked, answered = db.connection().execute(_REFLECTED_AND_ASKED, whose).one()
    owes = bool(info.lab.reflection and (signed or has_lab)) and not info.released and not reflected
    return Standing(info, actor.person_id, progress, moved_on, left_out, owes, asked, answered)


def note_arrival(store: Store, actor: Actor, assignment_id: str) -> None:
    """It writes at most once in a sitting."""
    with store.reading() as db:
        for_student(db, actor, assignment_id)
        visit = db.get(Visit, (assignment_id, actor.person_id))
    if visit is None or now() - visit.arrived_at > SITTING:
        with store.writing() as db:
            db.merge(Visit(assignment_id=assignment_id, person_id=actor.person_id, arrived_at=now()))


def choose_journal(store: Store, actor: Actor, assignment_id: str, journal_id: str) -> None:
    with store.writing() as db:
        info = for_student(db, actor, assignment_id)
        journal.require_journal(db, actor, journal_id, write=True)
        if not suits(
            info.lab,
            db.scalar(select(Version.game_id).join(Journal, IS_CURRENT).where(Journal.id == journal_id)),
        ):
            raise LabError("That journal is about another kind of game than this lab.")
        db.merge(ChosenJournal(assignment_id=info.id, group_id=actor.group_id, journal_id=journal_id))


def version_for_step(store: Store, actor: Actor, assignment_id: str, step_id: str) -> journal.RulesVersion:
    """The rules that a step's tool should open with, made if need be."""
    with store.reading() as db:
        info = for_student(db, actor, assignment_id)
        journal_id = gather(db, info, actor.group_id)[actor.group_id].journal_id
    lab, task = info.lab, info.lab.step(step_id).task
    if lab.game_id is None:
        if journal_id is None:
            raise LabError("First choose the game that your group is doing this lab on.")
        return _current(store, actor, journal_id)
    if lab.rulebook and journal_id:
        _follow_rulebook(store, actor, journal_id, lab)
    named = isinstance(task, tasks.NamesRules) and bool(task.preset or task.options)
    at_start = isinstance(task, tasks.Play) and task.rules == "start"
    if at_start and not named:
        return _with_rules(store, actor, journal_id, lab)
    current = _current(store, actor, journal_id) if journal_id else _with_rules(store, actor, None, lab)
    if not named:
        return current
    # A step with its own rules leaves the current version alone, so the next patch still builds on that.
    other = _with_rules(store, actor, current.journal_id, lab, task)
    journal.make_current(store, actor, current.id)
    return other


def _follow_rulebook(store: Store, actor: Actor, journal_id: str, lab: tasks.Lab) -> None:
    """A rulebook that the instructor has corrected joins the journal. A group's patches stay current."""
    if all(each.game != lab.game_ref for each in journal.list_versions(store, actor, journal_id)):
        current = _current(store, actor, journal_id)
        _with_rules(store, actor, journal_id, lab)
        if current.parent_id:
            journal.make_current(store, actor, current.id)


def _current(store: Store, actor: Actor, journal_id: str) -> journal.RulesVersion:
    return journal.get_version(store, actor, journal.get_journal(store, actor, journal_id).current_version_id)


def _with_rules(
    store: Store, actor: Actor, journal_id: str | None, lab: tasks.Lab, task: tasks.Task | None = None
) -> journal.RulesVersion:
    settings = lab.settings(task)
    for version in journal.list_versions(store, actor, journal_id) if journal_id else []:
        if version.game == lab.game_ref and version.settings == settings and not version.house_rules:
            return version
    if lab.rulebook:
        return version_of_rulebook(store, actor, lab.game, settings, journal_id)
    # With a preset the version is a starting point of its own, and not an unexplained change.
    preset = lab.rules(task)[0] or next(iter(lab.game.about.presets), None)
    return journal.version_for(store, actor, lab.header.game, preset, settings, journal_id)


def mark_read(store: Store, actor: Actor, assignment_id: str, step_id: str) -> None:
    with store.writing() as db:
        step = for_student(db, actor, assignment_id).lab.step(step_id)
        if not isinstance(step.task, tasks.Read):
            raise LabError("That step is done by doing it, not by ticking it.")
        ours = {"assignment_id": assignment_id, "group_id": actor.group_id, "step_id": step_id, "number": 0}
        if db.scalar(select(Answer.id).filter_by(**ours)) is None:
            db.add(Answer(**ours, question=step.title, author_id=actor.person_id))


def answer(store: Store, actor: Actor, assignment_id: str, step_id: str, text: str, seen: int = 0) -> bool:
    """Replace answer number `seen`. True if a teammate saved meanwhile, and it now holds both texts."""
    text = check_text(text, "The answer", MAX_ANSWER_LENGTH, required=True)
    with store.writing() as db:
        step = for_student(db, actor, assignment_id).lab.step(step_id)
        if not isinstance(step.task, tasks.AnswerQuestion):
            raise LabError("That step asks no question.")
        ours = {"assignment_id": assignment_id, "group_id": actor.group_id, "step_id": step_id}
        last = db.scalar(select(Answer).filter_by(**ours).order_by(Answer.number.desc()).limit(1))
        number, theirs = (last.number, last.text) if last else (0, "")
        collided = number != seen and theirs not in text
        if text == theirs or (collided and text in theirs):
            return collided
        if number >= MAX_SAVES:
            raise LabError(f"An answer can be saved {MAX_SAVES} times, and this one has been.")
        text = f"{theirs}\n\n{COLLISION}\n{text}" if collided else text
        db.add(Answer(**ours, number=number + 1, question=step.title, text=text, author_id=actor.person_id))
    return collided


def my_answers(store: Store, actor: Actor, assignment_id: str) -> dict[str, Written]:
    with store.reading() as db:
        for_student(db, actor, assignment_id)
        return answers_of(db, assignment_id, actor.group_id)


def answers_of(db: Session, assignment_id: str, group_id: str) -> dict[str, Written]:
    """The last answer to each question, even one that has since been taken out of the lab."""
    query = select(Answer).filter_by(assignment_id=assignment_id, group_id=group_id).where(Answer.text != "")
    last = {row.step_id: row for row in db.scalars(query.order_by(Answer.number))}
    authors = names(db, [row.author_id for row in last.values() if row.author_id])
    return {
        key: Written(
            key, row.question, row.text, row.number, authors.get(row.author_id or "", ""), row.created_at
        )
        for key, row in last.items()
    }
