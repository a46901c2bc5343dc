"""Evidence points at a replay moment, an experiment, a simulated game or a photo of the same journal."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, RootModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.journal.fields import MAX_EVIDENCE, Stored, validated
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import Photo, Version
from playtest_lab.classroom.schema.tables import Table

Count = Annotated[int, Field(ge=0, le=10**9)]


class MomentLink(Stored):
    kind: Literal["moment"]
    table_id: str
    move: Count


class ExperimentLink(Stored):
    kind: Literal["experiment"]
    experiment_id: str


class SimulatedLink(Stored):
    kind: Literal["simulated"]
    experiment_id: str
    variant: Count
    index: Count
    move: Count = 0


class PhotoLink(Stored):
    kind: Literal["photo"]
    photo_id: str


class Link(RootModel[Any]):
    root: Annotated[MomentLink | ExperimentLink | SimulatedLink | PhotoLink, Field(discriminator="kind")]


def with_evidence(
    db: Session, journal_id: str, held: list[dict[str, Any]], added: Iterable[Mapping[str, Any]]
) -> list[dict[str, Any]]:
    """`held` and whatever of `added` is new to it."""
    links = list(held)
    for given in added:
        link = validated(Link, given, "This evidence cannot be attached").root
        if _journal_of(db, link) != journal_id:
            raise LabError("That evidence is not from this journal, so it cannot be attached here.")
        if link.model_dump() not in links:
            links.append(link.model_dump())
    if len(links) > MAX_EVIDENCE:
        raise LabError(f"An entry can hold {MAX_EVIDENCE} pieces of evidence; remove one to make room.")
    return links


def _journal_of(db: Session, link: MomentLink | ExperimentLink | SimulatedLink | PhotoLink) -> str | None:
    if isinstance(link, MomentLink):
        played = select(Version.journal_id).join(Table, Table.version_id == Version.id)
        return db.scalar(played.where(Table.id == link.table_id))
    if isinstance(link, PhotoLink):
        return db.scalar(select(Photo.journal_id).where(Photo.id == link.photo_id))
    not_deleted = select(Experiment.journal_id).where(Experiment.deleted_at.is_(None))
    return db.scalar(not_deleted.where(Experiment.id == link.experiment_id))
