"""A journal's experiments: starting, following, cancelling, removing and restoring them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import Request, Result, sweep
from playtest_engine.experiments.pipeline import METHOD, is_outdated
from playtest_engine.experiments.study import Study
from playtest_engine.game import Json
from playtest_lab.classroom.access import ALL_GUESTS, Actor, Refused, check_line
from playtest_lab.classroom.experiments import runs
from playtest_lab.classroom.experiments.questions import in_context
from playtest_lab.classroom.experiments.runs import Run
from playtest_lab.classroom.journal.rights import change_journal, require_journal, touch
from playtest_lab.classroom.journal.versions import read_version
from playtest_lab.classroom.limits import guests_are_limited
from playtest_lab.classroom.schema.base import new_id, now
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.store import StorageFault, Store

MAX_RUNNING = 3
MAX_IN_A_JOURNAL = 300


@dataclass(frozen=True)
class ExperimentInfo:
    id: str
    journal_id: str
    request: Request
    version_ids: list[str]
    status: str
    problem: str
    summary: Json | None
    exhibit: Exhibit | None
    imported: bool
    """It came from an archive, so nothing vouches for its summary."""
    run: Run | None

    @property
    def outdated(self) -> bool:
        return is_outdated(self.request)

    @property
    def by_earlier_method(self) -> bool:
        return self.summary is not None and self.summary.get("method") != METHOD


@dataclass(frozen=True)
class ExperimentLine:
    id: str
    kind: str
    versions: list[str]
    status: str
    headline: str
    created_at: datetime


def submit(
    store: Store, actor: Actor, journal_id: str, request: Request, version_ids: Sequence[str] = ()
) -> str:
    """Start an experiment, or give the one that this journal already has for the same request."""
    with store.reading() as db:
        journal = require_journal(db, actor, journal_id, write=True)
        rows = db.scalars(select(Version).where(Version.journal_id == journal_id))
        versions = {each.id: read_version(each, journal) for each in rows}
        request = in_context(db, journal, request, version_ids)
    game_ids = {version.game_id for version in versions.values()}
    if game_ids == {None}:
        raise LabError("Bots cannot play a paper prototype; record games played by people instead.")
    if request.game not in game_ids:
        raise LabError("That experiment is for another game than this journal's.")
    named = [
        v.model_copy(update={"label": check_line(v.label, "A label", 300, required=False)})
        for v in request.variants
    ]
    if not versions.keys() >= set(version_ids):
        raise Refused("An experiment can name only the versions of its own journal.")
    # From the journal, not the request, so that no caller can leave a version's rules in words unsaid.
    for n, version_id in enumerate(version_ids[: len(named)]):
        version = versions[version_id]
        if version.has_sentences and named[n].game != version.game:
            raise LabError(
                f"{version.name} has sentences of its own, and this experiment would leave them out."
            )
        named[n] = named[n].model_copy(update={"worded_rules": version.house_rules})
    study = runs.within_limits(request.model_copy(update={"variants": named}))
    if actor.is_limited:
        runs.require_guest_size(study)
    key = runs.fingerprint(study)
    with store.writing() as db:
        change_journal(db, actor, journal_id)
        same = select(Experiment).where(Experiment.fingerprint == key)
        row = db.scalar(same.where(Experiment.journal_id == journal_id).limit(1))
        if row and row.deleted_at:
            _bring_back(db, actor, row)
        if row and row.status in ("running", "done"):
            return row.id
        earlier = db.scalar(same.where(Experiment.status == "done").limit(1))
        _check_room(db, actor.group_id, journal_id, new=row is None, playing=earlier is None)
        if row is None:
            row = Experiment(journal_id=journal_id, author_id=actor.person_id, fingerprint=key)
            db.add(row)
        row.request, row.version_ids = study.request.model_dump(mode="json"), list(version_ids)
        row.status, row.problem = "done" if earlier else "running", ""
        row.summary, row.exhibit = (earlier.summary, earlier.exhibit) if earlier else (None, None)
    if not earlier:
        _launch(store, row.id, actor.group_id, study.request)
    return row.id


def get(store: Store, actor: Actor, experiment_id: str) -> ExperimentInfo:
    # Looked up first: a run stores its result before it counts as over.
    run = runs.run_of(experiment_id)
    with store.reading() as db:
        row, journal = find_experiment(db, actor, experiment_id)
    request = Request.model_validate(row.request)
    if row.status == "running" and run is None:
        run = _launch(store, row.id, journal.group_id, request)
    return ExperimentInfo(
        id=row.id,
        journal_id=row.journal_id,
        request=request,
        version_ids=list(row.version_ids),
        status=row.status,
        problem=row.problem,
        summary=row.summary,
        exhibit=Exhibit.model_validate(row.exhibit) if row.exhibit else None,
        imported=row.fingerprint is None,
        run=run if row.status == "running" else None,
    )


def journal_of_experiment(store: Store, actor: Actor, experiment_id: str) -> str:
    with store.reading() as db:
        return find_experiment(db, actor, experiment_id)[1].id


def run_now(
    store: Store, actor: Actor, journal_id: str, request: Request, version_ids: Sequence[str] = ()
) -> ExperimentInfo:
    """As `submit`, but waits for the end."""
    experiment_id = submit(store, actor, journal_id, request, version_ids)
    if run := get(store, actor, experiment_id).run:
        run.is_over(within=None)
    return get(store, actor, experiment_id)


def start_shared(store: Store, owner_key: str, request: Request) -> Run:
    """A run that no journal keeps. `owner_key` names whose share of the workers it uses."""
    return runs.join(runs.within_limits(request), owner_key)


def run_shared(store: Store, owner_key: str, request: Request) -> Result:
    return start_shared(store, owner_key, request).wait()


def list_experiments(
    store: Store, actor: Actor, journal_id: str, removed: bool = False
) -> list[ExperimentLine]:
    """The newest first."""
    state = Experiment.deleted_at.is_not(None) if removed else Experiment.deleted_at.is_(None)
    headline = Experiment.exhibit["headline"].as_string()
    query = select(Experiment.id, Experiment.request, Experiment.status, headline, Experiment.created_at)
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        rows = db.execute(
            query.where(Experiment.journal_id == journal_id, state).order_by(Experiment.created_at.desc())
        )
        return [
            ExperimentLine(
                key, request["kind"], [v["label"] for v in request["variants"]], status, text or "", at
            )
            for key, request, status, text, at in rows
        ]


def chart_sweep(store: Store, actor: Actor, experiment_id: str, metric: str) -> None:
    """Make `metric` the one that a finished sweep shows, in the journal and in reports too."""
    with store.writing() as db:
        row, journal = find_experiment(db, actor, experiment_id)
        change_journal(db, actor, journal.id)
        if not row.fingerprint or not row.summary or metric not in row.summary.get("definitions", ()):
            raise LabError("This experiment has no such chart.")
        request = Request.model_validate(row.request).model_copy(update={"metric": metric})
        exhibit = sweep.with_metric(Exhibit.model_validate(row.exhibit), row.summary, metric)
        row.request = request.model_dump(mode="json")
        row.exhibit = exhibit.model_copy(update={"command": request.command()}).model_dump(mode="json")
        # It no longer answers the request that it was run for.
        row.fingerprint = new_id()


def cancel(store: Store, actor: Actor, experiment_id: str) -> None:
    """The class's staff may cancel too. Another group's equal run goes on."""
    with store.writing() as db:
        row, _ = find_experiment(db, actor, experiment_id)
        if row.status == "running":
            row.status = "cancelled"
    runs.leave(experiment_id)


def remove(store: Store, actor: Actor, experiment_id: str) -> None:
    with store.writing() as db:
        row, journal = find_experiment(db, actor, experiment_id)
        change_journal(db, actor, journal.id)
        evidence = db.scalars(select(Entry.evidence).where(Entry.journal_id == journal.id))
        if any(link.get("experiment_id") == row.id for links in evidence for link in links):
            raise LabError("This experiment is evidence in the journal; detach it there first.")
        row.deleted_at = now()
        if row.status == "running":
            row.status = "cancelled"
    runs.leave(experiment_id)


def restore(store: Store, actor: Actor, experiment_id: str) -> None:
    with store.writing() as db:
        row = db.get(Experiment, experiment_id)
        if row is None:
            raise Refused("That experiment is private to its group, or does not exist.")
        change_journal(db, actor, row.journal_id)
        if row.deleted_at:
            _bring_back(db, actor, row)


def _bring_back(db: Session, actor: Actor, row: Experiment) -> None:
    _check_room(db, actor.group_id, row.journal_id, new=True, playing=False)
    row.deleted_at = None


def resume(store: Store) -> None:
    """Take up the runs that a stopped server left."""
    with store.reading() as db:
        query = select(Experiment.id, Journal.group_id, Experiment.request).join(Journal)
        left = db.execute(query.where(Experiment.status == "running")).all()
    for experiment_id, group_id, request in left:
        _launch(store, experiment_id, group_id, Request.model_validate(request))


def find_experiment(db: Session, actor: Actor, experiment_id: str) -> tuple[Experiment, Journal]:
    row = db.get(Experiment, experiment_id)
    if row is None or row.deleted_at:
        raise Refused("That experiment is private to its group, or has been removed.")
    return row, require_journal(db, actor, row.journal_id)


def _check_room(db: Session, group_id: str, journal_id: str, new: bool, playing: bool) -> None:
    def count(*conditions: Any) -> int:
        return db.scalar(select(func.count(Experiment.id)).join(Journal).where(*conditions)) or 0

    if new and count(Journal.id == journal_id, Experiment.deleted_at.is_(None)) >= MAX_IN_A_JOURNAL:
        raise LabError(f"A journal holds at most {MAX_IN_A_JOURNAL} experiments; remove some first.")
    if playing and count(Journal.group_id == group_id, Experiment.status == "running") >= MAX_RUNNING:
        raise LabError(
            f"Your group already has {MAX_RUNNING} experiments running; wait for one, or cancel it."
        )


def _launch(store: Store, experiment_id: str, group_id: str, request: Request) -> Run | None:
    with store.reading() as db:
        is_guest = db.scalar(select(Person.id).filter_by(group_id=group_id, role="guest").limit(1))
    share = ALL_GUESTS if is_guest and guests_are_limited() else group_id
    try:
        study = runs.within_limits(request)
        return runs.join(study, share, experiment_id, partial(_ended, store, experiment_id))
    except LabError as error:
        _record(store, experiment_id, status="failed", problem=str(error))
        return None


def _ended(store: Store, experiment_id: str, run: Run) -> None:
    if run.result is None:
        _record(store, experiment_id, status="failed", problem=run.problem)
    else:
        _record(store, experiment_id, status="done", **_stored(run.study, run.result))


def _stored(study: Study, result: Result) -> Json:
    return {
        "request": study.request.model_dump(mode="json"),
        "fingerprint": runs.fingerprint(study),
        "summary": result.summary(),
        "exhibit": result.exhibit().model_dump(mode="json"),
    }


def _record(store: Store, experiment_id: str, **columns: Any) -> None:
    # If the disk is full the row stays running, and the next look at it tries again.
    with suppress(StorageFault), store.writing() as db:
        row = db.get(Experiment, experiment_id)
        if row and row.status == "running":
            for name, value in columns.items():
                setattr(row, name, value)
            touch(db.get_one(Journal, row.journal_id))
