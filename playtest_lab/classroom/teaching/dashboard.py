"""The room at a glance: every group against every step, and who needs someone to come over."""

from collections import defaultdict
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
from playtest_lab.classroom.schema.teaching import HandIn, HelpRequest, Signer, Visit
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables.model import TableInfo
from playtest_lab.classroom.teaching.assignments import AssignmentInfo, for_staff
from playtest_lab.classroom.teaching.facts import gather
from playtest_lab.classroom.teaching.progress import Marker, Progress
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
    progress: Progress
    late: bool
    stuck_for: timedelta | None
    regrouped: bool
    """Some of those who handed in with it are in other groups now."""

    @property
    def present(self) -> int:
        return sum(here for _, here in self.members)


@dataclass(frozen=True)
class Call:
    group_id: str
    group: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Dashboard:
    assignment: AssignmentInfo
    groups: list[GroupLine]
    calls: list[Call]
    """Requests for help, the oldest first."""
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
        visits, signed = _visits(db, info.id), _signed(db, info.id)
        members: dict[str, list[tuple[str, bool]]] = {
            group_id: [] for group_id, each in facts.items() if each.handed_in_at
        }
        arrivals: dict[str, list[datetime]] = defaultdict(list)
        occupied, regrouped = set(), set()
        rows = select(Person.id, Person.name, Person.last_seen, Person.group_id).order_by(Person.name)
        for person_id, name, seen, present_id in db.execute(rows.where(Person.class_id == info.class_id)):
            occupied.add(present_id)
            # As in grading, so that a shuffle neither hides a hand-in nor makes its authors owe another.
            group_id = signed.get(person_id, present_id)
            if person_id not in signed and not info.is_for(group_id):
                continue
            last = max(filter(None, (seen, moved.get(person_id))), default=None)
            here = person_id in online or (last is not None and at - last < PRESENT_FOR)
            members.setdefault(group_id, []).append((name, here))
            if group_id != present_id:
                regrouped.add(group_id)
            if person_id in visits:
                arrivals[group_id].append(visits[person_id])
            if person_id in moved:
                facts[group_id].note(moved[person_id])
        groups = []
        known = db.execute(select(Group.id, Group.name, Group.created_at).filter_by(class_id=info.class_id))
        for group_id, group, formed in sorted(known, key=lambda each: in_order(each.name)):
            if (people := members.get(group_id)) is not None:
                progress = marker.progress(facts[group_id])
                at_work = progress.next and arrivals[group_id] and any(here for _, here in people)
                began = max(formed, min(arrivals[group_id], default=at))
                quiet = at - max(began, facts[group_id].active_at or began)
                stuck = quiet if at_work and quiet >= STUCK_AFTER else None
                late = info.is_late(group_id, progress.handed_in_at or at)
                groups.append(
                    GroupLine(group_id, group, people, progress, late, stuck, group_id in regrouped)
                )
        calls = [
            each for each in _calls(db, info.id) if each.group_id in occupied and info.is_for(each.group_id)
        ]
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


def _signed(db: Session, assignment_id: str) -> dict[str, str]:
    """For each student who has handed in, the group that they last did it with."""
    query = select(Signer.person_id, HandIn.group_id).join(HandIn).order_by(HandIn.created_at)
    return dict(db.execute(query.where(HandIn.assignment_id == assignment_id)).all())


def _calls(db: Session, assignment_id: str) -> list[Call]:
    query = select(Group.id, Group.name, HelpRequest.text, HelpRequest.created_at).join(HelpRequest)
    waiting = query.where(HelpRequest.assignment_id == assignment_id, HelpRequest.closed_at.is_(None))
    return [Call(*row) for row in db.execute(waiting.order_by(HelpRequest.created_at))]
