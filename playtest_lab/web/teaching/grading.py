"""Grading one group: its frozen report on one side, and the rubric and its members on the other."""

import streamlit as st

from playtest_lab.classroom import teaching
from playtest_lab.classroom.teaching import AssignmentInfo, GradeSheet, GradingLine, StudentLine, clock
from playtest_lab.classroom.teaching.grading import Mark, Remark
from playtest_lab.classroom.teaching.lab import Criterion
from playtest_lab.reports.hand_ins import handed_in_report
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.navigation import link
from playtest_lab.web.news import finish
from playtest_lab.web.reports import download_links, show_font_warnings, show_report
from playtest_lab.web.revisions import saving, started_from
from playtest_lab.web.teaching.assigning import extension_dialog
from playtest_lab.web.teaching.handing_in import copy_name
from playtest_lab.web.text import counted, plain, show_text

REPORT_HEIGHT = 760
_NOUNS = {"bugs": "bug", "patches": "patch", "playtests": "playtest", "experiments": "experiment"}


def grade_groups(sheet: GradeSheet) -> None:
    groups, info = {each.id: each for each in sheet.groups}, sheet.assignment
    ids, wanted = list(groups), st.query_params.get("group", "")
    group = groups.get(wanted) or _next_to_grade(sheet) or sheet.groups[0]
    st.query_params["group"], key = group.id, f"graded-{group.id}-{_state(group)}"
    st.selectbox(
        "Group",
        ids,
        ids.index(group.id),
        lambda each: f"{groups[each].name} · {_state(groups[each])}",
        key=key,
        width=520,
        on_change=lambda: st.query_params.update(group=st.session_state[key]),
    )
    work, marks = st.columns([3, 2], gap="medium")
    with work:
        receipt = _choose_copy(info, group)
    with marks, refusals():
        _grade_form(sheet, group)
    # Last, so that marking can begin while the report's charts are drawn.
    with work, refusals():
        _show_work(info, group, receipt)


def _state(group: GradingLine) -> str:
    if group.handed_in_since:
        return "handed in since it was graded"
    if group.grade and group.graded:
        return f"graded, {group.grade.points:g} of {group.grade.out_of:g}"
    if not group.receipts:
        return "nothing handed in"
    return ("partly graded" if group.grade else "to grade") + ", late" * group.receipts[0].late


def _next_to_grade(sheet: GradeSheet, after: str = "") -> GradingLine | None:
    at = next((n + 1 for n, each in enumerate(sheet.groups) if each.id == after), 0)
    waiting = (
        each for each in [*sheet.groups[at:], *sheet.groups[:at]] if each.id != after and each.receipts
    )
    return next((each for each in waiting if not each.graded or each.handed_in_since), None)


def _choose_copy(info: AssignmentInfo, group: GradingLine) -> teaching.Receipt | None:
    if not group.receipts:
        return None
    copies, receipt = {each.id: each for each in group.receipts}, group.receipts[0]
    if len(copies) > 1:
        receipt = copies[st.selectbox("Copy", list(copies), 0, lambda key: copy_name(copies[key]))]
    with st.container(horizontal=True, vertical_alignment="center"):
        when = plain(f"{clock.told(receipt.at, info.time_zone)}, by {receipt.by}")
        st.markdown(f"{':orange-badge[Late] ' * receipt.late}Handed in {when}. Receipt {receipt.code}.")
        if receipt.late and st.button("Give an extension"):
            extension_dialog(info, group.id)
    if skipped := [step.title for step in info.lab.steps if step.id not in receipt.steps_done]:
        st.caption(plain(f"Not done at hand-in: {'; '.join(skipped)}."))
    return receipt


def _show_work(info: AssignmentInfo, group: GradingLine, receipt: teaching.Receipt | None) -> None:
    progress, answers = teaching.work_so_far(store(), actor(), info.id, group.id)
    if progress.journal_id:
        link("journal", "Their journal as it is now", journal=progress.journal_id)
    if receipt:
        download_links(f"hand-ins/{receipt.id}")
        report = handed_in_report(store(), actor(), receipt.id)
        show_font_warnings(report)
        # It scrolls on its own, so that the rubric stays beside whichever page is being read.
        with st.container(height=REPORT_HEIGHT, border=False):
            show_report(report)
        return
    st.info(f"Nothing is handed in. They have done {progress.done} of {len(progress.steps)} steps.")
    for answer in answers:
        st.markdown(f"**{plain(answer.question)}**")
        show_text(answer.text)


def _grade_form(sheet: GradeSheet, group: GradingLine) -> None:
    info, grade = sheet.assignment, group.grade
    key, revision = f"grade {info.id} {group.id}", grade.revision if grade else 0
    seen = started_from(key, revision, f"{key} {info.lab.header.rubric[0].id}")
    # A copy that arrives while the marks are being typed has not been read.
    newest = group.receipts[0].number if group.receipts else 0
    read, st.session_state[f"{key} copy"] = st.session_state.get(f"{key} copy", newest), newest
    given = {mark.id: mark for mark in grade.marks} if grade else {}
    if grade and not grade.fits(info.lab):
        st.warning("The rubric has changed since this group was graded. Check the marks, and save again.")
    marks: dict[str, Remark] = {}
    with st.form(key, border=True, enter_to_submit=False):
        for each in info.lab.header.rubric:
            marks[each.id] = _criterion(each, given.get(each.id), key)
        comment = draft_text("Comment for the group", f"{key} comment", grade.comment if grade else "")
        adjustments = {each.id: _member(info, each, key) for each in group.students if each.counts}
        with st.container(horizontal=True):
            onward = st.form_submit_button("Save and next", type="primary")
            sent = st.form_submit_button("Save") or onward
        st.caption(
            "Grades are released: students see this when you save."
            if info.released
            else "Hidden until released."
        )
    _offer_to_count_in(info, group)
    if sent:
        with saving(key):
            teaching.save_grade(store(), actor(), info.id, group.id, marks, comment, adjustments, read, seen)
        forget_drafts(key)
        if onward and (following := _next_to_grade(sheet, group.id)):
            st.query_params["group"] = following.id
        unmarked = sum(points is None for points, _ in marks.values())
        left = f" {counted(unmarked, 'criterion is', 'criteria are')} still unmarked." if unmarked else ""
        finish(f"Saved the marks of {group.name}.{left}")


def _offer_to_count_in(info: AssignmentInfo, group: GradingLine) -> None:
    left_out = {
        each.id: f"{each.student.name} joined this group after it handed in, and gets no grade."
        for each in group.students
        if not each.counts
    } | {
        key: f"{name} is in this group now, but is graded with an earlier one."
        for key, name in group.newcomers.items()
    }
    for person_id, text in left_out.items():
        st.info(plain(text))
        if st.button("Count them in", key=f"count-{person_id}"):
            teaching.count_in(store(), actor(), info.id, person_id)
            finish("They now share this group's grade.")


def _criterion(criterion: Criterion, mark: Mark | None, key: str) -> Remark:
    had = None if mark is None or mark.points is None else float(min(mark.points, criterion.points))
    label = f"**{plain(criterion.name)}**, out of {criterion.points:g}  \n:gray[{plain(criterion.earns)}]"
    with st.container(gap="xsmall"):
        points = st.number_input(
            label.removesuffix("  \n:gray[]"),
            0.0,
            criterion.points,
            had,
            1.0,
            "%g",
            key=f"{key} {criterion.id}",
        )
        said = mark.comment if mark else ""
        return points, _comment(f"Comment on {criterion.name}", f"{key} on {criterion.id}", said)


def _comment(label: str, key: str, value: str) -> str:
    return draft_text(
        plain(label), key, value, line=True, placeholder="Comment", label_visibility="collapsed"
    )


def _member(info: AssignmentInfo, line: StudentLine, key: str) -> Remark:
    name, grade, most = line.student.name, line.grade, info.lab.out_of
    done = [counted(n, _NOUNS.get(what, what[:-1]), what) for what, n in line.contributions.items() if n]
    with st.container(border=True, gap="xsmall"):
        total = f" · {grade.points:g} of {grade.group.out_of:g}" if grade and grade.points is not None else ""
        st.markdown(f"**{plain(name)}**{total}")
        st.caption(", ".join(done) or "Nothing handed in is under their name.")
        if line.reflection:
            show_text(line.reflection.text)
            st.caption(plain(f"Private reflection, {clock.told(line.reflection.at, info.time_zone)}."))
        elif info.lab.reflection:
            st.caption("No reflection yet.")
        had = float(max(-most, min(most, grade.adjustment))) if grade else 0.0
        points = st.number_input(
            f"Adjustment for {plain(name)}", -most, most, had, 1.0, "%g", key=f"{key} {line.id}"
        )
        return points, _comment(
            f"Comment for {name} alone", f"{key} for {line.id}", grade.note if grade else ""
        )
