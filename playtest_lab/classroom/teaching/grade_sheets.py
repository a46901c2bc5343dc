"""Everything that staff grade from, and the grades as a table or for a gradebook."""

from collections import defaultdict
from dataclasses import dataclass, replace

from sqlalchemy import select

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.teaching import Adjustment, Grade
from playtest_lab.classroom.sheets import gradebook
from playtest_lab.classroom.sheets.students import Student
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import clock
from playtest_lab.classroom.teaching.assignments import AssignmentInfo, for_staff
from playtest_lab.classroom.teaching.dashboard import in_order
from playtest_lab.classroom.teaching.facts import gather
from playtest_lab.classroom.teaching.grades import (
    GroupGrade,
    OwnGrade,
    counted_members,
    group_grade,
    own_grade,
)
from playtest_lab.classroom.teaching.hand_ins import Receipt, Reflected, receipts_of, reflections_of
from playtest_lab.classroom.teaching.participants import Participant, group_names, participants
from playtest_lab.classroom.teaching.progress import LabProgress, Marker
from playtest_lab.classroom.teaching.student_work import Written, answers_of
from playtest_lab.classroom.teaching.terms import require_groups


@dataclass(frozen=True)
class StudentLine:
    id: str
    student: Student
    label: str
    """Their name, with what tells them from a namesake."""
    joined: bool
    """False for a place on the roster that nobody has claimed."""
    counts: bool
    """Whether saving the group's marks gives them the grade. If not, staff can count them in."""
    receipt: Receipt | None
    """The last copy that they were part of, marked late by their own due time."""
    contributions: dict[str, int]
    reflection: Reflected | None
    grade: OwnGrade | None

    @property
    def exported_name(self) -> str:
        """Where another column tells namesakes apart, the name stays as the roster has it."""
        who = self.student
        return who.name if who.id or who.email or who.login else self.label


@dataclass(frozen=True)
class GradingLine:
    id: str
    name: str
    students: list[StudentLine]
    receipts: list[Receipt]
    """The newest first."""
    grade: GroupGrade | None
    newcomers: dict[str, str]
    """Names by id, of present members who are graded with an earlier group."""

    @property
    def graded(self) -> bool:
        return self.grade is not None and self.grade.points is not None

    def why_ungraded(self, line: StudentLine) -> str:
        """For a member who has no grade although the group has one. Otherwise empty."""
        if line.grade or not self.graded:
            return ""
        return "Not part of the work that was graded." if line.joined else "Has not joined the class."

    @property
    def handed_in_since(self) -> bool:
        return bool(self.grade and self.receipts and self.receipts[0].number > self.grade.hand_in_number)

    @property
    def unread(self) -> str:
        """Says which copy the marks are for, if it is not the last."""
        if not (self.grade and self.handed_in_since):
            return ""
        read = self.grade.hand_in_number
        marked = f"are for copy {read}" if read else "were given before any hand-in"
        return f"Copy {self.receipts[0].number} was handed in after grading; the marks {marked}."


@dataclass(frozen=True)
class GradeSheet:
    assignment: AssignmentInfo
    groups: list[GradingLine]
    others: list[Student]
    """The students of the class who were not set this lab."""

    @property
    def handed_in_since(self) -> list[GradingLine]:
        return [each for each in self.groups if each.handed_in_since]

    @property
    def on_earlier_rubric(self) -> list[GradingLine]:
        return [each for each in self.groups if each.grade and not each.grade.fits(self.assignment.lab)]

    def for_gradebook(self) -> list[gradebook.Grade]:
        """Every student of the class, so that namesakes are noticed."""
        return [
            gradebook.Grade(line.student, self.points(line), self.feedback(group, line))
            for group in self.groups
            for line in group.students
        ] + [gradebook.Grade(student, None) for student in self.others]

    def points(self, line: StudentLine) -> float | None:
        """Out of the rubric's present total, even if the rubric was another when they were graded."""
        if line.grade is None or line.grade.points is None:
            return None
        return round(line.grade.points * self.assignment.lab.out_of / line.grade.group.out_of, 2)

    def table(self) -> tuple[list[str], list[list[object]]]:
        info, rubric = self.assignment, self.assignment.lab.header.rubric
        header = ["Name", "ID", "Email", "Username", "Group", "Points", "Out of", "Note"]
        header += [*(each.name for each in rubric), "Adjustment", "Handed in", "Late", "Receipt", "Feedback"]
        rows: list[list[object]] = []
        for group in self.groups:
            for line in group.students:
                who, grade = line.student, line.grade
                last = line.receipt
                notes = (
                    [group.unread, self._scaling(line), grade.overrun]
                    if grade
                    else [group.why_ungraded(line)]
                )
                rows.append(
                    [
                        *(
                            line.exported_name,
                            who.id,
                            who.email,
                            who.login,
                            group.name,
                            self.points(line),
                            info.lab.out_of,
                        ),
                        " ".join(filter(None, notes)) or None,
                        *self._parts(grade),
                        f"{clock.local_time(last.at, info.time_zone):%Y-%m-%d %H:%M}" if last else None,
                        "late" if last and last.late else None,
                        last.code if last else None,
                        self.feedback(group, line) or None,
                    ]
                )
        return header, rows

    def _parts(self, grade: OwnGrade | None) -> list[object]:
        """A cell for each criterion, and one for the adjustment."""
        lab = self.assignment.lab
        if grade is None:
            return [None] * (len(lab.header.rubric) + 1)
        given = {mark.id: mark for mark in grade.group.marks if mark.points is not None}
        marks = [given.get(each.id) for each in lab.header.rubric]
        if grade.group.fits(lab):
            return [*(mark and mark.points for mark in marks), grade.adjustment or None]
        # As bare numbers they would be read against today's maxima, and would not add up to the points.
        return [
            *(mark and f"was {mark.points:g} of {mark.out_of:g}" for mark in marks),
            f"was {grade.adjustment:+g}" if grade.adjustment else None,
        ]

    def _scaling(self, line: StudentLine) -> str:
        grade, lab = line.grade, self.assignment.lab
        if grade is None or grade.group.fits(lab):
            return ""
        if grade.points is None:
            return "Partly graded on an earlier rubric."
        scaled = f", scaled to {self.points(line):g} of {lab.out_of:g}" * (grade.group.out_of != lab.out_of)
        return f"Graded on an earlier rubric: {grade.points:g} of {grade.group.out_of:g}{scaled}."

    def feedback(self, group: GradingLine, line: StudentLine) -> str:
        if line.grade is None or line.grade.points is None:
            return ""
        return "\n".join(filter(None, [line.grade.feedback(), self._scaling(line), group.unread]))


def grade_sheet(store: Store, actor: Actor, assignment_id: str) -> GradeSheet:
    with store.reading() as db:
        info = for_staff(db, actor, assignment_id)
        everyone = participants(db, info)
        names = group_names(db, info.class_id, everyone)
        copies = {each.id: each for each in receipts_of(db, actor, info)}
        graded = db.scalars(select(Grade).filter_by(assignment_id=info.id))
        grades = {row.group_id: group_grade(row) for row in graded}
        adjusted = {
            row.person_id: row for row in db.scalars(select(Adjustment).filter_by(assignment_id=info.id))
        }
        reflections = reflections_of(db, info.id)
    receipts: dict[str, list[Receipt]] = defaultdict(list)
    for receipt in copies.values():
        receipts[receipt.group_id].append(receipt)
    members: dict[str, list[Participant]] = {group_id: [] for group_id in receipts}
    newcomers: dict[str, dict[str, str]] = defaultdict(dict)
    for each in everyone:
        if each.has_lab:
            members.setdefault(each.listed_with, []).append(each)
            present = each.person.group_id
            if each.listed_with != present and (present in receipts or present in grades):
                newcomers[present][each.person.id] = each.label

    def line(each: Participant, counts: bool) -> StudentLine:
        key, signed, grade = each.person.id, each.signature, grades.get(each.graded_with or "")
        return StudentLine(
            id=key,
            student=_student(each.person),
            label=each.label,
            joined=each.person.joined_at is not None,
            counts=counts,
            receipt=replace(copies[signed.hand_in_id], late=info.is_late(key, signed.at)) if signed else None,
            contributions=signed.contributions if signed else {},
            reflection=reflections.get(key),
            grade=own_grade(grade, adjusted.get(key)) if grade else None,
        )

    groups = []
    for key, listed in members.items():
        counted = counted_members(listed, key, key in receipts)
        lines = [line(each, each in counted) for each in listed]
        groups.append(
            GradingLine(key, names[key], lines, receipts.get(key, []), grades.get(key), newcomers[key])
        )
    others = [_student(each.person) for each in everyone if not each.has_lab]
    return GradeSheet(info, sorted(groups, key=lambda each: (in_order(each.name), each.id)), others)


def _student(person: Person) -> Student:
    return Student(person.name, person.student_id or None, person.email or None, login=person.login or None)


def work_so_far(
    store: Store, actor: Actor, assignment_id: str, group_id: str
) -> tuple[LabProgress, list[Written]]:
    """For staff: where a group stands now, and its answers, handed in or not."""
    with store.reading() as db:
        info = for_staff(db, actor, assignment_id)
        require_groups(db, info.class_id, [group_id])
        progress = Marker(info.lab).progress(gather(db, info, group_id)[group_id])
        return progress, list(answers_of(db, info.id, group_id).values())
