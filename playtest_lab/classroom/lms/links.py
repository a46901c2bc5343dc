"""Links in the LMS that open a lab: choosing one (deep linking), and finding the assignment behind one."""

from dataclasses import dataclass
from typing import Any, cast

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem
from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import teaching
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.lms import courses
from playtest_lab.classroom.lms.arrivals import staff_actor
from playtest_lab.classroom.lms.launches import Launch
from playtest_lab.classroom.lms.platforms import check_url, registration
from playtest_lab.classroom.schema.lms import LmsColumn
from playtest_lab.classroom.schema.teaching import Assignment
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import class_assignments
from playtest_lab.classroom.teaching.lab import Lab

_RESOURCE, _LAB = "playtest_resource", "playtest_lab"


@dataclass(frozen=True)
class LabChoice:
    id: str
    lab: Lab
    assigned_in: set[str]
    """The classes that have it already."""


@dataclass(frozen=True)
class LinkReply:
    """The browser posts `token` to `url`, as the field JWT."""

    url: str
    token: str


def labs_to_link(store: Store, launch: Launch) -> list[LabChoice]:
    """The labs that are assigned in the course. An instructor is also offered those that are not."""
    actor, classes = _chooser(store, launch)
    found: dict[str, LabChoice] = {}
    with store.reading() as db:
        for info in class_assignments(db, actor, classes):
            if not info.withdrawn:
                found.setdefault(info.lab_id, LabChoice(info.lab_id, info.lab, set()))
                found[info.lab_id].assigned_in.add(info.class_id)
    for file in teaching.list_labs(store, actor) if actor.role == "instructor" else []:
        found.setdefault(file.id, LabChoice(file.id, file.lab, set()))
    return list(found.values())


def link_lab(store: Store, launch: Launch, lab_id: str, launch_url: str) -> LinkReply:
    """A lab that no class of the course has yet is assigned to them all. No id links to the app itself."""
    actor, classes = _chooser(store, launch)
    settings = launch.deep_linking or {}
    return_url = check_url(str(settings.get("deep_link_return_url", "")), "The LMS's return address")
    link = DeepLinkResource().set_url(launch_url).set_title("Playtest Lab")
    if lab_id:
        choice = next((each for each in labs_to_link(store, launch) if each.id == lab_id), None)
        if choice is None:
            raise LabError("That lab is no longer there. Choose another.")
        for class_id in [] if choice.assigned_in else classes:
            teaching.assign(store, actor, class_id, lab_id)
        with store.writing() as db:
            newest = [row for class_id in classes if (row := _newest(db, class_id, lab_id))]
            resource_id = [column_for(db, row) for row in newest][0].resource_id  # noqa: RUF015 (makes each)
        link.set_title(choice.lab.title).set_custom_params({_RESOURCE: resource_id, _LAB: lab_id})
        if choice.lab.out_of:
            link.set_lineitem(line_item(choice.lab, resource_id))
    with store.reading() as db:
        reply = DeepLink(registration(db, launch.platform_id), launch.deployment_id, cast(Any, settings))
    return LinkReply(return_url, reply.get_response_jwt([link]))


def assignment_behind(store: Store, actor: Actor, launch: Launch) -> tuple[str, str | None]:
    """The class and the assignment that a link opens. It also notes the link's column for grades."""
    resource_id, lab_id = (str(launch.custom.get(name, ""))[:100] for name in (_RESOURCE, _LAB))
    with store.writing() as db:
        course = courses.find_course(db, launch)
        classes = [
            each for each in courses.sections(db, course.id if course else "") if actor.belongs_to(each)
        ]
        found = [row for each in classes if (row := _bind(db, each, resource_id, lab_id, launch.column_url))]
        return (found[0].class_id, found[0].id) if found else (classes[0], None)


def column_for(db: Session, assignment: Assignment) -> LmsColumn:
    """Sections that have the same lab share one column."""
    if column := db.get(LmsColumn, assignment.id):
        return column
    classes = courses.sections(db, courses.require_course(db, assignment.class_id).id)
    columns = select(LmsColumn).join(Assignment).order_by(Assignment.created_at.desc())
    taken = {each.resource_id for each in db.scalars(columns.filter_by(class_id=assignment.class_id))}
    others = db.scalars(
        columns.where(Assignment.class_id.in_(classes), Assignment.lab_id == assignment.lab_id)
    )
    shared = next((each for each in others if each.resource_id not in taken), None)
    column = LmsColumn(
        assignment_id=assignment.id,
        resource_id=shared.resource_id if shared else assignment.id,
        url=shared.url if shared else "",
    )
    db.add(column)
    db.flush()
    return column


def line_item(lab: Lab, resource_id: str) -> LineItem:
    return LineItem().set_label(lab.title).set_score_maximum(lab.out_of).set_resource_id(resource_id)


def _bind(db: Session, class_id: str, resource_id: str, lab_id: str, column_url: str) -> Assignment | None:
    linked = select(Assignment).join(LmsColumn).where(LmsColumn.resource_id == resource_id)
    row = db.scalar(linked.where(Assignment.class_id == class_id))
    if row is None or row.withdrawn_at:
        # The link was copied from last term's course, or the lab was withdrawn and assigned again.
        newest = _newest(db, class_id, lab_id)
        if newest is None or db.get(LmsColumn, newest.id) is not None:
            return newest or row
        if row:
            db.delete(db.get_one(LmsColumn, row.id))
        db.add(LmsColumn(assignment_id=newest.id, resource_id=resource_id, url=""))
        db.flush()
        row = newest
    column = db.get_one(LmsColumn, row.id)
    column.url = column.url or column_url
    return row


def _newest(db: Session, class_id: str, lab_id: str) -> Assignment | None:
    rows = select(Assignment).filter_by(class_id=class_id, lab_id=lab_id, withdrawn_at=None)
    return db.scalar(rows.order_by(Assignment.created_at.desc()).limit(1))


def _chooser(store: Store, launch: Launch) -> tuple[Actor, list[str]]:
    with store.reading() as db:
        actor, course = staff_actor(db, launch), courses.find_course(db, launch)
        if actor is None or course is None or launch.deep_linking is None:
            raise Refused("Only the staff of this course can add a lab to it.")
        return actor, [each for each in courses.sections(db, course.id) if each in actor.staff_of]
