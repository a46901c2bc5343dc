"""Grading one group: its frozen report on one side, and the rubric and its members on the other."""

import streamlit as st

from playtest_lab.classroom import teaching
from playtest_lab.classroom.teaching import AssignmentInfo, GradeSheet, GradingLine, clock
from playtest_lab.reports.hand_ins import handed_in_report
from playtest_lab.reports.render_jobs import StoredReport
from playtest_lab.web.callbacks import with_value
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.navigation import link
from playtest_lab.web.reports import download_links, show_report
from playtest_lab.web.teaching.assignment_admin import extension_dialog
from playtest_lab.web.teaching.grade_form import grade_form
from playtest_lab.web.teaching.hand_in_form import copy_name
from playtest_lab.web.text import plain, show_text
from playtest_lab.web.toasts import rerun_with_toast

REPORT_HEIGHT = 760


def grade_groups(sheet: GradeSheet) -> None:
    groups, info = {each.id: each for each in sheet.groups}, sheet.assignment
    ids, wanted = list(groups), st.query_params.get("group", "")
    group = groups.get(wanted) or _next_to_grade(sheet) or sheet.groups[0]
    st.query_params["group"], key = group.id, f"graded-{group.id}-{_state(info, group)}"
    st.selectbox(
        "Group",
        ids,
        ids.index(group.id),
        lambda each: f"{groups[each].name} · {_state(info, groups[each])}",
        key=key,
        width=520,
        on_change=with_value(key, lambda picked: st.query_params.update(group=picked)),
    )
    work, marks = st.columns([3, 2], gap="medium")
    with work:
        receipt = _choose_copy(info, group)
    with marks, refusals():
        grade_form(info, group, _next_to_grade(sheet, group.id))
        _offer_to_count_in(info, group)
    # Last, so that marking can begin while the report's charts are drawn.
    with work, refusals():
        _show_work(info, group, receipt)


def _state(info: AssignmentInfo, group: GradingLine) -> str:
    if group.handed_in_since:
        return "handed in since it was graded"
    if group.grade and group.graded:
        how = "graded," if group.grade.fits(info.lab) else "graded on an earlier rubric, was"
        return f"{how} {group.grade.points:g} of {group.grade.out_of:g}"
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
            extension_dialog(info, [each.id for each in group.students if each.receipt and each.receipt.late])
    if skipped := [step.title for step in info.lab.steps if step.id not in receipt.steps_done]:
        st.caption(plain(f"Not done at hand-in: {'; '.join(skipped)}."))
    return receipt


def _show_work(info: AssignmentInfo, group: GradingLine, receipt: teaching.Receipt | None) -> None:
    progress, answers = teaching.work_so_far(store(), actor(), info.id, group.id)
    if progress.journal_id:
        link("journal", "Their journal as it is now", journal=progress.journal_id)
    if receipt:
        download_links(f"hand-ins/{receipt.id}")
        warnings = st.container()
        # It scrolls on its own, so that the rubric stays beside whichever page is being read.
        with st.container(height=REPORT_HEIGHT, border=False):
            show_report(StoredReport(handed_in_report, receipt.id), warnings)
        return
    st.info(f"Nothing is handed in. They have done {progress.done} of {len(progress.steps)} steps.")
    for answer in answers:
        st.markdown(f"**{plain(answer.question)}**")
        show_text(answer.text)


def _offer_to_count_in(info: AssignmentInfo, group: GradingLine) -> None:
    left_out = {
        each.id: f"{each.label} was not part of this group's hand-in, and gets no grade."
        if each.joined
        else f"{each.label} has not joined the class, and gets no grade."
        for each in group.students
        if not each.counts
    } | {
        key: f"{name} is in this group now, but is graded with an earlier one."
        for key, name in group.newcomers.items()
    }
    for person_id, text in left_out.items():
        st.info(plain(text))
        if (group.receipts or group.grade) and st.button("Count them in", key=f"count-{person_id}"):
            teaching.count_in(store(), actor(), info.id, person_id)
            rerun_with_toast("They now share this group's grade.")
