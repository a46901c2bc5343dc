"""Bot experiments, and the simulated games that someone has opened."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Integer, LargeBinary, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from playtest_engine.packed_steps import pack_steps, unpack_steps
from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class Experiment(Base):
    __tablename__ = "experiments"

    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"), index=True)
    author_id: Mapped[str | None] = mapped_column(Id, ForeignKey("people.id", ondelete="SET NULL"))
    request: Mapped[dict[str, Any]] = mapped_column(JSON)
    version_ids: Mapped[list[str]] = mapped_column(JSON, default=list)
    """The journal's version behind each of the request's variants."""
    status: Mapped[str] = mapped_column(String(16), default="running")
    """running, done, failed or cancelled."""
    problem: Mapped[str] = mapped_column(Text, default="")
    summary: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    exhibit: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    fingerprint: Mapped[str | None] = mapped_column(String(64), index=True)
    """Names the request and the code that ran it. Results from an archive have none, and are never reused."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    deleted_at: Mapped[datetime | None] = mapped_column(Moment)


class SimulatedGame(Base):
    """Kept so that a replay still opens after the rules code changes or goes."""

    __tablename__ = "simulated_games"

    experiment_id: Mapped[str] = mapped_column(
        Id, ForeignKey("experiments.id", ondelete="CASCADE"), primary_key=True
    )
    variant: Mapped[int] = mapped_column(Integer, primary_key=True)
    game_index: Mapped[int] = mapped_column(Integer, primary_key=True)
    label: Mapped[str] = mapped_column(Text)
    bots: Mapped[list[str]] = mapped_column(JSON)
    pack: Mapped[bytes] = mapped_column(LargeBinary)
    """Its steps, as a pack of `playtest_engine.packed_steps`."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)

    @property
    def steps(self) -> list[dict[str, Any]]:
        """All at once, as an archive holds them. That takes seconds for a long game."""
        return list(unpack_steps(self.pack))

    @steps.setter
    def steps(self, steps: list[dict[str, Any]]) -> None:
        self.pack = pack_steps(steps)
