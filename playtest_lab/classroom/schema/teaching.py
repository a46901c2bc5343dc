"""Labs, their assignments, what groups do for them, and grades.

Work names its step by the step's id and is never tied to the lab's text, so editing a lab removes none.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, LargeBinary, String, Text, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now

WallClock = String(16)
"""`2027-03-14T23:59` on the class's clock. It stays 23:59 whatever happens to the clock or the time zone."""
_STAFF_ONLY = {"staff_only": True}


def _owner(column: str, *, key: bool = False) -> Mapped[Any]:
    return mapped_column(Id, ForeignKey(column, ondelete="CASCADE"), primary_key=key, index=True)


def _mention(column: str) -> Mapped[Any]:
    return mapped_column(Id, ForeignKey(column, ondelete="SET NULL"), index=True)


class OwnLab(Base):
    """An instructor's own lab file. It is theirs and not a class's, so it outlasts the term."""

    __tablename__ = "labs"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    owner_id: Mapped[str] = _owner("people.id")
    source: Mapped[str] = mapped_column(Text)
    revision: Mapped[int] = mapped_column(default=1)
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Assignment(Base):
    __tablename__ = "assignments"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    class_id: Mapped[str] = _owner("classes.id")
    lab_id: Mapped[str] = mapped_column(Text)
    """Where the lab came from: a shipped file's name, or a row of `labs`. Either may be gone."""
    source: Mapped[str] = mapped_column(Text, info=_STAFF_ONLY)
    """The class's own copy of the lab file, instructor's notes included."""
    revision: Mapped[int] = mapped_column(default=1)
    opens: Mapped[str | None] = mapped_column(WallClock)
    due: Mapped[str | None] = mapped_column(WallClock)
    everyone: Mapped[bool] = mapped_column(default=True)
    """Otherwise it is for the members of `assigned_groups`, and for `assigned_students`."""
    earlier_work_counts: Mapped[bool] = mapped_column(default=True)
    seed: Mapped[int] = mapped_column(BigInteger, info={"secret": True})
    """Every check of its targets plays the games of this seed."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    released_at: Mapped[datetime | None] = mapped_column(Moment)
    withdrawn_at: Mapped[datetime | None] = mapped_column(Moment)


class _OnePerGroup:
    assignment_id: Mapped[str] = _owner("assignments.id", key=True)
    group_id: Mapped[str] = _owner("groups.id", key=True)


class _OnePerStudent:
    assignment_id: Mapped[str] = _owner("assignments.id", key=True)
    person_id: Mapped[str] = _owner("people.id", key=True)


class _ByGroup:
    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    assignment_id: Mapped[str] = _owner("assignments.id")
    group_id: Mapped[str] = _owner("groups.id")
    author_id: Mapped[str | None] = _mention("people.id")
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class AssignedGroup(_OnePerGroup, Base):
    __tablename__ = "assigned_groups"


class AssignedStudent(_OnePerStudent, Base):
    """Has the lab in whichever group they are: they were chosen by name, or have left a chosen group."""

    __tablename__ = "assigned_students"


class Extension(_OnePerStudent, Base):
    __tablename__ = "extensions"

    due: Mapped[str] = mapped_column(WallClock)


class ChosenJournal(_OnePerGroup, Base):
    """The journal that a group does this lab in, where it had a choice."""

    __tablename__ = "chosen_journals"

    journal_id: Mapped[str] = _owner("journals.id")


class Visit(_OnePerStudent, Base):
    """When a student last sat down to a lab. Nobody counts as stuck for the time before that."""

    __tablename__ = "lab_visits"

    arrived_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Answer(_ByGroup, Base):
    """Each saved answer to a question, the last being the one that counts. With no text: a step was read."""

    __tablename__ = "lab_answers"

    step_id: Mapped[str] = mapped_column(Text)
    number: Mapped[int]
    question: Mapped[str] = mapped_column(Text)
    """The step's title at the time."""
    text: Mapped[str] = mapped_column(Text, default="")


class TargetResult(_ByGroup, Base):
    __tablename__ = "target_results"

    step_id: Mapped[str] = mapped_column(Text)
    version: Mapped[str] = mapped_column(Text)
    """The name of the rules version that was checked."""
    settings: Mapped[dict[str, Any]] = mapped_column(JSON)
    checks: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    """For each target: `text`, `value` and `met`."""
    met: Mapped[bool]
    problem: Mapped[str] = mapped_column(Text, default="")
    """Why the games could not be played, if so."""


class HelpRequest(_ByGroup, Base):
    __tablename__ = "help_requests"

    text: Mapped[str] = mapped_column(Text, default="")
    closed_at: Mapped[datetime | None] = mapped_column(Moment)
    reply: Mapped[str] = mapped_column(Text, default="", server_default="")
    replier_id: Mapped[str | None] = _mention("people.id")
    reply_is_new: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Until someone in the group says that they have read it."""


class HandIn(_ByGroup, Base):
    """Never changed once written, except that an erased student's name leaves its report."""

    __tablename__ = "hand_ins"
    __table_args__ = (UniqueConstraint("assignment_id", "group_id", "number"),)

    number: Mapped[int]
    journal_id: Mapped[str | None] = _mention("journals.id")
    digest: Mapped[str] = mapped_column(String(64))
    """The SHA-256 of `report` as it was handed in. The receipt is its beginning."""
    steps_done: Mapped[list[str]] = mapped_column(JSON)
    report: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)


class Signer(Base):
    """A student who was part of a hand-in, and what they had done. Later moves do not change it."""

    __tablename__ = "hand_in_members"

    hand_in_id: Mapped[str] = _owner("hand_ins.id", key=True)
    person_id: Mapped[str] = _owner("people.id", key=True)
    name: Mapped[str] = mapped_column(Text, default="")
    """As the report spells it, so that erasure still finds it after a renaming."""
    contributions: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)


class Reflection(Base):
    """Each saved state of one student's private reflection."""

    __tablename__ = "reflections"

    assignment_id: Mapped[str] = _owner("assignments.id", key=True)
    person_id: Mapped[str] = _owner("people.id", key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str] = mapped_column(Text)
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Grade(_OnePerGroup, Base):
    __tablename__ = "grades"

    marks: Mapped[list[dict[str, Any]]] = mapped_column(JSON, info=_STAFF_ONLY)
    """For each criterion, as the rubric then stood: `id`, `name`, `out_of`, `points` and `comment`."""
    comment: Mapped[str] = mapped_column(Text, default="", info=_STAFF_ONLY)
    hand_in_number: Mapped[int] = mapped_column(default=0)
    """The last copy handed in when it was graded, or 0 if there was none."""
    revision: Mapped[int] = mapped_column(default=1)
    grader_id: Mapped[str | None] = _mention("people.id")
    graded_at: Mapped[datetime] = mapped_column(Moment, default=now)


class GradedStudent(_OnePerStudent, Base):
    """Whose grade a student has. Only staff write this, so nothing that a student does can change it."""

    __tablename__ = "graded_students"

    group_id: Mapped[str] = _owner("groups.id")


class Adjustment(_OnePerStudent, Base):
    """Points added to or taken from one student's share of their group's grade."""

    __tablename__ = "grade_adjustments"

    points: Mapped[float] = mapped_column(info=_STAFF_ONLY)
    comment: Mapped[str] = mapped_column(Text, default="", info=_STAFF_ONLY)
