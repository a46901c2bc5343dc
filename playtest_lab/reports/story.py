"""The story of the design: each bug, its patch, the prediction, what happened and the decision.

Erasure finds names in a frozen report by the labels "Found in" and "Versions", and by these headings.
"""

from collections.abc import Sequence

from playtest_engine.wording import counted, either
from playtest_lab.classroom.experiments.follow_ups import BUGS
from playtest_lab.classroom.journal.outcomes import PatchOutcome, patch_outcome
from playtest_lab.classroom.journal.snapshot import Bug, JournalSnapshot, Patch
from playtest_lab.reports.evidence import Showcase
from playtest_lab.reports.model import Block, Heading
from playtest_lab.reports.rulebooks import version_diff
from playtest_lab.reports.text import facts, numbered, signature
from playtest_lab.reports.voice import remark, small_print

VERDICTS = {"keep": "kept", "revert": "reverted", "revise": "to revise"}
_DECISIONS = {"keep": "Keep it.", "revert": "Undo it.", "revise": "Revise it."}
_SUPPLIED = {expected for _, _, expected in BUGS.values()}


def story(showcase: Showcase) -> list[Block]:
    """In the order of the patches, each after the bugs it is first to answer; then the unanswered bugs."""
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    untold = {bug.id: bug for bug in snapshot.bugs}
    for patch in snapshot.patches:
        told = [untold.pop(bug_id) for bug_id in dict.fromkeys(patch.bug_ids) if bug_id in untold]
        for bug in told:
            blocks += _bug(showcase, bug)
        blocks += _patch(showcase, patch, told)
    for bug in untold.values():
        blocks += _bug(showcase, bug)
    return blocks


def _bug(showcase: Showcase, bug: Bug) -> list[Block]:
    snapshot = showcase.snapshot
    by_bots = _is_a_finding(snapshot, bug)
    return [
        Heading(text=f"Bug {bug.number}: {bug.kind}", tag=f"{bug.severity} · {bug.status}"),
        *[remark(bug.happened, "Bots found")] * by_bots,
        *facts(
            ("What happened", "" if by_bots else bug.happened),
            ("Expected", "" if bug.expected in _SUPPLIED else bug.expected),
            ("The rule", bug.sentence),
            ("Evidence", showcase.in_words(bug.evidence)),
            ("Found in", _signed(numbered(snapshot, bug.version_id), signature(snapshot, bug))),
        ),
        *showcase.evidence(bug.evidence, told=by_bots),
    ]


def _is_a_finding(snapshot: JournalSnapshot, bug: Bug) -> bool:
    """Whether one tap made it from a diagnosis, and nobody has put it in their own words since."""
    cited = (snapshot.experiment(each.experiment_id) for each in bug.evidence if each.kind == "experiment")
    findings = (each.summary.get("findings") for each in cited if each)
    return any(
        bug.happened.startswith(f"{each.get('title')}. ") and bug.happened.endswith(str(each.get("text")))
        for found in findings
        if isinstance(found, list)  # An imported summary may hold anything.
        for each in found
        if isinstance(each, dict)
    )


def _patch(showcase: Showcase, patch: Patch, just_told: Sequence[Bug]) -> list[Block]:
    snapshot = showcase.snapshot
    made = snapshot.version(patch.version_id)
    base = snapshot.version(patch.base_id) if patch.base_id else None
    bugs = [bug for bug in snapshot.bugs if bug.id in patch.bug_ids]
    answered = either([f"bug {bug.number}" for bug in bugs], "and").capitalize() if bugs else "No logged bug"
    diff = version_diff(base, made) if base else []
    # The rulebook's own lines say a change best, so the list is for one that left them alone.
    changes = [] if diff else [each for each in (*patch.changes, patch.words) if each not in patch.title]
    outcome = patch_outcome(snapshot, patch)
    state = VERDICTS.get(patch.verdict) or ("undecided" if patch.tested else "not tested")
    tags = [state, "" if patch.simulated else "not simulated"]
    versions = " → ".join(f"v{each.number}" for each in (base, made) if each)
    return [
        Heading(text=f"Patch {patch.number}: {patch.title}", tag=" · ".join(filter(None, tags))),
        *facts(
            ("For", "" if len(bugs) == len(just_told) == 1 else answered),
            ("Change", "\n".join(changes)),
            ("Versions", _signed(versions, signature(snapshot, patch))),
        ),
        *diff,
        *facts(("Prediction", patch.prediction)),
        *small_print("The prediction was written or reworded after the test." * patch.prediction_edited),
        *_result(showcase, patch, outcome),
        *facts(
            ("Evidence", showcase.in_words(patch.evidence)),
            ("Decision", f"{_DECISIONS.get(patch.verdict, '')} {patch.reason}"),
        ),
    ]


def _result(showcase: Showcase, patch: Patch, outcome: PatchOutcome) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    if outcome.source == "people":
        said = outcome.sentence.replace(f"You predicted {outcome.predicted}. ", "", 1)
        blocks.append(remark(said, "People's games"))
    cited = [each.experiment_id for each in patch.evidence if each.kind == "experiment"]
    for experiment in filter(None, map(snapshot.experiment, dict.fromkeys([outcome.experiment_id, *cited]))):
        blocks += showcase.answer(experiment, outcome.predicted)
    blocks += showcase.evidence(each for each in patch.evidence if each.kind == "photo")
    if outcome.source != "people" and (games := games_played(snapshot, patch.version_id)):
        blocks += small_print(
            f"People played {counted(games, 'game')} of {numbered(snapshot, patch.version_id)}."
        )
    return blocks


def _signed(what: str, by: str) -> str:
    return " · ".join(filter(None, [what, by]))


def games_played(snapshot: JournalSnapshot, version_id: str) -> int:
    """By people, in the app or at a real table."""
    at_tables = sum(len(each.games) for each in snapshot.results if each.version_id == version_id)
    return at_tables + sum(each.version_id == version_id for each in snapshot.playtests)
