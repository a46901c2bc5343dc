"""Reports on a page: arranging, previewing and downloading them."""

from playtest_lab.web.reports.showing import download_buttons, rule_sheet_button, show_report

__all__ = ["download_buttons", "rule_sheet_button", "show_report"]
