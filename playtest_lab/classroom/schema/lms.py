"""The link to a learning management system (LMS): its registration, courses, people and grade columns."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now

_STAFF_ONLY = {"staff_only": True}


class LmsPlatform(Base):
    """Hosted Canvas sites share one issuer, so the client id is part of the key."""

    __tablename__ = "lms_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"),)

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    name: Mapped[str] = mapped_column(Text)
    issuer: Mapped[str] = mapped_column(Text)
    client_id: Mapped[str] = mapped_column(Text)
    login_url: Mapped[str] = mapped_column(Text)
    token_url: Mapped[str] = mapped_column(Text)
    keys_url: Mapped[str] = mapped_column(Text)
    token_audience: Mapped[str] = mapped_column(Text, default="")
    deployment_ids: Mapped[list[str]] = mapped_column(JSON, default=list)
    """Empty accepts every deployment of this client id."""


class LmsCourse(Base):
    __tablename__ = "lms_courses"
    __table_args__ = (UniqueConstraint("platform_id", "context_id"),)

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    platform_id: Mapped[str] = mapped_column(Id, ForeignKey("lms_platforms.id", ondelete="CASCADE"))
    context_id: Mapped[str] = mapped_column(Text)
    title: Mapped[str] = mapped_column(Text)
    roster_url: Mapped[str] = mapped_column(Text, default="")
    columns_url: Mapped[str] = mapped_column(Text, default="")
    grade_scopes: Mapped[list[str]] = mapped_column(JSON, default=list)


class LmsClass(Base):
    """A course with sections has a class for each."""

    __tablename__ = "lms_classes"

    class_id: Mapped[str] = mapped_column(Id, ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True)
    course_id: Mapped[str] = mapped_column(Id, ForeignKey("lms_courses.id", ondelete="CASCADE"), index=True)


class LmsAccount(Base):
    """Which person an LMS user is, in one course."""

    __tablename__ = "lms_accounts"

    course_id: Mapped[str] = mapped_column(
        Id, ForeignKey("lms_courses.id", ondelete="CASCADE"), primary_key=True
    )
    subject: Mapped[str] = mapped_column(String(255), primary_key=True)
    person_id: Mapped[str] = mapped_column(Id, ForeignKey("people.id", ondelete="CASCADE"), index=True)


class LmsColumn(Base):
    """An assignment's link and gradebook column. Sections that have the same lab share a `resource_id`."""

    __tablename__ = "lms_columns"

    assignment_id: Mapped[str] = mapped_column(
        Id, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    resource_id: Mapped[str] = mapped_column(Text)
    url: Mapped[str] = mapped_column(Text, default="")


class LmsScore(Base):
    """The last grade that the LMS accepted for a student, and how the last try went."""

    __tablename__ = "lms_scores"

    assignment_id: Mapped[str] = mapped_column(
        Id, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    person_id: Mapped[str] = mapped_column(
        Id, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    points: Mapped[float | None] = mapped_column(info=_STAFF_ONLY)
    out_of: Mapped[float | None] = mapped_column(info=_STAFF_ONLY)
    digest: Mapped[str] = mapped_column(String(64), default="", info=_STAFF_ONLY)
    """Of the points, feedback, user and column, so that a change to any of them is sent again."""
    sent_at: Mapped[datetime | None] = mapped_column(Moment)
    problem: Mapped[str] = mapped_column(Text, default="")
    tried_at: Mapped[datetime] = mapped_column(Moment, default=now)
