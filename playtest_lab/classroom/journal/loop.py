"""Where a group stands in the loop of play, bug, patch, test and report, and what is still to do."""

from dataclasses import dataclass
from typing import Literal

from playtest_engine.options import Settings, changes
from playtest_engine.wording import shorten
from playtest_lab.classroom.journal.fields import SEVERITIES
from playtest_lab.classroom.journal.rules import RulesVersion, is_own_game
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.classroom.journal.snapshot import Bug, JournalSnapshot, LooseEnd, Patch

Stage = Literal["play", "bug", "patch", "explain", "test", "verdict", "report"]


@dataclass(frozen=True)
class NextStep:
    stage: Stage
    title: str
    why: str
    version_id: str
    entry_id: str = ""


def loose_ends(journal: JournalSnapshot) -> list[LooseEnd]:
    """The most pressing first: finishing the patch in hand comes before starting another."""
    undecided, untested = [], []
    for patch in reversed(journal.patches):
        name, where = f"Patch {patch.number}", {"entry_id": patch.id, "version_id": patch.version_id}
        if not patch.tested and patch.verdict != "revert":
            text = f"{name} has not been tested yet: {shorten(patch.title)}"
            untested.append(LooseEnd(kind="patch-not-retested", text=text, **where))
        elif not patch.verdict:
            text = f"{name} has been tested but has no verdict: {shorten(patch.title)}"
            undecided.append(LooseEnd(kind="patch-without-verdict", text=text, **where))
    # A version that was left behind without ever being played needs no explaining.
    in_use = {*lineage(journal, journal.current_version_id), *_played(journal)}
    in_use -= {patch.version_id for patch in journal.patches}
    unexplained = [
        LooseEnd(
            kind="change-without-patch",
            text=f"The rules changed in v{version.number} with no patch written: "
            + shorten("; ".join(journal.option_changes(version)) or version.label),
            version_id=version.id,
        )
        for version in journal.versions
        if version.parent_id and version.id in in_use and not _is_draft(journal, version)
    ]
    unpatched = [
        LooseEnd(
            kind="bug-without-patch",
            text=f"Bug {bug.number} {'needs another' if bug.patch_ids else 'has no'} patch: "
            + shorten(bug.happened),
            entry_id=bug.id,
            version_id=bug.version_id,
        )
        for bug in sorted(journal.bugs, key=lambda each: -SEVERITIES.index(each.severity))
        if bug.is_open
    ]
    return [*undecided, *untested, *unexplained, *unpatched]


def is_being_written(journal: JournalSnapshot) -> bool:
    """Until a group's own game has a bug or a patch, there is nothing for a prediction to be about."""
    return is_own_game(journal.game_id) and not journal.bugs and not journal.patches


def _is_draft(journal: JournalSnapshot, version: RulesVersion) -> bool:
    """Whether it was saved while the game was being written."""
    times = [each.created_at for each in (*journal.bugs, *journal.patches) if each.created_at]
    made = version.created_at
    return is_own_game(version.game_id) and made is not None and all(made <= each for each in times)


def _played(journal: JournalSnapshot) -> set[str]:
    return {each.version_id for each in (*journal.playtests, *journal.results, *journal.surveys)}


def left_in_force(journal: JournalSnapshot, patch: Patch) -> Settings | None:
    """For a reverted patch that later ones were built on, the options that would take it out again.

    None if the current rules are free of it. Empty if only its words or sentences remain.
    """
    current = journal.current
    if patch.verdict != "revert" or not patch.base_id or patch.version_id not in lineage(journal, current.id):
        return None
    before, after = journal.version(patch.base_id), journal.version(patch.version_id)
    changed = changes(before.settings, after.settings)
    options = {name: old for name, (old, new) in changed.items() if current.settings.get(name) == new}
    old, new = (set(text.splitlines()) for text in comparable(before, after))
    is_worded = not patch.simulated or before.game != after.game
    words_remain = is_worded and (new - old) & set(current.rulebook.splitlines())
    return options if options or words_remain else None


def lineage(journal: JournalSnapshot, version_id: str | None) -> list[str]:
    """A version, its parent, and so on."""
    parents = {each.id: each.parent_id for each in journal.versions}
    found = []
    while version_id:
        found.append(version_id)
        version_id = parents[version_id]
    return found


def base_for(journal: JournalSnapshot, bug: Bug) -> str:
    """The version to patch: the current one if it descends from the bug's, so that patches add up."""
    current = journal.current_version_id
    return current if bug.version_id in lineage(journal, current) else bug.version_id


def next_step(journal: JournalSnapshot) -> NextStep:
    if journal.loose_ends:
        return step_for(journal, journal.loose_ends[0])
    current = journal.current
    played = _played(journal)
    if not played and not journal.bugs and not journal.patches:
        why = "Watch for the first thing that confuses you, drags or feels unfair."
        return NextStep("play", "Play a game", why, current.id)
    if not journal.bugs:
        why = "What confused you, dragged or felt unfair? One thing is enough to start."
        return NextStep("bug", "Log a bug", why, current.id)
    if current.id not in played:
        why = "Every bug is dealt with. Only people can say whether these rules are fun."
        return NextStep("play", f"Play v{current.number}", why, current.id)
    why = "Nothing is left to do, and the report is already written from this journal. Or play again."
    return NextStep("report", "Look over your report", why, current.id)


def step_for(journal: JournalSnapshot, end: LooseEnd) -> NextStep:
    """The step that ties up a loose end."""
    if end.kind == "change-without-patch":
        title = f"Write the patch for v{journal.version(end.version_id).number}"
        return NextStep("explain", title, "Its rules changed, and nothing says why.", end.version_id)
    if end.kind == "bug-without-patch":
        bug = next(each for each in journal.bugs if each.id == end.entry_id)
        return NextStep(
            "patch", f"Patch bug {bug.number}", shorten(bug.happened, 160), base_for(journal, bug), bug.id
        )
    patch = next(each for each in journal.patches if each.id == end.entry_id)
    why = f"{shorten(patch.title)}. You predicted: {shorten(patch.prediction, 160)}"
    if end.kind == "patch-not-retested":
        return NextStep("test", f"Test patch {patch.number}", why, patch.version_id, patch.id)
    return NextStep("verdict", f"Decide on patch {patch.number}", why, patch.version_id, patch.id)
