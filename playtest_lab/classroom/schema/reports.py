"""What a group adds to its journal to make a report: its choices, and its own prose."""

from datetime import datetime

from sqlalchemy import ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class ReportChoice(Base):
    """One row for each choice, so that two people making different ones never undo each other."""

    __tablename__ = "report_choices"

    journal_id: Mapped[str] = mapped_column(
        Id, ForeignKey("journals.id", ondelete="CASCADE"), primary_key=True
    )
    name: Mapped[str] = mapped_column(String(64), primary_key=True)
    """`paper`, `every-metric`, or the id of a section or an experiment."""
    value: Mapped[str] = mapped_column(String(32))
    """The paper's size, or `shown` or `hidden`."""


class ReportPassage(Base):
    """A section's prose after one save. The highest revision is the one in the report."""

    __tablename__ = "report_passages"
    __table_args__ = (UniqueConstraint("journal_id", "section", "revision"),)

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"))
    section: Mapped[str] = mapped_column(String(32))
    revision: Mapped[int]
    text: Mapped[str] = mapped_column(Text)
    author_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("people.id", ondelete="SET NULL"), index=True
    )
    signed: Mapped[str] = mapped_column(Text, default="")
    """The author's name on imported prose, whose author has no row here."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
