"""Grades by rubric, with adjustments for individuals. Students see their own, once released."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.wording import quoted
from playtest_lab.classroom.access import Actor, Collision, Refused, check_text
from playtest_lab.classroom.people import distinct_names
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.teaching import Adjustment, Grade, GradedStudent, HandIn, Signer
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import AssignmentInfo, for_staff, for_student
from playtest_lab.classroom.teaching.lab import Criterion, Lab
from playtest_lab.classroom.teaching.participants import Participant, participants
from playtest_lab.classroom.teaching.terms import instructors_row, require_groups

MAX_COMMENT_LENGTH = 4_000
Remark = tuple[float | None, str]
"""Points, or None if not yet given, and a comment."""


@dataclass(frozen=True)
class Mark:
    id: str
    name: str
    out_of: float
    points: float | None
    comment: str = ""


@dataclass(frozen=True)
class GroupGrade:
    marks: list[Mark]
    comment: str
    hand_in_number: int
    revision: int

    @property
    def points(self) -> float | None:
        """None until every criterion is marked."""
        given = [mark.points for mark in self.marks if mark.points is not None]
        return round(sum(given), 2) if len(given) == len(self.marks) else None

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.marks), 2)

    def fits(self, lab: Lab) -> bool:
        """False if the rubric's criteria or points have changed since."""
        marked = {mark.id: mark.out_of for mark in self.marks}
        return marked == {each.id: each.points for each in lab.header.rubric}


@dataclass(frozen=True)
class OwnGrade:
    group: GroupGrade
    adjustment: float = 0
    note: str = ""

    @property
    def points(self) -> float | None:
        shared = self.group.points
        return None if shared is None else max(0, round(shared + self.adjustment, 2))

    @property
    def overrun(self) -> str:
        """How the adjustment takes the grade out of its range, or nothing if it does not."""
        shared, total = self.group.points, self.group.out_of
        reached = round((shared or 0) + self.adjustment, 2)
        if shared is None or 0 <= reached <= total:
            return ""
        end = f"above the total of {total:g}" if reached > 0 else "below zero, so the grade is 0"
        return f"{shared:g} adjusted by {self.adjustment:+g} makes {reached:g}, which is {end}."

    def feedback(self) -> str:
        lines = [
            f"{mark.name}: {mark.points or 0:g}/{mark.out_of:g}. {mark.comment}".strip()
            for mark in self.group.marks
        ]
        own = f"For you: {self.adjustment:+g}. {self.note}" if self.adjustment else self.note
        return "\n".join(filter(None, [*lines, self.group.comment, own.strip()]))


def group_grade(row: Grade) -> GroupGrade:
    return GroupGrade([Mark(**each) for each in row.marks], row.comment, row.hand_in_number, row.revision)


def own_grade(grade: GroupGrade, adjustment: Adjustment | None) -> OwnGrade:
    return OwnGrade(grade, adjustment.points, adjustment.comment) if adjustment else OwnGrade(grade)


def save_grade(
    store: Store,
    actor: Actor,
    assignment_id: str,
    group_id: str,
    marks: Mapping[str, Remark],
    comment: str = "",
    adjustments: Mapping[str, Remark] | None = None,
    hand_in_number: int = 0,
    seen: int = 0,
) -> None:
    """Replace revision `seen` of a group's grade. `marks` go by criterion, and `adjustments` by person.

    `hand_in_number` is the copy that was read, or 0 if there was none.
    """
    comment = check_text(comment, "The comment for the group", MAX_COMMENT_LENGTH)
    with store.writing() as db:
        info = for_staff(db, actor, assignment_id)
        require_groups(db, info.class_id, [group_id])
        rubric = info.lab.header.rubric
        if set(marks) - {criterion.id for criterion in rubric}:
            raise LabError("The rubric has changed since you opened it; check your marks and save again.")
        own = [(_student(db, info, key), remark) for key, remark in (adjustments or {}).items()]
        _check_ranges(info.lab, marks, own)
        row = db.get(Grade, (info.id, group_id)) or Grade(
            assignment_id=info.id, group_id=group_id, revision=0
        )
        if row.revision != seen:
            raise Collision("Someone else has just graded this group; saving again will replace their marks.")
        row.marks = [asdict(_mark(each, *marks.get(each.id, (None, "")))) for each in rubric]
        row.comment, row.hand_in_number, row.revision = comment, hand_in_number, seen + 1
        row.grader_id, row.graded_at = actor.person_id, now()
        db.add(row)
        for each in _to_be_graded(db, info, group_id, hand_in_number):
            db.merge(GradedStudent(assignment_id=info.id, person_id=each, group_id=group_id))
        for person, remark in own:
            _adjust(db, info, person, *remark)


def counted_members(members: list[Participant], group_id: str, handed_in: bool) -> list[Participant]:
    """Of those listed with a group, whom its marks are for."""
    # Marks for a group that nobody has joined can only be meant for its places on the roster.
    anyone_joined = any(each.person.joined_at for each in members)
    return [
        each
        for each in members
        if each.graded_with == group_id
        or (each.person.joined_at and (each.signature or not handed_in))
        or not (anyone_joined or handed_in)
    ]


def _to_be_graded(db: Session, info: AssignmentInfo, group_id: str, copy: int) -> set[str]:
    members = [each for each in participants(db, info) if each.has_lab and each.listed_with == group_id]
    copies = select(HandIn.id).filter_by(assignment_id=info.id, group_id=group_id)
    counted = {
        each.person.id for each in counted_members(members, group_id, bool(db.scalar(copies.limit(1))))
    }
    if copy:
        # Someone who signed only a copy that arrived during the marking was not on the grader's screen.
        read = select(Signer.person_id).where(Signer.hand_in_id.in_(copies.where(HandIn.number <= copy)))
        counted &= set(db.scalars(read))
    return counted


def count_in(store: Store, actor: Actor, assignment_id: str, person_id: str) -> None:
    """Give a student their present group's last hand-in and its grade, in place of any other group's."""
    with store.writing() as db:
        info = for_staff(db, actor, assignment_id)
        group_id = _student(db, info, person_id).group_id
        ours = select(HandIn.id).filter_by(assignment_id=info.id, group_id=group_id)
        last = db.scalar(ours.order_by(HandIn.number.desc()).limit(1))
        grade = db.get(Grade, (info.id, group_id))
        if last is None and grade is None:
            raise LabError("That student's group has no hand-in and no grade yet.")
        others = select(HandIn.id).where(HandIn.assignment_id == info.id, HandIn.id.not_in(ours))
        db.execute(delete(Signer).where(Signer.person_id == person_id, Signer.hand_in_id.in_(others)))
        if last:
            db.merge(Signer(hand_in_id=last, person_id=person_id))
        db.merge(GradedStudent(assignment_id=info.id, person_id=person_id, group_id=group_id))


def release_grades(store: Store, actor: Actor, assignment_id: str, released: bool = True) -> None:
    with store.writing() as db:
        instructors_row(db, actor, assignment_id).released_at = now() if released else None


def my_grade(store: Store, actor: Actor, assignment_id: str) -> OwnGrade | None:
    """None until it is complete and released."""
    with store.reading() as db:
        info = for_student(db, actor, assignment_id, working=False)
        graded = db.get(GradedStudent, (info.id, actor.person_id))
        row = db.get(Grade, (info.id, graded.group_id)) if info.released and graded else None
        if row is None or group_grade(row).points is None:
            return None
        return own_grade(group_grade(row), db.get(Adjustment, (info.id, actor.person_id)))


def _check_ranges(lab: Lab, marks: Mapping[str, Remark], own: list[tuple[Person, Remark]]) -> None:
    """Names every number that is out of range, so that one round of corrections is enough."""
    labels = distinct_names([person for person, _ in own])
    ranges = [
        (f"The mark for {quoted(each.name)}", 0.0, each.points, marks.get(each.id, (None, ""))[0])
        for each in lab.header.rubric
    ] + [
        (f"The adjustment for {labels[who.id]}", -lab.out_of, lab.out_of, points) for who, (points, _) in own
    ]
    faults = [
        f"{what} must be from {least:g} to {most:g}, not {points:.12g}."
        for what, least, most, points in ranges
        if points is not None and not least <= points <= most
    ]
    if faults:
        raise LabError(" ".join([*faults, "Nothing was saved."]))


def _mark(criterion: Criterion, points: float | None, comment: str) -> Mark:
    comment = check_text(comment, f"The comment on {quoted(criterion.name)}", MAX_COMMENT_LENGTH)
    return Mark(criterion.id, criterion.name, criterion.points, points and round(points, 2), comment)


def _student(db: Session, info: AssignmentInfo, person_id: str) -> Person:
    person = db.get(Person, person_id)
    if person is None or person.class_id != info.class_id:
        raise Refused("That is not a student of this class.")
    return person


def _adjust(db: Session, info: AssignmentInfo, person: Person, points: float | None, comment: str) -> None:
    points, comment = points or 0, check_text(comment, f"The comment for {person.name}", MAX_COMMENT_LENGTH)
    db.execute(delete(Adjustment).filter_by(assignment_id=info.id, person_id=person.id))
    if points or comment:
        db.add(
            Adjustment(assignment_id=info.id, person_id=person.id, points=round(points, 2), comment=comment)
        )
