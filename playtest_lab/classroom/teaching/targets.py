"""Checks a group's rules against a step's targets.

Every check of an assignment plays the games of one secret seed. So a group cannot pick a lucky seed, asking
again changes nothing, and all groups are judged on the same deals.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import delete, exc, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.experiments import qualifiers
from playtest_engine.forks import forked_from
from playtest_engine.game import NO_BOTS
from playtest_engine.wording import either
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.experiments import Run, runs
from playtest_lab.classroom.journal.rules import as_rulebook
from playtest_lab.classroom.schema.teaching import Assignment, TargetResult
from playtest_lab.classroom.store import StorageFault, Store
from playtest_lab.classroom.teaching.assignments import for_student
from playtest_lab.classroom.teaching.facts import gather
from playtest_lab.classroom.teaching.lab import Lab, MeetTargets
from playtest_lab.classroom.teaching.lab_checks import targets_request


@dataclass(frozen=True)
class Attempt:
    step_id: str
    version: str
    checks: list[tuple[str, str, bool]]
    """Each target, what was measured, and whether that meets it."""
    met: bool
    problem: str
    at: datetime


def check_targets(store: Store, actor: Actor, assignment_id: str, step_id: str, version_id: str) -> Run:
    """Start the check. Its result is stored when it ends, whether or not anyone is still looking."""
    with store.reading() as db:
        info = for_student(db, actor, assignment_id)
        facts = gather(db, info, actor.group_id)[actor.group_id]
        seed = db.get_one(Assignment, info.id).seed
    task, version = info.lab.step(step_id).task, journal.get_version(store, actor, version_id)
    if not isinstance(task, MeetTargets):
        raise LabError("That step has no targets.")
    ours = {each.id for each in journal.list_journals(store, actor)}
    if version.journal_id not in ours or not version.game_id or version.game_id != facts.game_id:
        raise LabError("Choose one of your group's own versions of this lab's game.")
    if reason := why_not_checked(info.lab, task, version):
        raise LabError(reason)
    _require_fixed(info.lab, task, version)
    if running := running_check(actor, assignment_id, step_id):
        return running
    study = runs.within_limits(targets_request(version, task, seed))
    row = TargetResult(
        assignment_id=info.id,
        group_id=actor.group_id,
        author_id=actor.person_id,
        step_id=step_id,
        version=qualifiers.marked(version.name, study.request.variants[0].worded_rules),
        settings=version.settings,
    )
    return runs.join(
        study, actor.group_id, _name(actor, assignment_id, step_id), partial(_store_attempt, store, row)
    )


def why_not_checked(lab: Lab, task: MeetTargets, version: journal.RulesVersion) -> str:
    """Empty if this version can be checked against the step's targets."""
    if version.game and not version.has_bots:
        return NO_BOTS
    if lab.rulebook and version.game != lab.game_ref and not task.sentences:
        return (
            f"These targets must be met by changing options only, and the sentences of {version.name} are "
            "not the lab's. Choose a version with the lab's sentences, and patch its options."
        )
    if forked_from(version.game) and not task.sentences:
        return (
            f"These targets must be met by changing options only, and {version.name} has new sentences. "
            "Choose a version from before them. If you need to, patch that version's options."
        )
    if game := journal.available_game(version.game):
        try:
            task.ranges(game.about)
        except LabError as error:
            return f"These targets do not fit {version.name}. {error} Tell your instructor."
    return ""


def running_check(actor: Actor, assignment_id: str, step_id: str) -> Run | None:
    return runs.run_of(_name(actor, assignment_id, step_id))


def my_attempts(store: Store, actor: Actor, assignment_id: str) -> list[Attempt]:
    with store.reading() as db:
        for_student(db, actor, assignment_id)
        return attempts_of(db, assignment_id, actor.group_id)


def attempts_of(db: Session, assignment_id: str, group_id: str) -> list[Attempt]:
    """The newest first."""
    query = select(TargetResult).filter_by(assignment_id=assignment_id, group_id=group_id)
    return [
        Attempt(
            row.step_id,
            row.version,
            [(each["text"], each["value"], each["met"]) for each in row.checks],
            row.met,
            row.problem,
            row.created_at,
        )
        for row in db.scalars(query.order_by(TargetResult.created_at.desc()))
    ]


def _name(actor: Actor, assignment_id: str, step_id: str) -> str:
    return f"targets {assignment_id} {actor.group_id} {step_id}"


def _require_fixed(lab: Lab, task: MeetTargets, version: journal.RulesVersion) -> None:
    fixed = lab.fixed_options(task)
    start = lab.settings() if fixed else {}
    # A text may have lost a setting, or give it another value under a house rule.
    rulebook = as_rulebook(version.game) if version.has_sentences else None
    settings = rulebook.header.in_force(version.settings) if rulebook else start | version.settings
    moved = [name for name in fixed if name in start and settings.get(name) != start[name]]
    if moved:
        wanted = either([f"{name.replace('_', ' ')} at {start[name]}" for name in moved], "and")
        raise LabError(f"These targets must be met with {wanted}; patch that back, and check again.")


def _store_attempt(store: Store, row: TargetResult, run: Run) -> None:
    found = run.result.summary()["targets"] if run.result else []
    row.checks = [{name: each[name] for name in ("text", "value", "met")} for each in found]
    row.met = bool(found) and all(each["met"] for each in found)
    row.problem = run.problem.replace(str(run.study.request.seed), "of the check")
    same = {name: getattr(row, name) for name in ("assignment_id", "group_id", "step_id", "version")}
    # The class may have been erased meanwhile, and on a full disk the group can check again later.
    with suppress(StorageFault, exc.IntegrityError), store.writing() as db:
        replaced = delete(TargetResult).filter_by(**same)
        db.execute(replaced if row.met else replaced.where(~TargetResult.met))
        db.add(row)
