"""Classes, groups, people, and the browsers they are signed in on."""

from datetime import datetime

from sqlalchemy import ForeignKey, String, Text, true
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class Class(Base):
    __tablename__ = "classes"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    name: Mapped[str] = mapped_column(Text)
    code: Mapped[str] = mapped_column(String(16), unique=True)
    time_zone: Mapped[str] = mapped_column(String(64), default="UTC")
    joining_open: Mapped[bool] = mapped_column(default=True)
    roster_only: Mapped[bool] = mapped_column(default=False)
    students_choose_groups: Mapped[bool] = mapped_column(default=True)
    outside_links: Mapped[bool] = mapped_column(default=True, server_default=true())
    """Whether its groups' playtest links work."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Group(Base):
    """Work belongs to a group. Guests and staff have one outside any class."""

    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    class_id: Mapped[str | None] = mapped_column(Id, ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    name: Mapped[str] = mapped_column(Text)
    code: Mapped[str | None] = mapped_column(String(16), unique=True)
    personal: Mapped[bool] = mapped_column(default=False)
    """One person's own, never shared: it bears their name, and its journals follow them."""
    founder_id: Mapped[str | None] = mapped_column(Id, index=True)
    """Whose personal group it is or was. Not a foreign key, which would make the tables a cycle."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Person(Base):
    __tablename__ = "people"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    name: Mapped[str] = mapped_column(Text)
    role: Mapped[str] = mapped_column(String(16))
    class_id: Mapped[str | None] = mapped_column(Id, ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    """A student's class. The classes of staff are in `staff`."""
    group_id: Mapped[str] = mapped_column(Id, ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    student_id: Mapped[str] = mapped_column(Text, default="")
    email: Mapped[str] = mapped_column(Text, default="")
    login: Mapped[str] = mapped_column(Text, default="")
    """The username in the course system, by which some gradebooks know a student."""
    code_hash: Mapped[str | None] = mapped_column(String(64), unique=True, info={"secret": True})
    passphrase_hash: Mapped[str | None] = mapped_column(Text, info={"secret": True})
    pairing_hash: Mapped[str | None] = mapped_column(String(64), info={"secret": True})
    """A one-time code that signs another device in, until `pairing_until`."""
    pairing_until: Mapped[datetime | None] = mapped_column(Moment, info={"secret": True})
    link_hash: Mapped[str | None] = mapped_column(String(64), index=True, info={"secret": True})
    """A student's personal link."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    joined_at: Mapped[datetime | None] = mapped_column(Moment)
    """Empty while a place on the roster is unclaimed."""
    last_seen: Mapped[datetime | None] = mapped_column(Moment)


class Staff(Base):
    __tablename__ = "staff"

    class_id: Mapped[str] = mapped_column(Id, ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[str] = mapped_column(
        Id, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class Device(Base):
    """A browser, known by the hash of its cookie. With no person it is signed out for good."""

    __tablename__ = "devices"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    person_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("people.id", ondelete="SET NULL"), index=True
    )
    link_hash: Mapped[str | None] = mapped_column(String(64), info={"secret": True})
    """The personal link that this browser's history holds. Signing out here cancels it."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Claim(Base):
    """A browser says that it is this student: on the roster, or joined before on another device."""

    __tablename__ = "claims"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    person_id: Mapped[str] = mapped_column(Id, ForeignKey("people.id", ondelete="CASCADE"), index=True)
    token_hash: Mapped[str | None] = mapped_column(String(64), index=True, info={"secret": True})
    """The browser's cookie, until the claim is used or withdrawn."""
    name: Mapped[str] = mapped_column(Text)
    """The name that was typed, if the roster has none."""
    bring_work: Mapped[bool]
    is_return: Mapped[bool]
    check_code: Mapped[str] = mapped_column(String(16))
    status: Mapped[str] = mapped_column(String(16))
    """`waiting`, then `approved` and `joined`, or `refused`."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    decided_at: Mapped[datetime | None] = mapped_column(Moment)


class SiteValue(Base):
    """A fact about this installation, such as who owns it."""

    __tablename__ = "site_values"

    name: Mapped[str] = mapped_column(String(32), primary_key=True)
    value: Mapped[str] = mapped_column(Text)
