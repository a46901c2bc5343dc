"""Reports on a page: arranging, previewing and downloading them."""

from playtest_lab.web.reports.preview import (
    download_links,
    show_font_warnings,
    show_report,
)
from playtest_lab.web.reports.printouts import print_and_play_button, rule_sheet_button

__all__ = [
    "download_links",
    "print_and_play_button",
    "rule_sheet_button",
    "show_font_warnings",
    "show_report",
]
