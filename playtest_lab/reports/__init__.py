"""Lab reports: one model, built from a journal and drawn in four formats."""

from playtest_lab.reports.formats import FORMATS, file_name, render, rule_sheet
from playtest_lab.reports.model import Rendered, Report

__all__ = ["FORMATS", "Rendered", "Report", "file_name", "render", "rule_sheet"]
