"""Links that share one version with people outside the class, and the visitors who came by them."""

from datetime import datetime

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class PlaytestLink(Base):
    __tablename__ = "playtest_links"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    version_id: Mapped[str] = mapped_column(Id, ForeignKey("versions.id", ondelete="CASCADE"), index=True)
    secret: Mapped[str] = mapped_column(String(32), unique=True, info={"secret": True})
    """The end of its address. Not hashed, because the group must be able to show it again."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    revoked_at: Mapped[datetime | None] = mapped_column(Moment)


class Visitor(Base):
    """One browser on one link. Its person is never signed in, so it is nobody on any other page."""

    __tablename__ = "visitors"

    person_id: Mapped[str] = mapped_column(Id, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True)
    link_id: Mapped[str] = mapped_column(Id, ForeignKey("playtest_links.id", ondelete="CASCADE"), index=True)
    token_hash: Mapped[str] = mapped_column(String(64), unique=True, info={"secret": True})
    """Of the link's secret and the browser's cookie together, so it matches no row of `devices`."""
    removed_at: Mapped[datetime | None] = mapped_column(Moment)
