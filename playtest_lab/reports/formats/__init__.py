"""The formats a report is drawn in. Each one's libraries load when it is first asked for."""

import importlib
import threading

from playtest_engine.options import unknown
from playtest_lab.reports.model import Paper, Rendered, Report, Section
from playtest_lab.reports.text import rulebook_blocks

FORMATS = {"pdf": "PDF", "docx": "Word", "html": "Web page", "ipynb": "Notebook"}
"""Each suffix, and what people call it."""
_MODULES = {"pdf": "pdf", "docx": "word", "html": "webpage", "ipynb": "notebook"}
_setting_a_sheet = threading.Lock()
"""Rule sheets are quick, and pages wait for them, so they are set here and not in a worker."""


def render(report: Report, format: str) -> Rendered:
    """In this process. The server uses `reports.render_jobs` instead."""
    if format not in FORMATS:
        raise unknown("A report has no format", format, FORMATS)
    rendered: Rendered = importlib.import_module(f"{__name__}.{_MODULES[format]}").render(report)
    return rendered


def rule_sheet(title: str, label: str, rulebook: str, paper: Paper = "a4") -> Rendered:
    """A version's rules as a one-page PDF for the table."""
    from playtest_lab.reports.formats.pdf import render_sheet

    rules = Section(id="rules", title="", blocks=rulebook_blocks(rulebook, level=2))
    with _setting_a_sheet:
        return render_sheet(Report(title=title, label="Rules", subtitle=label, paper=paper, sections=[rules]))
