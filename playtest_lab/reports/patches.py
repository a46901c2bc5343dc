"""The heart of a report: each bug, the patch that answers it, and what is still missing."""

from playtest_lab.classroom.journal.snapshot import Bug, JournalSnapshot, Patch
from playtest_lab.reports.evidence import Showcase
from playtest_lab.reports.model import Block, DataTable, Gap, Heading, Paragraph
from playtest_lab.reports.rulebooks import version_diff
from playtest_lab.reports.text import facts, shortened, signature

GAP_LABELS = {
    "bug-without-patch": "Unpatched",
    "patch-not-retested": "Not retested",
    "patch-without-verdict": "No verdict",
    "change-without-patch": "Unlisted change",
}
VERDICTS = {"keep": "kept", "revert": "reverted", "revise": "to revise"}


def bugs_and_patches(showcase: Showcase) -> list[Block]:
    """In the order of the patches, each after the bugs it is first to answer; then the unanswered bugs."""
    snapshot = showcase.snapshot
    if not snapshot.bugs and not snapshot.patches:
        return [Paragraph(text="No bug has been logged, and no patch written.", style="note")]
    blocks: list[Block] = [_overview(snapshot)] if len(snapshot.bugs) > 1 else []
    untold = {bug.id: bug for bug in snapshot.bugs}
    for patch in snapshot.patches:
        for bug in [untold.pop(bug_id) for bug_id in dict.fromkeys(patch.bug_ids) if bug_id in untold]:
            blocks += _bug(showcase, bug)
        blocks += _patch(showcase, patch)
    for bug in untold.values():
        blocks += _bug(showcase, bug)
    return blocks


def open_ends(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    rows = [
        [
            str(bug.number),
            shortened(bug.happened, 300),
            bug.kind,
            bug.severity,
            snapshot.version(bug.version_id).name,
        ]
        for bug in snapshot.bugs
        if bug.is_open
    ]
    blocks: list[Block] = []
    if rows:
        blocks.append(
            DataTable(
                title="Open bugs", header=["Bug", "What happened", "Kind", "Severity", "Found in"], rows=rows
            )
        )
    blocks += [Gap(label=GAP_LABELS[end.kind], text=end.text) for end in snapshot.loose_ends]
    return blocks or [Paragraph(text="No bug is open, and the journal has no loose ends.")]


def _overview(snapshot: JournalSnapshot) -> DataTable:
    rows = [
        [str(bug.number), shortened(bug.happened, 120), _patches_of(snapshot, bug) or "none", bug.status]
        for bug in snapshot.bugs
    ]
    return DataTable(header=["Bug", "What happened", "Patch", "Status"], rows=rows)


def _patches_of(snapshot: JournalSnapshot, bug: Bug) -> str:
    return ", ".join(str(patch.number) for patch in snapshot.patches if bug.id in patch.bug_ids)


def _bug(showcase: Showcase, bug: Bug) -> list[Block]:
    snapshot = showcase.snapshot
    return [
        Heading(text=f"Bug {bug.number}: {bug.kind}", tag=f"{bug.severity} · {bug.status}"),
        *facts(
            ("What happened", bug.happened),
            ("Expected", bug.expected),
            ("The rule", bug.sentence),
            ("Evidence", showcase.in_words(bug.evidence)),
            (
                "Found in",
                " · ".join(filter(None, [snapshot.version(bug.version_id).name, signature(snapshot, bug)])),
            ),
        ),
        *_gaps(snapshot, bug.id),
        *showcase.evidence(bug.evidence),
    ]


def _patch(showcase: Showcase, patch: Patch) -> list[Block]:
    snapshot = showcase.snapshot
    made = snapshot.version(patch.version_id)
    base = snapshot.version(patch.base_id) if patch.base_id else None
    bugs = [f"bug {bug.number}" for bug in snapshot.bugs if bug.id in patch.bug_ids]
    versions = f"{base.name} → {made.name}" if base else made.name
    reworded = " (Reworded after the patch was tested.)" if patch.prediction_edited else ""
    tags = [VERDICTS.get(patch.verdict, "undecided"), "" if patch.simulated else "not simulated"]
    return [
        Heading(text=f"Patch {patch.number}: {patch.title}", tag=" · ".join(filter(None, tags))),
        *facts(
            ("Answers", ", ".join(bugs).capitalize() or "No logged bug"),
            ("Change", "\n".join([*patch.changes, patch.words])),
            ("Versions", " · ".join(filter(None, [versions, signature(snapshot, patch)]))),
        ),
        *(version_diff(base, made) if base else []),
        *facts(
            ("Prediction", patch.prediction + reworded),
            ("Evidence", "\n".join([_playtests_of(snapshot, made.id), showcase.in_words(patch.evidence)])),
        ),
        *showcase.evidence(patch.evidence),
        *facts(
            ("Verdict", f"{patch.verdict.capitalize()}. {patch.reason}" if patch.verdict else patch.reason)
        ),
        *_gaps(snapshot, patch.id),
    ]


def _playtests_of(snapshot: JournalSnapshot, version_id: str) -> str:
    games = games_played(snapshot, version_id)
    return f"People played this version {'once' if games == 1 else f'{games:,} times'}." if games else ""


def games_played(snapshot: JournalSnapshot, version_id: str) -> int:
    """By people, in the app or at a real table."""
    at_tables = sum(len(each.games) for each in snapshot.results if each.version_id == version_id)
    return at_tables + sum(each.version_id == version_id for each in snapshot.playtests)


def _gaps(snapshot: JournalSnapshot, entry_id: str) -> list[Block]:
    """Beside the entry itself, a loose end need not quote it."""
    ends = (end for end in snapshot.loose_ends if end.entry_id == entry_id)
    return [
        Gap(label=GAP_LABELS[end.kind], text=end.text.partition(": ")[0].rstrip(".") + ".") for end in ends
    ]
