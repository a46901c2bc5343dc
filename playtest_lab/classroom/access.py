"""Who is asking, and the few rules from which every permission is built."""

import re
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.limits import guests_are_limited
from playtest_lab.classroom.schema.people import Group

Role = Literal["visitor", "guest", "student", "assistant", "instructor"]
ALL_GUESTS = "guests"

# No database or document takes these; tabs and line breaks stay.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Collision(LabError):
    """Someone else has saved since the edit began."""


class Refused(LabError):
    """This person may not do that."""


@dataclass(frozen=True)
class Actor:
    person_id: str
    name: str
    role: Role
    class_id: str | None
    """A student's class; None for guests and staff."""
    group_id: str
    staff_of: frozenset[str] = frozenset()
    link_id: str | None = None
    """The playtest link that a visitor came by. Its version is all that they may see."""

    @property
    def is_staff(self) -> bool:
        return self.role in ("assistant", "instructor")

    @property
    def is_limited(self) -> bool:
        return self.role == "guest" and guests_are_limited()

    @property
    def worker_share(self) -> str:
        """Whose turn at the workers they use. Limited guests share one, so they cannot crowd out a class."""
        return ALL_GUESTS if self.is_limited else self.group_id

    def belongs_to(self, class_id: str | None) -> bool:
        """Whether they study or teach in that class."""
        return class_id is not None and (class_id == self.class_id or class_id in self.staff_of)


def may_read_group(db: Session, actor: Actor, group_id: str) -> bool:
    """A group's work is for its members and the staff of its class."""
    if group_id == actor.group_id:
        return True
    if not actor.staff_of:
        return False
    return db.scalar(select(Group.class_id).where(Group.id == group_id)) in actor.staff_of


def require_reader(db: Session, actor: Actor, group_id: str) -> None:
    if not may_read_group(db, actor, group_id):
        raise Refused("That belongs to another group.")


def require_member(db: Session, actor: Actor, group_id: str) -> None:
    if group_id != actor.group_id:
        raise Refused("Only the members of a group can change its work.")


def require_staff(actor: Actor, class_id: str | None) -> None:
    if class_id not in actor.staff_of:
        raise Refused("Only the instructor and assistants of this class can do that.")


def require_instructor(actor: Actor, class_id: str | None) -> None:
    if actor.role != "instructor" or class_id not in actor.staff_of:
        raise Refused("Only an instructor of this class can do that.")


def check_text(text: str, what: str, limit: int, *, required: bool = False) -> str:
    """Typed text made fit to store. `what` starts the refusal, as in "The prediction"."""
    text = _UNSTORABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    subject = what[:1].upper() + what[1:]
    if len(text) > limit:
        raise LabError(f"{subject} has {len(text):,} characters, and the limit is {limit:,}.")
    if required and not text:
        raise LabError(f"{subject} cannot be empty.")
    return text


def check_line(text: str, what: str, limit: int, *, required: bool = True) -> str:
    """As `check_text`, for a name or a title: one line, and not empty."""
    return check_text(" ".join(text.split()), what, limit, required=required)
