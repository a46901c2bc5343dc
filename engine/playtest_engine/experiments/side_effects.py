"""Diagnoses a patch before it is suggested, to find any flaw that the current rules do not have."""

from dataclasses import replace
from functools import cached_property

from playtest_engine.errors import EndlessGames
from playtest_engine.experiments import diagnose
from playtest_engine.experiments.batch_runner import BatchRunner
from playtest_engine.experiments.findings import Finding, findings_from
from playtest_engine.experiments.study import Batch, Study
from playtest_engine.options import Settings

QUICK_SECONDS = 0.5
OFTEN = 0.05


def diagnosis_of(study: Study, patch: Settings) -> Study:
    """What Diagnose would run on the patched rules, with its default bots and number of games."""
    variant = study.request.variants[0].model_copy(update={"settings": study.settings | patch})
    fields = {"kind": "diagnose", "variants": [variant], "bots": [], "games": None, "rotate": False}
    return replace(study, request=study.request.model_copy(update=fields))


class SideEffects:
    def __init__(self, study: Study, runner: BatchRunner) -> None:
        self._study, self._runner = study, runner
        self.full_diagnoses = 0
        self.progress = 0.0
        """The share of the run that is done, for the progress display."""

    def of(self, patch: Settings) -> list[Finding]:
        """Most flaws show at the tables of quick bots, so slow ones play only if those find none."""
        if found := self._new(self._findings(patch, quick=True)):
            return found
        self.full_diagnoses += 1
        return self._new(self._findings(patch, quick=False))

    def _new(self, findings: list[Finding]) -> list[Finding]:
        return [each for each in findings if _is_serious(each) and not _flaws(each) <= self._known]

    @cached_property
    def _known(self) -> set[tuple[str, object]]:
        return {flaw for finding in self._findings({}, quick=False) for flaw in _flaws(finding)}

    def _findings(self, patch: Settings, quick: bool) -> list[Finding]:
        study = diagnosis_of(self._study, patch)
        plan = [replace(batch, purpose="Checking for new problems") for batch in diagnose.batches(study)]
        if quick:
            plan = [batch for batch in plan if _is_quick_table(study, batch)]
        if not plan:
            return []
        try:
            tallies = self._runner.play(plan, span=(self.progress, self.progress))
        except EndlessGames as error:
            return [Finding("gap", "A chain of rules never stops", str(error), {"low": 1}, {})]
        return findings_from(study, diagnose.played_from(plan, tallies), complete=not quick)


def _is_quick_table(study: Study, batch: Batch) -> bool:
    return not batch.arms[0].mixed and batch.games * study.cost(*batch.arms) <= QUICK_SECONDS


def _is_serious(finding: Finding) -> bool:
    """A rare gap shows in one run and not in the next, and a patch may well leave a sentence idle."""
    is_rare_gap = finding.kind == "gap" and finding.evidence["low"] < OFTEN
    return not is_rare_gap and "lines" not in finding.evidence


def _flaws(finding: Finding) -> set[tuple[str, object]]:
    """Another favoured seat, dominant bot or unused rule is another flaw."""
    return {(finding.kind, each) for each in finding.evidence.get("metrics") or [finding.title]}
