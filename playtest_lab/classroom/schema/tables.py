"""Tables, their seats, the steps of their games, and what was said at them."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, LargeBinary, String, Text, false
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class Table(Base):
    __tablename__ = "tables"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    version_id: Mapped[str] = mapped_column(Id, ForeignKey("versions.id", ondelete="CASCADE"), index=True)
    group_id: Mapped[str | None] = mapped_column(Id, ForeignKey("groups.id", ondelete="SET NULL"), index=True)
    """The host's group, which need not be the group that wrote the version."""
    class_id: Mapped[str | None] = mapped_column(Id, ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    host_id: Mapped[str | None] = mapped_column(Id, ForeignKey("people.id", ondelete="SET NULL"), index=True)
    game_id: Mapped[str] = mapped_column(Text)
    rules_version: Mapped[str] = mapped_column(Text)
    """The version of the rules code, as opposed to the journal's version of the options."""
    settings: Mapped[dict[str, Any]] = mapped_column(JSON)
    seed: Mapped[int] = mapped_column(BigInteger, info={"secret": True})
    deal: Mapped[int] = mapped_column(BigInteger, default=0)
    """Which game of the seed this is: 0, except in a branch of a simulated game."""
    position: Mapped[str | None] = mapped_column(Text)
    status: Mapped[str] = mapped_column(String(16), index=True)
    """`waiting`, `playing`, `over`, `failed` or `cancelled`."""
    shared: Mapped[bool] = mapped_column(default=False)
    """Whether classmates may find, join and watch it."""
    code: Mapped[str | None] = mapped_column(String(16), unique=True)
    """Freed when the game ends."""
    pace: Mapped[str] = mapped_column(String(16), default="normal")
    timer: Mapped[int] = mapped_column(default=0)
    """Seconds for a move before a bot stands in, or 0."""
    branch_move: Mapped[int | None]
    """In a branch, how many moves it shares with the game it came from."""
    imported: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It came from an archive, so it ticks no step of a lab."""
    outside: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Visitors played it, through a playtest link. An archive keeps this, but not the link."""
    link_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("playtest_links.id", ondelete="CASCADE"), index=True
    )
    rematch_id: Mapped[str | None] = mapped_column(Id)
    outcome: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    failure: Mapped[str] = mapped_column(Text, default="")
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    ended_at: Mapped[datetime | None] = mapped_column(Moment)


class _OfTable:
    table_id: Mapped[str] = mapped_column(
        Id, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class Seat(_OfTable, Base):
    __tablename__ = "table_seats"

    seat: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(String(8))
    """`person`, `bot`, or `open`: kept for a classmate, and played by its bot until one comes."""
    person_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("people.id", ondelete="SET NULL"), index=True
    )
    former_group_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("groups.id", ondelete="SET NULL"), index=True
    )
    """Set when its person leaves their group or is erased, so that the game still counts for that group."""
    bot: Mapped[str] = mapped_column(Text)
    """Plays this seat whenever no person does."""
    covered: Mapped[bool] = mapped_column(default=False)
    """True while the bot stands in for the person."""
    passes_reactions: Mapped[bool] = mapped_column(default=False, server_default=false())
    """True while the table declines every reaction for the person. Only they are told."""
    label: Mapped[str] = mapped_column(Text, default="")
    """Names someone who has no row of their own: they share a device, or the game was imported."""


class Step(_OfTable, Base):
    __tablename__ = "table_steps"

    n: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes] = mapped_column(LargeBinary, info={"secret": True})
    """A step of `playtest_engine.recording`, as JSON compressed with zlib."""
    by_bot: Mapped[bool] = mapped_column(default=False)
    made_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Talk(_OfTable, Base):
    __tablename__ = "table_talk"

    number: Mapped[int] = mapped_column(primary_key=True)
    n: Mapped[int]
    """The step after which it was said."""
    seat: Mapped[int]
    person_id: Mapped[str | None] = mapped_column(Id, ForeignKey("people.id", ondelete="CASCADE"), index=True)
    text: Mapped[str] = mapped_column(Text)
    key: Mapped[str] = mapped_column(String(64), default="")
    """What the sender called it, so that sending it twice stores it once."""
    said_at: Mapped[datetime] = mapped_column(Moment, default=now)
