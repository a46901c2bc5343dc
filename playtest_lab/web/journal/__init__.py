"""The journal's pages, and the widgets of it that other pages use."""

from playtest_lab.web.journal.options import option_form
from playtest_lab.web.journal.picker import choose_journal
from playtest_lab.web.journal.rulebooks import show_diff, show_rulebook
from playtest_lab.web.journal.steps import next_step_line
from playtest_lab.web.journal.surveys import observer_form, survey_form

__all__ = [
    "choose_journal",
    "next_step_line",
    "observer_form",
    "option_form",
    "show_diff",
    "show_rulebook",
    "survey_form",
]
