"""The room at a glance: every group against every step, and who needs someone to come over."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_lab.classroom import tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Seat, Step, Table
from playtest_lab.classroom.schema.teaching import HelpRequest, Visit
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables.model import TableInfo
from playtest_lab.classroom.teaching.assignments import AssignmentInfo, class_assignments, for_staff
from playtest_lab.classroom.teaching.facts import gather
from playtest_lab.classroom.teaching.participants import Participant, group_names, participants
from playtest_lab.classroom.teaching.progress import LabProgress, Marker
from playtest_lab.classroom.teaching.student_work import SITTING

PRESENT_FOR = timedelta(minutes=3)
STUCK_AFTER = timedelta(minutes=10)
IDLE_TABLE = timedelta(minutes=30)


@dataclass(frozen=True)
class GroupLine:
    id: str
    name: str
    members: list[tuple[str, bool]]
    """Each name, and whether they are here. Whoever has handed in stays listed with that group."""
    progress: LabProgress
    late: bool
    """Someone in it handed in, or has yet to, after their own due time."""
    extended: bool
    stuck_for: timedelta | None
    regrouped: bool
    """Some of those who handed in with it are in other groups now."""

    @property
    def present(self) -> int:
        return sum(here for _, here in self.members)


@dataclass(frozen=True)
class Call:
    id: str
    assignment_id: str
    lab: str
    group_id: str
    group: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Dashboard:
    assignment: AssignmentInfo
    groups: list[GroupLine]
    calls: list[Call]
    """Requests for help on any of the class's open labs, the oldest first."""
    tables: list[TableInfo]


@dataclass(frozen=True)
class Overview:
    """The dashboard for a projector. It holds numbers only, so it cannot name anyone."""

    groups: int
    present: int
    done: list[int]
    working: list[int]
    """For each step: how many groups have done it, and for how many it is next."""
    calls: int
    tables: int


def get_dashboard(store: Store, actor: Actor, assignment_id: str, online: Collection[str] = ()) -> Dashboard:
    """`online` holds the ids of people who have a page open, and so are here even if they touch nothing."""
    with store.reading() as db:
        info, at = for_staff(db, actor, assignment_id), now()
        facts, marker = gather(db, info), Marker(info.lab)
        moved, playing = _last_moves(db, info.class_id)
        visits, everyone = _visits(db, info.id), participants(db, info)
        names = group_names(db, info.class_id, everyone)
        members: dict[str, list[Participant]] = {key: [] for key, each in facts.items() if each.handed_in_at}
        for each in everyone:
            if each.signature or info.is_for(each.person.id):
                members.setdefault(each.working_with, []).append(each)

        def is_here(person: Person) -> bool:
            last = max(filter(None, (person.last_seen, moved.get(person.id))), default=None)
            return person.id in online or (last is not None and at - last < PRESENT_FOR)

        groups = []
        formed = dict(db.execute(select(Group.id, Group.created_at).filter_by(class_id=info.class_id)).all())
        for group_id, listed in members.items():
            ids = [each.person.id for each in listed]
            for person_id in moved.keys() & ids:
                facts[group_id].note(moved[person_id])
            progress = marker.progress(facts[group_id])
            people = [(each.label, is_here(each.person)) for each in listed]
            arrivals = [visits[person_id] for person_id in visits.keys() & ids]
            at_work = progress.next and arrivals and any(here for _, here in people)
            began = max(formed[group_id], min(arrivals, default=at))
            quiet = at - max(began, facts[group_id].active_at or began)
            groups.append(
                GroupLine(
                    id=group_id,
                    name=names[group_id],
                    members=people,
                    progress=progress,
                    late=_is_late(info, listed, progress.handed_in_at, at),
                    extended=bool(info.extensions.keys() & ids),
                    stuck_for=quiet if at_work and quiet >= STUCK_AFTER else None,
                    regrouped=any(each.person.group_id != group_id for each in listed),
                )
            )
        groups.sort(key=lambda each: in_order(each.name))
        calls = _calls(db, class_assignments(db, actor, [info.class_id]), everyone, names)
    running = tables.running_tables(store, actor, info.class_id)
    live = [each for each in running if each.id in playing or at - each.created_at < IDLE_TABLE]
    return Dashboard(info, groups, calls, live)


def overview(store: Store, actor: Actor, assignment_id: str, online: Collection[str] = ()) -> Overview:
    board = get_dashboard(store, actor, assignment_id, online)
    progress = [group.progress for group in board.groups]
    steps = range(len(board.assignment.lab.steps))
    return Overview(
        groups=len(progress),
        present=sum(group.present for group in board.groups),
        done=[sum(each.steps[at].done for each in progress) for at in steps],
        working=[sum(each.next is each.steps[at] for each in progress) for at in steps],
        calls=len(board.calls),
        tables=len(board.tables),
    )


def in_order(name: str) -> list[str]:
    """So that Group 2 comes before Group 10."""
    return [word.rjust(12, "0") if word.isdigit() else word for word in name.casefold().split()]


def _last_moves(db: Session, class_id: str) -> tuple[dict[str, datetime], set[str]]:
    """When each person's unfinished games last moved, and the tables that have moved lately."""
    last = select(Step.made_at).where(Step.table_id == Table.id).order_by(Step.n.desc()).limit(1)
    query = select(Table.id, Seat.person_id, last.scalar_subquery()).join(Seat, Seat.table_id == Table.id)
    query = query.where(Table.status == "playing", Table.class_id == class_id, Seat.person_id.is_not(None))
    moved: dict[str, datetime] = {}
    playing = set()
    for table_id, person_id, at in db.execute(query):
        if person_id and at and now() - at < IDLE_TABLE:
            moved[person_id] = max(at, moved.get(person_id, at))
            playing.add(table_id)
    return moved, playing


def _visits(db: Session, assignment_id: str) -> dict[str, datetime]:
    """When each student sat down to the lab, in this sitting."""
    query = select(Visit.person_id, Visit.arrived_at).where(Visit.assignment_id == assignment_id)
    return dict(db.execute(query.where(Visit.arrived_at > now() - SITTING)).all())


def _is_late(
    info: AssignmentInfo, members: list[Participant], handed_in_at: datetime | None, at: datetime
) -> bool:
    if handed_in_at:
        return any(info.is_late(each.person.id, each.signature.at) for each in members if each.signature)
    joined = [each for each in members if each.person.joined_at]
    return any(info.is_late(each.person.id, at) for each in joined or members)


def _calls(
    db: Session, labs: list[AssignmentInfo], everyone: list[Participant], names: dict[str, str]
) -> list[Call]:
    """A call counts while someone in its group has its lab."""
    open_labs = {each.id: each for each in labs if each.is_open}
    waiting = select(HelpRequest).where(
        HelpRequest.assignment_id.in_(open_labs), HelpRequest.closed_at.is_(None)
    )
    calls = []
    for row in db.scalars(waiting.order_by(HelpRequest.created_at)):
        info = open_labs[row.assignment_id]
        if any(each.person.group_id == row.group_id and info.is_for(each.person.id) for each in everyone):
            calls.append(
                Call(
                    row.id,
                    info.id,
                    info.lab.title,
                    row.group_id,
                    names[row.group_id],
                    row.text,
                    row.created_at,
                )
            )
    return calls
