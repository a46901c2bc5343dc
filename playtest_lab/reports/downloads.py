"""Stored reports as files: a name, the data and its media type. The server calls these in a worker."""

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.file_names import file_name
from playtest_lab.classroom.store import Store
from playtest_lab.reports.build import group_report
from playtest_lab.reports.formats import render
from playtest_lab.reports.hand_ins import handed_in_report
from playtest_lab.reports.model import Report


def report_file(store: Store, actor: Actor, journal_id: str, format: str) -> tuple[str, bytes, str]:
    report = group_report(store, actor, journal_id)
    return _file(report, format, report.title, "lab report")


def hand_in_file(store: Store, actor: Actor, hand_in_id: str, format: str) -> tuple[str, bytes, str]:
    report = handed_in_report(store, actor, hand_in_id)
    return _file(report, format, report.title, report.subtitle, "as handed in")


def _file(report: Report, format: str, *name: str) -> tuple[str, bytes, str]:
    rendered = render(report, format)
    return file_name(*name, suffix=rendered.suffix), rendered.data, rendered.media_type
