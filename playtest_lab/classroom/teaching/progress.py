"""Which of a lab's steps a group has done, going by the facts."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from playtest_engine.errors import LabError
from playtest_engine.options import Settings
from playtest_lab.classroom.teaching import lab as tasks
from playtest_lab.classroom.teaching.facts import GamesPlayed, GroupFacts
from playtest_lab.classroom.teaching.lab import Lab, Step


@dataclass(frozen=True)
class StepState:
    step: Step
    have: int
    need: int

    @property
    def done(self) -> bool:
        return self.have >= self.need


@dataclass(frozen=True)
class LabProgress:
    steps: tuple[StepState, ...]
    journal_id: str | None = None
    game_id: str | None = None
    handed_in_at: datetime | None = None

    @property
    def done(self) -> int:
        return sum(state.done for state in self.steps)

    @property
    def next(self) -> StepState | None:
        """The first step not done. Handing in ends the lab, whatever was skipped."""
        return None if self.handed_in_at else next((state for state in self.steps if not state.done), None)


class Marker:
    """Marks any number of groups against one lab."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.starts: dict[str, Settings] = {}
        for step in lab.steps:
            # If the game has gone, or no longer has these options, whatever was played of it counts.
            with suppress(LabError):
                if lab.game_id and isinstance(step.task, tasks.Play):
                    self.starts[step.id] = lab.settings(step.task)

    def progress(self, facts: GroupFacts | None = None) -> LabProgress:
        facts = facts or GroupFacts()
        steps = []
        for step in self.lab.steps:
            have, need = self._count(step.task, facts)
            steps.append(StepState(step, max(have, need) if step.id in facts.done_at_hand_in else have, need))
        return LabProgress(tuple(steps), facts.journal_id, facts.game_id, facts.handed_in_at)

    def _count(self, task: tasks.Task, facts: GroupFacts) -> tuple[int, int]:
        match task:
            case tasks.Play():
                return sum(each.games for each in facts.played if self._fits(task, each)), task.count
            case tasks.LogBugs():
                return sum(facts.bugs[kind] for kind in set(task.kinds or facts.bugs)), task.count
            case tasks.WritePatch(sentences=True):
                return facts.sentences_decided if task.decided else facts.sentence_patches, task.count
            case tasks.WritePatch():
                return facts.decided if task.decided else facts.patches, task.count
            case tasks.Simulate():
                return facts.experiments[task.tool] if task.tool else facts.experiments.total(), task.count
            case tasks.WriteReview():
                published = task.publish and facts.published
                return min(facts.reviews, task.count) + published, task.count + task.publish
            case tasks.MeetTargets():
                return int(task.id in facts.met), 1
            case tasks.AnswerQuestion():
                return int(task.id in facts.answered), 1
            case tasks.HandInReport():
                return int(facts.handed_in_at is not None), 1
        return int(task.id in facts.read), 1

    def _fits(self, task: tasks.Play, game: GamesPlayed) -> bool:
        start = self.starts.get(task.id)
        if task.rules == "patched":
            return game.patched
        if task.rules == "any" or start is None:
            return True
        if game.settings is None:
            return not game.patched
        if game.has_sentences and (game.patched or not self.lab.rulebook):
            return False
        # A table seats whoever came, so the number of players is free.
        return all(
            game.settings.get(name, value) == value for name, value in start.items() if name != "players"
        )
