"""A report's outline: which sections a group shows, and the prose that it writes into them."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.options import unknown
from playtest_lab.classroom import people
from playtest_lab.classroom.access import Actor, check_text
from playtest_lab.classroom.guest_room import require_guest_room
from playtest_lab.classroom.journal.record import Line, When
from playtest_lab.classroom.journal.rights import require_journal
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.reports import ReportChoice, ReportPassage
from playtest_lab.classroom.store import Store

PASSAGE_LENGTH = 20_000
MERGED_LENGTH = 100_000
"""Colliding edits keep both texts, so a passage may outgrow what one person may write."""
SITTING = timedelta(minutes=5)
EVERY_METRIC = "every-metric"
PAPERS = {"a4": "A4", "letter": "US Letter"}
SECTIONS = {
    "introduction": "Introduction",
    "patches": "The story of the design",
    "goal": "The game",
    "rules": "Current rules",
    "versions": "Version history",
    "playtests": "Playtests and surveys",
    "feedback": "What other groups said",
    "reviews": "Reviews of other games",
    "notes": "Design notes",
    "reflections": "Reflections",
    "loose-ends": "Still to do",
    "contributions": "Who contributed what",
    "experiments": "Experiments with bots",
    "appendix": "Methods",
}
"""In the report's order. The ids are stored, so they never change."""


class Outline(BaseModel):
    """Archives hold this too: add fields with defaults, and change none."""

    model_config = ConfigDict(frozen=True)

    hidden: list[Annotated[str, Field(max_length=64)]] = Field(default=[], max_length=5_000)
    """The ids of the sections and experiments that are left out."""
    prose: dict[str, Annotated[str, Field(max_length=MERGED_LENGTH)]] = {}
    """By section."""
    paper: Literal["a4", "letter"] = "a4"
    every_metric: bool = False
    """Whether experiments print all their charts and tables."""


class Draft(BaseModel):
    section: Line
    text: str = Field(max_length=MERGED_LENGTH)
    author: Line = ""
    saved_at: When


class ArchivedOutline(Outline):
    drafts: list[Draft] = []
    """Every save of the prose; in each section, the oldest first."""


@dataclass(frozen=True)
class Passage:
    revision: int
    text: str
    author: str
    saved_at: datetime


def get_outline(store: Store, actor: Actor, journal_id: str) -> Outline:
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        return export_outline(db, journal_id)


def set_shown(store: Store, actor: Actor, journal_id: str, part: str, shown: bool) -> None:
    """Put a section, one of the journal's experiments or EVERY_METRIC into the report, or leave it out."""
    with store.writing() as db:
        require_journal(db, actor, journal_id, write=True)
        if part not in (*SECTIONS, EVERY_METRIC) and part not in _experiment_ids(db, journal_id):
            raise unknown("A report has no section", part, SECTIONS)
        db.merge(ReportChoice(journal_id=journal_id, name=part, value="shown" if shown else "hidden"))


def set_paper(store: Store, actor: Actor, journal_id: str, paper: str) -> None:
    if paper not in PAPERS:
        raise unknown("There is no paper size", paper, PAPERS)
    with store.writing() as db:
        require_journal(db, actor, journal_id, write=True)
        db.merge(ReportChoice(journal_id=journal_id, name="paper", value=paper))


def passage_history(store: Store, actor: Actor, journal_id: str, section: str) -> list[Passage]:
    """Every save of a section's prose, the newest first."""
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        query = select(ReportPassage).filter_by(journal_id=journal_id, section=section)
        rows = db.scalars(query.order_by(ReportPassage.revision.desc())).all()
        names = people.names(db, {row.author_id for row in rows if row.author_id})
        return [
            Passage(row.revision, row.text, names.get(row.author_id or "", row.signed), row.created_at)
            for row in rows
        ]


def save_passage(store: Store, actor: Actor, journal_id: str, section: str, text: str, base: str) -> str:
    """Save `text`, an edit of `base`, and give the passage as it now stands.

    What others have saved since `base` is kept, and sending the same edit twice changes nothing.
    """
    if section not in SECTIONS:
        raise unknown("A report has no section", section, SECTIONS)
    base = check_text(base, "The earlier text", MERGED_LENGTH)
    mine = check_text(text, "Your text", max(PASSAGE_LENGTH, len(base)))
    with store.writing() as db:
        require_journal(db, actor, journal_id, write=True)
        require_guest_room(db, actor)
        query = select(ReportPassage).filter_by(journal_id=journal_id, section=section)
        newest = db.scalars(query.order_by(ReportPassage.revision.desc()).limit(1)).first()
        theirs = newest.text if newest else ""
        merged = merge_prose(base, theirs, mine)
        if merged == theirs:
            return merged
        if len(merged) > MERGED_LENGTH:
            raise LabError("This section is full; shorten its saved text before adding yours.")
        if newest and _continues(newest, actor, merged):
            newest.text = merged
        else:
            place = {
                "journal_id": journal_id,
                "section": section,
                "revision": newest.revision + 1 if newest else 1,
            }
            db.add(ReportPassage(**place, text=merged, author_id=actor.person_id))
        return merged


def _continues(newest: ReportPassage, actor: Actor, text: str) -> bool:
    """Saving happens at every pause, so one sitting is one revision, unless it deletes more than a typo."""
    old = newest.text
    start = _shared_start(old, text)
    end = _shared_start(old[start:][::-1], text[start:][::-1])
    is_recent = now() - newest.created_at < SITTING
    return newest.author_id == actor.person_id and is_recent and len(old) - start - end <= 20


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def merge_prose(base: str, theirs: str, mine: str) -> str:
    """Two edits of `base` as one, paragraph by paragraph. Where both rewrote one, both rewrites stay."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    old = _paragraphs(base)
    (their_kept, their_new), (my_kept, my_new) = _edits(old, theirs), _edits(old, mine)
    already = {line for lines in their_new.values() for line in lines}
    merged = []
    for place in range(len(old) + 1):
        merged += their_new.get(place, [])
        merged += [line for line in my_new.get(place, []) if line not in already]
        if place in their_kept & my_kept:
            merged.append(old[place])
    return "\n\n".join(merged)


def _paragraphs(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _edits(old: list[str], text: str) -> tuple[set[int], dict[int, list[str]]]:
    """Which paragraphs of `old` are still in `text`, and the new ones that stand before each."""
    new, kept, added = _paragraphs(text), set[int](), {}
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            kept.update(range(start, end))
        else:
            added[start] = new[new_start:new_end]
    return kept, added


def export_outline(db: Session, journal_id: str) -> Outline:
    """For callers that have checked the right to read the journal."""
    chosen = {
        row.name: row.value for row in db.scalars(select(ReportChoice).filter_by(journal_id=journal_id))
    }
    newest = (
        select(ReportPassage.section, func.max(ReportPassage.revision).label("revision"))
        .filter_by(journal_id=journal_id)
        .group_by(ReportPassage.section)
        .subquery()
    )
    is_newest = (ReportPassage.section == newest.c.section) & (ReportPassage.revision == newest.c.revision)
    passages = db.scalars(select(ReportPassage).filter_by(journal_id=journal_id).join(newest, is_newest))
    return Outline(
        hidden=sorted(name for name, value in chosen.items() if value == "hidden" and name != EVERY_METRIC),
        every_metric=chosen.get(EVERY_METRIC) == "shown",
        prose={row.section: row.text for row in passages if row.text},
        paper="letter" if chosen.get("paper") == "letter" else "a4",
    )


def archived_outline(db: Session, journal_id: str) -> ArchivedOutline:
    query = select(ReportPassage).filter_by(journal_id=journal_id)
    rows = db.scalars(query.order_by(ReportPassage.section, ReportPassage.revision)).all()
    names = people.names(db, [row.author_id for row in rows])
    drafts = [
        Draft(
            section=row.section,
            text=row.text,
            author=names.get(row.author_id or "", row.signed),
            saved_at=row.created_at,
        )
        for row in rows
    ]
    return ArchivedOutline(**dict(export_outline(db, journal_id)), drafts=drafts)


def import_outline(
    db: Session, journal_id: str, outline: ArchivedOutline, experiment_ids: Mapping[str, str]
) -> None:
    """Give a new journal the outline from an archive. `experiment_ids` maps the archive's ids to new ones."""
    parts = {**experiment_ids, **{section: section for section in SECTIONS}}
    choices = {parts[name]: "hidden" for name in outline.hidden if name in parts} | {"paper": outline.paper}
    choices[EVERY_METRIC] = "shown" if outline.every_metric else "hidden"
    db.add_all(ReportChoice(journal_id=journal_id, name=name, value=value) for name, value in choices.items())
    for section in SECTIONS:
        drafts = [each for each in outline.drafts if each.section == section]
        if (last := outline.prose.get(section, "")) != (drafts[-1].text if drafts else ""):
            drafts.append(Draft(section=section, text=last, saved_at=now()))
        for revision, draft in enumerate(drafts, 1):
            text = check_text(draft.text, "The report's text", MERGED_LENGTH)
            place = {"journal_id": journal_id, "section": section, "revision": revision}
            db.add(ReportPassage(**place, text=text, signed=draft.author, created_at=draft.saved_at))


def _experiment_ids(db: Session, journal_id: str) -> set[str]:
    return set(db.scalars(select(Experiment.id).filter_by(journal_id=journal_id)))
