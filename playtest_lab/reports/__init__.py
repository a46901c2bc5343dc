"""Lab reports: one model, built from a journal and drawn in four formats."""

from playtest_lab.classroom.file_names import file_name
from playtest_lab.reports.build import build_report, group_report
from playtest_lab.reports.formats import FORMATS, render, rule_sheet
from playtest_lab.reports.model import Rendered, Report

__all__ = [
    "FORMATS",
    "Rendered",
    "Report",
    "build_report",
    "file_name",
    "group_report",
    "render",
    "rule_sheet",
]
