"""An LMS user, as a launch or a roster describes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from playtest_lab.classroom.access import check_line
from playtest_lab.classroom.limits import IDENTIFIER_LENGTH, NAME_LENGTH
from playtest_lab.classroom.membership.roster import id_key, text_key

_IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_STAFF_ROLES = ("Instructor", "Administrator", "ContentDeveloper")

Kind = Literal["student", "staff", "other"]


@dataclass(frozen=True)
class LmsMember:
    subject: str
    kind: Kind
    name: str = ""
    email: str = ""
    student_id: str = ""

    @property
    def stand_in_name(self) -> str:
        """An LMS can be set to keep names to itself."""
        return f"Student {self.subject[-4:]}"

    @property
    def shown_name(self) -> str:
        return self.name or self.stand_in_name

    @property
    def keys(self) -> set[str]:
        return keys_of(self.student_id, self.email)


def keys_of(student_id: str, *addresses: str) -> set[str]:
    """What identifies a student. A name does not, because LMS users can change their own."""
    keys = {f"address {text_key(each)}" for each in addresses if each}
    return keys | {f"id {id_key(student_id)}"} if student_id else keys


def read_member(
    subject: object, roles: Sequence[str], details: Mapping[str, Any], number: object
) -> LmsMember:
    halves = " ".join(filter(None, (details.get("given_name"), details.get("family_name"))))
    return LmsMember(
        check_line(str(subject or ""), "The LMS's id for a user", IDENTIFIER_LENGTH),
        _kind(roles),
        _tidy(details.get("name") or halves, NAME_LENGTH),
        _tidy(details.get("email"), IDENTIFIER_LENGTH).lower(),
        _tidy(number, IDENTIFIER_LENGTH),
    )


def _kind(roles: Sequence[str]) -> Kind:
    """Only roles in this course count, and a learner is never staff: forum moderators are learners."""
    here = {role.removeprefix(_IN_COURSE).lstrip("#/").partition("#")[0] for role in roles}
    return "student" if "Learner" in here else "other" if here.isdisjoint(_STAFF_ROLES) else "staff"


def _tidy(value: object, limit: int) -> str:
    return check_line(str(value or "")[:limit], "A detail from the LMS", limit, required=False)
