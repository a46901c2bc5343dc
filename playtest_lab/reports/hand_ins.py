"""Freezes a group's report for a hand-in, and packs a class's hand-ins into one zip."""

import io
import zipfile
from collections.abc import Callable

from markdown_it import MarkdownIt

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, membership, teaching
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.background import documents
from playtest_lab.classroom.file_names import file_name
from playtest_lab.classroom.sheets.writer import csv_bytes
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import clock
from playtest_lab.reports.build import group_report
from playtest_lab.reports.model import Block, DataTable, Heading, Paragraph, Report, Section
from playtest_lab.reports.render_jobs import StoredReport, draw


def hand_in_report(store: Store, actor: Actor, assignment_id: str) -> teaching.Receipt:
    def freeze(work: teaching.Submission) -> bytes:
        versions = journal.list_versions(store, actor, work.journal_id) if work.journal_id else []
        if work.journal_id and any(each.has_sentences for each in versions):
            # Its report plays games to find the gaps, which would slow every table.
            report = documents.read(actor.group_id, store, group_report, actor, work.journal_id)
        elif work.journal_id:
            report = group_report(store, actor, work.journal_id)
        else:
            members = membership.my_group(store, actor).members
            report = Report(title=work.lab.title, authors=[member.name for member in members])
        return report.model_copy(update={"sections": [*_lab_sections(work), *report.sections]}).to_json()

    return teaching.hand_in(store, actor, assignment_id, freeze)


def handed_in_report(store: Store, actor: Actor, hand_in_id: str) -> Report:
    """The frozen report, marked with its receipt so that a printed copy says which one it is."""
    report = Report.from_json(teaching.frozen_report(store, actor, hand_in_id))
    receipt = teaching.get_receipt(store, actor, hand_in_id)
    return report.model_copy(
        update={"label": f"{report.label}, copy {receipt.number}, receipt {receipt.code}"}
    )


def _lab_sections(work: teaching.Submission) -> list[Section]:
    blocks: list[Block] = []
    asked = {step.id: _words(step.text) for step in work.lab.steps}
    for answer in work.answers:
        question = [Paragraph(text=text, style="note")] if (text := asked.get(answer.step_id)) else []
        blocks += [Heading(text=answer.question), *question, Paragraph(text=answer.text)]
    titles = {step.id: step.title for step in work.lab.steps}
    # For each step, the last check that met its targets, or else the last one.
    ranked = sorted((each for each in work.attempts if each.checks), key=lambda each: (each.met, each.at))
    for step_id, attempt in {each.step_id: each for each in ranked}.items():
        rows = [[text, value, "met" if met else "missed"] for text, value, met in attempt.checks]
        blocks += [
            Heading(text=titles.get(step_id, "Earlier targets"), tag="met" if attempt.met else "missed"),
            DataTable(
                title=f"Checked on {attempt.version}", header=["Target", "Measured", "Result"], rows=rows
            ),
        ]
    return [Section(id="lab", title=f"Lab: {work.lab.title}", blocks=blocks)] if blocks else []


def _words(markdown: str) -> str:
    """A step's text without its markup."""
    passages = [token.children for token in MarkdownIt("commonmark").parse(markdown) if token.children]
    return "\n".join(
        "".join(" " if "break" in each.type else each.content for each in parts) for parts in passages
    )


def reports_zip(
    store: Store,
    actor: Actor,
    assignment_id: str,
    format: str = "pdf",
    tell: Callable[[float], object] | None = None,
) -> bytes:
    """Each group's last hand-in, and a list of them. `tell` hears how much is done, from 0 to 1."""
    sheet = teaching.grade_sheet(store, actor, assignment_id)
    zone, listed = sheet.assignment.time_zone, []
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, group in enumerate(sheet.groups, 1):
            names = ", ".join(each.label for each in group.students if each.counts)
            if not group.receipts:
                listed.append([group.name, names, "", "", "", "", "Nothing was handed in."])
                continue
            last, name = group.receipts[0], ""
            try:
                _, rendered = draw(store, actor, StoredReport(handed_in_report, last.id), format)
                # The number keeps apart groups whose names differ only in what a file's name cannot hold.
                name, note = (
                    file_name(f"{number:03}", group.name, suffix=rendered.suffix),
                    " ".join(rendered.warnings),
                )
                archive.writestr(name, rendered.data)
            except LabError as error:
                note = str(error)
            listed.append(
                [group.name, names, name, clock.told(last.at, zone), "late" * last.late, last.code, note]
            )
            if tell:
                tell(number / len(sheet.groups))
        header = ["Group", "Students", "File", "Handed in", "Late", "Receipt", "Note"]
        archive.writestr("hand-ins.csv", csv_bytes(header, listed))
    return packed.getvalue()
