"""Comments on a group's work, and who has read each."""

from datetime import datetime

from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class Comment(Base):
    """Comments with the same topic are one conversation."""

    __tablename__ = "comments"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"), index=True)
    kind: Mapped[str] = mapped_column(String(16))
    """`entry`, `rule` or `section`."""
    subject: Mapped[str] = mapped_column(Text)
    """The entry's id, the rule's words or the report section's id."""
    author_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("people.id", ondelete="SET NULL"), index=True
    )
    from_staff: Mapped[bool]
    text: Mapped[str] = mapped_column(Text)
    key: Mapped[str] = mapped_column(String(64), unique=True)
    """A digest of what the sender called it, so that sending it twice stores it once."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class CommentRead(Base):
    __tablename__ = "comment_reads"

    comment_id: Mapped[str] = mapped_column(
        Id, ForeignKey("comments.id", ondelete="CASCADE"), primary_key=True
    )
    person_id: Mapped[str] = mapped_column(
        Id, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True
    )
