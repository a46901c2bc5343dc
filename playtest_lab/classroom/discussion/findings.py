"""The part of one journal that a class discusses. It holds no author's name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from playtest_engine.option_words import rule_in_words
from playtest_engine.options import changes
from playtest_lab.classroom.journal.outcomes import PatchOutcome, patch_outcome
from playtest_lab.classroom.journal.rules import RulesVersion, available_game
from playtest_lab.classroom.journal.sentences import sentence_changes
from playtest_lab.classroom.journal.snapshot import Bug, JournalSnapshot, Patch

MAX_RULES_OF_A_BUG = 3


@dataclass(frozen=True)
class Showing:
    """A version's rules, or one game of it: people's at a table, or bots' in an experiment."""

    version_id: str
    table_id: str = ""
    experiment_id: str = ""
    variant: int = 0
    index: int = 0
    move: int = 0

    @property
    def is_replay(self) -> bool:
        return bool(self.table_id or self.experiment_id)


@dataclass(frozen=True)
class FoundBug:
    at: datetime | None
    kind: str
    happened: str
    rules: tuple[str, ...]
    """The sentence that it names, or else the options and sentences that its patches changed."""
    version_id: str
    replay: Showing | None


@dataclass(frozen=True)
class TriedPatch:
    at: datetime | None
    title: str
    version_id: str
    simulated: bool
    outcome: PatchOutcome


@dataclass(frozen=True)
class Rated:
    at: datetime | None
    version_id: str
    ratings: dict[str, int]


@dataclass(frozen=True)
class Findings:
    journal_id: str
    title: str
    current: RulesVersion
    versions: dict[str, RulesVersion]
    bugs: list[FoundBug]
    patches: list[TriedPatch]
    surveys: list[Rated]
    games: int
    replays: dict[str, Showing]
    """For each version that has one, its newest game by people, or else one by bots."""

    @property
    def replay(self) -> Showing | None:
        """Of the current version, or else of the newest that has one."""
        newest = (self.replays.get(each) for each in reversed(self.versions))
        return self.replays.get(self.current.id) or next(filter(None, newest), None)


def findings_of(journal: JournalSnapshot, not_theirs: Collection[str]) -> Findings:
    """`not_theirs` are the ids of entries that came with a copy, such as a worked example's."""
    replays = _replays(journal)
    versions = {each.id: replace(each, author="", author_id=None) for each in journal.versions}
    patches = [each for each in journal.patches if each.id not in not_theirs]
    return Findings(
        journal_id=journal.id,
        title=journal.title,
        current=versions[journal.current_version_id],
        versions=versions,
        bugs=[
            FoundBug(
                bug.created_at,
                bug.kind,
                bug.happened,
                _rules_of(journal, bug),
                bug.version_id,
                _moment_of(bug) or replays.get(bug.version_id),
            )
            for bug in journal.bugs
            if bug.id not in not_theirs
        ],
        patches=[
            TriedPatch(
                each.created_at, each.title, each.version_id, each.simulated, patch_outcome(journal, each)
            )
            for each in patches
        ],
        surveys=[
            Rated(each.created_at, each.version_id, each.ratings)
            for each in journal.surveys
            if each.ratings and each.id not in not_theirs
        ],
        games=len(journal.playtests) + sum(len(each.games) for each in journal.results),
        replays=replays,
    )


def _replays(journal: JournalSnapshot) -> dict[str, Showing]:
    found = {}
    for patch in journal.patches:
        sides = [patch.base_id, patch.version_id]
        # Only a patch's own test is sure to be a comparison, whose variants are these versions.
        for run in (each for each in journal.experiments if each.version_ids == sides):
            for variant, version_id in enumerate(run.version_ids):
                found[version_id] = Showing(version_id, experiment_id=run.id, variant=variant)
    for game in sorted(journal.playtests, key=lambda each: each.finished):
        if game.table_id:
            found[game.version_id] = Showing(game.version_id, game.table_id)
    return found


def _moment_of(bug: Bug) -> Showing | None:
    for each in bug.evidence:
        if each.kind == "simulated" or (each.kind == "moment" and each.table_id):
            game = each.table_id, each.experiment_id, each.variant, each.index
            return Showing(bug.version_id, *game, each.move)
    return None


def _rules_of(journal: JournalSnapshot, bug: Bug) -> tuple[str, ...]:
    if bug.sentence:
        return (" ".join(bug.sentence.split()),)
    patches = (each for each in journal.patches if each.id in bug.patch_ids)
    rules = dict.fromkeys(rule for patch in patches for rule in _changed_by(journal, patch))
    return tuple(rules)[:MAX_RULES_OF_A_BUG]


def _changed_by(journal: JournalSnapshot, patch: Patch) -> Iterable[str]:
    before, after = journal.version(patch.base_id or patch.version_id), journal.version(patch.version_id)
    # As the rule stood at first, so that it reads the same for every group, whatever each made of it.
    game, at_first = available_game(before.game), before.settings | journal.versions[0].settings
    changed = (name for name in changes(before.settings, after.settings) if name in at_first)
    options = [rule_in_words(game, at_first, name) for name in changed]
    sentences = sentence_changes(before, after)
    # The sentence that was taken out is the one that had the bug.
    gone = [each.removeprefix("No longer: ") for each in sentences if each.startswith("No longer: ")]
    return [*options, *(gone or sentences)]
