"""The rules, bots and targets that a class's lab names, for a tool that is not reached from its step."""

from playtest_lab.classroom import teaching
from playtest_lab.classroom.teaching.lab import MeetTargets, Simulate, Task
from playtest_lab.web.context import actor, store


def first_rules(game_id: str) -> str | None:
    """The version that an unfinished lab starts with, made if the group has no journal for the lab yet."""
    for standing in teaching.my_assignments(store(), actor()):
        info, progress = standing.assignment, standing.progress
        if info.lab.game_id == game_id and progress.next and not progress.journal_id:
            return teaching.version_for_step(store(), actor(), info.id, info.lab.steps[0].id).id
    return None


def bot_for_tool(game_id: str, tool: str) -> str | None:
    named = (task.bot for task in _tasks(game_id) if isinstance(task, Simulate) and task.tool == tool)
    return next(filter(None, named), bot_for_targets(game_id) if tool == "suggest" else None)


def bot_for_targets(game_id: str) -> str | None:
    return next(
        (task.bots[0] for task in _tasks(game_id) if isinstance(task, MeetTargets) and task.bots), None
    )


def targets_for(game_id: str) -> str:
    return next((", ".join(task.targets) for task in _tasks(game_id) if isinstance(task, MeetTargets)), "")


def _tasks(game_id: str) -> list[Task]:
    me = actor()
    found = [standing.assignment for standing in teaching.my_assignments(store(), me)]
    found += [info for class_id in me.staff_of for info in teaching.list_assignments(store(), me, class_id)]
    return [
        step.task for info in found if info.is_open and info.lab.game_id == game_id for step in info.lab.steps
    ]
