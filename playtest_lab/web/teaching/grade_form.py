"""The form for one group's grade: a mark for each criterion, and an adjustment for each member."""

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.wording import counted
from playtest_lab.classroom import teaching
from playtest_lab.classroom.teaching import AssignmentInfo, GradingLine, StudentLine, clock
from playtest_lab.classroom.teaching.grades import GroupGrade, Remark
from playtest_lab.classroom.teaching.lab import Criterion, Lab
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_number, draft_text, forget_drafts, text_key
from playtest_lab.web.revisions import saving, started_from
from playtest_lab.web.text import plain, show_text
from playtest_lab.web.toasts import rerun_with_toast

_NOUNS = {"bugs": "bug", "patches": "patch", "playtests": "playtest", "experiments": "experiment"}


def grade_form(info: AssignmentInfo, group: GradingLine, following: GradingLine | None) -> None:
    grade, rubric, key = group.grade, info.lab.header.rubric, f"grade {info.id} {group.id}"
    seen = started_from(key, grade.revision if grade else 0, text_key(f"{key} comment"))
    if group.unread:
        st.warning(f"{group.unread} Read the new copy, and save again.")
    if grade and not grade.fits(info.lab):
        _tell_of_new_rubric(info.lab, grade)
    with st.form(key, border=True, enter_to_submit=False):
        marks = {each.id: _criterion(each, grade, key) for each in rubric}
        comment = draft_text("Comment for the group", f"{key} comment", grade.comment if grade else "")
        adjustments = {
            each.id: _member(info, each, key, bool(grade)) for each in group.students if each.counts
        }
        # Above the buttons, since anything below them may be off the screen.
        notices = st.container()
        with st.container(horizontal=True):
            onward = st.form_submit_button("Save and next", type="primary")
            sent = st.form_submit_button("Save") or onward
        st.caption(
            "Grades are released: students see this when you save."
            if info.released
            else "Hidden until released."
        )
    # A copy or a rubric that arrives while the marks are being typed has not been read.
    newest, maxima = group.receipts[0].number if group.receipts else 0, {c.id: c.points for c in rubric}
    shown, st.session_state[f"{key} rubric"] = st.session_state.get(f"{key} rubric", maxima), maxima
    if not sent:
        st.session_state[f"{key} copy"] = newest
        for text in overruns(group):
            notices.warning(plain(text))
        return
    read = st.session_state.get(f"{key} copy", newest)
    with notices, refusals():
        if shown != maxima:
            raise LabError("The rubric has changed since you opened it; check your marks and save again.")
        with saving(key):
            teaching.save_grade(store(), actor(), info.id, group.id, marks, comment, adjustments, read, seen)
        forget_drafts(key)
        unmarked = sum(points is None for points, _ in marks.values())
        left = f" {counted(unmarked, 'criterion is', 'criteria are')} still unmarked." if unmarked else ""
        # Moving on would take a new warning off the page before it was seen.
        if _overruns_anew(info, group):
            left += " Check the adjustments."
        elif onward and following:
            st.query_params["group"] = following.id
        rerun_with_toast(f"Saved the marks of {group.name}.{left}")


def overruns(group: GradingLine) -> list[str]:
    """A sentence for each member whom an adjustment takes above the total or below zero."""
    return [f"{s.label}: {s.grade.overrun}" for s in group.students if s.grade and s.grade.overrun]


def _overruns_anew(info: AssignmentInfo, before: GradingLine) -> bool:
    groups = teaching.grade_sheet(store(), actor(), info.id).groups
    now = {text for each in groups if each.id == before.id for text in overruns(each)}
    return bool(now - set(overruns(before)))


def _tell_of_new_rubric(lab: Lab, grade: GroupGrade) -> None:
    kept = {each.id for each in lab.header.rubric}
    lines = ["The rubric has changed since this group was graded. Check the marks, and save again."]
    if grade.points is not None:
        scaled = f", and exports scale it to the new total of {lab.out_of:g}" * (grade.out_of != lab.out_of)
        lines.append(f"The grade was {grade.points:g} of {grade.out_of:g}{scaled}.")
    lines += [
        f"{mark.name} was {mark.points:g} of {mark.out_of:g}, and is no longer in the rubric."
        for mark in grade.marks
        if mark.id not in kept and mark.points is not None
    ]
    st.warning(plain(" ".join(lines)))


def _criterion(criterion: Criterion, grade: GroupGrade | None, key: str) -> Remark:
    mark = next((each for each in grade.marks if each.id == criterion.id), None) if grade else None
    had, change = (
        mark.points if mark else None,
        "New since this group was graded." if grade and not mark else "",
    )
    if mark and had is not None and mark.out_of != criterion.points:
        # In proportion, so that saving unread does not turn full marks into 6 of 10.
        had = min(round(had * criterion.points / mark.out_of, 2), criterion.points)
        change = f"Was {mark.points:g} of {mark.out_of:g}, which is {had:g} of {criterion.points:g} now."
    label = f"**{plain(criterion.name)}**, out of {criterion.points:g}  \n:gray[{plain(criterion.earns)}]"
    with st.container(gap="xsmall"):
        points = draft_number(label.removesuffix("  \n:gray[]"), f"{key} mark {criterion.id}", had)
        if change:
            st.markdown(f":orange-badge[{change}]")
        said = mark.comment if mark else ""
        return points, _comment(f"Comment on {criterion.name}", f"{key} on {criterion.id}", said)


def _comment(label: str, key: str, value: str) -> str:
    return draft_text(
        plain(label), key, value, line=True, placeholder="Comment", label_visibility="collapsed"
    )


def _member(info: AssignmentInfo, line: StudentLine, key: str, marked: bool) -> Remark:
    name, grade, total = line.label, line.grade, ""
    done = [counted(n, _NOUNS.get(what, what[:-1]), what) for what, n in line.contributions.items() if n]
    if grade and grade.points is not None:
        total = f" · {'' if grade.group.fits(info.lab) else 'was '}{grade.points:g} of {grade.group.out_of:g}"
    with st.container(border=True, gap="xsmall"):
        late = " :orange-badge[Late]" if line.receipt and line.receipt.late else ""
        st.markdown(f"**{plain(name)}**{total}{late}")
        if marked and not grade:
            st.markdown(":orange[Joined after the group was graded. Saving gives them this grade too.]")
        st.caption(", ".join(done) or "Nothing handed in is under their name.")
        if line.reflection:
            show_text(line.reflection.text)
            st.caption(plain(f"Private reflection, {clock.told(line.reflection.at, info.time_zone)}."))
        elif info.lab.reflection:
            st.caption("No reflection yet.")
        had = grade.adjustment if grade else 0
        points = draft_number(f"Adjustment for {plain(name)}", f"{key} adjust {line.id}", had)
        if grade and had and grade.group.out_of != info.lab.out_of:
            st.markdown(f":orange-badge[Was {had:+g} on a total of {grade.group.out_of:g}.]")
        return points, _comment(
            f"Comment for {name} alone", f"{key} for {line.id}", grade.note if grade else ""
        )
