"""Worked examples: a game's `example.yaml` gives the story, and simulation gives every figure."""

# Pydantic copies defaults, but ruff cannot tell that these are its models.
# ruff: noqa: RUF012

from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Any, Literal

import yaml

from playtest_engine import experiments
from playtest_engine.catalog import all_games, find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments.forecasts import Forecast
from playtest_engine.experiments.request import Request
from playtest_engine.options import unknown
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.assembly import assemble
from playtest_lab.classroom.journal.fields import (
    BugKind,
    ReviewFields,
    Severity,
    Stored,
    Verdict,
    checked,
    validated,
)
from playtest_lab.classroom.journal.record import EntryRecord, ExperimentRecord, JournalRecord, VersionRecord
from playtest_lab.classroom.journal.rules import RulesVersion, coded_rules, patched_rules
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.journal.version_names import FIRST_NAME
from playtest_lab.classroom.journal.writer import save_entries, save_journal
from playtest_lab.classroom.store import Store

EXAMPLE_FILE = "example.yaml"
Run = Callable[[Request], Any]
"""Gives a request's result, which has `request`, `summary()` and `exhibit()`."""


class _Start(Stored):
    label: str = FIRST_NAME
    preset: str | None = None
    options: dict[str, Any] = {}


class _Bug(Stored):
    id: str
    happened: str
    expected: str = ""
    kind: BugKind
    severity: Severity = "major"
    by: str = ""


class _Patch(Stored):
    title: str
    label: str = ""
    bugs: list[str] = []
    options: dict[str, Any] = {}
    words: str = ""
    prediction: str
    forecast: Forecast | None = None
    verdict: Verdict | Literal[""] = ""
    reason: str = ""
    by: str = ""
    bots: list[str] = []
    games: int | None = None


class _Note(Stored):
    text: str
    by: str = ""


class _Review(ReviewFields):
    by: str = ""


class _Story(Stored):
    format: Literal[1] = 1
    title: str
    credit: str = ""
    goal: str = ""
    by: str = "The designers"
    bots: list[str] = []
    games: int = 10_000
    seed: int = 1
    start: _Start = _Start()
    bugs: list[_Bug] = []
    patches: list[_Patch] = []
    notes: list[_Note] = []
    reviews: list[_Review] = []


def example_games() -> list[str]:
    """The ids of the games that ship a worked example."""
    return [
        name for name, game in all_games().items() if game.folder and (game.folder / EXAMPLE_FILE).exists()
    ]


def example_requests(game_id: str) -> list[Request]:
    """The experiments behind an example, for a caller that wants to start them early."""
    return [request for request, _, _ in _told(game_id).plans]


def example_snapshot(game_id: str, run: Run | None = None, figures: bool = True) -> JournalSnapshot:
    """A worked example. Its experiments run in this process unless `run` is given.

    With `figures=False` none runs, and the example is whole but for them.
    """
    if figures:
        return assemble(_with_figures(game_id, run))
    return assemble(_told(game_id).record).model_copy(update={"loose_ends": []})


def copy_example(store: Store, actor: Actor, game_id: str, run: Run | None = None) -> str:
    """Give the actor's group a copy to work on, and return that journal's id."""
    record = _with_figures(game_id, run)
    with store.writing() as db:
        journal, ids = save_journal(db, actor, record, "copy")
        journal.title = f"{record.title} (copy)"
        save_entries(db, journal, record, ids, {})
        return journal.id


def _with_figures(game_id: str, run: Run | None) -> JournalRecord:
    told = _told(game_id)
    found, evidence = [], {}
    for n, (request, version_ids, patch_id) in enumerate(told.plans, 1):
        result = (run or experiments.run_request)(request)
        found.append(
            ExperimentRecord(
                id=f"experiment-{n}",
                version_ids=version_ids,
                request=result.request.model_dump(mode="json"),
                summary=result.summary(),
                exhibit=result.exhibit(),
            )
        )
        evidence[patch_id] = [{"kind": "experiment", "experiment_id": found[-1].id}]
    entries = [
        each.model_copy(update={"evidence": evidence.get(each.id, [])}) for each in told.record.entries
    ]
    return told.record.model_copy(update={"experiments": found, "entries": entries})


@cache
def _told(game_id: str) -> "_Telling":
    game = find_game(game_id)
    if game.folder is None or game_id not in example_games():
        raise unknown("There is no worked example for", game_id, example_games())
    text = (game.folder / EXAMPLE_FILE).read_text(encoding="utf-8")
    return _Telling(game_id, validated(_Story, yaml.safe_load(text), f"The example of {game_id} is faulty"))


class _Telling:
    """A story laid out as a journal, with the comparisons that would test it."""

    def __init__(self, game_id: str, story: _Story) -> None:
        self.game, self.story = find_game(game_id), story
        self.versions: list[VersionRecord] = []
        self.entries: list[EntryRecord] = []
        self.plans: list[tuple[Request, list[str], str]] = []
        self._numbers = {kind: count(1) for kind in ("bug", "patch", "note", "review")}
        settings = self.game.settings(story.start.preset, story.start.options)
        first = last = self._version(story.start.label, coded_rules(self.game, settings), None, "")
        bug_ids = {
            bug.id: self._entry("bug", first, bug.by, bug.model_dump(exclude={"id", "by"}))
            for bug in story.bugs
        }
        for patch in story.patches:
            if missing := set(patch.bugs) - set(bug_ids):
                raise LabError(f"The example of {game_id} patches a bug that it lacks: {min(missing)}.")
            made = self._patch(last, patch, [bug_ids[name] for name in patch.bugs])
            last = last if patch.verdict == "revert" else made
        if last.parent_id not in (None, first.id):
            self._plan(first, last, story.bots, story.games, "")
        for kind, items in (("note", story.notes), ("review", story.reviews)):
            for item in items:
                self._entry(kind, last, item.by, item.model_dump(exclude={"by"}))
        self.record = JournalRecord(
            id=f"example-{game_id}",
            title=story.title,
            goal=story.goal or self.game.about.goal,
            credit=story.credit,
            origin="example",
            group="Worked example",
            current_version_id=last.id,
            versions=self.versions,
            entries=self.entries,
        )

    def _patch(self, base: VersionRecord, patch: _Patch, bug_ids: list[str]) -> VersionRecord:
        rules = patched_rules(RulesVersion(**dict(base)), patch.options, patch.words)
        made = self._version(patch.label or patch.title, rules, base.id, patch.by)
        fields = patch.model_dump(include={"title", "prediction", "forecast", "verdict", "reason"})
        fixed = bug_ids if patch.verdict == "keep" else []
        patch_id = self._entry(
            "patch", made, patch.by, {**fields, "bug_ids": bug_ids, "fixed_bug_ids": fixed}
        )
        if made.settings != base.settings:
            self._plan(base, made, patch.bots or self.story.bots, patch.games or self.story.games, patch_id)
        return made

    def _version(self, label: str, rules: RulesVersion, parent_id: str | None, by: str) -> VersionRecord:
        number = len(self.versions) + 1
        self.versions.append(
            VersionRecord(
                id=f"version-{number}",
                number=number,
                label=label,
                parent_id=parent_id,
                author=by or self.story.by,
                game=rules.game,
                settings=rules.settings,
                rulebook=rules.rulebook,
                house_rules=rules.house_rules,
            )
        )
        return self.versions[-1]

    def _entry(self, kind: Any, version: VersionRecord, by: str, fields: dict[str, Any]) -> str:
        number = next(self._numbers[kind])
        self.entries.append(
            EntryRecord(
                id=f"{kind}-{number}",
                kind=kind,
                number=number,
                version_id=version.id,
                author=by or self.story.by,
                fields=checked(kind, fields),
            )
        )
        return self.entries[-1].id

    def _plan(
        self, base: VersionRecord, made: VersionRecord, bots: Sequence[str], games: int, patch_id: str
    ) -> None:
        request = Request(
            kind="compare",
            game=self.game.about.id,
            variants=[RulesVersion(**dict(each)).variant() for each in (base, made)],
            bots=list(bots),
            games=games,
            seed=self.story.seed,
            # Only the comparison of first with last has several options to try one by one.
            explain=not patch_id,
        )
        self.plans.append((request, [base.id, made.id], patch_id))
