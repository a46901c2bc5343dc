"""How steps and deadlines are put into words, for students and staff alike."""

from playtest_engine.wording import counted, either
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.teaching import AssignmentInfo, StepState, clock
from playtest_lab.classroom.teaching import lab as tasks
from playtest_lab.classroom.teaching.form_fields import TOOL_NAMES

_RULES = {"start": "", "patched": " with patched rules", "any": ""}


def requirement(state: StepState) -> str:
    """What makes a step count as done, where that is not plain from its buttons."""
    match task := state.step.task:
        case tasks.Play():
            wanted = f"has played {counted(task.count, 'game')}{_RULES[task.rules]}"
        case tasks.LogBugs():
            kinds = f" marked {either(task.kinds)}" if task.kinds else ""
            wanted = f"has logged {counted(task.count, 'bug')}{kinds}"
        case tasks.WritePatch():
            wanted = f"has {counted(task.count, 'patch', 'patches')}{' with a verdict' * task.decided}"
        case tasks.Simulate():
            tool = f" with the {TOOL_NAMES[task.tool]} tool" if task.tool else ""
            wanted = f"has run {counted(task.count, 'experiment')}{tool}"
        case tasks.WriteReview():
            wanted = f"has {'published a version and ' * task.publish}reviewed {counted(task.count, 'game')}"
        case _:
            return ""
    so_far = f" So far: {state.have} of {state.need}." if state.have and not state.done else ""
    return (
        f"Done: your group {wanted}."
        if state.done
        else f"This ticks itself when your group {wanted}.{so_far}"
    )


def deadline(info: AssignmentInfo, person_id: str = "", counting: bool = True) -> str:
    due = info.due_for(person_id)
    if due is None:
        return "No due time"
    text = f"{'Due' if due == info.due else 'Extended to'} {clock.told(due, info.time_zone)}"
    left = clock.span(clock.closing(due, info.time_zone) - now())
    if not counting:
        return text
    return f"{text} ({left} ago)" if info.is_late(person_id, now()) else f"{text} (in {left})"


def status(info: AssignmentInfo) -> str:
    """An assignment's terms in one line, for staff."""
    whom = "Whole class" if info.student_ids is None else counted(len(info.student_ids), "student")
    opens = "" if info.is_open else f"Opens {clock.told(info.opened_at, info.time_zone)}"
    parts = [
        whom,
        "Withdrawn" if info.withdrawn else opens,
        deadline(info),
        "Grades released" * info.released,
    ]
    return " · ".join(filter(None, parts))
